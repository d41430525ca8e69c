"""Every form in the library says a sentence, and does what that sentence says."""

# ruff: noqa: E501 (the tables read best with one ability to a line)

import itertools
import random
import re
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

import tabletop
from support.random_cards import COLORS, FORMS, LIBRARY, card_sets, choices, write
from tabletop.source.yaml_parser import parse_yaml
from tabletop.testing import position

# The table on which the card with the ability, a red 4 gained concealed, is scored:
#   yours:   white 1, blue 5*, THIS*, white 4, red 6*        and 2 cards in hand
#   theirs:  red 2, red 7*, black 3, yellow 3                and 1 card in hand
#   third:   red 9
SCORED = [
    ("gain: 2, per: white, among: neighbors", "+2 for each adjacent white card.", 2),
    ("gain: -1, per: red, among: yours", "-1 for each red card you have.", -2),
    ("gain: 3, per: red, among: theirs", "+3 for each red card the next player has.", 6),
    ("gain: 1, per: red, among: in_play", "+1 for each red card in play.", 5),
    ("gain: 1, per: blue, among: left", "+1 for each blue card to the left of this one.", 1),
    ("gain: 1, per: blue, among: right", "+1 for each blue card to the right of this one.", 0),
    ("gain: 4, without: red, among: neighbors", "+4 if no adjacent card is red.", 4),
    ("gain: 4, without: red, among: left", "+4 if no card to the left of this one is red.", 4),
    ("gain: 5, at_least: 2, of: white, among: yours", "+5 if your cards include 2 or more white cards.", 5),
    ("gain: 5, at_least: 3, of: white, among: yours", "+5 if your cards include 3 or more white cards.", 0),
    ("gain: 3, per_pair: red, paired_with: blue, among: yours", "+3 for each separate pair of a red card and a blue card among your cards.", 3),
    ("gain: 3, per_pair: red, paired_with: red, among: in_play", "+3 for each separate pair of a red card and a red card among all the cards in play.", 6),
    ("gain: 1, per_different: color, among: theirs", "+1 for each different color among the next player's cards.", 3),
    ("gain: 2, per_same: value, among: yours", "+2 for each other card you have with the same value as this card.", 2),
    ("gain: 2, per_same: color, among: theirs", "+2 for each card the next player has with the same color as this card.", 4),
    ("gain: 1, per_commonest: color, among: in_play", "+1 for each card in the largest group of one color among all the cards in play.", 5),
    ("gain: 4, all_different: value, among: neighbors", "+4 if no value appears twice among the adjacent cards.", 4),
    ("gain: 4, all_different: value, among: yours", "+4 if no value appears twice among your cards.", 0),
    ("gain: 1, per_value_from: 5, among: yours", "+1 for each card you have with a value of 5 or more.", 2),
    ("gain: 1, per_value_up_to: 4, among: yours", "+1 for each card you have with a value of 4 or less.", 3),
    ("gain: 1, per_parity: odd, among: theirs", "+1 for each card the next player has with an odd value.", 3),
    ("gain: 1, per_parity: even, among: theirs", "+1 for each card the next player has with an even value.", 1),
    ("gain: 1, per_value: higher, among: yours", "+1 for each card you have with a higher value than this card.", 2),
    ("gain: 1, per_value: lower, among: yours", "+1 for each card you have with a lower value than this card.", 1),
    ("gain: 4, without_value: lower, among: neighbors", "+4 if no adjacent card has a lower value than this card.", 4),
    ("gain: 4, without_value: higher, among: neighbors", "+4 if no adjacent card has a higher value than this card.", 0),
    ("gain: 6, total_from: 20, among: yours", "+6 if the values of your cards total 20 or more.", 6),
    ("gain: 6, total_from: 21, among: yours", "+6 if the values of your cards total 21 or more.", 0),
    ("gain: 6, total_up_to: 20, among: yours", "+6 if the values of your cards total 20 or less.", 6),
    ("gain: 6, total_up_to: 19, among: yours", "+6 if the values of your cards total 19 or less.", 0),
    ("gain: 4, having: more, of: white", "+4 if you have more white cards than the next player.", 4),
    ("gain: 4, having: fewer, of: black", "+4 if you have fewer black cards than the next player.", 4),
    ("gain: 4, having: fewer, of: red", "+4 if you have fewer red cards than the next player.", 0),
    ("gain: 4, total: higher", "+4 if your cards have a higher total value than the next player's.", 4),
    ("gain: 4, total: lower", "+4 if your cards have a lower total value than the next player's.", 0),
    ("gain: 3, facing: lower", "+3 if the next player's card in the same position has a lower value than this card.", 3),
    ("gain: 3, facing: higher", "+3 if the next player's card in the same position has a higher value than this card.", 0),
    ("gain: 2, per_card_in: your hand", "+2 for each card in your hand.", 4),
    ("gain: 2, per_card_in: the next player's hand", "+2 for each card in the next player's hand.", 2),
    ("gain: 5, gained: concealed", "+5 if this card was gained concealed.", 5),
    ("gain: 5, gained: revealed", "+5 if this card was gained revealed.", 0),
    ("gain: 1, per_gained: concealed, among: yours", "+1 for each card you have that was gained concealed.", 3),
    ("gain: 1, per_gained: revealed, among: yours", "+1 for each card you have that was gained revealed.", 2),
    ("gain: 5, placed: first or last", "+5 if this card is first or last in its row.", 0),
    ("gain: 1, per_card: right", "+1 for each card to the right of this one.", 2),
    ("add_value: lowest, among: theirs", "Add the lowest value among the next player's cards to your score.", 2),
    ("subtract_value: highest, among: left", "Subtract the highest value among the cards to the left of this one from your score.", -5),
    ("echo: right", "This card also scores what the ability of the adjacent card on its right scores.", 0),
]  # fmt: skip

