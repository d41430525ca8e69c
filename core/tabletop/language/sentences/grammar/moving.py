"""Moving cards: draw, discard, steal, give and put."""

from __future__ import annotations

from typing import NamedTuple

from tabletop.language.sentences import card_lists as lists
from tabletop.language.sentences import deeds
from tabletop.language.sentences import our_words as ours
from tabletop.language.sentences.deeds import (
    OWNER_OR_YOU,
    PICKED,
    Deed,
    Step,
    asked,
    filled,
    with_player,
)
from tabletop.language.sentences.grammar.stocks import move_stock
from tabletop.language.sentences.meanings import (
    AT_MOST,
    CARD,
    DOING,
    EVERYONE,
    IT,
    THE_DOER,
    THEM,
    YOU,
    Bound,
    Place,
    Players,
    Said,
    Setting,
    Test,
    Things,
    limit,
)
from tabletop.language.sentences.parser import Misfit, rule, same
from tabletop.language.sentences.picking import drawn, for_each_pick, how_many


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


@rule("goal", "(TO | AT) THE_END OF zone")
def _to_the_end(g: Setting, zone: Things) -> _Goal:
    return _Goal(zone.place, zone.owner, "top")


same("moved", "things", "things")


@rule("moved", "limit [IN zone] [AT_RANDOM]")
def _so_many(
    g: Setting, limit: Bound, zone: Things | None = None, at_random: bool = False
) -> Things:
    return (zone or Things())._replace(
        amount="bound", bound=limit, random=at_random, plural=limit.number != 1
    )


@rule("moved", "zone")
def _whole_zone(g: Setting, zone: Things) -> Things | None:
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
    if verb == "exile":
        return _Goal(_BOX) if goal in (_Goal(), _Goal(_BOX)) else None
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
    cards, source = ours.nested(g, things), lists.place_of(g, things)
    if goal.place == _BOX:
        return "remove", f"remove {cards} from the game"
    if goal.place == g.zones.get("discard pile") and goal.owner in (None, _ITS_OWNER):
        return "discard", f"discard {cards}"
    is_plain = not (things.tests or things.random or things.pick or things.owner)
    if is_plain and source == g.zones.get("deck") and goal == _Goal(g.zones.get("hand")):
        number = how_many(things)
        words = (
            "a card"
            if number == 1
            else f"{number} cards".replace("0-", "up to ", str(number)[0] == "0")
        )
        return "draw", f"draw cards equal to {count.text}" if count else f"draw {words}"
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


def _unseen(g: Setting, things: Things, arrival: Step, count: Said | None) -> Deed:
    """Cards that nobody picks: those from an end of their zone, or at random."""
    owner = lists.owner_of(g, things) if lists.place_of(g, things).kind == "own" else THE_DOER
    whose = "_whom" if owner.how != "one" else owner.code or DOING
    arrival = filled(arrival, {_ITS_OWNER.code: whose})
    if count:
        return drawn(g, things, arrival, count.code)
    number = (things.bound and things.bound.bare) or (1 if things.pick else how_many(things))
    if isinstance(number, int):
        return drawn(g, things, arrival, number)
    if number in (None, "any"):
        raise Misfit("say how many, with a number")
    draw = list(drawn(g, things, arrival, "_named").steps or ())
    pick = {"choose": 1, "from": number, "as": "_named", "ask": asked("how many?"), "do": draw}
    return Deed("", steps=(pick,))


def _picked(g: Setting, things: Things, goal: _Goal, arrival: Step, verb: str) -> Deed | None:
    if lists.place_of(g, things).kind in ("one", "list"):  # it may lie where it has no owner
        arrival = filled(arrival, {_ITS_OWNER.code: OWNER_OR_YOU.format(PICKED)})
    move = {"move": PICKED} | arrival
    if goal.at != "anywhere":
        return for_each_pick(g, things, [move], verb)
    pick = {
        "choose": 1,
        "from": f"numbers(1, 1 + count(x != {PICKED} for x in {arrival['to']}))",
        "as": "_spot",
        "label": "Position",
        "ask": f"Move {{{PICKED}}} to which position, counting from the left?",
        "do": [move | {"at": "_spot"}],
    }
    deed = for_each_pick(g, things, [pick], verb)
    return deed and deed._replace(binds="")


