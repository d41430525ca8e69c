"""What `simulate` and `arena` share: their options, progress, Ctrl-C and failing games."""

from __future__ import annotations

import secrets
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Protocol, Self, TypeVar

import typer

from tabletop.errors import TabletopError, printable
from tabletop.phrases import counted
from tabletop.shell_words import quote
from tabletop_cli.outside_warning import warn_of_outside_sheets
from tabletop_cli.progress_bars import progress

if TYPE_CHECKING:
    from tabletop import Game
    from tabletop.simulation import GameFailed

INTERRUPTED = 130

Games = Annotated[int, typer.Option("--games", min=1, max=10**15, help="How many games to play.")]
Jobs = Annotated[
    int | None,
    typer.Option("--jobs", min=1, max=256, help="How many processes.", show_default="every core"),
]
Backend = Annotated[
    str,
    typer.Option(
        "--backend",
        metavar="auto|python|native",
        help="Force a back end. Only native has trained bots.",
    ),
]


class Results(Protocol):
    @property
    def games(self) -> int: ...

    def merge(self, other: Self) -> None: ...


Sum = TypeVar("Sum", bound=Results)


@dataclass(frozen=True, slots=True)
class Run:
    """How a run went. `seconds` leave out loading and compiling."""

    wanted: int
    games: int
    seconds: float
    jobs: int
    backend: str
    seed: int

    @property
    def interrupted(self) -> bool:
        return self.games < self.wanted

    def to_json(self) -> dict[str, object]:
        names = ("games", "seconds", "backend", "jobs", "seed", "interrupted")
        return {name: getattr(self, name) for name in names}

    def heading(self, game: str, players: int) -> str:
        count = f"{self.games:,}" + (f" of {self.wanted:,}" if self.interrupted else "")
        rate = self.games / max(self.seconds, 1e-9)
        return (
            f"{game}, {counted(players, 'player')}: {count} game{'s' * (self.wanted != 1)}"
            f" with --seed {self.seed}\n{self.seconds:.2f} s, {rate:,.{rate < 100:d}f} games"
            f" a second, {self.backend} back end, {counted(self.jobs, 'job')}"
        )

    def finish(self) -> None:
        if self.interrupted:
            print(f"interrupted after {counted(self.games, 'game')}", file=sys.stderr)
            raise typer.Exit(INTERRUPTED)


def any_seed(seed: int | None) -> int:
    return secrets.randbelow(10**9) if seed is None else seed


def gather(
    game: Game, work: Callable[[range], Sum], games: int, jobs: int | None, backend: str, seed: int
) -> tuple[Sum, Run]:
    """Add up the games' results. After Ctrl-C they are those of the first so many."""
    from tabletop.simulation import GameFailed, process_pool

    jobs = process_pool.usable_jobs(jobs or process_pool.cores(), games)
    sums, began = [work(range(0))], time.perf_counter()
    try:
        with progress(games) as show, closing(process_pool.in_order(work, games, jobs)) as parts:
            for part in parts:
                merged = work(range(0))  # a fresh sum, so that Ctrl-C cannot leave half of one
                merged.merge(sums[0])
                merged.merge(part)
                sums[0] = merged
                show(merged.games)
    except KeyboardInterrupt:
        pass
    except GameFailed as failure:
        raise _with_record(game, failure, seed) from None
    return sums[0], Run(games, sums[0].games, time.perf_counter() - began, jobs, backend, seed)


def columns(rows: Sequence[Sequence[str]], left: int) -> str:
    """A table whose first `left` columns are words, and the rest numbers."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = (
        "  ".join(
            cell.ljust(width) if at < left else cell.rjust(width)
            for at, (cell, width) in enumerate(zip(row, widths, strict=True))
        )
        for row in rows
    )
    return printable("\n".join(lines))


def percents(interval: Sequence[float]) -> str:
    return f"{100 * interval[0]:.1f} to {100 * interval[1]:.1f}%"


def _with_record(game: Game, failure: GameFailed, seed: int) -> TabletopError:
    from tabletop.match.saves import write_save

    message = f"{failure}\nIt happens in game {failure.number + 1:,} with --seed {seed}."
    if failure.record is None:
        return TabletopError(message)
    warn_of_outside_sheets(game)
    path = Path(tempfile.gettempdir(), f"tabletop-failed-{secrets.token_hex(4)}.json")
    try:
        write_save(path, failure.record, ["bot"] * len(failure.record["names"]))
    except TabletopError as error:
        return TabletopError(f"{message} Its record is not kept: {error}")
    return TabletopError(f"{message} To step through it: tabletop replay {quote(path)}")
