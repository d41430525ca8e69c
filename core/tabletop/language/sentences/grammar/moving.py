"""Moving cards: draw, discard, steal, give, put, swap and replace."""

from __future__ import annotations

from typing import NamedTuple

from tabletop.language.sentences import card_lists as lists
from tabletop.language.sentences import deeds
from tabletop.language.sentences.deeds import PICKED, Deed, Step, filled, with_player
from tabletop.language.sentences.grammar.points import stocks
from tabletop.language.sentences.meanings import (
    CARD,
    DOING,
    EVERYONE,
    THE_DOER,
    THEM,
    THIS,
    YOU,
    Bound,
    Place,
    Players,
    Said,
    Setting,
    Several,
    Test,
    Things,
    limit,
)
from tabletop.language.sentences.parser import Misfit, rule, same
from tabletop.language.sentences.picking import choice, drawn, for_each_pick, how_many


class _Goal(NamedTuple):
    """Where cards go: a zone, whose it is, and where in it. Any can be left unsaid."""

    place: Place | None = None
    owner: Players | None = None
    at: str = ""


_BOX = Place("box", "box", "shared")
_ITS_OWNER = Players(f"{PICKED}.owner", "its owner")
_ENDS = {"at the left end": "bottom", "at the right end": "top", "at either end": "either"}


@rule("goal", "TO zone", "INTO PLAYERS", "INTO_PLAY", "OUT_OF_GAME")
def _goal(
    g: Setting, zone: Things | None = None, players: Players | None = None, into_play: bool = False
) -> _Goal:
    if zone:
        return _Goal(zone.place, zone.owner)
    return _Goal(None, players) if players else _Goal(g.play() if into_play else _BOX)


@rule("goal", "(TO | AT) SPOT [OF zone]", "TO [THE] TOP OF zone", "ANYWHERE [IN zone]")
def _goal_within(
    g: Setting, zone: Things | None = None, spot: Test | None = None, top: str = ""
) -> _Goal | None:
    at = _ENDS.get(spot.after) if spot else top or "anywhere"
    return _Goal(zone and zone.place, zone and zone.owner, at) if at else None


same("moved", "things", "things")


@rule("moved", "limit [IN zone] [AT_RANDOM]")
def _so_many(
    g: Setting, limit: Bound, zone: Things | None = None, at_random: bool = False
) -> Things:
    return (zone or Things())._replace(
        amount="bound", bound=limit, random=at_random, plural=limit.number != 1
    )


@rule("moved", "zone")
def _whole_zone(g: Setting, zone: Things, start: str) -> Things | None:
    return zone._replace(amount="each", named=True, plural=True) if zone.owner else None


def _sources(g: Setting, verb: str, things: Things, goal: _Goal) -> list[Things]:
    """Where the cards come from, if the sentence leaves that to its verb."""
    if things.place:
        is_theirs = (
            things.place == g.zones.get("hand") and things.owner and things.owner.code != YOU
        )
        unseen = is_theirs and not things.random and any(test.on_face for test in things.tests)
        return [] if unseen and verb in ("steal", "take") else [things]
    hand = things._replace(place=g.zones.get("hand"))
    if verb == "draw":
        return [things._replace(place=g.zone("deck"))] if not things.owner else []
    if things.owner:
        return [] if things.random else [things]
    says_in_play = any(not test.on_face for test in things.tests) or bool(things.pick)
    if verb == "destroy":
        return [things._replace(owner=EVERYONE)]
    if verb == "steal":
        return (
            [things._replace(owner=Players("opponents", "an opponent", "any"))]
            if things.tests
            else []
        )
    if verb == "take":
        return []
    if says_in_play or verb in ("sacrifice", "return") or (verb == "move" and not goal.place):
        return [things]
    if verb in ("discard", "play") or things.random:
        return [things._replace(place=g.zone("hand"))]
    found = [things, hand] if hand.place else [things]
    return [
        one for one in found if goal.owner or not goal.place or lists.place_of(g, one) != goal.place
    ]


