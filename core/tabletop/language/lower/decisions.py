"""Putting a question to a player: what may be answered, and what the others learn from it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from tabletop import ir
from tabletop.errors import mistake
from tabletop.ir import CARD, NUMBER, PLAYER, TRUTH, Const, Expr, Local
from tabletop.ir.folding import ONE, ZERO, bit, exists, op
from tabletop.language.lower import expressions, lists, names, payments, texts
from tabletop.language.lower.builder import Builder, Probe
from tabletop.language.lower.changeables import set_by_as
from tabletop.language.symbols import expression_parser
from tabletop.language.symbols.scopes import Many, Meaning, One, Scope
from tabletop.source.nodes import Node

Offer = Callable[[Expr], None]
Condition = Callable[[Scope], Expr]


def always(scope: Scope) -> Expr:
    return ONE


@dataclass(slots=True)
class Choice:
    """Values to choose among: a step's `from`, narrowed by its `where` and `prefer`.

    `free` says which values are not yet taken.
    """

    b: Builder
    step: Node
    key: str = "from"
    free: Callable[[One, Scope], Expr] = lambda value, scope: ONE
    sample: Many = field(init=False)
    needs_sight: bool = field(init=False)

    def examine(self, scope: Scope) -> Choice:
        """Learn what kind of value is chosen, and whether the conditions read the cards' faces."""
        b = self.b
        if "such_that" in self.step and expression_parser.is_single(self.step["choose"]):
            raise mistake(
                "misplaced", self.step["such_that"].named_at, "this picks only one", "use `where`"
            )
        if "pay" in self.step and "such_that" in self.step:
            hint = "test affords(…) there, and `pay` in `do`"
            raise mistake("misplaced", self.step["pay"].named_at, "a set is paid for as one", hint)
        with b.capture(), b.purely():
            orders, reads = len(b.needs_order), len(b.traits_read)
            self.sample = self.source(scope)
            filtered = len(b.traits_read) > reads or "such_that" in self.step
            item = replace(self.sample.sample, expr=b.local(self.sample.type))
            self.passes(item, scope, len(self.preferences))
            self.needs_sight = item.type == CARD and (
                filtered or item.expr in b.traits_read[reads:]
            )
            del b.needs_order[orders:]
        if self.sample.type.kind in ("none", "truth"):
            raise mistake(
                "wrong-type",
                self.step[self.key].span,
                f"one cannot choose from {self.sample}",
                "use `may`",
            )
        return self

    @property
    def preferences(self) -> list[Node]:
        return self.step["prefer"].items if "prefer" in self.step else []

    def source(self, scope: Scope) -> Many:
        found = expressions.among(self.b, self.step[self.key], scope)
        zones = self.b.symbols.zones
        of_families = found.zones and all(zones[kind].family for kind in found.zones.type.kinds)
        return found.zones if found.zones and of_families else found

    def naming(self, item: One, scope: Scope) -> Scope:
        """The scope in which the value is called by its kind, and by the step's `as`."""
        called = [item.type.called]
        single = "choose" not in self.step or expression_parser.is_single(self.step["choose"])
        if single and self.step.word("as") and not set_by_as(self.b, self.step):
            called.append(self.step.word("as"))
        given: dict[str, Meaning] = dict.fromkeys(called, item)
        return scope.child(**given)

    def passes(self, item: One, scope: Scope, level: int) -> Expr:
        """Whether a value meets `where`, and one of the first `level` preferences, if any."""
        b, scope = self.b, self.naming(item, scope)
        allowed = expressions.test(b, self.step.get("where"), scope)
        allowed = payments.can_pay(b, self.step, scope, self._is_able(item, scope, allowed))
        if not level:
            return allowed
        fits = b.local(TRUTH, allowed)
        with b.when(fits):
            b.set(fits, expressions.test(b, self.preferences[0], scope))
            for preference in self.preferences[1:level]:
                with b.when(op("not", fits)):
                    b.set(fits, expressions.test(b, preference, scope))
        return fits

    def _is_able(self, item: One, scope: Scope, allowed: Expr) -> Expr:
        """Narrow a test to when a card's ability for the step's `able_to` has a target."""
        b = self.b
        if (moment := self.step.get("able_to")) is None:
            return allowed
        if item.type != CARD:
            raise mistake("misplaced", moment.named_at, f"{item} has no abilities", "pick cards")
        b.moments_named += [moment] * (moment not in b.moments_named)
        found = b.local(TRUTH, allowed)
        if aim := b.symbols.aims.get(moment.text):
            with b.when(found):
                b.set(found, op("not", names.formula(b, aim.formula, item, [], scope).expr))
        return found

    def offer(self, scope: Scope, offer: Offer) -> None:
        """Offer the values that meet the first preference that any of them meets."""
        b = self.b
        levels = [] if b.probe else range(1, len(self.preferences) + 1)
        before = b.keep(NUMBER, op("offered")) if levels else ZERO
        for count, level in enumerate([*levels, 0]):
            with b.when(op("eq", op("offered"), before) if count else ONE):
                self._offer(scope, offer, level)

    def _offer(self, scope: Scope, offer: Offer, level: int) -> None:
        b, source = self.b, self.source(scope)
        if not (source.zone or source.steady or source.unique) or (
            source.local and source.type != CARD
        ):
            source = lists.distinct(b, source)

        def visit(item: One) -> None:
            item = replace(item, expr=b.keep(item.type, item.expr))
            allowed = exists(item.expr) if item.maybe else ONE
            item = replace(item, maybe=False)
            if self.needs_sight and not self._in_sight(source):
                allowed = op("and", allowed, op("band", op("seen_by", item.expr), bit(scope.you)))
            with (
                b.when(allowed),
                b.when(self.passes(item, scope, level)),
                b.when(self.free(item, scope)),
            ):
                offer(item.expr)

        source.each(visit, False)

    def _in_sight(self, source: Many) -> bool:
        """Whether the source is plainly the chooser's own zone, which they always see."""
        node, zones = self.step[self.key], self.b.symbols.zones
        return any(
            zones[k].name == node.value and zones[k].seen_by == "owner" for k in source.kinds
        )

    def infer(self, scope: Scope, level: int, picked: Expr | None = None) -> None:
        """If the zone holds nothing that passes at this level, everyone now knows so."""
        b = self.b
        if self.sample.zone is None or not self.needs_sight:
            return
        subject = b.local(CARD)
        with (
            b.tracked_only(subject),
            b.block() as unknown,
            b.purely(Probe(unknown, subject=subject)),
        ):
            if picked:
                b.leave(unknown, self.passes(One(CARD, picked, public=True), scope, level))
            b.do("unfit")
            with b.counting(Const(b.symbols.card_count)) as index:
                b.set(subject, index)
                with b.when(self.passes(One(CARD, subject), scope, level)):
                    b.do("fit", subject)
            if self._in_sight(source := self.source(scope)) and source.zone:
                b.do("lacks", source.zone)


