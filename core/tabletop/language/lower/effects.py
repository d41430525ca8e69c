"""Moving a card and changing a variable, with the triggers that follow from each."""

from __future__ import annotations

from dataclasses import dataclass
from functools import reduce

from tabletop import ir
from tabletop.errors import mistake
from tabletop.ir import CARD, NUMBER, PLAYER, Array, Expr
from tabletop.ir.folding import NIL, ZERO, op
from tabletop.language.lower import expressions, lists, names, texts
from tabletop.language.lower.builder import Builder
from tabletop.language.lower.steps import check_name
from tabletop.language.schema.keys import expression, one_of
from tabletop.language.symbols.scopes import Many, One, Scope
from tabletop.source.nodes import Node

PLACING = {
    "to": expression("The zone that the cards go to."),
    "face": one_of(
        "How they lie there. The default is up in a zone seen by everyone, else down.",
        *("up", "down", "same"),
    ),
    "at": expression(
        "Where in the zone: `top` (the default; the end of a row), `bottom`, or a place from 1."
    ),
}
_FACES = {"down": ir.FACE_DOWN, "up": ir.FACE_UP, "same": ir.FACE_SAME, "": ir.FACE_USUAL}


@dataclass(frozen=True, slots=True)
class Destination:
    """Where a step puts cards. `public`: everyone will see them there."""

    zone: Expr
    kinds: frozenset[int]
    slot: Expr = NIL
    face: int = ir.FACE_USUAL
    public: bool = False


def destination(b: Builder, step: Node, scope: Scope) -> Destination:
    """Read a step's `to`, `at` and `face`."""
    zone, kinds = expressions.zone(b, step["to"], scope)
    slot = {"top": NIL, "bottom": ZERO}.get(step.word("at", "top"))
    place = slot or b.keep(
        NUMBER, op("sub", op("max", expressions.number(b, step["at"], scope), 1), 1)
    )
    face = _FACES[step.word("face")]
    open_zone = all(b.symbols.zones[kind].seen_by == "everyone" for kind in kinds)
    return Destination(
        zone, kinds, place, face, face == ir.FACE_UP or (open_zone and face == ir.FACE_USUAL)
    )


def call(b: Builder, table: ir.ProcTable, index: Expr, scope: Scope, *args: Expr) -> None:
    """Run an ability or a trigger, one level deeper."""
    b.emit(ir.Call(table, index, (op("add", scope.calls, 1), *args)))


def is_in(b: Builder, zone: Expr, names: Node) -> Expr:
    """Test that a zone is one of those named."""
    tests = [
        op("eq", op("kind", zone), b.symbols.zone_kind(name.text) or 0) for name in names.items
    ]
    return reduce(lambda left, right: op("or", left, right), tests)


def with_triggers(b: Builder, cards: list[Expr]) -> list[tuple[Expr, Expr]]:
    """Remember where cards are, if a trigger may need to know."""
    wanted = any("changes" not in trigger for trigger, _ in b.symbols.triggers)
    return [(card, b.local(NUMBER, op("where", card))) for card in cards if wanted]


def fire_moves(b: Builder, moved: list[tuple[Expr, Expr]], scope: Scope) -> None:
    """Run `leaves` triggers and then `enters` ones, for each card that changed zone."""
    for card, origin in moved:
        arrival = b.local(NUMBER, op("where", card))
        for key, zone in (("leaves", origin), ("enters", arrival)):
            for trigger, table in b.symbols.triggers:
                if key in trigger:
                    with b.when(op("and", op("ne", origin, arrival), is_in(b, zone, trigger[key]))):
                        owner = b.local(PLAYER, op("owner", zone))
                        you = op("select", op("lt", owner, 0), scope.you, owner)
                        call(b, table, ZERO, scope, you, card, ZERO)


def put(b: Builder, card: Expr, to: Destination, scope: Scope) -> None:
    """Move one card."""
    moved = with_triggers(b, [card])
    b.set_internal("played_by", scope.you, card)
    b.do("put", card, to.zone, to.slot, to.face, scope.actor)
    fire_moves(b, moved, scope)


def gather(b: Builder, node: Node, scope: Scope) -> Many:
    """Fix which cards a step acts on, without letting on where in a hand or pile they were."""
    reads = b.hidden_reads
    b.plugin_witnesses = witnesses = b.local(ir.NUMBER, ir.Const(-1))
    try:
        cards = expressions.many(b, node, scope, CARD)
        whole, hidden = cards.zone is not None, b.hidden_reads > reads
        orders = {b.symbols.zones[kind].order for kind in cards.kinds}
        cards = lists.steady(b, cards)
    finally:
        b.plugin_witnesses = None
    if whole and orders and "private" not in orders:
        return cards  # all can follow a whole pile or row
    picked = 0 if whole else 1 if hidden else op("not", op("band", witnesses, ir.ONLOOKER))
    with b.tracked_only():
        cards.each(lambda card: b.do("mix", card.expr, picked), False)
    return cards


def assign(b: Builder, array: Array, holder: Expr, value: Expr, scope: Scope) -> None:
    """Give a variable or a card's trait a value, tell those who may know, and fire `changes`."""
    index = b.keep(NUMBER, names.index_in(b, array, holder))
    old, new = b.local(array.type, ir.Load(array, index)), b.keep(array.type, value)
    if array.range:
        low, high = array.range
        with b.when(op("or", op("lt", new, low), op("lt", high, new))):
            b.do(
                "fail",
                site=b.site(
                    "out-of-range", f'"{array.name}" would leave its range, {low} to {high}'
                ),
            )
    b.emit(ir.Store(array, index, new))
    changed = op("ne", old, new)
    if array.shown and array.seen_by != "nobody":
        with b.tracked_only(), b.when(changed):
            _announce(b, array, holder, One(array.type, new))
    for trigger, table in b.symbols.triggers:
        if trigger.word("changes") == array.name:
            with b.when(changed):
                you = holder if array.per in ("player", "team") else scope.you
                call(b, table, ZERO, scope, you, holder if array.per == "card" else NIL, old)


def _announce(b: Builder, array: Array, holder: Expr, value: One) -> None:
    label, seats = array.name.replace("_", " "), names.knowers(array, holder)
    if array.per == "card" and array.type == ir.TRUTH:
        for test, state in ((value.expr, "now"), (op("not", value.expr), "no longer")):
            with b.when(test):
                mark: texts.Phrase = [One(CARD, holder), f" is {state} {label}"]
                texts.say(b, "set", mark, op("band", seats, op("seen_by", holder)))
        return
    whose: texts.Phrase = [(One(CARD if array.per == "card" else PLAYER, holder), "'s"), " "]
    change: texts.Phrase = [" changed"] if array.name == "ability" else [": ", value]
    texts.say(b, "set", [*(whose if array.per != "game" else []), label, *change], seats)


def name_result(b: Builder, step: Node, value: One | Many, scope: Scope) -> None:
    """Give a step's result the name in its `as`. If that is a variable, set it."""
    if (node := step.get("as")) is None:
        return
    if array := b.symbols.variables.get(node.text):
        found = expressions.expect(value, array.type, node.span)
        if array.per == "card":
            raise mistake("misplaced", node.span, f'"{node.text}" belongs to a card', "use `set`")
        assign(b, array, scope.you, found.expr, scope)
    else:
        scope.names[check_name(node.text, node.span)] = value
