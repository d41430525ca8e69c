"""Steps in which one player decides."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace

from tabletop import ir
from tabletop.errors import mistake
from tabletop.ir import CARD, NUMBER, PLAYER, Const, Expr
from tabletop.ir.folding import NIL, ONE, ZERO, op
from tabletop.language.lower import (
    answer_lines,
    effects,
    expressions,
    lists,
    macros,
    names,
    own_words,
    payments,
    periods,
)
from tabletop.language.lower.builder import Builder
from tabletop.language.lower.changeables import set_by_as
from tabletop.language.lower.decisions import Choice, Condition, Decision, taken
from tabletop.language.lower.first_deeds import pile_drawn_from
from tabletop.language.lower.registry import verb
from tabletop.language.lower.steps import checked_step, lower_steps
from tabletop.language.schema.keys import expression, steps, text, truth
from tabletop.language.symbols import expression_parser
from tabletop.language.symbols.scopes import Ambiguous, Many, One, Scope
from tabletop.language.words.verbs.choice_counts import Count
from tabletop.source.nodes import Node

_LIMIT = {
    "description": "How often each player can: `2 per game`, `1 per round` or `1 per turn`.",
    "type": "string",
    "pattern": r"^\d{1,9} per (game|round|turn)$",
}


_PRICE = payments.AMOUNTS | {
    "description": "A price, written as for `pay`. It is offered only to a player who can pay."
}


def prompt_of(step: Node, choice: Choice) -> Node | str:
    """The step's question, or one that says how many are wanted."""
    type, count = choice.sample.type, step.word("choose")
    if "ask" in step or expression_parser.is_single(step["choose"]):
        return step.get("ask") or f"Choose {type.with_article}"
    ends = expression_parser.number_range(step["choose"])
    amount = f"{ends[0]} to {ends[1]} " if ends else f"{count} " if count.isdigit() else ""
    if "at_least" in step and count.isdigit():
        amount = f"up to {amount}"
    return Node(f"Choose {amount}{type.name or type.kind}s ({{count(chosen)}} so far)", step.span)


def settle_pick(b: Builder, choice: Choice, item: One, scope: Scope) -> One:
    """Log one pick, and move it if the step has a `to`."""
    step, named = choice.step, choice.naming(item, scope)
    is_worded = own_words.replaces_lines(step)
    with b.tracked_only(), b.quietly(is_worded):
        answer_lines.log_pick(b, step, item, scope)
    if "to" not in step:
        own_words.say(b, step, named, "chose")
    payments.pay_for(b, step, named)
    if "to" not in step:
        return item
    if item.type != CARD:
        raise mistake(
            "misplaced", step["to"].named_at, f"{item} cannot go to a zone", "name it with `as`"
        )
    to = effects.destination(b, step, _seeing(choice, item, scope))
    answer_lines.note_question(b, step, choice.sample.kinds, to.kinds)
    moved = replace(item, public=to.public)

    def tell(card: Expr) -> None:
        own_words.say(b, step, choice.naming(moved, scope), "chose", moved)

    # Even outside any turn, the log credits a pick to the player who made it.
    chooser = replace(scope, you=b.local(PLAYER, scope.you)) if scope.actor is NIL else scope
    with b.quietly(is_worded):
        effects.put(b, item.expr, to, chooser, tell)
    return moved


def _seeing(choice: Choice, item: One, scope: Scope) -> Scope:
    """The scope of a step's `to`, where the pick has its names unless they are already in use."""
    named = choice.naming(item, scope).names
    if choice.b.symbols.format > 1:
        return scope.child(**named)
    written = str(choice.step["to"].plain()) + choice.step.word("at")
    new = {
        name: value for name, value in named.items() if name in written and name not in scope.names
    }
    taken = names.known_names(choice.b, scope) if new else ()
    return scope.child(**{name: value for name, value in new.items() if name not in taken})


def _take(b: Builder, choice: Choice, value: Expr, scope: Scope) -> One:
    item, step = taken(b, choice, value), choice.step
    if choice.preferences and "to" in step and _goes_public(b, step, _seeing(choice, item, scope)):
        for level in range(1, len(choice.preferences) + 1):
            choice.infer(scope, level, item.expr)
    return settle_pick(b, choice, item, scope)


