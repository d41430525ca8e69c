"""Steps in which several players decide at the same time."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

from tabletop import ir
from tabletop.errors import mistake
from tabletop.ir import CARD, NUMBER, PLAYER, TRUTH, Const, Expr, Type
from tabletop.ir.folding import ONE, ZERO, bit, op
from tabletop.language.lower import expressions, lists, texts
from tabletop.language.lower.builder import Builder
from tabletop.language.lower.decisions import Choice, Decision
from tabletop.language.lower.registry import verb
from tabletop.language.lower.steps import checked_step, lower_steps
from tabletop.language.schema.keys import expression, steps, text
from tabletop.language.symbols import expression_parser
from tabletop.language.symbols.scopes import Many, One, Scope, Visit
from tabletop.language.symbols.symbols import Edition
from tabletop.language.words.verbs import choices
from tabletop.language.words.verbs.choice_counts import Count
from tabletop.source.nodes import Node

_VERDICTS: tuple[ir.LogEvent, ...] = ("wrong", "right")


class _Answers:
    """The answers given so far, in order of arrival, and the seats still to finish."""

    def __init__(self, b: Builder, most: int) -> None:
        self.b = b
        self.lists = tuple(b.new_list(type, most) for type in (PLAYER, NUMBER, NUMBER))
        self.waiting = b.local(NUMBER, ZERO)

    @contextmanager
    def each(self) -> Iterator[tuple[Expr, Expr, Expr]]:
        with self.b.counting(op("length", self.lists[0])) as at:
            seat, group, value = (self.b.local(xs.type, op("item", xs, at)) for xs in self.lists)
            yield seat, group, value

    def picks(self, type: Type, wanted: Callable[[Expr], Expr]) -> Many:
        """The values picked by the wanted seats."""

        def each(visit: Visit, ordered: bool) -> None:
            with (
                self.each() as (seat, group, value),
                self.b.when(op("and", op("eq", group, 0), wanted(seat))),
            ):
                visit(One(type, self.b.local(type, value)))

        return Many(One(type, ZERO), each, self.lists[0].capacity)

    def depend_on(self, value: Expr | None) -> None:
        """Note that a value decides who is still waited for, in case it may be a secret."""
        guards = self.b.symbols.guards
        if isinstance(value, ir.Local) and value.id in guards:
            guards[self.waiting.id] = guards[value.id]

    def collect(
        self, decision: Decision, players: Many, seconds: Expr, finished: Callable[[], Expr]
    ) -> None:
        """Ask until every player has finished."""
        b = self.b

        def invite(player: One) -> None:
            with b.when(decision.worth_asking(player.expr)):
                b.set(self.waiting, op("bor", self.waiting, bit(player.expr)))

        players.each(invite, True)
        self.depend_on(players.local)
        with b.loop() as done:
            b.leave(done, op("not", self.waiting))
            decision.ask(self.waiting, seconds, self.lists)
            for items, value in zip(
                self.lists, (decision.seat, decision.group, decision.value), strict=True
            ):
                b.append(items, value)
            with b.when(finished()):
                b.set(self.waiting, op("sub", self.waiting, bit(decision.seat)))


def _invited(b: Builder, step: Node, scope: Scope) -> Many:
    end = b.guard(step, "by")
    players = lists.store(b, expressions.players(b, step, scope))
    assert players.local
    end(PLAYER, players.local)
    return players


def _seconds(b: Builder, step: Node, scope: Scope) -> Expr:
    return (
        b.keep(NUMBER, expressions.number(b, step["seconds"], scope)) if "seconds" in step else ZERO
    )


def _sealed_picks(b: Builder, step: Node, players: Many, scope: Scope, rest: Node) -> None:
    with b.capture():
        type = Choice(b, step).source(scope).type
        limit = Count.of(b, step, scope).most
    single = expression_parser.is_single(step["choose"])
    if "pay" in step and not single:
        message = "sealed picks are paid for only when all are made"
        raise mistake("misplaced", step["pay"].named_at, message, "choose one at a time")
    each = (
        min(limit.value, b.symbols.card_count + 12)
        if isinstance(limit, Const)
        else b.symbols.card_count
    )
    if step.word("repeats") == "true":
        each = min(
            limit.value if isinstance(limit, Const) else lists.MOST_NUMBERS, lists.MOST_NUMBERS
        )
    answers = _Answers(b, ir.MAX_PLAYERS * (each + 1))
    answers.depend_on(limit)

    def own(seat: Expr) -> Many:
        return answers.picks(type, lambda other: op("eq", other, seat))

    def can_stop(scope: Scope) -> Expr:
        picked = ZERO if single else lists.size(b, own(scope.you))
        return Count.of(b, step, scope).can_stop(picked, scope)

    def has_room(scope: Scope) -> Expr:
        if isinstance(limit, Const) or b.symbols.edition < Edition.DISCREET:
            return ONE
        return op("lt", 0, Count.of(b, step, scope).most)

    def finished() -> Expr:
        if single:
            return ONE
        most = Count.of(b, step, scope.child(decision.seat)).most
        return op("or", decision.chose(1), op("le", most, lists.size(b, own(decision.seat))))

    choice = Choice(b, step) if single else choices.several(b, step, partial(Count.of, b, step))
    choice.examine(scope.child(chosen=own(scope.you)))
    decision = Decision(b, scope, choices.prompt_of(step, choice), "sealed")
    decision.scope_of = lambda seat: scope.child(seat, chosen=own(seat))
    decision.several = not single
    decision.values(choice, has_room)
    decision.way_out(step.get("pass") or ("Pass" if single else "Done"), can_stop)
    answers.collect(decision, players, ZERO, finished)
    if type == CARD:
        _shared_check(b, choice)
        with b.tracked_only():
            answers.picks(CARD, lambda seat: ONE).each(
                lambda card: b.do("mix", card.expr, 0), False
            )

    def unseal(player: One) -> None:
        with answers.each() as (seat, group, value):  # noqa: SIM117
            with b.when(op("and", op("eq", seat, player.expr), op("eq", group, 0))):
                item = One(type, b.local(type, value))
                choices.settle_pick(b, choice, item, scope.child(player.expr))

    players.each(unseal, True)

    def follow(player: One) -> None:
        inner, picked = scope.child(player.expr), lists.store(b, own(player.expr))
        assert picked.local
        with b.when(op("length", picked.local)):
            first = One(type, b.local(type, op("item", picked.local, 0)))
            choices.finish_choice(b, choice, first if single else picked, inner)
            lower_steps(b, rest, inner)

    players.each(follow, True)


def _shared_check(b: Builder, choice: Choice) -> None:
    if any(b.symbols.zones[kind].per == "game" for kind in choice.sample.kinds):
        message = "two players could seal the same card from a shared zone"
        raise mistake(
            "misplaced", choice.step["from"].span, message, "use `race`, or choose a number"
        )
    b.needs_order.append((choice.sample.kinds, choice.step["from"].span))


def _sealed_options(b: Builder, step: Node, players: Many, scope: Scope, rest: Node) -> None:
    answers = _Answers(b, ir.MAX_PLAYERS)
    decision = Decision(b, scope, step.get("ask") or "Your move", "sealed")
    branches = choices.read_branches(b, decision, step["either"])
    for branch in branches:
        if branch.choice:
            _shared_check(b, branch.choice)
    decision.way_out("Pass", lambda _: ZERO)
    decision.told = "never"  # one player's steps can ask a question before the next one's is logged
    answers.collect(decision, players, ZERO, lambda: ONE)

    def follow(player: One) -> None:
        with answers.each() as (seat, group, value), b.when(op("eq", seat, player.expr)):
            for index, branch in enumerate(branches):
                with b.when(op("eq", group, index)):
                    choices.follow_branch(b, branch, value, scope.child(seat))

    players.each(follow, True)
    if rest.items:
        players.each(lambda player: lower_steps(b, rest, scope.child(player.expr)), True)


@verb(
    "together",
    "{together: {choose: 3, from: hand, to: next_player.hand}}",
    {"together": steps("A `choose` or an `either`, and then any further steps.")},
    own_by=True,
)
def together(b: Builder, step: Node, scope: Scope) -> None:
    """Everyone, or those named in `by`, decides in secret.

    When all have, the picks take effect in turn order, and then each player who picked does the
    further steps. The order in which answers arrived makes no difference.
    """
    items = step["together"].items
    first, found = checked_step(b, items[0] if items else step["together"])
    if found.name not in ("choose", "either"):
        raise mistake(
            "misplaced", first.span, "`together` must start with a `choose` or an `either`"
        )
    for key in {"by", "if"} & first.entries.keys():
        raise mistake(
            "misplaced", first[key].named_at, f"put `{key}` beside `together`, not inside it"
        )
    lower = _sealed_picks if found.name == "choose" else _sealed_options
    with b.nested(first.span):
        lower(b, first, _invited(b, step, scope), scope, Node(items[1:], step.span))


@verb(
    "race",
    "{race: table, right_if: card.value == 3, right: [{move: card, to: won}]}",
    {
        "race": expression("The cards that can be hit."),
        "right_if": expression("Whether a hit on `card` is right."),
        "right": steps("What each player who was right does. Those players are `finders`."),
        "wrong": steps("What each player who was wrong does."),
        "seconds": expression("After this long the clock passes for those who wait."),
        "as": text("Another name for `card`."),
        "ask": text("The question."),
    },
    own_by=True,
)
def race(b: Builder, step: Node, scope: Scope) -> None:
    """Everyone, or those named in `by`, hits one card or passes.

    Only the first hit on a card counts. When everyone has hit or passed, every hit is judged; then
    come the `wrong` steps and then the `right` ones, each in order of arrival.
    """
    players, answers = _invited(b, step, scope), _Answers(b, ir.MAX_PLAYERS)
    covered = answers.picks(CARD, lambda seat: ONE)
    choice = Choice(b, step, "race", lambda card, _: op("not", lists.contains(b, covered, card)))
    if choice.examine(scope).sample.type != CARD:
        raise mistake("wrong-type", step["race"].span, f"a race is for cards, not {choice.sample}")
    with b.nested(step["race"].span):
        if choice.sample.zone:
            lists.need_order(b, *expressions.zone(b, step["race"], scope))
    decision = Decision(b, scope, step.get("ask") or "Be the first to hit a card", "race")
    decision.values(choice)
    decision.way_out("Pass", lambda _: ONE)

    def arrived() -> Expr:
        you, hit = One(PLAYER, decision.seat), One(CARD, decision.value)
        with b.when(decision.chose(0)):
            texts.say(b, "hit", [you, " hit ", hit])
        with b.when(decision.chose(1)):
            texts.say(b, "passed", [you, " passed"])
        return ONE

    answers.collect(decision, players, _seconds(b, step, scope), arrived)
    hitters = [b.new_list(PLAYER, ir.MAX_PLAYERS) for _ in range(2)]
    hits = [b.new_list(CARD, ir.MAX_PLAYERS) for _ in range(2)]
    with answers.each() as (seat, group, value), b.when(op("eq", group, 0)):
        card = replace(choice.sample.sample, expr=b.local(CARD, value))
        right = b.keep(
            TRUTH, expressions.test(b, step.get("right_if"), choice.naming(card, scope.child(seat)))
        )
        for verdict, word in enumerate(_VERDICTS):
            with b.when(right if verdict else op("not", right)):
                b.append(hitters[verdict], seat)
                b.append(hits[verdict], card.expr)
                texts.say(b, word, [One(PLAYER, seat), f" was {word}"])
    finders = lists.stored(b, hitters[1], One(PLAYER, ZERO))
    for verdict, word in enumerate(_VERDICTS):
        with b.counting(op("length", hits[verdict])) as at:
            you = b.local(PLAYER, op("item", hitters[verdict], at))
            card = replace(card.kept(), expr=b.local(CARD, op("item", hits[verdict], at)))
            lower_steps(b, step.get(word), choice.naming(card, scope.child(you, finders=finders)))
    scope.names["finders"] = finders
