"""What a card can be tested for: "red or blue", "with an odd value", "next to a white card"."""

from __future__ import annotations

from typing import NamedTuple

from tabletop.language.sentences import card_lists as lists
from tabletop.language.sentences import our_words as ours
from tabletop.language.sentences import quantities
from tabletop.language.sentences.english import AT_AN_END, LAST, beside
from tabletop.language.sentences.grammar.comparisons import (
    against,
    against_cards,
    compared,
    odd_or_even,
)
from tabletop.language.sentences.grid_words import on_grid
from tabletop.language.sentences.meanings import (
    ABILITY,
    CARD,
    EQUAL,
    THAT,
    THIS,
    VALUE,
    YOU,
    Bound,
    Place,
    Said,
    Setting,
    Several,
    Sign,
    Test,
    Things,
    Trait,
    fresh,
    limit,
    negated,
    ordinal,
)
from tabletop.language.sentences.parser import Misfit, rule, same

Named = tuple[Trait, bool]  # a trait's name, and whether it is plural
_UNEQUAL = Sign("!=", "other than")


class Options(NamedTuple):
    """Adjectives in a list."""

    tests: tuple[Test, ...]
    joint: str = ""


def passing(*tests: Test) -> Things:
    return Things(tests=tests)


def opposite(g: Setting, things: Things) -> Test:
    test = quantities.as_test(g, things)
    if test.before and " " not in test.before and not test.before.startswith("non-"):
        return Test(negated(test.code), f"non-{test.before}", on_face=test.on_face)
    text = f"that is not {ours.described(g, things)}"
    return Test(negated(test.code), after=text, on_face=test.on_face, open=True)


same("adjective", "adj", "ADJ")


@rule("adjective", "NTH", "POSITION NUMBER")
def _nth(g: Setting, nth: int = 0, number: int = 0) -> Test:
    return Test(f"position({CARD}) == {nth or number}", ordinal(nth or number), on_face=False)


@rule("adjective", 'NTH "from" THE ("left" | "right")', 'NTH ("to" | "from") "last"')
def _nth_from(g: Setting, nth: int, left: bool = False) -> Test:
    if left:
        return _nth(g, nth)
    text = f"that is {ordinal(nth)} from the right"
    return Test(f"count(after({CARD})) == {nth - 1}", after=text, on_face=False)


@rule("adjective", "THAT_VALUE TRAIT")
def _that_value(g: Setting, trait: Named) -> Test | None:
    test = Test(f"{trait[0].of(CARD)} == {THAT}", after=f"of {THAT} {trait[0].text}")
    return test._replace(trait=trait[0], values=(THAT,)) if trait[0].values else None


@rule("adjective", "POSITION limit")
def _in_positions(g: Setting, limit: Bound) -> Test | None:
    code = limit.code.replace(VALUE, f"position({CARD})")
    return None if limit.bare else Test(code, after=f"in position {limit.text}", on_face=False)


@rule("options", "adjective")
def _option(g: Setting, adjective: Test) -> Options:
    return Options((adjective,))


@rule("options", 'options (OR | AND | COMMA | "/" | "+" | "nor") adjective', "options adjective")
def _more_options(g: Setting, options: Options, adjective: Test, **joints: bool) -> Options | None:
    joint = next(iter(joints), "+")
    joint = {"comma": "", "nor": "or", "slash": "/", "plus": "+"}.get(joint, joint)
    if options.joint not in ("", joint) or (
        joint != "or" and not _one_trait(*options.tests, adjective)
    ):
        return None if joint or options.joint else Options((*options.tests, adjective))
    return Options((*options.tests, adjective), joint)


def _one_trait(*tests: Test) -> bool:
    return all(test.values and test.trait == tests[0].trait for test in tests)


@rule("kind", "[EITHER] options")
def _any_of(g: Setting, options: Options) -> Test | None:
    tests, joint = options
    if len(tests) == 1:
        return tests[0]
    if joint in ("", "+") or not all(test.before for test in tests):
        return None
    code = f"({' or '.join(test.code for test in tests)})"
    test = Test(code, " or ".join(test.before for test in tests), "", any(t.on_face for t in tests))
    if not _one_trait(*tests):
        return test
    values = tuple(value for one in tests for value in one.values)
    return test._replace(
        trait=tests[0].trait, values=values, among="both" if joint == "and" else ""
    )


@rule("kind", "NOT adjective", '"neither" adjective "nor" adjective')
def _not(g: Setting, adjective: Test, adjective2: Test | None = None) -> Test | None:
    test = _any_of(g, Options((adjective, adjective2), "or")) if adjective2 else adjective
    return test and opposite(g, passing(test))


@rule("kind", "OTHER")
def other(g: Setting) -> Test:
    return Test(f"{CARD} != this", "other", on_face=False)


@rule("kind", "PARITY [WORTH | TRAIT]")
def _odd(g: Setting, parity: int, trait: Named | None = None) -> Test | None:
    number = trait[0] if trait else g.value()
    return None if number.values else _of_parity(g, number, parity)


