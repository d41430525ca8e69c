"""The cards whose abilities can never apply, or only once another card has changed a trait."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from tabletop import ir
from tabletop.card_design import Design
from tabletop.checking.idle.card_zones import Kinds, zones_read_from
from tabletop.checking.idle.premises import Fact, Premises, Tables
from tabletop.checking.idle.reasons import reason, traits_read
from tabletop.checking.idle.runner import Ability, Runner
from tabletop.checking.idle.shapes import Shapes
from tabletop.checking.idle.value_sets import Values
from tabletop.errors import Span
from tabletop.language.ruleset import Ruleset

_RULES = -1  # in place of an ability, as the maker of a change


class Finding(NamedTuple):
    design: Design
    message: str
    hint: str


class _Verdict(NamedTuple):
    """An idle ability could apply after a change to one of the traits in `unless`."""

    why: str
    unless: tuple[ir.Array, ...] = ()


def idle_abilities(ruleset: Ruleset) -> Iterator[Finding]:
    """At most one for each entry of a set. Of the cards that `every` makes, all must be idle."""
    judge = _Judge(ruleset)
    entries: dict[tuple[Span, int], dict[str, int]] = defaultdict(dict)
    for card, design in enumerate(judge.cards):
        if index := ruleset.symbols.traits["ability"].start[card]:
            entries[design.span, index].setdefault(design.name, card)
    for (_, index), named in entries.items():
        cards = list(named.values())
        if verdict := judge.verdict(index, cards):
            design, several = judge.cards[cards[0]], len(ruleset.symbols.abilities[index]) > 1
            traits = " or ".join(array.name.replace("_", " ") for array in verdict.unless)
            when = f"apply only after a card's {traits} is changed" if traits else "never apply"
            message = f'{"an" if several else "the"} ability of "{design.name}" can {when}'
            yield Finding(design, message, verdict.why)


def _amounts(proc: ir.Proc, zones: list[ir.Zone]) -> list[Ability]:
    """A formula adds up a card's abilities, one after another."""
    this, you = proc.params[:2]
    found: list[Ability] = []
    start = 1  # after the sum is set to 0
    for at, stmt in enumerate(proc.body):
        if at and isinstance(stmt, ir.Set) and stmt.local is proc.result:
            amount = stmt.value
            if isinstance(amount, ir.Op) and amount.name == "add":
                amount = amount.args[1]
            found.append(Ability(Shapes(proc, proc.body[start:at], zones), this, you, amount))
            start = at + 1
    if start == len(proc.body):
        return found
    return [Ability(Shapes(proc, proc.body, zones), this, you, proc.result)]


class _Judge:
    """`cards` has each card's design."""

    def __init__(self, ruleset: Ruleset) -> None:
        self.cards = [design for design in ruleset.designs for _ in range(design.copies)]
        self._symbols, self._program = ruleset.symbols, ruleset.program
        self._tables = Tables(self._program, ruleset.players)
        self._formulas = {n: f for n, f in self._symbols.formulas.items() if not f.targets_at}
        self._homes = zones_read_from(self._program, {f.table for f in self._formulas.values()})
        self._changers: dict[ir.Array, set[int]] = defaultdict(set)
        self._cleared: set[ir.Array] = set()
        self._note_changes()

    def _note_changes(self) -> None:
        moments = self._symbols.moments.values()
        makers = {proc: at for moment in moments for at, proc in enumerate(moment.table.procs)}
        for proc in (proc for proc in self._program.procs if proc.result is None):
            for stmt in ir.walk(proc.body):
                if type(stmt) is ir.Store and stmt.array.role == "trait" and not stmt.undoes:
                    self._changers[stmt.array].add(makers.get(proc, _RULES))
                    if stmt.value == ir.Const(ir.NONE):
                        self._cleared.add(stmt.array)

    def verdict(self, index: int, cards: list[int]) -> _Verdict | None:
        zones = self._program.zones
        for name, formula in self._formulas.items():
            if proc := formula.table.procs[index]:
                if formula.table not in self._homes:
                    return _Verdict(f"the rules never read a card's `{name}`")
                for ability in _amounts(proc, zones):
                    if found := self._judged(ability, index, cards, self._homes[formula.table]):
                        return found._replace(why=found.why or f"its `{name}` is always 0")
        for name, moment in self._symbols.moments.items():
            if proc := moment.table.procs[index]:
                ability = Ability(Shapes(proc, proc.body, zones), proc.params[2], proc.params[1])
                if found := self._judged(ability, index, cards, None):
                    return found._replace(why=found.why or f"it never does anything at `{name}`")
        if any(part.body.entries.keys() == {"text"} for part in self._symbols.abilities[index]):
            return _Verdict("it has only a text: give it a `bonus`, or `when` and `do`")
        return None

    def _judged(
        self, ability: Ability, index: int, cards: list[int], homes: Kinds
    ) -> _Verdict | None:
        """What the rules or the card itself change is part of its design, as damage is."""
        usual = {
            array: self._tables.possible(array)
            for array, makers in self._changers.items()
            if index in makers or _RULES in makers
        }
        cases = [
            Premises(self._tables, card, home, usual)
            for card in cards
            for home in (sorted(homes) if homes else [None])
        ]
        if not self._is_idle(ability, cases, []):
            return None
        read = [*traits_read(ability), self._symbols.traits["ability"]]
        changes = [array for array in self._changers if array in read and array not in usual]
        if not changes or self._is_idle(ability, cases, changes):
            return _Verdict(reason(ability, self._with(cases[0], changes), self.cards))
        enough = [array for array in changes if not self._is_idle(ability, cases, [array])]
        why = reason(ability, self._with(cases[0], []), self.cards)
        return _Verdict(why, tuple(enough or changes))

    def _is_idle(self, ability: Ability, cases: list[Premises], changes: list[ir.Array]) -> bool:
        return all(Runner(ability, self._with(case, changes)).is_idle() for case in cases)

    def _with(self, case: Premises, changes: list[ir.Array]) -> Premises:
        changed = {**case.changed, **{array: self._after_change(array) for array in changes}}
        is_passed_on = self._symbols.traits["ability"] in changed
        facts = case.facts - {Fact.OWN} if is_passed_on else case.facts
        return replace(case, changed=changed, facts=facts)

    def _after_change(self, trait: ir.Array) -> Values:
        values = self._tables.possible(trait)
        can_lack = ir.NONE in trait.start or trait in self._cleared
        return values.without(ir.NONE) if trait.type.words and not can_lack else values
