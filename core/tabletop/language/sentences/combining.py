"""Adding words to a noun phrase."""

from __future__ import annotations

from tabletop.language.sentences.meanings import NAME, YOU, Amount, Bound, Setting, Things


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
