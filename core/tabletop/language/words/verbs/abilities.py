"""Steps that run cards' abilities."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import NamedTuple

from tabletop import ir
from tabletop.errors import mistake
from tabletop.ir import CARD, NUMBER, PLAYER, TRUTH, Expr, Local
from tabletop.ir.folding import NIL, ONE, PLAYERS, ZERO, bit, exists, op
from tabletop.language.lower import expressions, lists, steps, texts, triggers
from tabletop.language.lower.builder import Builder
from tabletop.language.lower.decisions import Choice, Decision
from tabletop.language.lower.in_force import ability_in_force
from tabletop.language.lower.moments import moment, waiting_for
from tabletop.language.lower.registry import verb
from tabletop.language.schema.keys import expression, one_of, text, truth
from tabletop.language.symbols.scopes import Many, One, Scope, Visit
from tabletop.language.symbols.symbols import Edition, Moment
from tabletop.source.nodes import Node


class _That(NamedTuple):
    """The card that abilities are about, and the seats that know which it is."""

    card: Expr = NIL
    known_to: Expr = ir.Const(-1)


_NO_CARD = _That()


def run_ability(
    b: Builder,
    when: Moment,
    ability: Expr,
    this: Expr,
    scope: Scope,
    that: _That = _NO_CARD,
    copied: Expr = ZERO,
) -> None:
    """Run an ability for `you`, and say so if everyone sees the card."""
    with b.tracked_only(), b.when(op("and", op("public", this), op("not", copied))):
        texts.say(b, "resolved", [One(PLAYER, scope.you), " resolved ", One(CARD, this)])
    triggers.call(b, when.table, ability, scope, scope.you, this, *that, copied)


@contextmanager
def _if_it_acts(b: Builder, when: Moment, card: Expr, scope: Scope) -> Iterator[Expr]:
    """Emit the block for a card whose ability in force is for this moment, and give it that."""
    ability = ability_in_force(b, card, scope)
    with b.when(ir.Load(when.has, ability)):
        yield ability


@contextmanager
def _if_ready(b: Builder, when: Moment, card: One, scope: Scope, waits: bool) -> Iterator[None]:
    """Emit the block for a card that is there and need not wait.

    With `waits`, every hidden card does, whatever it is, so that the waiting tells nothing.
    """
    with b.when(lists.is_there(card)) if card.maybe else nullcontext():
        if not waits:
            yield
            return
        with b.capture() as now:
            yield
        later = ir.Store(waiting_for(b, when), card.expr, scope.you)
        b.branch(op("public", card.expr), now, [later])


def _pick(
    b: Builder, cards: Many, scope: Scope, prompt: Node | str, spare: Expr | None = None
) -> Local:
    """Have the player pick one of these cards. With one or none there is nothing to ask.

    The others allow for `spare` more. Each counts as a card, and is picked by passing.
    """
    picked, count = b.local(CARD, NIL), b.local(NUMBER, ZERO)

    def note(card: One) -> None:
        b.set(picked, card.expr)
        b.set(count, op("add", count, 1))

    cards.each(note, True)
    with b.when(op("lt", 1, count if spare is None else op("add", count, spare))):
        inner = scope.child(cards=cards)
        decision = Decision(b, inner, prompt)
        decision.values(Choice(b, Node.of({"from": "cards"}, b.span)).examine(inner))
        decision.way_out("Pass", lambda _: ZERO if spare is None else op("lt", 0, spare))
        decision.told = "seen" if spare is None else "never"
        decision.ask()
        b.set(picked, op("select", decision.chose(0), decision.value, NIL))
    return picked


class Queue:
    """What is to be resolved: each card with its player, its ability and the kind of its zone."""

    def __init__(self, b: Builder, times: int) -> None:
        """Each card can be entered so many `times`."""
        self.b = b
        most = b.symbols.card_count * times
        self.cards, self.seats = b.new_list(CARD, most), b.new_list(PLAYER, most)
        self.abilities, self.kinds = b.new_list(NUMBER, most), b.new_list(NUMBER, most)

    def add(self, card: Expr, seat: Expr, ability: Expr) -> None:
        self.b.append(self.cards, card)
        self.b.append(self.seats, seat)
        self.b.append(self.abilities, ability)
        self.b.append(self.kinds, op("kind", op("where", card)))

    def is_due(self, at: Expr, seat: Expr) -> Expr:
        card = op("item", self.cards, at)
        stayed = op("eq", op("kind", op("where", card)), op("item", self.kinds, at))
        return op("and", op("eq", op("item", self.seats, at), seat), stayed)

    def due(self, seat: Expr) -> Many:
        def each(visit: Visit, ordered: bool) -> None:
            with (
                self.b.counting(op("length", self.cards)) as at,
                self.b.when(self.is_due(at, seat)),
            ):
                visit(One(CARD, self.b.local(CARD, op("item", self.cards, at))))

        return Many(One(CARD, ZERO), each, self.cards.capacity, steady=True)

    def take(self, card: Expr, seat: Expr) -> Expr:
        """Strike a card off, and return the ability that it had."""
        b, ability = self.b, self.b.local(NUMBER, ZERO)
        with b.block() as done, b.counting(op("length", self.cards)) as at:  # noqa: SIM117
            with b.when(
                op("and", op("eq", op("item", self.cards, at), card), self.is_due(at, seat))
            ):
                b.set(ability, op("item", self.abilities, at))
                b.do("set_item", self.seats, at, NIL)
                b.leave(done)
        return ability


class _Secrets:
    """Keeps the number of questions from telling which hidden cards have an ability.

    A `private` entry is one that the others cannot tell is in the queue. `room` says for each
    seat how many of those they must allow for, and goes down by one for each pick or pass. It is
    empty if no card is hidden.
    """

    def __init__(self, b: Builder, queue: Queue, when: Moment) -> None:
        self.b, self.queue, self.when = b, queue, when
        self.private = b.new_list(NUMBER, queue.cards.capacity)
        self.room = b.new_list(NUMBER, ir.MAX_PLAYERS)

    def enter(self, source: Node, scope: Scope, waits: bool) -> None:
        """Queue a player's cards. If a secret picks them, the others cannot even count them."""
        b, queue, seat, most = self.b, self.queue, scope.you, ir.Load(self.when.most, ZERO)
        cards, known = _cards_and_whether_known(b, source, scope)
        hidden, before = b.local(NUMBER, ZERO), b.local(NUMBER, op("length", self.private))

        def add(card: One) -> None:
            with _if_ready(b, self.when, card, scope, waits):
                sort_out(card)

        def sort_out(card: One) -> None:
            ability = ability_in_force(b, card.expr, scope)
            has, seen = ir.Load(self.when.has, ability), op("seen_by", card.expr)
            with b.capture() as in_sight, b.when(has):
                queue.add(card.expr, seat, ability)
            with b.capture() as held:
                b.set(hidden, op("add", hidden, 1))
                with b.when(has):
                    b.append(self.private, op("length", queue.cards))
                    queue.add(card.expr, seat, ability)
            # To offer only those with an ability would tell the player what they do not see.
            with b.capture() as unseen, b.when(most):
                queue.add(card.expr, seat, ability)
                self._make_room()
            with b.capture() as not_in_sight:
                b.branch(op("or", op("not", known), op("band", seen, bit(seat))), held, unseen)
            b.branch(op("and", known, op("public", card.expr)), in_sight, not_in_sight)

        cards.each(add, True)
        with b.when(op("not", known)):
            b.set(hidden, _cards_in(b, cards.kinds or lists.all_kinds(b)))
        with b.when(hidden):
            self._make_room()
            # A list that names a card twice can hold more than the game has.
            entered = op("sub", op("length", self.private), before)
            room = op("max", op("min", hidden, most), entered)
            b.do("set_item", self.room, seat, op("add", op("item", self.room, seat), room))

    def resolve(self, scope: Scope, prompt: Node | str, that: _That) -> None:
        """Have a player pick each of their cards in turn, and pass each turn that is spare."""
        b, queue, seat = self.b, self.queue, scope.you
        with b.loop() as done:
            room = op("item", self.room, seat)
            spare = b.local(NUMBER, op("sub", room, self._due(seat)))
            card = _pick(b, queue.due(seat), scope, prompt, spare)
            b.leave(done, op("not", op("or", exists(card), room)))
            before, ability = self._due(seat), queue.take(card, seat)
            with b.when(op("or", op("not", exists(card)), op("lt", self._due(seat), before))):
                b.do("set_item", self.room, seat, op("sub", room, 1))
            with b.when(ir.Load(self.when.has, ability)):
                run_ability(b, self.when, ability, card, scope, that)

    def _make_room(self) -> None:
        with self.b.counting(PLAYERS, op("length", self.room)):
            self.b.append(self.room, ZERO)

    def _due(self, seat: Expr) -> Local:
        """How many private entries a seat has left."""
        b, count = self.b, self.b.local(NUMBER, ZERO)
        with b.visiting(self.private, NUMBER) as at, b.when(self.queue.is_due(at, seat)):
            b.set(count, op("add", count, 1))
        return count