# From `red 1, THIS, red 2` against `blue 3`, with `black 9` in hand: the moves, and both rows after.
ACTED = [
    ("swap: yours", "you may swap two of your cards.", ["Swap two cards", "red 1", "red 2"], "red 2, red 4, red 1 | blue 3"),
    ("swap: yours, against: theirs", "you may swap one of your cards with one of the next player's cards.", ["THIS", "blue 3"], "red 1, blue 3, red 2 | red 4"),
    ("move: right", "you may move a card to the right of this one to any position in its row.", ["red 2", 1], "red 2, red 1, red 4 | blue 3"),
    ("recolor: theirs", "you may change the color of one of the next player's cards.", ["blue 3", "white"], "red 1, red 4, red 2 | white 3"),
    ("recolor: in_play, to: black", "you may turn any card in play black.", ["blue 3"], "red 1, red 4, red 2 | black 3"),
    ("recolor_all: yours, to: blue", "your cards become blue.", [], "blue 1, blue 4, blue 2 | blue 3"),
    ("change_value: -2, of: left", "change the value of a card to the left of this one by -2.", ["red 1"], "red -1, red 4, red 2 | blue 3"),
    ("set_value: 7, of: neighbors", "you may set the value of an adjacent card to 7.", ["red 2"], "red 1, red 4, red 7 | blue 3"),
    ("discard: theirs", "you may discard one of the next player's cards.", ["blue 3"], "red 1, red 4, red 2 | "),
    ("must_discard: neighbors", "discard an adjacent card.", [{"refused": "Pass"}, "red 1"], "red 4, red 2 | blue 3"),
    ("give: yours", "you may move one of your cards to the end of the next player's row.", ["red 1"], "red 4, red 2 | blue 3, red 1"),
    ("replace: theirs", "you may discard one of the next player's cards to put a card from your hand in its place.", ["blue 3", "black 9"], "red 1, red 4, red 2 | black 9"),
    ("copy: theirs", "use the Before Scoring ability of one of the next player's cards as if it were on this card.", [], "red 1, red 4, red 2 | blue 3"),
]  # fmt: skip


def blanks(text):
    return parse_yaml(f"{{{text}}}", "test").plain()


def load(abilities, folder):
    """The draft with a red 4 for each ability, named by its place in the list, and plain cards."""
    cards = [
        {"name": f"Card {n}", "color": "red", "value": 4, "ability": ability}
        for n, ability in enumerate(abilities)
    ]
    plain = {"name": "{color} {value}", "every": {"color": "all", "value": "0-9"}}
    card_set = {"tabletop": 1, "cards": [*cards, plain]}
    return tabletop.load("draft", [write(card_set, folder / "set.yaml")])


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    return load([blanks(row[0]) for row in SCORED + ACTED], tmp_path_factory.mktemp("cards"))


def concealed(name):
    return {"name": name, "concealed": True}


def test_every_form_is_tested_here():
    tested = {frozenset(blanks(row[0])) for row in SCORED + ACTED}
    assert tested == {frozenset(form["takes"]) for form in FORMS}


@pytest.mark.parametrize("index", range(len(SCORED)), ids=[row[0] for row in SCORED])
def test_an_ability_scores_what_it_says(game, index):
    _, sentence, points = SCORED[index]
    card = f"Card {index}"
    yours = ["white 1", concealed("blue 5"), concealed(card), "white 4", concealed("red 6")]
    rows = {0: yours, 1: ["red 2", concealed("red 7"), "black 3", "yellow 3"], 2: ["red 9"]}
    hands = {0: ["red 0", "red 1"], 1: ["blue 0"]}
    table = position(game, {"play_area": rows, "hand": hands}, phase="scoring")
    assert game.cards[index].text == sentence
    assert table.points(card, "Abilities") == points, table.explain()


