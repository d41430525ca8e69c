"""One full screen: a heading, the table, the question, a card's details, the log and the keys."""

from __future__ import annotations

from dataclasses import replace

from rich.cells import cell_len

from tabletop import Game
from tabletop.faces.card_content import is_seen, written
from tabletop.present import table_text
from tabletop.present.view_model import model_of
from tabletop_cli.faces import cells
from tabletop_cli.faces.text_fitting import wrapped
from tabletop_cli.terminal.boxes import Box
from tabletop_cli.terminal.canvas import Canvas
from tabletop_cli.terminal.full_screen import focus as ways
from tabletop_cli.terminal.full_screen.painter import Highlights, Painter
from tabletop_cli.terminal.full_screen.palette import GROUND, NUMBER
from tabletop_cli.terminal.full_screen.recap_box import draw_recap
from tabletop_cli.terminal.full_screen.scene import Cursor, Focusable, Frame, Keys, Scene
from tabletop_cli.terminal.full_screen.side_panels import (
    ALERT,
    QUIET,
    bars,
    details,
    write_log,
    write_status,
)
from tabletop_cli.terminal.full_screen.square_keys import typable
from tabletop_cli.terminal.layout import lay_out

_SIDE, _WIDE = 38, 130  # the column for details and the log, and the screen that has room for it


def _keys(scene: Scene, focusables: list[Focusable]) -> Keys:
    """Where a letter begins the name of a square, its command is the capital."""
    squares = typable(focusables)
    letters = {name[0] for name in squares}
    keys = [(key.upper() if key in letters else key, what) for key, what in scene.keys]
    example = [(name, "square") for name, found in squares.items() if found[0].moves][:1]
    return [*keys[:1], *example, *keys[1:]]


