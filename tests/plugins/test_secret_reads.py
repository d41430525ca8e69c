"""What a plugin's function reads of the table is as secret as if the rules had read it."""

import pytest

from support.both_backends import play_both
from support.tiny_games import labels, laid, pick, tiny
from tabletop.backends import c as native
from tabletop.backends.python import events as ev
from tabletop.engine.game import referee_of

PLUGIN = """
from tabletop import Function, hookimpl
TABLETOP_API = 1

def aces_in(zone):
    return lambda table: sum(card.value == 1 for card in table.zone(zone))

@hookimpl
def tabletop_functions():
    return [
        Function("aces", (), aces_in("hand")),
        Function("open_aces", (), aces_in("won")),
        Function("told_aces", (), aces_in("hand"), public=True),
        Function("held", (), lambda table: len(table.zone("hand"))),
        Function("stash", (), lambda table: table.variable("hoard")),
        Function("tally", (), lambda table: table.variable("points")),
        Function("marks", (), lambda table: sum(card.mark for card in table.zone("won"))),
        Function("chips", (), lambda table: sum(card.chip for card in table.zone("hand"))),
        Function("worth", ("card",), lambda table, card: card.value),
        Function("told_worth", ("card",), lambda table, card: card.value, public=True),
    ]
"""
RULES = """
players: 2
variables:
  hoard: {per: player, seen_by: owner, range: 0-9}
  mark: {per: card, seen_by: nobody, range: 0-9}
  chip: {per: card}
setup: [{shuffle: deck}, {deal: 2, from: deck, to: hand}, {deal: 1, from: deck, to: won}]
play: [STEPS, {by: next_player, may: Go on, do: {add: {n: 1}}}]
"""
BOAST = "{option: Boast, if: 'TEST', do: {add: {points: 1}}}"
STEPS = {
    "either": f"{{either: [{BOAST}]}}",
    "where": "{choose: 1, from: won, where: 'TEST', to: row, optional: true}",
    "let": f"{{let: {{able: 'TEST'}}}}, {{either: [{BOAST.replace('TEST', 'able')}]}}",
}
WITH_AN_ACE, WITHOUT = ["red 1", "red 2"], ["red 3", "red 2"]


@pytest.fixture
def game_of(tmp_path):
    (tmp_path / "reads.py").write_text(PLUGIN)

    def load(steps, test=""):
        rules = RULES.replace("STEPS", steps.replace("TEST", test))
        return tiny(tmp_path, rules, plugins=[tmp_path / "reads.py"])

    return load


def holding(game, hand):
    return laid(game, hand={0: hand}, won={0: ["blue 4"]})


def events(state, kind):
    return [event for event in referee_of(state).history.events if isinstance(event, kind)]


@pytest.mark.parametrize("step", STEPS)
@pytest.mark.parametrize("test", ["aces() > 0", "stash() > 0", "marks() > 0"])
def test_a_player_is_asked_whatever_the_secret_is(game_of, step, test):
    game = game_of(STEPS[step], test)
    lucky, unlucky = holding(game, WITH_AN_ACE), holding(game, WITHOUT)
    assert unlucky.waiting == [0]
    assert [move.kind for move in unlucky.moves(0)] == ["pass"]
    assert (lucky.view(1), lucky.log(1)) == (unlucky.view(1), unlucky.log(1))


@pytest.mark.parametrize("step", STEPS)
@pytest.mark.parametrize(
    "test", ["open_aces() > 0", "held() > 2", "tally() > 0", "chips() > 0", "told_aces() > 0"]
)
def test_a_question_is_skipped_for_a_public_reason(game_of, step, test):
    assert holding(game_of(STEPS[step], test), WITHOUT).waiting == [1]


@pytest.mark.parametrize(("function", "asked"), [("worth", 0), ("told_worth", 1)])
def test_a_card_that_is_given_is_read_unless_the_function_is_public(game_of, function, asked):
    game = game_of("{choose: 1, from: hand, where: 'TEST', to: row}", f"{function}(card) == 1")
    assert holding(game, WITHOUT).waiting == [asked]
    assert labels(holding(game, WITH_AN_ACE)) == ["red 1"]


@pytest.mark.parametrize(("function", "mixes"), [("aces", 1), ("open_aces", 0), ("told_aces", 0)])
def test_a_card_found_by_a_secret_does_not_show_where_in_the_pile_it_was(game_of, function, mixes):
    game = game_of("{move: 'TEST', to: row}", f"nth(deck, 1 + {function}())")
    state = laid(game, hand={0: WITHOUT}, deck=["blue 1", "blue 2", "blue 3"])
    assert len(events(state, ev.Mix)) == mixes


@pytest.mark.parametrize(("function", "lessons"), [("aces", 0), ("open_aces", 1)])
def test_a_pass_teaches_nothing_if_the_test_was_secret(game_of, function, lessons):
    step = "{choose: 1, from: hand, where: 'TEST', to: row}"
    state = holding(game_of(step, f"card.value > 3 + {function}()"), WITHOUT)
    pick(state, state.moves(0)[0].value)
    assert len(events(state, ev.Learn)) == lessons


@pytest.mark.parametrize("step", STEPS)
def test_both_back_ends_ask_alike(game_of, step):
    game = game_of(STEPS[step], "aces() > 0")
    if native.choose(game, 2, "auto") is None:
        pytest.skip("no C compiler")
    assert {play_both(game, 2, seed).moves for seed in range(12)} == {2}
