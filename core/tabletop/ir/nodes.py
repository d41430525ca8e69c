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

from tabletop.errors import Problem

NONE = -1
UNLOGGED = -2
MAX_PLAYERS = 12
MAX_OFFERS = 20_000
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
    """What a number stands for: a `number`, `truth`, `card`, `player`, `word` or `none`."""

    kind: str
    words: tuple[str, ...] = ()
    name: str = field(default="", compare=False)

    @property
    def empty(self) -> int:
        """The value of something that was never set."""
        return 0 if self.kind in ("number", "truth") else NONE

    def plain(self, value: int) -> str | int | bool | None:
        """A value of this type as plain data."""
        if self.empty == NONE and value == NONE:
            return None
        if self.words:
            return self.words[value]
        return bool(value) if self.kind == "truth" else int(value)

    def __str__(self) -> str:
        if self.kind in ("truth", "none"):
            return "true or false" if self.kind == "truth" else "none"
        name = self.name or self.kind
        return f"{'an' if name[0] in 'aeiou' else 'a'} {name}"


NUMBER, TRUTH, CARD, PLAYER = Type("number"), Type("truth"), Type("card"), Type("player")
NOTHING = Type("none")


@dataclass(slots=True, eq=False)
class Array:
    """Numbers kept for the `game`, per `player`, `team` or `card`, or in a fixed `table`.

    `role` is `trait` (belongs to the card's identity), `variable` (declared by the ruleset) or
    `internal`. `start` has one value for all or one each. If nothing stores to it, it is `fixed`.
    """

    name: str
    per: str
    type: Type
    start: tuple[int, ...]
    role: str = "internal"
    seen_by: str = "everyone"
    shown: bool = True
    range: tuple[int, int] | None = None
    fixed: bool = True


@dataclass(frozen=True, slots=True)
class Zone:
    """A kind of zone: one for the `game`, or one per `player` or `team`. Kind 0 is the box."""

    name: str
    per: str = "game"
    seen_by: str = "nobody"
    layout: str = "pile"
    gaps: bool = False
    called: str = ""

    @property
    def title(self) -> str:
        return self.called or self.name.replace("_", " ")


@dataclass(frozen=True, slots=True)
class Blank:
    """A value in a text."""

    type: Type
    style: str = ""


@dataclass(frozen=True, slots=True)
class Text:
    """Words with blanks. `event` names the kind of log entry that it makes."""

    parts: tuple[str | Blank, ...]
    event: str = "said"


@dataclass(frozen=True, slots=True)
class Const:
    value: int


@dataclass(slots=True, eq=False)
class Local:
    """A procedure's own number, or a list of at most `capacity` numbers.

    If it was worked out from secrets, `known_to` holds the seats that saw them all, as a bit mask.
    """

    id: int
    type: Type
    capacity: int = 0
    known_to: Local | None = None


@dataclass(frozen=True, slots=True)
class Load:
    array: Array
    index: Expr


@dataclass(frozen=True, slots=True)
class Op:
    """An operation. With a `site`, it is checked and fails with that problem.

    add sub mul floordiv mod (a, b)    checked for overflow and zero; division floors
    eq ne lt le min max (a, b), not (a), and or (a, b), select (test, a, b): these three are lazy
    band bor shl (a, b)                bits
    some (a)                           a, failing if it is none
    players (), offered ()             the number of seats; of options offered so far
    zone (kind, owner), kind (zone), owner (zone)
    size (zone), card_at (zone, slot)  slots count gaps, which hold none; the last slot is the top
    where (card), slot (card), face_up (card), public (card)
    seen_by (card)                     a bit mask of the seats that see it now
    length (list), item (list, index)
    """

    name: str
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
    """A store that `undoes` others is dropped from a program that has no others to that array."""

    array: Array
    index: Expr
    value: Expr
    undoes: bool = False


