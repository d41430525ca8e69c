"""Putting a `Screen` on the terminal with Textual: keys and clicks in, changed lines out."""

from __future__ import annotations

import os
import queue
import sys
import threading
from collections.abc import Callable
from functools import partial
from time import monotonic

from textual import events
from textual.app import App, ComposeResult
from textual.geometry import Region
from textual.message import Message
from textual.strip import Strip
from textual.timer import Timer
from textual.widget import Widget

from tabletop import TabletopError
from tabletop_cli.terminal.canvas import Row, segments_of
from tabletop_cli.terminal.full_screen.base_screen import Screen
from tabletop_cli.terminal.full_screen.palette import GROUND

_Job = tuple[Callable[[], object], Callable[[object], None]]
_SMALLEST = (30, 10)  # a smaller terminal shows a corner of this


class _Returned(Message):
    """A job is done: `then` is to be called on the screen's thread."""

    def __init__(self, then: Callable[[], None]) -> None:
        super().__init__()
        self.then = then


class TableWidget(Widget):
    """The one widget. It fills the terminal, and repaints only the lines that differ."""

    DEFAULT_CSS = (
        f"TableWidget {{ width: 100%; height: 100%; background: {GROUND}; color: #e8efe9; }}"
    )
    ALLOW_SELECT = False

    def __init__(self) -> None:
        super().__init__()
        self.rows: list[Row] = []

    def lay(self, rows: list[Row]) -> None:
        old, self.rows = self.rows, rows
        changed = [y for y, row in enumerate(rows) if y >= len(old) or row != old[y]]
        if changed:
            self.refresh(*(Region(0, y, self.size.width, 1) for y in changed))

    def render_line(self, y: int) -> Strip:
        row = self.rows[y] if y < len(self.rows) else ()
        line = Strip(segments_of(row), len(row)).adjust_cell_length(self.size.width)
        return line.apply_style(self.rich_style)


class TableApp(App[None], inherit_bindings=False):
    """A mistake in the rules ends it cleanly, and is kept in `failure`."""

    ENABLE_COMMAND_PALETTE = False

    def __init__(self, table: Screen) -> None:
        # Under NO_COLOR Textual turns colours to greys, some too dark to read, unless told this.
        super().__init__(ansi_color=True if os.environ.get("NO_COLOR") else None)
        self.table, self.widget = table, TableWidget()
        self.failure: BaseException | None = None
        self._jobs: queue.SimpleQueue[_Job | None] = queue.SimpleQueue()
        self._alarm: Timer | None = None
        table.job = lambda work, done: self._jobs.put((work, done))

    def compose(self) -> ComposeResult:
        yield self.widget

    def on_mount(self) -> None:
        # A daemon, and not a Textual worker: quitting must not wait for a long thought.
        threading.Thread(target=self._run_jobs, daemon=True).start()

    def on_unmount(self) -> None:
        self._jobs.put(None)

    async def on_event(self, event: events.Event) -> None:
        """Take input as it comes from the driver, ahead of Textual's focus and bindings."""
        table = self.table
        if isinstance(event, events.Key):
            key = event.character if event.is_printable and event.character else event.key
            self._after(partial(table.key, key, _arrival(event)))
        elif isinstance(event, events.MouseDown):
            look = event.button == 3
            self._after(partial(table.click, event.x, event.y, _arrival(event), look=look))
        elif isinstance(event, events.MouseScrollDown | events.MouseScrollUp):
            self._after(
                partial(table.scroll, 3 if isinstance(event, events.MouseScrollDown) else -3)
            )
        elif isinstance(event, events.MouseMove):
            before = table.cursor.name
            table.hover(event.x, event.y)
            if table.cursor.name != before:
                self._after()
        else:
            await super().on_event(event)
            if isinstance(event, events.Resize):
                table.size = (
                    max(_SMALLEST[0], event.size.width),
                    max(_SMALLEST[1], event.size.height),
                )
                self._after()

    def on__returned(self, message: _Returned) -> None:
        self._after(message.then)

    def _after(self, deed: Callable[[], object] = lambda: None) -> None:
        """Do something, then all that is due, and draw."""
        if self._alarm:
            self._alarm.stop()
        try:
            deed()
            if not self.table.done:
                wait = self.table.tick()
                self.widget.lay(list(self.table.draw().canvas.rows))
                if wait is not None:
                    self._alarm = self.set_timer(max(wait, 0.005), self._after)
        except TabletopError as error:
            self.failure, self.table.done = error, True
        if self.table.done:
            self.exit()

    def _run_jobs(self) -> None:
        while job := self._jobs.get():
            work, done = job
            try:
                then = partial(done, work())
            except Exception as error:
                then = partial(_raise, error)
            self.post_message(_Returned(then))


def _raise(error: Exception) -> None:
    raise error


def _arrival(event: events.Event) -> float:
    """When the input thread read this. On Windows, Textual's stamp is from another clock."""
    return monotonic() if sys.platform == "win32" else event.time


def run(table: Screen) -> None:
    """Show a screen until it is done."""
    # A bot thinks in Python; make it give way to the screen quickly.
    sys.setswitchinterval(0.001)
    app = TableApp(table)
    app.run()
    if app.failure:
        raise app.failure
    if app.return_code:
        sys.exit(app.return_code)
