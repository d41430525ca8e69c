"""Steps in which one player decides."""

from __future__ import annotations

from dataclasses import dataclass, replace

from tabletop.errors import mistake
from tabletop.language import effects, expressions, ir, lists, syntax, texts
from tabletop.language.builder import Builder
from tabletop.language.decisions import Choice, Condition, Decision, taken
from tabletop.language.ir import CARD, NUMBER, PLAYER, Const, Expr
from tabletop.language.nodes import Node
from tabletop.language.ops import ONE, ZERO, op
from tabletop.language.steps import checked_step, lower_steps
from tabletop.language.values import Many, One, Scope
from tabletop.language.words import expression, steps, text, truth, verb

_LIMIT = {
    "description": "How often each player can: `2 per game`.",
    "type": "string",
    "pattern": r"^\d{1,9} per game$",
}


def bounds(b: Builder, step: Node, scope: Scope) -> tuple[Expr, Expr]:
    """The fewest and the most values that a `choose` takes."""
    node = step["choose"]
    if ends := syntax.number_range(node):
        return Const(ends[0]), Const(ends[1])
    if node.value == "any":
        return ZERO, Const(max(b.rules.card_count, lists.MOST_NUMBERS))
    most = b.keep(NUMBER, expressions.number(b, node, scope))
    return (ZERO if step.word("optional") == "true" else most), most


def prompt_of(step: Node, choice: Choice) -> Node | str:
    """The step's question, or one that says how many are wanted."""
    type, count = choice.sample.type, step.word("choose")
    if "ask" in step or syntax.is_single(step["choose"]):
        return step.get("ask") or f"Choose {type}"
    ends = syntax.number_range(step["choose"])
    amount = f"{ends[0]} to {ends[1]} " if ends else f"{count} " if count.isdigit() else ""
    if step.word("optional") == "true" and count.isdigit():
        amount = f"up to {amount}"
    return Node(f"Choose {amount}{type.name or type.kind}s ({{count(chosen)}} so far)", step.spot)


def announce(b: Builder, step: Node, item: One, scope: Scope) -> None:
    """Log a pick, unless its move to another zone will say it."""
    you, array = One(PLAYER, scope.you), b.rules.variables.get(step.word("as"))
    label = [*texts.phrase(b, step["label"], scope), " "] if "label" in step else []
    if array and array.seen_by != "everyone":
        texts.say(b, "chose", [you, " chose in secret"])
    elif label or "to" not in step:
        texts.say(b, "chose", [you, " chose ", *label, item])


def settle_pick(b: Builder, choice: Choice, item: One, scope: Scope) -> One:
    """Log one pick, and move it if the step has a `to`."""
    step = choice.step
    with b.told():
        announce(b, step, item, scope)
    if "to" not in step:
        return item
    if item.type != CARD:
        raise mistake(step["to"].named_at, f"{item} cannot go to a zone", "name it with `as`")
    to = effects.destination(b, step, scope)
    effects.put(b, item.expr, to, scope)
    return replace(item, public=to.public)


def _take(b: Builder, choice: Choice, value: Expr, scope: Scope) -> One:
    item, step = taken(b, choice, value), choice.step
    if choice.preferences and "to" in step and _goes_public(b, step, scope):
        for level in range(1, len(choice.preferences) + 1):
            choice.infer(scope, level, item.expr)
    return settle_pick(b, choice, item, scope)


def _goes_public(b: Builder, step: Node, scope: Scope) -> bool:
    with b.capture():
        return effects.destination(b, step, scope).public


def finish_choice(b: Builder, choice: Choice, result: One | Many, scope: Scope) -> None:
    """Name the result, and run the step's `do` if anything was chosen."""
    step = choice.step
    effects.name_result(b, step, result, scope)
    if "do" in step:
        inner = (
            choice.naming(result, scope) if isinstance(result, One) else scope.child(chosen=result)
        )
        lower_steps(b, step["do"], inner)


