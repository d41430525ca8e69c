"""What is written around the table: the heading and keys, a card's details, and the log."""

from __future__ import annotations

import math
from collections.abc import Sequence

from rich.cells import cell_len

from tabletop.engine.view_types import LogEntry
from tabletop.faces import Look
from tabletop.faces.card_content import is_seen, written
from tabletop.present import table_text
from tabletop.present.narration import told
from tabletop_cli.faces.text_fitting import wrapped
from tabletop_cli.terminal.canvas import Canvas
from tabletop_cli.terminal.full_screen.scene import Focusable, Frame, Keys, Scene

BAR, QUIET, ALERT = "on #263a34", "#93a8a0", "bold #ffd166"
_ENTRIES_A_LINE = 4  # how far back to look for lines, as some entries have none


def bars(frame: Frame, heading: str, keys: Keys) -> None:
    """The first and last lines. Keys that do not fit are left out, but never the last."""
    canvas, y = frame.canvas, frame.canvas.height - 1
    for line in (0, y):
        canvas.write(0, line, " " * canvas.width, BAR)
    canvas.write(1, 0, heading, f"bold {BAR}")
    shown = list(keys)
    while len(shown) > 1 and sum(len(key + what) + 3 for key, what in shown) > canvas.width + 1:
        del shown[-2]
    x = 1
    for key, what in shown:
        end = canvas.write(canvas.write(x, y, key, f"bold #5fe0e6 {BAR}"), y, f" {what}", BAR)
        frame.keys.append(Focusable(key, x, y, end - x, 1))
        x = end + 2


def write_status(canvas: Canvas, scene: Scene) -> None:
    status, style = scene.status, BAR
    if scene.clock:
        left, whole = scene.clock
        full = min(20, math.ceil(20 * left / whole))
        status = f"{'█' * full}{'░' * (20 - full)} {math.ceil(left):>2} s"
        style = f"{'#ff8a7a' if left < whole / 4 else '#a5e075'} {BAR}"
    if status:
        canvas.write(max(0, canvas.width - cell_len(status) - 2), 0, f" {status}", style)


def details(look: Look, scene: Scene, at: Focusable | None) -> list[str]:
    if at is None or at.zone_model is None:
        card = at and table_text.card_at(scene.view, at.moves[0].target)
        return [table_text.described(look, card)] if card else []
    if at.item is None:
        seen = [written(card["name"]) for card in reversed(at.zone_model.cards) if is_seen(card)]
        return [at.zone_model.note, *filter(None, [", ".join(seen)])]
    said = [table_text.described(look, at.item.card, held=at.zone_model.layout == "hand")]
    if at.item.square:
        said = [f"{at.item.square.name}: {said[0] if at.item.card else 'empty'}"]
    said += [f"attached: {table_text.described(look, each.card)}" for each in at.item.attached]
    verbs = [action.use for action in scene.actions if action.use and action.move in at.moves]
    return [" / ".join(verbs), *said] if verbs else said


def log_lines(entries: Sequence[LogEntry], width: int) -> list[str]:
    lines = []
    for entry in entries:
        sign = "=" if entry["event"] in ("phase", "recap") else "·"
        text = written(entry["text"])
        first, *rest = wrapped(text, max(1, width - 2), 1000) or [""]
        lines += [f"{sign} {first}", *(f"  {r}" for r in rest)]
    return lines


def write_log(canvas: Canvas, scene: Scene, x: int, top: int, width: int, *, folded: bool) -> None:
    """The end of the log, down to the keys. Unless `folded`, an entry has one line."""
    room = canvas.height - 1 - top
    lines: list[tuple[str, str]] = []
    first = max(0, len(scene.log) - _ENTRIES_A_LINE * room - 20)
    fresh = max(first, scene.fresh)
    for style, part in ("#74887f", range(first, fresh)), ("#cfdcd6", range(fresh, len(scene.log))):
        entries = told(scene.log[index] for index in part if index < len(scene.log))[-room:]
        lines += [(line, style) for line in log_lines(entries, width if folded else 999)]
    for down, (line, style) in enumerate(lines[-room:] if room > 0 else ()):
        canvas.write(x, top + down, line, style, width)
