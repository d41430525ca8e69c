"""Sets, runs and the best split, against brute force."""

import functools
import itertools
import random

import pytest

import tabletop
from support.both_backends import play_both
from support.tiny_games import fails, laid, names_in, refused, sayings, tiny, told

# Three colours of 1 to 6 in two editions, so that a run can be made in several ways.
CARDS = """
tabletop: 2
traits: {color: [red, blue, green], value: number, edition: [a, b]}
cards: [{every: {color: all, value: 1-6, edition: all}, name: "{color} {value} {edition}"}]
"""
DECK = [(c, v, e) for c in ("red", "blue", "green") for v in range(1, 7) for e in "ab"]


def is_set(cards):
    return len({value for _, value, _ in cards}) == 1


def follows(cards):
    values = sorted(value for _, value, _ in cards)
    return values == list(range(values[0], values[0] + len(values)))


def is_run(cards):
    return follows(cards) and len({color for color, _, _ in cards}) == 1


def total(cards):
    return sum(value for _, value, _ in cards)


# The groups and what each is worth, in the language and then in Python.
CASES = {
    "rummy": (
        "sets(hand.value, 3) + runs(hand.value, 3, hand.color)",
        "sum(m.value)",
        lambda cards: len(cards) >= 3 and (is_set(cards) or is_run(cards)),
        total,
    ),
    "runs of any colour": (
        "runs(hand.value, 2)",
        "count(m) * count(m)",
        lambda cards: len(cards) >= 2 and follows(cards),
        lambda cards: len(cards) ** 2,
    ),
    "single cards and losses": (
        "sets(hand.value, 0)",
        "sum(m.value) * count(m) - 4",
        is_set,
        lambda cards: total(cards) * len(cards) - 4,
    ),
    "colours of only some cards": (
        "runs(hand.value, 2, (c.color for c in hand if c.value != 3))",
        "true",
        lambda cards: len(cards) >= 2 and is_run(cards) and all(v != 3 for _, v, _ in cards),
        lambda cards: 1,
    ),
    "tens": (
        "(some for some in combinations(hand) if sum(some.value) == 10)",
        "count(m)",
        lambda cards: total(cards) == 10,
        len,
    ),
}
RULES = """
variables: {found: 0}
play:
  - shuffle: deck
  - {roll: 0-9, as: size}
  - {draw: size, from: deck, to: hand}
  - for_each: "GROUPS"
    do:
      - say: Group
      - for_each: group
        do:
          - say: "{card.color} {card.value} {card.edition}"
          - set: {found: (found * 31 + card.value + 7 * order(card.color)) % 1000003}
  - say: Split
  - for_each: "best_split(WORTH for m in GROUPS)"
    do:
      - say: Group
      - {for_each: group, do: {say: "{card.color} {card.value} {card.edition}"}}
      - {move: group, to: row}
      - add: {n: 1}
"""


def card_of(name):
    color, value, edition = name.lower().split()
    return color, int(value), edition


def listed(state):
    """The groups that were said before the split, and in it."""
    parts = [[]]
    for line in sayings(state):
        if line == "Split":
            parts.append([])
        elif line == "Group":
            parts[-1].append([])
        else:
            parts[-1][-1].append(card_of(line))
    return parts


def best_total(hand, groups, worth):
    @functools.cache
    def best(left):
        return max((worth(g) + best(left - g) for g in groups if g <= left), default=0)

    groups = [group for group in groups if worth(group) > 0]
    return best(frozenset(hand))


@pytest.fixture(scope="module", params=CASES)
def case(request, tmp_path_factory):
    groups, worth, fits, value = CASES[request.param]
    rules = RULES.replace("GROUPS", groups).replace("WORTH", worth)
    return tiny(tmp_path_factory.mktemp("melds"), CARDS + rules), fits, value


def test_the_groups_and_their_best_split_are_those_of_brute_force(case):
    game, fits, worth = case
    splits = 0
    for seed in range(60):
        state = game.start(2, seed)
        hand = [card_of(name) for name in names_in(state, "hand", 0) + names_in(state, "row")]
        subsets = (some for n in range(1, 10) for some in itertools.combinations(hand, n))
        expected = {frozenset(some) for some in subsets if fits(some)}
        groups, split = listed(state)
        assert (set(map(frozenset, groups)), len(groups)) == (expected, len(expected))
        assert all(frozenset(group) in expected and worth(group) > 0 for group in split)
        assert len({card for group in split for card in group}) == sum(map(len, split))
        assert sum(map(worth, split)) == best_total(hand, expected, worth)
        splits += len(split) > 1
    assert splits  # some hands had more than one group to fit in


