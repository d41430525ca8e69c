"""Abilities of hidden cards that wait: `waits`, `resolve_waiting` and `stop_waiting`."""

import pytest

from support.tiny_games import laid, names_in, refused, sayings, tiny

CARDS = """
cards:
  - {name: Plain, color: red, value: 1, copies: 2}
  - {every: {value: 1-3}, color: red, name: "Bell {value}",
     ability: {text: Rings., when: dawn, do: {say: "{you.seat}: {this}"}}}
  - {name: Broom, color: red, value: 1,
     ability: {text: Sweeps., when: dawn, do: {move: hand, to: won}}}
"""
WAIT = "{resolve: dawn, from: hand + row, waits: true}"
RUN = "{resolve_waiting: dawn, from: players.hand}"


def played(folder, *steps, **zones):
    return laid(tiny(folder, f"{CARDS}play: [{', '.join(steps)}]"), **zones)


@pytest.mark.parametrize("order", ["listed", "any"])
def test_a_seen_card_acts_at_once_and_a_hidden_one_later_and_only_once(tmp_path, order):
    wait = WAIT.replace("}", f", order: {order}}}")
    state = played(tmp_path, wait, "{say: Later}", RUN, RUN, hand={0: ["Bell 1"]}, row=["Bell 2"])
    assert sayings(state) == ["1: Bell 2", "Later", "1: Bell 1"]


def test_every_card_that_waited_is_turned_up_and_no_other(tmp_path):
    state = played(tmp_path, WAIT, RUN, hand={0: ["Plain"], 1: ["Bell 1"]})
    assert names_in(state, "hand", 0, viewer=None) == ["Plain"]
    assert names_in(state, "hand", 1, viewer=None) == ["?"]


def test_each_runs_for_the_player_that_it_was_for_in_turn_order(tmp_path):
    wait = "{resolve: dawn, from: next_player.hand, waits: true, by: everyone}"
    state = played(tmp_path, wait, RUN, hand={0: ["Bell 1", "Bell 2"], 1: ["Bell 3"]})
    assert sayings(state) == ["1: Bell 3", "2: Bell 1", "2: Bell 2"]


def test_a_card_that_leaves_before_its_turn_does_not_run(tmp_path):
    state = played(tmp_path, WAIT, RUN, hand={0: ["Bell 1", "Broom", "Bell 2"]})
    assert sayings(state) == ["1: Bell 1"]


@pytest.mark.parametrize(
    ("step", "rang"),
    [("{stop_waiting: dawn, from: top(hand)}", ["1: Bell 1"]), ("{shuffle: hand}", [])],
)
def test_waiting_can_be_stopped(tmp_path, step, rang):
    assert sayings(played(tmp_path, WAIT, step, RUN, hand={0: ["Bell 1", "Bell 2"]})) == rang


def test_nothing_is_turned_up_for_a_moment_that_no_card_has(tmp_path):
    steps = WAIT.replace("dawn", "dusk"), RUN.replace("dawn", "dusk"), "{resolve: dawn, from: row}"
    assert names_in(played(tmp_path, *steps, hand={0: ["Bell 1"]}), "hand", 0, None) == ["?"]


@pytest.mark.parametrize(
    ("step", "message"),
    [
        ("{resolve_waiting: [dawn, dwan], from: hand}", 'the rules never resolve "dwan"'),
        ("{stop_waiting: dawn, from: players}", "this is a list of player values"),
        ("{resolve: dawn, from: hand, waits: true, about: top(row)}", "an ability that waits"),
    ],
)
def test_mistakes(tmp_path, step, message):
    (found,) = refused(tmp_path, f"{CARDS}play: [{WAIT}, {step}]")
    assert found.startswith(message)
