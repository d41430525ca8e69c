"""Changing cards where they lie: their traits, their abilities, and who sees them."""

from __future__ import annotations

from typing import NamedTuple

from tabletop.language.sentences import card_lists as lists
from tabletop.language.sentences.deeds import PICKED, Deed, Step, filled, question
from tabletop.language.sentences.grammar.filters import Named
from tabletop.language.sentences.grammar.points import Points, becomes_number, cards_of, raised
from tabletop.language.sentences.meanings import (
    ABILITY,
    BONUS,
    CARD,
    THAT,
    THEY,
    THIS,
    Measure,
    Players,
    Said,
    Setting,
    Test,
    Things,
    Trait,
    Verb,
    quoted,
)
from tabletop.language.sentences.parser import Misfit, rule, same
from tabletop.language.sentences.picking import for_each_pick, how_many


class _Value(NamedTuple):
    """A value for a trait that has a list. With no `code`, the player picks it."""

    trait: Trait
    code: str
    text: str


def _acting(g: Setting, things: Things, steps: list[Step], verb: str, text: str) -> Deed | None:
    deed = for_each_pick(g, things, steps, verb)
    return deed and deed._replace(text=text.replace("{}", lists.nested(g, things), 1))


@rule("value", "adjective")
def _value(g: Setting, adjective: Test) -> _Value | None:
    if adjective.trait is None or not adjective.trait.values or len(adjective.values) != 1:
        return None
    (word,) = adjective.values
    if word == THAT:
        return _Value(adjective.trait, THAT, f"{THAT} {adjective.trait.text}")
    return _Value(adjective.trait, quoted(word), adjective.before)


@rule("value", "(ANY_VALUE | THE) TRAIT")
def _any_value(g: Setting, trait: Named) -> _Value | None:
    return _Value(trait[0], "", f"any {trait[0].text}") if len(trait[0].values) > 1 else None


@rule("deed", "CHANGE things [INTO] value", "things BECOME value", "BECOME value", "CARD BE value")
def _become(
    g: Setting, value: _Value, things: Things = THIS, card: Things | None = None
) -> Deed | None:
    trait, things = value.trait, cards_of(card or things, value.trait)
    steps: list[Step] = [{"set": {trait.of(PICKED): value.code or "_named"}}]
    if not value.code:
        ask = question(f"which {trait.text}?")
        pick = {"choose": 1, "from": trait.name, "as": "_named", "ask": ask}
        if how_many(things) is None and not lists.is_one_card(things):
            deed = _acting(g, things, steps, "change", f"change {{}} to {value.text}")
            return deed and deed._replace(steps=(pick | {"do": list(deed.steps or ())},))
        steps = [pick | {"do": steps}]
    return _acting(g, things, steps, "change", f"change {{}} to {value.text}")


@rule("deed", "CHANGE things")
def _change(g: Setting, things: Things) -> Deed | None:
    trait = things.measure.trait if things.measure else None
    value = trait and _any_value(g, (trait, False))
    return value and _become(g, value, things)


@rule("deed", "CHANGE things INTO (whole | amount_named)", "things BECOME (whole | amount_named)")
def _set_number(
    g: Setting, things: Things, whole: int = 0, amount_named: Said | None = None
) -> Deed | None:
    trait = (things.measure and things.measure.trait) or g.value()
    number = amount_named or Said(str(whole), str(whole))
    return None if trait.values else becomes_number(g, things, trait, number)


@rule("deed", '(RAISE | REDUCE | CHANGE) things "by" points')
def _raise(g: Setting, things: Things, points: Points, **verbs: bool) -> Deed | None:
    trait = (things.measure and things.measure.trait) or points.trait or g.value()
    if trait.values or ("change" in verbs and not points.adds):
        return None
    return raised(g, things, trait, -abs(points.number) if "reduce" in verbs else points.number)


@rule(
    "deed",
    '("add" | "give") points "to" things',
    'LOSE points "from" things',
    '"give" things points',
)
def _add_to(g: Setting, points: Points, things: Things, lose: bool = False) -> Deed | None:
    return _raise(g, things, points, **{"reduce" if lose else "raise": True})


