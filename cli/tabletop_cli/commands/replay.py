"""`tabletop replay`."""

from __future__ import annotations

from typing import Annotated

import typer

from tabletop.did_you_mean import suggest
from tabletop.errors import UsageError
from tabletop_cli.options import Plugins


def command(
    file: Annotated[
        str | None,
        typer.Argument(metavar="FILE", help="A save. The default is the last game played."),
    ] = None,
    seat: Annotated[
        str | None,
        typer.Option(
            "--seat",
            metavar="SEAT",
            help="See it as this seat (from 0) or this name. The default is your own seat.",
        ),
    ] = None,
    everything: Annotated[bool, typer.Option("--all", help="Show every card.")] = False,
    plain: Annotated[bool, typer.Option("--plain", help="Print it line by line.")] = False,
    plugin: Plugins = None,
) -> None:
    """Step through a saved game, as one seat saw it or with every card shown."""
    from tabletop.match.match import HUMAN
    from tabletop.match.saves import blaming, read_without_bots
    from tabletop_cli.terminal import replay_viewer, start_game
    from tabletop_cli.terminal.line_printer import has_full_screen

    if everything and seat is not None:
        raise UsageError("give --seat or --all, not both")
    plugins = plugin or []
    save = read_without_bots(start_game.find_save(file, plugins, "unfinished", "finished"))
    with blaming(save.name):
        states, failure = replay_viewer.states_of(save.record, plugins)
    names = states[0].names
    sitters = enumerate(save.seats[: len(names)])
    people = [number for number, sitter in sitters if sitter.lower() == HUMAN]
    viewer: int | str | None = people[0] if len(people) == 1 else None
    if everything or seat is not None:
        viewer = _viewer("all" if seat is None else seat, names)
    if plain or not has_full_screen():
        replay_viewer.print_replay(states, viewer)
    else:
        from tabletop_cli.terminal.full_screen.textual_app import run

        run(replay_viewer.Replay(states, viewer))
    if failure:
        raise failure


def _viewer(seat: str, names: tuple[str, ...]) -> int | str:
    known: dict[str, int | str] = {name.casefold(): number for number, name in enumerate(names)}
    known |= {str(number): number for number in range(len(names))} | {"all": "all"}
    if seat.casefold() not in known:
        choices = [*map(str, range(len(names))), *names]
        raise UsageError(f'there is no seat "{seat}"', suggest(seat, choices))
    return known[seat.casefold()]