@pytest.mark.parametrize("index", range(len(ACTED)), ids=[row[0] for row in ACTED])
def test_an_ability_does_what_it_says(game, index):
    _, sentence, moves, after = ACTED[index]
    design = game.cards[len(SCORED) + index]
    rows = {0: ["red 1", design.name, "red 2"], 1: ["blue 3"]}
    table = position(game, {"play_area": rows, "hand": {0: ["black 9"]}}, phase="Before Scoring")
    for move in moves:
        if isinstance(move, dict):
            assert not table.fitting(move["refused"])
        else:
            table.play(design.name if move == "THIS" else move)
    faces = [table.faces("play_area", seat) for seat in (0, 1)]
    assert design.text == f"Before Scoring: {sentence}"
    assert table.state.over
    assert (
        " | ".join(", ".join(f"{c['color']} {c['value']}" for c in row) for row in faces) == after
    )
    assert all(card["face_up"] for row in faces for card in row)


def test_a_card_that_discarded_itself_does_no_more(tmp_path):
    game = load([[{"discard": "yours"}, {"recolor": "neighbors"}]], tmp_path)
    zones = {"play_area": {0: ["Card 0", "red 1"]}, "discards": {0: ["red 2"]}}
    assert position(game, zones, phase="Before Scoring").play("Card 0").state.over


def test_an_echo_of_an_echo_scores_nothing(tmp_path):
    game = load([{"gain": 5, "placed": "first"}, {"echo": "left"}, {"echo": "left"}], tmp_path)
    table = position(game, {"play_area": {0: ["Card 0", "Card 1", "Card 2"]}}, phase="scoring")
    assert [table.points(f"Card {n}", "Abilities") for n in range(3)] == [5, 5, 0]


def every_wording():
    """Each form with every combination of the blanks that change its words."""
    for form in FORMS:
        ranges = [
            {"number": [1], "color": COLORS[:1]}.get(str(kind)) or choices(kind)
            for kind in form["takes"].values()
        ]
        for values in itertools.product(*ranges):
            yield dict(zip(form["takes"], values, strict=True))


@pytest.fixture(scope="module")
def everything(tmp_path_factory):
    game = load(list(every_wording()), tmp_path_factory.mktemp("everything"))
    return game, [design for design in game.cards if design.text]


def test_no_two_abilities_read_the_same(everything):
    texts = Counter(design.text for design in everything[1])
    assert [text for text, count in texts.items() if count > 1] == []
    assert all(re.fullmatch(r"[-+A-Z][^{}_]+\.", text) and "  " not in text for text in texts)


def test_the_docs_list_every_form_with_its_true_text(tmp_path):
    page = (Path(__file__).parents[2] / "docs" / "cards.md").read_text("utf-8")
    rows = re.findall(r"(?m)^\| `\{(\w+: .*)\}` \| (.*) \|$", page)
    game = load([blanks(ability) for ability, _ in rows], tmp_path)
    assert [design.text for design in game.cards if design.text] == [text for _, text in rows]
    assert {frozenset(blanks(row[0])) for row in rows} == {frozenset(f["takes"]) for f in FORMS}


def test_every_place_has_every_wording():
    assert len({tuple(place["text"]) for place in LIBRARY["places"].values()}) == 1


@pytest.mark.parametrize("company", [[], ["red 1"]], ids=["alone", "against one card"])
def test_every_ability_is_safe_among_empty_rows(everything, company):
    game, designs = everything
    chance = random.Random(1)
    for design in designs:
        zones = {"play_area": {0: [design.name], 1: company}, "hand": {0: ["red 2"]}}
        state = position(game, zones, phase="Before Scoring").state
        while not state.over:
            state.play(state.waiting[0], chance.choice(state.moves(state.waiting[0])))
        assert [entry["total"] for entry in state.score_sheet()] == state.scores


# Each example compiles a game, so shrinking a failure would take minutes.
@settings(
    max_examples=15,
    phases=[Phase.generate],
    deadline=None,
    derandomize=True,
    database=None,
    suppress_health_check=list(HealthCheck),
)
@given(card_sets(), st.integers(2, 6), st.sampled_from(["sequence", "row"]), st.integers(0, 999))
def test_random_card_sets_play_to_the_end(tmp_path, card_set, players, adjacency, seed):
    game = tabletop.load(
        "draft", [write(card_set, tmp_path / "set.yaml")], {"adjacency": adjacency}
    )
    chance = random.Random(seed)
    for deal in range(3):
        state = game.start(players, seed + deal)
        while not state.over:
            state.play(state.waiting[0], chance.choice(state.moves(state.waiting[0])))
        zones = state.view("all")["zones"]
        found = Counter(card.get("name") for zone in zones for card in zone["cards"])
        copies = Counter({card["name"]: card["copies"] for card in card_set["cards"]})
        assert found.total() == copies.total()
        assert set(found - copies) <= {None}  # the cards never drawn have no order, so no names
        assert not state.unfinished
        assert all(c["face_up"] for z in zones if z["name"] == "play_area" for c in z["cards"])
    assert tabletop.replay(state.record()).scores == state.scores
