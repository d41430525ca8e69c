"""What can follow "if"."""

from __future__ import annotations

import re
from typing import NamedTuple

from tabletop.language.sentences import card_lists as lists
from tabletop.language.sentences import deeds, quantities
from tabletop.language.sentences import our_words as ours
from tabletop.language.sentences.combining import is_unique, merged
from tabletop.language.sentences.grammar import filters
from tabletop.language.sentences.meanings import (
    CARD,
    EQUAL,
    EVERYONE,
    IT,
    NAME,
    THAT_CARD,
    THE_DOER,
    THE_HOLDER,
    THIS,
    VALUE,
    YOU,
    Bound,
    Measure,
    Pick,
    Players,
    Said,
    Setting,
    Several,
    Sign,
    Test,
    Things,
    bracketed,
    groupings,
    negated,
)
from tabletop.language.sentences.named_numbers import number_named
from tabletop.language.sentences.parser import Misfit, rule, same


class _Chain(NamedTuple):
    """Conditions, and the word before each but the first."""

    facts: tuple[Said, ...]
    joints: tuple[str, ...] = ()


@rule("chain", "[EITHER] fact")
def _fact(g: Setting, fact: Said) -> _Chain:
    return _Chain((fact,))


@rule("chain", 'chain (AND | OR | COMMA | "but") ["if"] fact')
def _another(g: Setting, chain: _Chain, fact: Said, **words: bool) -> _Chain:
    joint = "or" if "or" in words else "" if "comma" in words else "and"
    return _Chain((*chain.facts, fact), (*chain.joints, joint))


@rule("condition", "chain")
def _condition(g: Setting, chain: _Chain) -> list[Said]:
    return groupings(chain.facts, chain.joints)


same("fact", "condition", '"(" condition ")"')
same("fact", "fact_phrase", "FACT_PHRASE")


@rule("fact", '"it" BE NOT "true" THAT fact')
def _untrue(g: Setting, fact: Said) -> Said:
    return deeds.unless(fact)


def having(g: Setting, players: Players, several: Several) -> list[Said]:
    if players.how in ("one", "all"):
        return quantities.hold(g, several, players, f"{players.has} ")
    found = []
    for name, said in quantities.who_hold(g, several):
        each = (
            f"{'all' if players.how == 'each' else 'any'}({said.code} for {name} in {players.code})"
        )
        text = f"{players.has} {bracketed(said).text}"
        found.append(Said(negated(each) if players.how == "no" else each, text))
    return found


@rule("fact", "PLAYERS [DO_NOT] (HAVE | HOLD) several", "PLAYERS HAVE NOT several")
def _has(
    g: Setting, players: Players, several: Several, hold: bool = False, **words: bool
) -> list[Said]:
    found = having(g, players, _in_hand(g, several) if hold else several)
    if "do_not" in words or "not" in words:
        return [deeds.unless(said) for said in found] if players.how == "one" else []
    return found


@rule("fact", "zone CONTAIN several")
def _contains(g: Setting, zone: Things, several: Several) -> list[Said]:
    items = [merged(g, item, Things(place=zone.place)) for item in several.items]
    if not all(items):
        return []
    several = several._replace(items=tuple(filter(None, items)))
    if zone.place and zone.place.kind == "own":
        return having(g, zone.owner or zone.place.usual, several)
    return _there_is(g, several)


@rule("fact", "things INCLUDE several")
def _include(g: Setting, things: Things, several: Several) -> list[Said]:
    if things.amount != "the" or not things.plural or things.tests or things.measure:
        return []
    return _contains(
        g,
        Things(place=lists.place_of(g, things)._replace(loose=False), owner=things.owner),
        several,
    )


@rule("fact", "zone BE [NOT] EMPTY")
def _empty(g: Setting, zone: Things, **words: bool) -> list[Said]:
    cards = Things(amount="a" if "not" in words else "no", named=True)
    return _contains(g, zone, Several((cards,)))