def test_the_native_back_end_finds_the_same(case):
    played = [play_both(case[0], 2, seed) for seed in range(60)]
    assert all(game.finished for game in played)
    assert any(game.variables["n"] > 1 for game in played)


@pytest.mark.parametrize("name", CASES)
def test_the_order_of_a_hand_makes_no_difference(tmp_path, name):
    groups, worth, _, _ = CASES[name]
    rules = RULES.replace("GROUPS", groups).replace("WORTH", worth).replace("0-9", "0-0")
    game, chance = tiny(tmp_path, CARDS + rules), random.Random(1)
    for _ in range(8):
        hand = [f"{c} {v} {e}" for c, v, e in chance.sample(DECK, 8)]
        one, other = (listed(laid(game, hand={0: chance.sample(hand, 8)})) for _ in range(2))
        assert one[1] == other[1]
        assert one[0] == other[0] or "combinations" in groups


def test_a_run_is_listed_from_its_lowest_card_and_does_not_wrap(tmp_path):
    rules = """
tabletop: 2
play: [{for_each: "runs(row.value, 2)", do: {say: "{first(group)} to {last(group)}"}}]
"""
    assert told(tmp_path, rules, row=["blue 4", "red 2", "blue 1"]) == ["Blue 1 to red 2"]


def test_a_card_counts_once_and_one_without_the_value_not_at_all(tmp_path):
    rules = """
tabletop: 2
traits: {}
types: {plain: {value: number}, joker: {}}
cards: [{name: One, type: plain, value: 1, copies: 2}, {name: Joker, type: joker, copies: 2}]
play: [{say: "{count(sets((deck + deck).value, 2))} {count(runs(deck.value, 1))}"}]
"""
    assert told(tmp_path, rules) == ["1 2"]


def test_a_large_hand_from_two_decks_is_within_the_fuel(tmp_path):
    path = tmp_path / "large.yaml"
    path.write_text("""
tabletop: 2
name: Large
players: 1
traits: {suit: [a, b, c, d], value: number}
cards: [{every: {suit: all, value: 1-13}, name: "{suit} {value}", copies: 2}]
zones: {deck: {seen_by: nobody, starts_with: cards}, hand: {per: player, seen_by: owner}}
terms: {melds: "sets(hand.value, 3) + runs(hand.value, 3, hand.suit)"}
play: [{shuffle: deck}, {draw: 25, from: deck, to: hand}]
score: sum(count(m) for m in best_split(sum(m.value) for m in melds))
""")
    game = tabletop.load(path)
    assert all(3 <= game.start(1, seed).scores[0] <= 25 for seed in range(20))


@pytest.mark.parametrize(
    ("cards", "groups", "message"),
    [
        (61, "combinations(deck, 1)", "more than 60 cards are to be split"),
        (13, "combinations(deck)", "there are too many groups to split"),
        (30, "combinations(deck, 2)", "there are too many ways to split these cards"),
    ],
)
def test_too_large_a_split_is_an_error(tmp_path, cards, groups, message):
    rules = f"""
cards: [{{name: Card, color: red, value: 1, copies: {cards}}}]
play: [{{set: {{n: "count(best_split(count(m) for m in {groups}))"}}}}]
"""
    assert fails(tmp_path, rules) == message


@pytest.mark.parametrize(
    ("expression", "message"),
    [
        ("sets(hand, 3)", "this needs a value for each card"),
        ("sets(players.points, 2)", "this needs a value for each card"),
        ("runs(hand.face_up, 3)", "this needs numbers or a trait's values"),
        ("runs(hand.value, 3, color)", "this needs a value for each card"),
        ("best_split(sets(hand.value, 3))", "this needs a number for each group of cards"),
        ("best_split(hand.value)", "this needs a number for each group of cards"),
        ("best_split(sum(m) for m in combinations([1, 2]))", "for each group of cards"),
    ],
)
def test_a_list_of_the_wrong_kind_is_refused(tmp_path, expression, message):
    assert message in refused(tmp_path, f'play: [{{say: "{{count({expression})}}"}}]')[0]
