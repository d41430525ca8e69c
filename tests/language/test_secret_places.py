"""Where a card lies never decides whether a player is asked, unless all can follow the card."""

import pytest

from support.both_backends import play_both
from support.tiny_games import laid, pick, tiny
from tabletop.backends import c as native
from tabletop.loading import load_stored

RULES = """
players: 2
variables:
  hoard: {per: player, seen_by: owner, range: 0-9}
cards:
  - {every: {color: all, value: 1-4}, name: "{color} {value}"}
  - name: Idol
    color: red
    value: 0
    ability:
      - {text: Looks., when: look, do: {either: [{option: Boast, if: that in row}]}}
      - {text: Points., when: point, do: {resolve: look, from: this, about: ABOUT}}
      - {text: Apes., when: ape, do: {copy: shelf}}
  - name: Stone
    color: red
    value: 0
    ability: {text: Sits., when: ape, do: {either: [{option: Boast, if: that in row}]}}
zones:
  deck: {seen_by: nobody, starts_with: cards}
  row: {seen_by: everyone, starts_with: card.name == Idol}
  shelf: {seen_by: everyone, starts_with: card.name == Stone}
  grid: {seen_by: nobody, layout: row}
  bin: {seen_by: nobody}
setup: [{shuffle: deck}, {deal: 2, from: deck, to: hand}, {draw: 2, from: deck, to: grid}]
play:
  - set: {hoard: count(c for c in hand if c.value == 1)}
  - do: [STEPS]
  - {by: next_player, may: Go on, do: {add: {n: 1}}}
  - {resolve: look, from: won}
  - {resolve: point, from: won}
  - {resolve: ape, from: won}
"""
WITH_AN_ACE, WITHOUT = ["red 1", "red 2"], ["red 3", "red 2"]
SECRET_CARD = "top(row) if hoard else top(shelf)"


def boast(test):
    return f"{{either: [{{option: Boast, if: '{test}'}}]}}"


@pytest.fixture
def game_of(tmp_path):
    def load(steps, about="this"):
        return tiny(tmp_path, RULES.replace("STEPS", steps).replace("ABOUT", about))

    return load


def holding(game, hand):
    return laid(game, hand={0: hand, 1: ["blue 3", "blue 4"]}, grid=["blue 1", "blue 2"])


def after(game, *places):
    """The game once the first player has picked the cards that are offered at these places."""
    state = holding(game, WITHOUT)
    for place in places:
        state.play(0, state.moves(0)[place])
    return state


def first_edition(game):
    return load_stored({key: part for key, part in game.stored.items() if key != "edition"}, ())


def assert_only_one_can_act(lucky, unlucky):
    assert lucky.waiting == unlucky.waiting == [0]
    assert [move.kind for move in unlucky.moves(0)] == ["pass"]
    assert lucky.moves(0)[0].kind != "pass"
    assert (lucky.view(1), lucky.log(1)) == (unlucky.view(1), unlucky.log(1))


BY_A_SECRET = {
    "let in a do": f"{{if: hoard, do: {{let: {{able: true}}}}}}, {boast('able')}",
    "a list": f"{{if: hoard, do: {{let: {{able: row}}}}}}, {boast('able')}",
    "two deep": f"{{if: true, do: {{if: hoard, let: {{able: true}}}}}}, {boast('able')}",
    "by": f"{{by: '[p for p in [you] if hoard]', let: {{able: true}}}}, {boast('able')}",
    "an earlier player": f"{{by: everyone, if: seat == 1 and hoard, let: {{able: true}}}}, "
    f"{boast('able')}",
    "that": f"{{resolve: look, from: row, about: {SECRET_CARD}}}",
    "that, from an ability": "{resolve: point, from: row}",
    "that, in a copy": f"{{resolve: ape, from: row, about: {SECRET_CARD}}}",
    "a count": "{choose: hoard, from: row, to: won}",
}


@pytest.mark.parametrize("name", BY_A_SECRET)
def test_a_player_is_asked_whatever_a_secret_gave(game_of, name):
    game = game_of(BY_A_SECRET[name], SECRET_CARD)
    assert_only_one_can_act(holding(game, WITH_AN_ACE), holding(game, WITHOUT))
    assert holding(first_edition(game), WITHOUT).waiting == [1]


