"""What a viewer sees now, as plain JSON data."""

from __future__ import annotations

from itertools import islice
from typing import Any, NamedTuple

from tabletop import ir
from tabletop.backends.memory_layout import REFEREE, UNORDERED, UP
from tabletop.backends.python.machine import Machine
from tabletop.bitmasks import seats_of
from tabletop.engine.shown_order import shown_order, shown_slot
from tabletop.engine.view_types import CardView, Decision, GridRow, GridView, Pick, View, ZoneView
from tabletop.engine.wording import Wording
from tabletop.language.symbols.symbols import text_of


class SeatAnswer(NamedTuple):
    """A seat's answer: one of its decision's groups, and a value."""

    seat: int
    group: int
    value: int


def knowers(machine: Machine, array: ir.Array, index: int) -> int:
    """Who sees one of a variable's values, as a mask; a referee always does."""
    if array.seen_by == "everyone":
        return -1
    if array.seen_by == "nobody":
        return REFEREE
    return REFEREE | (machine.seen_by(index) if array.per == "card" else 1 << index)


def card_face(machine: Machine, card: int) -> CardView:
    """A card's name, current traits and text."""
    ruleset = machine.code.ruleset
    traits = ruleset.symbols.traits
    design = ruleset.designs[traits["name"].start[card]]
    face = {"name": design.name, **design.traits, "text": design.text}
    for name, array in traits.items():
        if not array.fixed and (value := machine.load(array, card)) != array.start[card]:
            if name == "ability":
                face["text"] = text_of(ruleset.symbols.abilities[value])
            else:
                face[name] = array.type.plain(value)
    return face


def _value(machine: Machine, wording: Wording, array: ir.Array, index: int) -> Any:
    if not knowers(machine, array, index) & wording.sight:
        return None
    value = machine.load(array, index)
    if array.type == ir.CARD and value != ir.NONE:
        return wording.name(value, machine.seen_by(value))
    return machine.layout.plain(array.type, value)


def card_marks(machine: Machine, wording: Wording, card: int) -> CardView:
    """`marks`, if the card has variables that were changed and that the viewer may see."""
    marks, offsets = {}, machine.layout.offsets
    for array in machine.layout.marks:
        changed = machine.memory[offsets[array] + card] != array.start[0]
        if changed and knowers(machine, array, card) & wording.sight:
            marks[array.name] = _value(machine, wording, array, card)
    return {"marks": marks} if marks else {}


def _card(machine: Machine, wording: Wording, card: int) -> CardView | None:
    if card == ir.NONE:
        return None
    seen = machine.seen_by(card)
    found = card_face(machine, card) if seen & wording.sight else {}
    found["face_up"] = bool(seen and machine.flags[card] & UP)
    if machine.layout.marks:
        found |= card_marks(machine, wording, card)
    hosts = machine.code.ruleset.symbols.internals.get("host")
    if hosts and (host := machine.load(hosts, card)) != ir.NONE:
        found["host"] = [*wording.place(machine.where[host]), machine.slot(host)]
    return found


def _list_unordered(machine: Machine, zone: ZoneView, cards: list[int]) -> None:
    """Show a referee the cards that no draw has placed yet, in the order of the card list."""
    slots = [
        at for at, card in enumerate(cards) if card != ir.NONE and machine.flags[card] & UNORDERED
    ]
    for slot, card in zip(slots, sorted(cards[at] for at in slots), strict=True):
        zone["cards"][slot] = card_face(machine, card) | {"face_up": False}
    if slots:
        zone["unordered"] = slots


def _grid(grid: ir.Grid) -> GridView:
    names = iter(grid.names)
    rows: list[GridRow] = [{"indent": x, "squares": [*islice(names, n)]} for x, n in grid.rows]
    return {"shape": grid.shape, "grows": bool(grid.grows), "rows": rows}


