"""Noun phrases: "each other red card you have", "the card to its left", "pairs of one color"."""

from __future__ import annotations

from tabletop.language.sentences import card_lists as lists
from tabletop.language.sentences import quantities
from tabletop.language.sentences.english import beside
from tabletop.language.sentences.grammar import filters
from tabletop.language.sentences.grammar.comparisons import against_number, any_of, compared, parity
from tabletop.language.sentences.grammar.filters import Named, Options, passing
from tabletop.language.sentences.meanings import (
    ABOVE,
    AT_LEAST,
    AT_MOST,
    CARD,
    EQUAL,
    EVERYONE,
    IT,
    THAT_CARD,
    YOU,
    Amount,
    Bound,
    Measure,
    Pick,
    Place,
    Players,
    Said,
    Setting,
    Several,
    Sign,
    Test,
    Things,
    limit,
    quoted,
)
from tabletop.language.sentences.parser import Misfit, rule, same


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


# Whose, and where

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
    names = (
        f"{lists.owner_of(g, one).owning if one.place and one.place.kind == 'own' else 'the'} {one.place and one.place.text}"
        for one in both
    )
    return Things(place=Place(f"({code})", f"in {' and '.join(names)}", "list"))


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


# Before the noun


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


# Measures


@rule(
    "core",
    '[DIFFERENT | MISSING | TOTAL | CONSECUTIVE] [NEAR | "card"] TRAIT',
    'PICK [NEAR | "card"] TRAIT',
)
def _of_trait(
    g: Setting, trait: Named, pick: str = "", near: Place | None = None, **words: bool
) -> Things | None:
    name, plural = trait
    kind = "missing" if "missing" in words else "total" if "total" in words else "trait"
    if (kind == "missing" and not name.values) or (kind == "total" and name.values):
        return None
    if pick and pick not in ("highest", "lowest"):
        return None
    measure = Measure("run" if "consecutive" in words else kind, name)  # type: ignore[arg-type]
    picked = Pick(pick, name) if pick else None
    return Things(
        (), near, None, measure, picked, named=True, plural=plural and "different" not in words
    )


@rule("core", "DIFFERENT TRAIT NOUN", "DIFFERENT WORTH NOUN")
def _different_cards(g: Setting, trait: Named | None = None) -> Things:
    return Things(measure=Measure("trait", trait[0] if trait else g.value()), named=True)


@rule("core", "POINTS OF TRAIT")
def _points_of(g: Setting, trait: Named) -> Things | None:
    return None if trait[0].values else Things(measure=Measure("total", trait[0]), named=True)


@rule("core", "MEASURE")
def _measure(g: Setting, measure: Measure) -> Things:
    return Things(measure=measure, named=True)


@rule("core", "COMMONEST TRAIT", "LARGEST OF alike", "RUN OF alike")
def _commonest(
    g: Setting, trait: Named | None = None, alike: Test | None = None, run: bool = False
) -> Things:
    name = trait[0] if trait else alike and alike.trait
    return Things(measure=Measure("streak" if run else "alike", name))


@rule("core", "RUN")
def _run(g: Setting, start: str) -> Things | None:
    return Things(measure=Measure("run", g.value()))


def _plain(things: Things) -> tuple[Things, Test | None, bool]:
    """The members of a group without their being alike, or adjacent; and those two."""
    alike = next((test for test in things.tests if test.among == "same"), None)
    adjacent = things.place is not None and things.place.loose
    tests = tuple(test for test in things.tests if test is not alike)
    place = None if adjacent else things.place
    return Things(tests, place, things.owner), alike, adjacent


@rule("core", "(RUN | LARGEST) OF things")
def _group_of(g: Setting, things: Things, run: bool = False) -> Things | None:
    if things.amount not in ("", "bound") or things.pick:
        return None
    cards, alike, adjacent = _plain(things)
    if things.measure:
        fits = run and things.measure.kind in ("trait", "run")
        measure = Measure("run", things.measure.trait) if fits else None
    elif (run or adjacent) and (alike or cards.tests):
        measure = Measure("streak", alike.trait if alike else None)
    elif run:
        measure = Measure("run", g.value()) if things.bound else Measure("streak")
    else:
        measure = Measure("alike", alike.trait) if alike else None
    return measure and cards._replace(measure=measure, bound=things.bound)


