"""Steps that move cards."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from tabletop import ir
from tabletop.errors import mistake
from tabletop.ir import CARD, NUMBER, PLAYER, Expr
from tabletop.ir.folding import NIL, ONE, ZERO, exists, op
from tabletop.ir.fuel import SHORT_LOOP
from tabletop.language.lower import effects, expressions, lists, names
from tabletop.language.lower.builder import Builder
from tabletop.language.lower.effects import PLACING, Destination
from tabletop.language.lower.registry import verb
from tabletop.language.schema.keys import expression, one_of, text
from tabletop.language.symbols import expression_parser
from tabletop.language.symbols.scopes import One, Scope
from tabletop.source.nodes import Node

CARDS_FOR_A_UNIT = 32  # so many that a history fills up before shuffling alone uses up the fuel


def _pay_for(b: Builder, zone: Expr) -> None:
    """Spend fuel on a step that goes through a whole zone, if that can be a big one."""
    if b.symbols.card_count > SHORT_LOOP:
        b.spend(op("floordiv", op("size", zone), CARDS_FOR_A_UNIT))


def refuse_in(
    b: Builder, zone: Expr, kinds: frozenset[int], done: str, unfit: Callable[[ir.Zone], object]
) -> None:
    """Some zones cannot be put in another order. One that could be any is checked in play."""
    hint, zones = "do that first, then lay it out", b.symbols.zones
    for kind in (kind for kind in sorted(kinds) if unfit(zones[kind])):
        what = "a grid" if zones[kind].grid else "a zone with gaps"
        message = f"{what if zones[kind].gaps else 'a zone with attachments'} cannot be {done}"
        if kinds != lists.all_kinds(b):
            raise mistake("misplaced", b.span, message, hint)
        with b.when(op("eq", op("kind", zone), kind)):
            b.do("fail", site=b.site("misplaced", message, hint))


def _shuffle(b: Builder, zone: Expr, kinds: frozenset[int]) -> None:
    refuse_in(b, zone, kinds, "shuffled", lambda one: one.gaps or one.attachments)
    _pay_for(b, zone)
    b.do("shuffle", zone)
    if all(b.symbols.zones[kind].seen_by == "nobody" for kind in kinds):
        b.shuffled |= kinds
    else:
        lists.settle(b, zone)


@verb("shuffle", "{shuffle: deck}", {"shuffle": expression("A zone.")})
def shuffle(b: Builder, step: Node, scope: Scope) -> None:
    """Shuffle a zone. Its cards lose their marks and any changes to their traits."""
    _shuffle(b, *expressions.zone(b, step["shuffle"], scope))


@verb("cut", "{cut: pile}", {"cut": expression("A zone.")})
def cut(b: Builder, step: Node, scope: Scope) -> None:
    """Cut a pile at a random place, which nobody learns."""
    zone, kinds = expressions.zone(b, step["cut"], scope)
    refuse_in(b, zone, kinds, "cut", lambda one: one.grid or one.attachments)
    with b.when(op("lt", 1, op("size", zone))):
        place = b.local(NUMBER)
        b.emit(ir.Chance((op("sub", op("size", zone), 1),), place))
        _pay_for(b, zone)
        b.do("rotate", zone, op("add", place, 1))


def _refill(b: Builder, zone: Expr, kind: int, scope: Scope) -> None:
    source = node.get("refill_from") if (node := b.symbols.zone_nodes.get(kind)) else None
    if source is None:
        return
    with b.when(op("and", op("eq", op("size", zone), 0), op("eq", op("kind", zone), kind))):
        shared = b.symbols.zones[kind].per == "game"
        inner = scope.apart().child(None if shared else b.local(PLAYER, op("owner", zone)))
        to = Destination(zone, frozenset([kind]))
        cards = effects.gather(b, source, inner)
        cards.each(lambda card: effects.put(b, card.expr, to, inner), True)
        with b.when(op("size", zone)):
            _shuffle(b, zone, to.kinds)


def _next_card(b: Builder, step: Node, scope: Scope) -> Expr:
    """The card that a `draw` takes next, or none."""
    zone, kinds = expressions.zone(b, step["from"], scope)
    for kind in sorted(kinds):
        _refill(b, zone, kind, scope)
    found, end = b.local(CARD, NIL), step.word("pick", "top")
    if "where" in step or lists.has_gaps(b, kinds):
        fitting = b.new_list(CARD, b.symbols.card_count)

        def sift(card: One) -> None:
            with b.when(expressions.test(b, step.get("where"), scope.child(card=card))):
                b.append(fitting, card.expr)

        lists.zone_of(b, zone, kinds).each(sift, True)
        size = op("length", fitting)
    else:
        fitting, size = None, op("size", zone)
    with b.when(size):
        slot = ZERO if end == "bottom" else op("sub", size, 1)
        if end == "random":
            slot = b.local(NUMBER)
            b.emit(ir.Chance((size,), slot))
        b.set(found, op("item", fitting, slot) if fitting else lists.card_at(b, zone, kinds, slot))
        picked = "where" in step or end == "random"
        if picked or any(b.symbols.zones[kind].order == "private" for kind in kinds):
            b.track("mix", found, int(picked))
    return found


@verb(
    "draw",
    "{draw: 5, from: deck, to: hand, by: everyone}",
    {
        "draw": expression("How many cards."),
        "from": expression("The zone to draw from."),
        **PLACING,
        "pick": one_of(
            "Which card is taken each time. The default is the top.", "top", "bottom", "random"
        ),
        "where": expression("Take only cards for which this is true. The card is `card`."),
        "as": text("A name for what was drawn: the card if the count is 1, else a list."),
    },
    "from",
    "to",
)
def draw(b: Builder, step: Node, scope: Scope) -> None:
    """Take cards from a zone, one at a time.

    An empty zone is refilled if it has `refill_from`. Otherwise the draw stops short, except in
    `setup`, where that is an error.
    """
    count, to = expressions.number(b, step["draw"], scope), effects.destination(b, step, scope)
    single = expression_parser.is_single(step["draw"])
    drawn = b.local(CARD, NIL) if single else b.new_list(CARD, b.symbols.card_count)

    def take(done: int) -> None:
        card = _next_card(b, step, scope)
        with b.when(op("not", exists(card))):
            if b.setting_up:
                b.do(
                    "fail",
                    site=b.site(
                        "too-few-cards",
                        "there are too few cards",
                        "add cards, or seat fewer players",
                    ),
                )
            b.leave(done)
        if single:
            b.set(drawn, card)
        elif "as" in step:
            b.append(drawn, card)
        effects.put(b, card, to, scope)

    with b.block() as done:
        if single:
            take(done)
        else:
            # One more than there are shows a set-up that it has too few. Format 1 stops short.
            most = b.symbols.card_count + (b.setting_up and b.symbols.format > 1)
            with b.counting(op("min", count, most)):
                take(done)
    sample = One(CARD, drawn, maybe=single, public=to.public)
    effects.name_result(b, step, sample if single else lists.stored(b, drawn, sample), scope)


def _from_own_zones(b: Builder, source: Node, scope: Scope) -> bool:
    """Whether a deal names a zone that each player has. Format 1 takes the dealer's for all."""
    named = isinstance(source.value, str) and source.text not in scope.names
    kind = b.symbols.zone_kind(source.text) if named else None
    if kind is None or b.symbols.zones[kind].per == "game":
        return False
    if b.symbols.format == 1:
        message = f'everyone is dealt from the same player\'s "{source.text}"'
        b.trap(source.span, message, f"to deal each from their own, or else you.{source.text}")
    return b.symbols.format > 1


