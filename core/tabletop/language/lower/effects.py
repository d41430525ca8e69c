"""Moving a card and changing a variable, with the triggers that follow from each."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from tabletop import ir
from tabletop.errors import mistake
from tabletop.ir import CARD, NUMBER, Array, Const, Expr
from tabletop.ir.folding import NIL, ONE, ZERO, exists, op
from tabletop.language.lower import expressions, lists, names, squares, triggers
from tabletop.language.lower.builder import Builder
from tabletop.language.lower.change_lines import announce
from tabletop.language.lower.changeables import changeable, set_by_as
from tabletop.language.lower.steps import check_name
from tabletop.language.lower.values import expect, whole_zone
from tabletop.language.schema.keys import expression, one_of
from tabletop.language.symbols.scopes import Many, One, Scope
from tabletop.source.nodes import Node

PLACING = {
    "to": expression("The zone that the cards go to, or a square."),
    "face": one_of(
        "How they lie there. The default is up in a zone seen by everyone, else down.",
        *("up", "down", "same"),
    ),
    "at": expression(
        "Where in the zone: `top` (the default; the end of a row), `bottom`, or a place from 1. "
        "Past the end is the end, unless the zone has `gaps`."
    ),
}
_FACES = {"down": ir.FACE_DOWN, "up": ir.FACE_UP, "same": ir.FACE_SAME, "": ir.FACE_USUAL}


MAX_PLACE = 100  # the furthest that `at` can reach in a zone with gaps, past the number of cards
Note = Callable[[Expr, Expr], None]


@dataclass(frozen=True, slots=True)
class Destination:
    """Where a step puts cards. `public`: everyone will see them there."""

    zone: Expr
    kinds: frozenset[int]
    slot: Expr = NIL
    face: int = ir.FACE_USUAL
    public: bool = False


def face_of(b: Builder, step: Node, kinds: frozenset[int]) -> int:
    """How a step lays cards in zones of these kinds."""
    face = _FACES[step.word("face")]
    if face in (ir.FACE_DOWN, ir.FACE_SAME):
        lists.may_lie_face_down(b, kinds)
    return face


def destination(b: Builder, step: Node, scope: Scope) -> Destination:
    """Read a step's `to`, `at` and `face`."""
    found = expressions.value(b, step["to"], scope, ir.ZONE)
    if isinstance(found, One) and found.type == ir.SQUARE:
        if "at" in step:
            raise mistake("misplaced", step["at"].named_at, "`to` already says which square")
        _, zone, slot = squares.unpack(b, names.present(b, found))
        kinds = squares.grid_kinds(b)
    else:
        zone, kinds = whole_zone(b, found, step["to"].span)
        slot = _place(b, step, kinds, scope)
    face = face_of(b, step, kinds)
    open_zone = all(b.symbols.zones[kind].seen_by == "everyone" for kind in kinds)
    public = face == ir.FACE_UP or (open_zone and face == ir.FACE_USUAL)
    return Destination(zone, kinds, slot, face, public and not triggers.replaces_moves(b))


def _place(b: Builder, step: Node, kinds: frozenset[int], scope: Scope) -> Expr:
    if slot := {"top": NIL, "bottom": ZERO}.get(step.word("at", "top")):
        return slot
    number, zones = expressions.number(b, step["at"], scope), b.symbols.zones
    sizes = [len(grid.cells) for kind in kinds if (grid := zones[kind].grid)]
    if len(sizes) == len(kinds):
        if isinstance(number, Const) and not 1 <= number.value <= max(sizes):
            hint = f"its squares are numbered 1 to {max(sizes)}"
            raise mistake("out-of-range", step["at"].span, "this square is off the grid", hint)
        number = b.keep(NUMBER, number)
        return b.keep(NUMBER, op("select", op("lt", 0, number), op("sub", number, 1), ir.MAX_SLOTS))
    if b.symbols.format == 1 and all(zones[kind].gaps for kind in kinds):
        message = "a card put past the end of this zone lands in its first gap, not at this place"
        b.trap(step["at"].span, message, "to keep to the place, or make the zone a `grid`")
    return b.keep(NUMBER, op("sub", op("max", number, 1), 1))


