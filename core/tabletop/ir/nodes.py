"""The intermediate form that every word lowers to and every back end runs.

Every value is a 64-bit integer. A card is its index among all cards, a player is a seat, a trait's
value is its index in the trait's list, and -1 is none of these. Expressions have no effects.
Control is structured; only `Ask`, `Chance` and `Call` can pause, and a pause saves just the locals
that are still needed (`live`), so a paused game is plain data.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from tabletop.errors import Problem, Span
from tabletop.ir.grids import Grid
from tabletop.ir.kinds import (
    Found,
    GroupKind,
    LogEvent,
    Mode,
    Per,
    Role,
    SeenBy,
    TextRole,
    Told,
    TypeKind,
    ZoneLayout,
    ZoneOrder,
)
from tabletop.ir.operations import EffectName, OpName

NONE = -1
NO_NUMBER = 1 - 2**63  # what a card has for a number that it lacks
MAX_PLAYERS = 12
MAX_OFFERS = 20_000
MAX_SLOTS = 4096  # in a grid. A square is its zone times this, plus its slot
MAX_CALLS = 24  # abilities and triggers under way at once
# In a bit mask of seats: somebody who has none, and sees what is public.
ONLOOKER = 1 << MAX_PLAYERS

# Work allowed between two decisions. A lap of a loop fails at 0 and anything else only at
# -FUEL, so that an endless loop is blamed rather than whatever runs inside it.
FUEL = 2_000_000
LAP = 40

FACE_DOWN, FACE_UP, FACE_SAME, FACE_USUAL = range(4)


@dataclass(frozen=True, slots=True)
class Type:
    """What a number stands for. A `word` is an index into `words`, and a `text` into the texts.

    A zone is of one of these `kinds`. Errors call a value by its `noun`, if it has one.
    """

    kind: TypeKind
    words: tuple[str, ...] = ()
    name: str = field(default="", compare=False)
    kinds: frozenset[int] = field(default=frozenset(), compare=False)
    noun: str = field(default="", compare=False)

    @property
    def empty(self) -> int:
        """The value of something that was never set."""
        return 0 if self.kind in ("number", "truth", "ability") else NONE

    @property
    def called(self) -> str:
        """The name that a step gives to a value of this type, unless it has an `as`."""
        return self.kind if self.kind == "zone" else self.name or self.kind

    def plain(self, value: int) -> str | int | bool | None:
        """A value as plain data. For a zone, a square or a text, use `Layout.plain`."""
        if value == (NONE if self.empty == NONE else NO_NUMBER):
            return None
        if self.words:
            return self.words[value]
        return bool(value) if self.kind == "truth" else int(value)

    @property
    def with_article(self) -> str:
        """One value, as a question asks for it."""
        name = self.name or self.kind
        return f"{'an' if name[0] in 'aeiou' else 'a'} {name}"

    def __str__(self) -> str:
        if self.kind in ("truth", "none"):
            return "true or false" if self.kind == "truth" else "none"
        is_named_by_rules = self.kind == "word" and self.name  # and not always with a noun
        return self.noun or (
            f'a value of "{self.name}"' if is_named_by_rules else self.with_article
        )


NUMBER, TRUTH, CARD, PLAYER = Type("number"), Type("truth"), Type("card"), Type("player")
NOTHING, TEXT, ZONE, SQUARE = Type("none"), Type("text"), Type("zone"), Type("square")


@dataclass(slots=True, eq=False)
class Array:
    """Numbers kept for the `game`, per `player`, `team` or `card`, or in a fixed `table`.

    `start` has one value for all or one each. If nothing stores to it, it is `fixed`.
    """

    name: str
    per: Per
    type: Type
    start: tuple[int, ...]
    role: Role = "internal"
    seen_by: SeenBy = "everyone"
    shown: bool = True
    range: tuple[int, int] | None = None
    fixed: bool = True

    @property
    def label(self) -> str:
        """Its name in words. Of a family, `want[wood]` is "wood want"."""
        family, _, member = self.name.removesuffix("]").replace("_", " ").partition("[")
        words = f"{family} {member}" if member.isdigit() else f"{member} {family}"
        return " ".join(words.split()) or self.name


@dataclass(frozen=True, slots=True)
class Zone:
    """A kind of zone: one for the `game`, or one per `player` or `team`. Kind 0 is the box.

    The kinds of a `family` follow one another. A `grid` has gaps, and a slot for each square.
    """

    name: str
    per: Per = "game"
    seen_by: SeenBy = "nobody"
    layout: ZoneLayout = "pile"
    gaps: bool = False
    called: str = ""
    order: ZoneOrder = "stacked"
    family: str = ""
    borders: int = 0  # a bit for each zone of its family that is next to it
    grid: Grid | None = None
    attachments: bool = False

    @property
    def is_held(self) -> bool:
        """Whether it is a player's hand, whichever way its cards face."""
        return self.per == "player" and (self.layout == "hand" or self.seen_by == "others")

    @property
    def title(self) -> str:
        return self.called or self.name.replace("_", " ")


