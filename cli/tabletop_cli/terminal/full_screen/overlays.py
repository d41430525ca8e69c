"""Pages that cover the table: the rules, the log, a zone, the score sheet and the curtains."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

from tabletop import Game
from tabletop.engine.view_types import LogEntry, SeatScore, View
from tabletop.faces import Card, Look
from tabletop.faces.card_content import written
from tabletop.present import table_text
from tabletop.present.marks import named_sheet
from tabletop.present.narration import told
from tabletop.present.view_model import ZoneModel
from tabletop_cli.faces import cells
from tabletop_cli.faces.text_fitting import wrapped
from tabletop_cli.terminal.canvas import Canvas, Row, console, inked, row_of
from tabletop_cli.terminal.full_screen.painter import Painter
from tabletop_cli.terminal.full_screen.palette import seat_color
from tabletop_cli.terminal.full_screen.scene import Frame, Keys
from tabletop_cli.terminal.full_screen.side_panels import QUIET, bars, log_lines

_MEASURE = 96  # longer lines are hard to read
_LEAVE = (("Esc", "back to the table"), ("q", "quit"))


@dataclass(slots=True)
class Page:
    """`write` gives its lines at a width. A curtain has a `then`, and only Enter lifts it."""

    title: str
    write: Callable[[int], list[Row]]
    keys: Keys = _LEAVE
    top: int = 0
    then: Callable[[], None] | None = None
    lifts_at: float = 0.0  # an Enter pressed twice must not lift a curtain
    _written: dict[int, list[Row]] = field(default_factory=dict)

    def frame(self, width: int, height: int) -> Frame:
        measure, room = max(10, min(_MEASURE, width - 2)), height - 2
        if measure not in self._written:
            self._written[measure] = [(), *self.write(measure)]
        lines, frame = self._written[measure], Frame(Canvas(width, height))
        self.top = max(0, min(self.top, len(lines) - room))
        x = max(0, width - max(map(len, lines))) // 2
        y = 1 + (max(0, room - len(lines)) // 3 if self.then else 0)
        frame.canvas.paste(x, y, lines[self.top : self.top + room])
        bars(frame, self.title, [("↑↓", "scroll")] * (len(lines) > room) + list(self.keys))
        if self.top + room < len(lines):
            frame.canvas.write(width - 8, height - 1, " ▼ more ", "bold reverse")
        return frame


def _prose(paragraphs: Sequence[str], width: int, style: str = "") -> list[Row]:
    return [inked(line, style) for text in paragraphs for line in (*wrapped(text, width, 9999), "")]


def rules(game: Game, keys: Keys) -> Page:
    def write(width: int) -> list[Row]:
        table = [(*inked(f"{key:<12}", "bold #5fe0e6"), *inked(what)) for key, what in keys]
        return _prose(table_text.rules_of(game), width) + list(table)

    return Page(f"{written(game.name)} · Rules", write)


def log(entries: Sequence[LogEntry]) -> Page:
    return Page(
        "Log", lambda width: [inked(line) for line in log_lines(told(entries), width)], top=10**9
    )


def zone(look: Look, painter: Painter, zone_model: ZoneModel) -> Page:
    """Every card of a zone, each with all its words; a pile from the top down."""

    def write(width: int) -> list[Row]:
        lines: list[Row] = []
        size = cells(look, "chip")
        for where, card in _listed(zone_model):
            sign = painter.card({**card, "face_up": True}, size)[0]
            said = where + table_text.described(look, card, held=zone_model.layout == "hand")
            first, *rest = wrapped(said, max(1, width - size[0] - 1), 999)
            lines.append((*sign, *inked(f" {first}")))
            lines += [inked(" " * (size[0] + 1) + line) for line in rest]
        return lines

    return Page(zone_model.note, write)


def _listed(zone_model: ZoneModel) -> Iterator[tuple[str, Card]]:
    """Each card after its square's name, if it has one, and before its attachments."""
    items = {id(item.card): item for item in zone_model.items}
    for card in zone_model.cards[::-1] if zone_model.layout == "pile" else zone_model.cards:
        item = items.get(id(card))
        yield f"{item.square.name}: " if item and item.square else "", card
        yield from (("attached: ", each.card or {}) for each in (item.attached if item else ()))


def scores(game: Game, view: View, sheet: list[SeatScore]) -> Page:
    def write(width: int) -> list[Row]:
        from tabletop_cli.score_sheet import score_sheet

        ranked = sorted(sheet, key=lambda entry: not entry["winner"])
        totals = " · ".join(f"{written(entry['name'])}: {entry['total']}" for entry in ranked)
        lines = console().render_lines(
            score_sheet(named_sheet(game, sheet)), console().options.update_width(width), pad=False
        )
        verdict = _prose([table_text.result_in_words(view)], width, "bold #ffd166")[:-1]
        if not any(entry["lines"] for entry in sheet):
            return verdict
        return verdict + _prose([totals], width) + [row_of(line) for line in lines]

    return Page("Score sheet", write)


def hand_over(name: str, seat: int, then: Callable[[], None]) -> Page:
    def write(width: int) -> list[Row]:
        call = _prose([f"Pass the keyboard to {written(name)}."], width, f"bold {seat_color(seat)}")
        return call + _prose(["Press Enter when nobody else is looking."], width, QUIET)

    return Page("Hand-over", write, (("Enter", "show my cards"), ("q", "quit")), then=then)


def ready(game: Game, controls: Callable[[int], list[Row]], then: Callable[[], None]) -> Page:
    def write(width: int) -> list[Row]:
        start = inked("This is against the clock. Press Enter to start.", "bold #ffd166")
        return [start, (), *_prose(table_text.rules_of(game), width), *controls(width)]

    return Page(written(game.name), write, (("Enter", "start"), ("q", "quit")), then=then)