def _slot_among_gaps(b: Builder, card: Expr, to: Destination) -> Expr:
    """Format 1 takes the first gap for a place that cannot be had. Later ones keep to the place."""
    zones = b.symbols.zones
    if to.slot in (NIL, ZERO) or not any(zones[k].gaps and not zones[k].grid for k in to.kinds):
        return to.slot
    gaps = b.table("gaps", lambda: [zone.gaps and not zone.grid for zone in zones])
    has_gaps, inside = ir.Load(gaps, op("kind", to.zone)), op("lt", to.slot, op("size", to.zone))
    if b.symbols.format == 1:
        return op("select", op("or", inside, op("not", has_gaps)), to.slot, NIL)
    b.most_slots = furthest = b.symbols.card_count + MAX_PLACE
    with b.when(has_gaps):
        with b.when(op("le", furthest, to.slot)):
            b.do("fail", site=b.site("limit", f"this zone has no place past {furthest}"))
        there = b.local(CARD, op("select", inside, op("card_at", to.zone, to.slot), NIL))
        with b.when(op("and", exists(there), op("ne", there, card))):
            hint = "move that card first, or use `swap`"
            b.do("fail", site=b.site("out-of-range", "a card already lies at this place", hint))
    return to.slot


def origins(b: Builder, cards: list[Expr]) -> list[tuple[Expr, Expr]]:
    """Remember where cards are, if anything may follow from their moving."""
    wanted = triggers.watches_moves(b) or b.symbols.attached is not None
    return [(card, b.local(NUMBER, op("where", card))) for card in cards if wanted]


def hosts_in(b: Builder, zone: Expr) -> Expr:
    """Test that cards in a zone can have attachments."""
    table = b.table("hosts", lambda: [zone.attachments for zone in b.symbols.zones])
    return ir.Load(table, op("kind", zone))


def after_moves(b: Builder, moved: list[tuple[Expr, Expr]], scope: Scope) -> None:
    """Take attachments along, and then run triggers."""
    for card, origin in moved if b.symbols.attached is not None else ():
        arrival = b.local(NUMBER, op("where", card))
        with b.when(op("ne", op("kind", arrival), b.symbols.attached or 0)):
            _detach(b, card)
        with b.when(op("and", hosts_in(b, origin), op("not", hosts_in(b, arrival)))):
            _carry(b, card, Destination(arrival, lists.all_kinds(b)), scope)
    for card, origin in moved:
        triggers.after_move(b, card, origin, scope)


def _detach(b: Builder, card: Expr) -> None:
    with b.when(exists(b.internal("host", card))):
        b.set_internal("host", NIL, card)


def _carry(b: Builder, host: Expr, to: Destination, scope: Scope) -> None:
    """All arrive before any trigger runs, which could move the host again."""
    carried = lists.store(b, names.attachments(b, host))
    origin = op("zone", b.symbols.attached or 0, 0)

    def divert(card: One) -> None:
        with triggers.unless_move_replaced(b, card.expr, to.zone, scope):
            pass

    def move(card: One) -> None:
        slot = squares.landing(b, card.expr, to.zone, to.kinds, NIL)
        b.do("put", card.expr, to.zone, slot, to.face, scope.actor)
        _detach(b, card.expr)

    if triggers.replaces_moves(b):  # any that an `instead` leaves on the host go with it after all
        carried.each(divert, True)
        carried = lists.store(b, names.attachments(b, host))
    carried.each(move, True)
    carried.each(lambda card: triggers.after_move(b, card.expr, origin, scope), True)


