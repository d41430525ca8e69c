"""Lists of cards, players and numbers, as loops."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from tabletop import ir
from tabletop.errors import mistake
from tabletop.ir import CARD, NUMBER, PLAYER, TRUTH, ZONE, Const, Expr, Local
from tabletop.ir.folding import ONE, PLAYERS, ZERO, bit, exists, op
from tabletop.language.lower.builder import Builder
from tabletop.language.symbols.scopes import Many, One, Value, Visit
from tabletop.language.symbols.symbols import Edition

MOST_NUMBERS = 1000


def has_gaps(b: Builder, kinds: frozenset[int]) -> bool:
    return any(b.symbols.zones[kind].gaps for kind in kinds)


def all_kinds(b: Builder) -> frozenset[int]:
    return frozenset(range(len(b.symbols.zones)))


def may_be_unordered(b: Builder, kinds: frozenset[int]) -> bool:
    return any(b.symbols.zones[kind].seen_by == "nobody" for kind in kinds)


def owners_of(b: Builder, kind: Expr) -> Expr:
    """How many zones there are of a kind."""
    counts: dict[str, Expr] = {"game": ONE, "player": PLAYERS, "team": team_count(b)}
    if isinstance(kind, Const):
        return counts[b.symbols.zones[kind.value].per]
    pers = b.table("owners", lambda: [[*counts].index(zone.per) for zone in b.symbols.zones])
    per = b.local(NUMBER, ir.Load(pers, kind))
    return op("select", per, op("select", op("eq", per, 1), PLAYERS, counts["team"]), ONE)


def team_count(b: Builder) -> Expr:
    """Where there are none, each player is a team."""
    teams = b.symbols.teams
    if not teams:
        return PLAYERS
    if len(set(teams.values())) == 1:
        return Const(min(teams.values()))
    table = b.table("teams", lambda: [teams.get(n, max(n, 1)) for n in range(ir.MAX_PLAYERS + 1)])
    return ir.Load(table, PLAYERS)


def need_order(b: Builder, zone: Expr, kinds: frozenset[int]) -> None:
    """No card can be drawn here. A zone that could be any is checked in play, others at once."""
    if kinds != all_kinds(b):
        return b.needs_order.append((kinds, b.span))
    shuffled = b.table("shuffled", lambda: [0] * len(kinds))  # filled in when all is read
    message = "the order of this zone is not known here, as it is shuffled"
    with b.when(ir.Load(shuffled, op("kind", zone))):
        return b.do("fail", site=b.site("hidden-zone", message, "name the card with `let` first"))


def card_at(b: Builder, zone: Expr, kinds: frozenset[int], slot: Expr) -> Expr:
    """The card in a slot, drawn by chance if the zone was shuffled and nobody has looked yet."""
    if may_be_unordered(b, kinds):
        if not b.pure:
            card = b.local(CARD)
            b.emit(ir.Chance((zone, b.keep(NUMBER, slot)), card))
            return card
        need_order(b, zone, kinds)
    return op("card_at", zone, slot)


def settle(b: Builder, zone: Expr) -> None:
    """Draw every unordered card of a zone into its place, from the top down."""
    size = b.keep(NUMBER, op("size", zone))
    with b.counting(size) as done:
        b.emit(ir.Chance((zone, op("sub", op("sub", size, 1), done)), b.local(CARD)))


def all_face_up(b: Builder, kinds: Iterable[int]) -> bool:
    """Whether everyone always sees every card in zones of these kinds."""
    zones, uses = b.symbols.zones, b.symbols.uses
    return all(zones[k].seen_by == "everyone" and f"face down in {k}" not in uses for k in kinds)


def may_lie_face_down(b: Builder, kinds: frozenset[int]) -> None:
    """Note that a step can leave a card face down in these zones, or with none in any."""
    for kind in (kinds or all_kinds(b)) if b.symbols.edition >= Edition.DISCREET else ():
        if b.symbols.zones[kind].seen_by == "everyone":
            b.need(f"face down in {kind}")


def zone_of(b: Builder, zone: Expr, kinds: frozenset[int]) -> Many:
    """A whole zone."""
    sample = One(CARD, ZERO, public=all_face_up(b, kinds))

    def each(visit: Visit, ordered: bool) -> None:
        if ordered and may_be_unordered(b, kinds):
            if b.pure:
                need_order(b, zone, kinds)
            else:
                settle(b, zone)
        with b.visiting(zone, CARD) as card, b.when(exists(card) if has_gaps(b, kinds) else ONE):
            visit(One(CARD, card, public=sample.public, found="zone"))

    return Many(sample, each, b.symbols.card_count, zone, kinds)


def zone_named(b: Builder, kind: int, owner: Expr) -> Many:
    shared = b.symbols.zones[kind].per == "game"
    return zone_of(b, op("zone", kind, ZERO if shared else owner), frozenset([kind]))


def zone_value(zone: Many) -> One:
    """A whole zone as a single value, which can be none."""
    assert zone.zone
    type = replace(ZONE, kinds=zone.kinds)
    if isinstance(zone.zone, ir.Op) and zone.zone.name == "some":
        return One(type, zone.zone.args[0], maybe=True)
    return One(type, zone.zone)


def covering(samples: Sequence[One]) -> One:
    """A value that is like any of these, which are of one type."""
    kinds = frozenset[int]().union(*(one.type.kinds for one in samples))
    lacking = [one.lacking for one in samples if one.lacking is not None]
    return One(
        replace(samples[0].type, kinds=kinds),
        ZERO,
        maybe=any(one.maybe for one in samples),
        public=all(one.public for one in samples),
        lacking=lacking[0] if lacking else None,
    )


def stored(b: Builder, items: Local, sample: One) -> Many:
    """A list that a local holds."""
    sample = replace(sample.kept(), source=None, group=None)

    def each(visit: Visit, ordered: bool) -> None:
        with b.visiting(items, items.type) as item:
            visit(replace(sample, expr=item))

    return Many(sample, each, items.capacity, local=items, steady=True)


def store(b: Builder, many: Many, *, ordered: bool = True) -> Many:
    """Work a list out now, so that later steps cannot change it."""
    if many.local:
        return many
    items = b.new_list(many.type, many.most)
    many.each(lambda item: b.append(items, item.expr), ordered)
    return stored(b, items, many.sample)


def as_many(b: Builder, value: Value) -> Many:
    """A single value as a list of one, or of none."""
    if isinstance(value, Many):
        return value

    item = b.keep(value.type, value.expr)

    def each(visit: Visit, ordered: bool) -> None:
        with b.when(is_there(replace(value, expr=item))):
            visit(replace(sample, expr=item))

    sample = replace(value, maybe=False, lacking=None)
    return Many(sample, each, 1, steady=True)


def is_there(value: One) -> Expr:
    """Test that a value is not none."""
    if value.lacking is not None:
        return op("ne", value.expr, ir.NO_NUMBER)
    return exists(value.expr) if value.maybe else ONE


def visit_if_had(b: Builder, value: One, visit: Visit) -> None:
    """Add a value to a list, unless it is a number that a card lacks."""
    if value.lacking is None:
        return visit(value)
    return as_many(b, value).each(visit, True)


def run_each(b: Builder, value: Value, visit: Visit) -> None:
    """Run steps for each item that the list has now."""
    steady(b, as_many(b, value)).each(visit, True)


def steady(b: Builder, many: Many) -> Many:
    """The list in a form that steps can run inside of, without the items that are none."""
    if many.sample.maybe:
        source, sample = many, replace(many.sample, maybe=False)

        def each(visit: Visit, ordered: bool) -> None:
            source.each(lambda item: as_many(b, item).each(visit, ordered), ordered)

        many = Many(sample, each, many.most)
    return many if many.steady else store(b, many)


def derived(b: Builder, each: Callable[[Visit, bool], None], most: int) -> Many:
    """A list given by its loop, which is written once and thrown away to learn what it holds."""
    samples: list[One] = []
    with b.capture():
        each(samples.append, False)
    return Many(like_all(b, samples), each, most)


def like_all(b: Builder, samples: Sequence[One]) -> One:
    """The sample for a list whose loop visits these."""
    if len(samples) == 1 and not (samples[0].source and samples[0].source.type == ZONE):
        return samples[0]
    like, sample = covering(samples), samples[0]
    if b.symbols.edition >= Edition.DISCREET:
        sample = replace(sample, public=like.public)
    if sample.source and sample.source.type == ZONE:
        sample = replace(sample, source=covering([one.source for one in samples if one.source]))
    return replace(sample, type=like.type)


def _refuse_groups(b: Builder, many: Many) -> None:
    if many.type.kind == "combination":
        hint = "join them with +, or go through them with `for`"
        raise mistake("wrong-type", b.span, "these are several groups, not one list", hint)


def joined(b: Builder, values: Sequence[Value]) -> Many:
    """Several lists or single values, one after another."""
    lists = [as_many(b, value) for value in values]
    if len({many.type for many in lists}) != 1:
        raise mistake(
            "wrong-type", b.span, "a list needs at least one item, and all of the same kind"
        )
    _refuse_groups(b, lists[0])
    sample = covering([many.sample for many in lists])

    def each(visit: Visit, ordered: bool) -> None:
        for many in lists:
            many.each(lambda item: visit(replace(sample, expr=item.expr)), ordered)

    return Many(sample, each, sum(many.most for many in lists))


def listing(b: Builder, values: Sequence[Value]) -> Many:
    """What square brackets make. A `for` over a list of zones visits each zone, not each card."""
    zones = [value for value in values if isinstance(value, Many) and value.zone]
    if not zones or len(zones) < len(values):
        return joined(b, values)

    def groups(visit: Callable[[Many], None]) -> None:
        for zone in zones:
            visit(zone)

    each_zone = [zone_value(zone) for zone in zones]

    def each(visit: Visit, ordered: bool) -> None:
        for one in each_zone:
            visit(one)

    as_values = Many(covering(each_zone), each, len(zones))
    return replace(joined(b, values), groups=groups, zones=as_values)


def numbers(b: Builder, low: Expr, high: Expr, type: ir.Type = NUMBER) -> Many:
    """The numbers from `low` to `high`, both included."""
    stop = op("add", high, 1, site=b.site("limit", "this range is too large"))
    known = isinstance(low, Const) and isinstance(stop, Const)
    most = stop.value - low.value if known else MOST_NUMBERS  # type: ignore[union-attr]

    def each(visit: Visit, ordered: bool) -> None:
        with b.counting(stop, low) as number:
            visit(One(type, number))

    return Many(One(type, ZERO), each, max(most, 1), steady=True)


def seats(b: Builder, first: Expr, wanted: Callable[[Expr], Expr], skip: int = 0) -> Many:
    """The wanted players, in order from `first`, leaving out the first `skip`."""

    def each(visit: Visit, ordered: bool) -> None:
        start = b.keep(PLAYER, _moved(b, "to_place", first))
        stride = b.keep(NUMBER, _stride(b, 1)) if b.symbols.directed else None
        with b.counting(PLAYERS, Const(skip)) as offset:
            place = op("add", start, op("mul", offset, stride) if stride else offset)
            seat = b.local(PLAYER, _moved(b, "to_seat", op("mod", place, PLAYERS)))
            with b.when(wanted(seat)):
                visit(One(PLAYER, seat))

    return Many(One(PLAYER, ZERO), each, ir.MAX_PLAYERS, steady=True)


def _stride(b: Builder, step: int) -> Expr:
    return op("add", PLAYERS, op("mul", b.internal("direction"), step))


def _moved(b: Builder, by: str, number: Expr) -> Expr:
    """A seat's place in the turn order, or the seat in a place."""
    if "turn_order" not in b.symbols.uses:
        return number
    number = b.keep(PLAYER, number)
    return op("mod", op("add", number, b.internal(by, number)), PLAYERS)