def _destination(g: Setting, verb: str, things: Things, goal: _Goal) -> _Goal | None:
    source = lists.place_of(g, things)
    in_play = lists.lies_in_play(g, things) or source.kind in ("one", "list")
    if verb in ("discard", "destroy", "sacrifice"):
        if goal.place == _BOX or goal.place == g.zone("discard pile") or goal == _Goal():
            place = goal.place or g.zone("discard pile")
            return _Goal(place, None if source.kind == "shared" else _ITS_OWNER)
        return None
    if goal.place:
        if goal.place == g.zones.get("discard pile") and goal.owner in (None, EVERYONE):
            return _destination(g, "discard", things, _Goal())
        return goal
    if goal.owner:
        if source.kind in ("one", "list") and source.code != "this":
            raise Misfit("say which of their zones it goes to")
        return goal._replace(
            place=g.play() if in_play else source if source.kind == "own" else g.zone("hand")
        )
    if goal.at:
        return goal._replace(place=g.play(), owner=_ITS_OWNER) if in_play else None
    if verb in ("draw", "steal", "take"):
        return _Goal(g.play() if in_play and verb != "draw" else g.zone("hand"))
    return _Goal(g.play()) if verb == "play" else None


def _arrival(g: Setting, things: Things, goal: _Goal) -> Step:
    """The keys that say where a card goes, and how it lies there."""
    assert goal.place
    owner = goal.owner or THE_DOER
    owner = Players("_whom", "") if owner.how != "one" else owner
    step: Step = {
        "to": owner.part(goal.place.code) if goal.place.kind == "own" else goal.place.code
    }
    was_in_play = lists.lies_in_play(g, things)
    if g.in_play and goal.place.code == g.in_play.code:
        step["face"] = "same" if was_in_play or goal.owner == _ITS_OWNER else "up"
    elif goal.place == g.zones.get("discard pile") and lists.place_of(g, things) != g.zones.get(
        "hand"
    ):
        step["face"] = "same" if lists.place_of(g, things).kind in ("one", "list") else "up"
    return step | ({"at": goal.at} if goal.at in ("top", "bottom") else {})


def _words(g: Setting, things: Things, goal: _Goal, count: Said | None) -> tuple[str, str]:
    """Our verb for a move, and our words for all of it."""
    assert goal.place
    cards, source = lists.nested(g, things), lists.place_of(g, things)
    if goal.place == _BOX:
        return "remove", f"remove {cards} from the game"
    if goal.place == g.zones.get("discard pile") and goal.owner in (None, _ITS_OWNER):
        return "discard", f"discard {cards}"
    is_plain = not (things.tests or things.random or things.pick or things.owner)
    if is_plain and source == g.zones.get("deck") and goal == _Goal(g.zones.get("hand")):
        number = how_many(things)
        words = (
            f"cards equal to {count.text}"
            if count
            else "a card"
            if number == 1
            else f"{number} cards"
        )
        return "draw", f"draw {words}"
    zone = f"the {goal.place.text}"
    zone = (
        f"{(goal.owner or THE_DOER).owning} {goal.place.text}" if goal.place.kind == "own" else zone
    )
    where = {
        "anywhere": "to any position in",
        "top": "to the right end of",
        "bottom": "to the left end of",
    }
    if not (g.in_play and goal.place.code == g.in_play.code):
        where |= {"top": "to the top of", "bottom": "to the bottom of"}
    return "move", f"move {cards} {where.get(goal.at, 'to')} {zone}"


