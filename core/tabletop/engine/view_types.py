"""The shapes of views, logs and score sheets. All are plain JSON data; see docs/python.md."""

from typing import Any, NotRequired, TypedDict

from tabletop.ir import GridShape, LogEvent, Mode, Per, ZoneLayout

# Its keys are the game's own traits, beside `name`, `text`, `face_up`, `marks` and `host`.
CardView = dict[str, Any]
# A zone's name, its owner or None, and a slot or None: a tuple, as JSON spells it.
Place = list[Any]


class GridRow(TypedDict):
    """How far in a row begins, in half squares, and the names of its squares."""

    indent: int
    squares: list[str]


class GridView(TypedDict):
    """The shape of a zone whose `cards` are its squares, row by row."""

    shape: GridShape
    grows: bool
    rows: list[GridRow]


class ZoneView(TypedDict):
    name: str
    owner: int | None
    title: str
    per: Per
    layout: ZoneLayout
    cards: list[CardView | None]
    family: NotRequired[str]
    grid: NotRequired[GridView]
    unordered: NotRequired[list[int]]  # for "all": the slots whose cards chance has yet to order


class Pick(TypedDict):
    """An answer so far to a sealed choice or a race: the place of a card, a square or a zone, or
    else a value.
    """

    seat: int
    target: Place | None
    value: str | int | bool | None


class Decision(TypedDict):
    kind: Mode
    seconds: int | None
    picks: list[Pick]


class Result(TypedDict):
    scores: list[int]
    winners: list[int]
    unfinished: bool


class View(TypedDict):
    """What one viewer sees now."""

    seat: int | None
    names: list[str]
    phase: str
    prompt: str
    active: int
    waiting: list[int]
    out: list[int]
    decision: Decision | None
    zones: list[ZoneView]
    variables: dict[str, Any]
    result: Result | None


LoggedCard = TypedDict("LoggedCard", {"name": str | None, "from": Place, "to": Place | None})


class LogEntry(TypedDict):
    """One line of a viewer's log. Whatever they did not see of a card is None."""

    event: LogEvent
    seat: int | None
    text: str
    which: NotRequired[Place]  # a card that was picked, if a copy of it lies face up too
    cards: NotRequired[list[LoggedCard]]
    variable: NotRequired[str]  # the one that was set
    quiet: NotRequired[bool]  # tables leave the line out: another says it better, or it is no news


class ScoredCard(TypedDict):
    card: CardView
    lines: dict[str, int]
    points: int


class SeatScore(TypedDict):
    """One seat's part of the score sheet."""

    seat: int
    name: str
    total: int
    winner: bool
    lines: dict[str, int]
    cards: list[ScoredCard]


def picks_in(view: View) -> list[Pick]:
    """The answers so far that a view shows: none, if nothing is being decided."""
    return view["decision"]["picks"] if view["decision"] else []
