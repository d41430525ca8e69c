"""Sets, runs and combinations, against what itertools and Counter say of the same cards."""

import itertools
import random
from collections import Counter

import pytest

import tabletop

RULESET = """\
tabletop: 1
name: Counting
players: 1
traits:
  value: number
  size: {{values: [small, medium, large, huge], default: none}}
cards:
  - {{name: "{{size}} {{value}}", every: {{size: all, value: [-2, -1, 0, 1, 2, 3, 4, 6]}}}}
  - {{name: Joker, value: 9, copies: 3}}
zones:
  deck: {{seen_by: nobody, starts_with: cards}}
  hand: {{per: player, seen_by: owner}}
play:
  - {step}
score: {score}
"""
SIZES = ["small", "medium", "large", "huge"]


@pytest.fixture
def load(tmp_path):
    def load(score, step="phase: Counting"):
        path = tmp_path / "counting.yaml"
        path.write_text(RULESET.format(score=score, step=step), encoding="utf-8")
        return tabletop.load(path)

    return load


def score_of(game, names):
    return game.start(position={"zones": {"hand": {0: names}}}).scores[0]


def longest_run(values):
    lengths = range(1, len(values) + 1)
    return max((n for n in lengths for v in values if {*range(v, v + n)} <= {*values}), default=0)


def subsets(values):
    sizes = range(1, len(values) + 1)
    return [some for size in sizes for some in itertools.combinations(values, size)]


# Each expression, and its value given the hand's values and the places of its sizes.
MEANINGS = {
    "most_alike(hand.value)": lambda values, _: max(Counter(values).values(), default=0),
    "most_alike(hand.size)": lambda _, sizes: max(Counter(sizes).values(), default=0),
    "longest_run(hand.value)": lambda values, _: longest_run(values),
    "longest_run(hand.size)": lambda _, sizes: longest_run(sizes),
    "count(sum(c.value) == 4 for c in combinations(hand))": lambda values, _: sum(
        sum(some) == 4 for some in subsets(values)
    ),
    "sum(max(c) * min(c) for c in combinations(hand.value, 3))": lambda values, _: sum(
        max(some) * min(some) for some in itertools.combinations(values, 3)
    ),
    "sum(1 for c in combinations(hand, 3) for d in combinations(c, 2))": lambda values, _: (
        3 * len(list(itertools.combinations(values, 3)))
    ),
    "sum(1 for c in combinations(hand, 0))": lambda values, _: 1,
    "sum(1 for c in combinations(hand, -1))": lambda values, _: 0,
}


@pytest.mark.parametrize("expression", MEANINGS)
def test_a_word_means_what_it_says_of_any_hand(load, expression):
    game, chance = load(expression), random.Random(1)
    deck = [design for design in game.cards for _ in range(design.copies)]
    for size in [*range(8)] * 5:
        hand = chance.sample(deck, size)
        values = [card.traits["value"] for card in hand]
        sizes = [SIZES.index(card.traits["size"]) for card in hand if card.traits["size"]]
        assert score_of(game, [card.name for card in hand]) == MEANINGS[expression](values, sizes)


def test_jokers_with_no_size_make_neither_a_set_nor_a_run(load):
    game = load("10 * most_alike(hand.size) + longest_run(hand.size)")
    assert score_of(game, ["Joker", "Joker", "small 1"]) == 11


def test_a_choice_can_ask_for_cards_that_belong_to_a_combination(load):
    where = "any(card in c and sum(c.value) == 7 for c in combinations(hand, 2))"
    game = load("0", f'{{choose: 1, from: hand, where: "{where}"}}')
    state = game.start(position={"zones": {"hand": {0: ["small 1", "small 2", "huge 6"]}}})
    assert [move.value for move in state.moves(0)] == ["small 1", "huge 6"]


@pytest.mark.parametrize(
    ("score", "message"),
    [
        ("most_alike(hand)", "needs numbers or a trait's values.*as in hand.rank"),
        ("longest_run(players)", "needs numbers or a trait's values"),
        ("longest_run(3)", "this needs a list, not a number"),
        ("most_alike(hand.value, 2)", "most_alike cannot take 2 values"),
        ("sum(combinations(hand))", "several groups, not one list"),
        ("sum(1 for c in combinations(3, 2))", "this needs a list, not a number"),
        ("sum(1 for c in combinations(hand, large))", "where a number is needed"),
        ("sum(c for c in combinations(hand))", "go through them with `for`"),
    ],
)
def test_a_misused_word_is_a_located_error(load, score, message):
    with pytest.raises(tabletop.TabletopError, match=f"(?s)counting.yaml:15:.*{message}"):
        load(score)


@pytest.mark.parametrize(
    "step",
    [
        '{choose: 1, from: "combinations(hand, 2)"}',
        "{if: 1 in combinations(hand), do: []}",
    ],
)
def test_a_step_cannot_take_combinations(load, step):
    with pytest.raises(tabletop.TabletopError, match=r"groups, not one list|a combination"):
        load("0", step)


def test_too_many_combinations_fail_in_play_at_their_line(load):
    game = load("sum(1 for c in combinations(deck, 17))")
    with pytest.raises(tabletop.TabletopError, match=r"counting.yaml:15:.*too much work"):
        game.start()