def _passed(b: Builder, step: Node, scope: Scope, usual: texts.Phrase) -> None:
    with b.told():
        words = [" chose: ", *texts.phrase(b, step["pass"], scope)] if "pass" in step else usual
        texts.say(b, "passed", [One(PLAYER, scope.you), *words])


def _choose_one(b: Builder, step: Node, scope: Scope, optional: bool) -> None:
    choice = Choice(b, step).examine(scope)
    decision = Decision(b, scope, prompt_of(step, choice))
    decision.values(choice)
    decision.way_out(step.get("pass") or "Pass", lambda _: Const(int(optional)))
    result = b.local(choice.sample.type, Const(choice.sample.type.empty))
    inner = scope.child()
    with b.when(decision.worth_asking(scope.you)):
        decision.ask()
        with b.capture() as passed:
            if not optional:
                choice.infer(scope, 0)
            _passed(b, step, scope, [" passed"])
        with b.capture() as picked:
            item = _take(b, choice, decision.value, scope)
            b.set(result, item.expr)
            finish_choice(b, choice, item, inner)
        b.branch(decision.chose(0), picked, passed)
    if (named := inner.names.get(step.word("as"))) and isinstance(named, One):
        scope.names[step.word("as")] = replace(named, expr=result, maybe=result.type.empty != 0)


def may_stop(b: Builder, step: Node, scope: Scope, count: Expr, fewest: Expr) -> Expr:
    """Whether the player can stop after `count` picks."""
    return op("and", op("le", fewest, count), expressions.test(b, step.get("stop_if"), scope))


def _choose_several(b: Builder, step: Node, scope: Scope, fewest: Expr, most: Expr) -> None:
    with b.capture():
        sample = Choice(b, step).source(scope)
    picks = b.new_list(
        sample.type, min(sample.most, most.value) if isinstance(most, Const) else sample.most
    )
    chosen = lists.stored(b, picks, replace(sample.sample, maybe=False))
    inner, count = scope.child(chosen=chosen), op("length", picks)

    def free(value: Expr, scope: Scope) -> Expr:
        return op("not", lists.contains(b, chosen, One(sample.type, value)))

    choice = Choice(b, step, free=free).examine(inner)
    decision = Decision(b, inner, prompt_of(step, choice))
    decision.values(choice)
    decision.way_out(step.get("pass") or "Done", lambda s: may_stop(b, step, s, count, fewest))
    with b.loop() as done:
        b.leave(done, op("le", most, count))
        b.leave(done, op("not", decision.worth_asking(scope.you)))
        decision.ask()
        with b.when(decision.chose(1)):
            _passed(b, step, inner, [" chose no more"])
            b.leave(done)
        item = _take(b, choice, decision.value, inner)
        b.append(picks, item.expr)
    result = lists.stored(b, picks, item)
    with b.capture() as rest:
        finish_choice(b, choice, result, scope)
    b.branch(count, rest, [])


@verb(
    "choose",
    "{choose: 1, from: hand, to: trick, prefer: card.suit == led}",
    {
        "choose": expression("How many: a number, a range like `1-3`, or `any`."),
        "from": expression("Cards, players, a trait's name, or numbers such as `0-5`."),
        "where": expression(
            "Offer only those for which this is true. Each is called `card`, `player`, `number` "
            "or by its trait's name; the picks so far are `chosen`. A card that the chooser "
            "cannot see is not offered if this reads its face."
        ),
        "prefer": expression(
            "If any meets this, offer only those. Give a list for second choices."
        ),
        "optional": truth("Whether the player may stop early, or take none."),
        "stop_if": expression("Stopping early is allowed only when this is true of `chosen`."),
        **effects.PLACING,
        "as": text(
            "A name for the pick (a list, unless the count is 1), or a variable to set. "
            "Setting a secret variable keeps the pick secret."
        ),
        "ask": text("The question."),
        "label": text("Words to put before each answer."),
        "pass": text("The words for taking nothing more."),
        "do": steps("What follows, if anything was chosen."),
    },
    "from",
)
def choose(b: Builder, step: Node, scope: Scope) -> None:
    """The player picks, one at a time.

    With nothing to pick the step is skipped, if everyone can see that. If the reason is hidden,
    the player is asked all the same and must pass.
    """
    fewest, most = bounds(b, step, scope)
    if syntax.is_single(step["choose"]):
        _choose_one(b, step, scope, fewest == ZERO)
    else:
        _choose_several(b, step, scope, fewest, most)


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
        name = f"uses at {step['limit'].spot}"
        uses = b.rules.internals.setdefault(name, ir.Array(name, "player", NUMBER, (0,)))

    def allowed(scope: Scope) -> Expr:
        left = (
            op("lt", ir.Load(uses, scope.you), int(step.word("limit").split()[0])) if uses else ONE
        )
        return op("and", left, expressions.test(b, step.get("if"), scope)) if key != "may" else left

    condition: Condition = allowed
    if key in step:
        decision.option(step[key], condition)
        return Branch(step, None, uses)
    choice = Choice(b, step).examine(decision.scope)
    decision.values(choice, condition)
    return Branch(step, choice, uses)