@dataclass(frozen=True, slots=True)
class Blank:
    """A value in a text. One that is `picked` is what the text's step has picked."""

    type: Type
    style: str = ""
    picked: bool = False


@dataclass(frozen=True, slots=True)
class Text:
    """Words with blanks. `event` names the kind of log entry that it makes.

    A line for a roll or a change is `about` a variable.
    """

    parts: tuple[str | Blank, ...]
    event: LogEvent = "said"
    role: TextRole = ""
    about: str = ""


@dataclass(frozen=True, slots=True)
class Const:
    """A number that is known before the game."""

    value: int


@dataclass(slots=True, eq=False)
class Local:
    """A procedure's own number, or a list of at most `capacity` numbers.

    If it was worked out from secrets, `known_to` holds the seats that saw them all, as a bit mask.
    With `any_order`, it comes out the same in whatever order a zone's cards are looked at.
    """

    id: int
    type: Type
    capacity: int = 0
    known_to: Local | None = None
    any_order: bool = False
    span: Span | None = field(default=None, repr=False)  # where it is worked out


@dataclass(frozen=True, slots=True)
class Load:
    """One value of an array."""

    array: Array
    index: Expr


@dataclass(frozen=True, slots=True)
class Op:
    """One of `OPERATIONS`. With a `site`, it is checked and fails with that problem."""

    name: OpName
    args: tuple[Expr, ...] = ()
    site: int = NONE


Expr = Const | Local | Load | Op


@dataclass(slots=True, eq=False)
class Set:
    """Give a local a value. For a list, empty it."""

    local: Local
    value: Expr


@dataclass(slots=True, eq=False)
class Store:
    """A store that `undoes` others is dropped from a program that has no others to that array.

    If it is `always_logged`, those who are shown the array get a line even if nothing changes.
    """

    array: Array
    index: Expr
    value: Expr
    undoes: bool = False
    always_logged: bool = False


@dataclass(slots=True, eq=False)
class Do:
    """One of `EFFECTS`. Those that change only what is tracked stand inside `TrackedOnly`."""

    name: EffectName
    args: tuple[Expr, ...] = ()
    site: int = NONE
    span: Span | None = field(default=None, repr=False)  # the step to blame if the history is full
    quiet: bool = field(default=False, repr=False)  # tables leave its line out of the log


@dataclass(slots=True, eq=False)
class If:
    """Any value but 0 passes the test."""

    test: Expr
    then: list[Stmt]
    otherwise: list[Stmt] = field(default_factory=list)


@dataclass(slots=True, eq=False)
class Loop:
    """Run the body until a `Break` names the label."""

    label: int
    body: list[Stmt]


@dataclass(slots=True, eq=False)
class For:
    """Count from `start` up to, not including, `stop`. A finished program has no pause in one."""

    label: int
    local: Local
    start: Expr
    stop: Expr
    body: list[Stmt]


@dataclass(slots=True, eq=False)
class Each:
    """Visit the slots of a zone, or the items of a list, which the body leaves as they are."""

    label: int
    local: Local
    source: Expr
    body: list[Stmt]


