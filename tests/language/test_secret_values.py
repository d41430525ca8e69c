"""A value worked out from a secret never decides whether a player is asked."""

import pytest

from support.both_backends import play_both
from support.tiny_games import labels, laid, pick, tiny
from tabletop.backends import c as native
from tabletop.backends.python import events as ev
from tabletop.engine.game import referee_of
from tabletop.loading import load_stored

RULES = """
players: 2
formulas: [power, echo, boost(other)]
variables:
  hoard: {per: player, seen_by: owner, range: 0-9}
cards:
  - {every: {color: all, value: 1-4}, name: "{color} {value}"}
  - {name: Idol, color: red, value: 0, ability: {text: Shines., POWERS}}
  - {name: Stone, color: red, value: 0, ability: {text: Sits., power: 0}}
zones:
  deck: {seen_by: nobody}
  row: {seen_by: everyone, starts_with: card.name == Idol}
  pile: {seen_by: nobody, starts_with: cards}
procedures:
  boast_of(cards): {either: [{option: Boast, if: count(cards) > 0}]}
triggers: [TRIGGERS]
setup: [{shuffle: pile}, {deal: 2, from: pile, to: hand}]
play:
  - set: {hoard: ACES}
  - do: [STEPS]
  - {by: next_player, may: Go on, do: {add: {n: 1}}}
"""
ACES = "count(c for c in hand if c.value == 1)"
WITH_AN_ACE, WITHOUT = ["red 1", "red 2"], ["red 3", "red 2"]


def boast(test):
    return f"{{either: [{{option: Boast, if: '{test}', do: {{add: {{points: 1}}}}}}]}}"


def asking(test):
    return {
        "either": boast(test),
        "where": f"{{choose: 1, from: row, where: '{test}', to: won, optional: true}}",
        "let": f"{{let: {{able: '{test}'}}}}, {boast('able')}",
    }


STEPS = list(asking(""))
SECRET_FORMULAS = {
    "a hand": (f"power: {ACES}", "sum(row.power) > 0"),
    "a variable": ("power: hoard", "sum(row.power) > 0"),
    "bonus": ("bonus: hoard", "sum(row.bonus) > 0"),
    "a later formula": ("power: this.echo, echo: hoard", "sum(row.power) > 0"),
    "an earlier formula": ("power: hoard, echo: this.power", "sum(row.echo) > 0"),
    "itself": ("power: this.power + hoard", "sum(row.power) > 0"),
    "a further card": ("boost: other.value == 1", "any(boost(top(row), c) for c in hand)"),
}
SECRET_NAMES = {
    "for_each": f"{{for_each: '[{ACES}]', do: {boast('number > 0')}}}",
    "for_each value": f"{{for_each: hand.value, do: {boast('number == 1')}}}",
    "let under an if": f"{{let: {{able: true}}, if: hoard > 0}}, {boast('able')}",
    "for_each zone": f"{{for_each: '[row if hoard else won]', do: {boast('count(zone) > 0')}}}",
    "a procedure's zone": "{boast_of: row if hoard else won}",
    "at_least": "{choose: 2, at_least: 2 - hoard, from: row, such_that: true, to: won}",
    "roll": f"{{roll: '[{ACES}]', as: hoard}}, {boast('hoard > 0')}",
    "highest": f"{{let: {{best: lowest(hand.value)}}}}, {boast('best.value == 1')}",
}


@pytest.fixture
def game_of(tmp_path):
    def load(steps, powers="power: 0", triggers=""):
        rules = RULES.replace("STEPS", steps).replace("POWERS", powers).replace("ACES", ACES)
        return tiny(tmp_path, rules.replace("TRIGGERS", triggers))

    return load


def holding(game, hand, **zones):
    return laid(game, hand={0: hand, 1: ["blue 3", "blue 4"]}, **zones)


def assert_nothing_is_told(lucky, unlucky):
    assert lucky.waiting == unlucky.waiting == [0]
    assert [move.kind for move in unlucky.moves(0)] == ["pass"]
    assert labels(lucky) != labels(unlucky)
    assert (lucky.view(1), lucky.log(1)) == (unlucky.view(1), unlucky.log(1))


@pytest.mark.parametrize("step", STEPS)
@pytest.mark.parametrize("reads", SECRET_FORMULAS)
def test_a_player_is_asked_whatever_a_formula_read(game_of, step, reads):
    powers, test = SECRET_FORMULAS[reads]
    game = game_of(asking(test)[step], powers)
    assert_nothing_is_told(holding(game, WITH_AN_ACE), holding(game, WITHOUT))