def _goes_public(b: Builder, step: Node, scope: Scope) -> bool:
    with b.capture():
        return effects.destination(b, step, scope).public


def finish_choice(b: Builder, choice: Choice, result: One | Many, scope: Scope) -> None:
    """Name the result, and run the step's `do` if anything was chosen."""
    step = choice.step
    with b.quietly(answer_lines.tells_the_variable(b, step)):
        effects.name_result(b, step, result, scope)
    if "do" in step:
        if isinstance(result, One):
            array = set_by_as(b, step)
            inner = choice.naming(names.kept_in(b, result, array, scope.you), scope)
            kind, own = result.type.called, step.word("as")
            if b.symbols.format > 1 and own not in ("", kind) and kind in scope.names:
                inner.names[kind] = Ambiguous(own)
        else:
            inner = scope.child(chosen=result)
        if macros.is_own(own := step.word("as")):  # so that the rules around keep their `card`
            inner = scope.child(**{own: inner.names[own]})
        with b.following_an_answer():
            lower_steps(b, step["do"], inner)


def _choose_one(b: Builder, step: Node, scope: Scope, count: Count) -> None:
    choice = Choice(b, step).examine(scope)
    decision = Decision(b, scope, prompt_of(step, choice))
    decision.values(choice)
    decision.way_out(step.get("pass") or "Pass", lambda s: count.can_stop(ZERO, s))
    result = b.local(choice.sample.type, Const(choice.sample.type.empty))
    inner = scope.child()
    with b.when(decision.worth_asking(scope.you)):
        decision.ask()
        with b.capture() as declined:
            if "optional" not in step and count.fewest == ONE:
                choice.infer(scope, 0)
            answer_lines.log_pass(b, step, scope)
        with b.capture() as picked:
            item = _take(b, choice, decision.value, scope)
            b.set(result, item.expr)
            finish_choice(b, choice, item, inner)
        b.branch(decision.chose(0), picked, declined)
    if (named := inner.names.get(step.word("as"))) and isinstance(named, One):
        scope.names[step.word("as")] = replace(named, expr=result, maybe=result.type.empty != 0)


def _choose_several(b: Builder, step: Node, scope: Scope, count: Count) -> None:
    with b.capture():
        sample = Choice(b, step).source(scope)
    most = lists.MOST_NUMBERS if _repeats(step) else sample.most
    most = min(most, count.most.value) if isinstance(count.most, Const) else most
    picks = b.new_list(sample.type, most)
    chosen = lists.stored(b, picks, replace(sample.sample, maybe=False))
    inner, picked = scope.child(chosen=chosen), op("length", picks)
    choice = several(b, step, count_for=lambda _: count).examine(inner)
    decision = Decision(b, inner, prompt_of(step, choice))
    decision.several = True
    decision.values(choice, count.has_room)
    decision.way_out(step.get("pass") or "Done", lambda s: count.can_stop(picked, s))
    as_a_set = "such_that" in step  # it may read the zones, so nothing moves until all are picked
    if as_a_set:
        decision.told = "later"
    with b.loop() as done:
        b.leave(done, count.is_reached(picked))
        b.leave(done, op("not", decision.worth_asking(scope.you)))
        decision.ask()
        with b.when(decision.chose(1)):
            with b.when(op("not", picked)):
                answer_lines.log_pass(b, step, inner)
            b.leave(done)
        item = (
            taken(b, choice, decision.value)
            if as_a_set
            else _take(b, choice, decision.value, inner)
        )
        b.append(picks, item.expr)
    if as_a_set:
        with b.visiting(picks, picks.type) as value:
            item = settle_pick(b, choice, replace(item, expr=value), inner)
    with b.capture() as rest:
        finish_choice(b, choice, lists.stored(b, picks, item), scope)
    b.branch(picked, rest, [])


def _repeats(step: Node) -> bool:
    return step.word("repeats") == "true"


