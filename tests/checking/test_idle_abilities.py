"""`check` warns of an ability that can never apply, says why, and never warns of one that can."""

import json
import random

import pytest

import tabletop
from support.commands import HEADING
from support.tiny_games import tiny
from tabletop.checking.idle.findings import idle_abilities

NEVER = 'the ability of "Hermit" can never apply'
OTHERS = """
  - {name: Poppy, color: red, value: 4, copies: 2}
  - {name: Daisy, color: white, value: 2, copies: 8}
  - {name: Corn, color: yellow, value: 3, copies: 8}
"""
DYER = "  - {name: Dyer, color: white, value: 2, ability: {recolor: in_play}}\n"


def warnings(game):
    return [(message, hint) for _, message, hint in idle_abilities(game.ruleset)]


def hermit(folder, ability, more=""):
    """The warnings for a black 1 with this ability, among two red 4s, white 2s and yellow 3s."""
    ability = {"text": "Points.", "bonus": ability} if isinstance(ability, str) else ability
    card = f"  - {{name: Hermit, color: black, value: 1, ability: {json.dumps(ability)}}}"
    (folder / "set.yaml").write_text(f"{HEADING}cards:\n{card}{OTHERS}{more}")
    return warnings(tabletop.load("draft", folder / "set.yaml"))


def when(test):
    return f"5 if {test} else 0"


ITSELF = "Hermit is black, and counts itself"
# Each test that cannot hold, why, and the nearest that can.
CASES = [
    ("not any(c.color == black for c in yours)", ITSELF, "not any(c.color == red for c in yours)"),
    (
        "count(c for c in in_play if c.color == black) == 0",
        ITSELF,
        "count(c for c in in_play if c.color == black and c != this) == 0",
    ),
    (
        "all(c.color == white for p in players for c in p.play_area)",
        ITSELF,
        "all(c.color == white for p in others for c in p.play_area)",
    ),
    ("black not in zone_of(this).color", ITSELF, "black not in theirs.color"),
    ("min(yours.value) >= 2", "has a value of 1, and counts itself", "min(left.value) >= 2"),
    ("this.value > max(yours.value)", "counts itself", "this.value == max(yours.value)"),
    ("count(yours) == 0", "Hermit counts itself", "count(hand) == 0"),
    ("count(neighbors) >= 3", "at most 2 adjacent cards", "count(left) >= 3"),
    ("sum(neighbors.value) > 8", "at most 2 adjacent cards", "sum(neighbors.value) == 8"),
    (
        "count(c for c in in_play if c.color == red) >= 3",
        "only 2 cards that it can count (Poppy)",
        "count(c for c in in_play if c.color == red) >= 2",
    ),
    (
        "count(c.value > 3 or c.color == black for c in yours) > 3",
        "only 3 cards that it can count (Hermit and Poppy)",
        "count(c.value > 3 or c.color == black for c in yours) == 3",
    ),
    (
        "count(distinct(yours.color)) >= 5",
        "only 4 different colors",
        "count(distinct(yours.color)) >= 4",
    ),
    (
        "any(c.color == red and c.color == white for c in yours)",
        "cannot all be so at once",
        "any(c.color == red or c.color == white for c in yours)",
    ),
    (
        "any(c.concealed and not c.concealed for c in yours)",
        "cannot all be so at once",
        "any(c.concealed and not d.concealed for c in yours for d in yours)",
    ),
    (
        "any(c.color == red and c.value % 2 == 1 for c in theirs)",
        "with the cards of this game",
        "any(c.color == red and c.value % 2 == 0 for c in theirs)",
    ),
    ("blue in theirs.color", "no card in this game is", "red in theirs.color"),
    (
        "all(count(c for c in p.play_area if c.color == blue) < count(c for c in yours"
        " if c.color == blue) for p in others)",
        "no card in this game is blue",
        "all(count(c for c in p.play_area if c.color == red) < count(c for c in yours"
        " if c.color == red) for p in others)",
    ),
    (
        "any(c.value > 4 for c in theirs)",
        "no card in this game has a value of 5 or more",
        "any(c.value > 3 for c in theirs)",
    ),
    (
        "all(count(c for c in yours if c.color == blue) > count(p.hand) for p in opponents)",
        "no card in this game is blue",
        "all(count(c for c in yours if c.color == red) > count(p.hand) for p in opponents)",
    ),
    (
        "all(c.color == blue for c in neighbors) and count(neighbors) == 2",
        "no card in this game is blue",
        "all(c.color == blue for c in left) and count(right) == 2",
    ),
    (
        "red not in yours.color and count(c for c in yours if c.color == red) >= 2",
        "cannot all be so at once",
        "red not in yours.color and count(c for c in in_play if c.color == red) >= 2",
    ),
    ("this.color == white", "Hermit is black", "this.color == black"),
    ("this in hand", 'only while Hermit is in "play_area"', "this in play_area"),
]


