"""What the pieces of a sentence mean: their `code` in the language, and our `text` for it."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from tabletop.language.sentences.parser import Lacking, Misfit

# Holes in code and text, which a larger phrase fills. No quoted name can hold these characters.
CARD = "\x01"  # the card that is tested
VALUE = "\x02"  # the number that is compared
YOU = "\x03"  # the card's player, even while another one acts
IT, THEM, THEY, THAT = (
    "\x04",
    "\x05",
    "\x06",
    "\x07",
)  # the card, cards, player or value picked last
SEEN, SEEN_END = "\x0e", "\x0f"  # around cards in play whose faces are read
TESTED = "\x13"  # the card that is tested, inside a list of other cards
SEAT = "\x14"  # each player of a list
DOING = "\x12"  # whoever does it
DOER, DOERS = "\x10", "\x11"  # in text: "you" and "your", or "they" and "their"


class Said(NamedTuple):
    """A number or a condition. `joint` is its "and" or "or", if it has one.

    `names_a_card` says that a later "it" need not be this card.
    """

    code: str
    text: str
    joint: str = ""
    names_a_card: bool = False
    stock: Measure | None = None  # what it is an amount of


class Trait(NamedTuple):
    """A trait or a variable of cards, with its values unless it is a number."""

    name: str
    text: str
    values: tuple[str, ...] = ()
    on_face: bool = True
    optional: bool = False  # some cards may lack it

    def given(self, code: str, *cards: str) -> str:
        """A test of this trait, which cards that lack it fail."""
        has = [f"{self.of(card)} != none" for card in cards if self.optional]
        return f"({' and '.join([*has, code])})" if has else code

    def of(self, card: str) -> str:
        return f"{card}.{self.name}"

    def rank(self, card: str) -> str:
        return f"order({self.of(card)})" if self.values else self.of(card)


class Test(NamedTuple):
    """A condition on `CARD`. Its text comes `before` the noun, or `after` it.

    `trait` has been tested for one of `values`. With `among`, the text is also true of several
    cards that are the "same" or "different" in that trait. An `open` text ends in other cards.
    """

    code: str
    before: str = ""
    after: str = ""
    on_face: bool = True
    trait: Trait | None = None
    values: tuple[str, ...] = ()
    among: Literal["", "same", "different", "both"] = ""
    open: bool = False


class Players(NamedTuple):
    """One player, or a list of them: `each` by itself, `any` one, `no` one, or `all` together."""

    code: str
    text: str
    how: Literal["one", "each", "any", "no", "all"] = "one"

    @property
    def owning(self) -> str:
        own = {"you": "your", DOER: DOERS, "they": "their"}.get(self.text)
        return own or self.text + ("'" if self.text.endswith("s") else "'s")

    @property
    def has(self) -> str:
        plural = self.how == "all" or self.text in ("you", "they", DOER)
        return f"{self.text} {'have' if plural else 'has'}"

    def part(self, name: str) -> str:
        return f"{self.code or DOING}.{name}"


THE_DOER = Players("", DOER)
THE_HOLDER = Players(YOU, "you")
EVERYONE = Players("players", "all players", "all")


class Place(NamedTuple):
    """Where cards are: a zone of one's `own` or a `shared` one, `near` a card, some other `list`,
    or `one` card.

    `usual` is the owner when none is named. `closest` is the place that "the card" there means.
    A `loose` one was only "adjacent", which two cards can also be to each other.
    """

    code: str
    text: str
    kind: Literal["own", "shared", "near", "list", "one"]
    usual: Players = THE_DOER
    closest: Place | None = None
    loose: bool = False


class Bound(NamedTuple):
    """A condition on `VALUE`: any `sign`, and a `number` or the cards that are its `rival`."""

    code: str
    text: str
    sign: Sign | None = None
    number: int | None = None
    rival: Things | None = None

    @property
    def bare(self) -> int | None:
        """The number, if it stands alone."""
        return None if self.sign else self.number


class Sign(NamedTuple):
    code: str
    text: str


EQUAL, AT_LEAST, AT_MOST = Sign("==", "exactly"), Sign(">=", "at least"), Sign("<=", "at most")
ABOVE, BELOW = Sign(">", "more than"), Sign("<", "less than")


def limit(sign: Sign | None, number: int) -> Bound:
    code = f"{VALUE} {sign.code if sign else '=='} {number}"
    return Bound(code, f"{sign.text} {number}" if sign else str(number), sign, number)


Amount = Literal[
    "", "a", "any", "the", "each", "both", "no", "only", "bound", "some",
    "more", "fewer", "as many", "most", "fewest", "no fewer", "no more",
]  # fmt: skip
MeasureKind = Literal[
    "trait", "total", "missing", "run", "streak", "alike", "pairs", "side by side", "sets",
    "common", "stock", "number",
]  # fmt: skip


class Measure(NamedTuple):
    """What is counted of some cards in place of the cards, or is counted with no cards at all."""

    kind: MeasureKind
    trait: Trait | None = None
    members: tuple[tuple[Test, ...], ...] = ()
    bound: Bound | None = None
    code: str = ""
    text: str = ""


class Pick(NamedTuple):
    """Narrows cards to the first, last, top, bottom, highest, lowest or only one."""

    word: str
    trait: Trait | None = None


class Things(NamedTuple):
    """A noun phrase: so many of the cards of a place that pass some tests, or a measure of them.

    It is `named` if it has its noun, which "a red" lacks. `rival` follows its "than".
    With `digits` it is only a number, as in "each 3".
    """

    tests: tuple[Test, ...] = ()
    place: Place | None = None
    owner: Players | None = None
    measure: Measure | None = None
    pick: Pick | None = None
    amount: Amount = ""
    bound: Bound | None = None
    named: bool = False
    plural: bool = False
    random: bool = False
    rival: Things | Players | None = None
    digits: bool = False


class Several(NamedTuple):
    """Phrases in a list, and the "and", "or" or comma ("") before each but the first."""

    items: tuple[Things, ...]
    joints: tuple[str, ...] = ()

    @property
    def joint(self) -> str:
        """The word that joins them all, if one does."""
        return self.joints[-1] if len({*self.joints, ""}) == 2 else ""


class Verb(NamedTuple):
    """A step that is done to `CARD`, and the words before and after the card."""

    text: str
    step: dict[str, str]
    particle: str = ""
    last_words: str = ""


@dataclass(slots=True)
class Setting:
    """What sentences leave unsaid, as one game has it."""

    in_play: Place | None = None  # where the cards that "you have" are
    rivals_for_play: tuple[Place, ...] = ()  # or else, where they might be
    on_grid: bool = False
    hidden_in_play: bool = False  # cards lie there unseen until they are turned up
    zones: dict[str, Place] = field(default_factory=dict)  # the "hand", "deck" and "discard pile"
    sides: dict[str, Players] = field(default_factory=dict)  # who sits to the "left" and "right"
    worth: Trait | None = None  # what a card scores
    traits: tuple[Trait, ...] = ()
    moments: dict[str, str] = field(default_factory=dict)  # with our words for each
    reads_bonus: bool = False
    ties: bool | None = None  # whether equals count as "the most", if the text says so
    points: str = ""  # the variable for points that are earned in play
    resources: frozenset[str] = frozenset()
    variables: frozenset[str] = frozenset()  # the numbers that can be gained and lost
    unshown: frozenset[str] = frozenset()  # those of them whose changes are not logged

    def zone(self, role: str) -> Place:
        if role not in self.zones:
            raise Lacking(
                f'no zone is called "{role}"; say which it is: phrases: {{{role}: {{zone: …}}}}'
            )
        return self.zones[role]

    def play(self) -> Place:
        if self.in_play is None:
            some = " or ".join(f'"in your {place.text}"' for place in self.rivals_for_play[:3])
            hint = "or name the usual zone under `phrases`, as in `play: {zone: …}`"
            raise Lacking(f"say where the cards are{f', as in {some},' if some else ''} {hint}")
        return self.in_play

    def value(self) -> Trait:
        numbers = [trait for trait in self.traits if trait.on_face and not trait.values]
        ranks = [trait for trait in self.traits if any(value.isdigit() for value in trait.values)]
        numbers = numbers or ranks
        if self.worth is None and len(numbers) != 1:
            raise Misfit("say which of a card's traits is meant")
        return self.worth or numbers[0]


ABILITY = Trait("ability", "ability", ("",))
NAME = Trait("name", "name")
BONUS = Trait("bonus", "bonus")
THIS = Things(place=Place("this", "this card", "one"), amount="the", named=True)
THAT_CARD = Things(place=Place(IT, IT, "one"), amount="the", named=True)


def quoted(word: str) -> str:
    """A word as code. Curly quotes are escaped, as expressions take them for straight ones."""
    return repr(word) if not re.search("[−–‘’“”]", word) else ascii(word)


def fresh(letter: str, *codes: str) -> str:
    """A name for the items of a list, which this code does not use."""
    code, name, number = " ".join(codes), letter, 1
    while f"for {name} in " in code:
        name = f"{letter}{(number := number + 1)}"
    return name


def bracketed(said: Said) -> Said:
    return Said(f"({said.code})", f"({said.text})", "", said.names_a_card) if said.joint else said


def joined(joint: str, parts: list[Said]) -> Said:
    if len(parts) == 1:
        return parts[0]
    parts = [part if part.joint == joint else bracketed(part) for part in parts]
    code, text = (f" {joint} ".join(str(part[at]) for part in parts) for at in (0, 1))
    return Said(code, text, joint, any(part.names_a_card for part in parts))


def negated(code: str) -> str:
    return f"not ({code})"


def ordinal(number: int) -> str:
    ending = {1: "st", 2: "nd", 3: "rd"}.get(0 if 10 < number % 100 < 14 else number % 10, "th")
    return f"{number}{ending}"


def groupings(facts: Sequence[Said], between: Sequence[str]) -> list[Said]:
    """Conditions as one. With both "and" and "or", either can bind more tightly.

    A comma, which is "", stands for the next word.
    """
    joints = list(between)
    for at in reversed(range(len(joints) - 1)):
        joints[at] = joints[at] or joints[at + 1]
    if "" in joints:
        return []
    if len(set(joints)) < 2:
        return [joined(joints[0] if joints else "", list(facts))]
    found = []
    for outer, inner in (("or", "and"), ("and", "or")):
        groups = [[facts[0]]]
        for joint, fact in zip(joints, facts[1:], strict=True):
            groups += [[]] if joint == outer else []
            groups[-1].append(fact)
        found.append(joined(outer, [joined(inner, group) for group in groups]))
    return found
