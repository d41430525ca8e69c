"""`tabletop play`."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tabletop.errors import UsageError, printable
from tabletop.presets import usual_preset
from tabletop.shell_words import quote
from tabletop_cli import options as shared
from tabletop_cli.options import Cards, Force, Options, Players, Plugins, Preset, Seed
from tabletop_cli.outside_warning import warn_of_outside_sheets
from tabletop_cli.trap_warning import warn_of_traps

if TYPE_CHECKING:
    from tabletop import State


def command(
    game: Annotated[
        str | None,
        typer.Argument(
            metavar="GAME", help="A ruleset's path or bundled name; with --resume, also a save."
        ),
    ] = None,
    seats: Annotated[
        str | None,
        typer.Option(
            metavar="WHO,WHO…",
            help="Who sits where: human, or a bot such as easy, normal, hard, greedy or random.",
        ),
    ] = None,
    names: Annotated[
        str | None, typer.Option(metavar="NAME,NAME…", help="What to call the players.")
    ] = None,
    players: Players = None,
    seed: Seed = None,
    cards: Cards = None,
    option: Options = None,
    preset: Preset = None,
    plugin: Plugins = None,
    plain: Annotated[
        bool, typer.Option("--plain", help="Print line by line, and read the numbers of moves.")
    ] = False,
    resume: Annotated[
        bool, typer.Option("--resume", help="Go on with the last unfinished game, or this save.")
    ] = False,
    scenario: Annotated[
        str | None,
        typer.Option("--from", metavar="FILE[::NAME]", help="Start from a scenario's position."),
    ] = None,
    output: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Keep the save in this file.")
    ] = None,
    force: Force = False,
) -> None:
    """Play a game, against bots or with friends at one keyboard. Every move is saved."""
    from tabletop_cli.terminal import start_game
    from tabletop_cli.terminal.line_printer import has_full_screen

    plugins, path, warned = plugin or [], output, False
    fixed: dict[str, object] = {"--cards": cards or None, "--option": option or None}
    fixed["--preset"], full = preset, not plain and has_full_screen()
    if resume:
        fixed |= {"--players": players, "--seed": seed, "--names": names, "--from": scenario}
        start_game.refuse(fixed, "a resumed game goes on as it was saved")
        source = start_game.find_save(game, plugins, "unfinished")
        state, sitters = start_game.from_save(source, seats, plugins)
        if seats is None:
            sitters, warned = _with_limits(sitters)
        path = output or source
    elif scenario is not None:
        start_game.refuse(fixed, "a scenario names its own cards and options")
        state, sitters = start_game.from_scenario(
            scenario, game, seats, players, names, seed, plugins
        )
    elif game is None:
        raise UsageError("name a game, as in `tabletop play draft`; `tabletop list` shows them all")
    elif game.lower().endswith(".json"):
        raise UsageError(f"to go on with a save, run: tabletop play --resume {quote(game)}")
    else:
        loaded = shared.load(game, cards, option, plugin, preset)
        if full and preset is None and (usual := usual_preset(loaded)):
            loaded = shared.load(game, cards, option, plugin, usual)
        sitters = start_game.seats_for(loaded, seats, players)
        state = loaded.start(len(sitters), seed, names=start_game.names_for(names, len(sitters)))
    if output is not None:
        shared.refuse_to_replace(output, force)
    warned |= warn_of_outside_sheets(state.game)
    warned |= warn_of_traps(state.game)
    must_save, seeded = output is not None, seed is not None
    _sit_down(state, sitters, path, full, must_save, warned, seeded)


def _with_limits(saved: list[str]) -> tuple[list[str], bool]:
    """A save's seats with no bot that could think for long, and whether a warning was needed."""
    from tabletop.match.saved_bots import LONGEST, limited

    if (seats := list(map(limited, saved))) != saved:
        note = (
            f"warning: a bot from a save thinks for at most {LONGEST} seconds a move."
            f" To lift that, give --seats {quote(','.join(saved))}"
        )
        print(printable(note), file=sys.stderr, flush=True)
    return seats, seats != saved


def _sit_down(
    state: State,
    seats: list[str],
    path: Path | None,
    full: bool,
    must_save: bool,
    warned: bool,
    seeded: bool,
) -> None:
    from tabletop import TabletopError
    from tabletop_cli.terminal.autosave import Autosave
    from tabletop_cli.terminal.line_printer import Printer
    from tabletop_cli.terminal.session import PACE, Session

    save, is_typed = Autosave(state.game, path), sys.stdin is not None and sys.stdin.isatty()
    if warned and full:  # the table would cover the warning at once
        print("Press Enter to play, or Ctrl-C to stop.", file=sys.stderr, flush=True)
        sys.stdin.readline()
    session = Session(
        state, seats, save, pace=PACE if full else 0, seeded=seeded, skips_forced=is_typed
    )
    if must_save and save.trouble:
        raise TabletopError(save.trouble)
    if full:
        from tabletop_cli.terminal.full_screen.game_screen import LiveTable
        from tabletop_cli.terminal.full_screen.textual_app import run

        run(LiveTable(session))
        if session.state.over:
            Printer(state.game).score_sheet(session.view(), session.state.score_sheet())
    else:
        from tabletop_cli.terminal.plain_mode import PlainTable

        PlainTable(session).run()
    print(printable(save.advice(session.state.over)), file=sys.stderr)