def _variables(machine: Machine, wording: Wording) -> dict[str, Any]:
    layout, found = machine.layout, {}
    for name, array in machine.code.ruleset.symbols.variables.items():
        if (
            array.shown
            and array.per != "card"
            and (array.seen_by != "nobody" or wording.sight == REFEREE)
        ):
            count = layout.count(array.per)
            values = [
                _value(machine, wording, array, seat % count) for seat in range(layout.players)
            ]
            found[name] = values[0] if array.per == "game" else values
    return found


def picks_of(machine: Machine) -> list[SeatAnswer]:
    """Each answer so far to a sealed choice or a race."""
    ask = machine.ask
    if ask is None or not ask.picks:
        return []
    saved = machine.saved_in(machine.stack[0])
    return list(map(SeatAnswer, *(saved[local] for local in ask.picks)))


def _pick(machine: Machine, wording: Wording, seat: int, type: ir.Type, value: int) -> Pick:
    if type == ir.CARD:
        target = [*wording.place(machine.where[value]), shown_slot(machine, value, wording.sight)]
        return {"seat": seat, "target": target, "value": None}
    place = wording.target(type, value)
    return {
        "seat": seat,
        "target": list(place) if place else None,
        "value": None if type == ir.NOTHING else machine.layout.plain(type, value),
    }


def decision(machine: Machine, wording: Wording) -> Decision | None:
    """What is being decided, with the answers so far that the viewer may see."""
    if (ask := machine.ask) is None:
        return None
    return {
        "kind": ask.mode,
        "seconds": int(machine.seconds) if machine.seconds > 0 else None,
        "picks": [
            _pick(machine, wording, seat, ask.groups[group].type, value)
            for seat, group, value in picks_of(machine)
            if ask.mode == "race" or wording.sight in (1 << seat, REFEREE)
        ],
    }


def _prompt(machine: Machine, wording: Wording) -> str:
    if machine.waiting & wording.sight and (ask := machine.ask):
        assert isinstance(wording.viewer, int)
        machine.options(wording.viewer)
        if ir.NONE not in machine.described:
            return ask.prompt
        text, *blanks = machine.described[ir.NONE]
        return wording.text(text, machine.with_sight(text, tuple(blanks)))
    waiting = [wording.player(seat) for seat in seats_of(machine.waiting)]
    return (
        f"Waiting for {', '.join(waiting)}"
        if waiting
        else "The game is over"
        if machine.over
        else ""
    )


def view(machine: Machine, wording: Wording) -> View:
    """Everything that a front end needs to draw the table."""
    layout, symbols = machine.layout, machine.code.ruleset.symbols
    phase = machine.load(symbols.internals["phase"])
    shown, sight = machine.zones[:], wording.sight
    for index, hidden_from in enumerate(layout.order_hidden_from):
        if hidden_from & sight:
            shown[index] = shown_order(machine, index, sight)
    zones: list[ZoneView] = [
        {
            "name": zone.name,
            "owner": wording.place(index)[1],
            "title": zone.title,
            "per": zone.per,
            "layout": zone.layout,
            "cards": [_card(machine, wording, card) for card in cards],
        }
        for index, (zone, cards) in enumerate(zip(layout.zones, shown, strict=True))
        if index  # the box is out of the game
    ]
    for found, zone in zip(zones, layout.zones[1:], strict=True):
        if zone.family:
            found["family"] = zone.family
        if zone.grid:
            found["grid"] = _grid(zone.grid)
    for found, cards in zip(zones, shown[1:], strict=True) if sight == REFEREE else ():
        _list_unordered(machine, found, cards)
    return {
        "seat": wording.viewer if isinstance(wording.viewer, int) else None,
        "names": list(wording.names),
        "phase": symbols.phases[phase] if phase >= 0 else "",
        "prompt": _prompt(machine, wording),
        "active": machine.load(symbols.internals["active"]),
        "waiting": list(seats_of(machine.waiting)),
        "out": [
            seat for seat in range(layout.players) if machine.load(symbols.internals["out"], seat)
        ],
        "decision": decision(machine, wording),
        "zones": zones,
        "variables": _variables(machine, wording),
        "result": {
            "scores": list(machine.scores),
            "winners": list(seats_of(machine.winners)),
            "unfinished": machine.unfinished,
        }
        if machine.over
        else None,
    }
