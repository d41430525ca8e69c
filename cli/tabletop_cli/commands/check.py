"""`tabletop check`: every error and warning in some files, at once."""

from __future__ import annotations

import os
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from tabletop.errors import Problem, printable
from tabletop.phrases import counted
from tabletop_cli import options, print_options
from tabletop_cli.error_messages import explain

if TYPE_CHECKING:
    from tabletop.checking.check_files import Report

_POLL = 0.3
_Stamps = dict[Path, tuple[int, int] | None]


def command(
    files: Annotated[
        list[str],
        typer.Argument(
            metavar="FILE...", help="Rulesets, card sets, spreadsheets, libraries or scenarios."
        ),
    ],
    game: print_options.SetsGame = None,
    cards: options.Cards = None,
    option: options.Options = None,
    plugin: options.Plugins = None,
    players: options.Players = None,
    seed: options.Seed = None,
    games: Annotated[
        int | None,
        typer.Option("--games", min=0, help="How many trial games to play.", show_default="a few"),
    ] = None,
    watch: Annotated[bool, typer.Option("--watch", help="Check again at every save.")] = False,
    explaining: Annotated[
        bool, typer.Option("--explain", help="Say how each card's sentence was understood.")
    ] = False,
    as_json: options.AsJson = False,
) -> None:
    """Find the mistakes in game files, and play a few games to find more."""
    from tabletop.checking.check_files import Trials, check
    from tabletop.checking.game_for_file import Request

    request = Request(game, cards or (), options.settings(option), plugin or ())

    def run() -> list[Report]:
        reports = check(files, request, Trials(players, seed or 0, games))
        _show(reports, as_json, explaining)
        return reports

    if watch:
        _watch(run)
    elif any(report.errors for report in run()):
        raise typer.Exit(1)


def _show(reports: list[Report], as_json: bool, explaining: bool) -> None:
    problems = list(dict.fromkeys(p for report in reports for p in report.problems))
    failures = {p: error for report in reports for p, error in report.failures.items()}
    if as_json:
        records = {p: record for report in reports for p, record in _records(report).items()}
        listed = [p.to_json() | ({"record": records[p]} if p in records else {}) for p in problems]
        files = [_facts(report) | _sentences(report, explaining) for report in reports]
        ok = not any(report.errors for report in reports)
        options.print_json({"version": 1, "ok": ok, "problems": listed, "files": files})
    else:
        for problem in problems:
            text = explain(failures[problem]) if problem in failures else str(problem)
            print(printable(text), end="\n\n", file=sys.stderr)
        for report in reports:
            for card in _sentences(report, explaining).get("sentences", ()):
                print(printable("{card}: {text}\n  = {understood}".format_map(card)))
            print(printable(_summary(report)))
    sys.stdout.flush()


def _records(report: Report) -> dict[Problem, object]:
    """A record holds every file, so there is none of a game with a spreadsheet from elsewhere."""
    from tabletop.loading import sheets_from_outside

    private = report.game and sheets_from_outside(report.game)
    return {p: None if private else error.record for p, error in report.failures.items()}


def _sentences(report: Report, wanted: bool) -> dict[str, list[dict[str, Any]]]:
    if not wanted:
        return {}
    from tabletop.checking.sayings import explained

    found = explained(report.game.ruleset) if report.game else ()
    cards = (
        {"card": card, "file": span.file, "line": span.line, "text": text, "understood": understood}
        for card, span, text, understood in found
    )
    return {"sentences": list(cards)}


def _facts(report: Report) -> dict[str, Any]:
    game = report.game
    return {
        "file": report.file,
        "kind": report.kind or None,
        "ok": not report.errors,
        "game": game and game.name,
        "cards": game and game.ruleset.symbols.card_count,
        "designs": game and len(game.cards),
        "players": list(report.players),
        "games": report.games,
    }


def _tally(problems: list[Problem]) -> str:
    kinds = [problem.severity for problem in dict.fromkeys(problems)]
    counts = [counted(kinds.count(k), k) for k in ("error", "warning") if k in kinds]
    return ", ".join(counts) or "ok"


def _summary(report: Report) -> str:
    line, game = f"{report.file}: {_tally(report.problems)}.", report.game
    if report.errors or not report.players or game is None:
        unsure = report.kind == "library" and not report.errors
        return line + " Only its form was checked: name its game to check the rest." * unsure
    seats = "-".join(map(str, sorted({report.players[0], report.players[-1]})))
    cards = counted(game.ruleset.symbols.card_count, "card")
    most = game.ruleset.players[-1]
    short = f" (too few cards for {most})" if most not in game.players else ""
    return (
        f"{line} {game.name}, {cards} of {counted(len(game.cards), 'design')}, "
        f"{seats} player{'s' * (seats != '1')}{short}, {counted(report.games, 'trial game')}."
    )


def _stamps(paths: set[Path]) -> _Stamps:
    def stamp(path: Path) -> tuple[int, int] | None:
        try:
            status = os.stat(path)
        except (OSError, ValueError):
            return None
        return status.st_mtime_ns, status.st_size

    return {path: stamp(path) for path in paths}


def _watch(run: Callable[[], list[Report]]) -> None:
    paths: set[Path] = set()
    try:
        while True:
            before = _stamps(paths)  # taken first, so that a save during the check is not missed
            paths |= {path for report in run() for path in report.paths}
            before = _stamps(paths) | before
            print("Watching for changes. Ctrl-C stops.", file=sys.stderr, flush=True)
            while _stamps(paths) == before:
                time.sleep(_POLL)
            time.sleep(_POLL)  # an editor may save in several writes
            print(f"\n--- {time.strftime('%H:%M:%S')} ---", file=sys.stderr)
    except KeyboardInterrupt:
        return
