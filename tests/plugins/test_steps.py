"""A plugin's step passes its `as` on, and its own names stay apart from those of the rules."""

import pytest

import tabletop
from support.tiny_games import laid, names_in, pick, sayings, tiny

PLUGIN = """
from tabletop import Step, hookimpl
TABLETOP_API = 1
ANY = {"as": {}, "do": {}, "plus": {}}

STEPS = {
    "take": lambda s: [{"choose": 1, "from": s["take"], "to": "won", "as": s["as"]}],
    "total": lambda s: [{"let": {"$n": 100}}, {"let": {s["as"]: f"$n + ({s['total']})"}}],
    "totals": lambda s: [{"let": {"$n": 5}}, {"total": "$n", "as": s["as"]}],
    "boost": lambda s: [
        {
            "choose": 1,
            "from": s["boost"],
            "as": "$card",
            "do": [{"add": {"$card.value": s["plus"]}}, {"say": "$card is {$card.value}"}],
        }
    ],
    "above": lambda s: [{"say": f"{{count($c.value > {s['above']} for $c in $row)}}"}],
    "tip": lambda s: [{"add": {"$points": "count($row)"}}],
    "twice": lambda s: [{"repeat": 2, "as": "$lap", "do": s["twice"]}],
    "first_two": lambda s: [
        {"for_each": "1-9", "as": "$n", "do": [{"end": "$n", "if": "$n > 2"}, *s["first_two"]]}
    ],
    "with_top": lambda s: [{"let": {"it": f"top({s['with_top']})"}}, {"do": s["do"]}],
    "bid": lambda s: [{"choose": 1, "from": "1-3", "as": "n"}],
    "forever": lambda s: [{"forever": 1}],
}

@hookimpl
def tabletop_steps():
    return [Step(name, expand, ANY) for name, expand in STEPS.items()]
"""


@pytest.fixture
def start(tmp_path):
    (tmp_path / "macros.py").write_text(PLUGIN)

    def start(play):
        game = tiny(tmp_path, f"play: [{play}]", plugins=[tmp_path / "macros.py"])
        return laid(game, row=["red 1", "red 3"], hand={0: ["blue 4"]})

    return start


@pytest.mark.parametrize("keys", ["", ", if: count(row) > 1", ", by: first_player"])
def test_its_as_reaches_the_next_step(start, keys):
    state = start(f"{{take: row, as: mine{keys}}}, {{move: mine, to: hand}}")
    pick(state, "red 3")
    assert names_in(state, "hand", 0) == ["blue 4", "red 3"]


def test_its_as_is_none_if_the_step_was_not_done(start):
    state = start('{take: row, as: mine, if: count(row) > 2}, {say: "{1 if mine else 0}"}')
    assert sayings(state) == ["0"]


def test_its_own_name_neither_hides_nor_sets_a_variable(start):
    state = start('{set: {n: 7}}, {total: n, as: sum_}, {say: "{sum_} {n}"}')
    assert sayings(state) == ["107 7"]


def test_not_even_a_name_like_the_one_that_it_becomes_clashes(start):
    state = start('{let: {_own1_n: 2}}, {total: _own1_n, as: sum_}, {say: "{sum_}"}')
    assert sayings(state) == ["102"]


def test_two_steps_of_plugins_can_use_the_same_name(start):
    assert sayings(start('{totals: 1, as: sum_}, {say: "{sum_}"}')) == ["105"]


def test_the_rules_keep_their_card_while_it_picks_one(start):
    state = start("{for_each: hand, do: {boost: row, plus: card.value}}")
    pick(state, "red 1")
    assert sayings(state) == ["$card is 5"]  # outside braces, the sign is only a sign


def test_a_name_in_the_rules_does_not_hide_the_zone_that_it_means(start):
    state = start("{let: {row: 2, c: 2}}, {above: row * c - 2}, {tip: 1}")
    assert (sayings(state), state.scores) == (["1"], [2, 0])


def test_it_can_hold_itself(start):
    assert start("{twice: {twice: {add: {points: 1}}}}").scores == [4, 0]


@pytest.mark.parametrize(
    ("play", "points"),
    [
        ("{first_two: [POINT]}", 2),
        ("{repeat: 3, do: {twice: [POINT, {end: rounds}]}}", 1),
        ("{for_each: 1-3, do: {first_two: [POINT, {end: for_each}]}}", 1),
    ],
)
def test_an_end_in_the_rules_leaves_their_loop_and_its_own_end_its_own(start, play, points):
    assert start(play.replace("POINT", "{add: {points: 1}}")).scores == [points, 0]


def test_but_cannot_give_itself(start):
    with pytest.raises(tabletop.LoadError, match='"forever" uses itself'):
        start("{forever: 1}")


def test_a_plain_name_is_shared_with_the_steps_inside_and_no_others(start):
    assert sayings(start('{with_top: row, do: {say: "{it.value}"}}')) == ["3"]
    with pytest.raises(tabletop.LoadError, match='nothing is called "it"'):
        start('{with_top: row, do: []}, {say: "{it.value}"}')


def test_a_plain_name_can_be_a_variable_to_set(start):
    state = start('{bid: 1}, {say: "{n}"}')
    pick(state, 2)
    assert sayings(state) == ["2"]


def test_a_key_that_it_needs_is_asked_for(start):
    with pytest.raises(tabletop.LoadError, match='"boost" needs "plus"'):
        start("{boost: row}")


def test_a_mistake_in_a_value_is_shown_where_it_was_written(start):
    with pytest.raises(tabletop.LoadError) as caught:
        start("{boost: row, plus: 1 + pints}")
    (span,) = (problem.span for problem in caught.value.problems)
    assert span.source[span.column - 1 :].startswith("pints")
