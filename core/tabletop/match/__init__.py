"""A game with people and bots in its seats: the clock, undo, saves and replays.

Private: any release can change it.
"""

from tabletop.match.match import HUMAN, Match, Thought, Ticket

__all__ = ["HUMAN", "Match", "Thought", "Ticket"]
