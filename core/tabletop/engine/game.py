"""A loaded `Game` and the `State` of one in progress, as programs use them.

Each gives the other, so they share a file. The work is the `Referee`'s.
"""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tabletop.backends.python.code import Code
from tabletop.backends.rng import MASK
from tabletop.bitmasks import seats_of
from tabletop.card_design import Design, TraitValue
from tabletop.checksums import fingerprint
from tabletop.engine import views
from tabletop.engine.history import History, Origin
from tabletop.engine.knowledge.tracking import Forgets
from tabletop.engine.moves import Move, MoveMaker
from tabletop.engine.records import seed_or_random
from tabletop.engine.referee import Referee
from tabletop.engine.score_sheet import score_sheet
from tabletop.engine.view_types import LogEntry, SeatScore, View
from tabletop.engine.wording import Viewer, Wording
from tabletop.errors import IllegalMove, LoadError, PlayError, Problem, Span, UsageError, printable
from tabletop.faces.look import Look
from tabletop.language.ruleset import Ruleset
from tabletop.language.symbols.symbols import Edition
from tabletop.plugins.host import Plugins

if TYPE_CHECKING:
    from fractions import Fraction


class Game:
    """Rules, cards and options together. It never changes, so any number of states can share it.

    Its public members are those in docs/python.md. The rest are the engine's own.
    """

    def __init__(
        self,
        ruleset: Ruleset,
        files: dict[str, Any],
        plugins: Plugins,
        paths: tuple[Path, ...] = (),
    ) -> None:
        self.ruleset, self.plugins = ruleset, plugins
        needs = sorted(ruleset.symbols.plugins_used - {"tabletop"})
        self.stored = files | {"options": self.options, "plugins": needs}
        if ruleset.symbols.edition > Edition.FIRST:  # the first is stored without a number
            self.stored["edition"] = int(ruleset.symbols.edition)
        self.paths = paths  # the files that it was read from
        self._code: dict[int, Code] = {}
        self._makers: dict[tuple[str, ...], dict[Viewer, MoveMaker]] = {}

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
            if error.problem.code != "too-few-cards":
                raise
            raise self._too_few(count, error.problem.span) from None

    def begin(
        self, names: tuple[str, ...], start: dict[str, Any], script: Iterable[int] = ()
    ) -> State:
        """Start from a record's start, with chance outcomes that override the generator."""
        machine = self.code(len(names)).laid_out.copy()
        machine.state, machine.manual = int(start["seed"]) & MASK, bool(start["chance"])
        if start["position"] is not None:
            from tabletop.engine.positions import arrange  # it brings in a part of the checker

            start = start | {"position": json.loads(json.dumps(start["position"], default=str))}
            arrange(machine, start["position"])
        state = self.resume(Origin(machine, start, names, start["position"] is not None))
        referee_of(state).begin(script)
        return state

    def resume(self, origin: Origin) -> State:
        """A state that stands exactly at this origin."""
        makers = self._move_makers(origin.names)
        return State(self, Referee(origin.machine.copy(), History(origin, []), makers, self.stored))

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

    def _move_makers(self, names: tuple[str, ...]) -> dict[Viewer, MoveMaker]:
        """What words things for each viewer, at a table with these names."""
        if (found := self._makers.get(names)) is None:
            if len(self._makers) > 500:
                self._makers.clear()
            code = self.code(len(names))
            viewers: list[Viewer] = [*range(len(names)), None, "all"]
            found = self._makers[names] = {v: MoveMaker(Wording(code, names, v)) for v in viewers}
        return found

    @cached_property
    def fingerprint(self) -> str:
        """The same for two games with the same files and options."""
        return fingerprint({key: part for key, part in self.stored.items() if key != "edition"})

    @cached_property
    def stored_key(self) -> str:
        """The same for two games with the same files, options and edition."""
        return fingerprint(self.stored)

    @property
    def source_key(self) -> str | None:
        """The `stored_key`, if the files alone decide the program: a plugin can change."""
        return None if self.stored["plugins"] or self.plugins.files else self.stored_key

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
            return error.problem.code != "too-few-cards"
        return True

    def _too_few(self, count: int, step: Span) -> LoadError:
        hint = f"the set-up runs out at {step}; add cards"
        if self.players:
            hint += f", or seat {' or '.join(map(str, self.players))}"
        message = f"{self.ruleset.symbols.card_count} cards are too few for {count} players"
        return LoadError([Problem("too-few-cards", self.ruleset.cards_span, message, hint)])


@dataclass(frozen=True, slots=True)
class Outcome:
    """One thing that chance can do: draw the card with this name, or give this number."""

    value: str | int
    odds: Fraction


