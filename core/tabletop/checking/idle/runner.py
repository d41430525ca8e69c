"""Running an ability on every table at once, to see whether it can ever do anything."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import count
from typing import NamedTuple

from tabletop import ir
from tabletop.checking.idle.evaluator import Evaluator, Known, MayApply, joined
from tabletop.checking.idle.premises import Fact, Premises
from tabletop.checking.idle.shapes import CardLoop, Loop, Shapes, Totals, added_by
from tabletop.checking.idle.value_sets import (
    ANY,
    EMPTY,
    HIGHEST,
    ZERO,
    Values,
    among,
    between,
    calculated,
    exactly,
)
from tabletop.ir import Expr, Local, Stmt

_EXACT_ROUNDS = 2  # of a loop, after which what still grows is taken to grow without end
_BOOKKEEPING = frozenset(("describe", "unfit", "fit", "learn", "lacks"))


class Ability(NamedTuple):
    """Steps that should have an effect, or that work out an `amount` which should not be 0."""

    shapes: Shapes
    this: Local
    you: Local
    amount: Expr | None = None


class Limit(NamedTuple):
    """A count could reach only `most`. `of` has the cards or the values that it counted."""

    most: int
    of: Values = EMPTY
    item: Expr | None = None


class _Laps(NamedTuple):
    """A loop's `item` is one of `others` at `most` so many laps, and `sure` at one more."""

    item: Local
    body: list[Stmt]
    others: Values
    sure: Values = EMPTY
    most: int = HIGHEST
    cards: CardLoop | None = None


@dataclass(slots=True)
class _Tally:
    """For each total of a loop under way: at which `cards` it grew, and for which `new` items.

    `new` goes by the list that they were new to, with None for growth that needed no new item.
    """

    totals: Totals
    card: Local | None
    cards: dict[Local, Values] = field(default_factory=lambda: defaultdict(lambda: EMPTY))
    new: dict[Local, dict[Local | None, Limit]] = field(default_factory=lambda: defaultdict(dict))


