"""What can follow a noun: "you have", "that is not red", "with a value of 3"."""

from __future__ import annotations

from tabletop.language.sentences import quantities
from tabletop.language.sentences.combining import merged
from tabletop.language.sentences.grammar import filters
from tabletop.language.sentences.grammar.comparisons import against_number, compared
from tabletop.language.sentences.grammar.filters import Named, passing
from tabletop.language.sentences.meanings import (
    ABOVE,
    EQUAL,
    Bound,
    Measure,
    Pick,
    Players,
    Said,
    Setting,
    Sign,
    Test,
    Things,
)
from tabletop.language.sentences.parser import Misfit, rule, same

same("after", "zone", "(IN | OF) zone")
same("after", "in_play", "IN_PLAY")
same("after", "relation", "relation")
same("after", "place", "PLACE")
same("after", "after", '"(" after ")"')


@rule("after", "[THAT] PLAYERS (HAVE | HOLD)", "(OF | BELONGING_TO) PLAYERS")
def _had(g: Setting, players: Players, hold: bool = False) -> Things | None:
    return (
        None
        if players.how == "no"
        else Things(place=g.zone("hand") if hold else None, owner=players)
    )


@rule("after", '"from" PLAYERS')
def _from_player(g: Setting, players: Players) -> list[Things]:
    hand = [Things(place=g.zones["hand"], owner=players)] if "hand" in g.zones else []
    return [Things(owner=players), *hand]


@rule("after", "[THAT] PLAYERS [HAVE] DISCARDED")
def _discarded_by(g: Setting, players: Players) -> Things:
    return Things(place=g.zone("discard pile"), owner=players)


@rule("after", "THAT BE predicate")
def _that_is(g: Setting, predicate: Things) -> Things:
    if predicate.pick:
        return passing(quantities.as_test(g, predicate))
    return predicate._replace(named=True)


@rule("after", "(WITH | OF) feature", "IN alike", "[THAT] likeness", "THAT alike", "AFTER")
def _with(g: Setting, **tests: Test) -> Things:
    return passing(next(test for test in tests.values() if isinstance(test, Test)))


@rule("after", '"whose" TRAIT (BE [NOT] bound | SIGN amount_named)')
def _whose(
    g: Setting,
    trait: Named,
    bound: Bound | None = None,
    sign: Sign = EQUAL,
    amount_named: Said | None = None,
    **words: bool,
) -> list[Things]:
    bound = against_number(g, amount_named, sign) if amount_named else bound
    found = [passing(test) for test in compared(g, trait[0], bound)] if bound else []
    return [passing(filters.opposite(g, one)) for one in found] if "not" in words else found


@rule("after", "OF adjective", "ADJ")
def _of_value(g: Setting, adjective: Test | None = None, adj: Test | None = None) -> Things | None:
    """As in "cards of that color" and "cards you have face down"."""
    if adj:
        return None if adj.on_face else passing(adj)
    return passing(adjective) if adjective and adjective.after.startswith("of ") else None


@rule("after", "WITHOUT feature", "WITHOUT ABILITY", "THAT DO_NOT likeness")
def _without(g: Setting, feature: Test | None = None, likeness: Test | None = None) -> Things:
    test = feature or likeness
    if test is None or test.after == "with an ability":
        return passing(filters.with_ability(g, no=True))
    return passing(filters.opposite(g, passing(test)))


@rule("after", "WORTH bound [POINTS]", "bound")
def _worth(g: Setting, bound: Bound, worth: bool = False) -> list[Things] | None:
    if not worth and not (
        bound.sign
        and bound.sign.code != "=="
        and (bound.rival or bound.number is None or bound.sign.code in "<>")
    ):
        return None
    return [passing(test) for test in compared(g, g.value(), bound)]


@rule("after", "NOT (relation | IN zone)")
def _not_there(
    g: Setting, relation: Things | None = None, zone: Things | None = None
) -> Things | None:
    things = relation or zone
    return things and passing(filters.opposite(g, things))


@rule("after", "NOT_THIS")
def _not_this(g: Setting) -> Things:
    return passing(filters.other(g))


@rule("after", "THIS_TOO", "PRESENT", "AT_RANDOM")
def _aside(g: Setting, at_random: bool = False, this_too: bool = False) -> Things:
    return Things(random=at_random, amount="each" if this_too else "")


@rule("after", "WITH THE (PICK | MORE) TRAIT")
def _with_the_highest(
    g: Setting, trait: Named, pick: str = "", more: Sign | None = None
) -> Things | None:
    pick = pick or ("highest" if more == ABOVE else "lowest")
    return Things(pick=Pick(pick, trait[0])) if pick in ("highest", "lowest") else None


@rule("nominal", "nominal after")
def _nominal(g: Setting, nominal: Things, after: Things) -> Things | None:
    if nominal.measure and (after.tests or after.random):
        return None
    if after.amount == "each" and nominal.place and nominal.place.kind == "near":
        raise Misfit("this card is not among those; add its own points apart")
    if nominal.measure and nominal.measure.kind == "trait" and (nominal.amount or nominal.tests):
        return None  # it belongs to the cards after "of"
    if nominal.measure and nominal.measure.kind in ("stock", "number") and after.place:
        return None
    return merged(g, nominal, after)


@rule("nominal", "nominal AND (BE | HAVE) predicate")
def _and_is(g: Setting, nominal: Things, predicate: Things) -> Things | None:
    """As in "each card that is red and has an odd value"."""
    return _nominal(g, nominal, _that_is(g, predicate)) if nominal.tests and nominal.named else None


@rule("nominal", "nominal (WITH | OF) CONSECUTIVE TRAIT")
def _consecutive(g: Setting, nominal: Things, trait: Named) -> Things | None:
    return None if nominal.measure else nominal._replace(measure=Measure("run", trait[0]))
