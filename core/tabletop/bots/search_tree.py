"""The search tree. Each seat has its own, keyed by what it saw happen, so bluffs can work."""

from __future__ import annotations

import math

from tabletop import ir
from tabletop.backends.memory_layout import Layout
from tabletop.backends.python.machine import Answer, Machine
from tabletop.backends.rng import MASK

CURIOSITY = 1.0
MOST_NODES = 500_000
SMALL_HAND = 2  # a hand up to this size comes up often enough to be worth telling apart


def blend(key: int, value: int) -> int:
    key = ((key ^ value) + 1) * 0x9E3779B97F4A7C15 & MASK
    return key ^ key >> 29


def private_zones(layout: Layout, seat: int) -> list[int]:
    return [zone for zone, sight in enumerate(layout.sight) if sight >> seat & 1]


class Node:
    """A move at a decision: how often it was open, how often played, and what it brought."""

    __slots__ = ("offered", "total", "visits")

    def __init__(self) -> None:
        self.offered, self.visits, self.total = 1, 0, 0.0


class Tree:
    """`inside` is a mask of the seats that have not yet left their tree in this playout."""

    def __init__(self, world: Machine) -> None:
        self._nodes: dict[int, Node] = {}
        self._designs = world.code.ruleset.symbols.traits["name"].start
        self._seats = range(world.layout.players)
        self._private = [private_zones(world.layout, seat) for seat in self._seats]
        self.inside = 0
        self.path: list[tuple[int, Node]] = []
        self._seen: list[int] = []

    def enter(self) -> None:
        self.inside, self.path = (1 << len(self._seats)) - 1, []
        self._seen = [blend(0, seat) for seat in self._seats]

    def select(self, world: Machine, seat: int, answers: list[Answer]) -> Answer:
        """An untried answer, which leaves the tree, or else the one with the highest bound."""
        ask, here = world.ask, blend(self._seen[seat], self._hand(world, seat))
        assert ask
        keys = [blend(here, self._name(world, ask, seat, answer)) for answer in answers]
        untried, best, highest = [], 0, -math.inf
        for at, key in enumerate(keys):
            if (node := self._nodes.get(key)) is None or not node.visits:
                untried.append(at)
                continue
            node.offered += 1
            doubt = math.sqrt(CURIOSITY * node.offered.bit_length() / node.visits)
            if (bound := node.total / node.visits + doubt) > highest:
                best, highest = at, bound
        if untried:
            best = untried[world.below(len(untried))]
            self.inside &= ~(1 << seat)
            if len(self._nodes) >= MOST_NODES:
                return answers[best]
        self.path.append((seat, self._nodes.setdefault(keys[best], Node())))
        return answers[best]

    def play(self, world: Machine, seat: int, answer: Answer) -> None:
        """Play a move, and let each seat still in its tree see of it what it may."""
        ask = world.ask
        assert ask
        self._seen[seat] = blend(self._seen[seat], self._name(world, ask, seat, answer))
        world.play(seat, *answer)
        group, value = answer
        is_card = ask.groups[group].type == ir.CARD
        for other in self._seats:
            if other != seat and self.inside >> other & 1 and ask.mode != "sealed":
                shown = value
                if is_card:
                    shown = self._designs[value] if world.seen_by(value) >> other & 1 else ir.NONE
                self._seen[other] = blend(blend(blend(self._seen[other], ask.id), group), shown)

    def _name(self, world: Machine, ask: ir.Ask, seat: int, answer: Answer) -> int:
        """An answer as its seat would call it in any world."""
        group, value = answer
        key = blend(ask.id << 16, group)
        if ask.groups[group].type != ir.CARD:
            return blend(key, value)
        seen = world.seen_by(value) >> seat & 1
        return blend(
            blend(key, world.where[value]), self._designs[value] if seen else ~world.slot(value)
        )

    def _hand(self, world: Machine, seat: int) -> int:
        zones = [world.zones[zone] for zone in self._private[seat]]
        if sum(map(len, zones)) > SMALL_HAND:
            return 0
        held = (card for zone in zones for card in zone if card != ir.NONE)
        return sum(blend(0, self._designs[card]) for card in held) & MASK
