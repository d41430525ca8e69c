"""Points and resources: "+2 for each …", "lose 1 gold", "its neighbors are worth double"."""

from __future__ import annotations

import re
from typing import NamedTuple

from tabletop.language.sentences import card_lists as lists
from tabletop.language.sentences import deeds, quantities
from tabletop.language.sentences.card_lists import merged
from tabletop.language.sentences.deeds import PICKED, Deed, scoring
from tabletop.language.sentences.grammar.conditions import having
from tabletop.language.sentences.grammar.filters import Named
from tabletop.language.sentences.meanings import (
    ABOVE,
    BONUS,
    CARD,
    THE_DOER,
    THE_HOLDER,
    THEM,
    THIS,
    YOU,
    Measure,
    Players,
    Said,
    Setting,
    Several,
    Sign,
    Things,
    Trait,
    limit,
)
from tabletop.language.sentences.parser import Misfit, rule, same
from tabletop.language.sentences.picking import for_each_pick, how_many


class Points(NamedTuple):
    """A number as written. It `adds` if it has a sign or an "extra"; `trait` is its unit."""

    number: int
    adds: bool = False
    trait: Trait | None = None
    has_unit: bool = False


@rule("unit", "POINTS", "TRAIT")
def _unit(g: Setting, trait: Named | None = None) -> Points | None:
    if trait and (trait[0].values or trait[0] == BONUS):
        return None
    return Points(0, trait=trait[0] if trait else None, has_unit=True)


@rule(
    "points", "[EXTRA] NUMBER [EXTRA] [unit]", "NUMBER unit EXTRA", "[EXTRA] SIGNED [EXTRA] [unit]"
)
def _points(
    g: Setting,
    number: int = 0,
    signed: int | None = None,
    unit: Points | None = None,
    extra: bool = False,
) -> Points:
    unit = unit or Points(0)
    return unit._replace(
        number=number if signed is None else signed, adds=extra or signed is not None
    )


@rule("points", "NUMBER MORE [unit]", "NUMBER unit MORE")
def _fewer(g: Setting, number: int, more: Sign, unit: Points | None = None) -> Points | None:
    return None if more == ABOVE else (unit or Points(0))._replace(number=-number, adds=True)


@rule("points", "A [EXTRA] POINTS", "NOTHING")
def _a_point(g: Setting, nothing: bool = False, extra: bool = False) -> Points:
    return Points(0 if nothing else 1, extra, has_unit=True)


def flat(g: Setting, number: int) -> Deed:
    return scoring(g, str(number), f"{number:+}")


@rule("gain", "points", "GAIN points [TO_SCORE]", "LOSE points [TO_SCORE]")
def _gain(
    g: Setting, points: Points, start: str, gain: bool = False, lose: bool = False
) -> Deed | None:
    if start == "one" and not points.has_unit:
        return None
    if points.trait not in (None, g.worth) or (lose and points.number < 0):
        return None
    if gain and points.has_unit and not points.number and not points.adds:
        return None  # "scores nothing" is said of the card
    return flat(g, -points.number if lose else points.number)


@rule(
    "gain",
    "(GAIN | LOSE) [[EXTRA | A NUMBER_OF] POINTS EQUAL_TO] amount_named [TO_SCORE]",
    '["+"] POINTS EQUAL_TO amount_named',
    '"+" amount_named',
)
def _gain_number(g: Setting, amount_named: Said, lose: bool = False) -> Deed:
    code = f"-{amount_named.code}" if lose else amount_named.code
    return scoring(g, code, f"{'lose' if lose else 'gain'} points equal to {amount_named.text}")


@rule("gain", "COUNT things (AND | STOP) [PLAYERS] GAIN THAT_MANY [EXTRA] [POINTS]")
def _count_and_gain(g: Setting, things: Things) -> Deed | None:
    if number := lists.number(g, things):
        return _gain_number(g, number)
    times = counted(g, things) if things.plural else None
    return times and deeds.per(g, times, flat(g, 1))


@rule(
    "gain",
    '[GAIN | "+" | [CARD BE] WORTH] "x" [POINTS] [COMMA] "where" "x" (BE | "=") amount_named',
)
def _gain_x(g: Setting, amount_named: Said) -> Deed:
    return _gain_number(g, amount_named)


@rule("tiers", "whole")
def _tier(g: Setting, whole: int) -> tuple[int, ...]:
    return (whole,)


@rule("tiers", 'tiers ("/" | COMMA | OR) whole')
def _next_tier(g: Setting, tiers: tuple[int, ...], whole: int) -> tuple[int, ...]:
    return (*tiers, whole)