def _moved(
    g: Setting, verb: str, things: Things, said: _Goal, count: Said | None = None
) -> Deed | None:
    lists.refuse_measures(things)
    goal = _destination(g, verb, things, said)
    if not (goal and goal.place) or (goal.owner and goal.owner.how in ("no", "all")):
        return None
    arrival, (word, text) = _arrival(g, things, goal), _words(g, things, goal, count)
    from_end = things.pick is not None and things.pick.word in ("top", "bottom")
    from_deck = lists.place_of(g, things) == g.zones.get("deck") and not things.tests
    if things.random or from_end or from_deck:
        deed: Deed | None = _unseen(g, things, arrival, count)
    else:
        deed = _picked(g, things, goal, arrival, word)
    if deed is None or deed.steps is None:
        return None
    steps = deed.steps
    if goal.owner and goal.owner.how != "one":
        if deeds.mentions(steps, "as _whom"):
            raise Misfit("name one of the two players")
        steps = (with_player(goal.owner, list(steps)),)
    if verb == "shuffle":
        return Deed(text.replace("move", verb, 1), steps=(*steps, {"shuffle": arrival["to"]}))
    return deed._replace(text=text, steps=steps)


@rule("deed", "MOVE moved [goal]")
def _move(g: Setting, move: str, moved: Things, goal: _Goal | None = None) -> list[Deed]:
    if goal and move == "draw" and moved.bound and moved.bound.sign == AT_MOST:
        return []  # "draw up to 3 in hand" is the size of the hand
    goal = goal or _Goal()
    if goal.at == "either":
        ends = [_move(g, move, moved, goal._replace(at=at)) for at in ("bottom", "top")]
        either = deeds.one_of([*ends[0], *ends[1]]) if len(ends[0]) == len(ends[1]) == 1 else None
        return [either] if either else []
    if moved.measure and moved.measure.kind == "stock":
        return [] if goal.place else move_stock(g, move, moved, goal.owner)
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
    return Deed(f"discard down to {number} cards", steps=(step | {"ask": asked("discard a card")},))


@rule("deed", "KEEP NUMBER [NOUN | OF CARD] [THE_REST]")
def _keep(g: Setting, number: int, the_rest: bool = False) -> Deed:
    """Of cards that were drawn, or looked at."""
    hand, name = g.zone("hand").code, "_kept"
    keep = {"choose": number, "from": THEM, "as": name, "ask": asked("keep a card")}
    rest = f"c for c in {THEM} if c {'!=' if number == 1 else 'not in'} {name}"
    steps = (keep, {"move": name, "to": hand}, {"move": rest, "to": g.zone("discard pile").code})
    return Deed(f"keep {number} of {THEM} and discard the rest", steps=steps, unplaced=not the_rest)


@rule("deed", 'MOVE moved AND MOVE "it" "to" "yours"')
def _add_to_yours(g: Setting, move: str, moved: Things) -> list[Deed]:
    return _move(g, move, moved) if move in ("take", "steal") else []


@rule("deed", 'MOVE moved "to" THE ("left" | "right")')
def _pass_on(g: Setting, move: str, moved: Things, left: bool = False) -> list[Deed]:
    players = g.sides.get("left" if left else "right")
    return _give(g, move, players, moved) if players else []


@rule("deed", '"search" zone "for" things')
def _search(g: Setting, zone: Things, things: Things) -> Deed | None:
    if things.measure or things.place or things.owner or things.pick or how_many(things) != 1:
        return None
    test = lists.passes(g, things).replace(CARD, "card") or "true"
    step = {"search": lists.zone(g, zone), "where": test, "to": g.zone("hand").code, "as": PICKED}
    source = ours.where(g, zone, whole=True).removeprefix("in ")
    text = f"search {source} for {ours.described(g, things, noun=True)}"
    return Deed(text, steps=(step,), binds=IT) if lists.owner_of(g, zone).how == "one" else None
