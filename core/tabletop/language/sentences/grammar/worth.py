"""What cards are worth: "its neighbors get +1", "this card is worth 0", "double the value of …"."""

from __future__ import annotations

from tabletop.language.sentences import card_lists as lists
from tabletop.language.sentences import deeds
from tabletop.language.sentences import our_words as ours
from tabletop.language.sentences.deeds import PICKED, Deed, Step
from tabletop.language.sentences.grammar.points import Points, counted, each_is, flat
from tabletop.language.sentences.meanings import (
    BONUS,
    CARD,
    THIS,
    YOU,
    Measure,
    Said,
    Setting,
    Things,
    Trait,
)
from tabletop.language.sentences.named_numbers import number_named
from tabletop.language.sentences.parser import rule
from tabletop.language.sentences.picking import for_each_pick, how_many, is_unplaced


def _are_yours(g: Setting, things: Things) -> bool:
    """Whether changing what they score is a change to this card's player's score."""
    place = lists.place_of(g, things)
    if (
        things.measure
        or things.rival
        or things.bound
        or things.amount not in ("", "the", "each", "both")
    ):
        return False
    if not things.amount and things.named and not things.plural:
        return False
    return place.kind in ("one", "near") or (
        place.kind == "own" and lists.owner_of(g, things).code in ("", YOU)
    )


def cards_of(things: Things, trait: Trait | None) -> Things:
    """The cards, if the phrase names that trait of them: "the value of its neighbor"."""
    is_trait = things.measure is not None and things.measure == Measure("trait", trait)
    return things._replace(measure=None) if is_trait else things


def _each_scores(g: Setting, things: Things, each: str) -> str | None:
    """The points for all of some cards, given those for `CARD`."""
    if not _are_yours(g, things):
        return None
    if things.place and things.place.kind == "one":
        return each.replace(CARD, things.place.code)
    if CARD not in each:
        return f"{each} * {lists.count(g, things)}"
    return f"sum({lists.each(g, things, each, reads_face=True)})"


def changed(
    g: Setting, things: Things, trait: Trait, new: str, more: str, text: str
) -> Deed | None:
    """Cards' trait becomes `new`. With no moment, they score `more` instead."""
    things = cards_of(things, trait)
    if things.measure:
        return None
    if not things.amount and things.named and not things.plural:
        return None
    owner = things.owner
    if owner and owner.code not in ("", YOU) and how_many(things) is None and owner.how != "any":
        theirs = changed(g, things._replace(owner=None), trait, new, more, text)
        theirs = (theirs and theirs.points and deeds.by(g, owner, theirs)) or None
    else:
        theirs = None
    text = text.replace("{}", ours.nested(g, things), 1)
    text = text.replace("{is}", "are" if ours.is_plural(things) else "is")
    more = (
        f"({more} if {trait.given('true', CARD)} else 0)"
        if trait.optional and CARD in more
        else more
    )
    points = _each_scores(g, things, more) if trait in (g.worth, BONUS) else None
    if points and trait == g.worth and CARD in more and not _in_play(g, things):
        points = None
    steps = None
    if trait != BONUS:
        set_it: Step = {"set": {trait.of(PICKED): new.replace(CARD, PICKED)}}
        set_it |= {"if": trait.given("true", PICKED)} if trait.optional else {}
        if points is None or not is_unplaced(g, things):
            steps = for_each_pick(g, things, [set_it], "change")
    if theirs and theirs.toll:
        return Deed(text, theirs.points, steps and steps.steps, toll=theirs.toll)
    return Deed(text, points, steps and steps.steps, binds=steps.binds if steps else "")


def _in_play(g: Setting, things: Things) -> bool:
    return lists.lies_in_play(g, things) or lists.place_of(g, things).kind == "one"


def raised(g: Setting, things: Things, trait: Trait, number: int) -> Deed | None:
    text = f"change the {trait.text} of {{}} by {number:+}"
    if trait == g.worth:
        text = f"{{}} {{is}} worth {abs(number)} {'less' if number < 0 else 'more'}"
    return changed(g, things, trait, f"{trait.of(CARD)} + {number}", str(number), text)


