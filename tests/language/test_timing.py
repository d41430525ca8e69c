"""Lasting changes, triggers on turns and phases, `instead`, and attachments."""

import pytest

from support.tiny_games import fails, laid, names_in, pick, refused, sayings, tiny, told
from tabletop.checking.lints import lint


def test_changes_wear_off_when_the_turn_or_the_round_ends(tmp_path):
    rules = """
variables: {mood: {holds: color, start: red}}
play:
  - take_turns: clockwise
    rounds: 2
    do:
      - say: "{n} {first(row).value} {mood}"
      - {add: {first(row).value: 5}, lasts: turn}
      - {add: {first(row).value: 1}}
      - {add: {n: 10}, lasts: round}
      - {set: {mood: blue}, lasts: round}
  - say: "{n} {first(row).value} {mood}"
"""
    assert told(tmp_path, rules, row=["red 1"]) == [
        "0 1 red",
        "10 2 blue",
        "0 3 red",
        "10 4 blue",
        "0 5 red",
    ]


def test_a_change_wears_off_however_its_phase_is_left(tmp_path):
    rules = """
play:
  - phase: Day
    do:
      - phase: Fight
        do:
          take_turns: clockwise
          do: [{add: {n: 1}, lasts: Fight}, {add: {points: 1}, lasts: turn}, {end: Day}]
  - say: "{n} {points}"
"""
    assert told(tmp_path, rules) == ["0 0"]


def test_triggers_fire_as_turns_rounds_and_phases_start_and_end(tmp_path):
    rules = """
triggers:
  - {starts: turn, do: {say: "({seat}"}}
  - {ends: turn, do: {say: "{seat})"}}
  - {starts: round, do: {say: "["}}
  - {ends: round, do: {say: "]"}}
  - {starts: Day, do: {say: Dawn}}
  - {ends: Day, do: {say: Dusk}}
play:
  - phase: Day
    do:
      take_turns: clockwise
      do: [{give_turn: you, if: turn == 2}, {end: turns, if: turn == 4}]
"""
    assert " ".join(told(tmp_path, rules)) == "Dawn [ (1 1) (2 2) (2 2) ] [ (1 1) ] Dusk"


def test_instead_replaces_a_move_and_not_its_own(tmp_path):
    rules = """
triggers:
  - {enters: won, if: card.color == red, instead: [{move: card, to: next_player.won}]}
  - {enters: won, do: {add: {points: 1}}}
play: [{move: row, to: won}]
"""
    state = laid(tiny(tmp_path, rules), row=["red 1", "blue 2"])
    assert (names_in(state, "won", 0), names_in(state, "won", 1)) == (["blue 2"], ["red 1"])
    assert state.view(0)["variables"]["points"] == [1, 1]


def test_instead_replaces_a_change(tmp_path):
    rules = """
triggers: [{changes: points, if: new < old, instead: {set: {points: new + 1}}}]
play: [{add: {points: 5}}, {subtract: {points: 3}}, {say: "{points}"}]
"""
    assert told(tmp_path, rules) == ["3"]


HOSTS = "zones: {field: {per: player, seen_by: everyone, attachments: true}}\n"
ATTACH = "{attach: row, to: first(field)}"


def test_attachments_follow_their_host_and_come_loose_where_none_can_be(tmp_path):
    play = f"""
play:
  - {ATTACH}
  - {{move: first(field), to: next_player.field}}
  - say: "{{sum(next_player.field.attachments.value)}} on {{first(attached).host}}"
  - {{may: Wait, do: []}}
  - {{move: next_player.field, to: won}}
"""
    state = laid(tiny(tmp_path, HOSTS + play), field={0: ["red 4"]}, row=["blue 1", "blue 2"])
    assert sayings(state)[-1] == "3 on red 4"
    attached = next(zone for zone in state.view(1)["zones"] if zone["name"] == "attached")
    assert [card["host"] for card in attached["cards"]] == [["field", 1, 0]] * 2
    state.play(0, state.moves(0)[0])
    assert names_in(state, "won", 0) == ["red 4", "blue 1", "blue 2"]
    assert not any("host" in card for zone in state.view(0)["zones"] for card in zone["cards"])


def test_nothing_is_attached_to_a_card_where_none_can_be(tmp_path):
    play = "play: [{attach: top(deck), to: bottom(deck)}]"
    assert fails(tmp_path, HOSTS + play) == "nothing can be attached to this card"


@pytest.mark.parametrize(
    ("sections", "message"),
    [
        ("play: [{add: {n: 1}, lasts: tern}]", 'no turn, round or phase is called "tern"'),
        ("play: [{phase: Day}, {add: {n: 1}, lasts: Day}]", 'the phase "Day" has no end'),
        ("triggers: [{starts: Night, do: []}]", 'no turn, round or phase is called "Night"'),
        ("triggers: [{starts: turn, instead: []}]", "only a move or a change can be replaced"),
        ("triggers: [{enters: row}]", 'needs "do"'),
        ("play: [{attach: row, to: top(row)}]", "no zone allows attachments"),
        ("zones: {x: {seen_by: nobody, attachments: true}}", "everyone can follow"),
    ],
)
def test_a_mistake_about_timing_is_refused(tmp_path, sections, message):
    assert message in refused(tmp_path, sections)[0]


def test_a_zone_that_only_an_instead_uses_is_not_called_unused(tmp_path):
    rules = """
triggers: [{enters: row, instead: {move: card, to: won}}]
play: [{draw: 1, from: deck, to: hand}, {move: hand, to: row}]
"""
    assert lint(tiny(tmp_path, rules).ruleset) == []


def test_changes_last_until_the_next_turn_of_each_who_made_one(tmp_path):
    rules = """
variables: {curfew: false}
play:
  - take_turns: clockwise
    rounds: 2
    do:
      - say: "{n} {curfew}"
      - {if: turn <= 2, add: {n: seat}, lasts: until your next turn}
      - {if: turn <= 2, set: {curfew: true}, lasts: until your next turn}
"""
    assert told(tmp_path, rules, 3) == ["0 no", "1 yes", "3 yes", "2 yes", "0 no", "0 no"]


def test_an_option_can_be_limited_in_each_turn(tmp_path):
    rules = """
play:
  - take_turns: clockwise
    rounds: 2
    do: {repeat: 3, do: {may: Dig, limit: 2 per turn, do: {add: {points: 1}}}}
"""
    state = tiny(tmp_path, rules).start(2)
    pick(state, *["Dig"] * 8)
    assert (state.over, state.scores) == (True, [4, 4])


def test_instead_can_send_an_attachment_elsewhere_than_its_host(tmp_path):
    play = f"""
triggers: [{{enters: won, if: card.value == 1, instead: {{move: card, to: hand}}}}]
play: [{ATTACH}, {{move: field, to: won}}]
"""
    state = laid(tiny(tmp_path, HOSTS + play), field={0: ["red 4"]}, row=["blue 1", "blue 2"])
    assert (names_in(state, "won", 0), names_in(state, "hand", 0)) == (
        ["red 4", "blue 2"],
        ["blue 1"],
    )
