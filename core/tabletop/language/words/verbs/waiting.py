"""Steps for the abilities that a `resolve` with `waits` has put off."""

from __future__ import annotations

from tabletop import ir
from tabletop.ir import CARD, NUMBER, PLAYER, Const
from tabletop.ir.folding import NIL, ZERO, exists, op
from tabletop.language.lower import effects, expressions, lists, moments
from tabletop.language.lower.builder import Builder
from tabletop.language.lower.in_force import ability_in_force
from tabletop.language.lower.registry import verb
from tabletop.language.schema.keys import expression, text
from tabletop.language.symbols.scopes import Many, One, Scope
from tabletop.language.symbols.symbols import Moment
from tabletop.language.words.verbs.abilities import Queue, run_ability
from tabletop.source.nodes import Node

_MOMENTS = {
    "description": "A moment, or a list of them.",
    "type": ["string", "array"],
    "items": text("A moment."),
    "maxItems": 20,
}


def _in_use(b: Builder, step: Node, key: str, scope: Scope) -> list[Moment]:
    """Those of a step's moments that some card has. With none, the step is only checked."""
    with b.capture():
        expressions.many(b, step["from"], scope, CARD)
    for name in step[key].items:
        moments.mention(b, name)
    named = (moments.moment(b, name) for name in dict.fromkeys(n.text for n in step[key].items))
    return [when for when in named if when.is_used]


@verb(
    "resolve_waiting",
    "{resolve_waiting: [played, bought], from: players.table}",
    {"resolve_waiting": _MOMENTS, "from": expression("The cards whose abilities may be waiting.")},
    "from",
    yields=True,
)
def resolve_waiting(b: Builder, step: Node, scope: Scope) -> None:
    """Turn up those of these cards that wait at these moments, and then run their abilities.

    Each runs for the player that it would have been for. They go in turn order from the first
    player, and for each player in the order of the cards. What will run is fixed first, as in
    `resolve`. A moment that no card has is left out, so nothing is turned up for it.
    """
    if not (whens := _in_use(b, step, "resolve_waiting", scope)):
        return
    cards = _turn_up(b, effects.gather(b, step["from"], scope), whens, scope)
    queue = Queue(b, len(whens))
    numbers = b.new_list(NUMBER, queue.cards.capacity)  # of each entry's moment

    def enter(player: One, card: One) -> None:
        for number, when in enumerate(whens):
            waiting = moments.waiting_for(b, when)
            with b.when(op("eq", ir.Load(waiting, card.expr), player.expr)):
                b.emit(ir.Store(waiting, card.expr, NIL))
                ability = ability_in_force(b, card.expr, scope.child(player.expr))
                with b.when(ir.Load(when.has, ability)):
                    queue.add(card.expr, player.expr, ability)
                    b.append(numbers, Const(number))

    seats = lists.seats(b, b.internal("first_player"), lambda seat: Const(1))
    seats.each(lambda player: cards.each(lambda card: enter(player, card), True), True)
    with b.counting(op("length", queue.cards)) as at:
        you = b.local(PLAYER, op("item", queue.seats, at))
        this = b.local(CARD, op("item", queue.cards, at))
        with b.when(op("and", queue.is_due(at, you), lists.still_in(b, you))):
            for number, when in enumerate(whens):
                with b.when(op("eq", op("item", numbers, at), number)):
                    run_ability(b, when, op("item", queue.abilities, at), this, scope.child(you))


def _turn_up(b: Builder, cards: Many, whens: list[Moment], scope: Scope) -> Many:
    """Turn up the cards that wait, and return them."""
    found = b.new_list(CARD, cards.most)

    def sift(card: One) -> None:
        waits: ir.Expr = ZERO
        for when in whens:
            waits = op("or", waits, exists(ir.Load(moments.waiting_for(b, when), card.expr)))
        with b.when(waits):
            b.append(found, card.expr)
            b.do("turn", card.expr, 1, scope.actor)

    cards.each(sift, True)
    return lists.stored(b, found, One(CARD, ZERO))


@verb(
    "stop_waiting",
    "{stop_waiting: played, from: card}",
    {"stop_waiting": _MOMENTS, "from": expression("A card, several, or a zone.")},
    "from",
    yields=True,
)
def stop_waiting(b: Builder, step: Node, scope: Scope) -> None:
    """What these cards have waiting at these moments will not run. A `shuffle` does this too."""
    arrays = [moments.waiting_for(b, when) for when in _in_use(b, step, "stop_waiting", scope)]

    def forget(card: One) -> None:
        b.emit(*(ir.Store(array, card.expr, NIL) for array in arrays))

    if arrays:
        lists.run_each(b, expressions.many(b, step["from"], scope, CARD), forget)