def _cards_in(b: Builder, kinds: frozenset[int]) -> Local:
    """A number that all know, and that the cards in zones of these kinds do not exceed."""
    total = b.local(NUMBER, ZERO)
    for kind in sorted(kinds):
        with b.counting(lists.owners_of(b, ir.Const(kind))) as owner:
            b.set(total, op("add", total, op("size", op("zone", kind, owner))))
    return total


def _cards_and_whether_known(b: Builder, source: Node, scope: Scope) -> tuple[Many, Expr]:
    """The cards that an expression gives, and whether all see what it read to find them."""
    reads = b.hidden_reads
    with b.capture():
        expressions.many(b, source, scope, CARD)
    if b.hidden_reads == reads:
        return expressions.many(b, source, scope, CARD), ONE
    found = steps.fixed(b, source, scope)
    held = found.local if isinstance(found, Many) else found.expr
    assert isinstance(held, Local)
    known = op("ne", op("band", held.known_to or NIL, ir.ONLOOKER), 0)
    return lists.as_many(b, found), b.local(TRUTH, known)


def _about(b: Builder, when: Moment, node: Node, scope: Scope) -> _That:
    with b.witnessing(Edition.DISCREET) as reading:
        card = b.keep(CARD, expressions.one(b, node, scope, CARD).expr)
    if reading.known_to is None:
        return _That(card)
    when.secret_about = True
    return _That(card, reading.known_to)