def _moved(
    g: Setting, verb: str, things: Things, goal: _Goal, count: Said | None = None
) -> Deed | None:
    lists.refuse_measures(things)
    if (found := _destination(g, verb, things, goal)) is None or found.place is None:
        return None
    goal, source = found, lists.place_of(g, things)
    if goal.owner and goal.owner.how in ("no", "all"):
        return None
    arrival, (word, text) = _arrival(g, things, goal), _words(g, things, goal, count)
    from_end = things.pick is not None and things.pick.word in ("top", "bottom")
    if things.random or from_end or (source == g.zones.get("deck") and not things.tests):
        number = (
            count.code
            if count
            else (things.bound and things.bound.bare) or (1 if from_end else how_many(things))
        )
        if not isinstance(number, int) and not count:
            raise Misfit("say how many, with a number")
        owner = lists.owner_of(g, things) if source.kind == "own" else THE_DOER
        whose = "_whom" if owner.how != "one" else owner.code or DOING
        deed: Deed | None = drawn(g, things, filled(arrival, {_ITS_OWNER.code: whose}), number or 0)
    elif count:
        return None
    else:
        steps = [{"move": PICKED} | arrival]
        if goal.at == "anywhere":
            places = f"numbers(1, 1 + count(x != {PICKED} for x in {arrival['to']}))"
            ask = f"Move {{{PICKED}}} to which position, counting from the left?"
            steps = [
                {
                    "choose": 1,
                    "from": places,
                    "as": "_spot",
                    "label": "Position",
                    "ask": ask,
                    "do": [steps[0] | {"at": "_spot"}],
                }
            ]
        deed = for_each_pick(g, things, steps, word)
        deed = deed and (deed._replace(binds="") if goal.at == "anywhere" else deed)
    if deed and goal.owner and goal.owner.how != "one":
        if deeds.mentions(deed.steps, "as _whom"):
            raise Misfit("name one of the two players")
        deed = deed._replace(steps=(with_player(goal.owner, list(deed.steps or ())),))
    if deed and verb == "shuffle":
        return Deed(
            text.replace("move", "shuffle", 1),
            steps=(*(deed.steps or ()), {"shuffle": arrival["to"]}),
        )
    return deed and deed._replace(text=text)


@rule("deed", "MOVE moved [goal]")
def _move(g: Setting, move: str, moved: Things, goal: _Goal | None = None) -> list[Deed]:
    goal = goal or _Goal()
    if goal.at == "either":
        ends = [_move(g, move, moved, goal._replace(at=at)) for at in ("bottom", "top")]
        either = deeds.one_of([*ends[0], *ends[1]]) if len(ends[0]) == len(ends[1]) == 1 else None
        return [either] if either else []
    if moved.measure and moved.measure.kind == "stock":
        return _move_stock(g, move, moved, goal)
    if not moved.named and not moved.tests and move in ("put", "take") and not moved.place:
        return []
    if not move or (move == "draw" and moved.place and moved.place == g.zones.get("hand")):
        return []
    found = (_moved(g, move, things, goal) for things in _sources(g, move, moved, goal))
    return [deed for deed in found if deed]


@rule("deed", "MOVE PLAYERS moved")
def _give(g: Setting, move: str, players: Players, moved: Things) -> list[Deed]:
    return _move(g, move, moved, _Goal(None, players)) if move == "give" else []


@rule("deed", "SIGNED NOUN")
def _plus_cards(g: Setting, signed: int, noun: Things) -> list[Deed]:
    is_plain = signed > 0 and noun._replace(plural=False) == Things(named=True)
    return (
        _move(g, "draw", noun._replace(amount="bound", bound=limit(None, signed)))
        if is_plain
        else []
    )


@rule("deed", "MOVE NOUN EQUAL_TO amount_named", 'MOVE "that" "many" [NOUN]')
def _draw_so_many(g: Setting, move: str, amount_named: Said | None = None) -> Deed | None:
    count = amount_named or Said(f"count({THEM})", f"the number of {THEM}")
    cards = Things(place=g.zone("deck"), named=True, plural=True)
    return _moved(g, move, cards, _Goal(), count) if move == "draw" else None


