"""Whether there are so many of something: "a red card", "no pairs", "the most gold"."""

from __future__ import annotations

from itertools import product

from tabletop.language.sentences import card_lists as lists
from tabletop.language.sentences import our_words as ours
from tabletop.language.sentences.meanings import (
    AT_LEAST,
    CARD,
    EQUAL,
    SEAT,
    THE_DOER,
    THEY,
    VALUE,
    YOU,
    Bound,
    Measure,
    Place,
    Players,
    Said,
    Setting,
    Several,
    Test,
    Things,
    fresh,
    groupings,
    limit,
    negated,
)
from tabletop.language.sentences.parser import Misfit, TooManyReadings

_MOST_READINGS = 16
_GROUPS = ("run", "streak", "alike")  # three of these are also there if there are four
_SIGNS = {
    "more": ">",
    "fewer": "<",
    "as many": "==",
    "most": ">",
    "fewest": "<",
    "no fewer": ">=",
    "no more": "<=",
}


def as_test(g: Setting, things: Things) -> Test:
    """Being one of them."""
    if len(things.tests) == 1 and not (things.place or things.owner or things.pick):
        return things.tests[0]
    codes = [lists.passes(g, things, ties=True)]
    if (things.place or things.owner) and not (
        things.pick and things.pick.word in ("first", "last")
    ):
        codes.insert(0, f"{CARD} in {lists.zone(g, things)}")
    on_face = any(test.on_face for test in things.tests) or bool(things.pick and things.pick.trait)
    text = f"that is {ours.described(g, things)}"
    return Test(" and ".join(filter(None, codes)), after=text, on_face=on_face, open=True)


def grouped(things: Things) -> Things:
    """With "3 cards of the same color" as the largest such group, not as cards like this one."""
    among = [test for test in things.tests if test.among in ("same", "different")]
    if len(among) != 1 or things.measure or not things.bound or things.bound.number == 1:
        return things
    measure = Measure("alike" if among[0].among == "same" else "trait", among[0].trait)
    tests = tuple(test for test in things.tests if test is not among[0])
    return things._replace(tests=tests, measure=measure, named=True)


def hold(g: Setting, several: Several, where: Place | Players | None, lead: str = "") -> list[Said]:
    """Each reading of some things being in a place, or had by a player. Its text has the `lead`."""
    is_mixed = {"and", "or"} <= set(several.joints)
    if is_mixed and not lead:
        raise Misfit('this has both "and" and "or"; write each condition in full')

    is_mixed = is_mixed or (bool(lead) and len({item.place for item in several.items}) > 1)
    readings = [_holds(g, item, where) for item in several.items]
    found = []
    for parts in product(*readings):
        if is_mixed:
            found += groupings(
                [one._replace(text=lead + one.text) for one in parts], several.joints
            )
        else:
            found += (
                one._replace(text=lead + one.text) for one in groupings(parts, several.joints)
            )
        if len(found) > _MOST_READINGS:
            raise TooManyReadings
    return found


def _holds(g: Setting, things: Things, where: Place | Players | None) -> list[Said]:
    had, things = isinstance(where, Players), lists.as_total(things) or things
    if things.random or (things.place and things.place.kind == "one"):
        return []
    if isinstance(where, Place):
        things = things._replace(place=where)
    elif where is not None:
        is_own = things.owner is None or things.owner.code in (where.code, THEY)
        if not is_own or (
            things.place and things.place.kind != "own" and where.code not in ("", YOU)
        ):
            return []
        things = things._replace(owner=where)
    if (
        things.owner
        and things.owner.how in ("any", "each", "no")
        and things.amount not in ("a", "any", "no", "")
    ):
        raise Misfit('say whose they are first, as in "if an opponent has …"')
    if any(test.among == "both" for test in things.tests) and things.amount != "no":
        return []
    if things.amount in _SIGNS:
        return _versus(g, things, had)
    mutual = things.place and things.place.loose and things.bound and things.bound.number != 1
    if mutual and not things.measure:
        return _side_by_side(g, things, where)
    things = grouped(things)
    return [
        Said(code, ours.say(g, said, had=had), "", said.amount == "a" and not said.measure)
        for code, said in _tests(g, things)
    ]


def _tests(g: Setting, things: Things) -> list[tuple[str, Things]]:
    """The code of each reading, with the phrase that says just that."""
    amount, measure = things.amount, things.measure
    if amount in ("", "a", "any", "no"):
        if measure and measure.kind in _GROUPS:
            raise Misfit('say how long it is, as in "a run of 3"')
        things = things._replace(amount="no" if amount == "no" else "a", plural=False)
        code = f"{lists.count(g, things)} > 0"
        if not measure and things.tests:
            rest = things._replace(tests=())
            face = any(test.on_face for test in things.tests)
            code = (
                code
                if things.pick
                else lists.some_card(g, rest, lists.passes(g, things), reads_face=face)
            )
        return [(negated(code) if amount == "no" else code, things)]
    if amount == "only" and not measure and things.tests:
        rest, face = things._replace(tests=()), any(test.on_face for test in things.tests)
        return [(f"all({lists.each(g, rest, lists.passes(g, things), reads_face=face)})", things)]

    found = bounds(g, things)
    count = lists.count(g, things) if found else ""
    return [
        (bound.code.replace(VALUE, count), things._replace(amount="bound", bound=bound))
        for bound in found
    ]


