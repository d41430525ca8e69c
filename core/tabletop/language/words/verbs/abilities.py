"""Steps that run cards' abilities."""

from __future__ import annotations

from tabletop import ir
from tabletop.errors import mistake
from tabletop.ir import CARD, NUMBER, PLAYER, TRUTH, Expr, Local
from tabletop.ir.folding import NIL, ONE, ZERO, exists, op
from tabletop.language.lower import effects, expressions, lists, texts
from tabletop.language.lower.builder import Builder
from tabletop.language.lower.decisions import Choice, Decision
from tabletop.language.lower.registry import verb
from tabletop.language.schema.keys import expression, one_of, text
from tabletop.language.symbols.scopes import Many, One, Scope, Visit
from tabletop.language.symbols.symbols import Moment
from tabletop.source.nodes import Node


def moment(b: Builder, name: str) -> Moment:
    """The abilities that run at a moment. Their procedures are written last."""
    symbols = b.symbols
    if name not in symbols.moments:
        has = [any(part.body.word("when") == name for part in parts) for parts in symbols.abilities]
        table = ir.ProcTable([ir.Proc() if yes else None for yes in has])
        symbols.moments[name] = Moment(table, ir.Array(name, "table", TRUTH, tuple(map(int, has))))
    return symbols.moments[name]


def _ability(b: Builder, card: Expr) -> Expr:
    return ir.Load(b.symbols.traits["ability"], card)


def _run(
    b: Builder, when: Moment, ability: Expr, this: Expr, that: Expr, copied: Expr, scope: Scope
) -> None:
    with b.tracked_only(), b.when(op("and", op("public", this), op("not", copied))):
        texts.say(b, "resolved", [One(PLAYER, scope.you), " resolved ", One(CARD, this)])
    effects.call(b, when.table, ability, scope, scope.you, this, that, copied)


def _pick(b: Builder, cards: Many, scope: Scope, prompt: Node | str) -> Local:
    """Have the player pick one of these cards. With one or none there is nothing to ask."""
    picked, count = b.local(CARD, NIL), b.local(NUMBER, ZERO)

    def note(card: One) -> None:
        b.set(picked, card.expr)
        b.set(count, op("add", count, 1))

    cards.each(note, True)
    with b.when(op("lt", 1, count)):
        inner = scope.child(cards=cards)
        decision = Decision(b, inner, prompt)
        decision.values(Choice(b, Node.of({"from": "cards"}, b.span)).examine(inner))
        decision.way_out("Pass", lambda _: ZERO)
        decision.ask()
        b.set(picked, op("select", decision.chose(0), decision.value, NIL))
    return picked


class _Queue:
    """What is to be resolved: each card with its player, its ability and the kind of its zone."""

    def __init__(self, b: Builder) -> None:
        self.b = b
        most = b.symbols.card_count
        self.cards, self.seats = b.new_list(CARD, most), b.new_list(PLAYER, most)
        self.abilities, self.kinds = b.new_list(NUMBER, most), b.new_list(NUMBER, most)

    def add(self, card: Expr, seat: Expr) -> None:
        self.b.append(self.cards, card)
        self.b.append(self.seats, seat)
        self.b.append(self.abilities, _ability(self.b, card))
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


@verb(
    "resolve",
    "{resolve: before_scoring, from: play_area, order: any, by: everyone}",
    {
        "resolve": text("A moment: the name that abilities give as their `when`."),
        "from": expression("The cards whose abilities run."),
        "order": one_of("With `any`, each player orders their own.", "listed", "any"),
        "about": expression("A card that the abilities can call `that`."),
        "ask": text("The question, when the order is the player's."),
    },
    "from",
    own_by=True,
)
def resolve(b: Builder, step: Node, scope: Scope) -> None:
    """Run the abilities that cards have for a moment.

    What will run, and for whom, is fixed first, for all the players in `by`. A card that has since
    gone to a zone of another name is left out.
    """
    when = moment(b, step["resolve"].text)
    b.resolved.add(step["resolve"].text)
    that = (
        b.keep(CARD, expressions.one(b, step["about"], scope, CARD).expr)
        if "about" in step
        else NIL
    )
    with b.capture():
        single = isinstance(expressions.value(b, step["from"], scope), One) and "by" not in step
    if single:
        cards = expressions.many(b, step["from"], scope, CARD)

        def run(card: One) -> None:
            with b.when(ir.Load(when.has, _ability(b, card.expr))):
                _run(b, when, _ability(b, card.expr), card.expr, that, ZERO, scope)

        return cards.each(run, True)
    players = (
        expressions.many(b, step["by"], scope, PLAYER) if "by" in step else One(PLAYER, scope.you)
    )
    players, queue = lists.steady(b, lists.as_many(b, players)), _Queue(b)

    def enter(player: One) -> None:
        def add(card: One) -> None:
            with b.when(ir.Load(when.has, _ability(b, card.expr))):
                queue.add(card.expr, player.expr)

        expressions.many(b, step["from"], scope.child(player.expr), CARD).each(add, True)

    def in_any_order(player: One) -> None:
        inner = scope.child(player.expr)
        with b.loop() as done:
            card = _pick(
                b, queue.due(player.expr), inner, step.get("ask") or "Resolve which card next?"
            )
            b.leave(done, op("not", exists(card)))
            _run(b, when, queue.take(card, player.expr), card, that, ZERO, inner)

    players.each(enter, True)
    if step.word("order") == "any":
        return players.each(in_any_order, True)
    with b.counting(op("length", queue.cards)) as at:
        you, card = (
            b.local(PLAYER, op("item", queue.seats, at)),
            b.local(CARD, op("item", queue.cards, at)),
        )
        with b.when(queue.is_due(at, you)):
            _run(b, when, op("item", queue.abilities, at), card, that, ZERO, scope.child(you))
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
            able = op("and", op("public", card.expr), ir.Load(when.has, _ability(b, card.expr)))
            with b.when(op("and", op("ne", card.expr, this.expr), able)):
                b.append(sources, card.expr)

        expressions.many(b, step["copy"], scope, CARD).each(add, True)
        cards = lists.stored(b, sources, One(CARD, ZERO))
        source = _pick(b, cards, scope, step.get("ask") or "Copy which card?")
        with b.when(exists(source)):
            texts.say(b, "copied", [One(PLAYER, scope.you), " copied ", One(CARD, source)])
            _run(b, when, _ability(b, source), this.expr, that.expr, ONE, scope)