@dataclass(slots=True, eq=False)
class Break:
    """Leave the loop with this label, and any inside it."""

    label: int


@dataclass(slots=True, eq=False)
class TrackedOnly:
    """What only logs, labels and knowledge need. Playouts skip it; its fuel is given back.

    It is dropped if it reads anything of `subject` but fixed traits.
    """

    body: list[Stmt]
    subject: Local | None = None


@dataclass(slots=True, eq=False)
class Pause:
    """A statement at which a game can rest. Ids count from 1, in program order; 0 never pauses."""

    id: int = field(default=0, kw_only=True)
    live: tuple[Local, ...] = field(default=(), kw_only=True)


@dataclass(frozen=True, slots=True)
class Group:
    """One kind of answer. `key` is unique in its `Ask`."""

    kind: GroupKind
    key: str
    type: Type = NOTHING
    label: str = ""
    one_zone: bool = False  # all the cards on offer lie in the same zone
    in_secret: bool = False  # the log does not say which value it was
    moves: bool = False  # the card that is picked is moved at once
    required: bool = False  # the player cannot pass while there is something to pick
    pile: int = NONE  # the kind of zone that an option begins by drawing from
    uses: Array | None = None  # how often each player has given this answer, of `limit` times
    limit: int = 0


@dataclass(slots=True, eq=False)
class Ask(Pause):
    """Wait for one of the seats in a bit mask, and set `seat`, `group` and `value` to its answer.

    `options` offers at least one answer for `seat`, and changes nothing. A sealed choice or a race
    keeps the answers so far in `picks`: seats, groups and values.

    The other seats are `told` the answer's group by the `log` at once; or `later`, so that they do
    not know how many answers there have been; or `never`. If it is `seen`, so is the card itself.

    At a table, a question that `follows` on an answer can be part of the same gesture, and one for
    `several` picks can be so more than once.
    """

    mode: Mode
    seats: Expr
    seat: Local
    group: Local
    value: Local
    groups: tuple[Group, ...]
    options: list[Stmt]
    site: int
    seconds: Expr = field(default=Const(0))
    picks: tuple[Local, ...] = ()
    prompt: str = ""  # unless `options` describes one
    told: Told = "log"
    follows: bool = False
    several: bool = False


@dataclass(slots=True, eq=False)
class Chance(Pause):
    """With (count,), a number below it. With (zone, slot), that slot's card, drawn if unordered."""

    args: tuple[Expr, ...]
    result: Local
    span: Span | None = field(default=None, repr=False)  # as for `Do`


@dataclass(slots=True, eq=False)
class Proc:
    """A procedure. If it has a `result` it is pure: it never pauses and changes nothing."""

    params: tuple[Local, ...] = ()
    body: list[Stmt] = field(default_factory=list)
    result: Local | None = None
    unset: tuple[Local, ...] = ()  # read before they are written: they start empty


@dataclass(slots=True, eq=False)
class ProcTable:
    """Procedures with the same parameters. Calling a missing one does nothing, and gives 0."""

    procs: list[Proc | None]


@dataclass(slots=True, eq=False)
class Call(Pause):
    """Run one procedure of a table: an ability, a trigger or a formula."""

    table: ProcTable
    index: Expr
    args: tuple[Expr, ...]
    result: Local | None = None


@dataclass(slots=True, eq=False)
class Callback:
    """Call a plugin's function with numbers and lists. It changes nothing.

    `found` says how the cards of each were come by. A list that it gives has at `most` so many.
    With `gives_witnesses`, the result is instead a bit mask of those who see all that it read.
    """

    function: str
    you: Expr
    args: tuple[Expr, ...]
    types: tuple[Type, ...]
    result: Local
    site: int
    found: tuple[Found, ...] = ()
    most: int = 0
    gives_witnesses: bool = False


Stmt = (
    Set | Store | Do | If | Loop | For | Each | Break | TrackedOnly | Ask | Chance | Call | Callback
)


