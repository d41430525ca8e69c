"""Making up a past that tells a seat just what the real one did.

It plays on from an outline, with chance and the others' choices drawn afresh. Where the seat would
be told something else, it changes an earlier draw or choice and plays on from there. It is given no
secret, so it can give none away.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import suppress

from tabletop.backends.memory_layout import UNORDERED
from tabletop.backends.python import events as ev
from tabletop.backends.python.machine import Failure, Machine
from tabletop.backends.rng import Rng
from tabletop.bitmasks import seats_of
from tabletop.engine.knowledge import resampling
from tabletop.engine.knowledge.outlines import Outline
from tabletop.engine.knowledge.pasts import Act, Changes, Past
from tabletop.engine.knowledge.tidings import Glance, Tidings, Watcher
from tabletop.ir import FUEL, NONE

PATIENCE = 60  # changes that get no further, before the first fresh start
MOST_SILENT = 200  # moves in a row that the seat does not notice
FUEL_IN_A_TRY, CARDS_IN_A_TRY, EVENTS_IN_A_TRY = 1000, 100, 20  # so many cost as much as one
MOST_TRIED = 60  # answers to one question, before something earlier is changed


class _Guided(Machine):
    """A machine that follows its script where it can, and otherwise draws."""

    __slots__ = ()

    def roll(self, count: int) -> int:
        script = self.script
        if script and not 0 <= ~script[0] < count:
            script[0] = ~self.below(count)
        return super().roll(count)

    def settle(self, zone: int, slot: int) -> int:
        script, flags = self.script, self.flags
        if script and not (
            script[0] >= 0 and self.where[script[0]] == zone and flags[script[0]] & UNORDERED
        ):
            loose = [card for card in self.zones[zone] if flags[card] & UNORDERED]
            script[0] = loose[self.below(len(loose))]
        return super().settle(zone, slot)


def _agrees(wanted: Tidings, glance: Glance) -> bool:
    try:
        return wanted.agree_with(glance)
    except Failure:  # a question cannot be put in this world
        return False


class Replayer:
    """Finds pasts for one seat. `work` counts the acts that it has tried, costly ones for more."""

    def __init__(self, outline: Outline, told: list[Tidings], watcher: Watcher, seed: int) -> None:
        self.outline, self.told, self.watcher = outline, told, watcher
        self.work, self._most_work, self._below = 0, 0, Rng(seed).below
        self._changes = Changes(outline, told, self._below)

    def start_of(self, past: Past) -> Machine:
        return resampling.imagine(self.outline, past.seed, past.placed)

    def find(self, most_work: int) -> Past | None:
        """A past that agrees with all the tidings, unless `work` reaches this first."""
        patience, self._most_work = PATIENCE, most_work
        while self.work < most_work:
            generator = Rng(self._seed())
            past = self._play(Past(resampling.deal(self.outline.belief, generator), self._seed()))
            best, idle = past.progress, 0
            while len(past.ends) < len(self.told) and idle < patience and self.work < most_work:
                changed = self._play(self._changes.of(past))
                # A step back now and then lets two things be put right one after the other.
                if changed.progress >= past.progress or not self._below(12):
                    past = changed
                best, idle = max(best, past.progress), 0 if past.progress > best else idle + 1
            if len(past.ends) == len(self.told):
                return past
            patience += patience // 2
        return None

    def _seed(self) -> int:
        return self._below(1 << 31) << 31 | self._below(1 << 31)

    # Playing on.

    def _play(self, past: Past) -> Past:
        """Play on from the last of the `ends` until something does not agree."""
        legs, ends = list(past.legs), list(past.ends)
        self.work += 1 + len(past.placed) // CARDS_IN_A_TRY
        while (at := len(ends)) < len(self.told):
            legs += [()] * (at + 1 - len(legs))
            before = ends[-1] if ends else Glance(self.watcher, self.start_of(past), [])
            legs[at], glance, agrees = self._leg(before, at, legs[at])
            if not agrees:
                nearness = self._nearness(glance, self.told[at])
                return Past(past.placed, past.seed, tuple(legs), tuple(ends), glance, nearness)
            assert glance
            ends.append(glance)
        return Past(past.placed, past.seed, tuple(legs), tuple(ends))

    def _leg(
        self, glance: Glance, at: int, earlier: Sequence[Act]
    ) -> tuple[tuple[Act, ...], Glance | None, bool]:
        """Acts that lead to these tidings, or nearest to them. Those of before are tried first."""
        wanted, acts = self.told[at], list[Act]()
        if not at and (glance.machine.stack or glance.machine.over):
            glance.machine.events = []
            return (), glance, _agrees(wanted, glance)
        while len(acts) < MOST_SILENT:
            misses = []
            for plan in self._plans(glance, wanted, earlier[len(acts) :]):
                if self.work >= self._most_work:
                    return tuple(acts), None, False
                act, after = self._try(glance.machine, plan)
                if after and _agrees(wanted, after):
                    return (*acts, act), after, True
                if after and at and wanted.key is None and self.told[at - 1].still_hold(after):
                    acts.append(act)
                    glance = after
                    break
                misses.append((act, after))
            else:
                if not misses:
                    break
                act, after = max(misses, key=lambda miss: self._nearness(miss[1], wanted))
                return (*acts, act), after, False
        return tuple(acts), None, False

    def _plans(self, glance: Glance, wanted: Tidings, earlier: Sequence[Act]) -> Iterator[Act]:
        machine, me = glance.machine, self.watcher.seat
        old = earlier[0] if earlier else Act()
        if not machine.waiting:
            if not machine.over and wanted.key is None:
                yield Act(outcomes=old.outcomes)
            return
        of_cards = machine.code.card_groups[machine.stack[0][0]]
        if wanted.key is not None:
            own = glance.open_moves.get(wanted.key)
            answers = [(me, own.group, own.value)] if own else []
        else:
            answers = [
                (x, *one)
                for x in seats_of(machine.waiting)
                if x != me
                for one in self._options(machine, x)
            ]
        for tried in range(min(len(answers), MOST_TRIED)):
            again = not tried and old[:3] in answers
            other = answers.index(old[:3]) if again else tried + self._below(len(answers) - tried)
            answers[tried], answers[other] = answers[other], answers[tried]
            seat, group, value = answers[tried]
            yield Act(seat, group, value, of_cards[group], old.outcomes)

    @staticmethod
    def _options(machine: Machine, seat: int) -> list[tuple[int, int]]:
        try:
            return machine.options(seat)
        except Failure:
            return []

    def _try(self, before: Machine, plan: Act) -> tuple[Act, Glance | None]:
        """The act as it went, and what came of it, unless the rules failed."""
        machine, events = before.copy(), list[ev.Event]()
        machine.__class__ = _Guided
        machine.events, machine.script, machine.state = events, deque(plan.outcomes), self._seed()
        glance = None
        with suppress(Failure):
            machine.run() if plan.seat == NONE else machine.play(plan.seat, plan.group, plan.value)
            for seat in seats_of(machine.waiting):  # as the referee does, and it can fail
                self.work += (FUEL - machine.fuel) // FUEL_IN_A_TRY
                machine.options(seat)
            glance = Glance(self.watcher, machine, events)
        machine.script = None
        self.work += 1 + len(events) // EVENTS_IN_A_TRY + len(machine.where) // CARDS_IN_A_TRY
        self.work += (FUEL - machine.fuel) // FUEL_IN_A_TRY
        outcomes, shuffles = list[int](), []
        for event in events:
            if isinstance(event, ev.Chance):
                outcomes.append(ev.scripted(event))
            elif isinstance(event, ev.Shuffle):
                shuffles.append((len(outcomes), event.cards))
        return plan._replace(outcomes=tuple(outcomes), shuffles=tuple(shuffles)), glance

    @staticmethod
    def _nearness(glance: Glance | None, wanted: Tidings) -> int:
        if glance is None:
            return -(1 << 30)
        pairs = list(zip(glance.log, wanted.log, strict=False))
        alike = sum((a["event"], a["seat"]) == (b["event"], b["seat"]) for a, b in pairs)
        right = zip(glance.sightings, wanted.sightings, strict=False)
        return (
            4 * (alike - abs(len(glance.log) - len(wanted.log)))
            - 4 * abs(len(glance.sightings) - len(wanted.sightings))
            + sum(a == b for a, b in pairs)
            + sum(could_be >> card & 1 for (card, _), could_be in right)
        )
