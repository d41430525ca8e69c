"""Steps about whose turn it is."""

from __future__ import annotations

from tabletop.ir import NUMBER, PLAYER, Const, Expr
from tabletop.ir.folding import NIL, ONE, ZERO, exists, op
from tabletop.language.lower import expressions, lists, names, texts
from tabletop.language.lower.builder import Builder
from tabletop.language.lower.registry import verb
from tabletop.language.lower.steps import lower_steps
from tabletop.language.schema.keys import expression, one_of, steps
from tabletop.language.symbols.scopes import One, Scope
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
        "take_turns": one_of("The direction.", "clockwise", "counterclockwise"),
        "starting_with": expression("Who goes first. The default is whoever is active."),
        "until": expression("Tested before each turn, with `you` about to take it."),
        "rounds": expression("Stop after this many turns for each player who is in."),
        "do": steps("A turn. Its number, from 1, is `turn`."),
    },
    "do",
)
def take_turns(b: Builder, step: Node, scope: Scope) -> None:
    """Players take turns. Afterwards, the player who would have been next is active."""
    clockwise = step.word("take_turns") == "clockwise"
    b.set_internal("direction", Const(1 if clockwise else -1), keep_fixed=clockwise)
    b.set_internal("upcoming", NIL, keep_fixed=True)
    if "starting_with" in step:
        b.set_internal("active", _player(b, step["starting_with"], scope))
    most = None
    if "rounds" in step:
        end = b.guard(step, "rounds")
        rounds, seated = (
            expressions.number(b, step["rounds"], scope),
            lists.size(b, lists.everyone(b)),
        )
        most = b.keep(NUMBER, end(NUMBER, op("mul", rounds, seated, site=b.overflow())))
    number = b.local(NUMBER, ZERO)
    with b.loop() as turns:
        b.leave(turns, op("le", most, number) if most else ZERO)
        b.set(number, op("add", number, 1))
        you = b.local(PLAYER, b.internal("active"))
        with b.when(b.internal("out", you)):
            b.set(you, lists.neighbour(b, you, 1))
            b.leave(turns, b.internal("out", you))
            b.set_internal("active", you)
        inner = scope.child(you, turn=One(NUMBER, number))
        b.leave(turns, expressions.guard(b, step, "until", inner) if "until" in step else ZERO)
        with b.block() as turn:
            lower_steps(b, step["do"], inner.leaving(turn=turn, turns=turns))
        _pass_turn(b, you)


@verb("give_turn", "{give_turn: you}", {"give_turn": expression("A player.")})
def give_turn(b: Builder, step: Node, scope: Scope) -> None:
    """This player has the next turn. Outside a turn, they become active at once."""
    player = b.keep(PLAYER, _player(b, step["give_turn"], scope))
    b.set_internal("upcoming", player)
    if "turn" not in scope.exits and not scope.moment:
        b.set_internal("active", player)


@verb("reverse", "reverse", {"reverse": {"description": "Nothing.", "type": ["null", "string"]}})
def reverse(b: Builder, step: Node, scope: Scope) -> None:
    """Turns go the other way round, until the next `take_turns` begins."""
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
    _set_out(b, step["eliminate"], scope, ONE, " went out")


@verb("restore", "{restore: all_players}", {"restore": _PLAYERS})
def restore(b: Builder, step: Node, scope: Scope) -> None:
    """These players are back in."""
    _set_out(b, step["restore"], scope, ZERO, " came back in")
