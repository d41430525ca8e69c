"""What a tracked game notes as it runs. Logs, knowledge and records are all read from this.

`seen_by`, `seen_before` and `seen_after` are bit masks of those who see a card. `by` is the seat
that a log credits, or none. `marks` are a card's marks at the time, which tell it from its copies.
A `quiet` one is in logs, but tables leave its line out. An event is never changed once its effect
has run; they are not frozen since frozen dataclasses take three times as long to make.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple


class Sighted(NamedTuple):
    """A card in a text, with those who saw it when the text was written."""

    card: int
    seen_by: int
    marks: tuple[int, ...] = ()


@dataclass(slots=True)
class Put:
    """A card went from one slot to another. If it was the `last`, its zone is now empty."""

    card: int
    from_zone: int
    from_slot: int
    to_zone: int
    to_slot: int
    seen_before: int
    seen_after: int
    by: int
    marks: tuple[int, ...] = ()
    last: bool = False
    quiet: bool = False

    @property
    def seen_by(self) -> int:
        return self.seen_before | self.seen_after


@dataclass(slots=True)
class Swap:
    """Two cards changed places."""

    puts: tuple[Put, Put]
    by: int
    quiet: bool = False


@dataclass(slots=True)
class Handled:
    """Something was done with a card where it lies."""

    card: int
    zone: int
    slot: int
    seen_by: int
    by: int
    marks: tuple[int, ...] = ()
    quiet: bool = False


class TurnUp(Handled):
    __slots__ = ()


class TurnDown(Handled):
    __slots__ = ()


class Look(Handled):
    """A seat peeked, and sees the card for as long as it stays there."""

    __slots__ = ()


class Show(Handled):
    """The card was shown for a moment."""

    __slots__ = ()


@dataclass(slots=True)
class See:
    """Chance, or a sort, put a card where somebody sees it."""

    card: int
    seen_by: int


@dataclass(slots=True)
class Shuffle:
    """These cards became unordered."""

    zone: int
    cards: tuple[int, ...]
    quiet: bool = False


@dataclass(slots=True)
class Sort:
    """A zone's cards were put in this order. No log tells of it."""

    zone: int
    cards: tuple[int, ...]


@dataclass(slots=True)
class Mix:
    """Whoever does not see these cards loses track of which is which."""

    zone: int
    cards: tuple[int, ...]
    seen_by: tuple[int, ...]
    quiet: bool = False


class Cut(Mix):
    """A mix that the log tells of."""

    __slots__ = ()


@dataclass(slots=True)
class Learn:
    """All learnt whether some cards pass a test. `fitting` is a mask of the cards that do."""

    facts: tuple[tuple[int, int], ...]  # a card, and whether it passes
    fitting: int
    zone: int


class Infer(Learn):
    """Facts that no step tells, but that follow from what a player could not choose."""

    __slots__ = ()


@dataclass(slots=True)
class Say:
    """One of the program's texts, for the logs of some seats.

    If it names a card that was picked, and a copy lies face up too, `which` is its zone and slot.
    """

    text: int
    seats: int
    blanks: tuple[int | Sighted, ...]
    which: tuple[int, int] | None = None
    quiet: bool = False


@dataclass(slots=True)
class Move:
    """A seat played the move with this key, by giving the machine this answer."""

    seat: int
    key: str
    group: int
    value: int


@dataclass(slots=True)
class Draw:
    """Chance picked one of a zone's unordered cards."""

    card: int


@dataclass(slots=True)
class Roll:
    """Chance picked a number, from 0."""

    number: int


Chance = Draw | Roll
Logged = Put | Swap | Handled | Shuffle | Cut | Say
Event = Put | Swap | Handled | See | Shuffle | Sort | Mix | Learn | Say | Move | Chance


def scripted(event: Chance) -> int:
    """The entry of a machine's `script` that makes this happen again."""
    return event.card if isinstance(event, Draw) else ~event.number