def put(
    b: Builder,
    card: Expr,
    to: Destination,
    scope: Scope,
    then: Callable[[Expr], None] | None = None,
) -> None:
    """Move one card. What `then` emits comes before any trigger."""
    with triggers.unless_move_replaced(b, card, to.zone, scope):
        moved = origins(b, [card])
        slot = squares.landing(b, card, to.zone, to.kinds, _slot_among_gaps(b, card, to))
        b.set_internal("played_by", scope.you, card)
        b.do("put", card, to.zone, slot, to.face, scope.actor)
        if then:
            then(card)
        after_moves(b, moved, scope)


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


def assign(
    b: Builder, array: Array, holder: Expr, value: Expr, scope: Scope, note: Note | None = None
) -> None:
    """Change a variable or a card's trait, unless a trigger does something instead.

    `note` is given the old value and the new one, if the change is made.
    """
    old, new = _old_and_new(b, array, holder, value)
    with triggers.unless_change_replaced(b, array, holder, old, new, scope):
        if note:
            note(old, new)
        _write(b, array, holder, old, new, scope)


def assign_openly(b: Builder, array: Array, holder: Expr, value: Expr, scope: Scope) -> None:
    """The same, but those who may know the value are told it even if it is what it was."""
    old, new = _old_and_new(b, array, holder, value)
    with triggers.unless_change_replaced(b, array, holder, old, new, scope):
        _write(b, array, holder, old, new, scope, even_if_same=True)


def store(b: Builder, array: Array, holder: Expr, value: Expr, scope: Scope) -> None:
    """Make a change that nothing can replace."""
    _write(b, array, holder, *_old_and_new(b, array, holder, value), scope)


def _old_and_new(b: Builder, array: Array, holder: Expr, value: Expr) -> tuple[Expr, Expr]:
    old = b.local(array.type, ir.Load(array, names.index_in(b, array, holder)))
    return old, b.keep(array.type, value)


def _write(
    b: Builder,
    array: Array,
    holder: Expr,
    old: Expr,
    new: Expr,
    scope: Scope,
    *,
    even_if_same: bool = False,
) -> None:
    """Store a value, tell those who may know, and fire `changes`."""
    if array.range:
        low, high = array.range
        message = f'"{array.name}" would leave its range, {low} to {high}'
        with b.when(op("or", op("lt", new, low), op("lt", high, new))):
            b.do("fail", site=b.site("out-of-range", message))
    if array.type.kinds:
        kind, kinds = op("kind", new), array.type.kinds
        outside = op("or", op("lt", kind, min(kinds)), op("lt", max(kinds), kind))
        with b.when(op("and", exists(new), outside)):
            b.do("fail", site=b.site("out-of-range", f'"{array.name}" holds only {array.type}'))
    is_shown = array.shown and array.seen_by != "nobody"
    # The line for a value of another kind may leave it out, or reach fewer seats.
    logged = is_shown and even_if_same and array.type.kind in ("number", "word", "player")
    b.emit(ir.Store(array, names.index_in(b, array, holder), new, always_logged=logged))
    if is_shown:
        with b.tracked_only(), b.when(ONE if even_if_same else op("ne", old, new)):
            announce(b, array, holder, One(array.type, new), None if even_if_same else old)
    triggers.after_change(b, array, holder, old, new, scope)


def name_result(b: Builder, step: Node, value: One | Many, scope: Scope) -> None:
    """Give a step's result the name in its `as`. If that is a variable, set it."""
    if (node := step.get("as")) is None:
        return
    if (array := set_by_as(b, step)) is None:
        if "." in node.text:
            message = "`as` can set only a variable of your own or of the game"
            raise mistake("bad-name", node.span, message, "give it a name, and then use `set`")
        scope.names[check_name(node.text, node.span)] = value
        return
    found = expect(value, array.type, node.span).expr
    if array.per == "card":
        raise mistake("misplaced", node.span, f'"{node.text}" belongs to a card', "use `set`")
    if node.text in b.symbols.variables:
        assign(b, array, scope.you, found, scope)
        return
    found = b.keep(array.type, found)
    with b.nested(node.span):
        for test, member, *_ in changeable(b, node, scope):
            with b.when(test):
                assign(b, member, scope.you, found, scope)