def _copy_traits(g: Setting, traits: list[Trait], source: Things) -> Deed | None:
    if how_many(source) not in (1, None) or (source.plural and how_many(source) is None):
        raise Misfit("only one card can be copied")
    taken = [ABILITY if trait == BONUS else trait for trait in traits]  # but it is not run
    steps: list[Step] = [{"set": {trait.of("this"): trait.of(PICKED) for trait in taken}}]
    if ABILITY in traits:
        steps.append({"copy": PICKED})
    seen = Test(
        f"{CARD} != this and {CARD}.face_up" if g.hidden_in_play else f"{CARD} != this",
        on_face=False,
    )
    names = " and ".join(trait.text for trait in traits)
    is_named = lists.place_of(g, source).kind == "one"
    deed = for_each_pick(
        g,
        source if is_named else source._replace(tests=(*source.tests, seen)),
        steps,
        f"copy the {names} of",
    )
    deed = deed and deed._replace(text=f"copy the {names} of {lists.nested(g, source)}")
    if deed and lists.is_one_card(source) and len(traits) == 1 and not is_named:
        number = lists.number(g, source._replace(measure=Measure("trait", traits[0])))
        if traits == [ABILITY]:
            return deed._replace(lasting=("copies_ability", lists.each(g, source)))
        if number and traits == [BONUS]:
            return deed._replace(points=number.code)
        if number and traits == [g.worth]:
            return deed._replace(points=f"({number.code} - {traits[0].of('this')})")
    return deed


same("copy", "copy", "[CARD] COPY")


@rule("deed", "copy things", "[CARD] COPY THE TRAIT AND TRAIT OF things", "[CARD] BECOME things")
def _copy(
    g: Setting, things: Things, trait: Named | None = None, trait2: Named | None = None
) -> Deed | None:
    if trait and trait2 and not things.measure:
        return _copy_traits(g, [trait[0], trait2[0]], things)
    if things.measure is None or things.measure.kind != "trait" or not things.measure.trait:
        return None
    if not (things.place or things.tests or things.owner):
        return None
    return _copy_traits(g, [things.measure.trait], things._replace(measure=None))


@rule("deed", "[CARD] (HAVE | BECOME) SAME TRAIT AS things")
def _same_as(g: Setting, trait: Named, things: Things) -> Deed | None:
    return None if things.measure else _copy_traits(g, [trait[0]], things)


@rule("deed", '[CARD] BECOME A "copy" OF things')
def _copy_whole(g: Setting, things: Things) -> Deed | None:
    traits = [trait for trait in g.traits if trait.on_face]
    return None if things.measure else _copy_traits(g, [*traits, ABILITY], things)


@rule("deed", "[CARD] BLANK things", "things BLANKED", "things UNABLE")
def _blank(g: Setting, things: Things, unable: bool = False) -> Deed | None:
    cards = cards_of(things, ABILITY)
    if cards.place and cards.place.code == "this" and cards is things and not unable:
        raise Misfit('write "this card\'s ability is blank", or "this card is worth 0"')
    steps: list[Step] = [{"set": {ABILITY.of(PICKED): "none"}}]
    deed = _acting(g, cards, steps, "blank", "blank the ability of {}")
    if deed and (how_many(cards) is None or lists.is_one_card(cards)):
        return deed._replace(lasting=("blanks", lists.each(g, cards)))
    return deed


@rule("deed", "VERB moved [PARTICLE]")
def _verb(g: Setting, verb: Verb, moved: Things, particle: str = "") -> Deed | None:
    """One that the game defines, or that shows or hides a card."""
    if particle != verb.particle:
        return None
    if moved.pick and moved.bound and moved.pick.word == "top" and moved.place:
        zone = lists.zone(g, moved)
        top = Test(f"position({CARD}) > count({zone}) - {moved.bound.number}", on_face=False)
        text = f"{verb.text} the top {moved.bound.text} cards {lists.where(g, moved)}"
        cards = moved._replace(pick=None, bound=None, tests=(top,))
        return _acting(
            g, cards, [filled(verb.step, {CARD: PICKED})], verb.text, text.replace("{", "")
        )
    text = f"{verb.text} {{}} {verb.last_words}".strip()
    return _acting(g, moved, [filled(verb.step, {CARD: PICKED})], verb.text, text)


same("deed", "deed_phrase", "DEED_PHRASE")


@rule("deed", "CHOOSE things")
def _choose(g: Setting, things: Things) -> Deed | None:
    measure = things.measure
    if measure and measure.kind == "trait" and measure.trait and len(measure.trait.values) > 1:
        if things._replace(measure=None) != Things(amount="a", named=True):
            return None
        text = f"choose a {measure.trait.text}"
        step = {"choose": 1, "from": measure.trait.name, "as": "_named", "ask": question(text)}
        return Deed(text, steps=(step,), binds=THAT)
    deed = _acting(g, things, [], "choose", "choose {}")
    return deed if deed and deed.binds and how_many(things) is not None else None


@rule("deed", "CHOOSE PLAYERS")
def _choose_player(g: Setting, players: Players) -> Deed | None:
    step = {"choose": 1, "from": players.code, "as": "_whom", "ask": "Which player?"}
    return (
        Deed(f"choose {players.text}", steps=(step,), binds=THEY) if players.how == "any" else None
    )
