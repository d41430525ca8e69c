"""A game with people and bots in its seats: the clock, undo, saves and replays."""

from tabletop.match.match import HUMAN, Match, Thought, Ticket

__all__ = ["HUMAN", "Match", "Thought", "Ticket"]
