"""Everything that a game's files declare, by name."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import Enum, IntEnum, auto
from typing import Any, NamedTuple

from tabletop.card_design import TraitValue
from tabletop.errors import Problem, Span
from tabletop.ir import NUMBER, PLAYER, TRUTH, Array, Local, Per, ProcTable, Type, Zone
from tabletop.language.symbols.scopes import Meaning
from tabletop.plugins.api import BUILT_IN, Entry, Vocabulary
from tabletop.source.nodes import Node

# What sentences can add to a game: a variable, and a formula with the player whom it is about.
EARNED, TOLL, VICTIM = "points_earned", "_toll", "_victim"


class Option(NamedTuple):
    """A setting of a ruleset. It is one of `values`, a number in `range`, or true or false."""

    name: str
    default: TraitValue
    value: TraitValue
    about: str = ""
    values: tuple[str, ...] = ()
    range: tuple[int, int] | None = None


class Definition(NamedTuple):
    """A term or a procedure."""

    params: tuple[str, ...]
    body: Node


class Part(NamedTuple):
    """One ability of a card, with the blanks that a named ability was given.

    If it was given as a sentence, `understood` has our own words for it.
    """

    body: Node
    blanks: Mapping[str, Meaning]
    text: str
    understood: str = ""


def text_of(parts: Iterable[Part]) -> str:
    return " ".join(part.text for part in parts if part.text)


@dataclass(slots=True)
class Formula:
    """A number that each card's ability can supply, with a procedure for each ability.

    `secretive` has the abilities whose procedure may read something hidden, or is None until all
    are written. `probes` says for each of those whether it does so now. They are written only if
    the formula is `probed`. With `targets_at`, it says whether that moment's ability lacks one.
    """

    index: int
    params: tuple[str, ...]
    table: ProcTable = field(default_factory=lambda: ProcTable([]))
    secretive: frozenset[int] | None = None
    probed: bool = False
    probes: ProcTable = field(default_factory=lambda: ProcTable([]))
    targets_at: str = ""
    about_player: bool = False  # its parameter is a player, not a card


class Aim(NamedTuple):
    """For one moment: the `formula` for lacking a target, and each ability's way to pick one."""

    formula: str
    table: ProcTable


class Sight(Enum):
    """What can change an ability: anything, or what is public. A probe asks if they may differ."""

    ALL = auto()
    PUBLIC = auto()
    PROBE = auto()


def _by_sight(*sights: Sight) -> dict[Sight, ProcTable]:
    return {sight: ProcTable([]) for sight in sights}


class Overrides:
    """The abilities that have `copies_ability` or `blanks`, and a procedure for each such key.

    `in_force` has one procedure, which applies them all to a card.
    """

    def __init__(self, copiers: frozenset[int], blankers: frozenset[int]) -> None:
        self.copiers, self.blankers = copiers, blankers
        self.copies = _by_sight(Sight.ALL, Sight.PUBLIC)
        self.blanks = _by_sight(Sight.ALL, Sight.PUBLIC)
        self.in_force = _by_sight(*Sight)

    @property
    def of_cards(self) -> list[ProcTable]:
        return [*self.copies.values(), *self.blanks.values()]


class Family(NamedTuple):
    """Zones that are told apart by a number from 1, or by a word."""

    name: str
    kinds: range
    told_by: Type


class VariableFamily(NamedTuple):
    """Variables that are told apart as a family's zones are."""

    told_by: Type
    arrays: list[Array]


class Resource(NamedTuple):
    """The variable for what each player holds, and for what is left if that is limited."""

    held: Array
    supply: Array | None
    wild: bool = False


class Replacement(NamedTuple):
    """A trigger with `instead`. It does not apply again while it is `running`."""

    trigger: Node
    test: ProcTable
    steps: ProcTable
    running: Array


class Loan(NamedTuple):
    """How to undo the changes to one array for one period: take back what is `owed`.

    What is not a number is restored to what it `was`, once no period is `open` for it.
    """

    span: Span
    owed: Array
    was: Array | None = None
    open: Array | None = None


class Edition(IntEnum):
    """Which questions a game's files lead to. A stored game keeps the edition that it began in."""

    FIRST = 1
    # Asks where a skip would give away what a plugin or a formula read, a name's secret value, a
    # secret count, where a hidden card lies, or which hidden cards have abilities.
    DISCREET = 2
    LATEST = DISCREET


@dataclass(slots=True)
class Moment:
    """A time at which abilities run. `has` says which abilities do, and `most` on how many cards.

    `most` is known only when all the rules are read, as they may pass abilities from card to card.
    With `secret_about`, some step may pick their `that` by a secret.
    """

    table: ProcTable
    has: Array
    most: Array
    secret_about: bool = False

    @property
    def is_used(self) -> bool:
        """Whether any card has an ability for it."""
        return any(self.has.start)


class Counter(NamedTuple):
    """A loop that goes round a fixed number of `times`, and the `number` of its round.

    Of turns, each player has that many, and `in_all` is how many that makes.
    """

    noun: str
    number: Local
    times: int
    in_all: Local | None = None


class Preset(NamedTuple):
    """Some of a game's options, set together."""

    about: str
    options: dict[str, TraitValue]


