"""Finding every reading of some words.

Lark turns the rules into an LR automaton. Its own LALR parser would settle each conflict, which is
to guess, and its Earley parser takes ten times too long. So we follow every path of its automaton.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from inspect import CO_VARKEYWORDS
from typing import Any, NamedTuple, TypeVar

MAX_PATHS = 200  # at one word; this keeps the time in proportion to the length
_END = "$END"
_SIGNS = {
    "(": "open",
    ")": "close",
    "/": "slash",
    "+": "plus",
    "-": "dash",
    "=": "is",
    ":": "colon",
}

Meaning = TypeVar("Meaning", bound=Callable[..., Any])


class Token(NamedTuple):
    """A phrase, as one kind of word. It ends before the word `end`."""

    kind: str
    value: Any
    end: int


class Misfit(Exception):
    """The words fit a rule, and make no sense there. It says why, to the author."""


class TooManyReadings(Exception):
    """The words can be put together in more ways than we follow."""


class _Reduction(NamedTuple):
    """A rule to apply. `names` has, last first, the argument that each symbol gives, if any."""

    result: str
    names: tuple[str | None, ...]
    meaning: Callable[..., Any]
    wants_start: bool


@dataclass(slots=True, eq=False)
class _State:
    moves: dict[str, _State] = field(default_factory=dict)
    reductions: dict[str, list[_Reduction]] = field(default_factory=dict)


class _Path(NamedTuple):
    """A stack of the parser, by its top: a symbol's value, and the word at which that starts."""

    state: _State
    value: Any
    start: int
    below: Any


@dataclass(slots=True)
class Outcome:
    """The readings. If there are none: the word at which the last path stopped, and maybe why."""

    readings: list[Any] = field(default_factory=list)
    reached: int = 0
    why: str = ""


class Grammar:
    """Rules in Lark's notation, each with a function that gives its meaning.

    The function gets the game, and each symbol's value that it has a parameter for: `things`, then
    `things2`. `start` is the rule's first word. It gives a value, a list of them, or None for none.
    """

    def __init__(self, *starts: str) -> None:
        self._starts = starts
        self._rules: list[tuple[str, str, Callable[..., Any]]] = []

    def rule(self, result: str, *forms: str) -> Callable[[Meaning], Meaning]:
        def add(meaning: Meaning) -> Meaning:
            self._rules.append((result, " | ".join(forms), meaning))
            return meaning

        return add

    def same(self, result: str, symbol: str, *forms: str) -> None:
        """Add forms that mean just what one of their symbols does."""

        def meaning(game: Any, **values: Any) -> Any:
            return values[symbol]

        self.rule(result, *forms)(meaning)

    @cached_property
    def _compiled(self) -> tuple[dict[str, _State], dict[str, str]]:
        from lark import Lark
        from lark.common import ParserConf
        from lark.parsers.lalr_analysis import LALR_Analyzer

        forms = defaultdict(list)
        for number, (result, text, _) in enumerate(self._rules):
            forms[result].append(f"({text}) -> rule_{number}")
        source = "\n".join(f"!{result}: {' | '.join(own)}" for result, own in forms.items())
        quoted = {word: _kind_of(word) for word in re.findall('"([^"]+)"', source)}
        source = re.sub('"([^"]+)"', lambda found: quoted[found[1]], source)
        kinds = set(re.findall(r"\b[A-Z][A-Z_]*\b", source))
        source += f"\n%declare {' '.join(sorted(kinds))}"
        starts = list(self._starts)
        lark = Lark(source, start=starts, parser=None, lexer="basic", maybe_placeholders=False)
        analysis = LALR_Analyzer(ParserConf(lark.rules, {}, starts))
        analysis.expand_rule = _remembered(analysis.expand_rule)  # type: ignore[method-assign]
        analysis.compute_lr0_states()
        reductions = {rule: self._reduction(rule) for rule in lark.rules}
        follow = {rule: [s.name for s in analysis.FOLLOW[rule.origin]] for rule in lark.rules}
        states = {items: _State() for items in analysis.lr0_itemsets}
        for items, state in states.items():
            state.moves = {str(s.name): states[then] for s, then in items.transitions.items()}
            done = [i.rule for i in items.kernel if i.is_satisfied and i.rule in reductions]
            for rule in sorted(done, key=lambda rule: (rule.origin.name, rule.order)):
                for kind in follow[rule]:
                    state.reductions.setdefault(kind, []).append(reductions[rule])
        first = {start: states[items] for start, items in analysis.lr0_start_states.items()}
        return first, quoted

    def _reduction(self, rule: Any) -> _Reduction:
        meaning = self._rules[int(rule.alias.removeprefix("rule_"))][2]
        code = meaning.__code__
        names: list[str] = []
        for name in (symbol.name.removeprefix("SAY_").lower() for symbol in rule.expansion):
            names.append(f"{name}2" if name in names else name)
        takes = code.co_varnames[1 : code.co_argcount]
        takes += tuple(names) if code.co_flags & CO_VARKEYWORDS else ()
        given = tuple(name if name in takes else None for name in reversed(names))
        return _Reduction(str(rule.origin.name), given, meaning, "start" in takes)

    @property
    def quoted_words(self) -> dict[str, str]:
        """The kind of each word that the rules spell out."""
        return self._compiled[1]

    def parse(
        self, symbol: str, words: Sequence[str], tokens: Sequence[Sequence[Token]], game: Any
    ) -> Outcome:
        """`tokens` has those that start at each word. One of no kind can be skipped."""
        first = self._compiled[0][symbol]
        run = _Run(words, game)
        paths: list[list[_Path]] = [[] for _ in range(len(words) + 1)]
        paths[0].append(_Path(first, None, 0, None))
        for at, here in enumerate(paths[:-1]):
            if here:
                run.arrive(at, here)
            for kind, value, end in tokens[at] if here else ():
                there = paths[end]
                for path in run.reduced(here, kind) if kind else here:
                    if kind and kind not in path.state.moves:
                        continue
                    moved = _Path(path.state.moves[kind], value, at, path) if kind else path
                    if moved not in there:
                        there.append(moved)
        if paths[-1]:
            run.arrive(len(words), paths[-1])
        for path in run.reduced(paths[-1], _END):
            if path.state is first.moves[symbol] and path.below.below is None:
                run.outcome.readings.append(path.value)
        return run.outcome


