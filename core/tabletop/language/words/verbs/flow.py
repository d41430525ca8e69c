"""Steps that group, repeat and end other steps."""

from __future__ import annotations

from contextlib import nullcontext
from dataclasses import replace

from tabletop.did_you_mean import suggest
from tabletop.errors import mistake
from tabletop.ir import NUMBER, Const, Expr
from tabletop.ir.folding import ONE, ZERO, op
from tabletop.language.lower import (
    expressions,
    groups,
    lists,
    macros,
    names,
    ordering,
    periods,
    texts,
)
from tabletop.language.lower.builder import Builder
from tabletop.language.lower.registry import verb
from tabletop.language.lower.steps import check_name, lower_step, lower_steps
from tabletop.language.schema.keys import expression, steps, text
from tabletop.language.symbols.scopes import One, Scope, Value
from tabletop.language.symbols.symbols import Counter, Edition
from tabletop.source.nodes import Node


@verb("do", "{by: next_player, do: [{draw: 1, from: deck, to: hand}]}", {"do": steps("The steps.")})
def do(b: Builder, step: Node, scope: Scope) -> None:
    """Group steps, to give them one `by` or `if`."""
    for item in step["do"].items:
        lower_step(b, item, scope)


@verb(
    "repeat",
    "{repeat: [{draw: 1, from: deck, to: hand}], until: count(hand) == 5}",
    {
        "repeat": {
            "description": "The steps; or how many times, with the steps under `do`.",
            "anyOf": [{"type": ["integer", "string"]}, {"$ref": "#/$defs/steps"}],
        },
        "do": steps("The steps, when `repeat` gives a count."),
        "while": expression("Tested before each round."),
        "until": expression("Tested after each round."),
        "at_most": expression("If it would go on past this many rounds, the game ends unfinished."),
        "as": text("A name for the round's number, from 1. The default is `round`."),
    },
)
def repeat(b: Builder, step: Node, scope: Scope) -> None:
    """Do steps again and again."""
    times: Expr | None = None
    if "do" in step:
        times = expressions.count(b, step, "repeat", scope)
    elif isinstance(step["repeat"].value, int):
        raise mistake(
            "missing", step["repeat"].span, "there is nothing to repeat", "put the steps under `do`"
        )
    number = b.local(NUMBER, ZERO)
    name = check_name(step["as"].text, step["as"].span) if "as" in step else "round"
    inner = scope.child(**{name: One(NUMBER, number)})
    is_outermost = not {"rounds", "turns"} & scope.exits.keys()
    with b.loop() as rounds:
        if isinstance(times, Const) and ("as" in step or is_outermost) and not macros.is_own(name):
            b.symbols.counters[rounds] = Counter(name, number, times.value)
        b.leave(rounds, op("le", times, number) if times else ZERO)
        b.set(number, op("add", number, 1))
        b.leave(rounds, op("not", expressions.guard(b, step, "while", inner)))
        if "at_most" in step:
            with b.when(op("lt", expressions.number(b, step["at_most"], inner), number)):
                b.do("finish", 1)
        with b.block() as this_round:
            body = step.get("do") or step["repeat"]
            usual = {"round": this_round, "rounds": rounds}
            exits = {name: rounds} if macros.is_own(name) else usual
            lower_steps(b, body, inner.leaving(**exits))
        b.leave(rounds, expressions.guard(b, step, "until", inner) if "until" in step else ZERO)


