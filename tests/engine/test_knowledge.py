"""What a seat knows, read off the worlds that it imagines."""

from collections import Counter

import pytest

import tabletop
from support.tiny_games import laid, names_in, pick, said, tiny

WAIT = "{choose: 1, from: 1-2}"
HANDS = {0: ["red 1", "red 2"], 1: ["blue 1", "blue 2"]}


def imagined(state, zone, owner=None, seat=0, worlds=80):
    return [tuple(names_in(state.resample(seat, seed), zone, owner)) for seed in range(worlds)]


def test_a_card_passed_on_stays_in_that_hand_at_an_unknown_place(tmp_path):
    state = laid(
        tiny(tmp_path, f"play: [{{move: top(hand), to: next_player.hand}}, {WAIT}]"), hand=HANDS
    )
    assert {hand.index("red 2") for hand in imagined(state, "hand", 1)} == {0, 1, 2}


def test_a_private_pick_widens_what_is_known_and_hides_its_slot(tmp_path):
    steps = (
        "[{move: top(hand), to: next_player.hand}, "
        f"{{choose: 1, from: hand, to: won, face: down, by: others}}, {WAIT}]"
    )
    state = laid(tiny(tmp_path, f"play: {steps}"), hand=HANDS)
    pick(state, "blue 1")
    places = zip(imagined(state, "hand", 1), imagined(state, "won", 1), strict=True)
    assert {("red 2" in hand, "red 2" in won) for hand, won in places} == {
        (True, False),
        (False, True),
    }
    assert state.log(0)[-1]["cards"][0]["from"] == ["hand", 1, None]


def test_a_shuffle_loses_a_cards_place_but_not_its_zone(tmp_path):
    state = laid(
        tiny(tmp_path, f"play: [{{move: hand, to: deck}}, {{shuffle: deck}}, {WAIT}]"), hand=HANDS
    )
    assert not any("red 1" in hand for hand in imagined(state, "hand", 1))


def test_one_who_does_not_follow_suit_has_none(tmp_path):
    steps = f"[{{choose: 1, from: hand, to: row, prefer: card.color == red, by: others}}, {WAIT}]"
    state = laid(tiny(tmp_path, f"play: {steps}"), hand=HANDS)
    pick(state, "blue 1")
    assert set(imagined(state, "hand", 1)) == {("blue 2",), ("blue 3",), ("blue 4",)}


def test_nothing_is_inferred_from_a_condition_on_other_hidden_cards(tmp_path):
    prefer = "card.value > max(deck.value)"
    steps = f"[{{choose: 1, from: hand, to: row, prefer: {prefer}, by: others}}, {WAIT}]"
    state = laid(tiny(tmp_path, f"play: {steps}"), hand={0: ["red 1"], 1: ["blue 1", "blue 2"]})
    pick(state, "blue 1")
    assert len(set(imagined(state, "hand", 1))) == 6


def test_a_told_fact_narrows_each_card(tmp_path):
    state = laid(
        tiny(tmp_path, f"play: [{{tell: others.hand, whether: card.value > 2}}, {WAIT}]"),
        hand=HANDS,
    )
    assert set(map(frozenset, imagined(state, "hand", 1))) == {frozenset(HANDS[1])}


def test_copies_of_a_card_cannot_be_told_apart(tmp_path):
    cards = (
        "cards: [{name: Coin, color: red, value: 1, copies: 3}, {name: "
        "Gem, color: red, value: 2, copies: 3}]"
    )
    steps = (
        "[{move: hand, to: next_player.hand}, "
        f"{{choose: 1, from: hand, to: row, by: others}}, {WAIT}]"
    )
    worlds = []
    for slot in (0, 1):  # their own Coin, or the one that they were given
        state = laid(tiny(tmp_path, f"{cards}\nplay: {steps}"), hand={0: ["Coin"], 1: ["Coin"]})
        state.play(1, state.moves(1)[slot])
        worlds.append(imagined(state, "hand", 1))
    assert worlds[0] == worlds[1] and set(worlds[0]) == {("Coin",), ("Gem",)}


def test_unknown_cards_are_dealt_evenly(tmp_path):
    state = laid(tiny(tmp_path, f"play: {WAIT}"), hand={0: ["red 1", "red 2"], 1: ["blue 1"]})
    counts = Counter(imagined(state, "hand", 1, worlds=600))
    assert len(counts) == 6 and all(65 < count < 135 for count in counts.values())


def test_a_forgotten_card_can_be_anywhere(tmp_path):
    state = laid(
        tiny(tmp_path, f"play: [{{conceal: row}}, {WAIT}]"), row=["red 1"], hand={1: ["red 2"]}
    )
    assert set(imagined(state, "row")) == {("red 1",)}
    worlds = (state.resample(0, seed, forgets=lambda *_: True) for seed in range(20))
    assert len({names_in(world, "row")[0] for world in worlds}) > 1


def test_another_seats_secret_variable_is_neither_told_nor_kept(tmp_path):
    sections = (
        "variables: {bid: {per: player, seen_by: owner, range: 0-3}}\nplay: "
        f"[{{choose: 1, from: 0-3, as: bid, by: everyone}}, {WAIT}]"
    )
    state = laid(tiny(tmp_path, sections))
    pick(state, 1, 3)
    assert state.view(0)["variables"]["bid"] == [1, None] and "3" not in "".join(said(state, 0))
    bids = {tuple(state.resample(0, seed).view("all")["variables"]["bid"]) for seed in range(40)}
    assert bids == {(1, 0), (1, 1), (1, 2), (1, 3)}


def test_a_number_worked_out_from_a_hand_is_worked_out_again_for_others(tmp_path):
    steps = f"[{{let: {{total: sum(hand.value)}}}}, {WAIT}, {{set: {{points: total}}}}]"
    state = laid(tiny(tmp_path, f"play: {steps}"), hand=HANDS)
    worlds = [state.resample(seat, 1) for seat in (0, 1)]
    for world in worlds:
        pick(world, 1)
    hand = [int(name[-1]) for name in names_in(worlds[1], "hand", 0)]
    assert [world.scores[0] for world in worlds] == [3, sum(hand)]


def test_a_sealed_choice_is_made_again_in_each_world(tmp_path):
    state = laid(tiny(tmp_path, "play: {together: {choose: 1, from: 1-3, as: points}}"))
    pick(state, 3, seat=1)
    scores = set()
    for seed in range(30):
        world = state.resample(0, seed)
        assert world.waiting == [0]
        pick(world, 1)
        scores.add(world.scores[1])
    assert scores == {1, 2, 3}


def test_a_resampled_game_starts_a_record_that_replays():
    state = tabletop.load("draft").start(3, seed=123456789)
    world = state.resample(1, seed=2)
    world.play(world.waiting[0], world.moves(world.waiting[0])[0])
    again = tabletop.replay(world.record())
    assert (again.view("all"), again.log(1)) == (world.view("all"), world.log(1))
    assert "123456789" not in str(world.record())


@pytest.mark.parametrize("seat", [-1, 2, "1", 1.5])
def test_a_seat_that_is_not_there_sees_nothing(seat):
    state = tabletop.load("draft").start(2, seed=1)
    with pytest.raises(tabletop.UsageError):
        state.view(seat)
    assert state.moves(seat) == []
