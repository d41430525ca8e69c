"""Why an ability is idle, in a designer's words."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from tabletop import ir
from tabletop.card_design import Design
from tabletop.checking.idle.premises import Fact, Premises
from tabletop.checking.idle.runner import Ability, Limit, Runner
from tabletop.ir import Const, Load, Op
from tabletop.phrases import counted, listed, styled

_MOST_NAMED = 3
_AT_ODDS = "what it asks for cannot all be so at once"


def reason(ability: Ability, premises: Premises, cards: Sequence[Design]) -> str:
    """`cards` has each card's design. The reason is a fact without which it could apply."""
    for fact in Fact:
        fewer = replace(premises, facts=premises.facts - {fact})
        premises = fewer if Runner(ability, fewer).is_idle() else premises
    facts, design = premises.facts, cards[premises.card]
    runner = Runner(ability, premises)
    runner.is_idle()
    limits = {fact: limit for fact, limit in runner.limits.items() if fact in facts}
    if Fact.ITSELF in facts:
        traits = _described(ability, premises) if Fact.PRINTED in facts else ""
        what = f"{traits}, and counts itself" if traits else "counts itself"
        return f'{design.name} {what}; to leave it out, write "other card", or `c != this`'
    if Fact.NEIGHBOURS in limits:
        return f"a card has at most {counted(limits[Fact.NEIGHBOURS].most, 'adjacent card')}"
    if Fact.VARIETY in limits:
        return _too_few_values(ability, limits[Fact.VARIETY])
    if Fact.SUPPLY in limits:
        return _too_few_cards(limits[Fact.SUPPLY], cards)
    if Fact.SUPPLY in facts:
        return f"the game has only {counted(len(cards), 'card')}"
    if Fact.HOME in facts and premises.home is not None:
        zone = premises.tables.program.zones[premises.home]
        return f'the rules read it only while {design.name} is in "{zone.name}"'
    if Fact.OWN in facts and (traits := _described(ability, premises)):
        return f"{design.name} {traits}"
    if facts:
        return _unmet(ability, premises) or f"with the cards of this game, {_AT_ODDS}"
    tests = (stmt for stmt in ability.shapes.stmts if isinstance(stmt, ir.If))
    return _AT_ODDS if any(tests) else ""


def traits_read(ability: Ability) -> list[ir.Array]:
    loads = (part for part in _parts(ability) if isinstance(part, Load))
    return list(dict.fromkeys(load.array for load in loads if load.array.role == "trait"))


def _parts(ability: Ability) -> list[ir.Expr]:
    return ir.evaluated(ability.shapes.body) + ir.parts([ability.amount] if ability.amount else [])


def _having(array: ir.Array, value: int, more: str = "") -> str:
    """As in "is black" and "has a value of 3 or more"."""
    plain, name = array.type.plain(value), array.name.replace("_", " ")
    if plain is None:
        return f"has no {name}"
    if isinstance(plain, bool):
        return f"is {name}" if plain else f"is not {name}"
    if array.name == "name":
        return f"is called {plain}"
    if array.name in ("color", "colour") and not more:
        return f"is {plain}"
    return f"has {styled(name, 'a')} of {plain}{more}"


def _described(ability: Ability, premises: Premises) -> str:
    """The card's own traits, of those without which the ability could apply."""
    read = [array for array in traits_read(ability) if array not in premises.changed]
    read = [array for array in read if array.type.kind != "ability"]
    matter = [array for array in read if not _is_idle_without(ability, premises, array)] or read
    return listed([_having(array, array.start[premises.card]) for array in matter[:_MOST_NAMED]])


def _is_idle_without(ability: Ability, premises: Premises, trait: ir.Array) -> bool:
    changed = {**premises.changed, trait: premises.tables.possible(trait)}
    return Runner(ability, replace(premises, changed=changed)).is_idle()


def _too_few_values(ability: Ability, limit: Limit) -> str:
    item = ability.shapes.spelt_out(limit.item) if limit.item else None
    noun = item.array.name.replace("_", " ") if isinstance(item, Load) else "value"
    return f"the cards that it counts have only {counted(limit.most, f'different {noun}')}"


def _too_few_cards(limit: Limit, cards: Sequence[Design]) -> str:
    names = list(dict.fromkeys(cards[card].name for card in limit.of.listed() if card < len(cards)))
    which = f" ({listed(names)})" if len(names) <= _MOST_NAMED else ""
    return f"the game has only {counted(limit.most, 'card')} that it can count{which}"


def _unmet(ability: Ability, premises: Premises) -> str:
    """A test of one trait that no card passes."""
    for part in _parts(ability):
        match part:
            case Op("eq", (Load(array), Const(n)) | (Const(n), Load(array))):
                low, high, more = n, n, ""
            case Op("lt" | "le" as name, (Const(n), Load(array))):
                low, high, more = (n := n + (name == "lt")), 2**63, " or more"
            case Op("lt" | "le" as name, (Load(array), Const(n))):
                low, high, more = ir.NO_NUMBER + 1, (n := n - (name == "lt")), " or less"
            case _:
                continue
        printed = array.role == "trait" and array not in premises.changed
        sayable = not more or array.type == ir.NUMBER
        if printed and sayable and not any(low <= value <= high for value in array.start):
            return f"no card in this game {_having(array, n, more)}"
    return ""