@verb(
    "for_each",
    "{for_each: hand, do: [{add: {points: card.value}}]}",
    {
        "for_each": expression("A list, which is worked out first."),
        "as": text(
            "A name for the item. The default is `card`, `player`, `number`, `square`, `zone`, "
            "`group` or its trait."
        ),
        **ordering.KEYS,
        "do": steps("The steps."),
    },
    "do",
)
def for_each(b: Builder, step: Node, scope: Scope) -> None:
    """Do steps for each item of a list, or for each zone of a family or in square brackets."""
    end = b.guard(step, "for_each")
    with b.witnessing(Edition.DISCREET) as reading:
        items = expressions.among(b, step["for_each"], scope)
        if items.type == groups.GROUP and not items.steady and b.symbols.format > 1:
            items, _ = groups.store(b, items)
        items = items if items.groups else lists.steady(b, items)
        name = "zone" if items.groups else items.type.called
        name = "group" if items.type == groups.GROUP and b.symbols.format > 1 else name
        name = check_name(step["as"].text, step["as"].span) if "as" in step else name
        items = ordering.in_order(b, step, items, name, scope)

    def visit(item: Value) -> None:
        lower_steps(b, step["do"], inner.child(**{name: item}))

    def visit_one(item: One) -> None:
        item = replace(item.kept(), expr=end(item.type, item.expr))
        visit(names.secret(b, item, reading.known_to))

    called = name if macros.is_own(name) else "for_each"
    can_leave = macros.is_own(name) or "for_each" in b.symbols.uses
    with b.block() if can_leave else nullcontext(0) as done:
        inner = scope.leaving(**{called: done}) if can_leave else scope
        if items.groups:
            items.groups(lambda zone: visit(names.secret_zone(b, zone, reading.known_to)))
        else:
            items.each(visit_one, True)


@verb(
    "phase",
    "{phase: Bidding}",
    {"phase": text("Its name."), "do": steps("Its steps, which `end` with its name can leave.")},
)
def phase(b: Builder, step: Node, scope: Scope) -> None:
    """Begin a part of the game, which views and logs name until the next one begins."""
    name, phases = step["phase"].text, b.symbols.phases
    if name not in phases:
        phases.append(name)
    b.set_internal("phase", Const(phases.index(name)))
    texts.say(b, "phase", [name])
    periods.start(b, name, scope)
    with b.block() as done:
        inner = scope.leaving(**{name: done}).ending(done, lambda: periods.end(b, name, scope))
        lower_steps(b, step.get("do"), inner)
    if "do" in step:
        periods.end(b, name, scope)


@verb(
    "end",
    "{end: turn, if: count(hand) == 0}",
    {
        "end": text(
            "`turn` or all the `turns` of a `take_turns`; `round` or all the `rounds` of a "
            "`repeat`; a `for_each`; a `proposal`; an `ability`; a phase or procedure by name; "
            "`game`; or `unfinished`."
        )
    },
)
def end(b: Builder, step: Node, scope: Scope) -> None:
    """Stop something that is under way. Ending the game goes straight to scoring."""
    name = step["end"].text
    if name in ("game", "unfinished"):
        b.do("finish", int(name == "unfinished"))
    elif name in scope.exits:
        for label, wind_up in reversed(scope.endings):
            if scope.exits[name] < label:
                wind_up()
        b.leave(scope.exits[name], ONE)
    elif name != "for_each" or b.need(name):
        hint = suggest(name, [*scope.exits, "game", "unfinished"])
        raise mistake("unknown-name", step["end"].span, f'no "{name}" is under way here', hint)


@verb("say", '{say: "{you} asks for {asked}"}', {"say": text("Words, with values in braces.")})
def say(b: Builder, step: Node, scope: Scope) -> None:
    """Add a line to everyone's log. A card in it is named only to those who see it."""
    with b.aloud(), b.tracked_only():
        texts.say(b, "said", texts.phrase(b, step["say"], scope))


@verb("recap", "{recap: End of the deal}", {"recap": text("Its title.")}, yields=True)
def recap(b: Builder, step: Node, scope: Scope) -> None:
    """Begin a recap, which a table keeps in sight until it is dismissed.

    It has the lines that follow, and the cards that they show or reveal, until play goes on.
    """
    with b.aloud(), b.tracked_only():
        texts.say(b, "recap", texts.phrase(b, step["recap"], scope))