@pytest.mark.parametrize(("never", "why", "possible"), CASES, ids=[case[0] for case in CASES])
def test_what_cannot_hold_is_told_from_what_can(tmp_path, never, why, possible):
    ((message, hint),) = hermit(tmp_path, when(never))
    assert message == NEVER and why in hint
    assert hermit(tmp_path, when(possible)) == []


def test_an_action_with_nothing_to_choose_is_idle(tmp_path):
    def discarding(color):
        step = {"choose": 1, "from": "theirs", "where": f"card.color == {color}", "to": "discards"}
        return {"text": "Discard.", "when": "before_scoring", "do": step | {"optional": True}}

    assert hermit(tmp_path, discarding("blue")) == [(NEVER, "no card in this game is blue")]
    assert hermit(tmp_path, discarding("red")) == []


def test_an_action_that_its_own_card_rules_out_is_idle(tmp_path):
    action = {"text": "Show.", "when": "before_scoring", "do": {"reveal": "hand"}}
    assert hermit(tmp_path, action | {"if": "this.value > 3"}) == [
        (NEVER, "Hermit has a value of 1")
    ]


def test_one_idle_ability_is_found_beside_a_sound_one(tmp_path):
    both = [{"gain": 1, "per": color, "among": "yours"} for color in ("red", "blue")]
    assert hermit(tmp_path, both) == [
        ('an ability of "Hermit" can never apply', "no card in this game is blue")
    ]


def test_of_two_cards_with_one_ability_only_the_idle_one_is_named(tmp_path):
    ability = {"gain": 6, "without": "black", "among": "yours"}
    nun = f"  - {{name: Nun, color: white, value: 1, ability: {json.dumps(ability)}}}\n"
    assert [message for message, _ in hermit(tmp_path, ability, nun)] == [NEVER]


def test_it_says_so_if_only_another_cards_change_can_help(tmp_path):
    ((message, hint),) = hermit(tmp_path, when("black not in yours.color"), DYER)
    assert message.endswith("can apply only after a card's color is changed") and ITSELF in hint
    assert hermit(tmp_path, when("count(distinct(yours.color)) >= 6"), DYER)[0][0] == NEVER
    assert hermit(tmp_path, when("this.value == 2"), DYER)[0][0] == NEVER


def test_a_change_that_the_card_itself_makes_is_its_design(tmp_path):
    both = [{"gain": 6, "without": "black", "among": "yours"}, {"recolor": "yours"}]
    assert hermit(tmp_path, both) == []


def lonely(folder, rules, every=""):
    ability = "{text: Alone., bonus: 3 if red not in won.color else 0}"
    card = every or "name: Hermit, color: red"
    return warnings(tiny(folder, f"cards: [{{{card}, value: 1, ability: {ability}}}]\n{rules}"))


def test_a_card_counts_itself_only_in_the_zones_from_which_it_is_read(tmp_path):
    assert lonely(tmp_path, "score: sum(won.bonus)")[0][0] == NEVER
    assert lonely(tmp_path, "score: sum(won.bonus) + sum(hand.bonus)") == []
    moved = "play: [{let: {c: top(won)}}, {move: c, to: hand}, {set: {points: c.bonus}}]"
    assert lonely(tmp_path, moved) == []