@rule("fact", "THERE several")
def _there_is(g: Setting, several: Several) -> list[Said]:
    if not all(item.place or item.owner or item.measure for item in several.items):
        raise Misfit('say where, as in "you have" or "in play"')
    owners = {lists.owner_of(g, item) for item in several.items}
    is_own = all(lists.place_of(g, item).kind == "own" for item in several.items)
    if is_own and len(owners) == 1 and (owner := owners.pop()).how == "one":
        return having(g, owner, several)
    found = quantities.hold(g, several, None)
    verb = "is" if several.items[0].amount in ("a", "any") else "are"
    return [said._replace(text=f"there {verb} {said.text}") for said in found]


@rule("fact", "things BE predicate", 'things ("came" | "comes") "to" "you" predicate')
def _is(g: Setting, things: Things, predicate: Things) -> list[Said] | None:
    if not (things.named or things.measure or things.amount):
        if not all(test.trait == NAME for test in things.tests):
            return None
        things = things._replace(amount="a")  # a card that is called by its name
    if things.named and not things.amount and not things.plural and is_unique(things):
        things = things._replace(amount="the")
    if (
        things.rival
        or things.random
        or (things.named and not (things.amount or things.plural or things.measure))
    ):
        return None
    if things.measure:  # "its color is red"
        trait = things.measure.trait if things.measure.kind == "trait" else None
        if not (trait and predicate.tests and all(test.trait == trait for test in predicate.tests)):
            return None
        things = things._replace(measure=None)
    among = predicate.tests[0].among if len(predicate.tests) == 1 else ""
    is_one = lists.is_one_card(things) or (things.amount in ("a", "any", "no") and not things.bound)
    if among in ("same", "different") and not is_one:
        return _alike(g, things, predicate.tests[0])
    if among == "both":
        return None
    return _passes(g, things, predicate)


def _passes(g: Setting, things: Things, predicate: Things) -> list[Said] | None:
    if (
        things.place
        and things.place.code in ("this", IT)
        and predicate.place
        and not lists.lies_in_play(g, predicate)
    ):
        raise Misfit("a card's ability counts only where the rules use it")
    if things.amount in ("a", "any", "no", "bound"):
        narrowed = merged(g, things, predicate._replace(amount="")) if not predicate.pick else None
        test = quantities.as_test(g, predicate)
        narrowed = narrowed or merged(g, things, filters.passing(test))
        if not narrowed or (things.amount == "no" and things.bound):
            return None
        narrowed = narrowed._replace(place=lists.place_of(g, narrowed), owner=narrowed.owner)
        return _there_is(g, Several((narrowed,)))
    test, what = quantities.as_test(g, predicate), ours.asserted(g, predicate)
    if lists.is_one_card(things):
        code = lists.some_card(g, things, test.code, reads_face=test.on_face)
        is_other = not (things.place and things.place.kind == "one")
        joint = "and" if " and " in test.code and not is_other else ""
        code = f"({code})" if joint else code
        return [Said(code, f"{ours.nested(g, things)} {what}", "", is_other)]
    if things.amount not in ("", "the", "each", "both"):
        return None
    code = f"all({lists.each(g, things, test.code, reads_face=test.on_face)})"
    if things.amount == "both":
        code = f"({code} and {lists.count(g, things)} == 2)"
        what = re.sub("^has", "have", re.sub("^is", "are", what))
        return [Said(code, f"{ours.nested(g, things)} {what}")]
    return [Said(code, f"{ours.nested(g, things._replace(amount='each', plural=False))} {what}")]


def _alike(g: Setting, things: Things, test: Test) -> list[Said] | None:
    """Several cards, which are like each other or all different."""
    assert test.trait
    if things.amount == "bound" or (things.bound and things.place and things.place.loose):
        narrowed = things._replace(tests=(*things.tests, test), place=lists.place_of(g, things))
        return _there_is(g, Several((narrowed,)))
    all_differ = test.among == ("same" if things.amount == "no" else "different")
    if things.amount == "no" and not all_differ:
        return None
    cards = things._replace(
        bound=None, plural=True, amount="both" if things.amount == "both" else "the"
    )
    kinds = lists.count(g, cards._replace(measure=Measure("trait", test.trait)))
    having_it = (Test(test.trait.given("true", CARD)),) if test.trait.optional else ()
    count = lists.count(g, cards._replace(tests=cards.tests + having_it))
    code = f"{kinds} == {count}" if all_differ else f"{kinds} == 1"
    if things.amount == "both" or not all_differ or (things.place and things.place.kind == "near"):
        code = f"({code} and {count} >= 2)"
    words = f"different {test.trait.text}s" if all_differ else f"the same {test.trait.text}"
    return [Said(code, f"{ours.nested(g, cards)} have {words}")]


