"""Rulesets made at random, which use most of the language and now and then go wrong in play."""

import json
import random

from hypothesis import strategies as st

SUITS = ["red", "green", "blue"]
HUGE = [2**62, -(2**62), 2**63 - 1, 2**31, 1000]


class Author:
    """Writes expressions and steps. `cards` and `numbers` are the names in scope."""

    def __init__(self, seed, cards=(), numbers=(), depth=2):
        self.rng = seed if isinstance(seed, random.Random) else random.Random(seed)
        self.cards, self.numbers, self.depth = cards, numbers, depth

    def within(self, card=None, number=None):
        cards = (*self.cards, card) if card else self.cards
        numbers = (*self.numbers, number) if number else self.numbers
        return Author(self.rng, cards, numbers, self.depth - 1)

    def pick(self, leaves, branches=()):
        """Fill in one of the patterns: each <word> is written by the method of that name."""
        deeper = self.depth > 0 and branches and self.rng.random() < 0.7
        head, *rest = self.rng.choice(branches if deeper else leaves).split("<")
        for part in rest:
            word, _, text = part.partition(">")
            name, _, card = word.partition(" ")
            head += getattr(self.within(card), name)() + text
        return head

    def fresh(self):
        return f"c{len(self.cards)}"

    def constant(self):
        return f"({self.rng.choice(HUGE) if self.rng.random() < 0.15 else self.rng.randint(-3, 6)})"

    def player(self):
        return self.pick(["you", "next_player", "previous_player", "active", "partner"])

    def zone(self):
        return self.pick(["hand", "hand", "row", "grid", "pile", "pool", "<player>.hand"])

    def target(self):
        return self.pick(["<zone>"] * 4 + ["deck"])

    def several(self):
        c = self.fresh()
        near = [f"{word}({card})" for card in self.cards for word in ("adjacent", "before")]
        sifted = f"({c} for {c} in <zone> if <truth {c}>)"
        return self.pick(["<zone>"], [sifted, sifted, "players.hand", "(<zone> + row)", *near[:2]])

    def card(self):
        risky = ["top(<zone>)", "first(<several>)", "nth(<zone>, <number>)", "highest(row.value)"]
        return self.pick([*self.cards, "kept"][: max(1, len(self.cards))], risky)

    def number(self):
        c = self.fresh()
        parts = [f"{card}.{part}" for card in self.cards for part in ("value", "mark")]
        leaves = ["<constant>", "pot", "coins", "secret", "shared", "count(<zone>)", *parts * 2]
        return self.pick(
            [*leaves, *self.numbers],
            [
                *(f"(<number> {sign} <number>)" for sign in "++--*"),
                *("(<number> // (<number> * 2 + 1))", "(<number> % 3)", "(<number> // -2)"),
                *(
                    "(<number> % <number>)",
                    "<card>.value",
                    "max(<number>, <number>)",
                    "abs(<number>)",
                ),
                *("(<number> if <truth> else <number>)", "count(<several>)", "<player>.coins"),
                *(f"{word}(<number {c}> for {c} in <several>)" for word in ("sum", "max", "min")),
                *("count(distinct(<zone>.suit))", "count(distinct(<zone>.value))"),
                *("sum(<zone>.bonus)", "most_alike(<zone>.suit)", "longest_run(<zone>.value)"),
                *(f"position({card})" for card in self.cards),
            ],
        )

    def truth(self):
        c = self.fresh()
        parts = [f"{card}.{part}" for card in self.cards for part in ("suit == red", "face_up")]
        compared = [f"<number> {sign} <number>" for sign in ("==", "!=", ">", ">=")]
        found = self.pick(
            [*compared, *parts * 2, "flag", "trump == green", "count(hand) > 1"],
            [
                *compared,
                *("<truth> and <truth>", "<truth> or <truth>", "not <truth>", "<card> != none"),
                *(f"{word}(<truth {c}> for {c} in <several>)" for word in ("any", "all")),
                *("<number> in <zone>.value", "<card> in <several>", "kept == <card>"),
            ],
        )
        return f"({found})"

    def steps(self, most=2):
        return [self.step() for _ in range(self.rng.randint(1, most))]

    def step(self):
        kinds = [self._moving, self._moving, self._setting, self._showing, self._turning]
        if self.depth > 0:
            kinds += [self._asking] * 3 + [self._looping, self._at_once]
        step = self.rng.choice(kinds)()
        if self.rng.random() < 0.25:
            step["if"] = self.truth()
        if self.rng.random() < 0.15 and not step.keys() & {"together", "race"}:
            step["by"] = self.pick(["everyone", "others", "<player>"])
        return step

    def _one_of(self, *makers):
        return self.rng.choice(makers)()

    def _placing(self):
        face = self.rng.choice([{}, {}, {"face": "up"}, {"face": "down"}, {"face": "same"}])
        at = self.rng.choice([{}, {}, {"at": "bottom"}, {"at": self.number()}])
        return {"to": self.target()} | face | at

    def _moving(self):
        choice = self.rng.choice
        source = {"from": choice(["deck", self.target()]), "pick": choice(["top", "random"])}
        return self._one_of(
            lambda: {"draw": choice([1, 1, 2, self.number()])} | source | self._placing(),
            lambda: {"draw": 1, "where": self.within("card").truth()} | source | self._placing(),
            lambda: {"move": choice([self.several, self.card, self.zone])()} | self._placing(),
            lambda: {"move": self.zone(), "to": self.target()},
            lambda: {"swap": self.card(), "with": self.card()},
            lambda: {choice(["shuffle", "cut"]): choice(["deck", "pile", "hand"])},
            lambda: {"sort": choice(["hand", "row"]), "lowest_first": self.within("card").number()},
            lambda: {"pass_on": "hand", "to": self.player()},
        )

    def _setting(self):
        name = self.pick(["pot", "coins", "secret", "shared", "<zone>.mark", "<zone>.value"])
        return self._one_of(
            lambda: {self.rng.choice(["set", "add", "subtract"]): {name: self.number()}},
            lambda: {"set": {"flag": self.truth(), "kept": self.card()}},
            lambda: {"set": {"trump": "shift(trump, pot)", "row.suit": "trump"}},
            lambda: {"roll": "1-6", "as": "secret"},
            lambda: {
                "resolve": "event",
                "from": self.zone(),
                "order": self.pick(["any", "listed"]),
            },
        )

    def _showing(self):
        seconds = {"show": self.zone(), "seconds": 2}
        return self.rng.choice(
            [{self.pick(["reveal", "conceal", "peek"]): self.several()}, seconds]
        )

    def _turning(self):
        word = self.pick(["give_turn", "skip", "eliminate", "restore", "restore"])
        return self.rng.choice([{word: self.player()}, {"reverse": None}])

    def _choice(self):
        kind, inner = self.rng.choice(["card", "card", "number", "suit"]), self.within()
        if kind == "suit":
            return {"choose": 1, "from": f"{self.zone()}.suit", "as": "trump"}
        if kind == "number":
            inner, source = self.within(number="number"), "numbers(-1, count(hand))"
        else:
            inner, source = self.within("card"), self.several()
        test = self.rng.choice([{}, {"where": inner.truth()}, {"prefer": inner.truth()}])
        return {"choose": 1, "from": source, "do": inner.steps()} | test

    def _asking(self):
        inner = self.within()
        option = {"option": "Go", "if": self.truth(), "do": inner.steps()}
        return self._one_of(
            self._choice,
            lambda: self._choice() | {"optional": True},
            lambda: {"choose": self.rng.choice([2, "0-3"]), "from": self.target(), "to": "row"},
            lambda: {"either": [option, self._choice(), {"option": "Stay"}]},
            lambda: {"may": "Do it", "limit": "2 per game", "do": inner.steps()},
        )

    def _looping(self):
        c, name = self.fresh(), f"n{self.depth}"
        return self._one_of(
            lambda: {"for_each": self.several(), "as": c, "do": self.within(c).steps()},
            lambda: {"repeat": 2, "do": self.within(number="round").steps()},
            lambda: {"repeat": self.within().steps(), "until": f"round > 2 or {self.truth()}"},
            lambda: {"do": [{"let": {name: self.number()}}, *self.within(number=name).steps()]},
        )

    def _at_once(self):
        inner = self.within("card")
        sealed = {"choose": self.rng.choice([1, 2]), "from": "hand", "to": self.target()}
        return self._one_of(
            lambda: {"together": [sealed]},
            lambda: {"race": "grid", "right_if": inner.truth(), "right": inner.steps()},
        )


