"""The order in which a viewer is shown a zone's cards.

A hand's real order is history: a card's slot can tell which card left before it. So a viewer who
is not told a hand's slots is shown it in an order made only from what they see.
"""

from __future__ import annotations

from weakref import WeakKeyDictionary

from tabletop import ir
from tabletop.backends.memory_layout import UP, Layout
from tabletop.backends.python.machine import Machine

_Looks = tuple[int, ...]
_BACK, _FACE, _GAP = range(3)
_sifting: WeakKeyDictionary[Layout, dict[int, bool]] = WeakKeyDictionary()  # by a question's id


def shown_order(machine: Machine, zone: int, sight: int) -> list[int]:
    """What is in the zone's slots, as the viewer with this sight bit is shown it.

    Plain backs come first, then marked backs, faces and gaps. Of cards that look alike, those that
    the viewer may pick come first, and otherwise they keep their order.
    This is the machine's own list whenever the order is the real one: do not change it.
    """
    cards, layout = machine.zones[zone], machine.layout
    if not layout.order_hidden_from[zone] & sight or len(cards) < 2:
        return cards
    pointed, offered = _pointed_at(machine, zone), _offered(machine, sight)
    if not (pointed or offered or layout.gaps[zone]) and _are_plain(machine, cards):
        return cards

    def place(card: int) -> tuple[_Looks, int, int]:
        return _looks(machine, card, sight), pointed.get(card, len(pointed)), -offered.get(card, 0)

    shown = sorted(cards, key=place)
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
    first. So they do if only some cards can be hit. Other blind hits tell nothing, and stay where
    they were aimed.
    """
    ask = machine.ask
    if ask is None or ask.mode != "race":
        return {}
    hits = [pick for pick in _picked_cards(machine, ask) if machine.where[pick[2]] == zone]
    if all(
        ask.groups[group].one_zone and not machine.seen_by(card) >> seat & 1
        for seat, group, card in hits
    ):
        return {}
    return {card: at for at, card in enumerate(dict.fromkeys(card for *_, card in hits))}


def _picked_cards(machine: Machine, ask: ir.Ask) -> list[tuple[int, int, int]]:
    """The seat, the group and the card of each pick so far in a sealed choice or a race."""
    if not ask.picks:
        return []
    saved = machine.saved_in(machine.stack[0])
    picks = zip(*(saved[local] for local in ask.picks), strict=True)
    return [(seat, group, card) for seat, group, card in picks if ask.groups[group].type == ir.CARD]


def _offered(machine: Machine, sight: int) -> dict[int, int]:
    """The cards that the viewer may pick now, or has sealed, each with a bit for each such group.

    Where these really lie among the others would tell the viewer the order of the hand.
    """
    ask = machine.ask
    if ask is None or not (machine.waiting & sight or ask.mode == "sealed"):
        return {}
    known = _sifting.get(machine.layout) or _sifting.setdefault(machine.layout, {})
    if ask.id not in known:
        known[ask.id] = _may_sift(machine.layout, ask)
    if not known[ask.id]:
        return {}
    picks = _picked_cards(machine, ask) if ask.mode == "sealed" else []
    answers = [(group, card) for seat, group, card in picks if 1 << seat == sight]
    if answers or machine.waiting & sight:
        answers += machine.options(sight.bit_length() - 1)
    offered: dict[int, int] = {}
    for group, card in answers:
        if ask.groups[group].type == ir.CARD:
            offered[card] = offered.get(card, 0) | 1 << group
    return offered


def _may_sift(layout: Layout, ask: ir.Ask) -> bool:
    """Whether a question may offer just some cards of a hand that the chooser does not see."""
    if ask.mode == "race":
        return not ask.groups[0].one_zone
    zones, in_order = layout.program.zones, set[ir.Expr]()
    for stmt in ir.walk(ask.options):
        match stmt:
            case ir.Each(source=ir.Op("zone", (ir.Const(kind), owner))):
                seeing = ("everyone", "owner") if owner is ask.seat else ("everyone",)
                if zones[kind].seen_by in seeing or zones[kind].order != "private":
                    in_order.add(stmt.local)
            case ir.Do(name="offer", args=(ir.Const(group), card)):
                if ask.groups[group].type == ir.CARD and card not in in_order:
                    return True
    return False
