"""What an expression means to the checker, and the names that it can see."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from tabletop.ir import Expr, Found, Load, Local, Type
from tabletop.ir.folding import NIL, ZERO
from tabletop.source.nodes import Node


@dataclass(frozen=True, slots=True)
class One:
    """A single value.

    `maybe`: it can be none. `public`: it is a card that everyone sees.
    `source`: the item that a list's value was read from, or else the `group`.
    `lacking`: it is a number that can be NO_NUMBER, and using that fails at this site.
    `found`: how a card was come by, which says who can follow it: by its place in a `zone`, in this
    very expression; as the card that an ability or a trigger is `about`, or that a variable shows;
    or `earlier`.
    """

    type: Type
    expr: Expr
    maybe: bool = False
    public: bool = False
    source: One | None = None
    found: Found = "earlier"
    group: Many | None = None
    lacking: int | None = None

    def kept(self) -> One:
        """The value for use in later steps, by when a card may have moved."""
        return replace(self, found="earlier") if self.found == "zone" else self

    def __str__(self) -> str:
        return str(self.type)


Visit = Callable[[One], None]


@dataclass(frozen=True, slots=True)
class Many:
    """A list of at most `most` values like `sample`, which is never built unless it has to be.

    `each(visit, ordered)` emits a loop; `ordered` says that the order matters, so shuffled cards
    must be drawn first. A whole zone has `zone` and the `kinds` it may be. A `steady` list has one
    loop, which steps can run inside of. A list of lists has `groups`, which only a `for` can visit.

    The cards of several zones have those `zones` too, and a whole `family` its name and owner, as
    has a family of `variables`. A list that `let` kept of a zone has `kept_from`. A `unique` list
    has no item twice.
    """

    sample: One
    each: Callable[[Visit, bool], None]
    most: int
    zone: Expr | None = None
    kinds: frozenset[int] = frozenset()
    local: Local | None = None
    steady: bool = False
    groups: Callable[[Callable[[Many], None]], None] | None = None
    zones: Many | None = None
    family: tuple[str, Expr] | None = None
    variables: tuple[str, Expr] | None = None
    kept_from: One | None = None
    unique: bool = False

    @property
    def type(self) -> Type:
        return self.sample.type

    def __str__(self) -> str:
        if self.type.noun:
            return f"a list, each item {self.type}"
        return "a zone" if self.zone else f"a list of {self.type.name or self.type.kind} values"


Value = One | Many


@dataclass(frozen=True, slots=True)
class TraitName:
    """A blank that was filled with the name of a trait, so that `card.blank` reads that trait."""

    name: str


@dataclass(frozen=True, slots=True)
class Broken:
    """A name whose definition had an error. Using it adds no second one."""


@dataclass(frozen=True, slots=True)
class Ambiguous:
    """A name that a pick would take from something else, though the pick is also `called` this."""

    called: str


# A node stands for an expression that is worked out where the name is used.
Meaning = Value | TraitName | Node | Broken | Ambiguous


@dataclass(slots=True)
class Scope:
    """The names in sight, who `you` is, and what `end` can leave.

    In an ability, `calls` counts the abilities under way (in a formula, it has a bit for each
    formula being read) and `copied` says whether it runs as a copy. `endings` has, for blocks that
    must be wound up however they are left, the label and what emits that.
    """

    you: Expr
    names: dict[str, Meaning] = field(default_factory=dict)
    exits: dict[str, int] = field(default_factory=dict)
    calls: Expr = ZERO
    formulas: Expr = ZERO
    copied: Expr = ZERO
    moment: str = ""
    counts_hidden: bool = False  # hidden cards blank and are copied, as in a formula or the score
    endings: tuple[tuple[int, Callable[[], None]], ...] = ()

    @property
    def actor(self) -> Expr:
        """Whom a log credits with a step: nobody, outside any turn or `by`."""
        return NIL if isinstance(self.you, Load) else self.you

    def child(self, you: Expr | None = None, /, **names: Meaning) -> Scope:
        """Return a scope that sees these names too, and whose own new names stay inside it."""
        return replace(self, you=you or self.you, names=self.names | names)

    def leaving(self, **exits: int) -> Scope:
        """Return a child scope in which `end` can leave these blocks."""
        return replace(self.child(), exits=self.exits | exits)

    def ending(self, label: int, wind_up: Callable[[], None]) -> Scope:
        """Return a child scope in which an `end` that leaves more than this block winds it up."""
        return replace(self.child(), endings=(*self.endings, (label, wind_up)))

    def apart(self, **names: Meaning) -> Scope:
        """Return the scope of a term or procedure: its own parameters, and `this`."""
        kept = {name: self.names[name] for name in ("this", "that") if name in self.names}
        return replace(self, names=kept | names)