def others(b: Builder, you: Expr) -> Many:
    return seats(b, you, lambda seat: still_in(b, seat), skip=1)


def still_in(b: Builder, seat: Expr) -> Expr:
    return op("not", b.internal("out", seat))


def neighbour(b: Builder, seat: Expr, step: int) -> Expr:
    """The player still in who is next (1) or previous (-1) in turn order; else the same one."""
    found = b.local(PLAYER, seat)
    with b.block() as done, b.counting(PLAYERS):
        place = op("add", _moved(b, "to_place", found), _stride(b, step))
        b.set(found, _moved(b, "to_seat", op("mod", place, PLAYERS)))
        b.leave(done, still_in(b, found))
    return found


def size(b: Builder, many: Many) -> Expr:
    if many.groups and many.type.kind == "combination":
        count = b.local(NUMBER, ZERO)
        many.groups(lambda _: b.set(count, op("add", count, 1)))
        return count
    if many.zone and not has_gaps(b, many.kinds):
        return op("size", many.zone)
    if many.local:
        return op("length", many.local)
    total = b.local(NUMBER, ZERO)
    many.each(lambda item: b.set(total, op("add", total, 1)), False)
    return total


def some_item(b: Builder, many: Many, test: Callable[[One], Expr]) -> Expr:
    """Whether the test holds for any item."""
    found = b.local(TRUTH, ZERO)
    with b.block() as done:

        def visit(item: One) -> None:
            with b.when(test(item)):
                b.set(found, ONE)
                b.leave(done)

        many.each(visit, False)
    return found