def bounds(g: Setting, things: Things) -> list[Bound]:
    measure, bound = things.measure, things.bound
    most = None
    if measure and measure.kind == "trait" and measure.trait and measure.trait.values:
        most = len(measure.trait.values)
    if things.place and things.place.code.startswith("adjacent(") and not g.on_grid:
        most = min(most or 2, 2)
    if things.amount in ("each", "both"):
        return [limit(AT_LEAST, most)] if most and (bound is None or bound.bare == most) else []
    if bound is None or things.amount != "bound":
        return []
    if (number := bound.bare) is None:
        return [bound]
    if number == most or (measure and measure.kind in _GROUPS):
        return [limit(AT_LEAST, number)]
    return [limit(AT_LEAST, number), limit(EQUAL, number)] if number else [limit(EQUAL, 0)]


def _versus(g: Setting, things: Things, had: bool) -> list[Said]:
    amount, rival, owner = things.amount, things.rival, things.owner or THE_DOER
    sign = _SIGNS[amount] + "=" * (bool(g.ties) and amount in ("more", "fewer", "most", "fewest"))
    own = things._replace(amount="", rival=None, plural=True)
    if amount in ("most", "fewest") and rival is None:
        rival = Players("opponents", "each opponent", "each")
    if rival is None:
        raise Misfit('say what they are compared with, after "than"')
    words = {
        ">": "more",
        "<": "fewer",
        "==": "as many",
        ">=": "at least as many",
        "<=": "at most as many",
    }[sign]
    than = "as" if "=" in sign else "than"
    said = f"{words} {ours.say(g, own, had=had)} {than}"

    if isinstance(rival, Things):
        own = own._replace(place=own.place or rival.place) if not own.named else own
        rival = rival._replace(owner=rival.owner or own.owner, plural=True)
        rival = rival._replace(
            place=rival.place or (None if rival.named and rival.tests == () else own.place)
        )
        text = f"{words} {ours.say(g, own, had=had)} {than} {ours.say(g, rival)}"
        return [Said(f"{lists.count(g, own)} {sign} {lists.count(g, rival)}", text)]
    if own.place and own.place.kind != "own":
        return []
    mine = lists.count(g, own)
    if rival.how == "one":
        theirs = lists.count(g, own._replace(owner=rival))
        return [Said(f"{mine} {sign} {theirs}", f"{said} {rival.text}")]
    name = fresh("p", mine)
    others = owner.part("opponents") if rival.code in ("opponents", "players") else rival.code
    theirs = lists.count(g, own._replace(owner=Players(name, "")))
    each = f"{mine} {sign} {theirs} for {name} in {others}"
    every = rival.text if rival.how == "each" and "neighbor" in rival.text else "each opponent"
    every = "each neighboring player" if "neighbor" in rival.text else every
    found = [Said(f"all({each})", f"{said} {every}")]
    if rival.how == "all":
        total = lists.count(g, own._replace(owner=rival._replace(code=others)))
        together = Said(f"{mine} {sign} {total}", f"{said} {rival.text} together")
        return [together] if rival.text.endswith("together") else [*found, together]
    if rival.how == "any" and rival.text.startswith("an "):
        return [Said(f"any({each})", f"{said} {rival.text}")]
    return [] if rival.how == "no" else found


def _side_by_side(g: Setting, things: Things, where: Place | Players | None) -> list[Said]:
    """In "two adjacent red cards", they can be next to this card or to each other."""
    assert things.place
    alike = next((test for test in things.tests if test.among == "same"), None)
    tests = tuple(test for test in things.tests if test is not alike)
    stretch = Measure("streak", alike.trait if alike else None)
    mutual = things._replace(place=None, tests=tests, measure=stretch)
    if things.amount == "no":
        mutual = mutual._replace(
            amount="a", bound=None, measure=stretch._replace(kind="side by side")
        )
        return _holds(g, mutual._replace(amount="no"), where)
    near = (
        [] if alike else _holds(g, things._replace(place=things.place._replace(loose=False)), where)
    )
    return [*_holds(g, mutual, where), *near]


def who_hold(g: Setting, several: Several) -> list[tuple[str, Said]]:
    """For each reading, a name for a player and what must be true of them."""
    found = []
    for said in hold(g, several, Players(SEAT, "they")):
        name = fresh("p", said.code)
        code = said.code.replace(SEAT, name).replace(THEY, name)
        found.append((name, said._replace(code=code)))
    return found