@verb(
    "deal",
    "{deal: all, from: deck, to: hand}",
    {
        "deal": expression("How many cards each, or `all`."),
        "from": expression("The zone to deal from."),
        **PLACING,
    },
    "from",
    "to",
    own_by=True,
)
def deal(b: Builder, step: Node, scope: Scope) -> None:
    """Everyone, or those named in `by`, draws. With `all`, the first players get the odd cards.

    From a zone that each player has, such as `deck`, each draws from their own.
    """
    each_their_own = _from_own_zones(b, step["from"], scope)
    players = lists.store(b, expressions.players(b, step, scope))
    shared = lists.zone_of(b, *expressions.zone(b, step["from"], scope))
    left = b.local(NUMBER, lists.size(b, players))
    share = (
        None
        if step["deal"].value == "all"
        else b.keep(NUMBER, expressions.number(b, step["deal"], scope))
    )

    def serve(player: One) -> None:
        source = shared
        sharing: Expr = left
        if each_their_own:
            own = expressions.zone(b, step["from"], scope.child(player.expr))
            source, sharing = lists.zone_of(b, *own), ONE
        count = share or op(
            "floordiv", op("add", lists.size(b, source), op("sub", sharing, 1)), sharing
        )
        given = {
            "draw": Node("_count", step["deal"].span),
            "from": Node("_source", step["from"].span),
        }
        inner = scope.child(player.expr, _count=One(NUMBER, b.keep(NUMBER, count)), _source=source)
        draw(b, replace(step, value=step.entries | given), inner)
        b.set(left, op("sub", left, 1))

    players.each(serve, True)