@verb(
    "resolve",
    "{resolve: before_scoring, from: play_area, order: any, by: everyone}",
    {
        "resolve": text("A moment: the name that abilities give as their `when`."),
        "from": expression("The cards whose abilities run."),
        "order": one_of("With `any`, each player orders their own.", "listed", "any"),
        "about": expression("A card that the abilities can call `that`."),
        "ask": text("The question, when the order is the player's."),
        "waits": truth(
            "A card that not all see does nothing now, and waits for a `resolve_waiting`."
        ),
    },
    "from",
    own_by=True,
)
def resolve(b: Builder, step: Node, scope: Scope) -> None:
    """Run the abilities that cards have for a moment.

    What will run, and for whom, is fixed first, for all the players in `by`. A card that has since
    gone to a zone of another name is left out.

    With `order: any`, a player is asked as if each hidden card had such an ability, up to the
    number of such cards in the game. They pass for each that has none.
    """
    when = moment(b, step["resolve"].text)
    b.resolved.add(step["resolve"].text)
    waits = step.word("waits") == "true"
    if waits and "about" in step:
        message = "an ability that waits cannot be about a card"
        raise mistake("misplaced", step["about"].named_at, message, "keep the card in a variable")
    if when.is_used:
        return _resolve(b, step, when, scope, waits)
    # A moment that no card has costs nothing, but a stored game counts on each draw of a card.
    with b.capture() as body:
        _resolve(b, step, when, scope, False)
    draws = not waits and any(isinstance(stmt, ir.Chance) for stmt in ir.walk(body))
    return b.emit(*body) if draws else None


