"""Our own words for a noun phrase. They read back as that phrase."""

from __future__ import annotations

from collections.abc import Sequence

from tabletop.language.sentences.card_lists import lies_in_play, owner_of, place_of
from tabletop.language.sentences.meanings import EVERYONE, THEM, Measure, Setting, Test, Things
from tabletop.phrases import listed, styled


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
    if place and place.code == THEM and things.amount in ("a", "any", "bound", "some"):
        some = (
            things.bound.text
            if things.bound
            else "any number"
            if things.amount == "some"
            else "one"
        )
        return f"{some} of {THEM}"
    if place and (place.kind == "one" or place.code == THEM):
        return place.text
    amount, bound = things.amount, things.bound
    if plural is None:
        plural = is_plural(things)
    if things.measure:
        noun = measured(g, things, things.measure, had=had)[1 + plural]
    else:
        noun = _cards(g, things, "cards" if plural else "card", had=had)
    if bare or not amount:
        return noun
    if amount in ("a", "any"):
        return styled(noun, "a").replace("an other ", "another ", 1)
    words = {"most": "the most", "fewest": "the fewest", "some": "any number of"}
    return f"{bound.text if bound else words.get(amount, amount)} {noun}"


def described(g: Setting, things: Things, *, noun: bool = False) -> str:
    """Our words for what a card is, after "is"."""
    if things.place or things.owner or things.pick:
        return nested(g, things._replace(amount="the" if things.pick else "a", plural=False))
    if len(things.tests) == 1 and things.tests[0].before and not noun:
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


def measured(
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
    stretch = "largest connected group" if g.on_grid else "longest stretch"
    groups = {
        "run": f"the longest run of consecutive {trait}s",
        "alike": f"the largest group of one {trait}",
        "streak": f"the {stretch} of {f'one {trait}' if trait else 'cards'}",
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
