"""Lowering the procedures of a program: the game itself, its abilities and its triggers."""

from __future__ import annotations

from contextlib import AbstractContextManager, nullcontext

from tabletop import ir
from tabletop.ir import CARD, NUMBER, PLAYER, TRUTH
from tabletop.ir.folding import PLAYERS, ZERO, op
from tabletop.language.lower import expressions, periods
from tabletop.language.lower.builder import Builder, Probe
from tabletop.language.lower.moments import moment
from tabletop.language.lower.steps import lower_step, lower_steps
from tabletop.language.lower.triggers import check_depth
from tabletop.language.sections import overrides, targets, triggers
from tabletop.language.symbols.scopes import One, Scope
from tabletop.language.symbols.symbols import Formula, Part
from tabletop.source.nodes import Node

SCORING = "scoring"  # the stage after the last step


def lower_main(b: Builder, root: Node) -> tuple[ir.Proc, dict[str, int]]:
    """Return the game's procedure, and the stage at which each of its top-level phases begins."""
    scope, stage = Scope(b.internal("active")), b.internal("stage")
    stages: dict[str, int] = {}
    with b.capture() as body:
        with b.when(op("eq", stage, 0)):
            if root.word("first_player") == "random":
                b.emit(ir.Chance((PLAYERS,), first := b.local(PLAYER)))
                b.set_internal("first_player", first)
                b.set_internal("active", first)
            b.setting_up = True
            for step in root["setup"].items if "setup" in root else ():
                lower_step(b, step, scope)
            b.setting_up = False
        for number, step in enumerate(root["play"].items, 1):
            with b.when(op("le", stage, number)):
                lower_step(b, step, scope)
            if (phase := step.get("phase")) and isinstance(phase.value, str):
                stages.setdefault(phase.text, number)
        b.do("finish", 0)
    return ir.Proc((), body), {SCORING: len(root["play"].items) + 1} | stages


def lower_formulas(b: Builder) -> None:
    """Write every formula. They come first, so that steps know which may read a secret."""
    allowance = b.allowance
    for name, formula in b.symbols.formulas.items():
        secretive = set()
        for index, parts in enumerate(b.symbols.abilities):
            reads = b.hidden_reads
            formula.table.procs.append(_formula(b, name, formula, parts))
            if b.hidden_reads > reads:
                secretive.add(index)
        formula.secretive = frozenset(secretive)
    b.spent_on_formulas = allowance - b.allowance


def lower_called(b: Builder) -> None:
    """Write every trigger and ability, and the probes of formulas that the rules need."""
    triggers.lower(b)
    _lower_abilities(b)
    targets.lower_aims(b)
    periods.lower_expiries(b)
    overrides.lower(b)
    _lower_probes(b)


def _lower_abilities(b: Builder) -> None:
    """An ability's own `resolve` can make `that` a secret for others, which are written again."""
    due: dict[tuple[int, str], list[Part]] = {}
    for index, parts in enumerate(b.symbols.abilities):
        for part in (part for part in parts if "when" in part.body):
            due.setdefault((index, part.body.word("when")), []).append(part)
    written: dict[tuple[int, str], bool] = {}
    spent: dict[tuple[int, str], int] = {}
    while stale := [key for key in due if written.get(key) != moment(b, key[1]).secret_about]:
        for key in stale:
            index, name = key
            b.allowance = allowance = b.allowance + spent.get(key, 0)
            written[key] = moment(b, name).secret_about
            moment(b, name).table.procs[index] = _ability(b, name, due[key])
            spent[key] = allowance - b.allowance


def _lower_probes(b: Builder) -> None:
    """A probe can need another formula's, so go on until none is missing."""
    formulas = b.symbols.formulas
    b.allowance += b.spent_on_formulas  # they are the same rules again
    while due := [name for name, f in formulas.items() if f.probed and not f.probes.procs]:
        formula = formulas[due[0]]
        for index, parts in enumerate(b.symbols.abilities):
            needed = index in (formula.secretive or ())
            probe = _formula(b, due[0], formula, parts, probing=True) if needed else None
            formula.probes.procs.append(probe)


def _formula(
    b: Builder, name: str, formula: Formula, parts: tuple[Part, ...], *, probing: bool = False
) -> ir.Proc | None:
    """What an ability gives for a formula; or, `probing`, whether that reads anything hidden."""
    key = "target" if formula.targets_at else name
    due = [part for part in parts if key in part.body]
    due = [part for part in due if formula.targets_at in ("", part.body.word("when"))]
    if not due:
        return None
    this, you, reading = b.local(CARD), b.local(PLAYER), b.local(NUMBER)
    kind = PLAYER if formula.about_player else CARD
    others = {param: b.local(kind) for param in formula.params}
    given = {param: One(kind, one, maybe=True, found="about") for param, one in others.items()}
    given["this"] = One(CARD, this, public=True, found="zone")  # the caller has noted the read

    def amounts() -> None:
        for part in due:
            with b.recovering(), b.nested(part.body[key].span):
                b.spend(ir.Const(ir.LAP))
                scope = Scope(you, {**part.blanks, **given}, formulas=reading)
                scope.counts_hidden = not formula.targets_at
                if formula.targets_at:
                    amount = targets.lacks_target(b, part, scope)
                else:
                    amount = expressions.number(b, part.body[name], scope)
                if not probing:
                    b.set(result, op("add", result, amount, site=b.overflow()))

    with b.capture() as body, b.purely():
        result = b.local(TRUTH if probing else NUMBER, ZERO)
        if probing:
            with b.block() as done, b.purely(Probe(done, result)):
                amounts()
        else:
            amounts()
    return ir.Proc((this, you, reading, *others.values()), body, result)


def _aimed(b: Builder, part: Part, scope: Scope) -> AbstractContextManager[None]:
    return b.when(targets.aimed(b, part, scope)) if targets.has_target(b, part) else nullcontext()


def _ability(b: Builder, when: str, parts: list[Part]) -> ir.Proc:
    params = calls, you, this, that, known_to, copied = tuple(
        map(b.local, (NUMBER, PLAYER, CARD, CARD, NUMBER, TRUTH))
    )
    that.known_to = known_to if moment(b, when).secret_about else None
    cards = {
        "this": One(CARD, this, found="about"),
        "that": One(CARD, that, maybe=True, found="about"),
    }
    with b.capture() as body, b.nested(parts[0].body.span):
        check_depth(b, calls)
        for part in parts:
            scope = Scope(you, {**part.blanks, **cards}, calls=calls, copied=copied, moment=when)
            with (
                b.recovering(),
                _aimed(b, part, scope),
                b.when(expressions.guard(b, part.body, "if", scope)),
                b.block() as done,
            ):
                lower_steps(b, part.body["do"], scope.leaving(ability=done))
    return ir.Proc(params, body)