@rule("gain", '[GAIN] tiers [POINTS] ("for" [WITH] | IF "you" HAVE) tiers [OR_MORE] nominal')
def _by_tiers(
    g: Setting, tiers: tuple[int, ...], tiers2: tuple[int, ...], nominal: Things, **words: bool
) -> Deed | None:
    """As in "1/3/6 points for 1/2/3 red cards". The highest that is reached counts."""
    if not 1 < len(tiers) == len(tiers2) or list(tiers2) != sorted(set(tiers2)):
        return None
    things = quantities.grouped(nominal._replace(bound=limit(None, 2)))._replace(bound=None)
    had = merged(g, things, Things(owner=THE_HOLDER)) if words.keys() & {"with", "have"} else things
    if had is None:
        return None
    reached = f"count(t <= {lists.count(g, had)} for t in {list(tiers2)})"
    points, needed = ("/".join(map(str, numbers)) for numbers in (tiers, tiers2))
    text = f"gain {points} points for {needed} or more {lists.say(g, had, plural=True, bare=True)}"
    return scoring(g, f"nth({list(tiers)}, {reached})", text)


same("deed", "gain", "gain")


def counted(g: Setting, things: Things) -> Said | None:
    """How many times "for each" of them is."""
    size = things.bound.bare if things.bound else 1
    if (
        things.rival
        or things.random
        or not size
        or things.amount not in ("", "the", "each", "bound")
    ):
        return None
    measure = things.measure
    if measure and measure.kind == "trait" and things.place and lists.is_one_card(things):
        return None
    if any(test.among in ("same", "different") for test in things.tests) and size > 1:
        return None
    if things.place and things.place.kind == "one" and not measure:
        return None
    if things.amount == "the" and things.place and things.place.closest and not things.plural:
        things = things._replace(place=things.place.closest)
    code = lists.count(g, things)
    if size > 1:
        return Said(
            f"({code} // {size})", f"every {size} {lists.say(g, things, plural=True, bare=True)}"
        )
    return Said(code, f"each {lists.say(g, things, plural=False, bare=True)}")


@rule("per", "PER things")
def _per(g: Setting, things: Things) -> Said | None:
    return counted(g, things)


@rule("per", "PER things ROUND_UP")
def _per_or_part(g: Setting, things: Things) -> Said | None:
    size, said = things.bound and things.bound.bare, counted(g, things)
    if not (size and said):
        return None
    return Said(f"(({lists.count(g, things)} + {size - 1}) // {size})", f"{said.text}, rounded up")


@rule("per", "PER nominal")
def _per_number(g: Setting, nominal: Things, start: str) -> Said | None:
    return counted(g, nominal) if nominal.digits and start in ("for", ",") else None


@rule("per", "PER SEATS [WITH several]")
def _per_player(g: Setting, seats: Players, several: Several | None = None) -> list[Said]:
    if several is None:
        return [Said(f"count({seats.code})", f"each {seats.text}")]
    return [
        Said(
            f"count({name} for {name} in {seats.code} if {said.code})",
            f"each {seats.text} who has ({said.text})",
        )
        for name, said in quantities.who_hold(g, several)
    ]


@rule("per", "per AND PER things", "per (AND | OR) things")
def _and_per(
    g: Setting, per: Said, things: Things, per2: bool = False, **words: bool
) -> Said | None:
    more = counted(g, things) if "or" not in words and (per2 or things.amount == "each") else None
    return more and Said(f"({per.code} + {more.code})", f"{per.text} and for {more.text}")


@rule("deed", "deed per", 'per [SEP] ["you" [MAY]] deed')
def _for_each(g: Setting, deed: Deed, per: Said, may: bool = False) -> Deed | None:
    if deed.compound or " for e" in deed.text:
        return None
    return deeds.per(g, per, deeds.may(deed, deed.text) if may else deed)


@rule("deed", 'deed "for" [WITH] several')
def _for_having(g: Setting, deed: Deed, several: Several) -> list[Deed] | None:
    """As in "+5 for having three red cards"."""

    if (
        deed.points is None
        or deed.compound
        or several.items[0].amount in ("", "a", "the", "each", "any", "both")
    ):
        return None
    return [deeds.when(said, deed) for said in having(g, THE_DOER, several)]


@rule("deed", 'deed CAP points [")"]')
def _at_most(g: Setting, deed: Deed, points: Points) -> Deed | None:
    return None if deed.worth or deed.conditional else deeds.capped(g, deed, abs(points.number))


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


def _each_scores(g: Setting, things: Things, each: str, text: str) -> str | None:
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
    text = text.replace("{}", lists.nested(g, things), 1)
    text = text.replace("{is}", "are" if lists.is_plural(things) else "is")
    points = _each_scores(g, things, more, text) if trait in (g.worth, BONUS) else None
    if points and trait == g.worth and CARD in more and not _in_play(g, things):
        points = None
    steps = None
    if trait != BONUS:
        set_it = {"set": {trait.of(PICKED): new.replace(CARD, PICKED)}}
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


@rule("deed", "things (GAIN | LOSE | BE [WORTH] | HAVE) points [EACH]", "[BE] WORTH points")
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
        deed = _each_is(g, things, points) if is_gain and points.trait is None else None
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


