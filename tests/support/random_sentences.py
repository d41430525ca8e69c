"""Scoring sentences for the draft that are put together at random, each with its sum in Python."""

import re
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

COLORS = ["black", "white", "yellow", "red", "blue"]
WORDS = ["zero", "one", "two", "three", "four", "five"]


class Card(NamedTuple):
    color: str
    value: int
    concealed: bool
    seat: int
    slot: int  # -1 in a hand


class Table(NamedTuple):
    """The card with the sentence is `this`, in the first row."""

    rows: list[list[Card]]
    hands: list[list[Card]]
    this: Card


class Piece(NamedTuple):
    words: str
    means: Callable


class Cards(NamedTuple):
    """Words before and after the noun, and the test that they stand for."""

    before: str
    after: str
    passes: Callable

    def noun(self, plural, place=""):
        after = self.after.replace("that is", "that are") if plural else self.after
        return " ".join(filter(None, [self.before, "cards" if plural else "card", place, after]))

    def among(self, table, cards):
        return [card for card in cards if self.passes(table, card)]


def kind(rng):
    a, b = rng.sample(COLORS, 2)
    n = rng.randint(1, 6)
    befores = [
        ("", lambda t, c: True),
        (a, lambda t, c: c.color == a),
        (f"non-{a}", lambda t, c: c.color != a),
        (f"{a} or {b}", lambda t, c: c.color in (a, b)),
        (f"other {a}", lambda t, c: c.color == a and c is not t.this),
        (rng.choice(["odd", "odd-valued"]), lambda t, c: c.value % 2),
        (rng.choice(["concealed", "face-down"]), lambda t, c: c.concealed),
        (rng.choice(["revealed", "face up"]), lambda t, c: not c.concealed),
    ]
    afters = [
        *[("", lambda t, c: True)] * 5,
        (
            rng.choice([f"worth {n} or more", f"with a value of at least {n}"]),
            lambda t, c: c.value >= n,
        ),
        (rng.choice([f"with a value below {n}", f"worth less than {n}"]), lambda t, c: c.value < n),
        ("with an even value", lambda t, c: c.value % 2 == 0),
        (f"that is not {b}", lambda t, c: c.color != b),
        ("with a higher value than this card", lambda t, c: c.value > t.this.value),
        ("with the same value as this one", lambda t, c: c.value == t.this.value),
    ]
    (before, first), (after, second) = rng.choice(befores), rng.choice(afters)
    return Cards(before, after, lambda t, c: first(t, c) and second(t, c))


def _beside(t):
    return [card for card in t.rows[0] if abs(card.slot - t.this.slot) == 1]


def place(rng):
    places = [
        (["", "you have", "you control", "in your row", "in your play area"], lambda t: t.rows[0]),
        (["next to this one", "adjacent to it", "beside this card"], _beside),
        (["to its left", "to the left of this card"], lambda t: t.rows[0][: t.this.slot]),
        (["on its right", "after this one"], lambda t: t.rows[0][t.this.slot + 1 :]),
        (["the next player has", "in the next player's row"], lambda t: t.rows[1]),
        (["the player on your right has"], lambda t: t.rows[-1]),
        (["your opponents have"], lambda t: [card for row in t.rows[1:] for card in row]),
        (["in play", "on the table"], lambda t: [card for row in t.rows for card in row]),
        (["in your hand", "you hold"], lambda t: t.hands[0]),
    ]
    words, cards = rng.choice(places)
    return Piece(rng.choice(words), cards)


def _longest_run(values):
    return max((next(n for n in range(20) if v + n not in values) for v in values), default=0)


def _longest_stretch(row):
    best = size = 0
    for at, card in enumerate(row):
        size = size + 1 if at and row[at - 1].color == card.color else 1
        best = max(best, size)
    return best