@rule("core", "RUN OF limit")
def _run_of(g: Setting, limit: Bound) -> Things:
    return Things(measure=Measure("run", g.value()), bound=limit)


@rule("core", "[NEAR] (PAIR | SET) OF several", "[NEAR] PAIR OF alike", "[NEAR] alike PAIR")
def _pairs(
    g: Setting,
    several: Several | None = None,
    alike: Test | None = None,
    near: Place | None = None,
    pair: bool = False,
) -> Things | None:
    items = several.items if several else (passing(alike),) if alike else ()
    last = items[-1]._replace(place=items[-1].place or (near and near._replace(loose=True)))
    cards, alike, adjacent = _plain(last)
    if len(items) == 1 and last.measure and last.measure.kind == "trait" and last.measure.trait:
        trait = last.measure.trait  # "a set of all five colors"
        if pair or quantities.hold(g, Several((last,)), None) == [] or last.amount == "":
            return None
        if last.bound and last.bound.number != len(trait.values):
            return None
        members = [
            Test(f"{trait.of(CARD)} == {quoted(v)}", v, trait=trait, values=(v,))
            for v in trait.values
        ]
        return _sets(cards, [(test,) for test in members], pair)
    if any(item.measure or item.pick or item.rival for item in items):
        return None
    if len(items) > 1:
        if several is None or several.joint != "and" or adjacent:
            return None
        sizes = [1 if i.amount in ("", "a") else (i.bound and i.bound.bare) or 0 for i in items]
        if not 0 < min(sizes) <= max(sizes) <= 12:
            return None
        members = [item.tests for item, size in zip(items, sizes, strict=True) for _ in range(size)]
        return _sets(cards._replace(tests=()), members, pair)
    size = last.bound.bare if last.bound else 2 if pair else None
    if last.amount not in ("", "bound") or any(test.among == "both" for test in last.tests):
        return None
    if adjacent or alike:
        kind = "side by side" if adjacent else "pairs"
        measure = Measure(kind, alike.trait if alike else None)  # type: ignore[arg-type]
        return cards._replace(measure=measure, named=True) if size == 2 else None
    if not size or size > 12 or not cards.tests:
        return None
    return _sets(cards._replace(tests=()), [cards.tests] * size, pair)


@rule("core", "options (PAIR | SET)")
def _named_pairs(g: Setting, options: Options, pair: bool = False) -> Things | None:
    members = [(test,) for test in options.tests] * (2 if pair and len(options.tests) == 1 else 1)
    return None if options.joint == "or" else _sets(Things(), members, pair)


def _sets(cards: Things, members: list[tuple[Test, ...]], pair: bool) -> Things | None:
    if len(members) < 2 or (pair and len(members) > 2) or not all(members):
        return None
    kinds = list(dict.fromkeys(members))
    values = [value for member in kinds for test in member for value in test.values]
    is_simple = all(len(m) == 1 and m[0].values and m[0].trait == kinds[0][0].trait for m in kinds)
    if len(kinds) > 1 and not (is_simple and len(set(values)) == len(values)):
        raise Misfit("the cards of a set must differ in one trait, so that none can be two of them")
    if not all(test.before for member in members for test in member):
        cards, members = cards._replace(tests=members[0]), [()] * len(members)
    return cards._replace(measure=Measure("sets", members=tuple(members)), named=True)


# After the noun

same("after", "zone", "(IN | OF) zone")
same("after", "in_play", "IN_PLAY")
same("after", "relation", "relation")
same("after", "place", "PLACE")


@rule("after", "[THAT] PLAYERS (HAVE | HOLD)", "OF PLAYERS")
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


@rule("after", "THAT BE predicate")
def _that_is(g: Setting, predicate: Things) -> Things:
    if predicate.pick:
        return passing(quantities.as_test(g, predicate))
    return predicate._replace(named=True)


@rule("after", "(WITH | OF) feature", "[THAT] likeness", "THAT alike", "AFTER")
def _with(g: Setting, **tests: Test) -> Things:
    return passing(next(test for test in tests.values() if isinstance(test, Test)))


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


same("after", "after", '"(" after ")"')
same("nominal", "core", "core")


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


