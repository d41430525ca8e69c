"""A loaded game: its rules, cards and options, ready to be started."""

from __future__ import annotations

import hashlib
import json
from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tabletop.backends.python.code import Code
from tabletop.backends.rng import MASK
from tabletop.card_design import Design, TraitValue
from tabletop.engine.history import History, Origin
from tabletop.engine.moves import MoveMaker
from tabletop.engine.positions import arrange
from tabletop.engine.records import seed_or_random
from tabletop.engine.state import State
from tabletop.engine.wording import Viewer, Wording
from tabletop.errors import LoadError, PlayError, Problem, Span, UsageError, printable
from tabletop.faces.look import Look
from tabletop.language.ruleset import Ruleset
from tabletop.language.words.verbs.cards import TOO_FEW

if TYPE_CHECKING:
    from tabletop.plugins.host import Plugins


class Game:
    """Rules, cards and options together. It never changes, so any number of states can share it."""

    def __init__(self, ruleset: Ruleset, files: dict[str, Any], plugins: Plugins) -> None:
        self.ruleset, self.plugins = ruleset, plugins
        needs = sorted(ruleset.symbols.plugins_used - {"tabletop"})
        self.stored = files | {"options": self.options, "plugins": needs}
        self.paths: tuple[Path, ...] = ()  # the files that it was read from
        self._code: dict[int, Code] = {}
        self._movers: dict[tuple[str, ...], dict[Viewer, MoveMaker]] = {}

    @property
    def name(self) -> str:
        return self.ruleset.root.word("name")

    @property
    def about(self) -> str:
        return self.ruleset.root.word("about")

    @property
    def credit(self) -> str:
        return self.ruleset.root.word("credit")

    @property
    def rules(self) -> str:
        """The rules in words, for players."""
        return self.ruleset.root.word("rules")

    @property
    def memory(self) -> bool:
        """Whether remembering is the game, so that a person gets no hints and no undo."""
        return self.ruleset.root.word("memory") == "true"

    @property
    def options(self) -> dict[str, TraitValue]:
        return {name: option.value for name, option in self.ruleset.symbols.options.items()}

    @property
    def cards(self) -> tuple[Design, ...]:
        return self.ruleset.designs

    @property
    def look(self) -> Look:
        return self.ruleset.look

    @cached_property
    def players(self) -> tuple[int, ...]:
        """The numbers of players that the rules allow and the cards are enough for."""
        return tuple(count for count in self.ruleset.players if self._can_seat(count))

    def start(
        self,
        players: int | None = None,
        seed: int | None = None,
        *,
        names: Sequence[str] | None = None,
        chance: bool = False,
        position: Mapping[str, Any] | None = None,
    ) -> State:
        """Deal a game; by default for the fewest players.

        With `chance`, it rests at every draw and roll: see `State.outcomes`. A `position` takes the
        place of the set-up: see `tabletop.testing`.
        """
        count = players if players is not None else len(names) if names else self.ruleset.players[0]
        start = {"seed": str(seed_or_random(seed) & MASK), "chance": chance, "position": position}
        try:
            return self.begin(self._names(count, names), start)
        except PlayError as error:
            if error.problem.message != TOO_FEW:
                raise
            raise self._too_few(count, error.problem.span) from None

    def begin(
        self, names: tuple[str, ...], start: dict[str, Any], script: Iterable[int] = ()
    ) -> State:
        """Start from a record's start, with chance outcomes that override the generator."""
        machine = self.code(len(names)).laid_out.copy()
        machine.state, machine.manual = int(start["seed"]) & MASK, bool(start["chance"])
        if start["position"] is not None:
            start = start | {"position": json.loads(json.dumps(start["position"], default=str))}
            arrange(machine, start["position"])
        state = State(
            self,
            machine.copy(),
            History(Origin(machine, start, names, start["position"] is not None), []),
        )
        state._machine.script = deque(script)
        state._advance()
        return state

    def code(self, players: int) -> Code:
        """The Python back end for this many players."""
        if players not in self._code:
            allowed = self.ruleset.players
            if players not in allowed:
                counts = " to ".join(map(str, sorted({allowed[0], allowed[-1]})))
                counts = counts if allowed.step == 1 else " or ".join(map(str, allowed))
                raise UsageError(f"{self.name} is for {counts} players, not {players}")
            self._code[players] = Code(self.ruleset, int(players))
        return self._code[players]

    def movers(self, names: tuple[str, ...]) -> dict[Viewer, MoveMaker]:
        """What words things for each viewer, at a table with these names."""
        if (found := self._movers.get(names)) is None:
            if len(self._movers) > 500:
                self._movers.clear()
            code = self.code(len(names))
            viewers: list[Viewer] = [*range(len(names)), None, "all"]
            found = self._movers[names] = {v: MoveMaker(Wording(code, names, v)) for v in viewers}
        return found

    def mover(self, names: tuple[str, ...], viewer: Viewer) -> MoveMaker:
        return self.movers(names)[viewer]

    def card_key(self, card: int) -> tuple[str, int]:
        """A card's name, and which copy it is."""
        return self._card_keys[card]

    @cached_property
    def _card_keys(self) -> list[tuple[str, int]]:
        return [(design.name, copy) for design in self.cards for copy in range(design.copies)]

    @cached_property
    def fingerprint(self) -> str:
        """The same for two games with the same files and options."""
        return fingerprint(self.stored)

    def shape(self, players: int) -> str:
        """The same for two programs whose machines can be exchanged."""
        layout = self.code(players).layout
        pauses = [
            (type(p).__name__, [v.id for v in p.live]) for p in layout.program.pauses.values()
        ]
        return fingerprint([pauses, layout.memory, layout.kinds])

    def __repr__(self) -> str:
        return f"<Game {self.name}>"

    def __deepcopy__(self, memo: dict[int, Any]) -> Game:
        return self

    def _names(self, count: int, names: Sequence[str] | None) -> tuple[str, ...]:
        self.code(count)
        if names is not None and len(names) != count:
            raise UsageError(f"{count} players need {count} names, not {len(names)}")
        return tuple(
            printable(str(name)) for name in names or (f"Player {n + 1}" for n in range(count))
        )

    def _can_seat(self, count: int) -> bool:
        try:
            self.begin(self._names(count, None), {"seed": "0", "chance": False, "position": None})
        except PlayError as error:
            return error.problem.message != TOO_FEW
        return True

    def _too_few(self, count: int, step: Span) -> LoadError:
        hint = f"the set-up runs out at {step}; add cards"
        if self.players:
            hint += f", or seat {' or '.join(map(str, self.players))}"
        message = f"{self.ruleset.symbols.card_count} cards are too few for {count} players"
        return LoadError([Problem(self.ruleset.cards_span, message, hint)])


def fingerprint(data: object) -> str:
    return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()