def several(b: Builder, step: Node, count_for: Callable[[Scope], Count]) -> Choice:
    """A choice of values that are not yet `chosen`, and that can lead to an allowed set."""
    if "such_that" in step and "prefer" in step:
        raise mistake(
            "misplaced", step["prefer"].named_at, "`prefer` cannot be used with `such_that`"
        )

    def free(value: One, scope: Scope) -> Expr:
        chosen = scope.names["chosen"]
        assert isinstance(chosen, Many)
        if _repeats(step):
            if value.type == CARD or "such_that" in step:
                message = "cards cannot be picked twice, nor any set with `such_that`"
                raise mistake("misplaced", step["repeats"].named_at, message)
            return op("lt", lists.size(b, chosen), lists.MOST_NUMBERS)
        allowed = b.local(ir.TRUTH, op("not", lists.contains(b, chosen, value)))
        if "such_that" in step:
            with b.when(allowed):
                b.set(allowed, count_for(scope).can_complete(choice, value, scope))
        return allowed

    choice = Choice(b, step, free=free)
    return choice


@verb(
    "choose",
    "{choose: 1, from: hand, to: trick, prefer: card.suit == led}",
    {
        "choose": expression("How many: a number, a range like `1-3`, or `any`."),
        "from": expression(
            "Cards, players, squares, a family of zones, a trait's name, or numbers such as `0-5`."
        ),
        "where": expression(
            "Offer only those for which this is true. Each is called `card`, `player`, `number`, "
            "`square`, `zone` or by its trait's name; the picks so far are `chosen`. A card that "
            "the chooser cannot see is not offered if this reads its face."
        ),
        "prefer": expression(
            "If any meets this, offer only those. Give a list for second choices."
        ),
        "such_that": expression(
            "A condition on all of `chosen`. Only picks that can lead to it are offered, and "
            "nothing moves until the last. Every set is tried, so narrow a long list with `where`."
        ),
        "pay": _PRICE,
        "able_to": text(
            "A moment. Offer only cards whose ability for it, if that needs a `target`, has one."
        ),
        "at_least": expression("The fewest to take. The number after `choose` is then the most."),
        "repeats": truth("The same value can be picked again, as for `2 wood`. Cards cannot."),
        "optional": expression("Whether the player may take none."),
        **effects.PLACING,
        "as": text(
            "A name for the pick (a list, unless the count is 1), or a variable to set, such as "
            "`bid` or `want[good]`. Setting a secret variable keeps the pick secret."
        ),
        "ask": text("The question."),
        "label": text("Words to put before each answer."),
        "pass": text("The words for taking nothing more."),
        "do": steps("What follows, if anything was chosen."),
    },
    "from",
    own_log=True,
)
def choose(b: Builder, step: Node, scope: Scope) -> None:
    """The player picks, one at a time, and each pick goes `to` its zone at once.

    When there is nothing more to pick the step ends, even short of its count, if everyone can see
    that. If the reason is hidden, the player is asked all the same and must pass.
    """
    count = Count.of(b, step, scope)
    if expression_parser.is_single(step["choose"]):
        _choose_one(b, step, scope, count)
    else:
        _choose_several(b, step, scope, count)


@dataclass(frozen=True, slots=True)
class Branch:
    """One of the things that an `either` offers."""

    step: Node
    choice: Choice | None
    uses: ir.Array | None


def offer_branch(b: Builder, decision: Decision, step: Node, key: str = "option") -> Branch:
    """Add an `option`, or a `choose` of one, to a decision."""
    uses = None
    if "limit" in step:
        name = f"uses at {step['limit'].span}"
        if step.word("limit").endswith("game"):
            uses = b.symbols.internals.setdefault(name, ir.Array(name, "player", NUMBER, (0,)))
        else:
            uses = b.unshown(name, "player", NUMBER)

    def allowed(scope: Scope) -> Expr:
        left = (
            op("lt", ir.Load(uses, scope.you), int(step.word("limit").split()[0])) if uses else ONE
        )
        test = left if key == "may" else op("and", left, expressions.test(b, step.get("if"), scope))
        return payments.can_pay(b, step, scope, test) if key in step else test

    condition: Condition = allowed
    if key in step:
        limit = int(step.word("limit").split()[0]) if uses else 0
        pile = pile_drawn_from(b, step.get("do"), decision.scope)
        decision.option(step[key], condition, pile=pile, uses=uses, limit=limit)
        return Branch(step, None, uses)
    choice = Choice(b, step).examine(decision.scope)
    decision.values(choice, condition)
    return Branch(step, choice, uses)


