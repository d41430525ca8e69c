"""Printing a table line by line: colour cards on a terminal, and words anywhere else."""

from __future__ import annotations

import os
import re
import shutil
import sys
import textwrap
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from itertools import islice

from tabletop import Game, Move
from tabletop.engine.view_types import LogEntry, SeatScore, View
from tabletop.errors import printable
from tabletop.faces.card_content import written
from tabletop.present import table_text
from tabletop.present.marks import named, named_sheet
from tabletop.present.narration import told
from tabletop.present.standing import Standing
from tabletop.present.view_model import Item, model_of

Keys = Mapping[Move, str]  # moves in their order, each with what to type for it

_LINES_AT_ONCE = 100  # each print is a call to the system
_FORMS = {"phase": "== {} ==", "recap": "-- {}"}


def has_screen() -> bool:
    """Whether the output goes to a terminal that can be drawn on."""
    return sys.stdout.isatty() and os.environ.get("TERM") not in ("dumb", "unknown")


def has_full_screen() -> bool:
    """Whether there is a keyboard as well, and the full-screen table can be used."""
    return has_screen() and sys.stdin is not None and sys.stdin.isatty()


def _folded(line: str) -> str:
    """Break a long line between words, and keep its indent."""
    indent = re.match(r" *(?:[-·] |\d+\. )?", line)
    hanging = " " * (indent.end() if indent else 0)
    columns = max(20, shutil.get_terminal_size().columns)
    return textwrap.fill(line, columns, subsequent_indent=hanging[:10], break_on_hyphens=False)


class Printer:
    def __init__(self, game: Game) -> None:
        self.game, self.screen = game, has_screen()
        self.pictures = self.screen and not os.environ.get("NO_COLOR")
        self.aside = False

    def say(self, *lines: str, end: str = "\n") -> None:
        text = printable("\n".join(lines))
        if self.screen and end:
            text = "\n".join(map(_folded, text.split("\n")))
        print(text, end=end, flush=True)

    def log(self, entries: Iterable[LogEntry]) -> None:
        lines = (
            _FORMS.get(entry["event"], "· {}").format(written(entry["text"]))
            for entry in told(entries)
        )
        while some := list(islice(lines, _LINES_AT_ONCE)):
            self.say(*some)

    def table(
        self, view: View, standing: Standing, keys: Keys | None = None, *, spelled: bool = False
    ) -> None:
        self.say("", f"--- {table_text.heading(self.game, view, standing)} ---")
        if self.pictures and not spelled:
            self._draw(view, standing, keys or {})
        else:
            self.say(*table_text.table_in_words(self.game, view, standing, keys or {}))

    def moves(self, view: View, keys: Keys, notes: Mapping[Move, str] | None = None) -> None:
        """List the moves after their keys: on a terminal in columns, if they are short."""
        view, look = named(self.game, view), self.game.look
        is_brief = self.pictures and not any(design.text for design in self.game.cards)
        lines = []
        for move, key in keys.items():
            words = written(move.label) if is_brief else table_text.move_in_words(look, view, move)
            lines.append(f"{key:>3}. {words}{(notes or {}).get(move, '')}")
        pitch = max(map(len, lines)) + 1
        across = max(1, shutil.get_terminal_size().columns // pitch) if self.pictures else 1
        rows = -(-len(lines) // across) if len(lines) > 4 else len(lines)
        for row in range(rows):
            self.say("".join(line.ljust(pitch) for line in lines[row::rows]).rstrip())

    def rules(self) -> None:
        self.say("", "\n\n".join(table_text.rules_of(self.game)), "")

    def score_sheet(self, view: View, sheet: list[SeatScore]) -> None:
        from rich.console import Console

        from tabletop_cli.score_sheet import score_sheet

        self.say("")
        if any(entry["lines"] for entry in sheet):
            Console(highlight=False).print(score_sheet(named_sheet(self.game, sheet)))
        self.say(table_text.result_in_words(view))

    def wipe(self) -> None:
        """Leave nothing to be read on the screen or by scrolling back."""
        if self.screen:
            print("\x1b[H\x1b[2J" + ("" if self.aside else "\x1b[3J"), end="", flush=True)

    @contextmanager
    def on_the_side(self, wanted: bool = True) -> Iterator[None]:
        """Print on the alternate screen, which has no scrollback and is gone afterwards."""
        if not (wanted and self.screen) or self.aside:
            yield
            return
        self.aside = True
        print("\x1b[?1049h\x1b[H", end="", flush=True)
        try:
            yield
        finally:
            self.wipe()
            print("\x1b[?1049l", end="", flush=True)
            self.aside = False

    def _draw(self, view: View, standing: Standing, moves: Keys) -> None:
        from rich.console import Console
        from rich.segment import Segment, Segments

        from tabletop_cli.terminal.canvas import segments_of
        from tabletop_cli.terminal.full_screen.painter import Highlights, Painter
        from tabletop_cli.terminal.layout import lay_out

        targets = [move.target for move in moves]
        numbers: dict[object, str] = {
            t: key
            for t, key in zip(targets, moves.values(), strict=True)
            if t and targets.count(t) == 1
        }
        model = model_of(self.game, view, standing, set(filter(None, targets)))
        columns, lines = shutil.get_terminal_size()
        decision = view["decision"]
        timed = self.aside or (decision and decision["kind"] in ("race", "show"))
        whole = timed or any("grid" in zone for zone in view["zones"])  # to be seen at one glance
        room = max(12 if whole else 22, lines - 7 - min(len(moves), 6))  # else one can scroll
        box = lay_out(self.game, model, max(20, min(columns - 1, 130)), room)
        squares = {t for t in targets if t and table_text.square_at(view, t)}
        highlights = Highlights(view["waiting"], numbers, squares=squares)
        canvas = Painter(self.game).table(box, highlights)
        rows = canvas.rows[min(piece.y for piece in box.pieces) :]
        cells = [piece for row in rows for piece in (*segments_of(row), Segment.line())]
        Console().print(Segments(cells), crop=False)
        for piece in box.pieces:  # a card in the middle matters, and may be too small to read
            item, middle = piece.what, piece.zone_model and piece.zone_model.group == "centre"
            unlisted = middle and isinstance(item, Item) and not set(item.places) & set(targets)
            if unlisted and isinstance(item, Item) and (item.card or {}).get("text"):
                self.say(f"  - {table_text.described(self.game.look, item.card)}")
