"""Where cards lie before the set-up: each zone's `starts_with`."""

from __future__ import annotations

from tabletop import ir
from tabletop.errors import mistake
from tabletop.ir import CARD, NUMBER, Const, Expr
from tabletop.ir.folding import NIL, ONE, PLAYERS, ZERO, exists, op
from tabletop.language.lower import expressions, lists, squares
from tabletop.language.lower.builder import Builder
from tabletop.language.symbols.scopes import One, Scope
from tabletop.source.nodes import Node


def lower_lay_out(b: Builder) -> tuple[int, ir.Proc]:
    """Return the zone that holds all cards at first, and the procedure that sorts some out."""
    symbols = b.symbols
    starts = {k: n["starts_with"] for k, n in symbols.zone_nodes.items() if "starts_with" in n}
    takers = [kind for kind, node in starts.items() if node.value == "cards"]
    for span in dict.fromkeys(starts[k].span for k in takers if starts[k] is not starts[takers[0]]):
        b.report(mistake("misplaced", span, "another zone already starts with all the cards"))
    first = symbols.zones[takers[0] if takers else 0]
    home = takers[0] if takers and first.per == "game" and not (first.grid or first.family) else 0
    with (
        b.capture() as body,
        b.purely(),
        b.counting(Const(symbols.card_count)) as card,
        b.block() as placed,
    ):
        share = _share(b, card)
        with b.when(op("le", PLAYERS, share) if share != NIL else ZERO):
            b.do("put", card, op("zone", 0, 0), NIL, ir.FACE_USUAL, NIL)
            b.leave(placed)
        for kind in sorted(starts.keys() - {home}, key=lambda kind: (kind in takers, kind)):
            with b.recovering(), b.nested(starts[kind].span):
                _take(b, kind, starts[kind], card, share, placed)
    return home, ir.Proc((), body)


def _share(b: Builder, card: Expr) -> Expr:
    """The seat that a card is for, if there are so many `per player`."""
    shares = b.symbols.shares
    return ir.Load(b.table("shares", lambda: shares), card) if max(shares, default=-1) >= 0 else NIL


def _take(b: Builder, kind: int, wanted: Node, card: Expr, share: Expr, placed: int) -> None:
    """Put a card in a zone of this kind, if one starts with it."""
    zone, owner = b.symbols.zones[kind], b.local(NUMBER, NIL)
    names = {"card": One(CARD, card)}
    if family := b.symbols.families.get(zone.family):
        index = family.kinds.index(kind) + (family.told_by == NUMBER)
        names[family.told_by.name or "number"] = One(family.told_by, Const(index))

    def offer(seat: Expr) -> None:
        test = None if wanted.value == "cards" else wanted
        with b.when(expressions.test(b, test, Scope(seat, dict(names)))):
            with b.when(exists(owner) if zone.per != "game" else ZERO):
                message = "a card fits this for more than one player, and there is only one of it"
                hint = "give each their own with `copies: 1 per player`"
                b.do("fail", site=b.site("misplaced", message, hint))
            b.set(owner, seat)

    if zone.per == "game":
        offer(ZERO)
    else:
        owners = lists.owners_of(b, Const(kind))
        with b.counting(owners) as seat:
            theirs = op("eq", op("mod", share, owners), seat)
            with b.when(op("or", op("not", exists(share)), theirs) if share != NIL else ONE):
                offer(seat)
    with b.when(exists(owner)):
        to = op("zone", kind, ZERO if zone.per == "game" else owner)
        slot = squares.landing(b, card, to, frozenset([kind]), NIL)
        b.do("put", card, to, slot, ir.FACE_USUAL, NIL)
        b.leave(placed)