@rule("deed", 'MOVE (DOWN_TO | "up" "to" | "until" PLAYERS HAVE) NUMBER [NOUN] [IN zone]')
def _to_a_hand_of(
    g: Setting, move: str, number: int, zone: Things | None = None, **words: bool
) -> Deed | None:
    hand = g.zone("hand")
    if (zone and zone.place != hand) or ("up" in words and not zone):
        return None
    if move == "draw" and "down_to" not in words:
        step = {
            "draw": f"max(0, {number} - count({hand.code}))",
            "from": g.zone("deck").code,
            "to": hand.code,
        }
        return Deed(f"draw up to {number} cards in {hand.text}", steps=(step,))
    if move != "discard" or "up" in words:
        return None
    step = {
        "choose": f"max(0, count({hand.code}) - {number})",
        "from": hand.code,
        "to": g.zone("discard pile").code,
    }
    return Deed(f"discard down to {number} cards", steps=(step | {"ask": "Discard a card"},))


@rule("deed", "KEEP NUMBER [NOUN | OF CARD] [THE_REST]")
def _keep(g: Setting, number: int) -> Deed:
    """Of cards that were drawn, or looked at."""
    hand, name = g.zone("hand").code, "_kept"
    keep = {"choose": number, "from": THEM, "as": name, "ask": "Keep a card"}
    rest = f"c for c in {THEM} if c {'!=' if number == 1 else 'not in'} {name}"
    steps = (keep, {"move": name, "to": hand}, {"move": rest, "to": g.zone("discard pile").code})
    return Deed(f"keep {number} of {THEM}", steps=steps)


@rule("deed", '"reverse" [THE "order" OF] zone')
def _reverse(g: Setting, zone: Things) -> Deed | None:
    owner = lists.owner_of(g, zone)
    step = {"sort": lists.zone(g, zone), "highest_first": "position(card)"}
    text = f"reverse {lists.where(g, zone, whole=True).removeprefix('in ')}"
    return (
        Deed(text, steps=(step,))
        if owner.how == "one" and lists.place_of(g, zone).kind != "list"
        else None
    )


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


def _move_stock(g: Setting, verb: str, things: Things, goal: _Goal) -> list[Deed]:
    """As in "steal 1 gold from the next player"."""
    found, other = stocks(g, Several((things,))), things.owner or goal.owner
    if (
        not found
        or not other
        or goal.place
        or verb not in (("steal", "take") if things.owner else ("give",))
    ):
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


@rule("deed", "SWAP things")
def _swap_two(g: Setting, things: Things) -> Deed | None:
    lists.refuse_measures(things)
    place, text = lists.place_of(g, things), f"swap {lists.nested(g, things)}"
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
    text = f"swap {lists.nested(g, first)} with {lists.nested(g, second)}"
    return Deed(text, steps=steps) if steps else None


@rule("deed", "REPLACE moved SWAP_WITH moved")
def _replace(g: Setting, moved: Things, moved2: Things) -> Deed | None:
    discards = g.zone("discard pile")
    away = {
        "move": "_given",
        "to": f"_given.owner.{discards.code}" if discards.kind == "own" else discards.code,
        "face": "up",
    }
    put = {"move": PICKED, "to": "zone_of(_given)", "at": "position(_given)", "face": "up"}
    steps = _with_two(g, moved, moved2, "replace", [put, away])
    text = f"replace {lists.nested(g, moved)} with {lists.nested(g, moved2)}"
    return Deed(text, steps=steps) if steps else None


@rule("goal", "(TO | AT) THE_END OF zone")
def _to_the_end(g: Setting, zone: Things) -> _Goal:
    return _Goal(zone.place, zone.owner, "top")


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
    text = f"rearrange {lists.where(g, moved, whole=True).removeprefix('in ')}"
    return Deed(text, steps=(step,)) if lists.owner_of(g, moved).how == "one" else None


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


@rule("deed", 'MOVE moved AND MOVE "it" "to" "yours"')
def _add_to_yours(g: Setting, move: str, moved: Things) -> list[Deed]:
    return _move(g, move, moved) if move in ("take", "steal") else []


@rule("deed", 'MOVE moved "to" THE ("left" | "right")')
def _pass_on(g: Setting, move: str, moved: Things, left: bool = False) -> list[Deed]:
    players = g.sides.get("left" if left else "right")
    return _give(g, move, players, moved) if players else []
