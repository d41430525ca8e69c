"""Steps about whose turn it is."""

from __future__ import annotations

from collections.abc import Callable

from tabletop.ir import NUMBER, PLAYER, Const, Expr, Local
from tabletop.ir.folding import NIL, ONE, PLAYERS, ZERO, bit, exists, op
from tabletop.language.lower import expressions, lists, names, ordering, periods, texts
from tabletop.language.lower.builder import Builder
from tabletop.language.lower.registry import verb
from tabletop.language.lower.steps import lower_steps
from tabletop.language.schema.keys import expression, one_of, steps
from tabletop.language.symbols.scopes import One, Scope
from tabletop.language.symbols.symbols import Counter
from tabletop.source.nodes import Node

_PLAYERS = expression("A player, or several.")


def _player(b: Builder, node: Node, scope: Scope) -> Expr:
    return names.present(b, expressions.one(b, node, scope, PLAYER))


def _pass_turn(b: Builder, player: Expr) -> None:
    upcoming = b.local(PLAYER, b.internal("upcoming"))
    b.set_internal("upcoming", NIL, keep_fixed=True)
    with b.when(op("not", exists(upcoming))):
        b.set(upcoming, player)
        with b.loop() as found:
            b.set(upcoming, lists.neighbour(b, upcoming, 1))
            b.leave(found, op("not", b.internal("skips", upcoming)))
            left = op("sub", b.internal("skips", upcoming), 1)
            b.set_internal("skips", left, upcoming, keep_fixed=True)
    b.set_internal("active", upcoming)


@verb(
    "take_turns",
    "{take_turns: clockwise, until: count(deck) == 0, do: [{draw: 1, from: deck, to: hand}]}",
    {
        "take_turns": one_of("The direction.", "clockwise", "counterclockwise", "in_order"),
        "starting_with": expression("Who goes first. The default is whoever is active."),
        "until": expression("Tested before each turn, with `you` about to take it."),
        "rounds": expression("Stop after this many turns for each player who is in."),
        "do": steps("A turn. Its number, from 1, is `turn`."),
    },
    "do",
)
def take_turns(b: Builder, step: Node, scope: Scope) -> None:
    """Players take turns. Afterwards, the player who would have been next is active.

    A direction holds for these turns only, and `in_order` keeps the one that play has. After
    `end: turns` the same player stays active, unless that turn had a `give_turn`.
    """
    restore = _set_direction(b, step["take_turns"])
    b.set_internal("upcoming", NIL, keep_fixed=True)
    if "starting_with" in step:
        b.set_internal("active", _player(b, step["starting_with"], scope))
    most = rounds = None
    if "rounds" in step:
        end = b.guard(step, "rounds")
        rounds, seated = (
            expressions.number(b, step["rounds"], scope),
            lists.size(b, lists.everyone(b)),
        )
        most = b.keep(NUMBER, end(NUMBER, op("mul", rounds, seated, site=b.overflow())))
    number = b.local(NUMBER, ZERO)
    lap = _Round(b, scope)
    outside, b.directions.outside_turns = b.directions.outside_turns, False

    def wind_up() -> None:
        lap.end()
        restore()
        if b.symbols.format > 1:
            with b.when(exists(b.internal("upcoming"))):
                b.set_internal("active", b.internal("upcoming"))

    with b.loop() as turns:
        if isinstance(rounds, Const) and isinstance(most, Local):
            b.symbols.counters[turns] = Counter("turn", number, rounds.value, most)
        b.leave(turns, op("le", most, number) if most else ZERO)
        b.set(number, op("add", number, 1))
        you = b.local(PLAYER, b.internal("active"))
        with b.when(b.internal("out", you)):
            b.set(you, lists.neighbour(b, you, 1))
            b.leave(turns, b.internal("out", you))
            b.set_internal("active", you)
        inner = scope.child(you, turn=One(NUMBER, number))
        b.leave(turns, expressions.guard(b, step, "until", inner) if "until" in step else ZERO)
        lap.enter(inner)
        periods.start(b, periods.TURN, inner)
        with b.block() as turn:
            body = inner.leaving(turn=turn, turns=turns).ending(turns, wind_up)
            lower_steps(
                b, step["do"], body.ending(turn, lambda: periods.end(b, periods.TURN, inner))
            )
        periods.end(b, periods.TURN, inner)
        _pass_turn(b, you)
        lap.end_if_over(you)
    wind_up()
    b.directions.outside_turns = outside


def _set_direction(b: Builder, node: Node) -> Callable[[], None]:
    """Return what ends the direction again. In format 1 nothing does."""
    symbols = b.symbols
    way = {"clockwise": 1, "counterclockwise": -1}.get(node.text)
    before = b.local(NUMBER, b.internal("direction")) if way and symbols.directed else None
    if way:
        usual = symbols.internals["direction"].start[0]
        b.set_internal("direction", Const(way), keep_fixed=way == usual)
        b.directions.against += [node.span] * (way < 0)
    return lambda: b.set_internal("direction", before, keep_fixed=True) if before else None


