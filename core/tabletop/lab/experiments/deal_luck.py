"""The luck of the deal as an experiment.

At each draw chance alone decides which card comes. So the copies of a design that a seat got, less
those it could expect, owe nothing to how it stood, and whatever goes with them is their doing.
"""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from tabletop import ir
from tabletop.backends.memory_layout import UNORDERED
from tabletop.backends.python import events as ev
from tabletop.lab.experiments.tally import Key, Tally
from tabletop.lab.experiments.transcript import Transcript, leads, shares

Grid = NDArray[np.float64]
MOST_FOR_PAIRS = 120  # designs; the number of pairs grows as the square


def luck(game: Transcript) -> tuple[Grid, Grid]:
    """For each seat and design: the copies drawn, and how many more that is than was likely."""
    ruleset = game.start.code.ruleset
    designs = ruleset.symbols.traits["name"].start
    drawn = np.zeros((game.start.layout.players, len(ruleset.designs)))
    expected = np.zeros_like(drawn)
    # Once a design has come out of a shared pile, turning it up in one's own deck is no new luck.
    every, fresh = np.ones(len(ruleset.designs)), np.ones(len(ruleset.designs))
    pools: dict[int, Grid] = {}
    unordered: dict[int, int] = {}

    def unorder(card: int, zone: int) -> None:
        if card not in unordered:
            unordered[card] = zone
            if zone not in pools:
                pools[zone] = np.zeros(len(ruleset.designs))
            pools[zone][designs[card]] += 1

    for card, flags in enumerate(game.start.flags):
        if flags & UNORDERED:
            unorder(card, game.start.where[card])
    for at, event in enumerate(game.events):
        if isinstance(event, ev.Shuffle):
            for card in event.cards:
                unorder(card, event.zone)
        elif isinstance(event, ev.Draw) and event.card in unordered:
            card = event.card
            pool = pools[zone := unordered.pop(card)]
            if (seat := _receiver(game, at, card, zone)) != ir.NONE:
                counts = fresh if game.start.layout.owners[zone] != ir.NONE else every
                drawn[seat, designs[card]] += counts[designs[card]]
                expected[seat] += counts * pool / pool.sum()
            if game.start.layout.owners[zone] == ir.NONE:
                fresh[designs[card]] = 0
            pool[designs[card]] -= 1
        elif isinstance(event, ev.Put) and event.card in unordered:
            pools[unordered.pop(event.card)][designs[event.card]] -= 1
    return drawn, drawn - expected


def _receiver(game: Transcript, at: int, card: int, origin: int) -> int:
    """Whose a drawn card is. One that is laid out for all is the luck of whoever moves next."""
    owners, events, placed = game.start.layout.owners, game.events, False
    for later in range(at + 1, len(events)):
        event = events[later]
        if isinstance(event, ev.Move):
            return owners[origin] if owners[origin] != ir.NONE else event.seat
        if isinstance(event, ev.Put) and event.card == card and not placed:
            if owners[event.to_zone] != ir.NONE:
                return owners[event.to_zone]
            placed = True
    return owners[origin]


def _outcomes(game: Transcript) -> Iterator[tuple[str, Grid]]:
    yield "win", np.array(shares(game.end)) - 1 / max(game.start.layout.players, 2)
    yield "lead", np.array(leads(game.end))


class Deals:
    """Collects the deals of some games. With `pairs`, also what two designs do together."""

    def __init__(self, pairs: bool) -> None:
        self._pairs = pairs
        self._names: list[str] = []
        self._sums: dict[str, Grid] = {}

    def watch(self, game: Transcript) -> Iterator[tuple[Key, float, float]]:
        """Yield each design's amount and count. Pairs are too many for that, and are kept here."""
        drawn, extra = luck(game)
        self._names = [design.name for design in game.start.code.ruleset.designs]
        counts = (extra * drawn).sum(axis=0).tolist()
        for name, outcome in _outcomes(game):
            amounts = (extra * outcome[:, None]).sum(axis=0).tolist()
            for design, amount, count in zip(self._names, amounts, counts, strict=True):
                if amount or count:
                    yield ("deal", name, design), amount, count
            if self._pairs and len(counts) <= MOST_FOR_PAIRS:
                self._keep(name, _crossed(extra * outcome[:, None], extra), extra * drawn)

    def _keep(self, name: str, amount: Grid, held: Grid) -> None:
        count = _crossed(held, held)
        sums = np.stack([count != 0, amount, count, amount**2, amount * count, count**2])
        self._sums[name] = self._sums.get(name, 0) + sums

    def put_pairs(self, tally: Tally) -> None:
        for name, sums in self._sums.items():
            first, second = np.triu_indices(sums.shape[1], 1)
            rows = sums[:, first, second].T.tolist()
            for one, two, row in zip(first.tolist(), second.tolist(), rows, strict=True):
                tally.put(("deal pair", name, self._names[one], self._names[two]), row)


def _crossed(left: Grid, right: Grid) -> Grid:
    # Not a matrix product: BLAS may round differently from one worker to the next.
    crossed: Grid = (left[:, :, None] * right[:, None, :]).sum(axis=0)
    return crossed