@pytest.mark.parametrize("step", STEPS)
@pytest.mark.parametrize(
    "power",
    [
        "this.value",
        "count(hand) - 2",
        "hoard if n else 0",
        "sum(adjacent(this).value)",
        "this.power",
    ],
)
def test_a_formula_that_read_no_secret_skips_the_question(game_of, step, power):
    game = game_of(asking("sum(row.power) > 0")[step], f"power: {power}")
    assert holding(game, WITHOUT).waiting == [1]


@pytest.mark.parametrize("step", STEPS)
def test_only_the_formula_of_the_card_in_play_counts(game_of, step):
    game = game_of(asking("sum(row.power) > 0")[step], "power: hoard")
    assert holding(game, WITHOUT, row=["Stone"], deck=["Idol"]).waiting == [1]


@pytest.mark.parametrize(("power", "lessons"), [("hoard", 0), ("hoard if n else 0", 1)])
def test_a_pass_teaches_nothing_if_a_formula_read_a_secret(game_of, power, lessons):
    step = "{choose: 1, from: hand, where: card.value > 3 + sum(row.power), to: won}"
    state = holding(game_of(step, f"power: {power}"), WITHOUT)
    pick(state, state.moves(0)[0].value)
    assert sum(isinstance(e, ev.Learn) for e in referee_of(state).history.events) == lessons


@pytest.mark.parametrize("name", SECRET_NAMES)
def test_a_player_is_asked_whatever_a_name_holds(game_of, name):
    game = game_of(SECRET_NAMES[name])
    assert_nothing_is_told(holding(game, WITH_AN_ACE), holding(game, WITHOUT))


@pytest.mark.parametrize("name", [*STEPS, "for_each", "let under an if", "a procedure's zone"])
def test_a_game_of_the_first_edition_keeps_its_questions(game_of, name):
    game = game_of((asking("sum(row.power) > 0") | SECRET_NAMES)[name], "power: hoard")
    first = load_stored({key: part for key, part in game.stored.items() if key != "edition"}, ())
    assert holding(first, WITHOUT).waiting == [1]


def test_the_old_value_of_a_secret_variable_is_secret(game_of):
    trigger = f"{{changes: hoard, if: hoard == 9, do: {boast('old > 0')}}}"
    game = game_of("{set: {hoard: 9}}", triggers=trigger)
    assert_nothing_is_told(holding(game, WITH_AN_ACE), holding(game, WITHOUT))


def test_a_secret_pick_is_secret_under_its_other_name(game_of):
    game = game_of(f"{{choose: 1, from: 1-2, as: hoard, do: {boast('number == 2')}}}")
    lucky, unlucky = holding(game, WITHOUT), holding(game, WITHOUT)
    pick(lucky, 2)
    pick(unlucky, 1)
    assert_nothing_is_told(lucky, unlucky)


@pytest.mark.parametrize(
    "steps",
    [
        f"{{for_each: adjacent(top(row)).value + row.value, do: {boast('number > 0')}}}",
        f"{{let: {{able: hoard}}, if: n and hoard}}, {boast('able')}",
    ],
)
def test_a_name_that_holds_no_secret_skips_the_question(game_of, steps):
    assert holding(game_of(steps), WITHOUT).waiting == [1]


@pytest.mark.parametrize(
    "steps", [*asking("sum(row.power) > 0").values(), SECRET_NAMES["for_each"]]
)
def test_both_back_ends_ask_alike(game_of, steps):
    game = game_of(steps, "power: this.echo, echo: hoard")
    if native.choose(game, 2, "auto") is None:
        pytest.skip("no C compiler")
    assert {play_both(game, 2, seed).moves for seed in range(12)} == {2}


def test_a_formula_does_not_sift_cards_that_the_chooser_cannot_see(game_of):
    steps = "{choose: 1, from: next_player.hand, where: 'boost(top(row), card) > 1'}"
    game = game_of(steps, "boost: other.value")
    states = (laid(game, hand={1: theirs}) for theirs in (WITH_AN_ACE, WITHOUT))
    assert labels(next(states)) == labels(next(states))


@pytest.mark.parametrize(
    "hiding",
    ["{conceal: row}", "{conceal: top(row)}", "{move: row, to: row, face: down}"],
)
def test_a_face_down_card_in_an_open_zone_does_not_decide_whether_one_is_asked(tmp_path, hiding):
    asking = "{choose: 1, from: 1-2, where: top(row).value > 2}"
    game = tiny(tmp_path, f"play: [{{repeat: 1, do: [{asking}, {hiding}, {asking}]}}]")
    state = laid(game, row=["red 1"])
    assert labels(state) == ["Pass"]