def contains(b: Builder, many: Many, value: One) -> Expr:
    wanted = b.keep(value.type, value.expr)
    if many.zone:
        inside = op("eq", op("where", wanted), many.zone)
        return op("and", exists(wanted), inside) if value.maybe else inside
    return some_item(b, many, lambda item: op("eq", item.expr, wanted))


def everyone(b: Builder) -> Many:
    """The players still in, in order from the first player."""
    return seats(b, b.internal("first_player"), lambda seat: still_in(b, seat))


def mask(b: Builder, players: Many) -> Local:
    """Players as a bit mask."""
    bits = b.local(NUMBER, ZERO)

    def add(player: One) -> None:
        with b.when(exists(player.expr) if player.maybe else ONE):
            b.set(bits, op("bor", bits, bit(player.expr)))

    players.each(add, False)
    return bits


def distinct(b: Builder, many: Many) -> Many:
    """The list without its repeats."""
    _refuse_groups(b, many)
    most = min(many.most, len(many.type.words) + 1) if many.type.words else many.most

    def each(visit: Visit, ordered: bool) -> None:
        items = b.new_list(many.type, most)
        seen = stored(b, items, many.sample)

        def take(item: One) -> None:
            item = replace(item, expr=b.keep(item.type, item.expr))
            with b.when(op("not", contains(b, seen, item))):
                b.append(items, item.expr)
                visit(item)

        many.each(take, ordered)

    return Many(many.sample, each, most)