def _of_parity(g: Setting, trait: Trait, odd: int) -> Test:
    bound = odd_or_even(g, odd)
    return compared(g, trait, bound)[0]._replace(
        after=f"with an {bound.text} {trait.text}", open=False
    )


@rule("kind", "TRAIT limit")
def _valued(g: Setting, trait: Named, limit: Bound) -> list[Test]:
    return compared(g, trait[0], limit)


@rule("kind", "MOMENT")
def _of_moment(g: Setting, moment: str, start: str) -> Test | None:
    """As in "a Before Scoring card". A bare name, as in "a revealed card", means something else."""
    return _with_moment(g, moment) if start in ("before", "after") else None


@rule("alike", "SAME TRAIT [EACH_OTHER]", "SHARE TRAIT [EACH_OTHER]")
def alike(g: Setting, trait: Named) -> Test:
    test = against_cards(g, trait[0], EQUAL, THIS)[0]
    return test._replace(trait=trait[0], among="same")


@rule("feature", "[A] DIFFERENT TRAIT [EACH_OTHER]")
def _unlike(g: Setting, trait: Named) -> Test:
    test = against_cards(g, trait[0], _UNEQUAL, THIS)[0]
    return test._replace(trait=trait[0], among="different")


same("feature", "alike", "alike")
same("feature", "likeness", "likeness")


@rule("feature", "[A] TRAIT [OF | THAT BE] bound", "limit TRAIT")
def _with_value(
    g: Setting, trait: Named, bound: Bound | None = None, limit: Bound | None = None
) -> list[Test]:
    bound = bound or limit
    assert bound
    return compared(g, trait[0], bound)


@rule("feature", "[A] PARITY TRAIT")
def _with_parity(g: Setting, parity: int, trait: Named) -> Test | None:
    return _odd(g, parity, trait)


@rule("feature", "[A] MORE TRAIT [THAN things]")
def _with_higher(g: Setting, more: Sign, trait: Named, things: Things = THIS) -> list[Test] | None:
    bound = against(g, things, more)
    return bound and compared(g, trait[0], bound)


@rule("feature", "A ABILITY", "NO ABILITY")
def with_ability(g: Setting, no: bool = False) -> Test:
    code, text = ABILITY.of(CARD), f"with {'no' if no else 'an'} ability"
    return Test(negated(code) if no else f"not ({negated(code)})", after=text)


@rule("feature", "A MOMENT ABILITY")
def _with_moment(g: Setting, moment: str) -> Test:
    return Test(f"acts_at({CARD}, {moment})", after=f'with a "{g.moments[moment]}" ability')


@rule("feature", "[A | THE] TRAIT [OF] ADJ")
def _with_that_value(g: Setting, trait: Named, adj: Test) -> Test | None:
    return adj if adj.trait == trait[0] and not adj.before.isdigit() else None


@rule("likeness", "(SAME | SHARE) TRAIT AS things", "[A] DIFFERENT TRAIT AS things")
def _same_as(g: Setting, trait: Named, things: Things, different: bool = False) -> list[Test]:
    return against_cards(g, trait[0], _UNEQUAL if different else EQUAL, things)


@rule("likeness", '("matching" | "matches" | "match" | "shares") things')
def _matching(g: Setting, things: Things) -> list[Test] | None:
    trait = things.measure.trait if things.measure else None
    return trait and against_cards(g, trait, EQUAL, things)


@rule("relation", "AT SPOT [(OF | IN) zone]")
def _at_spot(g: Setting, spot: Test, zone: Things | None = None) -> Things:
    is_usual = not zone or (
        zone.place in (None, g.in_play) and (not zone.owner or zone.owner.code == YOU)
    )
    return (Things() if is_usual or not zone else zone)._replace(tests=(spot,))


@rule("relation", "AROUND")
def _around(g: Setting, around: Things) -> Things:
    return around


@rule("relation", "[DIRECTLY] SIDE")
def _to_the_side(g: Setting, side: Place, directly: bool = False) -> Things:
    return Things(place=side.closest if directly else side)


