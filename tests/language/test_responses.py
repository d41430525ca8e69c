"""Proposals: responses on a stack, targets, blocks and challenges."""

import pytest

from support.tiny_games import fails, labels, laid, names_in, pick, refused, sayings, tiny
from tabletop.engine.game import referee_of

DUEL = """
traits: {quick: truth}
zones: {stack: {seen_by: everyone}}
cards:
  - {name: Boar, copies: 2}
  - name: Snare
    quick: true
    ability: {text: Take a beast., when: cast, target: row, do: {move: target, to: won}}
  - name: Scare
    quick: true
    ability: {text: Bury a beast., when: cast, target: row, do: {move: target, to: box}}
  - name: Hush
    quick: true
    copies: 2
    ability: {text: Stop a spell., when: cast, target: stack, do: {move: target, to: box}}
  - name: Gift
    ability: {text: Give a point., when: cast, target: players, do: {add: {target.points: 1}}}
play:
  - choose: 1
    from: hand
    able_to: cast
    do:
      propose: card
      stack: stack
      when: cast
      answers: {choose: 1, from: hand, where: card.quick, able_to: cast}
      then: {move: card, to: box if card.quick else row}
"""


def test_a_card_with_nothing_to_aim_at_is_not_offered(tmp_path):
    game, hand = tiny(tmp_path, DUEL), {0: ["Snare", "Hush", "Boar"]}
    assert labels(laid(game, hand=hand)) == ["Boar"]
    assert labels(laid(game, hand=hand, row=["Boar"])) == ["Snare", "Boar"]


def test_responses_are_settled_last_in_first_out(tmp_path):
    hands = {0: ["Snare", "Hush", "Gift"], 1: ["Hush", "Boar"]}
    state = laid(tiny(tmp_path, DUEL), hand=hands, row=["Boar"])
    pick(state, "Snare", "Boar")
    assert state.view(1)["prompt"] == "Respond to Snare?"
    pick(state, "Hush", "Snare", "Hush", "Hush")
    assert names_in(state, "stack") == ["Snare", "Hush", "Hush"]
    pick(state, "Pass")
    assert names_in(state, "stack") == ["Snare"]
    pick(state, "Pass")
    assert names_in(state, "won", 0) == ["Boar"]


def test_an_ability_whose_target_has_gone_does_nothing(tmp_path):
    state = laid(tiny(tmp_path, DUEL), hand={0: ["Snare"], 1: ["Scare"]}, row=["Boar"])
    pick(state, "Snare", "Boar", "Scare", "Boar")
    assert sayings(state) == ["Snare has lost its target"]
    assert names_in(state, "won", 0) == names_in(state, "row") == []


def test_a_player_can_be_a_target(tmp_path):
    state = laid(tiny(tmp_path, DUEL), hand={0: ["Gift"]})
    pick(state, "Gift", 1)
    assert state.view(0)["variables"]["points"] == [0, 1]


def test_being_asked_to_respond_tells_nothing_about_a_hand(tmp_path):
    game, seen = tiny(tmp_path, DUEL), []
    for held in ("Hush", "Gift"):
        state = laid(game, hand={0: ["Boar"], 1: [held]})
        pick(state, "Boar")
        asked = state.view(0)
        pick(state, "Pass")
        seen.append((asked, state.view(0), state.log(0)))
    assert seen[0] == seen[1]
    assert seen[0][0]["waiting"] == [1]


BLUFF = """
play:
  - propose: "{you} claims a point"
    answers:
      - {option: Object, do: {end: proposal}}
      - option: Block
        do:
          propose: "{you} blocks {proposer}"
          answers: {option: Doubt, do: {end: proposal}}
          then: {end: proposal}
    then: {add: {points: 1}}
"""


@pytest.mark.parametrize(
    ("moves", "points"),
    [
        (["Pass", "Pass"], 1),
        (["Pass", "Object"], 0),
        (["Block", "Pass", "Pass"], 0),
        (["Block", "Pass", "Doubt"], 1),
    ],
)
def test_a_claim_stands_unless_it_is_stopped_and_a_block_can_be_doubted(tmp_path, moves, points):
    state = tiny(tmp_path, BLUFF).start(3)
    pick(state, *moves)
    assert state.over
    assert state.view(0)["variables"]["points"] == [points, 0, 0]


ON_STACK = "zones: {stack: {seen_by: everyone}}\nplay: [{propose: top(deck), stack: stack, "


def test_a_chain_without_end_is_an_error(tmp_path):
    rules = ON_STACK + "answers: {option: Again}, then: {move: card, to: box}}]"
    assert "gone past 200 answers" in fails(tmp_path, rules, *["Again"] * 201)


def test_a_card_that_is_left_on_the_stack_is_an_error(tmp_path):
    rules = ON_STACK + "answers: {option: Again}}]"
    assert fails(tmp_path, rules, "Pass") == "the card is still on the stack"


@pytest.mark.parametrize(
    ("sections", "message"),
    [
        (DUEL.replace("able_to: cast}", "able_to: cost}"), 'the rules never resolve "cost"'),
        (DUEL.replace("target: players", "target: 3"), "where cards or players are needed"),
        (DUEL.replace("stack: stack", "stack: hand"), "a stack must be seen by everyone"),
    ],
)
def test_a_mistake_about_responses_is_refused(tmp_path, sections, message):
    assert message in refused(tmp_path, sections)[0]


def test_an_option_beside_a_pick_holds_no_secret_while_it_asks_again(tmp_path):
    play = "play: [{either: [{option: A, do: {may: Wait, do: []}}, {choose: 1, from: others}]}]"
    state = tiny(tmp_path, play).start(2)
    pick(state, "A")
    assert not referee_of(state).history.trace().now.lost


def test_an_answer_can_change_a_target_which_lies_in_a_family(tmp_path):
    rules = DUEL.replace("target: row", "target: lane").replace(
        "zones: {", "zones: {lane: {count: 2, seen_by: everyone}, "
    )
    turn = '{option: Turn, limit: 1 per game, do: {set: {proposal.aimed_at: "top(lane[2])"}}}'
    rules = rules.replace("{choose: 1, from: hand, where: card.quick, able_to: cast}", turn)
    lanes = {"lane[1]": ["Boar"], "lane[2]": ["Gift"]}
    state = laid(tiny(tmp_path, rules), hand={0: ["Snare"]}, **lanes)
    pick(state, "Snare", "Boar", "Turn")
    assert names_in(state, "won", 0) == ["Gift"]