@rule("nominal", "nominal (OF | IN) things")
def _measure_of(g: Setting, nominal: Things, things: Things) -> Things | None:
    """ "The value of its neighbor", or "each card in your longest run"."""
    if things.bound and things.bound.bare == 1 and not things.pick:
        things = things._replace(amount="a", bound=None)
    is_trait = nominal.measure is not None and nominal.measure.kind == "trait" and not nominal.pick
    if things.rival or things.amount not in (
        "",
        "the",
        "each",
        "a",
        "any",
        "both",
        *["bound"] * is_trait,
    ):
        return None
    if things.measure and things.measure.kind in ("run", "streak", "alike") and not things.named:
        plain = nominal._replace(plural=False, owner=None) == Things(named=True)
        return merged(g, things._replace(named=True, amount=""), nominal) if plain else None
    if not nominal.measure or things.measure or nominal.measure.kind in ("stock", "number"):
        return None
    if nominal.place or nominal.owner or nominal.tests or nominal.amount:
        return None
    if not (things.amount or things.plural or _is_unique(things)):
        return None
    if nominal.measure.kind == "trait" and not nominal.pick:
        several = things.plural or things.amount in ("each", "both")
        found = things._replace(measure=nominal.measure)
        return found._replace(plural=True, amount=things.amount or "the") if several else found
    return merged(g, nominal, things._replace(amount=""))


@rule("nominal", "nominal LACKED")
def _lacked(g: Setting, nominal: Things, lacked: Players | bool) -> Things | None:
    nominal = nominal._replace(owner=lacked) if isinstance(lacked, Players) else nominal
    measure = nominal.measure
    if measure is None or measure.kind != "trait" or not (measure.trait and measure.trait.values):
        return None
    return nominal._replace(measure=measure._replace(kind="missing"))


@rule("nominal", 'nominal (WITH | "shared" "by") limit NOUN')
def _shared_by(g: Setting, nominal: Things, limit: Bound) -> list[Things] | None:
    if nominal.measure is None or nominal.measure.kind != "trait":
        return None
    bounds = quantities.bounds(Things(amount="bound", bound=limit))
    return [
        nominal._replace(measure=nominal.measure._replace(kind="common", bound=b)) for b in bounds
    ]


@rule("nominal", "nominal IN_A_ROW")
def _in_a_row(g: Setting, nominal: Things) -> Things | None:
    if nominal.measure:
        return nominal if nominal.measure.kind == "run" else None
    cards, alike, _ = _plain(nominal)
    return cards._replace(measure=Measure("streak", alike.trait if alike else None), named=True)


# How many


def _is_unique(things: Things) -> bool:
    """Whether "the card" that is described so can only be one."""
    place = things.place
    if things.pick or (place and (place.closest or place.text.startswith("directly"))):
        return True
    return any(
        "position(" in test.code or test.code.startswith(("not before", "not after"))
        for test in things.tests
    )


def _with_amount(things: Things, amount: Amount, bound: Bound | None = None) -> Things | None:
    if amount == "the" and not (things.plural or things.measure or _is_unique(things)):
        return None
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


@rule("things", "nominal")
def _bare(g: Setting, nominal: Things) -> Things | None:
    if nominal.digits:
        return None
    if nominal.pick and not nominal.amount:
        return nominal._replace(amount="the")
    return nominal._replace(amount="bound") if nominal.bound and not nominal.amount else nominal


same("things", "card", "CARD")
same("things", "things", '"(" things ")"')


@rule("things", "(AMOUNT | EITHER) nominal")
def _amount(g: Setting, nominal: Things, amount: Amount = "any") -> Things | None:
    return _with_amount(nominal, amount)


@rule("things", "ANOTHER nominal")
def _another(g: Setting, nominal: Things, start: str) -> Things | None:
    things = merged(g, nominal, passing(filters.other(g)))
    return things and _with_amount(things, "a" if start == "another" else "any")


@rule("things", "limit nominal", "AMOUNT limit nominal")
def _so_many(
    g: Setting, limit: Bound, nominal: Things, start: str, amount: Amount = ""
) -> Things | None:
    if start[0] in "+-":
        return None
    if amount in ("the", "each") and limit.bare:  # "all five colors", "the two adjacent cards"
        is_both = limit.bare == 2 and not nominal.measure
        return _with_amount(
            nominal, "both" if is_both else "each", limit if nominal.measure else None
        )
    if amount == "no" and limit.bare == 2:
        return _with_amount(nominal, "no", limit)
    return _with_amount(nominal, "bound", limit) if amount in ("", "any") else None


