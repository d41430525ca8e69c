"""What the bundled sets promise as a whole, and that a stranger's set plays as it is."""

import random
from collections import Counter
from pathlib import Path

import pytest

import tabletop
from support.random_cards import COLORS
from tabletop.testing import load_scenarios, position

HERE = Path(__file__).parent

PINNED = """
tabletop: 1
for: draft
cards:
  - {name: Moth, color: blue, value: 1, copies: 4, ability: {gain: 3, per: white, among: neighbors}}
  - {name: Miser, color: white, value: 6, copies: 4, ability: {gain: -2, per: white, among: yours}}
  - {name: Spy, color: blue, value: 2, copies: 4, ability: {gain: 1, per: red, among: theirs}}
  - name: Peak
    color: red
    value: 5
    copies: 4
    ability:
      text: +4 if no card of yours has a higher value.
      bonus: 4 if this.value == max(play_area.value) else 0
  - name: Steward
    color: white
    value: 2
    ability:
      text: "Before Scoring: you may swap two of your cards."
      when: before_scoring
      do:
        - may: Swap two cards
          do:
            - {choose: 2, from: play_area, as: pair}
            - swap: pair
"""


def test_the_base_set_has_twelve_cards_of_each_color():
    game = tabletop.load("draft")
    colors = Counter(design.traits["color"] for design in game.cards for _ in range(design.copies))
    assert colors == dict.fromkeys(COLORS, 12)
    assert len({design.text for design in game.cards}) >= 30
    assert game.players == (2, 3, 4, 5, 6)
    assert game.stored["plugins"] == []


def test_each_color_keeps_to_its_concern():
    facing = ["gained", "concealed", "revealed"]
    concerns = {
        "red": ["value", "worth", "odd"],
        "yellow": ["color", *COLORS],
        "blue": ["the next player"],
        "black": [*facing, "adjacent", "neighbors", "its row", "left", "right"],
        "white": ["Before Scoring: "],
    }
    for design in tabletop.load("draft", ["base", "small", "expansion"]).cards:
        color = design.traits["color"]
        assert any(word.lower() in design.text.lower() for word in concerns[color]), design.name
        assert design.text.startswith("Before Scoring") == (color == "white")


def test_the_small_set_seats_fewer():
    assert tabletop.load("draft", ["small"]).players == (2, 3)


def test_the_expansion_is_a_spreadsheet_known_by_its_name():
    game = tabletop.load("draft", ["expansion"])
    colors = Counter(design.traits["color"] for design in game.cards for _ in range(design.copies))
    assert colors == dict.fromkeys(COLORS, 6)
    assert game.players == (2, 3)
    assert tabletop.load("draft", ["base", "expansion"]).players == (2, 3, 4, 5, 6)


def test_every_design_has_a_scenario():
    names = [s.name for path in HERE.glob("test_*.yaml") for s in load_scenarios(path)]
    for design in tabletop.load("draft", ["base", "small", "expansion"]).cards:
        assert any(name.startswith(f"{design.name} ") for name in names), design.name


@pytest.fixture
def pinned(tmp_path):
    (tmp_path / "mine.yaml").write_text(PINNED)
    return tabletop.load("draft", [tmp_path / "mine.yaml"])


def test_a_new_set_in_the_pinned_forms_scores_as_it_reads(pinned):
    rows = {0: ["Miser", "Moth", "Spy", "Steward"], 1: ["Peak", "Peak"]}
    table = position(pinned, {"play_area": rows}, phase="Before Scoring")
    table.play("Swap two cards", "Spy", "Steward")
    assert pinned.cards[0].text == "+3 for each adjacent white card."
    assert table.state.scores == [(6 - 2 * 2) + (1 + 3 * 2) + 2 + (2 + 1 * 2), 2 * (5 + 4)]


def test_a_new_set_in_the_pinned_forms_plays_whole_games(pinned):
    for seed in range(10):
        state, chance = pinned.start(2, seed), random.Random(seed)
        while not state.over:
            state.play(state.waiting[0], chance.choice(state.moves(state.waiting[0])))
        assert state.winners and not state.unfinished
