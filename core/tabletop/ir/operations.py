"""Everything that an `Op` can work out and a `Do` can bring about, in one table each.

Each back end gives them forms of its own.
"""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import Literal, NamedTuple

OpName = Literal[
    "add", "sub", "mul", "floordiv", "mod", "min", "max", "band", "bor", "shl",
    "eq", "ne", "lt", "le", "not", "and", "or", "select", "some",
    "players", "offered", "zone", "kind", "owner", "size", "card_at",
    "where", "slot", "face_up", "public", "seen_by", "length", "item", "blend", "watched",
]  # fmt: skip
EffectName = Literal[
    "put", "swap", "turn", "look", "shuffle", "rotate", "sort", "finish", "score",
    "append", "set_item", "offer", "spend", "fail", "draw", "empty", "arrive",
    "say", "describe", "show", "mix", "unfit", "fit", "learn", "lacks", "score_line", "score_item",
]  # fmt: skip


class Operation(NamedTuple):
    """`evaluate` is there if it depends on its operands alone, and needs all of them."""

    operands: str
    gives: str
    evaluate: Callable[..., int] | None = None


class Effect(NamedTuple):
    """What it `changes`: the `game`, the procedure's own `work`, or only what is `tracked`."""

    operands: str
    does: str
    changes: Literal["game", "work", "tracked"]


OPERATIONS: dict[OpName, Operation] = {
    "add": Operation("a b", "a + b, checked for overflow", operator.add),
    "sub": Operation("a b", "a - b, checked for overflow", operator.sub),
    "mul": Operation("a b", "a * b, checked for overflow", operator.mul),
    "floordiv": Operation("a b", "a / b rounded down, checked", operator.floordiv),
    "mod": Operation("a b", "the remainder, with b's sign, checked", operator.mod),
    "min": Operation("a b", "the lower", min),
    "max": Operation("a b", "the higher", max),
    "band": Operation("a b", "the bits of both", operator.and_),
    "bor": Operation("a b", "the bits of either", operator.or_),
    "shl": Operation("a b", "a shifted left by b bits", operator.lshift),
    "eq": Operation("a b", "a == b", operator.eq),
    "ne": Operation("a b", "a != b", operator.ne),
    "lt": Operation("a b", "a < b", operator.lt),
    "le": Operation("a b", "a <= b", operator.le),
    "not": Operation("a", "a == 0", operator.not_),
    "and": Operation("a b", "b, which is worked out only if a holds; else 0"),
    "or": Operation("a b", "true if a holds, and only otherwise is b worked out"),
    "select": Operation("test a b", "a or b; the other is not worked out"),
    "some": Operation("a", "a, failing if it is none"),
    "players": Operation("", "the number of seats"),
    "offered": Operation("", "the number of answers offered so far"),
    "zone": Operation("kind owner", "that player's zone of this kind"),
    "kind": Operation("zone", "its kind"),
    "owner": Operation("zone", "its player or team, or none"),
    "size": Operation("zone", "its slots, gaps included"),
    "card_at": Operation("zone slot", "the card, or none in a gap; the last slot is the top"),
    "where": Operation("card", "its zone"),
    "slot": Operation("card", "its slot"),
    "face_up": Operation("card", "whether it lies face up"),
    "public": Operation("card", "whether everyone sees it"),
    "seen_by": Operation("card", "a bit mask of those who see it now"),
    "length": Operation("list", "its number of items"),
    "item": Operation("list index", "that item"),
    # Only the C back end's optimizer makes this.
    "blend": Operation("test a b", "a or b, with both worked out, so that there is no branch"),
    # Only its watched form of a game has this.
    "watched": Operation("", "whether anyone wants the news"),
}

# `by` is the seat that a log credits, or none for the rules themselves.
EFFECTS: dict[EffectName, Effect] = {
    "put": Effect(
        "card zone slot face by",
        "Slot none is the first gap or the end; later slots move up. In a zone with gaps, "
        "a slot past the end leaves gaps before it. "
        "The card is no longer unordered, and nobody is looking at it any more.",
        "game",
    ),
    "swap": Effect(
        "card card by",
        "Each keeps its face, unless their zones differ in kind: then each place does.",
        "game",
    ),
    "turn": Effect("card up by", "Turns it face up or down.", "game"),
    "look": Effect("card seat", "The seat sees it until it moves.", "game"),
    "shuffle": Effect("zone", "Marks its cards unordered, and resets their arrays.", "game"),
    "rotate": Effect("zone count", "The bottom `count` slots go to the top.", "game"),
    "sort": Effect(
        "zone keys highest_first",
        "A stable sort, by a list with a key for each slot. "
        "Nobody is looking any more at a card that another passed.",
        "game",
    ),
    "finish": Effect("unfinished", "Ends the game.", "game"),
    "score": Effect("seat total", "Gives the next seat its score.", "game"),
    "offer": Effect("group value", "Fails, with its `Ask`'s site, past MAX_OFFERS.", "work"),
    "append": Effect("list value", "Fails at the list's capacity.", "work"),
    "set_item": Effect("list index value", "Replaces an item.", "work"),
    "spend": Effect("amount floor", "Fails if the fuel falls below the floor, if any.", "work"),
    "fail": Effect("", "Fails at its site.", "work"),
    "say": Effect("text seats blanks…", "Adds a line to those seats' logs.", "tracked"),
    "describe": Effect("group text blanks…", "A group's label; with none, the prompt.", "tracked"),
    "show": Effect("card seats by", "Those seats see it for a moment.", "tracked"),
    "mix": Effect(
        "card reach",
        "Those who do not see its zone lose track of the order, if that is a hand; "
        "with reach 1 also a pile; with 2 any zone.",
        "tracked",
    ),
    "unfit": Effect("", "Starts a test that no card passes yet.", "tracked"),
    "fit": Effect("card", "This card passes the test.", "tracked"),
    "learn": Effect("card", "All learn whether it passes the test.", "tracked"),
    "lacks": Effect("zone", "If none of its cards passes the test, all learn so.", "tracked"),
    "score_line": Effect("seat line points", "A line of the score sheet.", "tracked"),
    "score_item": Effect("seat line card points", "One card's part in a line.", "tracked"),
    # Only the C back end's optimizer makes these.
    "draw": Effect("card zone slot face by", "A `put` of a card that chance just gave.", "game"),
    "empty": Effect("zone", "Takes all its cards out, each to `arrive` somewhere.", "game"),
    "arrive": Effect("card zone slot face by", "A `put` of a card that is in no zone.", "game"),
}