def read_branches(b: Builder, decision: Decision, node: Node) -> list[Branch]:
    """Add the branches of an `either` to a decision."""
    branches = []
    for item in node.items:
        with b.recovering(), b.nested(item.spot):
            step, found = checked_step(b, item)
            if found.name != "option" and (found.name != "choose" or step.word("choose") != "1"):
                raise mistake(step.spot, "each of these must be an `option` or a `choose: 1`")
            for key in {"by", "else", "optional"} & step.entries.keys():
                raise mistake(step[key].named_at, f"`{key}` has no meaning inside `either`")
            branches.append(offer_branch(b, decision, step))
    return branches


def follow_branch(
    b: Builder, branch: Branch, value: Expr, scope: Scope, key: str = "option"
) -> None:
    """Do what a branch says, once it is chosen."""
    scope = scope.child()
    with b.recovering(), b.nested(branch.step.spot):
        if branch.choice:
            finish_choice(b, branch.choice, _take(b, branch.choice, value, scope), scope)
            return
        if branch.uses:
            b.emit(ir.Store(branch.uses, scope.you, op("add", ir.Load(branch.uses, scope.you), 1)))
        with b.told():
            words = texts.phrase(b, branch.step[key], scope)
            texts.say(b, "chose", [One(PLAYER, scope.you), " chose: ", *words])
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
        with b.when(decision.chose(stuck)):
            _passed(b, step, scope, [" passed"])


@verb(
    "option",
    "{option: Raise, if: chips > 1, do: [{add: {pot: 2}}]}",
    {"option": text("The answer's words."), "limit": _LIMIT, "do": steps("What follows from it.")},
)
def option(b: Builder, step: Node, scope: Scope) -> None:
    """A named answer inside `either`."""
    raise mistake(step.spot, "an `option` belongs in the list of an `either`", "or use `may`")


@verb(
    "may",
    "{may: Draw a card, do: [{draw: 1, from: deck, to: hand}]}",
    {
        "may": text("What the player may do."),
        "limit": _LIMIT,
        "pass": text("The words for saying no."),
        "do": steps("What follows from a yes."),
    },
    "do",
)
def may(b: Builder, step: Node, scope: Scope) -> None:
    """The player says yes or no. Past its `limit` the question is no longer asked."""
    decision = Decision(b, scope, Node(f"{step['may'].text.rstrip('?.')}?", step["may"].spot))
    branch = offer_branch(b, decision, step, "may")
    decision.way_out(step.get("pass") or "No", lambda _: ONE)
    with b.when(decision.worth_asking(scope.you)):
        decision.ask()
        with b.capture() as yes:
            follow_branch(b, branch, decision.value, scope, "may")
        with b.capture() as no, b.told():
            words = texts.phrase(b, step["may"], scope)
            _passed(b, step, scope, [" declined: ", *words])
        b.branch(decision.chose(0), yes, no)