@rule("deed", 'things ("=" | ":") points', "things points EACH")
def _each_is(g: Setting, things: Things, points: Points, each: bool = False) -> Deed | None:
    times = counted(g, things) if things.amount == "each" or (each and points.adds) else None
    return times and deeds.per(g, times, flat(g, points.number))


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
        amount_named = lists.number(
            g, cards_of(other, trait)._replace(measure=Measure("trait", trait))
        )
    return amount_named and becomes_number(g, things, trait, amount_named)


def becomes_number(g: Setting, things: Things, trait: Trait, number: Said) -> Deed | None:
    text = f"set the {trait.text} of {{}} to {number.text}"
    return changed(g, things, trait, number.code, f"({number.code} - {trait.of(CARD)})", text)


@rule("deed", "DOUBLE things", "things DOUBLED", "DOUBLED")
def _double(g: Setting, things: Things = THIS) -> Deed | None:
    trait = (things.measure and things.measure.trait) or g.value()
    old, text = trait.of(CARD), f"double the {trait.text} of {{}}"
    deed = None if trait.values else changed(g, things, trait, f"2 * {old}", old, text)
    return deed and deed._replace(worth="becomes")


def stocks(g: Setting, several: Several) -> list[tuple[Measure, int]] | None:
    """Each resource or variable of a list, with its amount."""
    found = []
    for item in several.items:
        number = 1 if item.amount == "a" else item.bound.bare if item.bound else None
        if not item.measure or item.measure.code not in g.variables or number is None or item.rival:
            return None
        found.append((item.measure, number))
    return found if len(found) == 1 or several.joint == "and" else None


def _change_stock(g: Setting, measure: Measure, number: int, verb: str) -> Deed:
    name, text = measure.code, f"{verb} {number} {measure.text}"
    told = ({"say": f"{{you}} {verb}s {number} {measure.text}"},) if name in g.unshown else ()
    if verb == "gain":
        return Deed(text, steps=({"gain" if name in g.resources else "add": {name: number}}, *told))
    if name in g.resources:
        step = {"pay": {name: f"min({number}, {name})"}}
    else:
        step = {"subtract": {name: f"min({number}, {name})" if verb == "pay" else str(number)}}
    return Deed(text, steps=(step, *told), able=f"{name} >= {number}" if verb == "pay" else "")


@rule("deed", "(GAIN | LOSE | PAY) several")
def _gain_stock(g: Setting, several: Several, **verbs: bool) -> Deed | None:
    found = stocks(g, several)
    if not found or any(item.owner for item in several.items):
        return None
    parts = [_change_stock(g, measure, number, next(iter(verbs))) for measure, number in found]
    able = " and ".join(part.able for part in parts if part.able)
    text = " and ".join([parts[0].text, *(part.text.split(" ", 1)[1] for part in parts[1:])])
    return deeds.in_turn(parts)._replace(text=text, able=able, compound=False)


@rule("deed", "SIGNED MEASURE")
def _signed_stock(g: Setting, signed: int, measure: Measure) -> Deed:
    if measure.code not in g.variables:
        raise Misfit(f'"{measure.text}" cannot be gained or lost')
    return _change_stock(g, measure, abs(signed), "lose" if signed < 0 else "gain")


@rule("deed", 'MOVE points "from" PLAYERS')
def _steal_points(g: Setting, move: str, points: Points, players: Players) -> Deed | None:
    if move not in ("steal", "take") or not points.has_unit or points.trait or players.how != "one":
        return None
    loss = deeds.by(g, players, flat(g, -points.number))
    return loss and deeds.in_turn([flat(g, points.number), loss])


@rule("per", '"for" "each"', 'PER NOUN ("discarded" | "drawn" | "chosen") ["this" "way"]')
def _per_pick(g: Setting) -> Said:
    return Said(f"count({THEM})", f"each of {THEM}")


@rule("deed", "things (BE [EQUAL_TO] | EQUAL_TO) amount_named")
def _value_is(g: Setting, things: Things, amount_named: Said) -> Deed | None:
    trait = things.measure.trait if things.measure and things.measure.kind == "trait" else None
    is_this = things.place is not None and things.place.kind == "one"
    return (
        becomes_number(g, things, trait, amount_named)
        if trait and not trait.values and is_this
        else None
    )


@rule("deed", "deed THIS_TOO")
def _this_too(g: Setting, deed: Deed) -> Deed | None:
    return (
        deed
        if deed.points and not re.search("adjacent|before|after|!= this", deed.points)
        else None
    )


@rule("gain", 'tiers [OR_MORE] nominal ("=" | ":") tiers [POINTS]')
def _tiers_first(
    g: Setting, tiers: tuple[int, ...], nominal: Things, tiers2: tuple[int, ...]
) -> Deed | None:
    return _by_tiers(g, tiers2, tiers, nominal)
