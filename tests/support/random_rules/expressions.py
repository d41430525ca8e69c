"""Expressions made at random, by filling in patterns.

In a pattern, `<number>` is written by the method of that name, and `<number c>` with the card `c`
in scope as well. `$c` is a name that is not yet in use.
"""

import random
import re
from dataclasses import dataclass, replace

RESOURCES = ["clay", "wood"]
SUITS = ["red", "green", "blue"]
NARROW_EDGES = [edge + step for edge in (-(2**15), -(2**7), 2**7, 2**15) for step in (-1, 0)]
WIDE_EDGES = [2**31 - 1, 2**31, -(2**31) - 1, 2**62 - 1, 2**62, -(2**62), 2**63 - 1, 1 - 2**63]

# For each function, numbers that depend on it. None is constant, or it would be folded away.
PLAIN_FUNCTIONS = {
    "abs": ["abs(<number> - count(hand))"],
    "acts_at": ["(2 * acts_at(<card>, event))", "(2 * acts_at(first(row + shelf), event))"],
    "adjacent": ["sum(adjacent(<card>).value)"],
    "after": ["sum(after(<card>).value)"],
    "all": ["(1 + all(<truth $c> for $c in <cards>))"],
    "any": ["(1 + any(<truth $c> for $c in <cards>))"],
    "before": ["sum(before(<card>).value)"],
    "best_split": [
        "sum(sum(g.value) for g in best_split(sum(m.value) for m in sets(<few>.suit, 2)))",
        "count(best_split(count(m) for m in combinations(<few>, 2)))",
    ],
    "bottom": ["bottom(<zone>.value)"],
    "combinations": [
        "count(sum($c.value) % 3 == 0 for $c in combinations(<few>))",
        "sum(max($c.value) for $c in combinations(<few>, <small>))",
    ],
    "count": ["count(<cards>)", "count(<truth $c> for $c in <cards>)", "count(<players>)"],
    "distinct": ["count(distinct(<zone>.suit))", "sum(distinct(<zone>.value))"],
    "first": ["first(<cards>.value)"],
    "highest": ["position(highest((shelf + <zone>).value))", "highest(all_players.coins).seat"],
    "last": ["last(<cards>.value)"],
    "longest_run": ["longest_run(<zone>.value)", "longest_run(<zone>.suit)"],
    "lowest": ["position(lowest((<zone> + shelf).value))", "lowest(all_players.coins).seat"],
    "max": ["max(<number>, count(hand))", "max(<number $c> for $c in <cards>)"],
    "min": ["min(<number>, count(row), <number>)", "min(<number $c> for $c in <cards>)"],
    "most_alike": ["most_alike(<zone>.suit)", "most_alike(<zone>.value)"],
    "nth": ["nth(<zone>.value, <number>)", "nth([3, <number>, -200], count(hand))"],
    "numbers": ["sum(numbers(<small> - 2, count(hand)))", "count(<stretch>)"],
    "order": ["order(<card>.suit)"],
    "position": ["position(<card>)"],
    "runs": [
        "sum(sum(g.value) for g in runs(<few>.value, 2))",
        "count(runs(row.value, 2, row.suit))",
    ],
    "sets": ["sum(sum(g.value) for g in sets(<few>.suit, 2))"],
    "shift": ["order(shift(<card>.suit, <number>))"],
    "sorted": ["nth(sorted(<zone>.value), 2)"],
    "sum": ["sum(<number $c> for $c in <cards>)", "sum(<zone>.bonus)"],
    "top": ["top(<zone>.value)"],
    "zone_of": ["sum(zone_of(first(<zone> + shelf)).value)"],
}
HOBBY_FUNCTIONS = {
    "affords": ["(2 * affords(<player>, <card>.cost))"],
    "columns": ["sum(count(g) * sum(g.value) for g in columns(<board>))"],
    "direction_to": ["order(direction_to(<square>, <square>))"],
    "distance": [
        "distance(<square>, <square>)",
        "(2 + (distance(<square>, <square>, (s.row for s in empty(board))) < 4))",
    ],
    "empty": ["count(empty(<board>))", "sum(s.row * s.column for s in empty(<board>))"],
    "line": ["sum(line(<square>, <way>).value)"],
    "opposite": ["order(opposite(<way>))"],
    "regions": [
        "sum(count(g) * sum(g.value) for g in regions(board.suit))",
        "sum(highest(count(g) for g in regions(<board>, <way>)).value)",
    ],
    "rows": ["sum(sum(g.value) * count(g) for g in rows(<board>))"],
    "squares": ["sum(s.card.value * s.row for s in squares(<board>) if s.card)"],
}
FUNCTIONS = PLAIN_FUNCTIONS | HOBBY_FUNCTIONS
HOBBY_NUMBERS = [
    *("clay", "<player>[wood]", "wood_supply", "sum(<card>.cost)", "sum(<cards>.health)"),
    *("(2 + (<card>.health > 2))", "sum(adjacent(<square>).value)", "count(lane)"),
    *("sum(highest(count(z) for z in lane).value)", "sum(adjacent(first(board + shelf)).value)"),
    *("sum(kept_of)", "<player>.kept_of[red]", "sum(adjacent(lane[2]).value)"),
    "sum(last(combinations(<few>, 2)).value)",
    "(heap[$c] + order($c) for $c in resource)[wood]",
]
ARITHMETIC = [
    *(f"(<number> {sign} <number>)" for sign in "+-*"),
    *(f"(<number> {sign} <divisor>)" for sign in ("//", "%")),
    "(<number> if <truth> else <number>)",
    "(-<number>)",
]
_BLANK = re.compile(r"<(\w+)(?: (\w+))?>")