class State:
    """A whole game, secrets and all. Show a seat only its `view`, `log` and `moves`."""

    __slots__ = ("_referee", "game")

    def __init__(self, game: Game, referee: Referee) -> None:
        self.game, self._referee = game, referee

    @property
    def players(self) -> int:
        return self._referee.machine.layout.players

    @property
    def names(self) -> tuple[str, ...]:
        """What logs call each seat."""
        return self._referee.history.origin.names

    @property
    def over(self) -> bool:
        return self._referee.machine.over

    @property
    def unfinished(self) -> bool:
        """Whether the game was stopped at its length cap, and scored as it stood."""
        return self._referee.machine.unfinished

    @property
    def waiting(self) -> list[int]:
        """Every seat that may move now."""
        return list(seats_of(self._referee.machine.waiting))

    @property
    def scores(self) -> list[int]:
        """Each seat's points. Before the end, as things stand, secrets included."""
        machine = self._referee.machine
        return list(machine.scores if machine.over else self._referee.reading(machine.judge)[0])

    @property
    def winners(self) -> list[int]:
        """The winning seats; none until the game is over."""
        return list(seats_of(self._referee.machine.winners))

    def score_sheet(self) -> list[SeatScore]:
        """For each seat its `total`, its points by `lines`, and the points of its `cards`."""
        referee = self._referee
        return referee.reading(lambda: score_sheet(referee.machine, referee.wording(None)))

    def moves(self, seat: int) -> list[Move]:
        """What a seat can do now: nothing unless it is waiting."""
        return [one.move for one in self._referee.open_moves(seat).values()]

    def play(self, seat: int, move: Move | str) -> None:
        """Play one of the seat's moves, or the one with this key. If it fails, nothing changes."""
        self._referee.play(seat, move)

    def view(self, seat: Viewer) -> View:
        """What a seat sees now. None is an onlooker, and "all" sees every card."""
        referee = self._referee
        return referee.reading(lambda: views.view(referee.machine, referee.wording(seat)))

    def log(self, seat: Viewer, start: int = 0) -> list[LogEntry]:
        """The events so far as a seat saw them, from the entry `start` on."""
        return self._referee.history.log(self._referee.wording(seat), start)

    def outcomes(self) -> list[Outcome]:
        """What chance can do, if the game was started with `chance=True` and rests there."""
        from fractions import Fraction  # with `decimal`, which nothing else at a table needs

        machine = self._referee.machine
        if len(machine.chance) < 2:
            return [
                Outcome(n, Fraction(1, count)) for count in machine.chance for n in range(count)
            ]
        counts = Counter(machine.code.card_names[card] for card in self._referee.drawable())
        return [Outcome(name, Fraction(count, counts.total())) for name, count in counts.items()]

    def happen(self, outcome: Outcome | str | int) -> None:
        """Let one of the `outcomes` happen, given itself or its value."""
        referee, value = self._referee, outcome.value if isinstance(outcome, Outcome) else outcome
        chance, names = referee.machine.chance, referee.machine.code.card_names
        if len(chance) == 2:
            if cards := [card for card in referee.drawable() if names[card] == value]:
                return referee.force(cards[0])
        elif chance and isinstance(value, int) and 0 <= value < chance[0]:
            return referee.force(~value)
        raise IllegalMove(f"chance cannot give {value!r} now")

    def copy(self) -> State:
        """A state that goes its own way from here."""
        return State(self.game, self._referee.copy())

    def resample(
        self, seat: int, seed: int | None = None, *, forgets: Forgets | None = None
    ) -> State:
        """A new state that this seat cannot tell from this one.

        It depends only on what the seat knows and on the seed, and starts a new record.
        `forgets(name, seen_at, now)` can say that the seat has lost track of a card.
        """
        if not isinstance(viewer := self._referee.wording(seat).viewer, int):
            raise UsageError("only a seat can resample")
        return State(self.game, self._referee.resample(viewer, seed_or_random(seed), forgets))

    def record(self) -> dict[str, Any]:
        """The game so far as plain JSON data, for `tabletop.replay`. It holds every secret."""
        return self._referee.record()

    def __repr__(self) -> str:
        standing = "over" if self.over else f"waiting for {self.waiting}"
        return f"<State of {self.game.name}: {standing}>"

    def __deepcopy__(self, memo: dict[int, Any]) -> State:
        return self.copy()

    __copy__ = copy


def referee_of(state: State) -> Referee:
    """The one way in to a state, for the rest of Tabletop. It is not public."""
    return state._referee  # noqa: SLF001