class _Round:
    """A round ends when the turn comes back to a player who has had one in it."""

    def __init__(self, b: Builder, scope: Scope) -> None:
        self.b, self.scope = b, scope
        b.periods[periods.ROUND] = True
        self.had = b.local(NUMBER, ZERO) if periods.watched(b, periods.ROUND) else None

    def enter(self, turn: Scope) -> None:
        if self.had:
            with self.b.when(op("not", self.had)):
                periods.start(self.b, periods.ROUND, turn)
            self.b.set(self.had, op("bor", self.had, bit(turn.you)))

    def end_if_over(self, you: Expr) -> None:
        if self.had:
            b, upcoming = self.b, self.b.internal("active")
            alone = op("eq", lists.neighbour(b, you, 1), you)
            moves_on = op("or", op("ne", upcoming, you), alone)
            with b.when(op("and", op("band", self.had, bit(upcoming)), moves_on)):
                self.end()

    def end(self) -> None:
        if self.had:
            with self.b.when(self.had):
                self.b.set(self.had, ZERO)
                periods.end(self.b, periods.ROUND, self.scope)


@verb(
    "turn_order",
    "{turn_order: players, lowest_first: player.coins}",
    {
        "turn_order": expression("Players, each called `player`. Any who are left out come after."),
        **ordering.KEYS,
    },
    yields=True,
)
def turn_order(b: Builder, step: Node, scope: Scope) -> None:
    """From now on play goes in this order, which counts as clockwise.

    The first becomes `first_player`, and outside a turn also active.
    """
    b.need("turn_order")
    listed = lists.steady(b, expressions.many(b, step["turn_order"], scope, PLAYER))
    rest = lists.seats(b, b.internal("first_player"), lambda seat: ONE)
    seats = lists.store(
        b,
        lists.distinct(
            b, lists.joined(b, [ordering.in_order(b, step, listed, "player", scope), rest])
        ),
    )
    assert seats.local
    first = b.local(PLAYER, op("item", seats.local, 0))
    with b.counting(PLAYERS) as place:
        seat = b.local(PLAYER, op("item", seats.local, place))
        b.set_internal("to_place", op("sub", place, seat), seat)
        b.set_internal("to_seat", op("sub", seat, place), place)
        texts.say(
            b,
            "said",
            ["Place ", One(NUMBER, op("add", place, 1)), " in turn order: ", One(PLAYER, seat)],
        )
    b.set_internal("direction", ONE, keep_fixed=b.symbols.internals["direction"].start == (1,))
    b.set_internal("first_player", first)
    if "turn" not in scope.exits and not scope.moment:
        b.set_internal("active", first)


@verb("give_turn", "{give_turn: you}", {"give_turn": expression("A player.")})
def give_turn(b: Builder, step: Node, scope: Scope) -> None:
    """This player has the next turn. Outside a turn, they become active at once."""
    player = b.keep(PLAYER, _player(b, step["give_turn"], scope))
    b.set_internal("upcoming", player)
    if "turn" not in scope.exits and not scope.moment:
        b.set_internal("active", player)


@verb("reverse", "reverse", {"reverse": {"description": "Nothing.", "type": ["null", "string"]}})
def reverse(b: Builder, step: Node, scope: Scope) -> None:
    """Play goes the other way round, until a `take_turns` that has a direction begins or ends."""
    b.directions.reversals.append(step.span)
    b.set_internal("direction", op("sub", 0, b.internal("direction")))
    texts.say(b, "reversed", ["The order of play is reversed"])


@verb("skip", "{skip: next_player}", {"skip": _PLAYERS})
def skip(b: Builder, step: Node, scope: Scope) -> None:
    """These players miss their next turn."""

    def mark(player: One) -> None:
        b.set_internal("skips", op("add", b.internal("skips", player.expr), 1), player.expr)
        texts.say(b, "skipped", [player, " will miss a turn"])

    lists.run_each(b, expressions.many(b, step["skip"], scope, PLAYER), mark)


def _set_out(b: Builder, node: Node, scope: Scope, out: Expr, words: str) -> None:
    def mark(player: One) -> None:
        with b.when(op("ne", b.internal("out", player.expr), out)):
            b.set_internal("out", out, player.expr)
            texts.say(b, "out" if out == ONE else "in", [player, words])

    lists.run_each(b, expressions.many(b, node, scope, PLAYER), mark)


@verb("eliminate", "{eliminate: you}", {"eliminate": _PLAYERS})
def eliminate(b: Builder, step: Node, scope: Scope) -> None:
    """These players take no more turns and leave `players`. They are still scored."""
    _set_out(b, step["eliminate"], scope, ONE, " is out")


@verb("restore", "{restore: all_players}", {"restore": _PLAYERS})
def restore(b: Builder, step: Node, scope: Scope) -> None:
    """These players are back in."""
    _set_out(b, step["restore"], scope, ZERO, " is back in")
