"""All that one full screen is drawn from. It is made of a viewer's view, log and moves."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from tabletop import Move
from tabletop.engine.moves import Target
from tabletop.engine.view_types import LogEntry, View
from tabletop.present.actions import Action
from tabletop.present.recaps import Recap
from tabletop.present.standing import Standing
from tabletop.present.view_model import Item, ZoneModel
from tabletop_cli.terminal.canvas import Canvas, Row

Keys = Sequence[tuple[str, str]]


@dataclass(frozen=True, slots=True)
class Scene:
    """Log entries from `fresh` on are news. `hands` lie on cards, and `panel` is under the prompt.

    `clock` is the seconds left and the seconds in all. With `open`, other cards fade.
    A `recap` lies over the table.
    """

    view: View
    standing: Standing
    log: Sequence[LogEntry]
    prompt: str
    keys: Keys
    actions: Sequence[Action] = ()
    fresh: int = 0
    status: str = ""
    clock: tuple[float, float] | None = None
    hands: Mapping[Target, Sequence[Row]] = field(default_factory=dict)
    panel: Sequence[Row] = ()
    open: Collection[Target] | None = None
    recap: Recap | None = None

    @property
    def moves(self) -> list[Move]:
        return [action.move for action in self.actions]


@dataclass(frozen=True, slots=True)
class Focusable:
    """A place where the cursor can rest: a card, a pile, or the button for a move.

    `name` stays the same from one screen to the next. One that has moves has a `key` to type.
    """

    name: object
    x: int
    y: int
    width: int
    height: int
    moves: tuple[Move, ...] = ()
    key: str = ""
    item: Item | None = None
    zone_model: ZoneModel | None = None
    words: str = ""  # on a button

    @property
    def on_table(self) -> bool:
        return self.zone_model is not None

    def holds(self, x: int, y: int) -> bool:
        return 0 <= x - self.x < self.width and 0 <= y - self.y < self.height


@dataclass(slots=True)
class Cursor:
    """Where the person is. A card with several moves is `opened` to choose among them."""

    name: object = None
    opened: tuple[Move, ...] = ()
    scroll: int = 0
    follow: bool = True  # whether a table that is too tall scrolls to keep the cursor in sight
    notice: str = ""
    recap_top: int = 0  # the first line in sight of a recap that is too tall


@dataclass(slots=True)
class Frame:
    """A drawn screen. `focusables` are placed on the table, and `clicks` on the screen."""

    canvas: Canvas
    focusables: list[Focusable] = field(default_factory=list)
    clicks: list[Focusable] = field(default_factory=list)
    keys: list[Focusable] = field(default_factory=list)
