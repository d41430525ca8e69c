"""The hooks, and the things that they register."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import pluggy

API_VERSION = 1
BUILT_IN = "tabletop"
KINDS = ("number", "truth", "card", "player", "value")
RESULTS = ("number", "truth", "card", "player", "zone", "numbers", "cards", "players")

hookimpl = pluggy.HookimplMarker("tabletop")
_hookspec = pluggy.HookspecMarker("tabletop")


@dataclass(frozen=True, slots=True)
class Function:
    """A function for expressions, called as `run(table, *values)`.

    `takes` names each value's kind: `number`, `truth`, `card`, `player` or `value` (a number, or a
    word from a trait's list), with an `s` for a list. It `gives` a `number`, `truth`, `card`,
    `player` or `zone`, or `numbers`, `cards` or `players`. It must depend on its values and the
    table alone.

    What it gives is as secret as the cards that it takes and whatever it reads of the table, unless
    it is `public`.
    """

    name: str
    takes: tuple[str, ...]
    run: Callable[..., Any]
    gives: str = "number"
    description: str = ""
    public: bool = False

    def __post_init__(self) -> None:
        unknown = [kind for kind in self.takes if kind.removesuffix("s") not in KINDS]
        if unknown or self.gives not in RESULTS:
            raise ValueError(f"{self.name} cannot take or give {(unknown or [self.gives])[0]!r}")


@dataclass(frozen=True, slots=True)
class Step:
    """A step that `expand` replaces with other steps when the game is loaded.

    `expand` gets the step as written, less `by`, `if` and `else`. `takes` gives a JSON Schema for
    each key that it may have. In the steps that it gives, `$name` is a name of its own, which none
    in the rules can clash with. The name in the step's `as` reaches the steps after it.
    """

    name: str
    expand: Callable[[dict[str, Any]], list[Any]]
    takes: dict[str, Any] = field(default_factory=dict)
    description: str = ""


@dataclass(frozen=True, slots=True)
class Ability:
    """A named ability.

    `form` is what would stand under its name in a card set's `abilities`: a dict or a list.
    """

    name: str
    form: Mapping[str, Any] | Sequence[Mapping[str, Any]]
    description: str = ""

    def __post_init__(self) -> None:
        if not self.forms or not all(isinstance(form, Mapping) for form in self.forms):
            raise TypeError(f"the form of {self.name} must be a dict, or a list of them")

    @property
    def forms(self) -> list[Mapping[str, Any]]:
        return list(self.form) if isinstance(self.form, Sequence) else [self.form]


@dataclass(frozen=True, slots=True)
class Phrase:
    """Words for the sentences on cards, such as "prime". `form` says what they mean."""

    name: str
    form: Mapping[str, Any]
    description: str = ""


@dataclass(frozen=True, slots=True)
class BotKind:
    """A bot for `--seats`. `make(seed, **settings)` builds one; `name:key=value` gives settings."""

    name: str
    make: Callable[..., Any]
    description: str = ""


class Hooks:
    """Every hook is optional. A plugin sets `TABLETOP_API` to the version it was written for."""

    @_hookspec
    def tabletop_steps(self) -> Iterable[Step] | None:
        """Add steps."""

    @_hookspec
    def tabletop_functions(self) -> Iterable[Function] | None:
        """Add functions."""

    @_hookspec
    def tabletop_abilities(self) -> Iterable[Ability] | None:
        """Add named abilities."""

    @_hookspec
    def tabletop_phrases(self) -> Iterable[Phrase] | None:
        """Add words for the sentences on cards."""

    @_hookspec
    def tabletop_bots(self) -> Iterable[BotKind] | None:
        """Add bots."""

    @_hookspec
    def tabletop_rulesets(self) -> Iterable[Path] | None:
        """Add rulesets, each known by its file's name."""

    @_hookspec
    def tabletop_card_sets(self) -> Iterable[Path] | None:
        """Add card sets, and other files to include, each known by its file's name."""

    @_hookspec
    def tabletop_game_started(self, state: Any) -> None:
        """A match began. Like all observers, this gets a copy of the state."""

    @_hookspec
    def tabletop_phase_began(self, state: Any, phase: str) -> None:
        """A match entered a phase."""

    @_hookspec
    def tabletop_move_played(self, state: Any, seat: int, move: Any) -> None:
        """A move was played in a match."""

    @_hookspec
    def tabletop_scored(self, state: Any, sheet: Any) -> None:
        """A match was scored."""

    @_hookspec
    def tabletop_game_ended(self, state: Any) -> None:
        """A match is over."""


class Entry(NamedTuple):
    """Something registered, and the plugin that it came from."""

    word: Any
    plugin: str

    @property
    def yields(self) -> bool:
        """A word of ours that is newer than the first release leaves its name to any other."""
        is_new = isinstance(self.word, Step | Function) or getattr(self.word, "yields", False)
        return self.plugin == BUILT_IN and is_new


class Vocabulary:
    """All that is registered, by name. `broken` says why a plugin did not load.

    The language's own steps and functions are asked of `built_in` only when they are first needed:
    they bring the whole checker with them, and a cached game does without it.
    """

    def __init__(self, built_in: Callable[[str], dict[str, Entry]] = lambda kind: {}) -> None:
        self._built_in = built_in
        self.abilities: dict[str, Entry] = {}
        self.phrases: dict[str, Entry] = {}
        self.bots: dict[str, Entry] = {}
        self.rulesets: dict[str, Entry] = {}
        self.card_sets: dict[str, Entry] = {}
        self.loaded: list[str] = []
        self.broken: dict[str, str] = {}

    @cached_property
    def steps(self) -> dict[str, Entry]:
        return self._built_in("steps")

    @cached_property
    def functions(self) -> dict[str, Entry]:
        return self._built_in("functions")


def describe_failure(error: BaseException) -> str:
    """What a plugin raised, on one line."""
    return " ".join(f"{type(error).__name__}: {error}".split())[:300]