@rule("fact", 'things ["all"] (HAVE feature | likeness | alike)')
def _has_feature(g: Setting, things: Things, **found: Test) -> list[Said] | None:
    test = next(test for test in found.values() if isinstance(test, Test))
    return _is(g, things, filters.passing(test))


@rule("fact", "things DO_NOT (HAVE feature | likeness)")
def _lacks_feature(g: Setting, things: Things, **found: Test) -> list[Said] | None:
    test = next(test for test in found.values() if isinstance(test, Test))
    return _is(g, things, filters.passing(filters.opposite(g, filters.passing(test))))


@rule("fact", "ITS predicate")
def _it_is(g: Setting, predicate: Things) -> list[Said] | None:
    """With "it's" spelt "its"."""
    return None if predicate.named and not predicate.amount else _is(g, THAT_CARD, predicate)


@rule("fact", "things HAVE several")
def _has_neighbors(g: Setting, things: Things, several: Several) -> list[Said] | None:
    """As in "this card has a red neighbor"."""
    if not all(item.place and item.place.kind == "near" for item in several.items):
        return None
    return _there_is(g, several) if things.place and things.place.kind == "one" else None


@rule("fact", '"you" ("gained" | "got" | "took") CARD predicate')
def _came(g: Setting, card: Things, predicate: Things) -> list[Said] | None:
    return _is(g, card, predicate) if predicate.tests and not predicate.tests[0].on_face else None


@rule("fact", "amount_named BE [NOT] bound", "amount_named bound")
def _compares(g: Setting, amount_named: Said, bound: Bound, **words: bool) -> Said | None:
    if bound.rival or ("be" not in words and not bound.sign):
        return None
    code, text = (
        bound.code.replace(VALUE, amount_named.code),
        f"{amount_named.text} is {bound.text}",
    )
    said = Said(code, text, "", amount_named.names_a_card)
    return deeds.unless(said) if "not" in words else said


@rule("fact", "things TOTALS bound")
def _totals(g: Setting, things: Things, bound: Bound) -> Said | None:
    trait = things.measure.trait if things.measure else g.value()
    things = things._replace(amount="the") if things.amount == "both" else things
    number = number_named(g, things._replace(measure=Measure("total", trait)))
    return _compares(g, number, bound, be=True) if number and things.plural else None


@rule("fact", "(PLAYERS | zone) HAVE [A] TOTAL TRAIT [OF] bound")
def _has_total(
    g: Setting,
    trait: filters.Named,
    bound: Bound,
    players: Players | None = None,
    zone: Things | None = None,
) -> Said | None:
    things = (zone or Things(owner=players))._replace(
        plural=True, measure=Measure("trait", trait[0])
    )
    return _totals(g, things, bound) if not things.owner or things.owner.how == "one" else None


@rule("fact", "PLAYERS HAVE things")
def _has_highest(g: Setting, players: Players, things: Things) -> Said | None:
    """As in "you have the highest total value" and "you have the lowest card in play"."""
    pick = things.pick
    if players.code != YOU or not pick or not pick.trait or things.owner or things.amount != "the":
        return None
    if things.measure and things.measure.kind == "total":
        return None
    everyone = things._replace(owner=Players("players", "all players", "all"), measure=None)
    mine = Things(place=things.place, owner=players, amount="a", named=True)
    found = _passes(g, mine, everyone)
    return found[0]._replace(text=f"you have {ours.say(g, everyone)}") if found else None


