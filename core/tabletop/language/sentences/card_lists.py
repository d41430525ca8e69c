"""A noun phrase as code, and in our own words."""

from __future__ import annotations

from collections.abc import Sequence

from tabletop.language.sentences.meanings import (
    CARD,
    EVERYONE,
    NAME,
    SEEN,
    SEEN_END,
    THE_DOER,
    THEM,
    VALUE,
    YOU,
    Amount,
    Bound,
    Measure,
    Place,
    Players,
    Said,
    Setting,
    Test,
    Things,
    Trait,
    fresh,
)
from tabletop.language.sentences.parser import Misfit
from tabletop.phrases import listed, styled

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
    fits = f"zone_of({c}) == zone_of({a})"
    fits += f" and {trait.of(c)} == {trait.of(a)}" if trait else ""
    if measure.kind == "side by side":
        beside = f"{fits} and position({c}) == position({a}) + 1"
        return f"count({beside} for {a} in {cards} for {c} in {cards})"
    between = f"position({a}) <= position({c}) <= position({b})"
    length = f"position({b}) - position({a}) + 1"
    whole = f"count({fits} and {between} for {c} in {cards}) == {length}"
    return f"max({length} for {a} in {cards} for {b} in {cards} if {whole})"


def number(g: Setting, things: Things) -> Said | None:
    """The number that a phrase such as "your highest value" or "its value" names, if it does."""
    measure, place = things.measure, things.place
    if measure is None or things.amount not in ("", "the", "each") or things.rival:
        return None
    trait, cards = measure.trait, things._replace(measure=None)
    if measure.kind in ("run", "streak", "alike") and not things.named:
        return Said(count(g, things), f"the length of {_measured(g, things, measure)[0]}")
    if measure.kind in ("stock", "number") and things.amount != "each":
        return Said(count(g, things), f"the number of {say(g, things, plural=True, bare=True)}")
    if measure.kind not in ("trait", "total") or trait is None or trait.values:
        return None
    if place and place.kind == "one":
        return Said(trait.of(place.code), f"the {trait.text} of {place.text}")
    if things.pick and things.pick.trait == trait and not things.plural:
        cards = cards._replace(pick=None, plural=True, amount="the")
        best = "max" if things.pick.word == "highest" else "min"
        text = f"the {things.pick.word} {trait.text} among {nested(g, cards)}"
        return Said(f"{best}({values_of(g, cards, trait)})", text)
    if measure.kind == "trait" and is_one_card(things):
        if not things.pick and place_of(g, things).kind != "near" and not things.tests:
            return None
        text = f"the {trait.text} of {nested(g, cards)}"
        return Said(f"sum({values_of(g, cards, trait)})", text, "", True)
    if measure.kind == "trait" and not things.plural and things.amount != "each":
        return None
    cards = cards._replace(plural=True, amount="the")
    text = f"the total {trait.text} of {nested(g, cards)}"
    return Said(f"sum({values_of(g, cards, trait)})", text)


def is_plural(things: Things) -> bool:
    if things.bound:
        return things.bound.number != 1
    return (
        things.plural if things.amount in ("the", "") else things.amount not in ("a", "any", "each")
    )


def nested(g: Setting, things: Things) -> str:
    """Its text inside another phrase, in brackets if its end could belong to that one."""
    text = say(g, things)
    return f"({text})" if any(test.after for test in things.tests) else text


def say(
    g: Setting, things: Things, *, plural: bool | None = None, bare: bool = False, had: bool = False
) -> str:
    """Our words for it. A `bare` one has no amount, and one that is `had` no owner."""
    place = things.place
    if place and (place.kind == "one" or place.code == THEM):
        return place.text
    amount, bound = things.amount, things.bound
    if plural is None:
        plural = is_plural(things)
    if things.measure:
        noun = _measured(g, things, things.measure, had=had)[1 + plural]
    else:
        noun = _cards(g, things, "cards" if plural else "card", had=had)
    if bare or not amount:
        return noun
    if amount in ("a", "any"):
        return styled(noun, "a").replace("an other ", "another ", 1)
    words = {"most": "the most", "fewest": "the fewest", "some": "any number of"}
    return f"{bound.text if bound else words.get(amount, amount)} {noun}"


def described(g: Setting, things: Things) -> str:
    """Our words for what a card is, after "is"."""
    if things.place or things.owner or things.pick:
        return nested(g, things._replace(amount="the" if things.pick else "a", plural=False))
    if len(things.tests) == 1 and things.tests[0].before:
        return things.tests[0].before
    text = styled(_cards(g, things, "card", placed=False), "a")
    return f"({text})" if any(test.after for test in things.tests) else text


def asserted(g: Setting, things: Things) -> str:
    """Our words for what is true of a card, from the verb on."""
    if things.place and things.place.kind == "near" and not (things.tests or things.pick):
        return f"is {things.place.text}"
    if (
        things.place
        or things.owner
        or things.pick
        or len(things.tests) != 1
        or things.tests[0].before
    ):
        return f"is {described(g, things)}"
    first, _, rest = things.tests[0].after.partition(" ")
    return {"with": f"has {rest}", "that": rest}.get(first, f"is {first} {rest}")


def adjectives(tests: Sequence[Test]) -> str:
    return "".join(f"{test.before} " for test in tests if test.before)


