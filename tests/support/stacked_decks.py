"""Playing a classic from a stacked deck, with cards written as `Qs` or `10h`."""

import re

import tabletop

SUITS = {"c": "clubs", "d": "diamonds", "h": "hearts", "s": "spades"}


def spelt(word):
    found = re.fullmatch(r"(\d+|[JQKA])([cdhs])", str(word))
    return f"{found[1]} of {SUITS[found[2]]}" if found else word


class Stacked:
    """A game in which the test says what chance does."""

    def __init__(self, name, players=None, **options):
        self.state = tabletop.load(name, options=options).start(players, 0, chance=True)

    def deal(self, *outcomes):
        """Each is a roll's index, or some cards."""
        for outcome in outcomes:
            for value in outcome.split() if isinstance(outcome, str) else [outcome]:
                self.state.happen(spelt(value))
        return self

    def moves(self):
        return {move.value: move for move in self.state.moves(self.state.waiting[0])}

    def play(self, *words):
        for word in words:
            self.state.play(self.state.waiting[0], self.moves()[spelt(word)])
        return self

    def variable(self, name):
        return self.state.view(None)["variables"][name]


def cards_in(state, zone, owner=None):
    """What a zone really holds."""
    zones = state.view("all")["zones"]
    return next(z["cards"] for z in zones if (z["name"], z["owner"]) == (zone, owner))