@rule("deed", "things [EACH] (GAIN | LOSE | BE [WORTH] | HAVE) points [EACH]", "[BE] WORTH points")
def _cards_gain(
    g: Setting, points: Points, things: Things = THIS, **words: bool
) -> list[Deed] | None:
    if "worth" not in words and ("be" in words or "have" in words) and not points.adds:
        if not (things.measure and "be" in words and lists.is_one_card(things)):
            return None
        words["worth"] = True  # "its value is 6"
    if (
        things.measure
        and things.amount == "each"
        and things.measure.kind != "total"
        and not things.plural
    ):
        is_gain = "gain" in words or "worth" in words  # "each pair scores 3"
        deed = each_is(g, things, points) if is_gain and points.trait is None else None
        return [deed] if deed else None
    named = things.measure.trait if things.measure else None
    trait = points.trait or named or g.worth
    if trait is None:
        return _without_worth(g, things, points, "lose" in words)
    number = -points.number if "lose" in words else points.number
    adds = raised(g, things, trait, number)
    if points.adds or ("worth" not in words and number):
        return [adds] if adds else None
    more = f"({number} - {trait.of(CARD)})"
    becomes = changed(
        g, things, trait, str(number), more, f"set the {trait.text} of {{}} to {number}"
    )
    is_this = things.place is not None and things.place.kind == "one" and not things.measure
    found = [becomes._replace(worth="becomes")] if becomes else []
    return found + ([adds._replace(worth="adds")] if adds and number and is_this else [])


def _without_worth(g: Setting, things: Things, points: Points, lose: bool) -> list[Deed] | None:
    """In a game whose cards score nothing by themselves."""
    number = -points.number if lose else points.number
    if things.place and things.place.kind == "one":
        return [flat(g, number)]
    times = counted(g, things) if _are_yours(g, things) else None
    deed = times and deeds.per(g, times, flat(g, number))
    return [deed] if deed else None


@rule("deed", "things (GAIN | BE WORTH) points [EACH] INSTEAD OF points")
def _instead_of(g: Setting, things: Things, points: Points, points2: Points) -> Deed | None:
    """As in "cards in your hand are worth 2 each instead of 1"."""
    if _in_play(g, things) or points.adds or not _are_yours(g, things):
        return None
    times = counted(g, things)
    return times and deeds.per(g, times, flat(g, points.number - points2.number))


@rule(
    "deed",
    "[things BE] WORTH [POINTS EQUAL_TO] amount_named",
    '[things BE] WORTH ("the" "same" | "as" "much") AS things',
)
def _worth_as_much(
    g: Setting,
    amount_named: Said | None = None,
    things: Things = THIS,
    things2: Things | None = None,
    **words: bool,
) -> Deed | None:
    trait = g.value()
    if amount_named is None:
        things, other = (things, things2) if things2 else (THIS, things)
        amount_named = number_named(
            g, cards_of(other, trait)._replace(measure=Measure("trait", trait))
        )
    return amount_named and becomes_number(g, things, trait, amount_named)


@rule("deed", "things (BE [EQUAL_TO] | EQUAL_TO) amount_named")
def _value_is(g: Setting, things: Things, amount_named: Said) -> Deed | None:
    trait = things.measure.trait if things.measure and things.measure.kind == "trait" else None
    is_this = things.place is not None and things.place.kind == "one"
    return (
        becomes_number(g, things, trait, amount_named)
        if trait and not trait.values and is_this
        else None
    )


def becomes_number(g: Setting, things: Things, trait: Trait, number: Said) -> Deed | None:
    text = f"set the {trait.text} of {{}} to {number.text}"
    return changed(g, things, trait, number.code, f"({number.code} - {trait.of(CARD)})", text)


@rule("deed", "DOUBLE things", "things DOUBLED", "DOUBLED")
def _double(g: Setting, things: Things = THIS) -> Deed | None:
    trait = (things.measure and things.measure.trait) or g.value()
    old, text = trait.of(CARD), f"double the {trait.text} of {{}}"
    deed = None if trait.values else changed(g, things, trait, f"2 * {old}", old, text)
    return deed and deed._replace(worth="becomes")
