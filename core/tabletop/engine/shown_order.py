"""The order in which a viewer is shown a zone's cards.

A hand's real order is history: a card's slot can tell which card left before it. So a viewer who
is not told a hand's slots is shown it in an order made only from what they see.
"""

from __future__ import annotations

from tabletop import ir
from tabletop.backends.memory_layout import UP
from tabletop.backends.python.machine import Machine

_Looks = tuple[int, ...]
_BACK, _FACE, _GAP = range(3)


def shown_order(machine: Machine, zone: int, sight: int) -> list[int]:
    """What is in the zone's slots, as the viewer with this sight bit is shown it.

    Plain backs come first, then marked backs, faces and gaps. Cards that look alike keep their
    order. This is the machine's own list whenever the order is the real one: do not change it.
    """
    cards, layout = machine.zones[zone], machine.layout
    if not layout.order_hidden_from[zone] & sight or len(cards) < 2:
        return cards
    pointed = _pointed_at(machine, zone)
    if not pointed and not layout.gaps[zone] and _are_plain(machine, cards):
        return cards
    shown = sorted(
        cards, key=lambda card: (_looks(machine, card, sight), pointed.get(card, len(pointed)))
    )
    return cards if shown == cards else shown


def shown_slot(machine: Machine, card: int, sight: int) -> int:
    """Where in its zone this viewer is shown a card."""
    return shown_order(machine, machine.where[card], sight).index(card)


def _are_plain(machine: Machine, cards: list[int]) -> bool:
    """Whether no card is face up, peeked at or marked: the usual case, which needs no sorting."""
    flags, memory, layout = machine.flags, machine.memory, machine.layout
    for card in cards:
        if flags[card]:
            return False
    for array in layout.marks:
        offset, unmarked = layout.offsets[array], array.start[0]
        for card in cards:
            if memory[offset + card] != unmarked:
                return False
    return True


def _looks(machine: Machine, card: int, sight: int) -> _Looks:
    """All that a view tells of a card, as numbers to sort by."""
    if card == ir.NONE:
        return (_GAP,)
    seen, looks = machine.seen_by(card) & sight, [_BACK]
    if seen:
        traits = machine.code.ruleset.symbols.traits
        looks = [_FACE, _design(machine, card), machine.flags[card] & UP]
        looks += [machine.load(array, card) for array in traits.values() if not array.fixed]
    for number, array in enumerate(machine.layout.marks):
        value = machine.load(array, card)
        known = array.seen_by == "everyone" or (seen and array.seen_by != "nobody")
        if known and value != array.start[0]:
            if array.type == ir.CARD and value != ir.NONE:
                value = _design(machine, value) if machine.seen_by(value) & sight else ir.NONE
            looks += number, value
    return tuple(looks)


def _design(machine: Machine, card: int) -> int:
    return machine.code.ruleset.symbols.traits["name"].start[card]


def _pointed_at(machine: Machine, zone: int) -> dict[int, int]:
    """The zone's cards that were hit in this race, each with its place among those like it.

    Whoever hits a card that they see would show the others where it lies, so then the hits come
    first. Blind hits tell nothing, and stay where they were aimed.
    """
    ask = machine.ask
    if ask is None or ask.mode != "race" or not ask.picks:
        return {}
    saved = machine.saved_in(machine.stack[0])
    hits = [
        (seat, card)
        for seat, group, card in zip(*(saved[local] for local in ask.picks), strict=True)
        if ask.groups[group].type == ir.CARD and machine.where[card] == zone
    ]
    if not any(machine.seen_by(card) >> seat & 1 for seat, card in hits):
        return {}
    return {card: at for at, card in enumerate(dict.fromkeys(card for _, card in hits))}
