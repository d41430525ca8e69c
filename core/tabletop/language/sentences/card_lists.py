"""A noun phrase as code: its cards, and how many there are."""

from __future__ import annotations

from tabletop.language.sentences.meanings import (
    CARD,
    SEEN,
    SEEN_END,
    THE_DOER,
    VALUE,
    Measure,
    Place,
    Players,
    Setting,
    Things,
    Trait,
    fresh,
)
from tabletop.language.sentences.parser import Misfit

_ENDS = {"first": "first", "bottom": "first", "last": "last", "top": "last"}


def place_of(g: Setting, things: Things) -> Place:
    place = things.place or g.play()
    return place.closest if place.closest and is_one_card(things) and not things.pick else place


def owner_of(g: Setting, things: Things) -> Players:
    return things.owner or place_of(g, things).usual


def is_one_card(things: Things) -> bool:
    """Whether the phrase names one card, which may not be there."""
    return things.amount == "the" and not things.plural


def lies_in_play(g: Setting, things: Things) -> bool:
    place = place_of(g, things)
    return place.kind == "near" or (g.in_play is not None and place.code == g.in_play.code)


def zone(g: Setting, things: Things) -> str:
    """All the cards of its place."""
    place = place_of(g, things)
    if place.kind == "own":
        return owner_of(g, things).part(place.code)
    return f"[{place.code}]" if place.kind == "one" else place.code


def source(g: Setting, things: Things, *, reads_face: bool = False) -> str:
    """Those cards of its place that can be tested."""
    reads_face = reads_face or any(test.on_face for test in things.tests)
    reads_face = reads_face or bool(things.pick and things.pick.trait)
    cards = zone(g, things)
    hidden = g.hidden_in_play and reads_face and lies_in_play(g, things)
    return f"{SEEN}{cards}{SEEN_END}" if hidden else cards


def passes(g: Setting, things: Things, *, ties: bool = False) -> str:
    """The condition on `CARD` for being one of them. With `ties`, several can be the highest."""
    tests = [test.code for test in things.tests]
    if pick := things.pick:
        rest = things._replace(pick=None, plural=True)
        if pick.word == "only":
            tests.append(f"{count(g, rest._replace(measure=None))} == 1")
        elif pick.trait is None:
            if place_of(g, things).kind == "own" and owner_of(g, things).how != "one":
                raise Misfit(f"each player has a {pick.word} card there, so say whose is meant")
            end = f"{_ENDS[pick.word]}({each(g, rest)})"
            tests = [f"{CARD} == {end}"]
        elif ties or things.plural:
            best = "max" if pick.word == "highest" else "min"
            values = each(g, rest, pick.trait.rank(CARD), reads_face=True)
            tests.append(f"{pick.trait.rank(CARD)} == {best}({values})")
            if g.ties is False:
                name = fresh("v", values)
                tests.append(f"count({name} == {best}({values}) for {name} in ({values})) == 1")
        else:
            values = each(g, rest, pick.trait.of(CARD), reads_face=True)
            tests = [f"{CARD} == {pick.word}({values})"]
    return " and ".join(tests)


def each(g: Setting, things: Things, element: str = CARD, *, reads_face: bool = False) -> str:
    """A list with something of each card, to stand between brackets."""
    cards, test = source(g, things, reads_face=reads_face), passes(g, things)
    if element == CARD and not test:
        return cards
    name = fresh("c", cards, test, element)
    element, test = element.replace(CARD, name), test.replace(CARD, name)
    return f"{element} for {name} in {cards}{f' if {test}' if test else ''}"


def some_card(g: Setting, things: Things, test: str, *, reads_face: bool) -> str:
    """Whether one of the cards passes a test."""
    place = place_of(g, things)
    if place.kind == "one" and not things.tests:
        return test.replace(CARD, place.code)
    return f"any({each(g, things, test, reads_face=reads_face)})"


def values_of(g: Setting, things: Things, trait: Trait) -> str:
    return each(g, things, trait.of(CARD), reads_face=trait.on_face)


def count(g: Setting, things: Things) -> str:
    """How many there are."""
    measure = things.measure
    if measure is None:
        return f"count({each(g, things)})"
    if measure.kind == "number":
        return measure.code
    if measure.kind == "stock":
        owner = things.owner or THE_DOER
        return (
            owner.part(measure.code) if owner.how == "one" else f"sum({owner.part(measure.code)})"
        )
    if measure.kind == "sets":
        return _sets(g, things, measure)
    if measure.kind in ("streak", "side by side"):
        return _in_a_row(g, things, measure)
    assert measure.trait
    return _of_trait(g, things, measure, measure.trait)


def _of_trait(g: Setting, things: Things, measure: Measure, trait: Trait) -> str:
    values = values_of(g, things, trait)
    name = fresh("v", values)
    alike = f"count({each(g, things, f'{trait.of(CARD)} == {name}', reads_face=trait.on_face)})"
    match measure.kind:
        case "total":
            return f"sum({values})"
        case "missing":
            return f"({len(trait.values)} - count(distinct({values})))"
        case "run":
            return f"longest_run({values})"
        case "alike":
            return f"most_alike({values})"
        case "pairs":
            return f"sum({alike} // 2 for {name} in distinct({values}))"
        case "common":
            assert measure.bound
            test = measure.bound.code.replace(VALUE, alike)
            return f"count({test} for {name} in distinct({values}))"
    return f"count(distinct({values}))"


def _sets(g: Setting, things: Things, measure: Measure) -> str:
    counts = []
    for member in dict.fromkeys(measure.members):
        own = count(g, things._replace(tests=things.tests + member, measure=None))
        needed = measure.members.count(member)
        counts.append(own if needed == 1 else f"{own} // {needed}")
    return f"min({', '.join(counts)})" if len(counts) > 1 else f"({counts[0]})"


def _in_a_row(g: Setting, things: Things, measure: Measure) -> str:
    """The longest stretch of such cards, or how often two lie side by side."""
    trait = measure.trait
    cards = f"({each(g, things, reads_face=bool(trait and trait.on_face))})"
    a, b, c = (fresh(letter, cards) for letter in "xyz")
    if g.on_grid and measure.kind == "streak":
        return f"max(count({a}) for {a} in regions({trait.of(cards) if trait else cards}))"
    if g.on_grid:
        same = f" and {trait.of(c)} == {trait.of(a)}" if trait else ""
        return f"(count({c} in adjacent({a}){same} for {a} in {cards} for {c} in {cards}) // 2)"
    fits = f"zone_of({c}) == zone_of({a})"
    fits += f" and {trait.of(c)} == {trait.of(a)}" if trait else ""
    if measure.kind == "side by side":
        beside = f"{fits} and position({c}) == position({a}) + 1"
        return f"count({beside} for {a} in {cards} for {c} in {cards})"
    between = f"position({a}) <= position({c}) <= position({b})"
    length = f"position({b}) - position({a}) + 1"
    whole = f"count({fits} and {between} for {c} in {cards}) == {length}"
    return f"max({length} for {a} in {cards} for {b} in {cards} if {whole})"


def refuse_measures(things: Things) -> None:
    if things.measure or things.rival:
        raise Misfit("cards are needed here, not a number")


def as_total(things: Things) -> Things | None:
    """In "the most cargo" a number is added up, where "colors" and "different values" are not."""
    measure = things.measure
    if not (measure and measure.trait) or measure != Measure("trait", measure.trait):
        return None
    return (
        None
        if measure.trait.values or things.plural
        else things._replace(measure=measure._replace(kind="total"))
    )