@verb(
    "move",
    "{move: trick, to: won}",
    {"move": expression("A card, several, or a zone."), **PLACING},
    "to",
)
def move(b: Builder, step: Node, scope: Scope) -> None:
    """Move cards, keeping their order. A row closes up behind them unless it has `gaps`."""
    cards, to = effects.gather(b, step["move"], scope), effects.destination(b, step, scope)
    slot = to.slot if to.slot == NIL else b.local(NUMBER, to.slot)

    def place(card: One) -> None:
        effects.put(b, card.expr, replace(to, slot=slot), scope)
        if isinstance(slot, ir.Local):
            b.set(slot, op("add", op("min", slot, ir.MAX_SLOTS + b.symbols.card_count), 1))

    cards.each(place, True)


@verb(
    "pass_on",
    "{pass_on: hand, to: next_player}",
    {"pass_on": expression("Each player's cards."), "to": expression("The player who gets them.")},
    "to",
)
def pass_on(b: Builder, step: Node, scope: Scope) -> None:
    """Everyone hands cards to another player at once. They go to the zone of the same name."""
    most = b.symbols.card_count
    cards, givers, zones = (b.new_list(type, most) for type in (CARD, PLAYER, NUMBER))

    def note(player: One) -> None:
        inner = scope.child(player.expr)
        taker = expressions.one(b, step["to"], inner, PLAYER)
        receiver = b.keep(PLAYER, names.present(b, taker))

        def add(card: One) -> None:
            origin = b.keep(NUMBER, op("where", card.expr))
            with b.when(exists(op("owner", origin))):
                b.append(cards, card.expr)
                b.append(givers, player.expr)
                b.append(zones, op("zone", op("kind", origin), receiver))

        effects.gather(b, step["pass_on"], inner).each(add, True)

    lists.everyone(b).each(note, True)
    with b.counting(op("length", cards)) as at:
        to = Destination(b.local(NUMBER, op("item", zones, at)), lists.all_kinds(b))
        giver = b.local(PLAYER, op("item", givers, at))
        effects.put(b, b.local(CARD, op("item", cards, at)), to, scope.child(giver))


@verb(
    "swap",
    "{swap: this, with: other}",
    {"swap": expression("A card, or a list of two."), "with": expression("The other card.")},
)
def swap(b: Builder, step: Node, scope: Scope) -> None:
    """Two cards change places. If there are not two, nothing happens."""
    named = [effects.gather(b, step[key], scope) for key in ("swap", "with") if key in step]
    pair = lists.store(b, lists.joined(b, named)).local
    assert pair
    with b.when(op("eq", op("length", pair), 2)):
        first, second = (b.local(CARD, op("item", pair, index)) for index in (0, 1))
        moved = effects.origins(b, [first, second])
        b.do("swap", first, second, scope.actor)
        effects.after_moves(b, moved, scope)
