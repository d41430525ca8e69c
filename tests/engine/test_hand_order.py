"""Nothing that a viewer is shown depends on the real order of a hand that they do not see."""

import itertools
import json

import pytest

import tabletop
from support.server_games import written
from support.servers import served
from support.terminal_driver import Player
from support.tiny_games import labels, laid, names_in, pick, tiny
from tabletop.engine.game import referee_of
from tabletop.lab.experiments.transcript import transcribe
from tabletop.match.timeline import Timeline
from tabletop.testing.playtest import Playtest

# Everyone sees 1, 2 and 3 go into the hand, and 2 turned up. Then 1 or 3 leaves in secret.
DISCARD = """
tabletop: 1
name: Discard
players: 2
traits: {value: number}
cards: [{every: {value: 1-3}, name: "Card {value}"}]
zones:
  table: {seen_by: everyone, starts_with: cards}
  hand: {per: player, seen_by: owner}
  pile: {seen_by: nobody}
play:
  - {move: table, to: hand}
  - reveal: nth(hand, 2)
  - {choose: 1, from: hand, to: pile, where: not card.face_up}
  - {by: next_player, choose: 1, from: next_player.hand, to: table}
  - {may: Go on, do: {say: bye}}
"""
HAND = ["red 1", "red 2", "red 3", "red 4"]
STEAL = "{by: next_player, choose: 1, from: next_player.hand, to: row}"
RACE = "{race: first_player.hand, right: {move: card, to: row}}"


def each(step, value):
    return f"{{for_each: '[c for c in hand if c.value == {value}]', as: it, do: {step}}}"


UP = each("{reveal: it}", 2)
TELLING = {
    "face up": [UP, each("{reveal: it}", 4)],
    "peeked": [each("{by: next_player, peek: it}", 2), each("{by: next_player, peek: it}", 3)],
    "marked": [each("{set: {it.mark: 2}}", 1), each("{set: {it.mark: 1}}", 3), UP],
    "marked and face down": [each("{set: {it.mark: 1}}", 3)],
    "marked in secret": [each("{set: {it.note: 2}}", 1), UP],
}


def told(state, viewer):
    return state.view(viewer), [] if viewer is None else state.moves(viewer)


def in_every_order(folder, steps, zones="{}"):
    game = tiny(
        folder,
        f"zones: {zones}\n"
        "variables: {mark: {per: card}, note: {per: card, seen_by: owner}}\n"
        f"play: [{', '.join(steps)}]",
    )
    return [laid(game, hand={0: list(order)}) for order in itertools.permutations(HAND)]


def discarded(folder, card):
    state = tabletop.load(written(folder, DISCARD)).start(2, seed=1)
    pick(state, card)
    return state


@pytest.mark.parametrize("viewer", [1, None])
def test_a_face_up_card_does_not_tell_which_card_left(tmp_path, viewer):
    low, high = discarded(tmp_path, "Card 1"), discarded(tmp_path, "Card 3")
    assert told(low, viewer) == told(high, viewer)
    assert names_in(low, "hand", 0, viewer) == ["?", "Card 2"]


@pytest.mark.parametrize("viewer", [0, "all"])
def test_whoever_sees_the_hand_is_shown_its_real_order(tmp_path, viewer):
    assert names_in(discarded(tmp_path, "Card 1"), "hand", 0, viewer) == ["Card 2", "Card 3"]


@pytest.mark.parametrize("viewer", [1, None])
@pytest.mark.parametrize("steps", TELLING.values(), ids=TELLING)
def test_every_order_of_a_hand_looks_the_same(tmp_path, steps, viewer):
    first, *others = in_every_order(tmp_path, [*steps, STEAL])
    assert len(first.moves(1)) == 4
    assert all(told(state, viewer) == told(first, viewer) for state in others)


def test_a_gap_does_not_tell_which_card_left(tmp_path):
    gaps = "{hand: {per: player, seen_by: owner, gaps: true}}"
    for state in in_every_order(tmp_path, [each("{move: it, to: deck}", 1), STEAL], gaps):
        assert names_in(state, "hand", 0, 1) == ["?", "?", "?", None]
        assert [move.target[2] for move in state.moves(1)] == [0, 1, 2]