class Runner:
    """Judges one ability of one card. `limits` then has the lowest that each fact set."""

    def __init__(self, ability: Ability, premises: Premises) -> None:
        self.limits: dict[Fact, Limit] = {}
        self._ability, self._premises, self._shapes = ability, premises, ability.shapes
        self._program, self._facts = premises.tables.program, premises.facts
        self._eval = Evaluator(premises, ability.shapes, ability.this, ability.you)
        self._this = exactly(premises.card) if Fact.OWN in self._facts else premises.tables.cards
        self._exits: dict[int, Known | None] = {}
        self._tallies: list[_Tally] = []
        self._firsts: list[tuple[Local, Limit]] = []
        self._asking: ir.Ask | None = None

    def is_idle(self) -> bool:
        amount = self._ability.amount
        try:
            end = self._run(self._shapes.body, {self._ability.this: self._this})
            return end is not None and (not amount or self._eval.value(amount, end) == ZERO)
        except MayApply:
            return False

    def _run(self, block: list[Stmt], start: Known | None) -> Known | None:
        known = None if start is None else dict(start)
        for at, stmt in enumerate(block):
            if known is None:
                break
            if type(stmt) is ir.Loop and self._shapes.is_revisited(stmt):
                # What a failed search shows of a place would be lost if its two ends were joined.
                failed, rest = self._run(stmt.body[:-1], known), block[at + 1 :]
                found = self._exits.pop(stmt.label, None)
                return joined(self._run(rest, failed), self._run(rest, found))
            known = self._statement(stmt, known)
        return known

    def _statement(self, stmt: Stmt, known: Known) -> Known | None:
        match stmt:
            case ir.Set():
                self._set(stmt, known)
            case ir.Do():
                self._do(stmt, known)
            case ir.If():
                return self._if(stmt, known)
            case ir.For() | ir.Each():
                return self._loop(stmt, known)
            case ir.Break():
                self._exits[stmt.label] = joined(self._exits.get(stmt.label), known)
                return None
            case ir.Loop():
                self._settle(known, lambda start: self._run(stmt.body, start))
                return self._exits.pop(stmt.label, None)
            case ir.TrackedOnly():
                return joined(known, self._run(stmt.body, known))
            case ir.Ask() if stmt.mode == "turn":
                self._ask(stmt, known)
            case ir.Chance():  # a draw can change which cards lie beside each other
                self._eval.assign(stmt.result, ANY, known)
                return {key: values for key, values in known.items() if type(key) is not tuple}
            case ir.Call() | ir.Callback() if stmt.result:
                self._eval.assign(stmt.result, ANY, known)
            case _:
                raise MayApply
        return known

    def _set(self, stmt: ir.Set, known: Known) -> None:
        local = stmt.local
        tallies = [tally for tally in self._tallies if local in tally.totals.added_to]
        if tallies and (amount := added_by(stmt)):
            growing, _ = self._eval.split(self._shapes.amounts.get(stmt, amount), known)
            for tally in tallies if growing is not None else ():
                self._note_growth(tally, local, growing or {})
        values = EMPTY if local.capacity else self._eval.value(stmt.value, known)
        self._eval.assign(local, values, known)

    def _note_growth(self, tally: _Tally, total: Local, known: Known) -> None:
        if tally.card:
            tally.cards[total] = tally.cards[total].join(known.get(tally.card, ANY))
        lasting = (first for first in self._firsts if first[0] not in tally.totals.emptied)
        items, limit = next(lasting, (None, Limit(HIGHEST, ANY)))
        values = limit.of.join(tally.new[total].get(items, limit).of)
        tally.new[total][items] = Limit(values.size, values, limit.item)

    def _do(self, stmt: ir.Do, known: Known) -> None:
        match stmt.name, stmt.args:
            case "append" | "set_item", (Local() as items, *_, item):
                known[items] = known.get(items, ANY).join(self._eval.value(item, known))
            case "offer", (ir.Const(group), _) if self._asking:
                if self._asking.groups[group].kind != "pass":
                    raise MayApply
            case "say", (ir.Const(text), *_) if self._program.texts[text].event == "passed":
                pass
            case name, _ if name not in _BOOKKEEPING and name not in ("spend", "fail"):
                raise MayApply

    def _ask(self, ask: ir.Ask, known: Known) -> None:
        """A hidden card can lead to a question whose only answer is to pass, which is no effect."""
        self._eval.assign(ask.seat, ANY, known)
        self._asking = ask
        self._run(ask.options, known)
        self._asking = None
        passes = [at for at, group in enumerate(ask.groups) if group.kind == "pass"]
        self._eval.assign(ask.group, among(passes) if passes else ANY, known)
        self._eval.assign(ask.value, ANY, known)

    def _if(self, stmt: ir.If, known: Known) -> Known | None:
        yes, no = self._eval.split(stmt.test, known)
        if stmt in self._shapes.firsts:
            items, item = self._shapes.firsts[stmt]
            values = self._eval.value(item, known)
            self._firsts.append((items, Limit(values.size, values, item)))
            yes = self._run(stmt.then, yes)
            self._firsts.pop()
        else:
            yes = self._run(stmt.then, yes)
        return joined(yes, self._run(stmt.otherwise, no))

    def _laps(self, loop: Loop, known: Known) -> _Laps:
        if cards := self._shapes.card_loop(loop):
            return self._card_laps(cards, known)
        if isinstance(loop, ir.Each):
            return _Laps(loop.local, loop.body, self._eval.value(loop.source, known))
        start, stop = self._eval.value(loop.start, known), self._eval.value(loop.stop, known)
        items, most = Values(start.low, stop.high - 1), stop.high - start.low
        if stop.low > 1 and (body := self._shapes.for_opponents(loop)):
            return _Laps(loop.local, body, items, items, most - 2)
        if start.high < stop.low:
            return _Laps(loop.local, loop.body, items if most > 1 else EMPTY, items, most - 1)
        return _Laps(loop.local, loop.body, items, EMPTY, most)

    def _card_laps(self, loop: CardLoop, known: Known) -> _Laps:
        meets = self._eval.holds_this(loop.zone)
        if loop.center:
            meets = False if loop.center is self._ability.this else None
        elif loop.seats and meets is None and not loop.partly:
            meets = True if self._premises.home is not None and self._is_home(loop.zone) else None
        if meets and Fact.ITSELF not in self._facts:
            meets = None
        others = self._premises.tables.cards
        if meets is not None and self._this.size == 1:
            others = others.without(self._this.low)
        if any(zone.gaps for zone in self._program.zones):
            others = others.join(exactly(ir.NONE))
        if loop.place:
            others = others.meet(known.get(loop.place, ANY))
        return _Laps(loop.card, loop.body, others, self._this if meets else EMPTY, cards=loop)

    def _is_home(self, zone: Expr) -> bool:
        return self._shapes.operand("zone", zone) == ir.Const(self._premises.home or 0)

    def _loop(self, loop: Loop, known: Known) -> Known | None:
        """Some laps, then the one that is sure, then some more.

        Totals count from 0 in each lap, and are added up afterwards.
        """
        laps, totals = self._laps(loop, known), self._shapes.totals(loop)
        tally = _Tally(totals, laps.item if laps.cards else None)
        zeros = dict.fromkeys(totals.added_to, ZERO)
        gains, passed = dict(zeros), [EMPTY]

        def lap(start: Known, items: Values) -> Known | None:
            inner = dict(start)
            for counter in laps.cards.counters if laps.cards else ():
                self._eval.assign(counter, ANY, inner)
            self._eval.assign(laps.item, items, inner)
            self._tallies.append(tally)
            end = self._run(laps.body, inner)
            self._tallies.pop()
            if end is None:
                return None
            passed[0] = passed[0].join(end.get(laps.item, ANY))
            return {key: end[key] for key in start if key in end}

        def other_lap(start: Known) -> Known | None:
            if laps.others.is_empty or (end := lap(start, laps.others)) is None:
                return None
            gains.update({total: gain.join(end[total]) for total, gain in gains.items()})
            return end | zeros

        end, sure = self._settle(known | zeros, other_lap), zeros
        if not laps.sure.is_empty:
            if (after := lap(end, laps.sure)) is None:
                return self._exits.pop(loop.label, None)
            sure = {total: after[total] for total in zeros}
            end = end if after | zeros == end else self._settle(after | zeros, other_lap)
        for total, gain in gains.items():
            grown = self._growth(laps, tally, total, gain, sure[total])
            self._eval.assign(total, calculated("add", known.get(total, ANY), grown), end)
        if laps.cards and laps.cards.place:  # it holds no card at which the loop would be left
            end[laps.cards.place] = passed[0]
        return joined(end, self._exits.pop(loop.label, None))

    def _growth(
        self, laps: _Laps, tally: _Tally, total: Local, gain: Values, sure: Values
    ) -> Values:
        """What a loop adds to a total, from what the `sure` lap adds and each other can `gain`."""
        times, cards, new = laps.most, tally.cards[total], tally.new[total]
        if gain == ZERO:
            return sure
        if laps.cards and laps.cards.most and self._limits(Fact.NEIGHBOURS, Limit(laps.cards.most)):
            times = laps.cards.most
        if laps.cards and cards.low >= 0 and self._limits(Fact.SUPPLY, Limit(cards.size, cards)):
            times = min(times, cards.meet(laps.others).size)
        grown = calculated("add", sure, calculated("mul", gain, between(0, times)))
        if len(new) == 1 and None not in new:
            (limit,) = new.values()
            if self._limits(Fact.VARIETY, limit):
                return grown.meet(calculated("mul", gain.join(sure), between(0, limit.most)))
        return grown

    def _limits(self, fact: Fact, limit: Limit) -> bool:
        """Whether a fact may be relied on to set this limit."""
        if fact not in self.limits or limit.most < self.limits[fact].most:
            self.limits[fact] = limit
        return fact in self._facts

    def _settle(self, known: Known, lap: Callable[[Known], Known | None]) -> Known:
        """What is known after any number of laps."""
        for done in count():
            self._eval.spend()
            later = joined(known, lap(known)) or {}
            if later == known:
                break
            if done >= _EXACT_ROUNDS:
                later = {k: v if v == known[k] else known[k].widened(v) for k, v in later.items()}
            known = later
        return known
