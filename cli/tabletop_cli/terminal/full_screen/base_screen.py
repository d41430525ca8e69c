"""What every full screen does: a cursor, pages, and the mouse. It knows nothing of Textual."""

from __future__ import annotations

from collections.abc import Callable

from tabletop import Game
from tabletop_cli.terminal.full_screen import overlays
from tabletop_cli.terminal.full_screen.focus import chooser, toward
from tabletop_cli.terminal.full_screen.frame import Framer
from tabletop_cli.terminal.full_screen.overlays import Page
from tabletop_cli.terminal.full_screen.scene import Cursor, Focusable, Frame, Keys, Scene
from tabletop_cli.terminal.full_screen.square_keys import beside, typable

# Runs work away from the screen's thread, and calls back on it with the result.
Job = Callable[[Callable[[], object], Callable[[object], None]], None]
_KEY_NAMES = {"Enter": "enter", "Esc": "escape", "←": "left", "→": "right", "Tab": "tab"}


def at_once(work: Callable[[], object], done: Callable[[object], None]) -> None:
    done(work())


class Screen:
    """Keys are single characters or names such as `enter`; `at` is the time that one arrived."""

    guide: Keys = ()

    def __init__(self, game: Game) -> None:
        self.game, self.framer, self.cursor = game, Framer(game), Cursor()
        self.page: Page | None = None
        self.size, self.done = (80, 24), False
        self.job: Job = at_once
        self._frame: Frame | None = None
        self._spelled = ""  # the start of a square's name

    def scene(self) -> Scene:
        raise NotImplementedError

    def tick(self) -> float | None:
        """Do what is due, and say in how many seconds to be called again."""
        return None

    def choose(self, focusable: Focusable, at: float) -> None:
        """Act on a focusable that has moves."""

    def lets_go_of(self, focusable: Focusable) -> bool:
        """Take back the pick of a focusable, and say whether it was one."""
        return False

    def why_not(self) -> str:
        """What to say to someone who chooses a card that has no move."""
        return ""

    def draw(self) -> Frame:
        if self.page:
            self._frame = self.page.frame(*self.size)
        else:
            self._frame = self.framer.frame(self.scene(), self.cursor, *self.size)
        return self._frame

    def changed(self) -> None:
        """Say that the last frame no longer tells where things are."""
        self._frame = None

    @property
    def frame(self) -> Frame:
        return self._frame or self.draw()

    @property
    def focusable(self) -> Focusable | None:
        return next(
            (
                focusable
                for focusable in self.frame.focusables
                if focusable.name == self.cursor.name
            ),
            None,
        )

    def turn_to(self, page: Page | None) -> None:
        self.page = page
        self.changed()

    def key(self, key: str, at: float) -> None:
        self.cursor.notice = ""
        spelled, self._spelled = self._spelled, ""
        if not self.page and self.spells() and self._spell(spelled, key):
            return
        key = key.lower()
        if key in ("q", "ctrl+c", "ctrl+q", "ctrl+d"):
            self.done = True
        elif self.page:
            self._page_key(self.page, key, at)
        else:
            self.table_key(key, at)

    def spells(self) -> bool:
        """Whether letters can be the names of squares now."""
        return False

    def _spell(self, spelled: str, key: str) -> bool:
        """Take a key as a part of a square's name, if it can be one."""
        if len(key) != 1 or not (squares := typable(self.frame.focusables)):
            return False
        ways = (spelled + key, key)
        typed = next((way for way in ways if any(name.startswith(way) for name in squares)), "")
        if typed in squares:
            names = [each.name for each in squares[typed] if each.moves] or [squares[typed][0].name]
            again = names.index(self.cursor.name) + 1 if self.cursor.name in names else 0
            self.cursor.name, self.cursor.follow = names[again % len(names)], True
        elif typed:
            self.cursor.notice = f"{typed}… now type the row's number."
        elif spelled and key.isdecimal():
            self.cursor.notice = f"There is no square {spelled}{key} here."
        self._spelled = typed
        return bool(typed or self.cursor.notice)

    def table_key(self, key: str, at: float) -> None:
        if key in ("?", "f1"):
            self.turn_to(overlays.rules(self.game, self.guide))
        elif key == "l":
            self.turn_to(overlays.log(self.scene().log))
        elif key in ("pageup", "pagedown"):
            self.scroll(self.size[1] // 2 * (1 if key == "pagedown" else -1))
        elif key in ("enter", " ", "i") and (focusable := self.focusable):
            self._press(focusable, at, look=key == "i")
        elif key in ("left", "right", "up", "down", "tab", "shift+tab"):
            self._move(key)

    def hover(self, x: int, y: int) -> Focusable | None:
        """Put the cursor under the mouse, and return what is there."""
        under = next((focusable for focusable in self.frame.clicks if focusable.holds(x, y)), None)
        if under and any(focusable.name == under.name for focusable in self.frame.focusables):
            self.cursor.name, self.cursor.follow = under.name, False
        return under

    def click(self, x: int, y: int, at: float, *, look: bool = False) -> None:
        self.cursor.notice = ""
        if key := next(
            (str(focusable.name) for focusable in self.frame.keys if focusable.holds(x, y)), ""
        ):
            self.key(_KEY_NAMES.get(key, key), at)
        elif self.page and self.page.then:
            self.key("enter", at)
        elif under := self.hover(x, y):
            self._press(under, at, look=look)

    def scroll(self, lines: int) -> None:
        if self.page:
            self.page.top = max(0, self.page.top + lines)
        else:
            self.cursor.scroll, self.cursor.follow = self.cursor.scroll + lines, False

    def _press(self, focusable: Focusable, at: float, *, look: bool) -> None:
        if not look and self.lets_go_of(focusable):
            return
        if (chosen := chooser(self.frame.focusables, focusable)).moves and not look:
            self.choose(chosen, at)
        elif focusable.zone_model and (
            look or not focusable.item or focusable.zone_model.layout == "pile"
        ):
            self.turn_to(overlays.zone(self.game.look, self.framer.painter, focusable.zone_model))
        else:
            self.cursor.notice = self.why_not()

    def _move(self, key: str) -> None:
        focusables, at = self.frame.focusables, self.focusable
        if not focusables:
            return
        way = 1 if key in ("right", "down", "tab") else -1
        if at is None:
            found = focusables[0 if way > 0 else -1]
        elif square := beside(focusables, at, key):
            found = square
        elif key in ("up", "down"):
            found = toward(focusables, at, way)
        else:
            # From a choice, left and right go to the next choice; from any other card, anywhere.
            choosing = bool(at.moves) or "tab" in key
            left = at.zone_model if at.item and at.item.square and "tab" not in key else None
            ring = [
                each
                for each in focusables
                if each is at
                or ((each.moves or not choosing) and not (left and each.zone_model is left))
            ]
            found = ring[(ring.index(at) + way) % len(ring)]
        self.cursor.name, self.cursor.follow = found.name, True

    def _page_key(self, page: Page, key: str, at: float) -> None:
        sheet = self.size[1] - 3
        lines = {"up": -1, "down": 1, "pageup": -sheet, "pagedown": sheet}
        lines |= {"home": -(10**9), "end": 10**9}
        if key in lines:
            self.scroll(lines[key])
        elif page.then and key in ("enter", " ") and at >= page.lifts_at:
            self.turn_to(None)
            page.then()
        elif not page.then and key in ("escape", "enter", "?", "l", "s", "i"):
            self.turn_to(None)