@dataclass(frozen=True)
class Author:
    """Writes expressions from the names in scope. If `risky`, they often fail in play."""

    rng: random.Random
    risky: bool = False
    hobby: bool = False  # the ruleset has the table that hobby.py adds
    depth: int = 2  # how much further expressions and steps may nest
    card_names: tuple[str, ...] = ()
    number_names: tuple[str, ...] = ()
    exits: tuple[str, ...] = ()  # what `end` can name

    def within(self, *, card=None, number=None, exits=()):
        """The author of what lies one level further in."""
        return replace(
            self,
            depth=self.depth - 1,
            card_names=(*self.card_names, card) if card else self.card_names,
            number_names=(*self.number_names, number) if number else self.number_names,
            exits=(*self.exits, *exits),
        )

    @property
    def functions(self):
        return FUNCTIONS if self.hobby else PLAIN_FUNCTIONS

    def chance(self, odds):
        return self.rng.random() < odds

    def new_name(self):
        return f"x{self.rng.getrandbits(24):06x}"

    def pick(self, *patterns):
        """One of these, with its blanks filled in."""
        pattern = self.rng.choice(patterns)
        if not isinstance(pattern, str):
            return pattern
        return _BLANK.sub(
            lambda blank: str(getattr(self.within(card=blank[2]), blank[1])()),
            pattern.replace("$c", self.new_name()),
        )

    def _grow(self, leaves, branches, risks=()):
        if self.risky and risks and self.depth >= 0 and self.chance(0.04):
            return self.pick(*risks)
        return self.pick(*(branches if self.depth > 0 and self.chance(0.65) else leaves))

    def _of_cards(self, *patterns):
        return [pattern.format(card) for card in self.card_names for pattern in patterns]

    def constant(self):
        edges = WIDE_EDGES if self.risky else NARROW_EDGES
        return f"({self.rng.choice(edges) if self.chance(0.15) else self.rng.randint(-3, 6)})"

    def small(self):
        """A number from 0 to 3."""
        return self.pick("1", "2", "min(count(row), 3)", "(<number> % 4)")

    def divisor(self):
        return self._grow(
            ["3", "4", "(-2)", "player_count", "(count(hand) + 3)", "(-1 - count(row))"],
            ["(<number> * 2 + 1)"],
            ["<number>"],
        )

    def stretch(self):
        """A few numbers in a row."""
        start = self.constant()
        return f"numbers({start} - 1, {start} + {self.small()})"

    def number(self):
        leaves = [
            *("<constant>", "<constant>", "count(<zone>)", "count(deck)", "player_count", "seat"),
            *("pot", "coins", "secret", "shared", "stake", *self.number_names * 3),
            *self._of_cards("{}.value", "{}.value", "{}.value", "{}.mark", "worth({})"),
        ]
        calls = [self.rng.choice(patterns) for patterns in self.functions.values()]
        calls += HOBBY_NUMBERS if self.hobby else []
        parts = ["<player>.coins", "<card>.value", "boost(<card>, <card>)"]
        return self._grow(leaves, [*ARITHMETIC * 4, *calls, *parts], ["<card_or_none>.value"])

    def truth(self):
        compared = [f"<number> {sign} <number>" for sign in ("==", "!=", "<", "<=", ">", ">=")]
        leaves = [
            *("flag", "trump != green", "count(hand) > 1", "<player>.out", "you == <player>"),
            *self._of_cards("{}.suit != red", "{}.face_up", "{}.value > 2", "{}.value % 2 == 0"),
            *self._of_cards("{}.owner == you", "{}.played_by != you"),
        ]
        branches = [
            *("<truth> and <truth>", "<truth> or <truth>", "not <truth>", "kept != <card_or_none>"),
            *("<number> in <zone>.value", "<card_or_none> in <cards>", "trump in <zone>.suit"),
            "any($c.suit in <zone>.suit for $c in <zone>)",
        ]
        return f"({self._grow([*compared, *leaves], [*compared, *branches])})"

    def likely(self):
        """A condition that holds more often than not."""
        return self.pick("(<truth> or <truth>)", "(<truth> or count(deck) % 3 > 0)")

    def player(self):
        names = ["you", "next_player", "previous_player", "active", "partner", "first_player"]
        return self._grow(names, names, ["<card>.owner"])

    def players(self):
        return self.pick("everyone", "others", "team", "opponents", "all_players", "[<player>]")

    def zone(self):
        """A zone whose order is settled, so that any expression can read it."""
        zones = ["hand", "hand", "row", "row", "grid", "pile", "pool", "<player>.hand"]
        members = ["route[trump]", "route[red]", "lane[1 + count(deck) % 3]"] * self.hobby
        return self.pick(*zones, *members)

    def board(self):
        return self.pick("board", "board", "yard")

    def square(self):
        """A square of the board, never none."""
        return self.pick("first([post] + squares(board))", "first(board.square + squares(board))")

    def way(self):
        return self.pick("nth(direction, 1 + <number> % 8)", "nth(direction, 1 + count(deck) % 8)")

    def cards(self):
        sifted = "($c for $c in <zone> if <truth $c>)"
        near = self._of_cards("adjacent({})", "after({})")[:2]
        either = "(hand if <truth> else <zone>)"
        near += ["board", "(lane + row)", "lane.attachments"] * self.hobby
        return self._grow(["<zone>"], [sifted, sifted, "team.row", "(<zone> + row)", either, *near])

    def few(self):
        """At most five cards, so that trying every set of them is quick."""
        return self.pick("($c for $c in <zone> if position($c) <= 5)")

    def card(self):
        """A card to read, never none. It may lie on the shelf, so no step should move it."""
        ends = ["first(<zone> + shelf)", "last(shelf + <zone>)", "top(shelf)"]
        return self.pick(*ends, *self.card_names * 3)

    def card_or_none(self):
        ends = ["top(<zone>)", "bottom(<zone>)", "kept", *self.card_names * 2]
        return self._grow(ends, ["first(<cards>)", "nth(<zone>, <small>)", "highest(row.value)"])