def _cards(g: Setting, things: Things, noun: str, *, had: bool = False, placed: bool = True) -> str:
    pick, after = things.pick, [test for test in things.tests if test.after]
    picked = (
        "" if not pick else f"{pick.word}-{pick.trait.text} " if pick.trait else f"{pick.word} "
    )
    words = [f"{'random ' * things.random}{picked}{adjectives(things.tests)}{noun}"]
    words.append(where(g, things, had=had) if placed else "")
    words += (f"({t.after})" if t.open and t is not after[-1] else t.after for t in after)
    return " ".join(filter(None, words))


def where(g: Setting, things: Things, *, had: bool = False, whole: bool = False) -> str:
    place = place_of(g, things)
    if place.kind != "own":
        return f"in the {place.text}" if place.kind == "shared" else place.text
    owner, in_play = owner_of(g, things), lies_in_play(g, things)
    if had:
        return "" if in_play else f"in {place.text}"
    if in_play and not whole:
        return "in play" if owner.code == "players" and owner.how == "all" else owner.has
    return f"in {'any' if owner == EVERYONE else owner.owning} {place.text}"


def _measured(
    g: Setting, things: Things, measure: Measure, *, had: bool = False
) -> tuple[str, str, str]:
    """Words for the group whose size it is, for one of what it counts, and for several."""
    if measure.kind in ("stock", "number"):
        held = f" {things.owner.has}" if things.owner and not had else ""
        return "", measure.text + held, measure.text + held
    plain = things._replace(measure=None, plural=True, amount="the")
    among = f" among the {_cards(g, plain, 'cards', had=had)}"
    if not (things.tests or things.pick):
        among = f" {where(g, plain, had=had)}".rstrip()
    trait = measure.trait.text if measure.trait else ""
    groups = {
        "run": f"the longest run of consecutive {trait}s",
        "alike": f"the largest group of one {trait}",
        "streak": f"the longest stretch of {f'one {trait}' if trait else 'cards'}",
    }
    if measure.kind in groups:
        group = groups[measure.kind] + among
        return group, f"card in {group}", f"cards in {group}"
    members = listed([styled(f"{adjectives(member)}card", "a") for member in measure.members])
    alike = f" of one {trait}" if trait else ""
    form = {
        "trait": f"different {trait}{{}}",
        "total": f"point{{}} of {trait}",
        "missing": f"missing {trait}{{}}",
        "pairs": f"separate pair{{}}{alike}",
        "side by side": f"adjacent pair{{}}{alike}",
        "sets": f"separate set{{}} of {members}",
        "common": f"{trait}{{}} shared by {measure.bound and measure.bound.text} cards",
    }[measure.kind]
    return "", form.replace("{}", "", 1) + among, form.replace("{}", "s", 1) + among


def refuse_measures(things: Things) -> None:
    if things.measure or things.rival:
        raise Misfit("cards are needed here, not a number")


def merged(g: Setting, things: Things, more: Things) -> Things | None:
    """The phrase with more said of it, unless the two disagree."""
    place, owner = things.place or more.place, things.owner or more.owner
    if things.place and more.place and things.place != more.place:
        near, rest = sorted((things.place, more.place), key=lambda place: place.kind != "near")
        if g.in_play is None or rest.code != g.in_play.code:
            return None
        if near.kind != "near" and near.code != rest.code:
            return None
        place = near if near.kind == "near" else things.place
    if things.owner and more.owner and things.owner.code != more.owner.code:
        return None
    if owner and place and place.kind != "own":
        if owner.code != YOU or place.kind == "one":
            return None
        owner = None
    if (things.pick and more.pick) or (things.measure and more.measure):
        return None
    tests = things.tests + more.tests
    if more.tests and things.tests:
        traits = [test.trait for test in tests if test.values]
        if len(set(traits)) < len(traits):
            return None
        tests = tuple(
            sorted(tests, key=lambda test: (test.open, test.before != "other", test.code))
        )
    return things._replace(
        tests=tests,
        place=place,
        owner=owner,
        pick=things.pick or more.pick,
        measure=things.measure or more.measure,
        random=things.random or more.random,
        amount="both" if more.amount == "both" and not more.named else things.amount,
    )


def is_unique(things: Things) -> bool:
    """Whether "the card" that is described so can only be one."""
    place = things.place
    if things.pick or (place and (place.closest or place.text.startswith("directly"))):
        return True
    return any(
        "position(" in test.code or test.code.startswith(("not before", "not after"))
        for test in things.tests
    )


def with_amount(things: Things, amount: Amount, bound: Bound | None = None) -> Things | None:
    if amount == "the" and not (things.plural or things.measure or is_unique(things)):
        is_called = bool(things.tests) and not things.named and things.tests[0].trait == NAME
        return things._replace(amount="a") if is_called else None
    if things.digits and amount not in ("a", "any", "each", "no"):
        return None
    if things.amount and not things.measure and (things.amount, amount) != ("both", "the"):
        return None
    if things.amount and things.measure and things.measure.kind == "trait":
        return (
            things
            if amount == "the"
            else things._replace(amount=amount, bound=bound)
            if things.plural
            else None
        )
    if things.bound:  # "a run of 3", "the top 3 cards"
        kept = "bound" if amount == "a" else "the" if things.pick and amount == "the" else None
        return things._replace(amount=kept) if kept else None  # type: ignore[arg-type]
    return things._replace(amount=things.amount or amount, bound=bound)
