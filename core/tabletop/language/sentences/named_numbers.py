"""The number that a noun phrase names."""

from __future__ import annotations

from tabletop.language.sentences.card_lists import count, is_one_card, place_of, values_of
from tabletop.language.sentences.meanings import Said, Setting, Things
from tabletop.language.sentences.our_words import measured, nested, say


def number_named(g: Setting, things: Things) -> Said | None:
    """The number that a phrase such as "your highest value" or "its value" names, if it does."""
    measure, place = things.measure, things.place
    if measure is None or things.amount not in ("", "the", "each") or things.rival:
        return None
    trait, cards = measure.trait, things._replace(measure=None)
    if measure.kind in ("run", "streak", "alike") and not things.named:
        return Said(count(g, things), f"the length of {measured(g, things, measure)[0]}")
    if measure.kind in ("stock", "number") and things.amount != "each":
        text = f"the number of {say(g, things, plural=True, bare=True)}"
        return Said(count(g, things), text, stock=measure if measure.code in g.variables else None)
    if measure.kind not in ("trait", "total") or trait is None or trait.values:
        return None
    if place and place.kind == "one":
        code = f"sum({trait.of(f'[{place.code}]')})" if trait.optional else trait.of(place.code)
        return Said(code, f"the {trait.text} of {place.text}")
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