@dataclass(slots=True, eq=False)
class Do:
    """An effect.

    put (card, zone, slot, face, by)   slot none is the first gap or the end; later slots move up.
                                       The card is settled, and nobody is looking at it any more.
    swap (card, card, by)              each keeps its face, unless their zones differ in kind:
                                       then each place does. `by` can be UNLOGGED.
    turn (card, up, by), look (card, seat)
    shuffle (zone)                     marks its cards unordered, and resets their per-card arrays
    rotate (zone, count)               the bottom `count` slots go to the top
    append (list, value), set_item (list, index, value)      append fails at the capacity
    offer (group, value)               fails, with its `Ask`'s site, past MAX_OFFERS
    score (seat, total)
    spend (amount, floor)              fails if the fuel falls below the floor, if there is one
    fail (), finish (unfinished)

    `by` is the seat that a log credits, or none for the rules themselves.

    Only inside `TrackedOnly`:
    say (text, seats, *blanks), describe (group or none for the prompt, text, *blanks)
    show (card, seats, by), fit (card), learn (card), lacks (zone), unfit ()
    mix (card, reach)                  those who do not see its zone lose track of the order, if
    that
                                       is a hand; with reach 1 also a pile; with 2 any zone
    score_line (seat, line, points), score_item (seat, line, card, points)
    """

    name: str
    args: tuple[Expr, ...] = ()
    site: int = NONE


@dataclass(slots=True, eq=False)
class If:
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
    """One kind of answer. `kind` is `option`, `pass` or `value`; `key` is unique in its `Ask`."""

    kind: str
    key: str
    type: Type = NOTHING
    label: str = ""


@dataclass(slots=True, eq=False)
class Ask(Pause):
    """Wait for one of the seats in a bit mask, and set `seat`, `group` and `value` to its answer.

    `options` offers at least one answer for `seat`, and changes nothing. `mode` is `turn`,
    `sealed`, `race` or `show`. The middle two keep the answers so far in `picks`: seats, groups and
    values.
    """

    mode: str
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


@dataclass(slots=True, eq=False)
class Chance(Pause):
    """With (count,), a number below it. With (zone, slot), that slot's card, drawn if unordered."""

    args: tuple[Expr, ...]
    result: Local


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
    table: ProcTable
    index: Expr
    args: tuple[Expr, ...]
    result: Local | None = None


@dataclass(slots=True, eq=False)
class Callback:
    """Call a plugin's function with numbers and lists. It changes nothing."""

    function: str
    you: Expr
    args: tuple[Expr, ...]
    types: tuple[Type, ...]
    result: Local
    site: int


Stmt = (
    Set | Store | Do | If | Loop | For | Each | Break | TrackedOnly | Ask | Chance | Call | Callback
)


@dataclass(slots=True, eq=False)
class Program:
    """A whole game, for any number of players.

    All cards begin in the zone kind `home`. `lay_out` moves them to where they start, without
    chance; `main` plays; `judge` gives each seat a score and returns the winners as a bit mask.
    """

    zones: list[Zone]
    arrays: list[Array]
    card_count: int
    teams: int
    max_moves: int
    home: int
    lay_out: Proc
    main: Proc
    judge: Proc
    tables: list[ProcTable]
    texts: list[Text]
    sites: list[Problem]
    crowded: int  # the site for a tracked game that has too much to note
    pauses: dict[int, Ask | Chance | Call] = field(default_factory=dict)
    holders: dict[int, Proc] = field(default_factory=dict)  # the procedure that each pause is in
    shuffled: frozenset[int] = frozenset()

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
        if type(stmt) in _BLOCKS:
            for inner in blocks(stmt)[::-1]:
                pending += inner[::-1]


def operands(stmt: Stmt) -> tuple[Expr, ...]:
    """Return the expressions that a statement itself evaluates."""
    return get(stmt) if (get := _OPERANDS.get(type(stmt))) else ()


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
