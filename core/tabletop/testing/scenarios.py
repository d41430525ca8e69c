"""Scenarios: a position, some moves and what is expected, written in YAML."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from tabletop.engine.game import Game, State
from tabletop.engine.positions import BadPosition
from tabletop.errors import (
    BadOption,
    IllegalMove,
    LoadError,
    PlayError,
    Problem,
    Span,
    TabletopError,
    UsageError,
    mistake,
    no_such_seat,
    unknown,
)
from tabletop.language.game_files import Sources
from tabletop.language.schema.definitions import FORMAT
from tabletop.language.schema.validation import conform
from tabletop.loading import PathLike, load, plugins_with
from tabletop.source.nodes import Node
from tabletop.source.own_files import parse_own, read_own_text
from tabletop.testing.expectations import unmet
from tabletop.testing.playtest import SEED, Playtest, seat_names, seats_needed
from tabletop.testing.schema import MAX_SCENARIOS, SCENARIOS


class ScenarioFailed(TabletopError, AssertionError):
    """The game did not go as expected. `working` explains the score at that point."""

    def __init__(self, problems: Iterable[Problem], working: str) -> None:
        self.problems, self.working = tuple(problems), working
        super().__init__(self.problems, working)

    def __str__(self) -> str:
        return "\n\n".join([*map(str, self.problems), f"The score's working:\n{self.working}"])


@dataclass(slots=True)
class _File:
    """A file of scenarios, which loads each game that they need once."""

    name: str
    root: Node
    plugins: tuple[PathLike, ...]
    games: dict[str, Game] = field(default_factory=dict)

    def game_of(self, scenario: Node) -> Game:
        listed = scenario.get("cards") or self.root.get("cards")
        sets = listed.items if listed else []
        options = _section(self.root, "options") | _section(scenario, "options")
        key = repr(([node.text for node in sets], {k: n.value for k, n in options.items()}))
        if key not in self.games:
            self.games[key] = self._load(sets, options)
        return self.games[key]

    def _load(self, sets: list[Node], options: dict[str, Node]) -> Game:
        sources = Sources(plugins_with(self.plugins).words)
        parent = sources.find(self.name)
        sources.read(parent)
        game = self.root["game"]
        ruleset = sources.find(game.text, game.span, parent, game=True)
        cards = [sources.find(node.text, node.span, parent) for node in sets]
        chosen: dict[str, object] = {name: node.value for name, node in options.items()}
        try:
            with sources.discreet():  # to `load`, it looks as if the user had named these cards
                return load(ruleset, cards, chosen, self.plugins)
        except BadOption as error:
            raise LoadError([error.at(options[error.option].named_at)]) from None


def _section(node: Node, key: str) -> dict[str, Node]:
    return node[key].entries if key in node else {}


class Scenario:
    """One scenario of a file. `span` is where its name is written."""

    def __init__(self, file: _File, node: Node) -> None:
        self._file, self._node = file, node
        self.name, self.span = node.word("name"), node["name"].span

    @property
    def spot(self) -> Span:
        """The released name of `span`."""
        return self.span

    @property
    def game(self) -> Game:
        return self._file.game_of(self._node)

    @property
    def players(self) -> int:
        """How many play: as stated, or the fewest that the position needs."""
        if (stated := self._node.get("players")) is None:
            return seats_needed(self.game, self._node.plain().get("position", {}))
        try:
            self.game.code(int(stated.text))
        except UsageError as error:
            raise LoadError([error.at(stated.span)]) from None
        return int(stated.text)

    def start(self, names: Sequence[str] | None = None, seed: int | None = None) -> State:
        """The game at the scenario's position, before any of its moves."""
        game, players, laid = self.game, self.players, self._node.get("position")
        seed = int(self._node.word("seed", str(SEED))) if seed is None else seed
        try:
            return game.start(players, seed, names=names, position=laid.plain() if laid else None)
        except BadPosition as error:
            assert laid
            raise LoadError([error.within(laid)]) from None
        except PlayError as error:
            if laid is None:
                raise
            hint = f"add cards to play with, or a `phase`: {', '.join(game.ruleset.stages)}"
            stuck = Problem(
                "stuck-scenario", laid.named_at, "the rules cannot go on from this position", hint
            )
            raise LoadError([stuck, error.problem]) from None

    def run(self) -> Playtest:
        """Play it through. Raises `ScenarioFailed`, or `LoadError` if it cannot be set up."""
        test = Playtest(self.start(seat_names(self.players)))
        for step in self._node["moves"].items if "moves" in self._node else ():
            _insist(test, _take(test, step))
        if "expect" in self._node:
            _insist(test, unmet(test, self._node["expect"]))
        return test

    def __repr__(self) -> str:
        return f"<Scenario {self.name}>"


