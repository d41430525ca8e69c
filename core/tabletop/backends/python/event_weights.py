"""What each event counts towards the limit on a whole game's history.

A weight is about the bytes that the event takes, with its part in one log and in the record. Logs
are worded only when they are read, so the number of viewers does not matter.
"""

from __future__ import annotations

from collections.abc import Sequence

from tabletop import ir
from tabletop.backends.memory_layout import Layout

MAX_HISTORY = 300_000_000

CHARACTER = 4
LINE = 400  # an entry of a log, without its words
CARD_IN_LINE = 500  # a card in an entry, with the places that it went from and to
SMALL = 150  # an event that no log tells of
LISTED = 16  # each card of a zone that is shuffled, mixed or sorted, or that a `tell` tests
FACT = 64
_NAME = 20  # the characters in a number, or in a usual player's name


class Weights:
    """The weights that depend on how long a game's names and texts are."""

    def __init__(self, layout: Layout, card_names: Sequence[str]) -> None:
        program, name = layout.program, max(map(len, card_names), default=0)
        for mark in layout.marks:  # a log can give them after the name
            name += len(mark.name) + max([_NAME, *map(len, mark.type.words)])
        self.zones = [CHARACTER * len(zone.title) for zone in layout.zones]
        self.card = LINE + CARD_IN_LINE + CHARACTER * name
        self.draw = 2 * SMALL + CHARACTER * name
        self.learn = 2 * SMALL + program.card_count // 8
        plain = (text.parts[0] for text in program.texts if len(text.parts) == 1)
        longest = {
            ir.CARD: name,
            ir.ZONE: _NAME + max(len(zone.title) for zone in layout.zones),
            ir.TEXT: max((len(part) for part in plain if isinstance(part, str)), default=0),
        }
        self.texts = [
            LINE + sum(_part(part, longest) for part in text.parts) for text in program.texts
        ]


def _part(part: str | ir.Blank, lengths: dict[ir.Type, int]) -> int:
    if isinstance(part, str):
        return CHARACTER * len(part)
    longest = lengths.get(part.type) or max(map(len, part.type.words), default=0)
    return CHARACTER * (max(longest, _NAME) + len(part.style))