def test_a_secret_count_of_nothing_is_passed_once(game_of):
    state = holding(game_of(BY_A_SECRET["a count"]), WITHOUT)
    pick(state, state.moves(0)[0].value)
    assert state.waiting == [1]


def test_a_sealed_count_of_nothing_takes_nothing(game_of):
    game = game_of("{together: {choose: hoard, from: hand, to: won}, by: you}")
    assert_only_one_can_act(holding(game, WITH_AN_ACE), holding(game, WITHOUT))


NAMED = "{choose: 1, from: hand, as: mine}"
BINNED = f"{NAMED}, {{choose: 1, from: hand, to: bin}}"
PLAYED = f"{NAMED}, {{choose: 1, from: hand, to: won}}"
TAKEN = "{let: {mine: top(row)}}, {move: mine, to: hand}"
# Each has the picks after which the test holds, and those after which it does not.
PLACES = {
    "position": (NAMED, "position(mine) == 1", [0], [1]),
    "before": (NAMED, "count(before(mine)) == 0", [0], [1]),
    "==": (NAMED, "first(hand) == mine", [0], [1]),
    "in": (BINNED, "mine in bin", [0, 0], [1, 0]),
    "in a list": (BINNED, "mine in [top(bin)]", [0, 0], [1, 0]),
    "owner": (BINNED, "mine.owner == none", [0, 0], [1, 0]),
    "in, face up": (PLAYED, "mine in hand", [1, 0], [0, 0]),
    "face_up": (PLAYED, "not mine.face_up", [1, 0], [0, 0]),
    "zone_of": (f"{TAKEN}, {PLAYED}", "count(zone_of(mine)) == 2", [1, 0], [0, 0]),
    "played_by": (
        f"{NAMED}, {{by: next_player, move: first(next_player.hand), to: bin}}",
        "mine.played_by == next_player",
        [0],
        [1],
    ),
    "a card that all saw": (
        f"{TAKEN}, {{choose: 1, from: hand, to: grid}}",
        "mine in hand",
        [0],
        [2],
    ),
}


@pytest.mark.parametrize("name", PLACES)
def test_a_player_is_asked_wherever_a_hidden_card_lies(game_of, name):
    steps, test, lucky, unlucky = PLACES[name]
    game = game_of(f"{steps}, {boast(test)}")
    assert_only_one_can_act(after(game, *lucky), after(game, *unlucky))
    assert after(first_edition(game), *unlucky).waiting == [1]


def test_the_place_of_a_face_up_card_in_a_hand_is_secret(game_of):
    test = "any(c.face_up and position(c) == 1 for c in hand)"
    game = game_of(f"{{move: row, to: hand, face: up, at: 2 - hoard}}, {boast(test)}")
    assert_only_one_can_act(holding(game, WITH_AN_ACE), holding(game, WITHOUT))


@pytest.mark.parametrize(
    "steps",
    [
        f"{{if: n and hoard, do: {{let: {{able: hoard}}}}}}, {boast('able')}",
        "{resolve: look, from: row, about: top(shelf)}",
        "{resolve: look, from: row, about: top(row) if n and hoard else top(shelf)}",
        "{choose: hoard if n else 0, from: row}",
        "{choose: hoard, from: won}",
        "{choose: 1, from: grid, where: position(card) > 2 or card.owner == you}",
        "{choose: 1, from: hand, where: card in row}",
        f"{{let: {{mine: top(row)}}}}, {boast('position(mine) > 1 or mine in hand')}",
        boast("count(adjacent(first(grid))) > 1"),
    ],
)
def test_what_all_can_follow_skips_the_question(game_of, steps):
    assert holding(game_of(steps), WITHOUT).waiting == [1]


@pytest.mark.parametrize(
    "steps", [*BY_A_SECRET.values(), f"{NAMED}, {boast('position(mine) == 1')}"]
)
def test_both_back_ends_ask_alike(game_of, steps):
    game = game_of(steps, SECRET_CARD)
    if native.choose(game, 2, "auto") is None:
        pytest.skip("no C compiler")
    assert min(play_both(game, 2, seed).moves for seed in range(12)) >= 2
