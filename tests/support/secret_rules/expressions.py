"""Expressions that read hidden cards, made by filling in patterns.

In a pattern, `<zone>` is written by the method of that name. `anywhere` is a term for all the
cards, so that there is always one to read.
"""

import re

# For each function, numbers from 0 up that depend on it and on a secret.
FUNCTIONS = {
    "abs": ["abs(<card>.value - 3)"],
    "acts_at": ["(1 + acts_at(<card>, <moment>))"],
    "adjacent": ["sum(adjacent(<card>).value)"],
    "affords": ["(1 + affords(you, <card>.cost))"],
    "after": ["sum(after(<card>).value)"],
    "all": ["(1 + all(c.value > 1 for c in <zone>))"],
    "any": ["(1 + any(c.suit == red for c in <zone>))"],
    "before": ["sum(before(<card>).value)"],
    "best_split": [
        "sum(first(best_split(sum(m.value) for m in sets((hand + <zone>).suit, 2))).value)"
    ],
    "bottom": ["bottom(<zone>.value)"],
    "columns": ["sum(first(columns(board)).value)"],
    "combinations": ["count(sum(c.value) % 2 == 0 for c in combinations(<zone>))"],
    "count": ["count(<sifted>)", "count(c.suit == red for c in <zone>)"],
    "direction_to": [
        "sum(order(direction_to(c, last(squares(board)))) for c in board if c.value > 2)"
    ],
    "distance": ["sum(distance(c, last(squares(board))) for c in board if c.value > 2)"],
    "distinct": ["count(distinct(<zone>.suit))", "sum(distinct(<zone>.value))"],
    "empty": ["sum(sum(adjacent(s).value) for s in empty(board))"],
    "first": ["first(<cards>.value)"],
    "highest": ["position(highest(anywhere.value))", "<secret_player>.seat"],
    "last": ["last(<cards>.value)"],
    "line": ["sum(sum(line(s, west).value) for s in squares(board))"],
    "longest_run": ["longest_run((<zone> + <zone>).value)"],
    "lowest": ["position(lowest(anywhere.value))"],
    "max": ["max(<zone>.value)", "max(<card>.value, 2)"],
    "min": ["min(<zone>.value)", "min(<card>.value, 3)"],
    "most_alike": ["most_alike((<zone> + hand).suit)"],
    "nth": ["nth(<zone>.value, 2)", "nth([4, 2, 6], <card>.value)"],
    "numbers": ["sum(numbers(1, <card>.value))"],
    "opposite": ["order(opposite(nth(direction, 1 + <small>)))"],
    "order": ["order(<card>.suit)"],
    "position": ["position(<card>)"],
    "regions": ["count(regions(board.suit))"],
    "rows": ["sum(first(rows(board)).value)"],
    "runs": ["count(runs((hand + row).value, 2))"],
    "sets": ["count(sets((hand + <zone>).suit, 2))"],
    "shift": ["order(shift(<card>.suit, <card>.value))"],
    "sorted": ["nth(sorted((<zone> + hand).value), 2)"],
    "squares": ["sum(s.card.value * s.column for s in squares(board) if s.card)"],
    "sum": ["sum(<cards>.value)"],
    "top": ["top(<zone>.value)"],
    "zone_of": ["sum(sum(zone_of(c).value) for c in all_players.<own> if c.value > 2)"],
}
_BLANK = re.compile(r"<(\w+)>")


class Author:
    """Writes the parts of one ruleset. `dealt` are the hidden zones that start with cards."""

    def __init__(self, rng, dealt):
        self.rng, self.dealt = rng, dealt
        self.triggers = []
        self.moments = set()  # those that a step resolves
        self.overrides = []  # abilities that blank or copy
        self.plugins = None  # the one that its steps need
        self._names = 0

    def chance(self, odds):
        return self.rng.random() < odds

    def some(self, keys):
        return {key: value for key, value in keys.items() if self.chance(0.4)}

    def new_name(self):
        self._names += 1
        return f"x{self._names}"

    def pick(self, *patterns):
        """One of these, with its blanks filled in."""
        pattern = self.rng.choice(patterns)
        if not isinstance(pattern, str):
            return pattern
        return _BLANK.sub(lambda blank: getattr(self, blank[1])(), pattern)

    def moment(self):
        self.moments.add("noon")
        return "noon"

    def own(self):
        """A zone of your own, which the others cannot see."""
        return self.pick(*(zone for zone in self.dealt if zone in ("hand", "row")))

    def zone(self):
        """A zone that somebody cannot see."""
        zone = self.pick(*self.dealt)
        return self.pick("", "next_player.") + zone if zone in ("hand", "row") else zone

    def place(self):
        """A zone to put cards in."""
        return self.pick("hand", "next_player.hand", "row", "row", "pile", "deck", "table")

    def fits(self, card="card"):
        tests = ("{}.value > 2", "{}.value % 2 == 0", "{}.suit == red", "{}.value < 3")
        return self.pick(*tests).format(card)

    def sifted(self):
        return f"(c for c in {self.zone()} if {self.fits('c')})"

    def cards(self):
        return self.pick("<zone>", "<zone>", "<sifted>", "(<zone> if <truth> else <zone>)")

    def card(self):
        """A card, never none."""
        return self.pick(
            "first(<zone> + anywhere)",
            "last(anywhere + <zone>)",
            "first(<sifted> + anywhere)",
            "highest(anywhere.value)",
        )

    def subject(self):
        """What a step acts on: cards named by their place, or by their hidden faces."""
        return self.pick(
            "<zone>", "top(<zone>)", "bottom(<zone>)", "<sifted>", "highest(<zone>.value)"
        )

    def number(self):
        return self.pick("sum(<zone>.value)", "top(<zone>.value)", "count(<sifted>)")

    def small(self):
        """0, 1 or 2."""
        return self.pick("<number> % 3")

    def truth(self):
        return self.pick("top(<zone>.value) > 2", "<number> % 2 == 0", "count(<sifted>) > 0")

    def secret_player(self):
        return self.pick("highest(sum(p.<own>.value) for p in all_players)")

    def player(self):
        return self.pick("next_player", "<secret_player>", "(you if <truth> else next_player)")

    def call(self, function):
        return self.pick(*FUNCTIONS[function])