def test_a_move_takes_the_card_that_is_shown_at_its_target(tmp_path):
    for state in in_every_order(tmp_path, [*TELLING["marked in secret"], STEAL]):
        backs = [name for name in names_in(state, "hand", 0) if name != "red 2"]
        for move, name in zip(state.moves(1), [*backs, "red 2"], strict=True):
            (after := state.copy()).play(1, move.key)
            assert names_in(after, "row") == [name]


THEIRS = "first_player.hand"
NAMED = "{let: {low: 'lowest(hand.value)', high: 'highest(hand.value)'}}"
SOME_BACKS = {
    "from": "{by: next_player, choose: 1, from: '[low, high]', to: row}",
    "where": f"{{by: next_player, choose: 1, from: {THEIRS}, where: card != low, to: row}}",
    "either": f"{{by: next_player, either: [{{choose: 1, from: {THEIRS}, to: row}}, "
    "{choose: 1, from: low, label: Pinch, to: row}]}",
    "sealed": f"{{together: {{choose: 1, from: {THEIRS}, where: card != low}}}}",
    "top": f"{{by: next_player, choose: 1, from: 'top({THEIRS})', optional: true, to: row}}",
    "race": "{race: '[low, high]', right: {move: card, to: row}}",
}


@pytest.mark.parametrize("step", SOME_BACKS.values(), ids=SOME_BACKS)
def test_the_backs_that_are_offered_do_not_tell_where_they_lie(tmp_path, step):
    first, *others = in_every_order(tmp_path, [NAMED, step])
    assert first.moves(1)[0].target == ("hand", 0, 0)
    assert all(told(state, 1) == told(first, 1) for state in others)


@pytest.mark.parametrize("viewer", [1, None])
@pytest.mark.parametrize("step", ["sealed", "race"])
def test_nor_does_the_one_that_was_picked(tmp_path, step, viewer):
    first, *others = states = in_every_order(tmp_path, [NAMED, SOME_BACKS[step]])
    for state in states:
        state.play(1, state.moves(1)[1].key)
    assert first.view(1)["decision"]["picks"]
    assert all(told(state, viewer) == told(first, viewer) for state in others)


@pytest.mark.parametrize("step", SOME_BACKS.values(), ids=SOME_BACKS)
def test_an_imagined_world_offers_the_same_backs(tmp_path, step):
    for state in in_every_order(tmp_path, [NAMED, step])[::7]:
        assert told(state.resample(1, 0), 1) == told(state, 1)


@pytest.mark.parametrize("step", SOME_BACKS.values(), ids=SOME_BACKS)
def test_a_bot_picks_the_same_back_in_every_order(tmp_path, step):
    states = in_every_order(tmp_path, [NAMED, step])[::7]
    bots = (tabletop.make_bot(state.game, "search:iterations=20", 1) for state in states)
    assert len({bot.choose(tabletop.Seat(s, 1)) for bot, s in zip(bots, states, strict=True)}) == 1


def test_a_back_that_is_shown_first_is_one_that_was_offered(tmp_path):
    for state in in_every_order(tmp_path, [NAMED, SOME_BACKS["from"]]):
        state.play(1, state.moves(1)[0].key)
        assert names_in(state, "row") in (["red 1"], ["red 4"])
        assert tabletop.replay(state.record()).view("all") == state.view("all")


def test_the_top_of_a_hand_is_still_its_last_card(tmp_path):
    game = tiny(tmp_path, f"play: [{UP}, {{move: top(hand), to: row}}]")
    assert names_in(laid(game, hand={0: HAND}), "row") == ["red 4"]


def test_a_sealed_pick_is_shown_where_it_was_aimed(tmp_path):
    steps = [UP, "{together: {choose: 1, from: first_player.hand, to: row}}"]
    for state in in_every_order(tmp_path, steps):
        pick(state, "red 2", seat=1)
        assert state.view(1)["decision"]["picks"][0]["target"] == ["hand", 0, 3]


