"""Finding every reading of some words, by following every path through the grammar's table."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from inspect import CO_VARKEYWORDS
from typing import Any, NamedTuple, TypeVar

from tabletop.language.sentences.automaton import table_for

MAX_PATHS = 200  # at one word; this keeps the time in proportion to the length
_END = "$END"
_QUOTED = re.compile('"([^"]+)"')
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


class Lacking(Misfit):
    """The game has not said what a word needs. That is worth telling wherever reading stops."""


class TooManyReadings(Exception):
    """The words can be put together in more ways than we follow."""


@dataclass(frozen=True, slots=True, eq=False)
class _Reduction:
    """A rule to apply. `names` has, last first, the argument that each symbol gives, if any.

    With no `meaning`, its one argument is its value.
    """

    result: str
    names: tuple[str | None, ...]
    meaning: Callable[..., Any] | None
    wants_start: bool


@dataclass(slots=True, eq=False)
class _State:
    """Where each symbol leads, and each rule that ends here with what can follow it."""

    moves: dict[str, _State] = field(default_factory=dict)
    reductions: list[tuple[frozenset[str], _Reduction]] = field(default_factory=list)
    _before: dict[str, list[_Reduction]] = field(default_factory=dict)

    def before(self, kind: str) -> list[_Reduction]:
        if (due := self._before.get(kind)) is None:
            due = self._before[kind] = [rule for kinds, rule in self.reductions if kind in kinds]
        return due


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
        self.starts = list(starts)
        self._rules: list[tuple[str, str, Callable[..., Any] | str]] = []

    def rule(self, result: str, *forms: str) -> Callable[[Meaning], Meaning]:
        def add(meaning: Meaning) -> Meaning:
            self._rules.append((result, " | ".join(forms), meaning))
            return meaning

        return add

    def same(self, result: str, symbol: str, *forms: str) -> None:
        """Add forms that mean just what one of their symbols does."""
        self._rules.append((result, " | ".join(forms), symbol))

    @cached_property
    def quoted_words(self) -> dict[str, str]:
        """The kind of each word that the rules spell out."""
        words = _QUOTED.findall(" ".join(text for _, text, _ in self._rules))
        return {word: f"SAY_{_SIGNS.get(word, word).upper()}" for word in words}

    @cached_property
    def source(self) -> str:
        """All the rules, as Lark takes them. The order of imports makes no difference to it."""
        self._rules.sort(key=lambda rule: rule[:2])
        forms = defaultdict(list)
        for number, (result, text, _) in enumerate(self._rules):
            forms[result].append(f"({text}) -> rule_{number}")
        source = "\n".join(f"{result}: {' | '.join(own)}" for result, own in forms.items())
        source = _QUOTED.sub(lambda found: self.quoted_words[found[1]], source)
        kinds = set(re.findall(r"\b[A-Z][A-Z_]*\b", source))
        return f"{source}\n%declare {' '.join(sorted(kinds))}"

    @cached_property
    def _first_states(self) -> dict[str, _State]:
        table = table_for(self.source, self.starts)
        symbols = table["symbols"]
        sets = [frozenset(symbols[kind] for kind in kinds) for kinds in table["sets"]]
        rules = [self._reduction(n, [symbols[s] for s in rest]) for n, *rest in table["rules"]]
        states = [_State() for _ in table["states"]]
        for state, (moves, due) in zip(states, table["states"], strict=True):
            state.moves = {
                symbols[moves[at]]: states[moves[at + 1]] for at in range(0, len(moves), 2)
            }
            state.reductions = [(sets[due[at + 1]], rules[due[at]]) for at in range(0, len(due), 2)]
        return {start: states[number] for start, number in table["starts"].items()}

    def _reduction(self, number: int, symbols: list[str]) -> _Reduction:
        meaning, names = self._rules[number][2], list[str]()
        for name in (symbol.removeprefix("SAY_").lower() for symbol in symbols[1:]):
            names.append(f"{name}2" if name in names else name)
        if isinstance(meaning, str):
            takes, function = [meaning], None
        else:
            code, function = meaning.__code__, meaning
            takes = [*code.co_varnames[1 : code.co_argcount]]
            takes += names if code.co_flags & CO_VARKEYWORDS else []
        given = tuple(name if name in takes else None for name in reversed(names))
        return _Reduction(symbols[0], given, function, "start" in takes)

    def parse(
        self, symbol: str, words: Sequence[str], tokens: Sequence[Sequence[Token]], game: Any
    ) -> Outcome:
        """`tokens` has those that start at each word. One of no kind can be skipped."""
        first = self._first_states[symbol]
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


class _Run:
    def __init__(self, words: Sequence[str], game: Any) -> None:
        self.words, self.game, self.outcome = words, game, Outcome()
        self._lacking = ""
        self._done: dict[tuple[int, _Reduction], list[_Path]] = {}  # which also keeps each id alive

    def arrive(self, at: int, paths: list[_Path]) -> None:
        if len(paths) > MAX_PATHS:
            raise TooManyReadings
        self.outcome.reached, self.outcome.why = at, self._lacking
        self._done.clear()

    def reduced(self, paths: list[_Path], next_kind: str) -> list[_Path]:
        """The paths, and all that rules make of them, if a word of this kind can follow."""
        found, done = list(paths), self._done
        for path in found:
            for reduction in path.state.before(next_kind):
                if (made := done.get(key := (id(path), reduction))) is None:
                    made = done[key] = self._apply(reduction, path)
                found += made
            if len(found) > 20 * MAX_PATHS:
                raise TooManyReadings
        return found

    def _apply(self, reduction: _Reduction, path: _Path) -> list[_Path]:
        given = {}
        for name in reduction.names:
            _, value, start, below = path
            if name:
                given[name] = value
            path = below
        if reduction.wants_start:
            given["start"] = self.words[start]
        try:
            found = (
                reduction.meaning(self.game, **given) if reduction.meaning else given.popitem()[1]
            )
        except Misfit as misfit:
            self._lacking = str(misfit) if isinstance(misfit, Lacking) else self._lacking
            self.outcome.why = self._lacking or str(misfit)
            return []
        if found is None:
            return []
        state = path.state.moves[reduction.result]
        if type(found) is list:
            return [_Path(state, value, start, path) for value in found]
        return [_Path(state, found, start, path)]


GRAMMAR = Grammar("text", "test")
rule, same = GRAMMAR.rule, GRAMMAR.same