@rule("relation", "NEXT_TO several", "BETWEEN several", "[DIRECTLY] SIDE_OF several")
def _next_to(
    g: Setting, several: Several, side_of: str = "", directly: bool = False, between: bool = False
) -> list[Things]:
    def place(anchor: str, name: str) -> Things:
        found = (on_grid if g.on_grid and side_of else beside)(side_of, anchor, name)
        return Things(place=found.closest if directly else found)

    if between and g.on_grid:
        raise Misfit('on a grid, write "next to at least 2 …", or name the sides')
    first = several.items[0]
    if len(several.items) == 1 and first.place and first.place.kind == "one":
        return [] if between else [place(first.place.code, first.place.text)]
    if len(several.items) == 1 and first.pick and not (first.measure or between or side_of):
        test = quantities.as_test(g, first._replace(place=lists.place_of(g, first)))
        name = fresh("c", test.code)
        code = f"any({test.code.replace(CARD, name)} for {name} in adjacent({CARD}))"
        return [passing(test._replace(code=code, after=f"next to {ours.nested(g, first)}"))]
    if any(item.place or item.owner or item.pick or item.rival for item in several.items):
        return []
    if between and len(several.items) == 1 and first.amount in ("", "bound"):
        if first.bound not in (None, limit(None, 2)):
            return []
        several = Several((first._replace(amount="bound", bound=limit(None, 2)),))
    items = (
        one._replace(tests=tuple(t for t in one.tests if t.before != "other"))
        for one in several.items
    )
    several = several._replace(items=tuple(items))  # no card is its own neighbor
    turned = {"left": "right", "right": "left", "above": "below", "below": "above"}.get(side_of, "")
    there = (on_grid if g.on_grid and side_of else beside)(turned, CARD)
    there = there.closest if directly and there.closest else there._replace(closest=None)
    words = f"to the {side_of} of" if side_of in ("left", "right") else side_of or "next to"
    words = "directly " * directly + words
    found = quantities.hold(g, several, there._replace(text=""))
    return [passing(_relation(words, said, several)) for said in found]


@rule("relation", "AT [THE] kind POSITION [(OF | IN) zone]", "AT kind [(OF | IN) zone]")
def _at_position(
    g: Setting, kind: Test, zone: Things | None = None, position: bool = False
) -> Things | None:
    is_place = kind.code.lstrip("(").startswith(f"position({CARD})")
    return _at_spot(g, kind, zone) if is_place and not kind.on_face else None


@rule("relation", "AT THE_END (OF | IN) zone")
def _at_the_end(g: Setting, zone: Things) -> list[Things]:
    return [_at_spot(g, spot, zone) for spot in (LAST, AT_AN_END)]


@rule("relation", '"among" things')
def _among_the_first(g: Setting, things: Things) -> Things | None:
    is_position = len(things.tests) == 1 and things.tests[0].after.startswith("among")
    return _at_spot(g, things.tests[0], things) if is_position else None


def _relation(words: str, said: Said, several: Several) -> Test:
    on_face = any(item.measure or any(t.on_face for t in item.tests) for item in several.items)
    text = (
        f"({said.text})"
        if said.joint or any(t.after for t in several.items[-1].tests)
        else said.text
    )
    return Test(f"({said.code})", after=f"{words} {text}", on_face=on_face, open=True)


@rule("predicate", "AFTER")
def _of_phrase(g: Setting, after: Test) -> Things:
    return passing(after)


same("predicate", "relation", "relation")
same("predicate", "predicate", '("all" | BOTH) predicate')


@rule("predicate", "things")
def _being(g: Setting, things: Things) -> Things | None:
    if things.measure and things.pick and things.measure[:2] == ("trait", things.pick.trait):
        things = things._replace(measure=None)  # "this is the highest value in your row"
    if things.measure or things.rival or things.random or things.amount not in ("", "a", "the"):
        return None
    if things.amount == "the" and not (things.pick or things.place):
        things = things._replace(amount="")
    return things if things.tests or things.pick or things.place or things.owner else None


@rule("predicate", "IN zone", "IN_PLAY")
def _lying(g: Setting, zone: Things | None = None, in_play: Things | None = None) -> Things | None:
    return zone or in_play


@rule("predicate", "[OF] feature", "WORTH bound [POINTS]")
def _featuring(g: Setting, feature: Test | None = None, bound: Bound | None = None) -> list[Things]:
    tests = compared(g, g.value(), bound) if bound else [feature] if feature else []
    return [passing(test) for test in tests]


@rule("predicate", "bound")
def _in_bounds(g: Setting, bound: Bound) -> list[Things] | None:
    return None if bound.text in ("odd", "even") else _featuring(g, bound=bound)


@rule("predicate", "NOT predicate")
def _not_being(g: Setting, predicate: Things) -> Things:
    if any(test.among for test in predicate.tests):
        raise Misfit('write "different", or "or" in place of "and"')
    return passing(opposite(g, predicate))


@rule("predicate", '("in" | "one" OF) things')
def _among(g: Setting, things: Things) -> Things | None:
    is_several = things.amount == "the" and things.plural and not things.measure
    return _being(g, things) if is_several and things.tests else None


@rule("predicate", "MORE")
def _higher(g: Setting, more: Sign) -> list[Things]:
    return [passing(test) for test in against_cards(g, g.value(), more, THIS)]


@rule("predicate", '"neither" predicate "nor" predicate')
def _neither(g: Setting, predicate: Things, predicate2: Things) -> Things | None:
    both = predicate, predicate2
    if all(not one.pick and not one.place and all(t.before for t in one.tests) for one in both):
        return None  # the adjectives make one list by themselves
    first, second = (opposite(g, one) for one in both)
    text = " nor ".join(
        test.after.removeprefix("that is not ") or test.before[4:] for test in (first, second)
    )
    on_face = first.on_face or second.on_face
    return passing(
        Test(f"{first.code} and {second.code}", "", f"that is neither {text}", on_face, open=True)
    )
