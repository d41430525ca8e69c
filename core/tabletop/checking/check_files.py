"""Checking the files that were named, each with its game."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from tabletop.checking.file_kinds import LIBRARY, RULESET, SCENARIOS, Subject, games_of, identify
from tabletop.checking.game_for_file import Request, load_with
from tabletop.checking.lints import lint, warning
from tabletop.checking.misspellings import lone_spellings
from tabletop.checking.trial_games import try_out
from tabletop.checking.unused import unused_problems
from tabletop.engine.game import Game
from tabletop.errors import LoadError, PlayError, Problem, Severity
from tabletop.language.game_files import Sources
from tabletop.language.schema import definitions
from tabletop.language.schema.validation import conform
from tabletop.loading import plugins_with


@dataclass(frozen=True, slots=True)
class Trials:
    """Which trial games to play. By default a few, with the fewest and the most players."""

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


def check(files: Iterable[str], request: Request, trials: Trials) -> list[Report]:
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
        for report in (
            [item] if isinstance(item, Report) else _reports(item, request, trials, rulesets)
        )
    ]


def _reports(subject: Subject, request: Request, trials: Trials, beside: list[str]) -> list[Report]:
    alone = Report(subject.name, subject.kind, paths={Path(subject.name)})
    if subject.kind == SCENARIOS:
        return [_scenarios(alone, request)]
    try:
        own = subject.kind == RULESET
        games = [subject.name] if own else games_of(subject, request.game, beside)
    except LoadError as error:
        games, alone.problems = [], list(error.problems)
    if games:
        return [_report(subject, game, request, trials) for game in games]
    alone.problems += [*subject.sources.bad_cells, *subject.sources.remarks]
    if isinstance(subject.root.value, dict):
        form = definitions.LIBRARY if subject.kind == LIBRARY else definitions.CARD_SET
        alone.problems += conform(subject.root, form, f"a {subject.kind}", mend=False)
    alone.problems = subject.sources.quotable(alone.problems)
    return [alone]


def _report(subject: Subject, ruleset: str, request: Request, trials: Trials) -> Report:
    report, sources = Report(subject.name, subject.kind), Sources(subject.sources.words)
    try:
        opened = load_with(subject, ruleset, request, sources)
        game = report.game = opened.game
        report.problems += unused_problems(game.ruleset.symbols, _own(subject, sources))
        report.problems += lint(game.ruleset)
        if not opened.sets and game.players:
            report.problems += _unseated(game)
        _play(report, game, trials)
    except LoadError as error:
        report.problems += error.problems
    report.problems += sources.remarks
    report.problems += lone_spellings(report.errors, sources, _own(subject, sources))
    report.problems, report.paths = sources.quotable(report.problems), sources.paths
    return report


def _own(subject: Subject, sources: Sources) -> set[str]:
    """The files that whoever checks this one can change."""
    return {subject.name, *(file for file in sources.files if not sources.is_bundled(file))}


def _scenarios(report: Report, request: Request) -> Report:
    """Set up each scenario's position. Playing its moves is for `tabletop test`."""
    from tabletop.testing import load_scenarios

    scenarios = []
    with _noted(report):
        scenarios = load_scenarios(report.file, request.plugins)
    for scenario in scenarios:
        with _noted(report):
            scenario.start()
    report.paths |= {Path(problem.span.file) for problem in report.problems}
    return report


@contextmanager
def _noted(report: Report) -> Iterator[None]:
    try:
        yield
    except LoadError as error:
        report.problems += error.problems
    except PlayError as error:
        report.problems.append(error.problem)


def _unseated(game: Game) -> Iterator[Problem]:
    """A card set may seat fewer, but a game's own cards should seat all that it says."""
    declared = game.ruleset.players
    if short := [count for count in declared if count not in game.players]:
        message = f"the set-up runs out of cards with {', '.join(map(str, short))} players"
        hint = "add cards, deal fewer, or change `players`"
        severity: Severity = "error" if declared[0] in short else "warning"
        yield Problem("too-few-cards", game.ruleset.root["players"].span, message, hint, severity)


def _play(report: Report, game: Game, trials: Trials) -> None:
    try:
        if trials.players is not None or not game.players:
            game.start(trials.players, trials.seed)  # says so if the cards are too few
        report.players = game.players if trials.players is None else (trials.players,)
    except PlayError as error:
        report.failures[error.problem] = error
    else:
        trial = try_out(game, report.players, trials.seed, trials.games)
        report.games, report.failures = trial.games, trial.failures
        report.problems += [*trial.unguessable, *trial.telling, *trial.advice]
        if trial.unfinished == trial.games > 0:
            limit = f"{game.ruleset.program.max_moves:,} moves"
            hint = "check its `until`; if games really are that long, raise `max_moves`"
            span = game.ruleset.root["play"].named_at
            report.problems.append(
                warning("endless-game", span, f"no trial game ended within {limit}", hint)
            )
    report.problems += report.failures