@rule("fact", "(PLAYERS | things) HAVE THE PICK TOTAL [TRAIT] [IN_PLAY] [OF_ALL]")
def _has_best_total(
    g: Setting,
    pick: str,
    trait: filters.Named | None = None,
    players: Players = THE_HOLDER,
    things: Things | None = None,
) -> list[Said] | None:
    if pick not in ("highest", "lowest") or (
        things and ours.say(g, things) != "the cards you have"
    ):
        return None
    measure = Measure("total", trait[0] if trait else g.value())
    things = Things(measure=measure, amount="most" if pick == "highest" else "fewest")
    return having(g, players, Several((things,)))


def _in_hand(g: Setting, several: Several) -> Several:
    items = [merged(g, item, Things(place=g.zone("hand"))) for item in several.items]
    if not all(items):
        raise Misfit("what is held is in a hand")
    return several._replace(items=tuple(filter(None, items)))


@rule("fact", "things BE (MORE THAN | SIGN) PLAYERS POSS")
def _beats(
    g: Setting, things: Things, players: Players, more: Sign | None = None, sign: Sign = EQUAL
) -> Said | None:
    """As in "your total value is higher than the next player's"."""
    sign, own = more or sign, number_named(g, things)
    is_each = players.how == "each" or players.text == "any opponent"
    theirs = number_named(g, things._replace(owner=Players("q", "", "one") if is_each else players))
    if not (own and theirs and things.owner == THE_HOLDER) or not (is_each or players.how == "one"):
        return None
    code = f"{own.code} {sign.code} {theirs.code}"
    whose = "each opponent's" if is_each else players.owning
    return Said(
        f"all({code} for q in opponents)" if is_each else code, f"{own.text} is {sign.text} {whose}"
    )


@rule("fact", 'zone ("begins" | "starts" | "ends") "with" things')
def _ends_with(g: Setting, zone: Things, things: Things, ends: bool = False) -> list[Said] | None:
    card = zone._replace(pick=Pick("last" if ends else "first"), amount="the", named=True)
    return _is(g, card, things) if things.amount == "a" and not things.measure else None


@rule("fact", "things HAVE things")
def _has_the_highest(g: Setting, things: Things, things2: Things) -> list[Said] | None:
    """As in "this card has the highest value in your row"."""
    is_best = things2.pick and things2.measure == Measure("trait", things2.pick.trait)
    return _is(g, things, things2._replace(measure=None)) if is_best else None


@rule("short", "predicate")
def _this_is(g: Setting, predicate: Things) -> list[Said] | None:
    """With no subject: "if concealed". A color alone could be this card's, or one that you have."""
    if (
        predicate.named
        or any(t.code.startswith("acts_at") for t in predicate.tests)
        or any(t.values or t.among or ("% 2" in t.code and t.on_face) for t in predicate.tests)
    ):
        return None
    return _is(g, THIS, predicate)


@rule("short", "[WITH] several")
def _you_have(g: Setting, several: Several, **words: bool) -> list[Said] | None:
    if not (
        "with" in words or all(item.amount not in ("", "the", "only") for item in several.items)
    ):
        return None
    if all(item.owner or (item.place and item.place.kind != "own") for item in several.items):
        return _there_is(g, several)
    return having(g, THE_DOER, several)


@rule("short", "EMPTY zone", "zone EMPTY")
def _is_empty(g: Setting, zone: Things) -> list[Said]:
    return _empty(g, zone)


same("test", "condition", "condition")
same("test", "short", "short")


@rule("doers", "PLAYERS (WITH | HOLDING) several", "WHOEVER several")
def _those_with(
    g: Setting, several: Several, players: Players = EVERYONE, holding: bool = False
) -> list[Players] | None:
    """As in "each opponent with no red cards"."""
    who = {"opponents": "opponent", "players": "player"}.get(players.code)
    if not who or players.how == "no" or players.text == "an opponent":
        return None
    several = _in_hand(g, several) if holding else several
    return [
        Players(
            f"({name} for {name} in {players.code} if {said.code})",
            f"each {who} who has ({said.text})",
            "each",
        )
        for name, said in quantities.who_hold(g, several)
    ]


same("doers", "players", 'PLAYERS [THIS_TOO | "each" | "all" | BOTH]')
