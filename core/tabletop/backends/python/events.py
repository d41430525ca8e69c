"""What a tracked game notes as it runs. Logs, knowledge and records are all read from this.

Events are tuples that begin with their kind. `seen` is a mask of those who see the card.
"""

from typing import Any

Event = tuple[Any, ...]

PUT = 0  # card, from zone, from slot, to zone, to slot, seen before, seen after, by
SWAP = 1  # by, then for each card: (card, zone, slot, seen before, seen after)
TURN = 2  # card, zone, slot, seen, up, by
LOOK = 3  # card, zone, slot, seen, by
SHOW = 4  # card, zone, slot, seen, by
SEE = 5  # card, seen
SHUFFLE = 6  # zone, cards
CUT = 7  # zone, cards, seen of each
MIX = 8  # cards, seen of each
LEARN = 9  # (card, whether it fits) pairs, mask of the cards that fit
SAY = 10  # text, seats, blanks with each card as (card, seen)
MOVE = 11  # seat, key
CHANCE = 12  # is a card, outcome
