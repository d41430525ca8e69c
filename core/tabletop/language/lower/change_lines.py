"""The log's line for a change to a variable or a trait, in the grammar that its name calls for."""

from __future__ import annotations

import re

from tabletop import ir
from tabletop.ir import CARD, NUMBER, PLAYER, TRUTH, Array, Expr
from tabletop.ir.folding import op
from tabletop.language.lower import names, squares, texts
from tabletop.language.lower.builder import Builder
from tabletop.language.lower.texts import Phrase
from tabletop.language.symbols.scopes import One
from tabletop.phrases import is_plural, singular
from tabletop.tenses import PREPOSITIONS, is_participle, verb_behind

_UNCOUNTED = frozenset(
    ("armor", "armour", "damage", "energy", "food", "gold", "health", "life", "mana", "money")
)
# One "has passed", but "is blocked".
_DONE_ONESELF = frozenset(
    ("act", "attack", "bid", "call", "draw", "fold", "knock", "pass", "pay", "play", "say", "stand")
)


def announce(b: Builder, array: Array, holder: Expr, value: One, old: Expr | None = None) -> None:
    """Log a value for those who may know it. A card on a grid is named with its square."""
    if array.per != "card":
        is_supply = any(array is resource.supply for resource in b.symbols.resources)
        with b.quietly(is_supply):  # the player's own line tells of the same gain
            return _announce_variable(b, array, holder, value, old)
    with b.capture() as plainly:
        _announce_mark(b, array, holder, value, [])
    if not squares.grid_kinds(b):
        return b.emit(*plainly)
    with b.capture() as on_a_grid:
        square = One(ir.SQUARE, squares.under(b, holder).value)
        _announce_mark(b, array, holder, value, [" on ", square])
    return b.branch(squares.is_grid(b, op("where", holder)), on_a_grid, plainly)


def _announce_variable(
    b: Builder, array: Array, holder: Expr, value: One, old: Expr | None
) -> None:
    label, seats, player = array.label, names.knowers(array, holder), One(PLAYER, holder)
    who: Phrase = [player] if array.per == "player" else [(player, "'s"), " team"]
    if array.type == TRUTH:
        for test, now in ((value.expr, True), (op("not", value.expr), False)):
            words = _game_state(label, now) if array.per == "game" else [*who, _state(label, now)]
            with b.when(test):
                texts.say(b, "set", words, seats, about=array.name)
        return
    is_resource = any(array is resource.held for resource in b.symbols.resources)
    if is_resource and old is not None:
        return _announce_resource(b, array, holder, value, op("sub", value.expr, old))
    if array.per == "game":
        words = _game_value(label, value)
    elif having := _having(label, value, is_resource):
        words = [*who, *having]
    else:
        whose: Phrase = [(player, "'s"), " team's" * (array.per == "team")]
        words = [*whose, f" {_as_noun(label)} is now ", value]
    if old is not None and array.type == NUMBER:
        words.append((One(NUMBER, op("sub", value.expr, old)), "change"))
    texts.say(b, "set", words, seats, about=array.name)


def _announce_resource(b: Builder, array: Array, holder: Expr, value: One, gain: Expr) -> None:
    """As in "Ann gave up 2 wood, and has 1"."""
    for verb, amount in (" gained ", gain), (" gave up ", op("sub", 0, gain)):
        counted = _counted(One(NUMBER, amount), array.label)
        words: Phrase = [One(PLAYER, holder), verb, *counted, ", and has ", value]
        with b.when(op("lt", 0, amount)):
            texts.say(b, "set", words, names.knowers(array, holder), about=array.name)


def _as_noun(label: str) -> str:
    return f'"{label}"' if label.split()[-1] in PREPOSITIONS else label


def _counted(value: One, noun: str) -> Phrase:
    first, space, rest = noun.partition(" ")
    if is_plural(first):
        return [(value, f"{singular(first)}|{first}"), space + rest]
    return [(value, f"{singular(noun)}|{noun}")]


def _having(label: str, value: One, is_resource: bool = False) -> Phrase | None:
    """What follows the holder, if the number is of something that one has, or has done."""
    *before, last = words = label.split()
    if value.type != NUMBER:
        return None
    if is_participle(last) and last != "left" and not is_resource:
        return [f" has now {last} ", *(_counted(value, " ".join(before)) if before else [value])]
    if is_resource or last in _UNCOUNTED or is_plural(last) or is_plural(words[0]):
        return [" now has ", *_counted(value, label)]
    return None


def _state(label: str, now: bool, *, acts: bool = True) -> str:
    """What follows a holder of whom something has become true, or stopped being so."""
    first, _, rest = label.partition(" ")
    when = "now" if now else "no longer"
    if first in ("is", "can", "may", "must") and rest:
        return f" {first} {when} {rest}"
    if first == "has" and rest and not is_participle(rest.split()[0]):
        return f" {when} has {rest}"
    if first == "has" or (acts and verb_behind(first) in _DONE_ONESELF):
        deed = label.removeprefix("has ")
        return f" has {deed}" if now else f" no longer counts as having {deed}"
    return f" is {when} {label}"


def _game_state(label: str, now: bool) -> Phrase:
    *before, last = label.split()
    if before and is_participle(last):
        subject = (
            f"{' '.join(before)} are" if is_plural(before[-1]) else f"the {' '.join(before)} is"
        )
        return [f"{subject} {'now' if now else 'no longer'} ", last]
    return [f'"{label}" is now ', "on" if now else "off"]


def _game_value(label: str, value: One) -> Phrase:
    words = label.split()
    if words[-1] in PREPOSITIONS or (len(words) == 1 and is_participle(label)):
        return [f'"{label}" is now ', value]
    if value.type == PLAYER:
        return [value, f" is now the {label}"]
    if is_plural(words[0]) or is_plural(words[-1]):
        return [
            f"the number of {label} is now " if value.type == NUMBER else f"the {label} are now ",
            value,
        ]
    return [f"the {label} is now ", value]


def _announce_mark(b: Builder, array: Array, card: Expr, value: One, where: Phrase) -> None:
    label, seats = array.label, names.knowers(array, card)
    named: Phrase = [One(CARD, card), *where]

    def say(words: Phrase, seats: Expr = seats) -> None:
        texts.say(b, "set", words, seats, about=array.name)

    if array in b.symbols.aimed_at:
        say([*named, " is aimed at ", value], texts.EVERYONE)
    elif array.type == TRUTH:
        for test, now in ((value.expr, True), (op("not", value.expr), False)):
            with b.when(test):
                say(
                    [*named, _state(label, now, acts=False)], op("band", seats, op("seen_by", card))
                )
    elif array.name == "ability" and array.role == "trait":
        for test, change in ((value.expr, "has a new"), (op("not", value.expr), "lost its")):
            with b.when(test):
                say([*named, f" {change} ability"])
    elif array.type == PLAYER and re.search(" (by|to|for)$", label):
        say([*named, f" is now {label} ", value])
    elif having := _having(label, value):
        say([*named, *having])
    elif where:
        say([*named, f" now has {_as_noun(label)} ", value])
    else:
        say([(One(CARD, card), "'s"), f" {_as_noun(label)} is now ", value])
