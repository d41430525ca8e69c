"""A ruleset's `triggers`: checking what each waits for, and writing its procedures."""

from __future__ import annotations

from tabletop import ir
from tabletop.did_you_mean import suggest
from tabletop.errors import mistake
from tabletop.ir import CARD, NUMBER, PLAYER, TRUTH, Local
from tabletop.ir.folding import ZERO
from tabletop.language.lower import expressions, names, triggers
from tabletop.language.lower.builder import Builder
from tabletop.language.lower.steps import lower_steps
from tabletop.language.symbols.scopes import One, Scope
from tabletop.language.symbols.symbols import Replacement
from tabletop.source.nodes import Node

_EVENTS = ("enters", "leaves", "changes", "starts", "ends")


def declare(b: Builder, listed: list[Node]) -> None:
    for trigger in listed:
        with b.recovering():
            _check(b, trigger)
            if "do" in trigger:
                b.symbols.triggers.append((trigger, ir.ProcTable([ir.Proc()])))
                continue
            running = b.unshown(f"instead {len(b.symbols.replacements)}", "game", TRUTH)
            test, steps = ir.ProcTable([ir.Proc()]), ir.ProcTable([ir.Proc()])
            b.symbols.replacements.append(Replacement(trigger, test, steps, running))


def _check(b: Builder, trigger: Node) -> None:
    symbols, keys = b.symbols, [key for key in _EVENTS if key in trigger]
    if len(keys) != 1 or not trigger[keys[0]].items:
        message = "a trigger needs one of `enters`, `leaves`, `changes`, `starts` and `ends`"
        raise mistake("misplaced", trigger.span, message)
    if "do" in trigger and "instead" in trigger:
        message = "a trigger has `do` or `instead`, not both"
        raise mistake("misplaced", trigger["instead"].named_at, message, "write two triggers")
    if "do" not in trigger and "instead" not in trigger:
        raise mistake("missing", trigger.span, 'this trigger needs "do"', "or `instead`")
    if keys[0] in ("starts", "ends"):
        if "instead" in trigger:
            message = "only a move or a change can be replaced"
            raise mistake("misplaced", trigger["instead"].named_at, message, "use `do`")
        return b.periods_named.append((trigger[keys[0]], keys[0] == "ends"))
    known = [*(zone.name for zone in symbols.zones), *symbols.families]
    known = [*symbols.variables, *symbols.traits] if keys == ["changes"] else known
    for name in trigger[keys[0]].items:
        if name.text not in known:
            message = f'nothing here is called "{name.text}"'
            raise mistake("unknown-name", name.span, message, suggest(name.text, known))
    return None


def check_periods(b: Builder) -> None:
    """Each `starts`, `ends` and `lasts` must name something that the rules have."""
    for node, must_end in () if b.problems else b.periods_named:
        if node.text not in b.periods:
            message = f'no turn, round or phase is called "{node.text}"'
            hint = suggest(node.text, b.periods) or "the rules need a `take_turns` or a `phase`"
            b.report(mistake("unknown-name", node.span, message, hint))
        elif must_end and not b.periods[node.text]:
            message = f'the phase "{node.text}" has no end'
            b.report(mistake("misplaced", node.span, message, "put its steps under its `do`"))


def lower(b: Builder) -> None:
    for trigger, table in b.symbols.triggers:
        table.procs[0] = _steps(b, trigger, "do")
    for one in b.symbols.replacements:
        one.steps.procs[0] = _steps(b, one.trigger, "instead")
        with b.capture() as body, b.purely(), b.nested(one.trigger.span):
            result, (params, scope) = b.local(TRUTH, ZERO), _scope(b, one.trigger)
            with b.recovering():
                b.set(result, expressions.guard(b, one.trigger, "if", scope))
        one.test.procs[0] = ir.Proc(params, body, result)


def _scope(b: Builder, trigger: Node) -> tuple[tuple[Local, ...], Scope]:
    params = you, card, old, new = tuple(map(b.local, (PLAYER, CARD, NUMBER, NUMBER)))
    scope = Scope(you, moment="trigger")
    if "starts" not in trigger and "ends" not in trigger:
        scope.names["card"] = One(CARD, card, maybe="changes" in trigger, found="about")
    if "enters" in trigger or "leaves" in trigger:
        taken = names.known_names(b, scope)  # a file's own names keep their meaning
        for name, local in (("old", old), ("new", new)):
            if name not in taken:
                local.type = ir.ZONE
                scope.names[name] = One(ir.ZONE, local)
    if "changes" in trigger:
        array = (b.symbols.traits | b.symbols.variables)[trigger.word("changes")]
        for name, local in (("old", old), ("new", new))[: 1 + ("instead" in trigger)]:
            local.type = array.type
            holder = card if array.per == "card" else you
            scope.names[name] = names.kept_in(b, names.value_of(b, array, local), array, holder)
    return params, scope


def _steps(b: Builder, trigger: Node, key: str) -> ir.Proc | None:
    """None if they come to nothing, as for a moment that no card has, so that no move pays."""
    calls = b.local(NUMBER)
    with b.capture() as body, b.nested(trigger.span):
        params, scope = _scope(b, trigger)
        scope.calls = calls
        triggers.check_depth(b, calls)
        begun = len(body)
        with b.recovering():
            test = expressions.guard(b, trigger, "if", scope) if key == "do" else ir.Const(1)
            with b.when(test), b.block() as done:
                lower_steps(b, trigger[key], scope.leaving(trigger=done))
    acts = any(not isinstance(stmt, ir.Set | ir.If) for stmt in ir.walk(body[begun:]))
    can_fail = any(map(ir.can_fail, ir.evaluated(body[begun:])))
    return ir.Proc((calls, *params), body) if acts or can_fail else None