def _resolve(b: Builder, step: Node, when: Moment, scope: Scope, waits: bool) -> None:
    that = _about(b, when, step["about"], scope) if "about" in step else _NO_CARD
    with b.capture():
        source = expressions.value(b, step["from"], scope)
    if isinstance(source, One) and "by" not in step:
        cards = expressions.many(b, step["from"], scope, CARD)

        def run(card: One) -> None:
            with (
                _if_ready(b, when, card, scope, waits),
                _if_it_acts(b, when, card.expr, scope) as ability,
            ):
                run_ability(b, when, ability, card.expr, scope, that)

        return cards.each(run, True)
    players = (
        expressions.many(b, step["by"], scope, PLAYER) if "by" in step else One(PLAYER, scope.you)
    )
    owners = {b.symbols.zones[k].per for k in source.kinds} if isinstance(source, Many) else set()
    for_several = "by" in step and (owners != {"player"} or "." in str(step["from"].value))
    queue = Queue(b, b.symbols.most_players if for_several else 1)
    players = lists.steady(b, lists.as_many(b, players))
    prompt = step.get("ask") or "Resolve which card next?"

    def enter(player: One) -> None:
        inner = scope.child(player.expr)

        def add(card: One) -> None:
            with (
                _if_ready(b, when, card, inner, waits),
                _if_it_acts(b, when, card.expr, inner) as ability,
            ):
                queue.add(card.expr, player.expr, ability)

        expressions.many(b, step["from"], inner, CARD).each(add, True)

    def in_any_order(player: One) -> None:
        inner = scope.child(player.expr)
        with b.loop() as done:
            card = _pick(b, queue.due(player.expr), inner, prompt)
            b.leave(done, op("not", exists(card)))
            run_ability(b, when, queue.take(card, player.expr), card, inner, that)

    if step.word("order") == "any" and b.symbols.edition >= Edition.DISCREET:
        secrets = _Secrets(b, queue, when)
        players.each(lambda p: secrets.enter(step["from"], scope.child(p.expr), waits), True)
        with b.capture() as with_secrets:
            players.each(lambda p: secrets.resolve(scope.child(p.expr), prompt, that), True)
        with b.capture() as without:
            players.each(in_any_order, True)
        return b.branch(op("length", secrets.room), with_secrets, without)
    players.each(enter, True)
    if step.word("order") == "any":
        return players.each(in_any_order, True)
    with b.counting(op("length", queue.cards)) as at:
        you, card = (
            b.local(PLAYER, op("item", queue.seats, at)),
            b.local(CARD, op("item", queue.cards, at)),
        )
        with b.when(queue.is_due(at, you)):
            run_ability(b, when, op("item", queue.abilities, at), card, scope.child(you), that)
    return None


@verb(
    "copy",
    "{copy: next_player.play_area}",
    {"copy": expression("The cards whose ability can be copied."), "ask": text("The question.")},
)
def copy(b: Builder, step: Node, scope: Scope) -> None:
    """In an ability: pick another face-up card that has an ability for this moment, and run it as
    your own.

    Inside a copied ability, `copy` does nothing.
    """
    this, that = scope.names.get("this"), scope.names.get("that")
    if not isinstance(this, One) or not isinstance(that, One):
        raise mistake("misplaced", step.span, "`copy` belongs in the `do` of a card's ability")
    when = moment(b, scope.moment)
    with b.when(op("not", scope.copied)):
        sources = b.new_list(CARD, b.symbols.card_count)

        def add(card: One) -> None:
            other = op("and", op("ne", card.expr, this.expr), op("public", card.expr))
            with b.when(other), _if_it_acts(b, when, card.expr, scope):
                b.append(sources, card.expr)

        expressions.many(b, step["copy"], scope, CARD).each(add, True)
        cards = lists.stored(b, sources, One(CARD, ZERO))
        source = _pick(b, cards, scope, step.get("ask") or "Copy which card?")
        with b.when(exists(source)):
            texts.say(b, "copied", [One(PLAYER, scope.you), " copied ", One(CARD, source)])
            about = _about(b, when, Node("that", step.span), scope)
            run_ability(b, when, ability_in_force(b, source, scope), this.expr, scope, about, ONE)
