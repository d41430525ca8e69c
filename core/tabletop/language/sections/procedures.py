"""Lowering the procedures of a program: the game itself, its abilities and its triggers."""

from __future__ import annotations

from tabletop import ir
from tabletop.did_you_mean import suggest
from tabletop.errors import mistake
from tabletop.ir import CARD, MAX_CALLS, NUMBER, PLAYER, TRUTH, Expr
from tabletop.ir.folding import NIL, PLAYERS, ZERO, op
from tabletop.language.lower import expressions, names
from tabletop.language.lower.builder import Builder, Probe
from tabletop.language.lower.steps import lower_step, lower_steps
from tabletop.language.symbols.scopes import One, Scope
from tabletop.language.symbols.symbols import Formula, Part
from tabletop.language.words.verbs.abilities import moment
from tabletop.source.nodes import Node

SCORING = "scoring"  # the stage after the last step


def lower_lay_out(b: Builder) -> tuple[int, ir.Proc]:
    """Return the zone that holds all cards at first, and the procedure that sorts some out."""
    starts = {
        kind: node["starts_with"]
        for kind, node in b.symbols.zone_nodes.items()
        if "starts_with" in node
    }
    homes = [kind for kind, node in starts.items() if node.value == "cards"]
    for kind in homes[1:]:
        b.report(
            mistake(
                "misplaced", starts[kind].span, "another zone already starts with all the cards"
            )
        )
    with (
        b.capture() as body,
        b.purely(),
        b.counting(ir.Const(b.symbols.card_count)) as card,
        b.block() as placed,
    ):
        for kind, node in starts.items():
            if kind not in homes:
                with (
                    b.recovering(),
                    b.when(expressions.test(b, node, Scope(ZERO, {"card": One(CARD, card)}))),
                ):
                    b.do("put", card, op("zone", kind, 0), NIL, ir.FACE_USUAL, NIL)
                    b.leave(placed)
    return (homes[0] if homes else 0), ir.Proc((), body)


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


def declare_triggers(b: Builder, triggers: list[Node]) -> None:
    symbols = b.symbols
    zones = [zone.name for zone in symbols.zones]
    for trigger in triggers:
        with b.recovering():
            keys = [key for key in ("enters", "leaves", "changes") if key in trigger]
            if len(keys) != 1 or not trigger[keys[0]].items:
                raise mistake(
                    "misplaced",
                    trigger.span,
                    "a trigger needs one of `enters`, `leaves` and `changes`",
                )
            known = [*symbols.variables, *symbols.traits] if keys == ["changes"] else zones
            for name in trigger[keys[0]].items:
                if name.text not in known:
                    raise mistake(
                        "unknown-name",
                        name.span,
                        f'nothing here is called "{name.text}"',
                        suggest(name.text, known),
                    )
            symbols.triggers.append((trigger, ir.ProcTable([ir.Proc()])))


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
    symbols = b.symbols
    for trigger, table in symbols.triggers:
        table.procs[0] = _trigger(b, trigger)
    _lower_abilities(b)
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
    if not any(name in part.body for part in parts):
        return None
    this, you, reading = b.local(CARD), b.local(PLAYER), b.local(NUMBER)
    others = {param: b.local(CARD) for param in formula.params}
    given = {param: One(CARD, card, maybe=True, found="about") for param, card in others.items()}
    given["this"] = One(CARD, this, public=True, found="zone")  # the caller has noted the read

    def amounts() -> None:
        for part in (part for part in parts if name in part.body):
            with b.recovering(), b.nested(part.body[name].span):
                b.spend(ir.Const(ir.LAP))
                scope = Scope(you, {**part.blanks, **given}, formulas=reading)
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


def _check_depth(b: Builder, calls: Expr) -> None:
    with b.when(op("lt", MAX_CALLS, calls)):
        message = (
            f"abilities and triggers set each other off more than {MAX_CALLS} deep, this one last"
        )
        b.do("fail", site=b.site("endless-loop", message, "give one of them an `if`"))
    b.spend(ir.Const(ir.LAP))


def _guarded_steps(b: Builder, node: Node, scope: Scope, leaving: str) -> None:
    with b.recovering(), b.when(expressions.guard(b, node, "if", scope)), b.block() as done:
        lower_steps(b, node["do"], scope.leaving(**{leaving: done}))


def _trigger(b: Builder, trigger: Node) -> ir.Proc:
    calls, you, card, old = b.local(NUMBER), b.local(PLAYER), b.local(CARD), b.local(NUMBER)
    subject = One(CARD, card, maybe="changes" in trigger, found="about")
    scope = Scope(you, {"card": subject}, calls=calls, moment="trigger")
    with b.capture() as body, b.nested(trigger.span):
        if "changes" in trigger:
            array = (b.symbols.traits | b.symbols.variables)[trigger.word("changes")]
            old.type = array.type
            value = One(old.type, old, old.type.empty != 0)
            scope.names["old"] = names.kept_in(
                b, value, array, card if array.per == "card" else you
            )
        _check_depth(b, calls)
        _guarded_steps(b, trigger, scope, "trigger")
    return ir.Proc((calls, you, card, old), body)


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
        _check_depth(b, calls)
        for part in parts:
            scope = Scope(you, {**part.blanks, **cards}, calls=calls, copied=copied, moment=when)
            _guarded_steps(b, part.body, scope, "ability")
    return ir.Proc(params, body)