def read_branches(b: Builder, decision: Decision, node: Node) -> list[Branch]:
    """Add the branches of an `either` to a decision."""
    branches = []
    for item in node.items:
        with b.recovering(), b.nested(item.span):
            step, found = checked_step(b, item)
            if found.name != "option" and (found.name != "choose" or step.word("choose") != "1"):
                raise mistake(
                    "misplaced", step.span, "each of these must be an `option` or a `choose: 1`"
                )
            for key in {"by", "else", "optional", "at_least"} & step.entries.keys():
                raise mistake(
                    "misplaced", step[key].named_at, f"`{key}` has no meaning inside `either`"
                )
            branches.append(offer_branch(b, decision, step))
    return branches


def _count_use(b: Builder, uses: ir.Array, limit: Node, scope: Scope) -> None:
    more, period = op("add", ir.Load(uses, scope.you), 1), limit.text.split()[-1]
    if period == "game":
        return b.emit(ir.Store(uses, scope.you, more))
    return periods.lend(b, replace(limit, value=period), uses, scope.you, more, scope)


def follow_branch(
    b: Builder, branch: Branch, value: Expr, scope: Scope, key: str = "option"
) -> None:
    """Do what a branch says, once it is chosen."""
    scope = scope.child()
    with b.recovering(), b.nested(branch.step.span):
        if branch.choice:
            finish_choice(b, branch.choice, _take(b, branch.choice, value, scope), scope)
            return
        if branch.uses:
            _count_use(b, branch.uses, branch.step["limit"], scope)
        draws = pile_drawn_from(b, branch.step.get("do"), scope) != ir.NONE
        with own_words.standing_for(b, branch.step, scope, "chose"):
            answer_lines.log_option(b, branch.step[key], scope, draws)
        payments.pay_for(b, branch.step, scope)
        with b.following_an_answer():
            lower_steps(b, branch.step.get("do"), scope)


@verb(
    "either",
    "{either: [{option: Fold, do: [{eliminate: you}]}, {option: Stay}]}",
    {
        "either": steps(
            "A list of `option` and `choose: 1` steps, each with its own `if` and `do`."
        ),
        "ask": text("The question."),
    },
)
def either(b: Builder, step: Node, scope: Scope) -> None:
    """The player does one of several things. With none to do, it is like `choose`."""
    decision = Decision(b, scope, step.get("ask") or "Your move")
    branches = read_branches(b, decision, step["either"])
    stuck = decision.way_out("Pass", lambda _: ZERO)
    with b.when(decision.worth_asking(scope.you)):
        decision.ask()
        for index, branch in enumerate(branches):
            with b.when(decision.chose(index)):
                follow_branch(b, branch, decision.value, scope)
                b.set(decision.value, ZERO)  # or it is held, unannounced, across this branch
        with b.when(decision.chose(stuck)):
            answer_lines.log_pass(b, step, scope)


@verb(
    "option",
    "{option: Raise, if: chips > 1, do: [{add: {pot: 2}}]}",
    {
        "option": text("The answer's words."),
        "limit": _LIMIT,
        "pay": _PRICE,
        "do": steps("What follows from it."),
    },
    own_log=True,
)
def option(b: Builder, step: Node, scope: Scope) -> None:
    """A named answer inside `either`."""
    raise mistake(
        "misplaced", step.span, "an `option` belongs in the list of an `either`", "or use `may`"
    )


@verb(
    "may",
    "{may: Draw a card, do: [{draw: 1, from: deck, to: hand}]}",
    {
        "may": text("What the player may do."),
        "limit": _LIMIT,
        "pay": _PRICE,
        "pass": text("The words for saying no."),
        "do": steps("What follows from a yes."),
    },
    "do",
    own_log=True,
)
def may(b: Builder, step: Node, scope: Scope) -> None:
    """The player says yes or no. Past its `limit` the question is no longer asked."""
    decision = Decision(b, scope, Node(f"{step['may'].text.rstrip('?.')}?", step["may"].span))
    branch = offer_branch(b, decision, step, "may")
    decision.way_out(step.get("pass") or "No", lambda _: ONE)
    with b.when(decision.worth_asking(scope.you)):
        decision.ask()
        with b.capture() as yes:
            follow_branch(b, branch, decision.value, scope, "may")
        with b.capture() as no:
            answer_lines.log_pass(b, step, scope)
        b.branch(decision.chose(0), yes, no)
