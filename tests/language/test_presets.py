"""Named sets of options."""

import pytest

import tabletop
from support.battery_checks import GAMES, load
from support.terminal_driver import run
from support.tiny_games import refused, tiny
from tabletop.presets import preset_in_use, presets_of

RULES = """
options: {goal: {default: 1, range: 1-9}, quick: false}
presets: {usual: {about: The long game., goal: 9}}
score: goal + quick
"""


def test_a_preset_is_used_only_when_asked_for_and_an_option_goes_over_it(tmp_path):
    def rules(**arguments):
        game = tiny(tmp_path, RULES, **arguments)
        return game.start(2, 1).scores[0], preset_in_use(game)

    assert rules() == rules(preset="defaults") == (1, "default rules")
    assert rules(preset="Usual") == (9, "usual rules")
    assert rules(preset="usual", options={"quick": True}) == (10, "house rules")
    assert rules(preset="usual", options={"goal": 2})[0] == 2


@pytest.mark.parametrize(
    ("setting", "says"), [("gaol: 9", '"goal"'), ("goal: 10", "1 to 9"), ("quick: 3", "true")]
)
def test_a_mistake_in_a_preset_is_found_without_using_it(tmp_path, setting, says):
    (problem,) = refused(tmp_path, RULES.replace("goal: 9", setting))
    assert says in problem


def test_an_unknown_preset_gets_a_suggestion():
    code, _, errors = run("simulate", "hearts", "--preset", "usul")
    assert code == 2 and 'no preset "usul"' in errors and '"usual"' in errors


def test_a_record_keeps_the_options_of_its_preset():
    state = tabletop.load("hearts", preset="usual").start(4, 1)
    assert tabletop.replay(state.record()).game.options["play_to"] == 100


def test_the_plain_table_keeps_the_defaults_unless_it_is_given_a_preset():
    command = "play", "hearts", "--seats", "human,random,random,random", "--seed", 1
    assert (
        "default rules" in run(*command)[1]
        and "usual rules" in run(*command, "--preset", "usual")[1]
    )


@pytest.mark.parametrize("name", [name for name in GAMES if len(presets_of(load(name))) > 1])
def test_each_bundled_preset_plays_to_its_end(name):
    for preset in presets_of(load(name)).keys() - {"defaults"}:
        game = tabletop.load(name, preset=preset)
        state, bot = game.start(game.players[0], 1), tabletop.make_bot(game, "random", 1)
        while not state.over:
            state.play(seat := state.waiting[0], bot.choose(tabletop.Seat(state, seat)))
        assert not state.unfinished
