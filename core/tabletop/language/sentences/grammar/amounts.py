"""How many, and whose: "a", "at least 2", "one of your", "more … than", "… and …"."""

from __future__ import annotations

from tabletop.language.sentences.combining import is_unique, merged, with_amount
from tabletop.language.sentences.grammar import filters
from tabletop.language.sentences.grammar.comparisons import odd_or_even
from tabletop.language.sentences.grammar.filters import passing
from tabletop.language.sentences.grammar.measures import measure_of
from tabletop.language.sentences.meanings import (
    ABOVE,
    AT_LEAST,
    AT_MOST,
    IT,
    THAT_CARD,
    THIS,
    Amount,
    Bound,
    Measure,
    Pick,
    Players,
    Setting,
    Several,
    Sign,
    Test,
    Things,
)
from tabletop.language.sentences.parser import rule, same

same("things", "card", "CARD")
same("things", "things", '"(" things ")"')
same("things", "owned", "owned")
same("things", "possessor", "possessor POSS")


@rule("things", "nominal")
def _bare(g: Setting, nominal: Things) -> Things | None:
    if nominal.digits:
        return None
    if nominal.pick and not nominal.amount:
        return nominal._replace(amount="the")
    return nominal._replace(amount="bound") if nominal.bound and not nominal.amount else nominal


@rule("things", "(AMOUNT | EITHER) nominal")
def _amount(g: Setting, nominal: Things, amount: Amount = "any") -> Things | None:
    return with_amount(nominal, amount)


@rule("things", "ANOTHER nominal")
def _another(g: Setting, nominal: Things, start: str) -> Things | None:
    things = merged(g, nominal, passing(filters.other(g)))
    return things and with_amount(things, "any" if start == "any" else "a")


@rule("things", "limit nominal", "AMOUNT limit nominal")
def _so_many(
    g: Setting, limit: Bound, nominal: Things, start: str, amount: Amount = ""
) -> Things | None:
    if start[0] in "+-":
        return None
    if amount in ("the", "each") and limit.bare:  # "all five colors", "the two adjacent cards"
        is_both = limit.bare == 2 and not nominal.measure
        return with_amount(
            nominal, "both" if is_both else "each", limit if nominal.measure else None
        )
    if amount == "no" and limit.bare == 2:
        return with_amount(nominal, "no", limit)
    return with_amount(nominal, "bound", limit) if amount in ("", "any") else None


@rule("things", "[A] PARITY NUMBER_OF nominal")
def _odd_number(g: Setting, parity: int, nominal: Things) -> Things | None:
    bound = odd_or_even(g, parity)
    return with_amount(nominal, "bound", bound._replace(text=f"an {bound.text} number of"))


@rule("things", "zone POSS nominal")
def _of_zone(g: Setting, zone: Things, nominal: Things) -> Things | None:
    """As in "your row's highest value"."""
    things = merged(g, nominal, zone)
    return things and with_amount(things, "the")


@rule("things", '"that" OF things')
def _that_of(g: Setting, things: Things) -> Things | None:
    """As in "a value greater than that of its neighbor"."""
    return None if things.measure else things


@rule(
    "things",
    "(AMOUNT | [AMOUNT] limit | EITHER | ANOTHER) OF things",
    "AMOUNT owned",
    "AMOUNT THE nominal",
)
def _some_of(
    g: Setting,
    amount: Amount = "bound",
    limit: Bound | None = None,
    things: Things | None = None,
    owned: Things | None = None,
    nominal: Things | None = None,
    **words: bool,
) -> Things | None:
    whole = things or owned or (nominal and with_amount(nominal, "the"))
    if not whole or whole.amount not in ("the", "both") or not whole.plural:
        return None
    if not things and amount not in ("each", "both"):
        return None
    if limit and amount != "bound":
        if (amount, limit.bare) != ("no", 2) and amount != "any":
            return None
        amount = "bound" if amount == "any" else amount
    if "either" in words or "another" in words:
        whole = merged(g, whole, passing(filters.other(g))) if "another" in words else whole
        amount = "a"
    if limit and limit.bare == 1 and amount == "bound":
        amount, limit = "a", None
    return whole and whole._replace(amount=amount, bound=limit, plural=amount not in ("a", "any"))


@rule("things", "MORE nominal THAN (PLAYERS [DO | HAVE] | things)")
def _more_than(
    g: Setting,
    more: Sign,
    nominal: Things,
    players: Players | None = None,
    things: Things | None = None,
) -> Things | None:
    return _against(nominal, "more" if more == ABOVE else "fewer", players or things)


def _against(nominal: Things, amount: Amount, rival: Players | Things | None) -> Things | None:
    if isinstance(rival, Things) and (rival.amount or rival.rival):
        return None
    found = with_amount(nominal, amount)
    return found and found._replace(rival=rival)


@rule("things", "[SIGN] AS_MANY nominal (AS | AND) (PLAYERS [DO | HAVE] | things)")
def _as_many(
    g: Setting,
    nominal: Things,
    sign: Sign | None = None,
    players: Players | None = None,
    things: Things | None = None,
) -> Things | None:
    amounts: dict[Sign | None, Amount] = {None: "as many", AT_LEAST: "no fewer", AT_MOST: "no more"}
    return _against(nominal, amounts[sign], players or things) if sign in amounts else None


