"""Changing cards where they lie: their traits, their abilities, and who sees them."""

from __future__ import annotations

from typing import NamedTuple

from tabletop.language.sentences import card_lists as lists
from tabletop.language.sentences import deeds
from tabletop.language.sentences import our_words as ours
from tabletop.language.sentences.deeds import PICKED, Deed, Step, asked, filled, with_player
from tabletop.language.sentences.grammar.filters import Named
from tabletop.language.sentences.grammar.points import Points
from tabletop.language.sentences.grammar.worth import becomes_number, cards_of, changed, raised
from tabletop.language.sentences.meanings import (
    ABILITY,
    BONUS,
    CARD,
    THAT,
    THEM,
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
from tabletop.language.sentences.named_numbers import number_named
from tabletop.language.sentences.parser import Misfit, rule, same
from tabletop.language.sentences.picking import WHOM, choice, for_each_pick, how_many


class _Value(NamedTuple):
    """A value for a trait that has a list. With no `code`, the player picks it."""

    trait: Trait
    code: str
    text: str


def _acting(g: Setting, things: Things, steps: list[Step], verb: str, text: str) -> Deed | None:
    deed = for_each_pick(g, things, steps, verb)
    return deed and deed._replace(text=text.replace("{}", ours.nested(g, things), 1))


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


def _copy_traits(g: Setting, traits: list[Trait], source: Things) -> Deed | None:
    if how_many(source) not in (1, None) or (source.plural and how_many(source) is None):
        raise Misfit("only one card can be copied")
    taken = [ABILITY if trait == BONUS else trait for trait in traits]  # but it is not run
    steps: list[Step] = [{"set": {trait.of("this"): trait.of(PICKED) for trait in taken}}]
    if ABILITY in traits:
        steps.append({"copy": PICKED})
    other = Test(f"{CARD} != this", on_face=False)
    names = " and ".join(trait.text for trait in traits)
    is_named = lists.place_of(g, source).kind == "one"
    deed = for_each_pick(
        g,
        source if is_named else source._replace(tests=(*source.tests, other)),
        steps,
        f"copy the {names} of",
    )
    deed = deed and deed._replace(text=f"copy the {names} of {ours.nested(g, source)}")
    if deed and lists.is_one_card(source) and len(traits) == 1 and not is_named:
        number = number_named(g, source._replace(measure=Measure("trait", traits[0])))
        if traits == [ABILITY]:
            return deed._replace(lasting=("copies_ability", lists.each(g, source)))
        if number and traits == [BONUS]:
            return deed._replace(points=number.code)
        if number and traits == [g.worth]:
            return deed._replace(points=f"({number.code} - {traits[0].of('this')})")
    return deed


same("copy", "copy", "[CARD] COPY")


@rule("traits", "TRAIT (AND | COMMA) TRAIT", "traits (AND | COMMA) TRAIT")
def _traits(
    g: Setting, trait: Named, trait2: Named | None = None, traits: tuple[Trait, ...] = ()
) -> tuple[Trait, ...]:
    return (*traits, trait[0], *([trait2[0]] if trait2 else []))


@rule("deed", "CHANGE things [INTO] value", "things BECOME value", "BECOME value", "CARD BE value")
def _become(
    g: Setting, value: _Value, things: Things = THIS, card: Things | None = None
) -> Deed | None:
    trait, things = value.trait, cards_of(card or things, value.trait)
    steps: list[Step] = [{"set": {trait.of(PICKED): value.code or "_named"}}]
    if not value.code:
        ask = asked(f"which {trait.text}?")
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


@rule("deed", '(RAISE | REDUCE | CHANGE) things "by" points', 'things (RAISE | REDUCE) "by" points')
def _raise(g: Setting, things: Things, points: Points, **verbs: bool) -> Deed | None:
    trait = (things.measure and things.measure.trait) or points.trait or g.value()
    if trait.values or ("change" in verbs and not points.adds):
        return None
    return raised(g, things, trait, -abs(points.number) if "reduce" in verbs else points.number)


@rule(
    "deed", '(RAISE | REDUCE) things "by" amount_named', 'things (RAISE | REDUCE) "by" amount_named'
)
def _raise_by(g: Setting, things: Things, amount_named: Said, reduce: bool = False) -> Deed | None:
    trait = (things.measure and things.measure.trait) or g.value()
    more = f"{'-' * reduce}{amount_named.code}"
    text = f"{'reduce' if reduce else 'raise'} the {trait.text} of {{}} by {amount_named.text}"
    return (
        None
        if trait.values
        else changed(g, things, trait, f"{trait.of(CARD)} + {more}", more, text)
    )


@rule("deed", 'RAISE OR REDUCE things "by" points')
def _raise_or_reduce(g: Setting, things: Things, points: Points) -> Deed | None:
    both = [_raise(g, things, points, **{verb: True}) for verb in ("raise", "reduce")]
    return (
        deeds.one_of([deed._replace(points=None) for deed in both if deed]) if all(both) else None
    )


@rule("deed", "SWAP THE TRAIT OF moved")
def _swap_traits(g: Setting, trait: Named, moved: Things) -> Deed | None:
    if moved.measure or how_many(moved) != 2:
        return None
    first, second = (trait[0].of(f"{end}(_picks)") for end in ("first", "last"))
    steps = [{"let": {"_kept": first}}, {"set": {first: second, second: "_kept"}}]
    step = choice(g, moved, f"swap the {trait[0].text} of", "_picks") | {"do": steps}
    text = f"swap the {trait[0].text} of {ours.nested(g, moved)}"
    return Deed(text, steps=({"if": f"{lists.count(g, moved)} >= 2", "do": [step]},))


@rule(
    "deed",
    'CHANGE things INTO ("any" | A) ("number" | TRAIT)'
    ' ("from" NUMBER "to" | "between" NUMBER AND) NUMBER',
)
def _any_number(g: Setting, things: Things, number: int, number2: int) -> Deed | None:
    trait = (things.measure and things.measure.trait) or g.value()
    said = Said("_named", f"any number from {number} to {number2}")
    deed = becomes_number(g, things, trait, said) if number < number2 and not trait.values else None
    pick = {
        "choose": 1,
        "from": f"{number}-{number2}",
        "as": "_named",
        "ask": asked("which number?"),
    }
    return (
        deed and deed.steps and Deed(deed.text, steps=(pick | {"do": list(deed.steps)},))
    ) or None


@rule(
    "deed",
    '("add" | "give") points "to" things',
    'LOSE points "from" things',
    '"give" things points',
)
def _add_to(g: Setting, points: Points, things: Things, lose: bool = False) -> Deed | None:
    return _raise(g, things, points, **{"reduce" if lose else "raise": True})


@rule("deed", "copy THE traits OF things")
def _copy_several(g: Setting, traits: tuple[Trait, ...], things: Things) -> Deed | None:
    return None if things.measure else _copy_traits(g, list(traits), things)


@rule("deed", "copy things", "[CARD] BECOME things")
def _copy(g: Setting, things: Things) -> Deed | None:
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


def _look_at_top(g: Setting, things: Things, size: int) -> Deed:
    zone = lists.zone(g, things)
    top = {"let": {"_picks": f"c for c in {zone} if position(c) > count({zone}) - {size}"}}
    draw = {"draw": size, "from": zone, "to": g.zone("hand").code, "as": "_picks"}
    text = f"look at the top {size} cards {ours.where(g, things)}"
    return Deed(text, steps=(top, {"peek": "_picks"}), binds=THEM, to_pick_from=(draw,))


@rule("deed", "VERB moved [PARTICLE]")
def _verb(g: Setting, verb: Verb, moved: Things, particle: str = "") -> Deed | None:
    """One that the game defines, or that shows or hides a card."""
    if particle != verb.particle or moved.measure:
        return None
    is_look = "peek" in verb.step and moved.place is not None
    if is_look and moved.pick and moved.pick.word == "top" and moved.bound and moved.bound.number:
        return _look_at_top(g, moved, moved.bound.number)
    text = f"{verb.text} {{}} {verb.last_words}".strip()
    deed = _acting(g, moved, [filled(verb.step, {CARD: PICKED})], verb.text, text)
    if deed and is_look and moved.place == g.zones.get("hand") and moved.amount == "each":
        # A hand that stays in sight is slow for bots to imagine, so it is only shown.
        owner = lists.owner_of(g, moved)
        cards = lists.each(g, moved._replace(owner=WHOM) if owner.how != "one" else moved)
        glance = {"show": cards, "to": "you"}
        step = glance if owner.how == "one" else with_player(owner, [glance])
        return deed._replace(steps=(step,), to_pick_from=deed.steps or ())
    return deed


same("deed", "deed_phrase", "DEED_PHRASE")


@rule("deed", "CHOOSE things")
def _choose(g: Setting, things: Things) -> Deed | None:
    measure = things.measure
    if measure and measure.kind == "trait" and measure.trait and len(measure.trait.values) > 1:
        if things._replace(measure=None) != Things(amount="a", named=True):
            return None
        text = f"choose a {measure.trait.text}"
        step = {"choose": 1, "from": measure.trait.name, "as": "_named", "ask": asked(text)}
        return Deed(text, steps=(step,), binds=THAT)
    deed = _acting(g, things, [], "choose", "choose {}")
    if not (deed and deed.binds) or how_many(things) is None:
        return None
    return deed._replace(unplaced=not (things.place or things.owner))


@rule("deed", "CHOOSE PLAYERS")
def _choose_player(g: Setting, players: Players) -> Deed | None:
    step = {"choose": 1, "from": players.code, "as": "_whom", "ask": asked("which player?")}
    return (
        Deed(f"choose {players.text}", steps=(step,), binds=THEY) if players.how == "any" else None
    )


@rule("deed", "[CARD] COPY THE MOMENT ABILITY OF things")
def _use_ability(g: Setting, moment: str, things: Things) -> Deed | None:
    if things.measure or how_many(things) not in (1, None) or ours.is_plural(things):
        return None
    text = f'use the "{g.moments[moment]}" ability of {ours.nested(g, things)}'
    return Deed(text, steps=({"copy": lists.each(g, things)},))