class Guard(NamedTuple):
    """A step's key that may read a secret, and that says whether, how often or by whom it runs."""

    key: str
    span: Span
    reads_faces: bool


class Expansion(NamedTuple):
    """A plugin's step as it was written, and the steps that the plugin gave for it."""

    name: str
    given: dict[str, Any]
    steps: Any


def _internal(name: str, per: Per, type: Type, start: int) -> Array:
    return Array(name, per, type, (start,))


def _internals() -> dict[str, Array]:
    arrays = [
        _internal("active", "game", PLAYER, 0),
        _internal("first_player", "game", PLAYER, 0),
        _internal("upcoming", "game", PLAYER, -1),
        _internal("direction", "game", NUMBER, 1),
        _internal("phase", "game", NUMBER, -1),
        _internal("stage", "game", NUMBER, 0),
        _internal("out", "player", TRUTH, 0),
        _internal("skips", "player", NUMBER, 0),
        _internal("played_by", "card", PLAYER, -1),
        # A new turn order: how far each seat's place is from it, and each place's seat from that.
        _internal("to_place", "player", NUMBER, 0),
        _internal("to_seat", "player", NUMBER, 0),
    ]
    return {array.name: array for array in arrays}


@dataclass(slots=True)
class Symbols:
    """The symbol table. `abilities[0]` is having none; each card's `ability` trait indexes it.

    `uses` has the words that earlier steps must prepare for; see `Builder.need`. In a `directed`
    game, lists of players follow the order of play. `shares` has the seat that each card is for,
    or none. `costs` has, for a cost's type, each of its words' amounts, after those of none.
    """

    words: Vocabulary
    edition: Edition = Edition.LATEST
    uses: frozenset[str] = frozenset()
    format: int = 1
    directed: bool = False
    teams: dict[int, int] = field(default_factory=dict)  # for each number of players, if any
    card_count: int = 0
    shares: list[int] = field(default_factory=list)
    word_lists: dict[str, Type] = field(default_factory=dict)
    resources: list[Resource] = field(default_factory=list)
    costs: dict[Type, Array] = field(default_factory=dict)
    lacked: set[str] = field(default_factory=set)  # the numbers that some card does not have
    families: dict[str, Family] = field(default_factory=dict)
    variable_families: dict[str, VariableFamily] = field(default_factory=dict)
    most_players: int = 1
    attached: int | None = None  # the kind of zone where attachments lie
    replacements: list[Replacement] = field(default_factory=list)
    loans: dict[tuple[str, Array], Loan] = field(default_factory=dict)
    expiries: dict[str, ProcTable] = field(default_factory=dict)
    aims: dict[str, Aim] = field(default_factory=dict)
    aimed_at: list[Array] = field(default_factory=list)
    overrides: Overrides | None = None
    traps: list[Problem] = field(default_factory=list)
    options: dict[str, Option] = field(default_factory=dict)
    traits: dict[str, Array] = field(default_factory=dict)
    variables: dict[str, Array] = field(default_factory=dict)
    internals: dict[str, Array] = field(default_factory=_internals)
    zones: list[Zone] = field(default_factory=lambda: [Zone("box")])
    zone_nodes: dict[int, Node] = field(default_factory=dict)
    terms: dict[str, Definition] = field(default_factory=dict)
    procedures: dict[str, Definition] = field(default_factory=dict)
    places: dict[str, Node] = field(default_factory=dict)
    phrases: dict[str, Node] = field(default_factory=dict)
    files: list[Node] = field(default_factory=list)  # sentences take some of their words from these
    card_names: list[str] = field(default_factory=list)
    named_abilities: dict[str, Node] = field(default_factory=dict)
    formulas: dict[str, Formula] = field(default_factory=dict)
    abilities: list[tuple[Part, ...]] = field(default_factory=lambda: [()])
    moments: dict[str, Moment] = field(default_factory=dict)
    triggers: list[tuple[Node, ProcTable]] = field(default_factory=list)
    phases: list[str] = field(default_factory=list)
    plugins_used: set[str] = field(default_factory=set)
    expansions: list[Expansion] = field(default_factory=list)
    guards: dict[int, Guard] = field(default_factory=dict)  # by the id of each local made for one
    counters: dict[int, Counter] = field(default_factory=dict)  # by the label of each one's loop
    # For the picks that take cards from one kind of zone to another, the verbs that ask for them.
    asked_with: dict[tuple[int, int], set[str]] = field(default_factory=dict)
    presets: dict[str, Preset] = field(default_factory=dict)
    score_reads_secrets: bool = False

    def zone_kind(self, name: str) -> int | None:
        """Return the index of the zone with that name."""
        return next((kind for kind, zone in enumerate(self.zones) if zone.name == name), None)

    def note_use(self, entry: Entry) -> None:
        """Note that the game needs the plugin that a word comes from."""
        self.plugins_used |= {entry.plugin} - {BUILT_IN}

    def is_cost(self, type: Type) -> bool:
        return bool(self.costs) and type in self.costs  # a type of many words is slow to look up

    def kinds_named(self, name: str) -> range:
        """The zone with that name, or each of that family."""
        if name in self.families:
            return self.families[name].kinds
        kind = self.zone_kind(name)
        return range(0) if kind is None else range(kind, kind + 1)
