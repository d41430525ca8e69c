"""About what a row of the draft's base set scores. An unseen or future card counts as average."""

from typing import NamedTuple

LENGTH = 6
VALUES = (1, 1, 2, 2, 3, 3, 3, 4, 5, 8)  # like the values of the base set


class Card(NamedTuple):
    name: str = ""
    color: str = ""
    value: float = 3.3
    concealed: float = 0.5


def colored(cards, color):
    return sum(card.color == color if card.name else 0.2 for card in cards)


def lacking(cards, color):
    return all(card.color != color for card in cards) * 0.8 ** sum(not c.name for c in cards)


def valued(cards, test):
    usual = sum(map(test, VALUES)) / len(VALUES)
    return sum(test(card.value) if card.name else usual for card in cards)


def highest(cards):
    return max((card.value if card.name else 2.6 + 0.7 * len(cards) for card in cards), default=0)


def kinds(cards, trait, many):
    seen = {getattr(card, trait) for card in cards if card.name}
    return many - (many - len(seen)) * (1 - 1 / many) ** sum(not card.name for card in cards)


def likely(margin, spread):
    return min(max(0.5 + margin / spread, 0), 1)


def total(cards, trait="value"):
    return sum(getattr(card, trait) for card in cards)


def bonus(place, row, theirs):
    this, last = row[place], len(row) - 1
    beside = [row[other] for other in (place - 1, place + 1) if 0 <= other <= last]
    others = row[:place] + row[place + 1 :]
    abilities = {
        "": lambda: 2,
        "Summit": lambda: 4 * max(1 - valued(others, lambda v: v > this.value), 0),
        "Underdog": lambda: valued(others, lambda v: v > this.value),
        "Twin": lambda: 2 * valued(others, lambda v: v == this.value),
        "Giant": lambda: -2 * valued(row, lambda v: v <= 2),
        "Tyrant": lambda: -highest(beside),
        "Pilgrim": lambda: 7 * likely(18.5 - total(row), 8),
        "Juggler": lambda: valued(row, lambda v: v % 2),
        "Stonemason": lambda: kinds(row, "value", 7),
        "Squire": lambda: 4 * valued(beside, lambda v: v >= 5),
        "Lamplighter": lambda: 2 * colored(beside, "white"),
        "Florist": lambda: kinds(row, "color", 5),
        "Beekeeper": lambda: 2 * colored(row, "yellow"),
        "Sundial": lambda: 6 * lacking(row, "black"),
        "Matchmaker": lambda: 3.5 * min(colored(row, "red"), colored(row, "blue")),
        "Shepherd": lambda: 0.5 + 2 * max(colored(row, card.color) for card in row),
        "Scarecrow": lambda: -3 * colored(row, "black"),
        "Goldsmith": lambda: 7 * likely(colored(row, "yellow") - 2.4, 1.6),
        "Haystack": lambda: -5 * colored(beside, "red"),
        "Envoy": lambda: 2 * colored(theirs, "red"),
        "Tollkeeper": lambda: 2,
        "Duelist": lambda: 3 * valued(theirs[place : place + 1], lambda v: v < this.value),
        "Rival": lambda: -2 * colored(theirs, "yellow"),
        "Flatterer": lambda: highest(theirs),
        "Debtor": lambda: 4 * likely(total(theirs) - total(row), 10),
        "Eavesdropper": lambda: total(theirs, "concealed"),
        "Admiral": lambda: 4 * likely(colored(row, "blue") - colored(theirs, "blue") - 0.5, 2),
        "Smuggler": lambda: 6 * lacking(theirs, "white"),
        "Stowaway": lambda: 6 * this.concealed,
        "Trapdoor": lambda: -9 * this.concealed,
        "Conspirator": lambda: 3 * total(beside, "concealed"),
        "Gatekeeper": lambda: 5 * (place in (0, last)),
        "Keystone": lambda: -6 * (place in (0, last)),
        "Straggler": lambda: place,
        "Pathfinder": lambda: last - place,
        "Watchman": lambda: -total(row, "concealed"),
        "Shadow": lambda: bonus(place - 1, row, theirs) if place else 0,
    }
    return abilities.get(this.name, int)()


def lead(mine, theirs, length=LENGTH):
    """One row's score less the other's, once both are filled up to this length."""
    mine, theirs = (row + [Card()] * (length - len(row)) for row in (mine, theirs))
    ours = sum(bonus(place, mine, theirs) for place in range(len(mine)))
    return (
        total(mine) + ours - total(theirs) - sum(bonus(p, theirs, mine) for p in range(len(theirs)))
    )
