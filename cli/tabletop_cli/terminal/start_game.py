"""The three ways to a game in progress: a new deal, a scenario, and a save."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

import tabletop
from tabletop import RecordError, State, TabletopError, UsageError
from tabletop.did_you_mean import suggest
from tabletop.match.match import HUMAN
from tabletop.match.saves import read_save, read_without_bots
from tabletop_cli import options
from tabletop_cli.terminal.autosave import saves_in

OPPONENT = "normal"


def refuse(given: dict[str, object], reason: str) -> None:
    """Refuse the flags that were given though they cannot apply."""
    if flags := [flag for flag, value in given.items() if value is not None]:
        raise UsageError(f"leave out {' and '.join(flags)}: {reason}")


def seats_for(game: tabletop.Game, seats: str | None, players: int | None) -> list[str]:
    listed = options.seating(game, seats, players, HUMAN, OPPONENT)
    known = [HUMAN, *game.plugins.words.bots]
    for kind in (seat.partition(":")[0] for seat in listed):
        if kind.lower() not in known:
            advice = suggest(kind, known) or "see `tabletop plugins` for the bots"
            raise UsageError(f'a seat takes "human" or a bot, not "{kind}"; {advice}')
    return listed


def names_for(names: str | None, count: int) -> list[str]:
    """The names given, from the first seat on, and the usual ones for the rest."""
    given = [name.strip() for name in names.split(",")] if names else []
    if len(given) > count:
        raise UsageError(f"--names has {len(given)} names, but only {count} play")
    given += [""] * (count - len(given))
    found = [name or f"Player {seat + 1}" for seat, name in enumerate(given)]
    if len(set(found)) < count:
        raise UsageError("--names has a name twice")
    return found


def from_scenario(
    reference: str,
    game: str | None,
    seats: str | None,
    players: int | None,
    names: str | None,
    seed: int | None,
    plugins: Sequence[Path],
) -> tuple[State, list[str]]:
    """Start at a scenario's position. Unless told otherwise, you sit where the move is."""
    from tabletop.testing import load_scenario

    scenario = load_scenario(reference, plugins)
    if game is not None and tabletop.load(game, plugins=plugins).name != scenario.game.name:
        raise UsageError(f"that scenario is for {scenario.game.name}, not for {game}")
    listed = seats_for(scenario.game, seats, players if seats or players else scenario.players)
    if len(listed) != scenario.players:
        raise UsageError(f"that scenario is for {scenario.players} players, not {len(listed)}")
    state = scenario.start(names_for(names, len(listed)), seed)
    if seats is None and state.waiting:
        listed.insert(state.waiting[0], listed.pop(0))
    return state, listed


def find_save(name: str | None, plugins: Sequence[Path], *kinds: str) -> Path:
    """The save with this path; else the last one played, of the game with this name if any."""
    if name is not None and _is_save(name):
        return Path(name)
    game = None if name is None else tabletop.load(name, plugins=plugins)
    if not (found := saves_in(*kinds, game=game)):
        what = "unfinished game" if kinds == ("unfinished",) else "saved game"
        of = f" of {game.name}" if game else ""
        raise TabletopError(f"there is no {what}{of}; start one with `tabletop play GAME`")
    return found[0]


def _is_save(name: str) -> bool:
    suffix = Path(name).suffix.lower()
    return suffix == ".json" or (suffix not in (".yaml", ".yml") and Path(name).is_file())


def from_save(path: Path, seats: str | None, plugins: Sequence[Path]) -> tuple[State, list[str]]:
    save = read_save(path) if seats is None else read_without_bots(path)
    state = save.state(plugins)
    if save.record["start"]["chance"]:
        reason = "it leaves its draws to a program, so nobody would deal"
        raise RecordError(f"{path} is damaged: {reason}; `tabletop replay` can show it")
    if seats is not None and (count := len(seats.split(","))) != state.players:
        raise UsageError(f"that game has {state.players} players, but --seats names {count}")
    if len(save.seats) != state.players:
        raise RecordError(f"{path} is damaged: its seats do not fit its players")
    return state, seats_for(state.game, seats or ",".join(save.seats), None)