def _card(index, seed):
    author, rng = Author(seed, ("this",), depth=1), random.Random(seed)
    card = {"name": f"Card {index}", "suit": rng.choice(SUITS), "value": rng.randint(-2, 9)}
    abilities = [
        {"text": "Scores.", "bonus": author.number()},
        {"text": "Acts.", "when": "event", "do": author.steps()},
        {"text": "Copies.", "when": "event", "do": {"copy": "row"}},
    ]
    return card | {
        "copies": rng.choice([3, 4, 5, 40]),
        "ability": rng.sample(abilities, rng.randint(0, 1)),
    }


def _trigger(seed):
    author = Author(seed, ("card",), depth=1)
    cause = author.rng.choice([{"enters": "row"}, {"leaves": "grid"}, {"changes": "mark"}])
    return cause | {"if": author.truth(), "do": author.steps(1)}


def ruleset(steps, cards, triggers, score):
    """The text of a ruleset for 2 or 4 players. Each part is made from a seed of its own."""
    deal = [{"draw": 2, "from": "deck", "to": to, "by": "everyone"} for to in ("hand", "grid")]
    turn = [
        {"choose": 1, "from": "hand", "to": "row", "optional": True},
        *(Author(seed).step() for seed in steps),
    ]
    rules = {
        "tabletop": 1,
        "name": "Made at random",
        "players": "2-4",
        "teams": 2,
        "first_player": "random",
        "max_moves": 60,
        "traits": {"suit": SUITS, "value": "number"},
        "cards": [_card(index, seed) for index, seed in enumerate(cards)],
        "zones": {
            "deck": {"seen_by": "nobody", "starts_with": "cards", "refill_from": "pile"},
            "hand": {"per": "player", "seen_by": "owner"},
            "row": {"per": "player", "seen_by": "everyone"},
            "grid": {"seen_by": "everyone", "gaps": bool(score % 3)},
            "pile": {"seen_by": "everyone", "layout": "pile"},
            "pool": {"per": "team", "seen_by": "team"},
        },
        "variables": {
            "pot": 1,
            "flag": False,
            "coins": {"per": "player", "start": 2},
            "secret": {"per": "player", "seen_by": "owner"},
            "shared": {"per": "team", "range": "-1000-1000"},
            "mark": {"per": "card"},
            "kept": {"holds": "card"},
            "trump": {"holds": "suit", "start": "red"},
        },
        "triggers": [_trigger(seed) for seed in triggers],
        "play": [
            {"shuffle": "deck"},
            *deal,
            {"take_turns": "clockwise", "rounds": 4, "do": turn},
            {"resolve": "event", "from": "row", "by": "everyone"},
        ],
        "score": {"Bonus": "sum(row.bonus)", "Other": Author(score).number()},
        "tie_break": "coins",
    }
    return json.dumps(rules, indent=1)


_seeds = st.integers(0, 2**32)
rulesets = st.builds(
    ruleset,
    st.lists(_seeds, min_size=3, max_size=6, unique=True),
    st.lists(_seeds, min_size=4, max_size=5, unique=True),
    st.lists(_seeds, max_size=2),
    _seeds,
)
