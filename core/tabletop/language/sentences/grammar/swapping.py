"""Cards that change places: swap, replace, reverse and rearrange."""

from __future__ import annotations

from tabletop.language.sentences import card_lists as lists
from tabletop.language.sentences import our_words as ours
from tabletop.language.sentences.deeds import OWNER_OR_YOU, PICKED, Deed, Step, with_player
from tabletop.language.sentences.meanings import CARD, THIS, Place, Players, Setting, Test, Things
from tabletop.language.sentences.parser import Misfit, rule
from tabletop.language.sentences.picking import choice, for_each_pick, how_many


@rule("deed", "SWAP things")
def _swap_two(g: Setting, things: Things) -> Deed | None:
    lists.refuse_measures(things)
    place, text = lists.place_of(g, things), f"swap {ours.nested(g, things)}"
    if place.kind == "near" and things.amount == "bound":
        raise Misfit('write "its neighbors" if those are meant')
    if (
        things.plural
        and things.amount in ("the", "both")
        and (place.kind == "near" or things.tests)
    ):
        return Deed(text, steps=({"swap": lists.each(g, things)},))
    if how_many(things) != 2:
        return None
    step = choice(g, things, "swap", "_picks") | {"do": [{"swap": "_picks"}]}
    able = f"{lists.count(g, things)} >= 2"
    return Deed(text, steps=({"if": able, "do": [step]},))


def _with_two(
    g: Setting, first: Things, second: Things, verb: str, steps: list[Step]
) -> tuple[Step, ...] | None:
    """Steps on two cards, which they call `given` and `picked`."""
    if any(
        how_many(one) not in (1, None) or (one.plural and how_many(one) is None)
        for one in (first, second)
    ):
        return None
    differs = Test(f"{CARD} != _given", on_face=False)
    is_named = lists.place_of(g, second).kind == "one"
    inner = for_each_pick(
        g,
        second if is_named else second._replace(tests=(*second.tests, differs)),
        steps,
        f"{verb} it with",
    )
    outer = for_each_pick(g, first, [{"let": {"_given": PICKED}}], verb)
    if not (inner and inner.steps and outer and outer.steps):
        return None
    step = outer.steps[-1]
    if "do" not in step:
        return ({"do": [step, *inner.steps]},)
    test = {} if is_named else {"if": f"{lists.count(g, second)} > 0"}
    return (
        (step | {"do": [*step["do"], *inner.steps]} | test,)
        if "choose" in step or step.get("as") != "_whom"
        else None
    )


@rule("deed", "SWAP moved SWAP_WITH moved", "SWAP SWAP_WITH moved")
def _swap(g: Setting, moved: Things, moved2: Things | None = None) -> Deed | None:

    first, second = (moved, moved2) if moved2 else (THIS, moved)
    steps = _with_two(g, first, second, "swap", [{"swap": "_given", "with": PICKED}])
    text = f"swap {ours.nested(g, first)} with {ours.nested(g, second)}"
    return Deed(text, steps=steps) if steps else None


@rule("deed", "SWAP ZONE SWAP_WITH PLAYERS", "SWAP OWNING ZONE SWAP_WITH PLAYERS [POSS [ZONE]]")
def _swap_zones(
    g: Setting, zone: Place, players: Players, zone2: Place | None = None
) -> Deed | None:
    if zone.kind != "own" or zone2 not in (None, zone) or players.how not in ("one", "any"):
        return None
    theirs = (players if players.how == "one" else Players("_whom", "")).part(zone.code)
    steps: list[Step] = [
        {"let": {"_given": f"c for c in {zone.code}"}},
        {"move": theirs, "to": zone.code, "face": "same"},
        {"move": "_given", "to": theirs, "face": "same"},
    ]
    step = {"do": steps} if players.how == "one" else with_player(players, steps)
    return Deed(f"swap your {zone.text} with {players.text}", steps=(step,))


@rule("deed", "REPLACE moved SWAP_WITH moved")
def _replace(g: Setting, moved: Things, moved2: Things) -> Deed | None:
    discards = g.zone("discard pile")
    away = {
        "move": "_given",
        "to": f"{OWNER_OR_YOU.format('_given')}.{discards.code}"
        if discards.kind == "own"
        else discards.code,
        "face": "up",
    }
    put = {"move": PICKED, "to": "zone_of(_given)", "at": "position(_given)", "face": "up"}
    steps = _with_two(g, moved, moved2, "replace", [put, away])
    text = f"replace {ours.nested(g, moved)} with {ours.nested(g, moved2)}"
    return Deed(text, steps=steps) if steps else None


@rule(
    "deed",
    "MOVE moved (JOIN | STOP [IF_DONE [COMMA]]) MOVE moved IN_ITS_PLACE",
    'MOVE moved AND REPLACE "it" SWAP_WITH moved',
)
def _put_in_its_place(
    g: Setting, move: str, moved: Things, moved2: Things, move2: str = "put"
) -> Deed | None:
    return (
        _replace(g, moved, moved2)
        if move in ("discard", "destroy", "sacrifice") and move2 in ("put", "play")
        else None
    )


@rule("deed", '"reverse" [THE "order" OF] zone')
def _reverse(g: Setting, zone: Things) -> Deed | None:
    owner = lists.owner_of(g, zone)
    step = {"sort": lists.zone(g, zone), "highest_first": "position(card)"}
    text = f"reverse {ours.where(g, zone, whole=True).removeprefix('in ')}"
    return (
        Deed(text, steps=(step,))
        if owner.how == "one" and lists.place_of(g, zone).kind != "list"
        else None
    )


@rule("deed", '("rearrange" | "reorder") moved [AS_YOU_LIKE]')
def _rearrange(g: Setting, moved: Things) -> Deed | None:
    if (
        moved.tests
        or moved.measure
        or how_many(moved) is not None
        or lists.place_of(g, moved).kind != "own"
    ):
        return None
    zone, ask = lists.zone(g, moved), "Which card comes next, from the left?"
    step = {"choose": f"count({zone})", "from": zone, "to": zone, "face": "same", "ask": ask}
    text = f"rearrange {ours.where(g, moved, whole=True).removeprefix('in ')}"
    return Deed(text, steps=(step,)) if lists.owner_of(g, moved).how == "one" else None
