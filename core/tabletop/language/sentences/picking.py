"""Steps that find the cards which a noun phrase names, and ask for them if there is a choice."""

from __future__ import annotations

from tabletop.language.sentences import card_lists as lists
from tabletop.language.sentences import our_words as ours
from tabletop.language.sentences.deeds import (
    PICKED,
    Deed,
    Step,
    asked,
    filled,
    with_player,
)
from tabletop.language.sentences.meanings import (
    AT_MOST,
    CARD,
    DOERS,
    EQUAL,
    IT,
    THEM,
    Players,
    Setting,
    Things,
)
from tabletop.language.sentences.parser import Misfit

WHOM = Players("_whom", "that player")


def how_many(things: Things) -> int | str | None:
    """The count of a `choose`, or None if the phrase leaves no choice."""
    bound = things.bound
    if things.amount in ("a", "any") or (things.amount == "" and not things.plural):
        return 1
    if things.amount == "some":
        return "any"
    if things.amount == "bound" and bound and bound.number is not None and bound.number > 0:
        if bound.sign in (None, EQUAL):
            return bound.number
        if bound.sign == AT_MOST:
            return f"0-{bound.number}"
    if things.amount in ("", "the", "each", "both"):
        has_ties = things.pick and things.pick.trait and not things.plural
        return 1 if has_ties else None
    raise Misfit('say how many, as in "a card", "up to 2 cards" or "all your cards"')


def choice(
    g: Setting, things: Things, verb: str, name: str = PICKED, *, seen: bool = False
) -> Step:
    """A `choose` among them; with `seen`, among those in play that are turned up."""
    test = lists.passes(g, things, ties=True).replace(
        CARD, name if how_many(things) == 1 else "card"
    )
    words = ours.say(g, things)
    words = (
        words
        if verb.startswith(("choose", "look"))
        else words.replace(f" in {DOERS} ", f" from {DOERS} ")
    )
    ask = asked(f"{verb} {words}")
    step: Step = {"choose": how_many(things), "from": lists.source(g, things, reads_face=seen)}
    return step | ({"where": test} if test else {}) | {"as": name, "ask": ask}


def is_unplaced(g: Setting, things: Things) -> bool:
    """Whether it is all of some cards, which could be yours or everyone's."""
    is_all = things.amount == "each" or (things.plural and not things.amount)
    return is_all and not (things.place or things.owner) and g.play().kind == "own"


def for_each_pick(g: Setting, things: Things, steps: list[Step], verb: str) -> Deed | None:
    """Do steps to each of the cards, which they call `picked`. The deed has no text yet."""
    if things.measure or things.rival or any(test.among == "different" for test in things.tests):
        return None
    if things.random or (things.pick and things.bound):
        raise Misfit("such cards can only be drawn, taken or discarded")
    if is_unplaced(g, things):
        raise Misfit('say whose they are, as in "all your …" or "… in play"')
    place, count = lists.place_of(g, things), how_many(things)
    if place.kind == "one":
        return Deed("", steps=tuple(filled(steps, {PICKED: place.code})))
    if place == g.zones.get("deck") and any(test.on_face for test in things.tests):
        raise Misfit('nobody sees the cards there; write "search the deck for …"')
    owner = lists.owner_of(g, things)
    if place.kind == "own" and (owner.how == "each" or (owner.how == "any" and count != 1)):
        inner = for_each_pick(g, things._replace(owner=WHOM), steps, verb)
        return inner and Deed("", steps=(with_player(owner, list(inner.steps or ())),))
    if count is None:
        step = {"for_each": lists.each(g, things), "as": PICKED, "do": steps}
        if lists.is_one_card(things):
            return Deed("", steps=(step,), binds=IT)
        named = {"let": {"_picks": step["for_each"]}}
        return Deed("", steps=(named, {"do": [step | {"for_each": "_picks"}]}), binds=THEM)
    changes = verb.startswith(
        ("change", "blank", "copy")
    )  # which nobody could follow on an unseen card
    if count == 1:
        return Deed(
            "",
            steps=(choice(g, things, verb, seen=changes) | ({"do": steps} if steps else {}),),
            binds=IT,
        )
    each = [{"for_each": "_picks", "as": PICKED, "do": steps}] if steps else []
    step = choice(g, things, verb, "_picks", seen=changes) | ({"do": each} if each else {})
    able = f"{lists.count(g, things)} >= {count}" if isinstance(count, int) else ""
    return Deed("", steps=(step,), binds=THEM, able=able)


def drawn(g: Setting, things: Things, to: Step, count: int | str) -> Deed:
    """Take cards unseen: at random, or from an end of their zone."""
    place, owner = lists.place_of(g, things), lists.owner_of(g, things)
    if place.kind not in ("own", "shared"):
        raise Misfit("cards can be taken unseen only from a whole zone")
    if place.kind == "own" and owner.how != "one":
        if owner.how == "all":
            raise Misfit("say whose it is")
        inner = drawn(g, things._replace(owner=WHOM), to, count)
        return inner._replace(steps=(with_player(owner, list(inner.steps or ())),))
    name = PICKED if count == 1 else "_picks"
    end = (
        "random"
        if things.random
        else "bottom"
        if things.pick and things.pick.word == "bottom"
        else ""
    )
    test = " and ".join(test.code for test in things.tests).replace(CARD, "card")
    step = {"draw": count, "from": lists.zone(g, things)} | to | ({"pick": end} if end else {})
    step |= ({"where": test} if test else {}) | {"as": name}
    return Deed("", steps=(step,), binds=IT if count == 1 else THEM)
