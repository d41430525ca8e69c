"""Resources, and other numbers that players have: "gain 2 wood", "lose half your gold"."""

from __future__ import annotations

from tabletop.language.sentences import deeds
from tabletop.language.sentences.deeds import Deed, Step, question, with_player
from tabletop.language.sentences.meanings import (
    THE_DOER,
    Measure,
    Players,
    Said,
    Setting,
    Several,
    Things,
)
from tabletop.language.sentences.parser import Misfit, rule


def _amounts(g: Setting, several: Several) -> list[tuple[Measure, int]] | None:
    """Each resource or variable of a list, with its amount."""
    found = []
    for item in several.items:
        number = 1 if item.amount == "a" else item.bound.bare if item.bound else None
        if not item.measure or item.measure.code not in g.variables or number is None or item.rival:
            return None
        found.append((item.measure, number))
    return found


def change_stock(g: Setting, measure: Measure, amount: int | Said, verb: str) -> Deed:
    name, code = measure.code, amount if isinstance(amount, int) else f"max(0, {amount.code})"
    what = (
        f"{amount} {measure.text}"
        if isinstance(amount, int)
        else f"{measure.text} equal to {amount.text}"
    )
    step: Step = {"gain" if name in g.resources else "add": {name: code}}
    if verb != "gain":
        has_floor = name in g.resources or verb == "pay"
        step = {
            "pay" if name in g.resources else "subtract": {
                name: f"min({code}, {name})" if has_floor else code
            }
        }
    told = ({"say": f"{{you}} {verb}s {question(what).lower()}"},) if name in g.unshown else ()
    return Deed(
        f"{verb} {what}", steps=(step, *told), able=f"{name} >= {code}" if verb == "pay" else ""
    )


@rule("deed", "(GAIN | LOSE | PAY) several")
def _gain(g: Setting, several: Several, **verbs: bool) -> Deed | None:
    found = _amounts(g, several)
    if not found or any(item.owner for item in several.items):
        return None
    parts = [change_stock(g, measure, number, next(iter(verbs))) for measure, number in found]
    if len(parts) > 1 and several.joint != "and":
        return deeds.one_of(parts) if several.joint else None
    able = " and ".join(part.able for part in parts if part.able)
    text = " and ".join([parts[0].text, *(part.text.split(" ", 1)[1] for part in parts[1:])])
    return deeds.in_turn(parts)._replace(text=text, able=able, compound=False)


@rule("deed", "(GAIN | LOSE | PAY) MEASURE EQUAL_TO amount_named")
def _gain_so_much(g: Setting, measure: Measure, amount_named: Said, **words: bool) -> Deed | None:
    verb = next(verb for verb in ("gain", "lose", "pay") if verb in words)
    return change_stock(g, measure, amount_named, verb) if measure.code in g.variables else None


@rule("deed", '(DOUBLE | LOSE "all" [OF]) amount_named')
def _all_of_it(g: Setting, amount_named: Said, double: bool = False) -> Deed | None:
    stock = amount_named.stock
    return stock and change_stock(g, stock, amount_named, "gain" if double else "lose")


@rule("deed", "SIGNED MEASURE")
def _signed(g: Setting, signed: int, measure: Measure) -> Deed:
    if measure.code not in g.variables:
        raise Misfit(f'"{measure.text}" cannot be gained or lost')
    return change_stock(g, measure, abs(signed), "lose" if signed < 0 else "gain")


@rule("deed", "PAY PLAYERS things")
def _pay_player(g: Setting, players: Players, things: Things) -> list[Deed]:
    return move_stock(g, "give", things, players)


def move_stock(g: Setting, verb: str, things: Things, to: Players | None) -> list[Deed]:
    """As in "steal 1 gold from the next player"."""
    found, other = _amounts(g, Several((things,))), things.owner or to
    if not found or not other or verb not in (("steal", "take") if things.owner else ("give",)):
        return []
    (measure, number), who = found[0], other if other.how == "one" else Players("_whom", "")
    giver, taker = (who, THE_DOER) if things.owner else (THE_DOER, who)
    name = measure.code
    steps: list[Step] = [
        {"let": {"_taken": f"max(0, min({number}, {giver.part(name)}))"}},
        {"subtract": {giver.part(name): "_taken"}},
        {"add": {taker.part(name): "_taken"}},
    ]
    text = (
        f"steal {number} {measure.text} from"
        if things.owner
        else f"give {number} {measure.text} to"
    )
    step = {"do": steps} if other.how == "one" else with_player(other, steps)
    return [Deed(f"{text} {other.text}", steps=(step,))]
