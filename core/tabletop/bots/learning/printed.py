"""What is printed on the cards, and the ways in which two cards can stand to each other."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from tabletop import ir
from tabletop.bitmasks import mask_of

MOST_PRINTED, MOST_LIKENESSES = 8, 4
FEW_VALUES = 64


class Printed(NamedTuple):
    """A trait or a term that never changes, with each card's value."""

    name: str
    type: ir.Type
    values: tuple[int, ...]

    @property
    def variety(self) -> int:
        return len(set(self.values))

    @property
    def is_ordered(self) -> bool:
        """Words count as in order if some are numbers, as ranks are."""
        return self.type == ir.NUMBER or any(word.isdigit() for word in self.type.words)

    @property
    def classes(self) -> tuple[int, ...]:
        """The same for two that sort the cards into the same heaps."""
        first: dict[int, int] = {}
        return tuple(first.setdefault(value, card) for card, value in enumerate(self.values))


class Relation(NamedTuple):
    """For each card, a mask of those that stand to it in this way."""

    name: str
    masks: list[int]


def worth_telling(candidates: Sequence[Printed]) -> list[Printed]:
    """Those that tell cards apart, words first. Of twins, a later number gives the better order."""
    kept: dict[tuple[int, ...], Printed] = {}
    for one in candidates:
        if one.variety > 1 and (one.classes not in kept or one.type == ir.NUMBER):
            kept[one.classes] = one
    by_use = sorted(kept.values(), key=lambda one: (not one.type.words, -one.variety))
    return by_use[:MOST_PRINTED]


def likenesses_among(printed: Sequence[Printed]) -> int:
    """How many of the first are worth a relation of being alike."""
    few = [one.variety <= FEW_VALUES for one in printed[:MOST_LIKENESSES]]
    return few.index(False) if False in few else len(few)


def order_among(printed: Sequence[Printed]) -> Printed | None:
    """The one that ranks the cards most finely."""
    ordered = (one for one in printed if one.is_ordered and 2 < one.variety <= FEW_VALUES)
    return max(ordered, key=lambda one: one.variety, default=None)


def ranks_by(order: Printed | None, count: int) -> list[int]:
    ranks = {value: rank for rank, value in enumerate(sorted(set(order.values)))} if order else {}
    return [ranks[value] for value in order.values] if order else [ir.NONE] * count


def relations_of(printed: Sequence[Printed], designs: Printed) -> list[Relation]:
    """Being alike in each of the first few; being copies; and ranking above, below or nearby."""
    alike = printed[: likenesses_among(printed)]
    found = [_relation(f"same {one.name}", one.values, int.__eq__) for one in alike]
    if designs.variety < len(designs.values):
        found.append(_relation("copy", designs.values, int.__eq__))
    if (order := order_among(printed)) is None:
        return found
    ranks = ranks_by(order, len(designs.values))
    ways = [
        _relation("above", ranks, lambda own, other: other > own),
        _relation("below", ranks, lambda own, other: other < own),
        _relation("next to", ranks, lambda own, other: abs(other - own) == 1),
        _relation("next but one to", ranks, lambda own, other: abs(other - own) == 2),
    ]
    suits = [at for at, one in enumerate(alike) if one.type.words and not one.is_ordered][:1]
    within = [
        Relation(f"{way.name}, {found[at].name}", [*map(int.__and__, way.masks, found[at].masks)])
        for at in suits
        for way in ways
    ]
    return [*found, ways[0], *(within or ways[1:3])]


def _relation(name: str, values: Sequence[int], holds: Callable[[int, int], bool]) -> Relation:
    cards: dict[int, list[int]] = {}
    for card, value in enumerate(values):
        cards.setdefault(value, []).append(card)
    masks = {value: mask_of(those) for value, those in cards.items()}
    if holds is not int.__eq__:
        masks = {own: sum(m for other, m in masks.items() if holds(own, other)) for own in masks}
    return Relation(name, [masks[value] for value in values])