@rule("things", "AMOUNT nominal OF_ALL")
def _the_most(g: Setting, amount: Amount, nominal: Things) -> Things | None:
    return with_amount(nominal, amount) if amount in ("most", "fewest") else None


@rule("things", "limit OF alike [IN_A_ROW]")
def _so_many_alike(g: Setting, limit: Bound, alike: Test, in_a_row: bool = False) -> Things:
    """As in "three of the same color"."""
    measure = Measure("streak" if in_a_row else "alike", alike.trait)
    return Things(measure=measure, amount="bound", bound=limit, named=True)


@rule("things", "AS_MANY nominal AS_YOU_LIKE")
def _as_many_as_you_like(g: Setting, nominal: Things) -> Things | None:
    return with_amount(nominal, "some")


@rule("things", "THE (MORE | PICK) OF things")
def _the_higher_of(
    g: Setting, things: Things, more: Sign | None = None, pick: str = ""
) -> Things | None:
    """As in "the higher of its two neighbors"."""
    word = pick or ("highest" if more == ABOVE else "lowest")
    if word not in ("highest", "lowest") or not things.plural or things.pick or things.bound:
        return None
    of = things.measure.trait if things.measure else g.value()
    return (
        things._replace(pick=Pick(word, of), amount="the", plural=False)
        if things.amount in ("the", "both")
        else None
    )


@rule("things", "AMOUNT OWNING nominal")
def _of_others(g: Setting, amount: Amount, owning: Players, nominal: Things) -> Things | None:
    """As in "an enemy ship"."""
    things = merged(g, nominal, Things(owner=owning)) if owning.how == "all" else None
    return things and with_amount(things, amount) if amount in ("a", "any", "no") else None


@rule("things", '"this" ADJ')
def _this_kind(g: Setting, adj: Test) -> Things | None:
    """As in "this ship"."""
    return THIS if adj.trait and adj.trait.name == "type" else None


same("possessor", "card", "CARD")


@rule("possessor", "(AMOUNT | owner | ITS) core")
def _possessor(
    g: Setting, core: Things, amount: Amount = "", owner: Players | None = None
) -> Things | None:
    if core.measure:
        return None
    return (
        _owned(g, owner, core) if owner else with_amount(core, amount) if amount else _its(g, core)
    )


@rule("possessor", "core")
def _bare_possessor(g: Setting, core: Things) -> Things | None:
    return None if core.measure else core._replace(amount="the")


@rule("owned", "owner nominal")
def _owned(g: Setting, owner: Players, nominal: Things) -> Things | None:
    things = None if owner.how == "no" else merged(g, nominal, Things(owner=owner))
    is_any = (
        owner.how == "any" and things and not (things.plural or things.measure or is_unique(things))
    )
    return things and with_amount(things, "a" if is_any else "the")


@rule("owned", "ITS [NUMBER] nominal", "possessor POSS nominal")
def _its(
    g: Setting, nominal: Things, possessor: Things = THAT_CARD, number: int = 2
) -> Things | None:
    if nominal.place and nominal.place.kind == "near" and "(this)" in nominal.place.code:
        if possessor.place is None or possessor.place.kind != "one" or number != 2:
            return None
        place = nominal.place._replace(closest=None)
        if possessor.place.code == IT:
            code, text = place.code.replace("this", IT), place.text.replace("this card", IT)
            place = place._replace(code=code, text=text)
        return with_amount(nominal._replace(place=place), "the")
    return measure_of(g, nominal, possessor) if nominal.measure else None


@rule("several", "[BOTH | EITHER] things")
def _one(g: Setting, things: Things, both: bool = False, either: bool = False) -> Several | None:
    if (both or either) and things.amount not in ("a", "bound"):
        return None
    return Several((things,))


@rule("several", "several (AND | OR | COMMA) things")
def _and_another(
    g: Setting, several: Several, things: Things, **joints: bool
) -> list[Several] | None:
    joint, last = next(iter(joints)).replace("comma", ""), several.items[-1]
    if last.rival:
        return None
    if not things.amount and last.amount:
        if not last.named or last.amount not in ("a", "no"):
            return None
        things = things._replace(amount=last.amount)
        joint = "and" if last.amount == "no" and joint else joint
    elif not things.amount and not last.named and joint == "or":
        return None  # the adjectives make one list by themselves
    apart = Several((*several.items, things), (*several.joints, joint))
    if not (things.place or things.owner) or last.place or last.owner:
        return [apart]
    where = Things(place=things.place, owner=things.owner)
    items = [merged(g, item, where) for item in several.items]
    shared = apart._replace(items=(*filter(None, items), things))
    return [apart] if None in items else [shared, apart] if last.named else [shared]


@rule("several", '"(" several ")"')
def _bracketed(g: Setting, several: Several) -> Several | None:
    return several if several.joint or len(several.items) == 1 else None
