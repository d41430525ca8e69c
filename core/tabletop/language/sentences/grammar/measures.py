"""What can be counted besides cards: "different colors", "your longest run", "pairs"."""

from __future__ import annotations

from tabletop.language.sentences import quantities
from tabletop.language.sentences.combining import is_unique, merged
from tabletop.language.sentences.grammar import filters
from tabletop.language.sentences.grammar.filters import Named, Options, passing
from tabletop.language.sentences.meanings import (
    AT_LEAST,
    CARD,
    YOU,
    Amount,
    Bound,
    Measure,
    MeasureKind,
    Pick,
    Place,
    Players,
    Setting,
    Several,
    Sign,
    Test,
    Things,
    quoted,
)
from tabletop.language.sentences.parser import Misfit, rule


@rule(
    "core",
    '[DIFFERENT | MISSING | TOTAL | CONSECUTIVE] [NEAR | "card"] TRAIT',
    'PICK [NEAR | "card"] TRAIT',
)
def _of_trait(
    g: Setting, trait: Named, pick: str = "", near: Place | None = None, **words: bool
) -> Things | None:
    name, plural = trait
    kind: MeasureKind = (
        "missing" if "missing" in words else "total" if "total" in words else "trait"
    )
    if (kind == "missing" and not name.values) or (kind == "total" and name.values):
        return None
    if pick and pick not in ("highest", "lowest"):
        return None
    measure = Measure(
        "run" if "consecutive" in words else kind, name, text="different" * ("different" in words)
    )
    picked = Pick(pick, name) if pick else None
    return Things(
        (), near, None, measure, picked, named=True, plural=plural and "different" not in words
    )


@rule("core", "DIFFERENT TRAIT NOUN", "DIFFERENT WORTH NOUN")
def _different_cards(g: Setting, trait: Named | None = None) -> Things:
    return Things(
        measure=Measure("trait", trait[0] if trait else g.value(), text="different"), named=True
    )


@rule("core", "POINTS OF TRAIT")
def _points_of(g: Setting, trait: Named) -> Things | None:
    return None if trait[0].values else Things(measure=Measure("total", trait[0]), named=True)


@rule("core", "MEASURE")
def _measure(g: Setting, measure: Measure) -> Things:
    return Things(measure=measure, named=True)


@rule("core", "COMMONEST TRAIT", "LARGEST OF alike", "(RUN | STRETCH) OF alike")
def _commonest(
    g: Setting,
    trait: Named | None = None,
    alike: Test | None = None,
    commonest: bool = False,
    largest: bool = False,
) -> Things:
    name = trait[0] if trait else alike and alike.trait
    return Things(measure=Measure("alike" if commonest or largest else "streak", name))


@rule("core", "RUN")
def _run(g: Setting) -> Things | None:
    return Things(measure=Measure("run", g.value()))


def _plain(things: Things) -> tuple[Things, Test | None, bool]:
    """The members of a group without their being alike, or adjacent; and those two."""
    alike = next((test for test in things.tests if test.among == "same"), None)
    adjacent = things.place is not None and things.place.loose
    tests = tuple(test for test in things.tests if test is not alike)
    place = None if adjacent else things.place
    return Things(tests, place, things.owner), alike, adjacent


@rule("core", "(RUN | STRETCH | LARGEST) OF things")
def _group_of(
    g: Setting, things: Things, run: bool = False, stretch: bool = False
) -> Things | None:
    if things.amount not in ("", "bound") or things.pick or (stretch and g.on_grid):
        return None
    cards, alike, adjacent = _plain(things)
    if things.measure:
        fits = (run or stretch) and things.measure.kind in ("trait", "run")
        measure = Measure("run", things.measure.trait) if fits else None
    elif stretch or ((run or adjacent) and (alike or cards.tests)):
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
        each = [
            Test(f"{trait.of(CARD)} == {quoted(v)}", v, trait=trait, values=(v,))
            for v in trait.values
        ]
        return _sets(cards, [(test,) for test in each], pair)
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
        kind: MeasureKind = "side by side" if adjacent else "pairs"
        measure = Measure(kind, alike.trait if alike else None)
        return cards._replace(measure=measure, named=True) if size == 2 else None
    if not size or size > 12 or not cards.tests:
        return None
    return _sets(cards._replace(tests=()), [cards.tests] * size, pair)


@rule("core", "options (PAIR | SET)")
def _named_pairs(g: Setting, options: Options, pair: bool = False) -> Things | None:
    members: list[tuple[Test, ...]] = [(test,) for test in options.tests]
    members *= 2 if pair and len(options.tests) == 1 else 1
    return None if options.joint == "or" else _sets(Things(), members, pair)


@rule("core", "(PAIR | SET) OF options")
def _set_of(g: Setting, options: Options, pair: bool = False) -> Things | None:
    return _named_pairs(g, options, pair) if options.joint in ("+", "/") else None


@rule("core", "REGION OF things")
def _region(g: Setting, things: Things) -> Things | None:
    cards, alike, _ = _plain(things)
    measure = Measure("streak", alike.trait if alike else None)
    return (
        cards._replace(measure=measure)
        if not (things.measure or things.amount or things.pick)
        else None
    )


@rule("core", "PAIR")
def _pair(g: Setting) -> Things:
    return Things(measure=Measure("pairs", g.value()), named=True)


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


@rule("nominal", "nominal (OF | IN) things")
def measure_of(g: Setting, nominal: Things, things: Things, of: bool = False) -> Things | None:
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
    if of and nominal.measure.kind == "pairs":  # "a pair of …" says what is paired
        return None
    if nominal.place or nominal.owner or nominal.tests or nominal.amount:
        return None
    if not (things.amount or things.plural or is_unique(things)):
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
    bounds = quantities.bounds(g, Things(amount="bound", bound=limit))
    return [
        nominal._replace(measure=nominal.measure._replace(kind="common", bound=b)) for b in bounds
    ]


@rule("nominal", "nominal IN_A_ROW")
def _in_a_row(g: Setting, nominal: Things) -> Things | None:
    if g.on_grid:
        raise Misfit('on a grid, write "connected group", or "in this row"')
    if nominal.measure:
        return nominal if nominal.measure.kind == "run" else None
    cards, alike, _ = _plain(nominal)
    return cards._replace(measure=Measure("streak", alike.trait if alike else None), named=True)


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


@rule("things", '("one" | A NOUN | SIGN "one" [NOUN] | "one" NOUN | NOUN) OF AMOUNT TRAIT [after]')
def _one_of_each(
    g: Setting, amount: Amount, trait: Named, sign: Sign = AT_LEAST, after: Things | None = None
) -> Things | None:
    if amount != "each" or sign != AT_LEAST or (after and after.tests):
        return None
    return (after or Things())._replace(
        measure=Measure("trait", trait[0]), amount="each", named=True
    )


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


@rule("alike", 'A "kind"')
def _of_a_kind(g: Setting) -> Test:
    return filters.alike(g, (g.value(), False))