def test_a_change_that_the_rules_make_is_part_of_the_game(tmp_path):
    assert lonely(tmp_path, "score: sum(won.bonus)\nplay: [{set: {won.color: blue}}]") == []


def test_an_ability_that_suits_some_of_an_entrys_cards_is_sound(tmp_path):
    assert lonely(tmp_path, "score: sum(won.bonus)", "name: '{color}', every: {color: all}") == []


def _card_test(rng, name):
    tests = [
        f"{name}.color {rng.choice(['==', '!='])} {rng.choice(['red', 'blue', 'this.color'])}",
        f"{name}.value {rng.choice(['<', '>=', '=='])} {rng.choice([-1, 0, 2, 3, 'this.value'])}",
        f"{name}.value % 2 == {rng.randrange(2)}",
        f"{name} {rng.choice(['==', '!='])} this",
        f"position({name}) < position(this)",
    ]
    first, second = rng.choices(tests, k=2)
    return rng.choice(
        [first, first, f"not {first}", f"{first} and {second}", f"{first} or {second}"]
    )


def _number(rng, name="c"):
    places = ["won", "won", "hand", "players.won", "others.won", "next_player.won", "zone_of(this)"]
    place = rng.choice([*places, "adjacent(this)", "before(this)", "after(this)", "won + hand"])
    test = _card_test(rng, name)
    if name == "c" and rng.random() < 0.2:
        test = f"{_number(rng, 'd').replace('this', rng.choice(['this', 'c']))} > c.value"
    some = f"for {name} in {place} if {test}"
    return rng.choice(
        [
            f"count({name} {some})",
            f"count({test} for {name} in {place})",
            f"count(distinct({name}.{rng.choice(['color', 'value'])} {some}))",
            f"{rng.choice(['sum', 'max', 'min'])}({name}.value {some})",
            f"({rng.choice(['any', 'all'])}({test} for {name} in {place}) + 0)",
            f"count(p for p in players if any({test} for {name} in p.won))",
            f"first({name}.value {some})",
            f"(0 if any({_card_test(rng, name)} for {name} in {place}) else count({name} {some}))",
            f"(all(count({name} {some}) > count(p.won) for p in opponents) + 0)",
        ]
    )


def judged_and_played(folder, seed, deals=60):
    """The cards of a random set that are said to be idle, and those that scored in some deal."""
    rng = random.Random(seed)
    cards = [
        {
            "name": f"C{n}",
            "color": rng.choice(["red", "blue"]),
            "value": rng.randint(-1, 3),
            "ability": {
                "text": "Points.",
                "bonus": f"{2**n} if {_number(rng)} {rng.choice(['==', '>', '<'])} "
                f"{rng.randint(-1, 4)} else 0",
            },
        }
        for n in range(8)
    ]
    some = {"repeat": "roll - 1", "do": {"move": "top(deck)", "to": "won"}}
    deal = [{"roll": 5, "as": "roll"}, some, {"move": "top(deck)", "to": "hand"}]
    rules = {
        "cards": cards,
        "setup": [{"shuffle": "deck"}, {"by": "everyone", "do": deal}],
        "score": "sum(won.bonus)",
    }
    game = tiny(folder, json.dumps(rules))
    scored = 0
    for start in range(deals):
        for points in game.start(2 + start % 2, seed=start).scores:
            scored |= points
    idle = {design.name for design, _, _ in idle_abilities(game.ruleset)}
    return idle, {f"C{n}" for n in range(8) if scored >> n & 1}


def test_no_ability_that_scores_in_some_deal_is_called_idle(tmp_path):
    found = [judged_and_played(tmp_path, seed) for seed in range(25)]
    assert [idle & scored for idle, scored in found] == [set()] * 25
    assert sum(len(idle) for idle, _ in found) > 25 < sum(len(scored) for _, scored in found)
