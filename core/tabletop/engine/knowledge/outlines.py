"""All that a seat knows of a paused game, in a form from which worlds can be dealt."""

from __future__ import annotations

from enum import IntEnum
from typing import NamedTuple

from tabletop import ir
from tabletop.backends.memory_layout import LOOKS, UNORDERED, UP
from tabletop.backends.python.machine import Machine
from tabletop.bitmasks import mask_of
from tabletop.engine.knowledge.traced_table import shown_to
from tabletop.engine.knowledge.traced_values import TracedList
from tabletop.engine.knowledge.traces import CardPlace, Heritage, Moment
from tabletop.engine.knowledge.tracking import Forgets, Knowledge, in_slot_order, unseen_in
from tabletop.engine.shown_order import shown_order
from tabletop.engine.views import picks_of
from tabletop.ir import NONE


class Renewal(IntEnum):
    """What a world gets in a place of its memory. resampling.c has the same numbers."""

    KEPT = 0
    PRINTED = 1  # the trait of whichever card is dealt there
    DRAWN = 2  # any value that the variable can have


class Outline(NamedTuple):
    """A `machine` whose cards only hold places, and the `belief` by which to deal the true ones.

    Its stack holds cards at `card_places`. Those in `sealed` have made a choice, which is left out.
    """

    machine: Machine
    seat: int
    belief: list[int]
    renewals: list[Renewal]
    card_places: list[CardPlace]
    sealed: int

    def heritage(self, world: Machine) -> Heritage:
        """What to keep with a world that was dealt from this."""
        became = dict(zip(in_slot_order(self.machine), in_slot_order(world), strict=True))
        known = (
            offset + (became[at] if array.per == "card" else at)
            for array, offset in world.layout.offsets.items()
            for at in range(world.layout.count(array.per))
            if self.renewals[offset + at] == Renewal.KEPT
            and not (array.role == "trait" and self.machine.seen_by(at) >> self.seat & 1)
        )
        cards = {*self.card_places, *_picked_cards(world)}
        return Heritage(self.seat, frozenset(known), frozenset(cards))


def outline(
    real: Machine, moment: Moment, seat: int, knowledge: Knowledge, forgets: Forgets | None
) -> Outline:
    """The outline of the machine at a moment at which the seat is not lost, or the game is over."""
    machine, table = real.copy(), moment.tracer.table
    machine.state = machine.mixed = 0
    put_in_shown_order(machine, seat)
    sealed = _unseal(machine, seat)
    belief = knowledge.belief(machine, forgets, unnoticed=real.moves - machine.moves)
    renewals = _renew_memory(machine, moment, seat)
    for zone, seats in table.watched.items():
        for card in machine.zones[zone] if seats >> seat & 1 else ():
            machine.flags[card] &= UP | UNORDERED | 1 << seat + LOOKS if card != NONE else -1
    return Outline(machine, seat, belief, renewals, _card_places(machine, moment), sealed)


def put_in_shown_order(machine: Machine, seat: int) -> None:
    """Order the hands as the seat is shown them, since their real order is a secret."""
    for zone, hidden_from in enumerate(machine.layout.order_hidden_from):
        if hidden_from >> seat & 1:
            machine.zones[zone] = shown_order(machine, zone, 1 << seat)


def _renew_memory(machine: Machine, moment: Moment, seat: int) -> list[Renewal]:
    """Blank each value that the seat does not know, and say which are dealt with the cards."""
    layout, table = machine.layout, moment.tracer.table
    renewals = [Renewal.KEPT] * len(machine.memory)
    hosts = machine.code.ruleset.symbols.internals.get("host")
    if traits := [offset for array, offset in layout.offsets.items() if array.role == "trait"]:
        of_a_trait, printed = [Renewal.KEPT] * len(machine.where), Renewal.PRINTED
        for zone in range(len(machine.zones)):
            for card in unseen_in(machine, zone, 1 << seat):
                of_a_trait[card] = printed
        for offset in traits:
            renewals[offset : offset + len(of_a_trait)] = of_a_trait
        for offset in table.changed:
            renewals[offset] = Renewal.KEPT
    for offset, array, seats in moment.unknown_memory():
        if not seats >> seat & 1 or array is hosts:  # a view points at every host
            continue
        at, value = offset - layout.offsets[array], machine.memory[offset]
        machine.memory[offset] = layout.memory[offset]
        if array.role == "trait":
            renewals[offset] = Renewal.PRINTED
        elif array.name == "played_by":
            machine.memory[offset] = max(layout.owners[machine.where[at]], 0)
        elif array.type == ir.CARD and shown_to(machine, array, at) >> seat & 1:
            exists = not table.memory[offset].secret >> seat & 1
            machine.memory[offset] = _look_alike(machine, value, seat, exists)
        elif array.seen_by != "everyone" or array.type == ir.CARD:
            renewals[offset] = Renewal.DRAWN
    return renewals


def _look_alike(machine: Machine, card: int, seat: int, known_to_exist: bool) -> int:
    """The first card that a view would name as it does this one."""

    def name(card: int) -> str | None:
        return machine.code.card_names[card] if machine.seen_by(card) >> seat & 1 else None

    if card == NONE or not (name(card) or known_to_exist):
        return NONE
    return next(other for other in in_slot_order(machine) if name(other) == name(card))


def _unseal(machine: Machine, seat: int) -> int:
    """Take back the others' sealed answers. Return those who had given their last."""
    if (ask := machine.ask) is None or ask.mode != "sealed":
        return 0
    picks = picks_of(machine)
    own = [pick for pick in picks if pick.seat == seat]
    sealed = mask_of(pick.seat for pick in picks if pick.seat != seat) & ~machine.waiting
    saved = machine.saved_in(machine.stack[0])
    saved.update(zip(ask.picks, (tuple(pick[at] for pick in own) for at in range(3)), strict=True))
    assert isinstance(ask.seats, ir.Local)
    saved[ask.seats] = machine.waiting = machine.waiting | sealed
    machine.stack[0] = (ask.id, *saved.values())
    machine.moves -= len(picks) - len(own)
    return sealed


def _picked_cards(machine: Machine) -> list[CardPlace]:
    if (ask := machine.ask) is None or not ask.picks:
        return []
    at, groups = ask.live.index(ask.picks[2]) + 1, ask.groups
    picks = enumerate(picks_of(machine))
    return [(0, at, item) for item, pick in picks if groups[pick.group].type == ir.CARD]


def _card_places(machine: Machine, moment: Moment) -> list[CardPlace]:
    if not (moment.held and machine.stack):
        return []
    places, ask = _picked_cards(machine), machine.ask
    for depth, at, local, held in moment.held:
        if depth or not ask or local not in ask.picks:
            items = enumerate(held.items) if isinstance(held, TracedList) else [(NONE, held)]
            places += ((depth, at, item) for item, one in items if one.is_card)
    return places
