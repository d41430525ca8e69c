"""Finding a step's verb, and what all steps share: `by`, `if`, `else` and names."""

from __future__ import annotations

import keyword
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace

from tabletop import ir
from tabletop.did_you_mean import suggest
from tabletop.errors import LoadError, Span, mistake
from tabletop.ir import PLAYER, Const, Expr, Local
from tabletop.ir.folding import NIL, ONE, ZERO, op
from tabletop.language.lower import expressions, groups, lists, macros, names, own_words, zones
from tabletop.language.lower.builder import Builder, Reading
from tabletop.language.lower.registry import Verb
from tabletop.language.schema.keys import ANY_STEP, LOG, expression, record
from tabletop.language.schema.validation import conform
from tabletop.language.symbols.scopes import Broken, Many, Meaning, One, Scope, Value
from tabletop.language.symbols.symbols import Edition
from tabletop.plugins.api import Entry
from tabletop.source.nodes import Node


def lower_steps(b: Builder, node: Node | None, scope: Scope) -> None:
    """Lower a list of steps. Names that one step gives are seen by those after it."""
    scope = scope.child()
    for step in node.items if node else ():
        lower_step(b, step, scope)


def lower_step(b: Builder, step: Node, scope: Scope) -> None:
    """Lower one step, reporting its errors, and add the names it gives to the scope."""
    try:
        with b.nested(step.span):
            step, verb = checked_step(b, step)
            if "log" in step and verb.schema["properties"]["log"] is LOG and not verb.own_log:
                step, verb = _in_own_words(step, verb)
            if "if" in step or ("by" in step and not verb.own_by) or "else" in step:
                _guarded(b, step, verb, scope)
            else:
                verb.lower(b, step, scope)
    except LoadError as error:
        b.report(error)
        given = [node.value for node in [step.get("as")] if node and isinstance(node.value, str)]
        given += (step.get("let") or Node(None, step.span)).entries
        scope.names.update({name: Broken() for name in given if name not in b.symbols.variables})


def _in_own_words(step: Node, verb: Verb) -> tuple[Node, Verb]:
    """The step without its `log`, and a verb that adds those words to what it does."""

    def lower(b: Builder, bare: Node, scope: Scope) -> None:
        with own_words.standing_for(b, step, scope):
            verb.lower(b, bare, scope)

    rest = {key: node for key, node in step.entries.items() if key != "log"}
    return replace(step, value=rest), replace(verb, lower=lower)


def checked_step(b: Builder, step: Node) -> tuple[Node, Verb]:
    """Return a step as a map that fits its verb's schema, and the verb."""
    if isinstance(step.value, str):
        step = Node({step.value: Node(None, step.span, step.span)}, step.span)
    if not step.entries:
        raise mistake("missing", step.span, "a step is needed here", "as in {shuffle: deck}")
    verb = _verb_of(b, step)
    if problems := conform(step, verb.schema, f'"{verb.name}"', mend=False):
        raise LoadError(problems)
    if "else" in step and "if" not in step:
        hint = "for steps after a no, use `either` with two options" if verb.name == "may" else ""
        raise mistake("missing", step["else"].named_at, "`else` needs an `if`", hint)
    return step, verb


def _verb_of(b: Builder, step: Node) -> Verb:
    symbols = b.symbols

    def gives_way(key: str) -> int:
        entry = None if key in symbols.procedures else symbols.words.steps.get(key)
        return 2 if key == "do" else bool(entry and entry.yields)

    for key in sorted(step.entries, key=gives_way):
        if key in symbols.procedures:
            return _procedure(b, key)
        if key == "do" and step.entries.keys() - {"do", "log", *ANY_STEP}:
            break
        if entry := symbols.words.steps.get(key):
            return entry.word if isinstance(entry.word, Verb) else _macro(entry)
    keys = [key for key in step.entries if key not in ("do", "log", *ANY_STEP)]
    if not keys:
        raise mistake(
            "missing",
            step.span,
            "this step does nothing",
            "add a verb, or `do` with a list of steps",
        )
    verbs = (entry.word for entry in symbols.words.steps.values())
    taken = {key for one in verbs if isinstance(one, Verb) for key in one.schema["properties"]}
    keys.sort(key=taken.__contains__)  # the verb need not come first, and is no key of another
    hint = suggest(keys[0], [*symbols.procedures, *symbols.words.steps, *ANY_STEP, "log"])
    raise mistake("unknown-name", step[keys[0]].named_at, f'no step is called "{keys[0]}"', hint)


