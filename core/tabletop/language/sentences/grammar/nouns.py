"""A noun and what stands before it: "other red cards", "highest card", "the next player's hand"."""

from __future__ import annotations

from tabletop.language.sentences import card_lists as lists
from tabletop.language.sentences import our_words as ours
from tabletop.language.sentences.combining import merged
from tabletop.language.sentences.english import beside
from tabletop.language.sentences.grammar.comparisons import any_of, compared
from tabletop.language.sentences.grammar.filters import Named, passing
from tabletop.language.sentences.meanings import (
    CARD,
    EVERYONE,
    Amount,
    Pick,
    Place,
    Players,
    Setting,
    Test,
    Things,
    limit,
)
from tabletop.language.sentences.parser import rule, same

same("owner", "owning", "OWNING")
same("owner", "players", "PLAYERS POSS")


@rule("zone", "zone (AND | OR) [IN] [owner] ZONE")
def _two_zones(
    g: Setting, zone: Things, zone2: Place, owner: Players | None = None
) -> Things | None:
    if zone.place is None or zone.place.kind not in ("own", "shared") or zone.place == zone2:
        return None
    both = [zone, Things(place=zone2, owner=(owner or zone.owner) if zone2.kind == "own" else None)]
    code = " + ".join(lists.source(g, one, reads_face=True) for one in both)
    text = " and ".join(ours.where(g, one, whole=True) for one in both)
    return Things(place=Place(f"({code})", text, "list"))


@rule("zone", "[THE | ITS] ZONE", "owner ZONE", "THE ZONE OF PLAYERS")
def _zone(
    g: Setting, zone: Place, owner: Players | None = None, players: Players | None = None
) -> Things | None:
    return merged(g, Things(place=zone), Things(owner=owner or players))


@rule("zone", "AMOUNT ZONE")
def _any_zone(g: Setting, amount: Amount, zone: Place) -> Things | None:
    return (
        Things(place=zone, owner=EVERYONE)
        if amount in ("a", "any", "each") and zone.kind == "own"
        else None
    )


@rule("before", "kind")
def _kind(g: Setting, kind: Test) -> Things:
    return passing(kind)


@rule("before", "alike")
def _of_one_kind(g: Setting, alike: Test, start: str) -> Things | None:
    return None if start in ("one", "a", "the", "share", "shares") else passing(alike)


@rule("before", "NEAR")
def _near(g: Setting, near: Place) -> Things:
    return Things(place=near._replace(loose=near == beside("")))


@rule("before", "RANDOM")
def _random(g: Setting) -> Things:
    return Things(random=True)


@rule("before", "PICK")
def _pick(g: Setting, pick: str) -> Things:
    return Things(pick=Pick(pick, g.worth if pick in ("highest", "lowest") else None))


@rule("befores", "[befores] before")
def _befores(g: Setting, before: Things, befores: Things | None = None) -> Things | None:
    return merged(g, befores, before) if befores else before


@rule("core", "befores NOUN", "NOUN", "befores")
def _core(g: Setting, befores: Things | None = None, noun: Things | None = None) -> Things | None:
    things = merged(g, noun, befores) if noun and befores else noun or befores
    if (
        things
        and things.pick
        and things.pick.word in ("highest", "lowest")
        and not things.pick.trait
    ):
        return things._replace(pick=things.pick._replace(trait=g.value()))
    said = things and (things.pick or any(test.before != "other" for test in things.tests))
    if things and not noun and (things.random or not said):
        return None
    return things


@rule("core", "[befores] PICK TRAIT NOUN")
def _highest_in(
    g: Setting, pick: str, trait: Named, noun: Things, befores: Things | None = None
) -> Things | None:
    if pick not in ("highest", "lowest"):
        return None
    return _core(g, befores, noun._replace(pick=Pick(pick, trait[0])))


@rule("core", "[befores] PICK TRAIT befores NOUN")
def _highest_of_kind(
    g: Setting,
    pick: str,
    trait: Named,
    noun: Things,
    befores: Things,
    befores2: Things | None = None,
) -> Things | None:
    both = merged(g, befores, befores2) if befores2 else befores
    return both and _highest_in(g, pick, trait, noun, both)


@rule("core", "[befores] NUMBERS")
def _by_value(g: Setting, numbers: int, befores: Things | None = None) -> Things | None:
    tests = tuple(compared(g, g.value(), limit(None, numbers)))
    return _core(g, befores, Things(tests, named=True, plural=True))


@rule("core", "PICK NUMBER NOUN")
def _first_few(g: Setting, pick: str, number: int) -> Things | None:
    side = {"first": "before", "last": "after"}.get(pick)
    test = Test(
        f"count({side}({CARD})) < {number}", after=f"among the {pick} {number} cards", on_face=False
    )
    return Things((test,), named=True, plural=True) if side and number > 1 else None


@rule("core", "TOP NUMBER NOUN")
def _top(g: Setting, top: str, number: int) -> Things:
    return Things(pick=Pick(top), bound=limit(None, number), named=True, plural=number != 1)


@rule("core", "[befores] digits")
def _a_five(g: Setting, digits: tuple[int, ...], befores: Things | None = None) -> Things | None:
    if g.worth is None:
        return None
    bound = any_of(digits) if len(digits) > 1 else limit(None, digits[0])
    return merged(g, Things(tuple(compared(g, g.worth, bound)), digits=True), befores or Things())


@rule("core", "[befores] NUMBER (TRAIT | POINTS) NOUN")
def _of_so_much(
    g: Setting, number: int, noun: Things, trait: Named | None = None, befores: Things | None = None
) -> Things | None:
    """As in "0-cost cards"."""
    tests = compared(g, trait[0] if trait else g.value(), limit(None, number))
    return _core(g, befores, noun._replace(tests=tuple(tests))) if tests else None


@rule("core", "[befores] ZONE NOUN")
def _in_zone(g: Setting, zone: Place, noun: Things, befores: Things | None = None) -> Things | None:
    """As in "hand cards"."""
    return _core(g, befores, noun._replace(place=zone)) if not noun.place else None


same("nominal", "core", "core")


@rule("digits", "NUMBER")
def _digit(g: Setting, number: int, start: str) -> tuple[int, ...] | None:
    return (number,) if start.isdigit() else None


@rule("digits", "digits (COMMA | OR) NUMBER")
def _more_digits(g: Setting, digits: tuple[int, ...], number: int) -> tuple[int, ...]:
    return (*digits, number)
