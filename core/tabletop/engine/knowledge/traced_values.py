"""Values that carry with them who does not know them. Every mask here is of seats."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from tabletop.ir import NONE, Local


@dataclass(slots=True, eq=False)
class Traced:
    """A number, and those from whom it is `secret`.

    A card is a piece of cardboard that a seat can point at, whether or not it knows the face. Those
    in `blurred` know that it is some card, but not which piece.

    Copies of a value are the same object, so that when a log tells of one, all are known. `zone` is
    where the card was found to be while it was blurred: its next move tells that too. Those
    who `recall` it saw its face before it was put out of sight in this move.
    """

    value: int
    secret: int = 0
    is_card: bool = False
    blurred: int = 0
    zone: Traced | None = None
    recall: int = 0

    @property
    def unknown(self) -> int:
        return self.secret | self.blurred

    def hidden_from(self, seats: int) -> Traced:
        """The value, in a copy that these seats do not know. With no seats, it is itself."""
        if not seats:
            return self
        return Traced(self.value, self.secret | seats, self.is_card, self.blurred)

    def tell(self, seats: int) -> None:
        self.secret &= ~seats
        self.blurred &= ~seats


@dataclass(slots=True, eq=False)
class TracedList:
    """A list, and those from whom its length is `secret`."""

    items: list[Traced]
    secret: int = 0

    @property
    def unknown(self) -> int:
        seats = self.secret
        for item in self.items:
            seats |= item.secret | item.blurred
        return seats

    def hidden_from(self, seats: int) -> TracedList:
        self.secret |= seats  # no two locals hold the same list
        return self


Held = Traced | TracedList


class Locals(dict[Local, Any]):
    """What a procedure holds. A local that was never set is empty."""

    def __missing__(self, local: Local) -> Held:
        self[local] = held = TracedList([]) if local.capacity else Traced(local.type.empty)
        return held


def plain(held: Held) -> int | tuple[int, ...]:
    """A value as a machine holds it."""
    return held.value if isinstance(held, Traced) else tuple(item.value for item in held.items)


def is_open_number(held: Held) -> bool:
    return not (held.secret or isinstance(held, TracedList) or held.is_card or held.blurred)


def traced_card(value: int, secret: int = 0, blurred: int = 0) -> Traced:
    return Traced(value, secret, value != NONE, blurred)


class Copier:
    """Copies values so that those which were one object still are."""

    def __init__(self) -> None:
        self._copies: dict[Traced, Traced] = {}

    def one(self, old: Traced) -> Traced:
        if is_open_number(old):  # nothing will ever change it
            return old
        if old not in self._copies:
            self._copies[old] = Traced(old.value, old.secret, old.is_card, old.blurred)
        return self._copies[old]

    def held(self, old: Held) -> Held:
        if isinstance(old, Traced):
            return self.one(old)
        return TracedList([self.one(item) for item in old.items], old.secret)
