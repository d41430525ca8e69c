"""What must hold of any game at any moment. Each check raises AssertionError if it does not."""

import json
import random
from collections import Counter
from functools import cache

import pytest

import tabletop
from tabletop.backends.python import events as ev
from tabletop.engine.game import referee_of
from tabletop.engine.knowledge.tracking import in_slot_order
from tabletop.loading import plugins_with

GAMES = sorted(
    name for name, entry in plugins_with().words.rulesets.items() if entry.plugin == "tabletop"
)
load = cache(tabletop.load)
# In these, no card is shuffled, or whatever is drawn is shown to all at once.
NOTHING_TO_SWAP = {
    "inside-out",
    "inside-out-memory",
    "goofspiel",
    "liars-dice",
    "reversi",
    "grove",
    "kiln",
}


def step(state, chance):
    seat = chance.choice(state.waiting)
    state.play(seat, chance.choice(state.moves(seat)))


def played(game, players, seed, moves):
    state, chance = game.start(players, seed), random.Random(seed)
    while moves and not state.over:
        step(state, chance)
        moves -= 1
    return state


def told(state, seat):
    """Everything that reaches a seat, byte for byte."""
    moves = [] if seat is None else [repr(move) for move in state.moves(seat)]
    return json.dumps([state.view(seat), state.log(seat), moves])


def everything(state):
    record = state.record()
    return json.dumps([state.view("all"), state.log("all"), record["moves"], record["chance"]])


def cards_are_conserved(state):
    machine = referee_of(state).machine
    assert sorted(in_slot_order(machine)) == list(range(sum(c.copies for c in state.game.cards)))
    assert all(card in machine.zones[zone] for card, zone in enumerate(machine.where))


def waiting_seats_can_move(state):
    assert bool(state.waiting) != state.over
    for seat in range(state.players):
        keys = [move.key for move in state.moves(seat)]
        assert bool(keys) == (seat in state.waiting)
        assert len(keys) == len(set(keys))


def refusals_change_nothing(state):
    before = everything(state)
    for seat in range(state.players):
        others = [] if seat in state.waiting or state.over else state.moves(state.waiting[0])[:1]
        for move in ["no such move", *others]:
            with pytest.raises(tabletop.IllegalMove):
                state.play(seat, move)
    assert everything(state) == before


def copies_and_replays_agree(state):
    """A copy, and a save that is resumed, go on as the original will, and leave it alone."""
    before = everything(state)
    twins = [state.copy(), tabletop.replay(json.loads(json.dumps(state.record())))]
    for twin in twins:
        assert everything(twin) == before
        chance = random.Random(0)
        for _ in range(25):
            if not twin.over:
                step(twin, chance)
    assert everything(state) == before
    assert everything(twins[0]) == everything(twins[1])


def views_follow_the_zones(state, seat):
    """Judged from the ruleset's `seen_by` alone, with no help from the engine's own masks."""
    zones = {zone.name: zone for zone in state.game.ruleset.program.zones}
    teams = state.game.ruleset.program.teams.get(state.players) or state.players
    peeks = sum(
        len(e["cards"]) for e in state.log(seat) if (e["event"], e["seat"]) == ("peeked", seat)
    )
    for zone in state.view(seat)["zones"]:
        rule, owner = zones[zone["name"]], zone["owner"]
        ally = None not in (seat, owner) and seat % teams == owner % teams
        own = ally if rule.per == "team" else seat is not None and seat == owner
        sees = {"owner": own, "team": ally, "others": seat is not None and not own}.get(
            rule.seen_by
        )
        for card in filter(None, zone["cards"]):
            if card["face_up"] or sees:
                assert "name" in card
            elif card.keys() - {"face_up", "marks"}:
                peeks -= 1
                assert peeks >= 0, f"seat {seat} sees {card} in {zone['name']}"


def resampling_is_faithful(state, seat):
    world = state.resample(seat, seed=3)
    assert told(world, seat) == told(state, seat)
    cards_are_conserved(world)
    waiting_seats_can_move(world)
    names = referee_of(state).machine.code.card_names
    belief = referee_of(state).belief(seat)
    for machine in (
        referee_of(state).machine,
        referee_of(world).machine,
    ):  # the truth is among the seat's worlds too
        for place, card in enumerate(in_slot_order(machine)):
            assert any(
                mask >> place & 1
                for name, mask in zip(names, belief, strict=True)
                if name == names[card]
            )


def never_seen(state, seat):
    """The cards that the seat has not seen since the first shuffle that they were in."""
    shuffled, seen, sight = set(), set(), 1 << seat
    for event in referee_of(state).history.events:
        if isinstance(event, ev.Shuffle):
            shuffled |= set(event.cards)
        for part in event.puts if isinstance(event, ev.Swap) else [event]:
            if isinstance(part, ev.Put | ev.See | ev.Handled) and part.seen_by & sight:
                seen |= {part.card} & shuffled
    return sorted(shuffled - seen)


def with_unseen_cards_swapped(state, seat, chance):
    """The same game, had two cards that the seat never saw been dealt the other way round."""
    unseen, game = never_seen(state, seat), state.game
    record = state.record()
    drawn = [card for card in unseen if list(game.ruleset.card_keys[card]) in record["chance"]]
    names, belief = (
        referee_of(state).machine.code.card_names,
        referee_of(state).belief(seat),
    )
    order = in_slot_order(referee_of(state).machine)

    def may_be(card, other):
        return any(
            mask >> order.index(card) & 1
            for name, mask in zip(names, belief, strict=True)
            if name == names[other]
        )

    for _ in range(6 if drawn else 0):
        first, second = chance.choice(drawn), chance.choice(unseen)
        if names[first] == names[second] or not (may_be(first, second) and may_be(second, first)):
            continue
        a, b = list(game.ruleset.card_keys[first]), list(game.ruleset.card_keys[second])
        outcomes = [b if key == a else a if key == b else key for key in record["chance"]]
        try:
            return tabletop.replay(record | {"chance": outcomes})
        except tabletop.RecordError:
            continue  # somebody else's move was open only with the card that they had
    return None


def outline(state):
    """What the rules made happen, without a word of what was said about it."""
    kinds = Counter(map(type, referee_of(state).history.events))
    del kinds[ev.Learn]
    return kinds, state.view(None)["variables"], state.view(None)["out"], state.waiting, state.over


def secrets_stay_secret(state, seat, chance, *, rules_may_tell=False):
    """Return whether there was anything to swap.

    Some rules act on hidden cards for all to see, as when the lower of two is knocked out. With
    `rules_may_tell`, a swap that changes what happened is passed over.
    """
    other = None if state.over else with_unseen_cards_swapped(state, seat, chance)
    if other is None or (rules_may_tell and outline(other) != outline(state)):
        return False
    assert told(other, seat) == told(state, seat)
    assert everything(other.resample(seat, 5)) == everything(state.resample(seat, 5))
    return True