def _guarded(b: Builder, step: Node, verb: Verb, scope: Scope) -> None:
    given: dict[str, Meaning] = {}
    masks: list[Local] = []  # for each name that may be a secret, the seats that know it
    by = Reading()

    def witnessing() -> AbstractContextManager[Reading]:
        return b.witnessing(Edition.DISCREET) if _gives_names(step) else nullcontext(Reading())

    def lower(you: Expr | None = None) -> None:
        inner = scope.child(you)
        with witnessing() as reading:
            test = expressions.guard(b, step, "if", inner)
        with b.capture() as otherwise:
            lower_steps(b, step.get("else"), inner)
        with b.capture() as then:
            verb.lower(b, step, inner)
        given.update({k: v for k, v in inner.names.items() if scope.names.get(k) is not v})
        for held in filter(None, map(_holder, given.values())):
            own = held.known_to if b.symbols.edition >= Edition.DISCREET else None
            if own or by.known_to or reading.known_to:
                held.known_to = mask = b.local(ir.NUMBER)
                masks.append(mask)
                if reading.known_to:
                    b.set(mask, op("band", mask, reading.known_to))
                then += [ir.Set(mask, op("band", mask, own))] if own else []
        b.branch(test, then, otherwise)

    if "by" in step and not verb.own_by:
        end = b.guard(step, "by")
        with witnessing() as by:
            players = lists.steady(b, expressions.many(b, step["by"], scope, PLAYER))
        with b.capture() as body:
            players.each(lambda player: lower(b.keep(PLAYER, end(PLAYER, player.expr))), True)
        if players.most > 1 and not b.directions.asks_several:
            b.directions.asks_several = any(isinstance(stmt, ir.Ask) for stmt in ir.walk(body))
    else:
        with b.capture() as body:
            lower()
    # The step may not run, so what it names starts empty, and is as secret as whether it ran.
    for mask in masks:
        b.set(mask, by.known_to or Const(-1))
    for name, value in given.items():
        if held := _holder(value):
            b.set(held, ZERO if held.capacity else Const(held.type.empty))
            maybe = held.type.empty != 0
            if isinstance(value, Many) and value.kept_from:
                assert isinstance(value.kept_from.expr, Local)
                b.set(value.kept_from.expr, NIL)
                value = replace(value, kept_from=replace(value.kept_from, maybe=True))
            scope.names[name] = replace(value, maybe=maybe) if isinstance(value, One) else value
    b.emit(*body)


def _gives_names(step: Node) -> bool:
    """Whether later steps may see a name from this one."""
    keys = step.entries.keys() - {*ANY_STEP, "log"}
    if keys == {"do"}:
        return any(map(_gives_names, step["do"].items))
    return bool(keys & {"let", "as", "race"})


def _holder(value: Meaning) -> Local | None:
    """The local that holds what a step named."""
    held = (
        value.expr if isinstance(value, One) else value.local if isinstance(value, Many) else None
    )
    return held if isinstance(held, Local) else None


def check_name(name: str, span: Span) -> str:
    """Refuse a name that an expression could not spell, or that every game already has."""
    if not name.isidentifier() or keyword.iskeyword(name) or len(name) > 100:
        hint = "use letters, digits and _, and not a word like `in`, `from` or `pass`"
        raise mistake("bad-name", span, f'"{name[:100]}" cannot be a name', hint)
    if name in names.GAME_NAMES or name in ("this", "box", "next_player", "previous_player"):
        raise mistake(
            "duplicate", span, f'"{name}" already has a meaning in every game', "pick another name"
        )
    return name


def fixed(b: Builder, node: Node, scope: Scope) -> Value:
    """Work an expression out now, into a local of its own, and note who can know it."""
    with b.witnessing() as reading:
        found = expressions.value(b, node, scope)
        if isinstance(found, One):
            found = replace(found.kept(), expr=(held := b.local(found.type, found.expr)))
        elif found.type == groups.GROUP:
            found, held = groups.store(b, found)
        else:
            zone = lists.zone_value(found) if found.zone else found.kept_from
            zone = zone and replace(zone, expr=b.local(zone.type, zone.expr))
            held = b.new_list(found.type, found.most)
            with b.when(lists.is_there(zone) if zone else ONE):
                found.each(lambda item: b.append(held, item.expr), True)
            found = replace(lists.stored(b, held, found.sample), kept_from=zone)
    held.known_to = reading.known_to
    return found


def _whole_family(b: Builder, node: Node, scope: Scope) -> Many:
    """A family that stays the same one, whoever `you` becomes."""
    with b.witnessing() as reading:
        found = expressions.value(b, node, scope)
    assert isinstance(found, Many) and found.family
    owner = names.secret(b, One(PLAYER, b.keep(PLAYER, found.family[1])), reading.known_to)
    return zones.whole_family(b, b.symbols.families[found.family[0]], owner.expr)


def _procedure(b: Builder, name: str) -> Verb:
    """A procedure as a verb: its first parameter follows its name, and the rest are keys."""
    procedure = b.symbols.procedures[name]
    keys = dict(zip([name, *procedure.params[1:]], procedure.params, strict=False))

    def lower(b: Builder, step: Node, scope: Scope) -> None:
        given: dict[str, Value] = {}
        for key, param in keys.items():
            with b.capture():
                found = expressions.value(b, step[key], scope)
            if isinstance(found, Many) and found.family:
                given[param] = _whole_family(b, step[key], scope)
            elif isinstance(found, Many) and found.zone:
                with b.witnessing(Edition.DISCREET) as reading:
                    zone = lists.zone_of(b, *expressions.zone(b, step[key], scope))
                given[param] = names.secret_zone(b, zone, reading.known_to)
            elif isinstance(found, One) and isinstance(found.expr, ir.Const):
                given[param] = found
            else:
                given[param] = fixed(b, step[key], scope)
        with expressions.unfolding(b, name), b.block() as done:
            lower_steps(b, procedure.body, scope.apart(**given).leaving(**{name: done}))

    properties = {name: {"type": "null"}} | {key: expression(param) for key, param in keys.items()}
    return Verb(name, record(name, {"log": LOG} | properties | ANY_STEP, *keys), "", lower)


def _macro(entry: Entry) -> Verb:
    """A plugin's step as a verb: it is replaced by the steps that it returns."""
    name = entry.word.name

    def lower(b: Builder, step: Node, scope: Scope) -> None:
        b.symbols.note_use(entry)
        steps, inner = macros.expanded(b, entry, step, scope)
        with nullcontext() if macros.holds_step(step, name) else expressions.unfolding(b, name):
            for item in steps.items:
                lower_step(b, item, inner)
        if "as" in step and (result := str(step["as"].value)) in inner.names:
            scope.names[result] = inner.names[result]

    return Verb(name, macros.macro_schema(entry.word), "", lower)
