"""Showing how far long work has got: a bar on a terminal, and otherwise a line now and then."""

from __future__ import annotations

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from tabletop.bots.learning.training_watch import Show
from tabletop.errors import printable

if TYPE_CHECKING:
    from tabletop import Game

LINE_SECONDS = 5  # between two lines of progress on a pipe
REDRAW_SECONDS = 0.1


@contextmanager
def progress(games: int) -> Iterator[Show]:
    """For so many games. Give it the number that are done."""
    with _shown("Playing", games, lambda done: f"{done:,} of {games:,} games") as show:
        yield show


@contextmanager
def training_progress(game: Game) -> Iterator[Show]:
    """Give it the share that is done."""
    title = printable(f"The bots are learning {game.name}")
    with _shown(title, None, lambda done: f"{title}: {done:.0%}") as show:
        yield show


@contextmanager
def _shown(title: str, total: int | None, line: Callable[[float], str]) -> Iterator[Show]:
    if not sys.stderr.isatty():
        yield _now_and_then(LINE_SECONDS, lambda done: print(line(done), file=sys.stderr))
        return
    from rich import progress as bars
    from rich.console import Console

    count = bars.MofNCompleteColumn() if total else bars.TaskProgressColumn()
    words = bars.TextColumn("{task.description}", markup=False)
    parts = words, bars.BarColumn(), count, bars.TimeRemainingColumn()
    # With no thread to refresh it, the workers can be forked.
    with bars.Progress(
        *parts, console=Console(stderr=True), transient=True, auto_refresh=False
    ) as bar:
        task = bar.add_task(title, total=total or 1)
        yield _now_and_then(REDRAW_SECONDS, lambda n: bar.update(task, completed=n, refresh=True))


def _now_and_then(seconds: float, show: Show) -> Show:
    due = time.monotonic() + seconds

    def when_due(done: float) -> None:
        nonlocal due
        if time.monotonic() >= due:
            due = time.monotonic() + seconds
            show(done)

    return when_due