@rule("digits", "NUMBER")
def _digit(g: Setting, number: int, start: str) -> tuple[int, ...] | None:
    return (number,) if start.isdigit() else None


@rule("digits", "digits (COMMA | OR) NUMBER")
def _more_digits(g: Setting, digits: tuple[int, ...], number: int) -> tuple[int, ...]:
    return (*digits, number)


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


@rule("things", "[A] PARITY NUMBER_OF nominal")
def _odd_number(g: Setting, parity: int, nominal: Things) -> Things | None:
    bound = _PARITY[parity]._replace(text=f"an {'odd' if parity else 'even'} number of")
    return _with_amount(nominal, "bound", bound)


_PARITY = [parity(Setting(), odd) for odd in (0, 1)]


@rule("things", '("one" | A NOUN | SIGN "one" [NOUN] | "one" NOUN | NOUN) OF AMOUNT TRAIT [after]')
def _one_of_each(
    g: Setting, amount: Amount, trait: Named, sign: Sign = AT_LEAST, after: Things | None = None
) -> Things | None:
    if amount != "each" or sign != AT_LEAST or (after and after.tests):
        return None
    return (after or Things())._replace(
        measure=Measure("trait", trait[0]), amount="each", named=True
    )


@rule("owned", "owner nominal")
def _owned(g: Setting, owner: Players, nominal: Things) -> Things | None:
    things = None if owner.how == "no" else merged(g, nominal, Things(owner=owner))
    is_any = (
        owner.how == "any"
        and things
        and not (things.plural or things.measure or _is_unique(things))
    )
    return things and _with_amount(things, "a" if is_any else "the")


@rule("owned", "ITS [NUMBER] nominal", "possessor POSS nominal")
def _its(
    g: Setting, nominal: Things, possessor: Things = THAT_CARD, number: int = 2
) -> Things | None:
    if nominal.place and nominal.place.kind == "near" and "(this)" in nominal.place.code:
        if possessor.place is None or possessor.place.kind != "one" or number != 2:
            return None
        place = nominal.place._replace(closest=None)
        if possessor.place.code == IT:
            code, text = place.code.replace("this", IT), place.text.replace("this card", IT)
            place = place._replace(code=code, text=text)
        return _with_amount(nominal._replace(place=place), "the")
    return _measure_of(g, nominal, possessor) if nominal.measure else None


same("possessor", "card", "CARD")


@rule("possessor", "(AMOUNT | owner | ITS) core")
def _possessor(
    g: Setting, core: Things, amount: Amount = "", owner: Players | None = None
) -> Things | None:
    if core.measure:
        return None
    return (
        _owned(g, owner, core) if owner else _with_amount(core, amount) if amount else _its(g, core)
    )


@rule("possessor", "core")
def _bare_possessor(g: Setting, core: Things) -> Things | None:
    return None if core.measure else core._replace(amount="the")


same("things", "owned", "owned")


@rule(
    "things",
    "(AMOUNT | [AMOUNT] limit | EITHER | ANOTHER) OF things",
    "AMOUNT owned",
    "AMOUNT THE nominal",
)
def _some_of(
    g: Setting,
    amount: Amount = "bound",
    limit: Bound | None = None,
    things: Things | None = None,
    owned: Things | None = None,
    nominal: Things | None = None,
    **words: bool,
) -> Things | None:
    whole = things or owned or (nominal and _with_amount(nominal, "the"))
    if not whole or whole.amount not in ("the", "both") or not whole.plural:
        return None
    if not things and amount not in ("each", "both"):
        return None
    if limit and amount != "bound":
        if (amount, limit.bare) != ("no", 2) and amount != "any":
            return None
        amount = "bound" if amount == "any" else amount
    if "either" in words or "another" in words:
        whole = merged(g, whole, passing(filters.other(g))) if "another" in words else whole
        amount = "a"
    if limit and limit.bare == 1 and amount == "bound":
        amount, limit = "a", None
    return whole and whole._replace(amount=amount, bound=limit, plural=amount not in ("a", "any"))


@rule("things", "MORE nominal THAN (PLAYERS [DO | HAVE] | things)")
def _more_than(
    g: Setting,
    more: Sign,
    nominal: Things,
    players: Players | None = None,
    things: Things | None = None,
) -> Things | None:
    return _against(nominal, "more" if more == ABOVE else "fewer", players or things)


