"""Letting other players answer out of turn: responses, blocks and challenges."""

from __future__ import annotations

from dataclasses import replace

from tabletop import ir
from tabletop.errors import mistake
from tabletop.ir import CARD, NUMBER, PLAYER, TRUTH, Expr
from tabletop.ir.folding import NIL, ONE, ZERO, op
from tabletop.language.lower import answer_lines, effects, expressions, lists, texts, triggers
from tabletop.language.lower.builder import Builder
from tabletop.language.lower.decisions import Decision
from tabletop.language.lower.in_force import ability_in_force
from tabletop.language.lower.registry import verb
from tabletop.language.lower.steps import lower_steps
from tabletop.language.schema.keys import expression, steps, text
from tabletop.language.symbols.scopes import One, Scope
from tabletop.language.words.verbs import abilities, choices
from tabletop.source.nodes import Node

MAX_ANSWERS = 200


def _ask_around(b: Builder, step: Node, answers: Node, scope: Scope, usual: str) -> Expr:
    """Ask each player in turn, until one answers. Return whether one did."""
    answered = b.local(TRUTH, ZERO)
    end = b.guard(step, "to")
    players = lists.steady(
        b,
        expressions.many(b, step["to"], scope, PLAYER)
        if "to" in step
        else lists.others(b, scope.you),
    )
    scope = scope.child(proposer=One(PLAYER, scope.you))
    with b.block() as done:

        def ask(player: One) -> None:
            inner = scope.child(b.local(PLAYER, end(PLAYER, player.expr)))
            decision = Decision(b, inner, step.get("ask") or Node(usual, step.span))
            branches = choices.read_branches(b, decision, answers)
            silent = decision.way_out(step.get("pass") or "Pass", lambda _: ONE)
            with b.when(decision.worth_asking(inner.you)):
                decision.ask()
                for index, branch in enumerate(branches):
                    with b.when(decision.chose(index)):
                        b.set(answered, ONE)
                        choices.follow_branch(b, branch, decision.value, inner)
                        b.leave(done)
                with b.when(decision.chose(silent)):
                    answer_lines.log_pass(b, step, inner)

        players.each(ask, True)
    return answered


def _claim(b: Builder, step: Node, scope: Scope) -> None:
    if "when" in step:
        raise mistake("missing", step["when"].named_at, "`when` needs a `stack`")
    with b.tracked_only():
        texts.say(b, "said", texts.phrase(b, step["propose"], scope))
    with b.block() as stopped:
        inner = scope.leaving(proposal=stopped)
        _ask_around(b, step, step["answers"], inner, "Answer {proposer}?")
        # Outside the proposal's own names, so that a block can end the one that it answers.
        lower_steps(b, step.get("then"), scope)


def _onto_the_stack(step: Node) -> Node:
    """The answers, with each pick of a card that has no `to` going to the stack."""
    answers = [
        replace(one, value=one.entries | {"to": step["stack"]})
        if "choose" in one and "to" not in one
        else one
        for one in step["answers"].items
    ]
    return Node(answers, step["answers"].span)


class _Chain:
    """The cards that one `propose` has put on a stack. `floor` is how many lay there before."""

    def __init__(self, b: Builder, step: Node, scope: Scope) -> None:
        self.b, self.step = b, step
        self.stack, kinds = expressions.zone(b, step["stack"], scope)
        if any(b.symbols.zones[k].seen_by != "everyone" or b.symbols.zones[k].gaps for k in kinds):
            message = "a stack must be seen by everyone, and have no gaps"
            raise mistake("misplaced", step["stack"].span, message)
        self.to = effects.Destination(self.stack, kinds)
        self.floor = b.local(NUMBER, op("size", self.stack))
        self.aim = b.symbols.aims.get(step.word("when"))
        self.aimed = b.new_list(CARD, b.symbols.card_count if self.aim else 1)

    def run(self, scope: Scope) -> None:
        b, step, count = self.b, self.step, self.b.local(NUMBER, ZERO)
        with b.loop() as done:
            size = b.local(NUMBER, op("size", self.stack))
            b.leave(done, op("le", size, self.floor))
            card = b.local(CARD, op("card_at", self.stack, op("sub", size, 1)))
            top = One(CARD, card, found="about")
            player = op("max", b.internal("played_by", top.expr), 0)
            inner = scope.child(b.local(PLAYER, player))
            self._take_aim(top, inner)
            question = "Respond to {proposal}?"
            answered = _ask_around(
                b, step, _onto_the_stack(step), inner.child(proposal=top), question
            )
            with b.capture() as goes_on:
                b.set(count, op("add", count, 1))
                with b.when(op("lt", MAX_ANSWERS, count)):
                    message = f"this chain of responses has gone past {MAX_ANSWERS} answers"
                    hint = "make each answer cost something, or use up a card"
                    b.do("fail", site=b.site("endless-loop", message, hint, step["answers"].span))
            with b.capture() as stands:
                self._stand(top, inner)
            b.branch(answered, goes_on, stands)
        with b.visiting(self.aimed, CARD) as card:
            b.emit(*(ir.Store(array, card, NIL) for array in b.symbols.aimed_at))

    def _take_aim(self, top: One, scope: Scope) -> None:
        b = self.b
        if self.aim:
            with b.when(op("not", lists.contains(b, lists.stored(b, self.aimed, top), top))):
                b.append(self.aimed, top.expr)
                ability = ability_in_force(b, top.expr, scope)
                triggers.call(b, self.aim.table, ability, scope, scope.you, top.expr)

    def _stand(self, top: One, scope: Scope) -> None:
        b, step, inner = self.b, self.step, scope.child(card=top)
        stays = op("eq", op("where", top.expr), self.stack)
        if when := step.get("when"):
            abilities.resolve(b, Node.of({"resolve": when, "from": "card"}, when.span), inner)
        with b.when(stays):
            lower_steps(b, step.get("then"), inner)
        with b.when(stays):
            message, hint = "the card is still on the stack", "move it somewhere in `then`"
            b.do("fail", site=b.site("endless-loop", message, hint, step["stack"].span))


@verb(
    "propose",
    '{propose: "{you} claimed a toll", answers: [{option: Block, do: {end: proposal}}]}',
    {
        "propose": text("What everyone is told; or, with a `stack`, the card."),
        "answers": steps(
            "What each player may do, as in `either`. Whoever proposed is `proposer`. With a "
            "`stack`, the top card is `proposal`, and a card that is picked goes on top of it."
        ),
        "then": steps(
            "What happens unless an answer does `end: proposal`. With a `stack`, it is done for "
            "each `card` that nobody answers, by its player, and must move the card."
        ),
        "to": expression("Who may answer, in order. The default is `others`."),
        "stack": expression("A zone where the card and its answers wait, last in, first out."),
        "when": text(
            "With a `stack`: a moment to resolve for each card, before `then`. The ability's "
            "`target` is picked as the card goes on the stack."
        ),
        "ask": text("The question."),
        "pass": text("The words for not answering."),
    },
    "answers",
    yields=True,
)
def propose(b: Builder, step: Node, scope: Scope) -> None:
    """Announce something, and ask the others in turn until one of them answers.

    A player is asked whatever they hold, so being asked tells nothing about a hand. An answer can
    make a proposal of its own, which is settled first.
    """
    if "stack" not in step:
        return _claim(b, step, scope)
    chain = _Chain(b, step, scope)
    cards = effects.gather(b, step["propose"], scope)
    cards.each(lambda card: effects.put(b, card.expr, chain.to, scope), True)
    return chain.run(scope)
