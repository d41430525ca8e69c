import json
import pickle
from fractions import Fraction

import pytest

import tabletop
from support.battery_checks import everything, load, played
from support.tiny_games import names_in, tiny
from tabletop.backends.rng import Rng
from tabletop.match import saves


@pytest.fixture
def state():
    return played(load("draft"), 2, seed=5, moves=7)


def test_the_generator_is_splitmix64():
    # SplitMix64's first output from the seed 0 is 0xE220A8397B1DCDAF.
    assert Rng(0).below(2**16) == 0xE220


def test_chance_lists_each_card_with_its_odds(tmp_path):
    cards = (
        "cards: [{name: Coin, color: red, value: 1, copies: 3}, {name: Gem, color: red, value: 2}]"
    )
    state = tiny(
        tmp_path, f"{cards}\nplay: [{{shuffle: deck}}, {{draw: 2, from: deck, to: row}}]"
    ).start(chance=True)
    assert {o.value: o.odds for o in state.outcomes()} == {
        "Coin": Fraction(3, 4),
        "Gem": Fraction(1, 4),
    }
    state.happen("Gem")
    with pytest.raises(tabletop.IllegalMove):
        state.happen("Gem")
    state.happen("Coin")
    assert names_in(state, "row") == ["Gem", "Coin"]


def test_a_record_survives_a_change_of_shuffle(state):
    record = state.record()
    record["start"]["seed"] = "999"
    assert everything(tabletop.replay(record)) == everything(state)


def test_a_state_can_be_pickled(state):
    assert everything(pickle.loads(pickle.dumps(state))) == everything(state)


def test_a_save_opens_after_its_rules_are_gone_and_names_no_folder(tmp_path):
    state = tiny(tmp_path, "play: {repeat: 2, do: {choose: 1, from: 1-3, as: points}}").start()
    state.play(0, ":3")
    saves.write_save(tmp_path / "save.json", state, ["human", "random"])
    (tmp_path / "tiny.yaml").unlink()
    save = saves.read_save(tmp_path / "save.json")
    assert (save.seats, save.state().scores) == (("human", "random"), [3, 0])
    assert tmp_path.name not in (tmp_path / "save.json").read_text()


@pytest.mark.parametrize(
    ("harm", "message"),
    [
        (lambda text: text[: len(text) // 2], "truncated"),
        (lambda text: text[:5], "truncated"),
        (lambda text: text[:-3], "truncated"),
        (lambda text: text.replace('"seed": "5"', '"seed": "6"'), "edited"),
        (lambda text: text.replace('"seats":', '"seats"'), "edited"),
        (lambda text: text.replace('"tabletop_save": 1', '"tabletop_save": 2'), "newer"),
        (lambda text: "[" * 100_000, "not a Tabletop save"),
    ],
)
def test_a_bad_save_says_what_is_wrong_and_is_left_alone(tmp_path, state, harm, message):
    path, text = tmp_path / "save.json", harm(saves.dumps(state, ["human", "human"]))
    path.write_text(text)
    with pytest.raises(tabletop.RecordError, match=message):
        saves.read_save(path)
    assert path.read_text() == text


def test_a_save_that_an_editor_only_reformatted_opens(state):
    text = json.dumps(json.loads(saves.dumps(state, ["human", "human"])), indent=2).replace(
        "\n", "\r\n"
    )
    assert everything(saves.loads(text.encode("utf-8-sig")).state()) == everything(state)


@pytest.mark.parametrize(
    "change",
    [
        {"moves": [[0, "nonsense"]]},
        {"chance": [["No Such Card", 0]]},
        {"chance": [7]},
        {"start": {}},
        {"tabletop_record": 2},
    ],
)
def test_a_damaged_record_is_one_of_our_errors(state, change):
    with pytest.raises(tabletop.RecordError):
        tabletop.replay(state.record() | change)