@dataclass(slots=True, eq=False)
class Program:
    """A whole game, for any number of players.

    All cards begin in the zone kind `home`. `lay_out` moves them to where they start, without
    chance; `main` plays; `judge` gives each seat a score and returns the winners as a bit mask.
    Only the watched form that the C back end makes has a `gauge`.
    """

    zones: list[Zone]
    arrays: list[Array]
    card_count: int
    most_slots: int  # in any one zone
    teams: dict[int, int]  # for each number of players, if the game has any
    max_moves: int
    home: int
    lay_out: Proc
    main: Proc
    judge: Proc
    tables: list[ProcTable]
    texts: list[Text]
    sites: list[Problem]
    history_full: int  # the site for a tracked game that has too much to note
    pauses: dict[int, Ask | Chance | Call] = field(default_factory=dict)
    holders: dict[int, Proc] = field(default_factory=dict)  # the procedure that each pause is in
    shuffled: frozenset[int] = frozenset()
    gauge: Proc | None = None

    @property
    def procs(self) -> list[Proc]:
        called = (proc for table in self.tables for proc in table.procs if proc)
        return [self.lay_out, self.main, self.judge, *called]


# Passes go over every statement several times, so these look its type up rather than test it.
_BLOCKS: dict[type, Callable[[Any], tuple[list[Stmt], ...]]] = {
    If: lambda stmt: (stmt.then, stmt.otherwise),
    Ask: lambda stmt: (stmt.options,),
    **dict.fromkeys((Loop, For, Each, TrackedOnly), lambda stmt: (stmt.body,)),
}
_OPERANDS: dict[type, Callable[[Any], tuple[Expr, ...]]] = {
    Set: lambda stmt: (stmt.value,),
    Do: lambda stmt: stmt.args,
    Chance: lambda stmt: stmt.args,
    If: lambda stmt: (stmt.test,),
    Store: lambda stmt: (stmt.index, stmt.value),
    For: lambda stmt: (stmt.start, stmt.stop),
    Each: lambda stmt: (stmt.source,),
    Ask: lambda stmt: (stmt.seats, stmt.seconds, *stmt.picks),
    Call: lambda stmt: (stmt.index, *stmt.args),
    Callback: lambda stmt: (stmt.you, *stmt.args),
}


def blocks(stmt: Stmt) -> tuple[list[Stmt], ...]:
    """Return the blocks directly inside a statement."""
    return get(stmt) if (get := _BLOCKS.get(type(stmt))) else ()


def walk(block: list[Stmt]) -> Iterator[Stmt]:
    """Yield every statement in a block, at any depth, in program order."""
    pending = block[::-1]
    while pending:
        stmt = pending.pop()
        yield stmt
        if type(stmt) is If:
            pending += stmt.otherwise[::-1]
            pending += stmt.then[::-1]
        elif type(stmt) in _BLOCKS:
            pending += _BLOCKS[type(stmt)](stmt)[0][::-1]


def operands(stmt: Stmt) -> tuple[Expr, ...]:
    """Return the expressions that a statement itself evaluates."""
    return get(stmt) if (get := _OPERANDS.get(type(stmt))) else ()


def assigned_by(stmt: Stmt) -> tuple[Local, ...]:
    """Return the locals that a statement itself gives a value, but not a list that it changes."""
    match stmt:
        case Set() | For() | Each():
            return (stmt.local,)
        case Ask():
            return stmt.seat, stmt.group, stmt.value
        case Chance() | Call() | Callback() if stmt.result:
            return (stmt.result,)
    return ()


def parts(exprs: Iterable[Expr]) -> list[Expr]:
    """Return these expressions and every one inside them."""
    found = list(exprs)
    for expr in found:
        if type(expr) is Op:
            found += expr.args
        elif type(expr) is Load:
            found.append(expr.index)
        elif type(expr) is Local and expr.known_to:
            found.append(expr.known_to)
    return found


def evaluated(block: list[Stmt]) -> list[Expr]:
    """Return every expression in a block, at any depth."""
    return parts([expr for stmt in walk(block) for expr in operands(stmt)])


def can_fail(expr: Expr) -> bool:
    """Return whether any operation in an expression is checked."""
    return any(type(part) is Op and part.site != NONE for part in parts((expr,)))