def measure(rng):
    cards, (where, lying), (a, b) = kind(rng), place(rng), rng.sample(COLORS, 2)

    def count(trait, t):
        return Counter(getattr(card, trait) for card in lying(t))

    return Piece(
        *rng.choice(
            [
                *[(cards.noun(False, where), lambda t: len(cards.among(t, lying(t))))] * 6,
                (f"two {cards.noun(True, where)}", lambda t: len(cards.among(t, lying(t))) // 2),
                (f"different colour {where}", lambda t: len(count("color", t))),
                (f"missing color {where}", lambda t: 5 - len(count("color", t))),
                (
                    f"pair of a {a} and a {b} card {where}",
                    lambda t: min(count("color", t)[a], count("color", t)[b]),
                ),
                (
                    f"pair of cards of the same value {where}",
                    lambda t: sum(n // 2 for n in count("value", t).values()),
                ),
                (
                    "card in your longest run of consecutive values",
                    lambda t: _longest_run({card.value for card in t.rows[0]}),
                ),
                (
                    "card of your most common color",
                    lambda t: max(Counter(card.color for card in t.rows[0]).values()),
                ),
                ("card in your longest line of one color", lambda t: _longest_stretch(t.rows[0])),
            ]
        )
    )


def fact(rng):
    cards, n, color = kind(rng), rng.randint(1, 3), rng.choice(COLORS)
    said, many = rng.choice([str(n), WORDS[n]]), cards.noun(True)

    def own(t, seat=0):
        return len(cards.among(t, t.rows[seat]))

    counts = [
        (f"you have any {many}", lambda t: own(t) > 0),
        (f"you have no {many}", lambda t: own(t) == 0),
        (f"you have at least {said} {many}", lambda t: own(t) >= n),
        (f"you have {said} or fewer {many}", lambda t: own(t) <= n),
        (f"the next player has exactly {said} {many}", lambda t: own(t, 1) == n),
    ]
    return Piece(*rng.choice(counts + _versus(rng, color) + _about_this(color, n)))


def _versus(rng, color):
    def counts(t):
        return [sum(card.color == color for card in row) for row in t.rows]

    fewer = rng.choice(["anyone else", "every other player", "each opponent"])
    return [
        (f"you have the most {color} cards", lambda t: counts(t)[0] > max(counts(t)[1:])),
        (f"you have fewer {color} cards than {fewer}", lambda t: counts(t)[0] < min(counts(t)[1:])),
        (f"no opponent has a {color} card", lambda t: not any(counts(t)[1:])),
    ]


def _about_this(color, n):
    def values(t):
        return [card.value for card in t.rows[0]]

    return [
        (f"it is next to a {color} card", lambda t: any(c.color == color for c in _beside(t))),
        (f"every card you have is worth {n} or more", lambda t: min(values(t)) >= n),
        (f"your total value is more than {5 * n}", lambda t: sum(values(t)) > 5 * n),
        ("this is your highest card", lambda t: max(values(t)) == t.this.value),
        ("this card is first or last", lambda t: t.this.slot in (0, len(t.rows[0]) - 1)),
        ("this card is concealed", lambda t: t.this.concealed),
    ]


def condition(rng):
    facts, joint = [fact(rng) for _ in range(rng.choice([1, 1, 2, 3]))], rng.choice(["and", "or"])
    holds = all if joint == "and" else any
    return Piece(
        f" {joint} ".join(f.words for f in facts), lambda t: holds(f.means(t) for f in facts)
    )


def amount(rng):
    n = rng.randint(1, 5)
    gains = [f"+{n}", f"gain {WORDS[n]} points", f"score {n}", f"you get {n} VP"]
    return rng.choice([(rng.choice(gains), n), (rng.choice([f"-{n}", f"lose {n} points"]), -n)])


def sentence(rng):
    """Its words, and what it scores on a table."""
    words, points = amount(rng)
    times = holds = lambda t: 1
    if rng.random() < 0.6:
        counted, times = measure(rng)
        each = rng.choice(["for each", "for every"] + ["per"] * (not counted.startswith("two")))
        first = each != "per" and rng.random() < 0.2
        words = f"{each} {counted}, {words}" if first else f"{words} {each} {counted}"
    if rng.random() < 0.6:
        (test, is_true), word = condition(rng), rng.choice(["if", "if", "unless"])
        holds = is_true if word == "if" else lambda t: not is_true(t)
        last = rng.random() < 0.5 or re.search(r"\bits?\b", words)  # or "it" could be another card
        words = f"{words} {word} {test}" if last else f"{word} {test}, {words}"
    words = " ".join(words.split()).replace(" ,", ",")
    return Piece(f"{words[0].upper()}{words[1:]}.", lambda t: points * times(t) * holds(t))


def table(rng):
    """Three rows and hands of plain cards. One is a red 3, which stands for the sentence's card."""
    deck = [(color, value) for color in COLORS for value in range(7)] * 2
    rng.shuffle(deck)

    def some(seat, count, in_hand=False):
        return [
            Card(*deck.pop(), not in_hand and rng.random() < 0.4, seat, -1 if in_hand else slot)
            for slot in range(count)
        ]

    rows = [some(seat, rng.randint(not seat, 6)) for seat in range(3)]
    slot = rng.randrange(len(rows[0]))
    rows[0][slot] = rows[0][slot]._replace(color="red", value=3)
    return Table(rows, [some(seat, rng.randint(0, 3), True) for seat in range(3)], rows[0][slot])