def _against(nominal: Things, amount: Amount, rival: Players | Things | None) -> Things | None:
    if isinstance(rival, Things) and (rival.amount or rival.rival):
        return None
    found = _with_amount(nominal, amount)
    return found and found._replace(rival=rival)


@rule("things", "[SIGN] AS_MANY nominal (AS | AND) (PLAYERS [DO | HAVE] | things)")
def _as_many(
    g: Setting,
    nominal: Things,
    sign: Sign | None = None,
    players: Players | None = None,
    things: Things | None = None,
) -> Things | None:
    amounts: dict[Sign | None, Amount] = {None: "as many", AT_LEAST: "no fewer", AT_MOST: "no more"}
    return _against(nominal, amounts[sign], players or things) if sign in amounts else None


@rule("things", "AMOUNT nominal OF_ALL")
def _the_most(g: Setting, amount: Amount, nominal: Things) -> Things | None:
    return _with_amount(nominal, amount) if amount in ("most", "fewest") else None


# Lists


@rule("several", "[BOTH | EITHER] things")
def _one(g: Setting, things: Things, both: bool = False, either: bool = False) -> Several | None:
    if (both or either) and things.amount not in ("a", "bound"):
        return None
    return Several((things,))


same("several", "several", '"(" several ")"')


@rule("several", "several (AND | OR | COMMA) things")
def _and_another(
    g: Setting, several: Several, things: Things, **joints: bool
) -> list[Several] | None:
    joint, last = next(iter(joints)).replace("comma", ""), several.items[-1]
    if several.joint not in ("", joint) or last.rival:
        return None
    if not things.amount and last.amount:
        if not last.named or last.amount not in ("a", "no"):
            return None
        things = things._replace(amount=last.amount)
        joint = "and" if last.amount == "no" and joint else joint
    elif not things.amount and not last.named and joint == "or":
        return None  # the adjectives make one list by themselves
    apart = Several((*several.items, things), joint)
    if not (things.place or things.owner) or last.place or last.owner:
        return [apart]
    where = Things(place=things.place, owner=things.owner)
    items = [merged(g, item, where) for item in several.items]
    shared = Several((*filter(None, items), things), joint)
    return [apart] if None in items else [shared, apart] if last.named else [shared]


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


@rule("things", '"that" OF things')
def _that_of(g: Setting, things: Things) -> Things | None:
    """As in "a value greater than that of its neighbor"."""
    return None if things.measure else things


@rule("nominal", 'nominal ((IN | OF | "for") "which" | "where") PLAYERS HAVE (several | limit)')
def _in_which(
    g: Setting,
    nominal: Things,
    players: Players,
    several: Several | None = None,
    limit: Bound | None = None,
) -> list[Things] | None:
    """As in "each color in which you have the most cards"."""
    trait = nominal.measure.trait if nominal.measure and nominal.measure.kind == "trait" else None
    if not (trait and trait.values) or nominal.place or nominal.owner or players.code != YOU:
        return None
    several = several or Several((Things(amount="bound", bound=limit, named=True),))
    test = Test(f"{trait.of(CARD)} == u", after=f"of that same {trait.text}")
    items = tuple(item._replace(tests=(*item.tests, test)) for item in several.items)
    found = []
    for said in quantities.hold(g, several._replace(items=items), players):
        text = f"{trait.text} in which you have ({said.text.replace(f' {test.after}', '')})"
        measure = Measure(
            "number", code=f"count(u for u in {trait.name} if {said.code})", text=text
        )
        found.append(Things(measure=measure, named=True))
    return found


@rule("things", "[THE] TOTAL owned")
def _total_of(g: Setting, owned: Things) -> Things | None:
    """As in "the sum of your values"."""
    trait = owned.measure.trait if owned.measure and owned.measure.kind == "trait" else None
    trait = trait or (None if owned.measure else g.value())
    return (
        owned._replace(measure=Measure("total", trait))
        if trait and not trait.values and owned.plural
        else None
    )


@rule("after", "[THAT] PLAYERS [HAVE] DISCARDED")
def _discarded_by(g: Setting, players: Players) -> Things:
    return Things(place=g.zone("discard pile"), owner=players)


@rule("things", "zone POSS nominal")
def _of_zone(g: Setting, zone: Things, nominal: Things) -> Things | None:
    """As in "your row's highest value"."""
    things = merged(g, nominal, zone)
    return things and _with_amount(things, "the")


same("things", "possessor", "possessor POSS")