@pytest.mark.parametrize("hit", ["red 1", "red 2"])
def test_an_owners_hit_does_not_tell_where_the_card_lies(tmp_path, hit):
    states = in_every_order(tmp_path, [UP, RACE])
    for state in states:
        late = state.moves(1)[0 if hit == "red 1" else 3]
        pick(state, hit, seat=0)
        assert told(state, 1) == told(states[0], 1)
        with pytest.raises(tabletop.IllegalMove, match="Player 1 got there first"):
            state.play(1, late)


def test_an_owner_hears_who_got_there_first(tmp_path):
    for state in in_every_order(tmp_path, [UP, RACE]):
        late = next(move for move in state.moves(0) if move.value == "red 2")
        pick(state, "red 2", seat=1)
        with pytest.raises(tabletop.IllegalMove, match="Player 2 got there first"):
            state.play(0, late)


def test_a_blind_hit_stays_where_it_was_aimed(tmp_path):
    for state in in_every_order(tmp_path, [UP, RACE]):
        state.play(1, state.moves(1)[1])
        assert state.view(1)["decision"]["picks"][0]["target"] == ["hand", 0, 1]


def test_a_record_holds_real_slots_and_plays_back(tmp_path):
    state = discarded(tmp_path, "Card 1")
    assert labels(state) == ["Face-down card (Player 1's hand, 1)", "Card 2 (Player 1's hand, 2)"]
    pick(state, "Card 2")
    record = json.loads(json.dumps(state.record()))
    # Card 2 is really the first in the hand, and so every release has written it.
    assert record["moves"][-1][1].endswith(":hand.0.0")
    again = tabletop.replay(record)
    assert names_in(again, "table") == ["Card 2"]
    assert again.record() == record


def test_a_long_timeline_plays_on_by_the_records_keys(tmp_path, monkeypatch):
    monkeypatch.setattr("tabletop.match.timeline.MOST_COPIES", 1)
    pick(state := discarded(tmp_path, "Card 1"), "Card 2")
    assert names_in(Timeline(state.record()).at(2, None), "table") == ["Card 2"]


def test_the_lab_watches_the_game_that_was_played(tmp_path):
    pick(state := discarded(tmp_path, "Card 1"), "Card 2", "Go on")
    assert transcribe(state).end.zones == referee_of(state).machine.zones


def test_a_playtest_names_a_card_that_its_seat_does_not_see(tmp_path):
    test = Playtest(discarded(tmp_path, "Card 1"))
    test.play("Card 3")
    assert test.cards("table") == ["Card 3"]


def test_a_servers_table_is_the_same_after_a_restart(tmp_path):
    path = written(tmp_path, DISCARD)
    with served(tmp_path, path) as site:
        ann, bob = site.deal("small")
        assert ann.play(0)["type"] == "done"
        assert bob.catch_up().play(1)["type"] == "done"
        before = bob.catch_up().view["zones"]
    with served(tmp_path, path) as site:
        again = site.visit(bob.table, bob.token)
        again.until("view")
        assert again.view["zones"] == before


def test_a_tensor_does_not_tell_which_card_left(tmp_path):
    pytest.importorskip("numpy")
    from tabletop.research.observations import Observations

    low, high = discarded(tmp_path, "Card 1"), discarded(tmp_path, "Card 3")
    tensors = Observations(low.game, 2)
    assert (tensors.of(low, 1) == tensors.of(high, 1)).all()


def test_an_owners_private_cards_are_those_that_lie_face_down(tmp_path):
    from tabletop.research.private_parts import private_view

    hand = private_view(discarded(tmp_path, "Card 1"), 0)["zones"][1]["cards"]
    assert [card and card.get("name") for card in hand] == [None, "Card 3"]


def test_on_a_shared_screen_an_owner_hits_the_card_that_they_point_at(tmp_path):
    screens = set()
    for state in in_every_order(tmp_path, [UP, RACE]):
        player = Player(state, ["human", "human"])
        player.lift_curtain()
        player.press("s", "s", "s")  # to the last card that is shown, the face-up one
        screens.add(player.screen)
        player.press("d", "l")
        player.wait(1)
        assert names_in(state, "row") == ["red 2"]
    assert len(screens) == 1