class Decision:
    """Collects the kinds of answer to one question, then asks it."""

    def __init__(
        self, b: Builder, scope: Scope, prompt: Node | str, mode: ir.Mode = "turn"
    ) -> None:
        self.b, self.scope, self.prompt, self.mode = b, scope, prompt, mode
        self.groups: list[ir.Group] = []
        self.told: ir.Told = "log"
        self.several = False  # it is asked again and again, for each of several picks
        self._logged_as: list[tuple[object, frozenset[int]]] = []
        self._offers: list[Callable[[Scope, Offer], None]] = []
        self.seat, self.group, self.value = b.local(PLAYER), b.local(NUMBER), b.local(NUMBER)
        # What each seat's answers are worked out in; a sealed decision adds what was picked so far.
        self.scope_of: Callable[[Expr], Scope] = scope.child

    def _add(
        self,
        group: ir.Group,
        label: Node | str,
        when: Condition,
        offers: Callable[[Scope, Offer], None],
    ) -> int:
        b, index = self.b, len(self.groups)
        if any(other.key == group.key for other in self.groups):
            group = replace(group, key=f"{group.key}#{index}")

        def offer_all(scope: Scope, offer: Offer) -> None:
            with b.when(when(scope)):
                if isinstance(label, Node) and "{" in label.text and not b.probe:
                    texts.describe(b, index, label, scope)
                offers(scope, offer)

        self.groups.append(group)
        self._offers.append(offer_all)
        return index

    def _logs(self, entry: object, origin: frozenset[int]) -> None:
        """Note how an answer will read in the log, and the zones that it may say it came from."""
        if any(entry == other and origin & kinds for other, kinds in self._logged_as):
            self.told = "never"
        self._logged_as.append((entry, origin))

    def option(
        self,
        label: Node | str,
        when: Condition = always,
        kind: ir.GroupKind = "option",
        *,
        pile: int = ir.NONE,
        uses: ir.Array | None = None,
        limit: int = 0,
    ) -> int:
        """Add a named answer. Return its group."""
        words = label if isinstance(label, str) else label.text
        self._logs((kind, words), lists.all_kinds(self.b))
        group = ir.Group(kind, words, label=words, pile=pile, uses=uses, limit=limit)
        return self._add(group, label, when, lambda _, offer: offer(ZERO))

    def values(self, choice: Choice, when: Condition = always) -> int:
        """Add an answer for each of a choice's values. Return their group."""
        label = choice.step.get("label") or ""
        step, words = choice.step, choice.step.word("label")
        array = set_by_as(self.b, step)
        said = None if array and array.seen_by != "everyone" else (words, choice.sample.type)
        origin = choice.sample.kinds if "to" in step else None
        self._logs((said, step.word("to")), origin or lists.all_kinds(self.b))
        group = ir.Group("value", words, choice.sample.type, words, choice.sample.zone is not None)
        group = replace(
            group, in_secret=said is None, moves="to" in step, required=_is_required(step)
        )
        return self._add(group, label, when, choice.offer)

    def way_out(self, label: Node | str, when: Condition) -> int:
        """Add the answer that takes nothing. It is also there whenever no other is."""

        def allowed(scope: Scope) -> Expr:
            return op("or", op("eq", op("offered"), 0), when(scope))

        return self.option(label, allowed, "pass")

    def worth_asking(self, you: Expr) -> Expr:
        """False only if all can tell that there is nothing to choose, so a skip tells nothing."""
        b, worth = self.b, self.b.local(TRUTH, ZERO)
        worth.any_order = True
        with b.block() as done, b.purely(Probe(done, worth)):

            def found(value: Expr) -> None:
                b.set(worth, ONE)
                b.leave(done)

            scope = self.scope_of(you)
            for group, offers in zip(self.groups, self._offers, strict=True):
                if group.kind != "pass":
                    offers(scope, found)
        return worth

    def ask(
        self, seats: Expr | None = None, seconds: Expr = ZERO, picks: tuple[Local, ...] = ()
    ) -> None:
        """Wait for an answer from you, or from one of the seats in a bit mask."""
        b = self.b
        with b.capture() as options, b.purely():
            scope = self.scope_of(self.seat)
            if isinstance(self.prompt, Node) and "{" in self.prompt.text:
                texts.describe(b, ir.NONE, self.prompt, scope)
            for index, offers in enumerate(self._offers):
                offers(scope, lambda value: b.do("offer", index, value))  # noqa: B023
        waiting, site = (
            seats or bit(self.scope.you),
            b.site("limit", "this offers too many choices"),
        )
        answer = self.seat, self.group, self.value
        prompt = self.prompt if isinstance(self.prompt, str) else self.prompt.text
        groups = tuple(self.groups)
        ask = ir.Ask(self.mode, waiting, *answer, groups, options, site, seconds, picks, prompt)
        only_picks = [group.kind for group in groups] == ["value", "pass"]
        follows = bool(b.answering) or only_picks
        b.emit(replace(ask, told=self.told, follows=follows, several=self.several))

    def chose(self, group: int) -> Expr:
        return op("eq", self.group, group)


def _is_required(step: Node) -> bool:
    count = step.get("choose")
    if count is None or {"optional", "at_least", "such_that"} & step.entries.keys():
        return False
    return count.value != "any" and "-" not in count.text


def taken(b: Builder, choice: Choice, value: Expr) -> One:
    """The value that was picked. A card picked blind from a shuffled zone is drawn now."""
    item = b.local(choice.sample.type, value)
    if item.type == CARD:
        kinds = choice.sample.kinds or lists.all_kinds(b)
        if lists.may_be_unordered(b, kinds):
            b.emit(ir.Chance((op("where", item), op("slot", item)), item))
        b.track("mix", item, 1)
    return One(item.type, item, public=choice.sample.sample.public)