class Framer:
    """Draws the screens of one game."""

    def __init__(self, game: Game) -> None:
        self.game, self.painter = game, Painter(game)
        self._wordy = any(design.text for design in game.cards)
        self._laid: tuple[object, Box] | None = None

    def frame(self, scene: Scene, cursor: Cursor, width: int, height: int) -> Frame:
        """Draw the scene. A cursor that is nowhere goes to the first choice."""
        frame, wide = Frame(Canvas(width, height)), width >= _WIDE
        main = width - _SIDE - 1 if wide else width
        # The lines for the table, if the question takes one line and the log has none.
        most = height - 3 - len(scene.panel) - (1 if wide else 1 + self._wordy)
        usual = most - (2 if wide else max(3, height // 7))
        window = max(1, height // 6)  # the most lines of buttons
        loose = [action for action in scene.actions if not action.move.target]
        worded = ways.buttons(loose, ways.Keyring(scene.moves), 0, main - 1)
        usual = min(
            usual, most - min(window, max((focusable.y for focusable in worded), default=0))
        )
        box = self._box(scene, main, usual)
        keyring, prompt = ways.Keyring(scene.moves), self._prompt(scene, cursor, main)
        cards = ways.on_table(box, scene.actions, keyring)
        actions = ways.left_over(cards, scene.actions)
        if cursor.opened:
            keyring, actions = (
                ways.Keyring(()),
                [a for a in scene.actions if a.move in cursor.opened],
            )
        buttons = ways.buttons(actions, keyring, cell_len(prompt[-1]) + 2, main - 1)
        frame.focusables = buttons if cursor.opened else [*cards, *buttons]
        at = ways.settle(cursor, frame.focusables)
        heading = table_text.heading(self.game, scene.view, scene.standing)
        bars(frame, heading, _keys(scene, frame.focusables))
        write_status(frame.canvas, scene)

        shown = min(max((focusable.y for focusable in buttons), default=0), window)
        room = max(usual, min(box.height, most - (not wide)))
        room = max(1, min(room, most - (len(prompt) - 1) - shown))
        self._table(frame, scene, cursor, box, cards, room)
        y = self._question(frame, scene, prompt, buttons, at, 1 + room, shown)
        if wide:
            said = cursor.notice or self._doing(at)
            frame.canvas.write(1, y, said, ALERT * bool(cursor.notice), main - 1)
            self._side(frame.canvas, scene, self._read(cards, at), main)
        else:
            self._foot(frame.canvas, scene, cursor.notice, self._read(cards, at), y)
        if scene.recap:
            draw_recap(frame.canvas, self.painter, scene.recap, main, cursor)
        return frame

    def _foot(
        self, canvas: Canvas, scene: Scene, notice: str, at: Focusable | None, y: int
    ) -> None:
        """A notice or the details, and the log in what they leave."""
        said, least = notice or " — ".join(details(self.game.look, scene, at)), 1 + self._wordy
        text = wrapped(said, canvas.width - 2, max(least, canvas.height - 2 - y))
        for down, line in enumerate(text):
            canvas.write(1, y + down, line, ALERT * bool(notice))
        write_log(canvas, scene, 1, y + max(least, len(text)), canvas.width - 2, folded=False)

    def _box(self, scene: Scene, width: int, height: int) -> Box:
        wanted = {move.target for move in scene.moves if move.target} | set(scene.hands)
        wanted |= set(scene.open or ())
        key = (scene.view["zones"], scene.standing, scene.view["seat"])
        if self._laid is None or self._laid[0] != (key, wanted, width, height):
            model = model_of(self.game, scene.view, scene.standing, wanted)
            self._laid = (key, wanted, width, height), lay_out(self.game, model, width, height)
        return self._laid[1]

    def _prompt(self, scene: Scene, cursor: Cursor, width: int) -> list[str]:
        prompt = "Which move? (Esc goes back)" if cursor.opened else scene.prompt
        return wrapped(prompt, max(1, width - 2), 3) or [""]

    def _table(
        self,
        frame: Frame,
        scene: Scene,
        cursor: Cursor,
        box: Box,
        cards: list[Focusable],
        room: int,
    ) -> None:
        selected = cursor.opened[0].target if cursor.opened else cursor.name
        at = next((s for s in cards if s.name == selected), None)
        targets = {move.target for move in scene.moves if move.target}
        highlights = Highlights(
            waiting=scene.view["waiting"],
            numbers={s.name: s.key for s in cards if s.key and not cursor.opened},
            selected=selected,
            hands=scene.hands,
            open=targets if scene.open is None else scene.open,
        )
        if at and cursor.follow:
            cursor.scroll = min(at.y, max(cursor.scroll, at.y + at.height - room))
        top = cursor.scroll = max(0, min(cursor.scroll, box.height - room))
        table = self.painter.table(box, highlights)
        self.painter.shade(table, box.mats)
        frame.canvas.paste(0, 1, table.rows[top : top + room])
        for y, more, words_ in ((1, top, "▲ PgUp"), (room, box.height - room - top, "▼ PgDn")):
            if more > 0:
                frame.canvas.write(box.width - len(words_), y, words_, NUMBER)
        frame.clicks += [replace(s, y=s.y + 1 - top) for s in cards if top <= s.y < top + room]

    def _question(
        self,
        frame: Frame,
        scene: Scene,
        prompt: list[str],
        buttons: list[Focusable],
        at: Focusable | None,
        y: int,
        shown: int,
    ) -> int:
        canvas, asked = frame.canvas, bool(scene.moves or scene.panel or scene.view["result"])
        for down, line in enumerate(prompt):
            canvas.write(1, y + down, line, "bold #5fe0e6" if asked else f"italic {QUIET}")
        y += len(prompt) - 1
        skipped = max(0, at.y - shown) if at and not at.on_table else 0
        visible = [
            focusable
            for focusable in buttons
            if focusable.y == 0 or 0 < focusable.y - skipped <= shown
        ]
        for focusable in visible:
            chosen, placed = (
                focusable is at,
                replace(focusable, x=focusable.x + 1, y=y + focusable.y - skipped),
            )
            label = focusable.words
            style = f"bold {GROUND} on #5fe0e6" if chosen else "on #35504a"
            canvas.write(
                placed.x, placed.y, f"▸{label[1:]}" if chosen else label, style, focusable.width
            )
            frame.clicks.append(placed)
        if hidden := len(buttons) - len(visible):
            canvas.write(cell_len(prompt[-1]) + 3, y, f"({hidden} more: ↑ ↓)", QUIET)
        canvas.paste(1, y + shown + 1, scene.panel)
        return y + shown + 1 + len(scene.panel)

    def _doing(self, at: Focusable | None) -> str:
        if at is None or not at.on_table:
            return ""
        if at.item and at.item.square and not at.moves:
            return ""
        labels = " / ".join(written(move.label) for move in at.moves)
        return f"Enter: {labels or 'see all of these'}"

    def _read(self, cards: list[Focusable], at: Focusable | None) -> Focusable | None:
        """What has its details shown: with the cursor on no card, the last in the middle."""
        if not self._wordy or (at and (at.on_table or at.moves[0].target)):
            return at
        middle = [s for s in cards if s.item and s.zone_model and s.zone_model.group == "centre"]
        seen = [replace(s, moves=()) for s in middle if s.item and is_seen(s.item.card or {})]
        return seen[-1] if seen else None

    def _side(self, canvas: Canvas, scene: Scene, at: Focusable | None, x: int) -> None:
        for y in range(1, canvas.height - 1):
            canvas.write(x, y, "│", "#35504a")
        y, (wide, tall) = 1, cells(self.game.look, "large")
        if self._wordy and canvas.height >= 40:
            if at and at.item and at.item.card:
                card = self.painter.card(at.item.card, (wide, tall))
                canvas.paste(x + 1 + (_SIDE - wide) // 2, 2, card)
            y += tall + 2
        lines = 6 if self._wordy else 3
        for down, line in enumerate(
            wrapped("\n".join(details(self.game.look, scene, at)), _SIDE - 2, lines)
        ):
            canvas.write(x + 2, y + down, line)
        canvas.write(x, y + lines, "├─ Log " + "─" * (_SIDE - 6), "#35504a")
        canvas.write(x + 3, y + lines, "Log", QUIET)
        write_log(canvas, scene, x + 2, y + lines + 1, _SIDE - 2, folded=True)
