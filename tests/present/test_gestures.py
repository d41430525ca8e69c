"""Which picks make one gesture, and which moves need no asking."""

import pytest

import tabletop
from support import at_a_table
from support.tiny_games import laid, tiny
from tabletop import IllegalMove, Match
from tabletop.engine.knowledge.tracer import Tracer
from tabletop.present.actions import actions_of, keys_for_numbers
from tabletop.present.gestures import Gesture

HANDS = {"hand": {0: ["red 1", "red 2", "red 3", "blue 4"], 1: ["blue 1", "blue 2"]}}


def table(folder, steps):
    return laid(
        tiny(folder, f"tabletop: 2\nplay: [{steps}, {{by: next_player, choose: 1, from: 1-2}}]"),
        **HANDS,
    )


def picking(gesture, *values):
    for value in values:
        gesture.pick(next(m for m in gesture.state.moves(gesture.seat) if m.value == value))
    return gesture


@pytest.mark.parametrize(
    "step", ["{choose: 3, from: hand, to: row}", "{together: {choose: 3, from: hand, to: row}}"]
)
def test_any_pick_of_several_can_be_taken_back_and_nothing_is_played(tmp_path, step):
    state = table(tmp_path, step)
    gesture = picking(Gesture(state, 0), "red 1", "red 2", "red 3")
    assert gesture.is_complete and state.record()["moves"] == []
    gesture.take_back(0)
    assert not gesture.is_complete
    assert picking(gesture, "blue 4").summary == "red 2, red 3 and blue 4"
    (match := Match(state, ["human"] * 2)).submit_all(0, gesture.moves)
    assert len(match.state.record()["moves"]) == 3


def test_a_card_and_its_target_are_one_gesture_and_one_undo(tmp_path):
    state = table(
        tmp_path, "{choose: 1, from: hand, to: row, do: {choose: 1, from: hand, to: won}}"
    )
    gesture = picking(Gesture(state, 0), "red 1")
    assert not gesture.is_complete and picking(gesture, "red 2").is_complete
    match = Match(state, ["human", "random"], pace=9, clock=lambda: 0.0)
    match.submit_all(0, gesture.moves)
    match.undo(0)
    assert match.state.record()["moves"] == []


@pytest.mark.parametrize(
    "news",
    [
        "{draw: 1, from: deck, to: hand}",
        "{roll: 1-6, as: n}",
        "{peek: next_player.hand}",
        "{set: {n: sum(next_player.hand.value)}}",
        "{if: sum(next_player.hand.value) > 2, do: {add: {points: 1}}}",
    ],
)
def test_a_gesture_ends_before_it_would_show_anything_new(tmp_path, news):
    steps = f"{{choose: 1, from: hand, to: row, do: [{news}, {{choose: 1, from: hand, to: won}}]}}"
    state = table(tmp_path, steps)
    gesture = picking(Gesture(state, 0), "red 1")
    assert gesture.is_complete and gesture.state.view(0) == state.view(0)


def test_a_gesture_does_not_run_on_into_the_players_own_turn():
    state = tabletop.load("draft").start(2, 1)
    while state.view(seat := state.waiting[0])["prompt"] != "Take a card":
        state.play(seat, state.moves(seat)[-1])
    (gesture := Gesture(state, seat)).pick(state.moves(seat)[0])
    assert gesture.is_complete


def test_a_pick_that_is_not_open_is_refused(tmp_path):
    with pytest.raises(IllegalMove):
        Gesture(table(tmp_path, "{choose: 1, from: hand, to: row}"), 1).pick("anything")


@pytest.mark.parametrize(
    ("step", "is_skipped"),
    [
        ("{choose: 1, from: 3-3}", True),
        ("{choose: 1, from: 3-4}", False),
        ("{choose: 1, from: hand, where: card.color == blue, to: row}", False),
        ("{may: Answer, if: count(hand) > 9, do: []}, {choose: 1, from: 3-3}", True),
        ("{choose: 1, from: hand, where: card.value > 9, optional: true}", False),
        ("{draw: 3, from: hand, to: won}, {choose: 1, from: hand, to: row}", True),
    ],
)
def test_a_move_is_skipped_only_if_all_know_that_it_is_forced(tmp_path, step, is_skipped):
    state = table(tmp_path, step)
    assert state.waiting == [0] and at_a_table.skipped(state) == [0] * is_skipped
    match = Match(state.copy(), ["human"] * 2, skips_forced=True)
    assert len(match.tick()) == is_skipped
    assert not Match(state, ["human"] * 2).tick()


def test_numbers_are_typed_as_themselves_and_other_moves_get_letters(tmp_path):
    state = table(tmp_path, "{choose: 1, from: 4-20, optional: true}")
    keys = {key: move.value for move, key in keys_for_numbers(state.moves(0)).items()}
    assert keys["10"] == 10 and keys["a"] == "Pass" and "1" not in keys


def test_an_option_that_draws_points_at_its_pile_and_a_limit_shows_its_uses(tmp_path):
    steps = """{either: [{option: Draw, do: {draw: 1, from: deck, to: hand}},
        {option: Wait, limit: 2 per game, do: []}]}"""
    draw, wait = actions_of(table(tmp_path, steps), 0)
    assert (draw.pile[0], draw.note, wait.pile, wait.note) == ("deck", "", None, " (2 left)")


def test_looking_ahead_does_not_go_over_the_whole_game_each_time(monkeypatch):
    state, steps, advance = tabletop.load("draft").start(4, 1), [], Tracer.advance
    monkeypatch.setattr(Tracer, "advance", lambda *given: steps.append(1) or advance(*given))
    while len(state.record()["moves"]) < 36:
        gesture = Gesture(state, seat := state.waiting[0])
        while not gesture.is_complete:
            gesture.pick(gesture.state.moves(seat)[-1])
        for move in gesture.moves:
            state.play(seat, move)
    assert 0 < len(steps) < 3 * 36
