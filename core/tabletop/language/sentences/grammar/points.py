"""Points, and what they are counted for: "+2", "for each red card", "maximum 6"."""

from __future__ import annotations

import re
from typing import NamedTuple

from tabletop.language.sentences import card_lists as lists
from tabletop.language.sentences import deeds, quantities
from tabletop.language.sentences import our_words as ours
from tabletop.language.sentences.combining import merged
from tabletop.language.sentences.deeds import Deed, scoring
from tabletop.language.sentences.grammar.conditions import having
from tabletop.language.sentences.grammar.filters import Named
from tabletop.language.sentences.grammar.stocks import change_stock
from tabletop.language.sentences.meanings import (
    ABOVE,
    BONUS,
    THE_DOER,
    THE_HOLDER,
    THEM,
    Players,
    Said,
    Setting,
    Several,
    Sign,
    Things,
    Trait,
    limit,
)
from tabletop.language.sentences.named_numbers import number_named
from tabletop.language.sentences.parser import rule, same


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
def _gain_number(g: Setting, amount_named: Said, lose: bool = False, **words: bool) -> Deed:
    if amount_named.stock and not words.keys() & {"points", "to_score", "plus"}:
        return change_stock(g, amount_named.stock, amount_named, "lose" if lose else "gain")
    code = f"-{amount_named.code}" if lose else amount_named.code
    return scoring(g, code, f"{'lose' if lose else 'gain'} points equal to {amount_named.text}")


@rule("gain", "COUNT things (AND | STOP) [PLAYERS] GAIN THAT_MANY [EXTRA] [POINTS]")
def _count_and_gain(g: Setting, things: Things) -> Deed | None:
    if number := number_named(g, things):
        return _gain_number(g, number, points=True)
    times = counted(g, things) if things.plural else None
    return times and deeds.per(g, times, flat(g, 1))


@rule(
    "gain",
    '[GAIN | "+" | [CARD BE] WORTH] "x" [POINTS] [COMMA] "where" "x" (BE | "=") amount_named',
)
def _gain_x(g: Setting, amount_named: Said) -> Deed:
    return _gain_number(g, amount_named, points=True)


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
    text = f"gain {points} points for {needed} or more {ours.say(g, had, plural=True, bare=True)}"
    return scoring(g, f"nth({list(tiers)}, {reached})", text)


@rule("gain", 'tiers [OR_MORE] nominal ("=" | ":") tiers [POINTS]')
def _tiers_first(
    g: Setting, tiers: tuple[int, ...], nominal: Things, tiers2: tuple[int, ...]
) -> Deed | None:
    return _by_tiers(g, tiers2, tiers, nominal)


@rule("tiers", "whole")
def _tier(g: Setting, whole: int) -> tuple[int, ...]:
    return (whole,)


@rule("tiers", 'tiers ("/" | COMMA | OR) whole')
def _next_tier(g: Setting, tiers: tuple[int, ...], whole: int) -> tuple[int, ...]:
    return (*tiers, whole)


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
            f"({code} // {size})", f"every {size} {ours.say(g, things, plural=True, bare=True)}"
        )
    return Said(code, f"each {ours.say(g, things, plural=False, bare=True)}")


@rule("per", "PER things")
def _per(g: Setting, things: Things) -> list[Said]:
    found = (counted(g, one) for one in (things, lists.as_total(things)) if one)
    return [said for said in found if said]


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
    is_stock = things.measure is not None and things.measure.kind == "stock" and "(" not in per.code
    is_added = is_stock or ("or" not in words and (per2 or things.amount == "each"))
    more = counted(g, things) if is_added else None
    return more and Said(f"({per.code} + {more.code})", f"{per.text} and for {more.text}")


@rule("per", '"for" "each"', 'PER NOUN ("discarded" | "drawn" | "chosen") ["this" "way"]')
def _per_pick(g: Setting) -> Said:
    return Said(f"count({THEM})", f"each of {THEM}")


same("deed", "gain", "gain")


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


@rule("deed", 'things ("=" | ":") points', "things points EACH")
def each_is(g: Setting, things: Things, points: Points, each: bool = False) -> Deed | None:
    times = counted(g, things) if things.amount == "each" or (each and points.adds) else None
    return times and deeds.per(g, times, flat(g, points.number))


@rule("deed", 'MOVE points "from" PLAYERS')
def _steal_points(g: Setting, move: str, points: Points, players: Players) -> Deed | None:
    if move not in ("steal", "take") or not points.has_unit or points.trait or players.how != "one":
        return None
    loss = deeds.by(g, players, flat(g, -points.number))
    return loss and deeds.in_turn([flat(g, points.number), loss])


@rule("deed", "deed THIS_TOO")
def _this_too(g: Setting, deed: Deed) -> Deed | None:
    return (
        deed
        if deed.points and not re.search("adjacent|before|after|!= this", deed.points)
        else None
    )