def _remembered(expand: Callable[..., Any]) -> Callable[..., Any]:
    """Lark works out what a symbol can start with anew for every state."""
    known: dict[Any, Any] = {}
    return lambda symbol, rules: (
        known.get(symbol) or known.setdefault(symbol, expand(symbol, rules))
    )


def _kind_of(word: str) -> str:
    return f"SAY_{_SIGNS.get(word, word).upper()}"


class _Run:
    def __init__(self, words: Sequence[str], game: Any) -> None:
        self.words, self.game, self.outcome = words, game, Outcome()
        self._done: dict[tuple[int, int], tuple[_Path, list[_Path]]] = {}

    def arrive(self, at: int, paths: list[_Path]) -> None:
        if len(paths) > MAX_PATHS:
            raise TooManyReadings
        self.outcome.reached, self.outcome.why = at, ""
        self._done.clear()

    def reduced(self, paths: list[_Path], next_kind: str) -> list[_Path]:
        """The paths, and all that rules make of them, if a word of this kind can follow."""
        found = list(paths)
        for path in found:
            for reduction in path.state.reductions.get(next_kind, ()):
                if (key := (id(path), id(reduction))) not in self._done:
                    self._done[key] = path, list(self._apply(reduction, path))
                found += self._done[key][1]
            if len(found) > 20 * MAX_PATHS:
                raise TooManyReadings
        return found

    def _apply(self, reduction: _Reduction, path: _Path) -> Iterator[_Path]:
        given = {}
        for name in reduction.names:
            if name:
                given[name] = path.value
            start, path = path.start, path.below
        if reduction.wants_start:
            given["start"] = self.words[start]
        try:
            found = reduction.meaning(self.game, **given)
        except Misfit as misfit:
            self.outcome.why = str(misfit)
            return
        if found is not None:
            state = path.state.moves[reduction.result]
            for value in found if type(found) is list else (found,):
                yield _Path(state, value, start, path)


GRAMMAR = Grammar("text", "test")
rule, same = GRAMMAR.rule, GRAMMAR.same