def _insist(test: Playtest, problems: list[Problem]) -> None:
    if problems:
        raise ScenarioFailed(problems, test.explain())


def _take(test: Playtest, step: Node) -> list[Problem]:
    """Follow one entry of `moves`, and return what went wrong."""
    if "expect" in step:
        return unmet(test, step["expect"])
    seat = int(step.word("seat")) if "seat" in step else None
    if seat is not None and seat >= test.state.players:
        return [no_such_seat(str(seat), test.state.players).at(step["seat"].span)]
    if move := step.get("refused"):
        problem = Problem(
            "not-as-expected",
            move.span,
            f'expected "{move.text}" to be refused',
            "it can be played",
        )
        return [problem] if test.fitting(move.text, seat) else []
    move = step.get("play") or step
    try:
        test.play(move.text, seat=seat)
    except IllegalMove as error:
        return [error.at(move.span)]
    except PlayError as error:
        hint = "if the position has run out of cards, add some"
        return [
            Problem("stuck-scenario", move.span, "the rules cannot go on after this move", hint),
            error.problem,
        ]
    return []


def load_scenarios(path: PathLike, plugins: Iterable[PathLike] = ()) -> list[Scenario]:
    """Read a file of scenarios. Raises `LoadError` with all that is wrong with its form."""
    name = os.fspath(path)
    root = parse_own(read_own_text(Path(name), name), name)
    _check_heading(root)
    if problems := conform(root, SCENARIOS, "a file of scenarios", mend=False) or _slips(root):
        raise LoadError(sorted(problems, key=lambda p: (p.span.line, p.span.column)))
    file = _File(name, root, tuple(plugins))
    return [Scenario(file, node) for node in root["scenarios"].items]


def load_scenario(reference: PathLike, plugins: Iterable[PathLike] = ()) -> Scenario:
    """Read `FILE::NAME`, or `FILE` alone if it holds one scenario."""
    path, _, name = os.fspath(reference).partition("::")
    scenarios = {scenario.name.casefold(): scenario for scenario in load_scenarios(path, plugins)}
    names = [scenario.name for scenario in scenarios.values()]
    if not name and len(names) > 1:
        raise UsageError(f'{path} has {len(names)} scenarios; name one, as in "{path}::{names[0]}"')
    if (found := scenarios.get((name or names[0]).casefold())) is None:
        raise unknown("scenario", name, names)
    return found


def _check_heading(root: Node) -> None:
    """Refuse at once what would otherwise bring a flood of errors, or take long to check."""
    if not root.entries.keys() & {"game", "scenarios"}:
        hint = "it needs `tabletop: 1`, a `game` and a list of `scenarios`"
        raise mistake("not-tabletop", root.span, "this is not a file of scenarios", hint)
    version = root.get("tabletop")
    if version and isinstance(version.value, int) and version.value > FORMAT:
        message = f"this file is in format {version.value}, and this Tabletop reads up to {FORMAT}"
        raise mistake("newer-format", version.span, message, "upgrade Tabletop")
    if "scenarios" in root and len(root["scenarios"].items) > MAX_SCENARIOS:
        message = f"a file can have at most {MAX_SCENARIOS:,} scenarios"
        raise mistake("limit", root["scenarios"].named_at, message, "split it into several files")


def _slips(root: Node) -> list[Problem]:
    """What the schema lets through: a name used twice, and a move that says too much or little."""
    problems: list[Problem] = []
    seen: dict[str, Node] = {}
    for scenario in root["scenarios"].items:
        name = scenario["name"]
        if (first := seen.setdefault(name.text.casefold(), scenario)) is not scenario:
            hint = f"the other is on line {first['name'].span.line}"
            problems.append(
                Problem("duplicate", name.span, f'two scenarios are called "{name.text}"', hint)
            )
        for step in scenario["moves"].items if "moves" in scenario else ():
            if isinstance(step.value, dict) and len(step.value.keys() - {"seat"}) != 1:
                problems.append(
                    Problem("misplaced", step.span, "this needs one of `play`, `refused`, `expect`")
                )
    return problems
