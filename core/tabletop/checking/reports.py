"""Checking the files that were named, each with its game."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from tabletop.checking.advice import advise, warning
from tabletop.checking.spare import spare_problems
from tabletop.checking.subjects import CARD_SET, LIBRARY, RULESET, Subject, games_of, identify
from tabletop.checking.trial import try_out
from tabletop.engine.game import Game
from tabletop.errors import LoadError, PlayError, Problem
from tabletop.language import schema
from tabletop.language.compiler import compile_game
from tabletop.language.sources import Sources
from tabletop.language.validation import conform
from tabletop.loading import plugins_with


@dataclass(frozen=True, slots=True)
class Request:
    """How to check. `game` is for card sets that name none; `games` is how many to play."""

    game: str | None = None
    cards: Sequence[str] = ()
    options: Mapping[str, object] = field(default_factory=dict)
    plugins: Sequence[Path] = ()
    players: int | None = None
    seed: int = 0
    games: int | None = None


@dataclass(slots=True)
class Report:
    """What was found in one file, with one game. `paths` are all the files that were read."""

    file: str
    kind: str = ""
    game: Game | None = None
    players: tuple[int, ...] = ()
    games: int = 0
    problems: list[Problem] = field(default_factory=list)
    failures: dict[Problem, PlayError] = field(default_factory=dict)
    paths: set[Path] = field(default_factory=set)

    @property
    def errors(self) -> list[Problem]:
        return [problem for problem in self.problems if problem.severity == "error"]


def check(files: Iterable[str], request: Request) -> list[Report]:
    """Check each file. A ruleset among them is the game of the card sets that name none."""
    words = plugins_with(request.plugins).words
    found: list[Subject | Report] = []
    for file in dict.fromkeys(files):
        try:
            found.append(identify(file, words))
        except LoadError as error:
            found.append(Report(file, problems=list(error.problems), paths={Path(file)}))
    rulesets = [item.name for item in found if isinstance(item, Subject) and item.kind == RULESET]
    return [
        report
        for item in found
        for report in ([item] if isinstance(item, Report) else _reports(item, request, rulesets))
    ]


def _reports(subject: Subject, request: Request, beside: list[str]) -> list[Report]:
    alone = Report(subject.name, subject.kind, paths={Path(subject.name)})
    try:
        own = subject.kind == RULESET
        games = [subject.name] if own else games_of(subject, request.game, beside)
    except LoadError as error:
        games, alone.problems = [], list(error.problems)
    if games:
        return [_report(subject, game, request) for game in games]
    if isinstance(subject.root.value, dict):
        form = schema.LIBRARY if subject.kind == LIBRARY else schema.CARD_SET
        alone.problems += conform(subject.root, form, f"a {subject.kind}", mend=False)
    return [alone]


def _report(subject: Subject, ruleset: str, request: Request) -> Report:
    host = plugins_with(request.plugins)
    report, sources = Report(subject.name, subject.kind), Sources(host.words)
    sources.adopt(subject.name, subject.sources)
    try:
        name = sources.find(ruleset, game=True)
        given = [subject.name] if subject.kind == CARD_SET else request.cards
        sets = [sources.find(path) for path in given] or None
        if subject.kind == LIBRARY:
            sources.libraries.append(subject.name)
        compiled = compile_game(sources, name, sets, request.options)
        report.game = Game(compiled, sources.pack(name, sets), host)
        own = {subject.name, *(file for file in sources.files if not sources.is_bundled(file))}
        report.problems += spare_problems(compiled.rules, own | set(sets or ()))
        report.problems += advise(compiled)
        _play(report, report.game, request)
    except LoadError as error:
        report.problems += error.problems
    report.paths = sources.paths
    return report


def _play(report: Report, game: Game, request: Request) -> None:
    try:
        if request.players is not None or not game.players:
            game.start(request.players, request.seed)  # says so if the cards are too few
        report.players = game.players if request.players is None else (request.players,)
    except PlayError as error:
        report.failures[error.problem] = error
    else:
        trial = try_out(game, report.players, request.seed, request.games)
        report.games, report.failures = trial.games, trial.failures
        if trial.unfinished == trial.games > 0:
            limit = f"{game.ruleset.program.max_moves:,} moves"
            hint = "check its `until`; if games really are that long, raise `max_moves`"
            spot = game.ruleset.root["play"].named_at
            report.problems.append(warning(spot, f"no trial game ended within {limit}", hint))
    report.problems += report.failures
