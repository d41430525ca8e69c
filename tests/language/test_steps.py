import pytest

import tabletop
from support.tiny_games import labels, laid, names_in, pick, refused, said, tiny

HANDS = {0: ["red 1", "blue 2", "red 3"], 1: ["blue 1", "blue 3"]}


@pytest.fixture
def playing(tmp_path):
    def start(steps, more="", players=2, **zones):
        return laid(tiny(tmp_path, f"play: {steps}\n{more}"), players, **(zones or {"hand": HANDS}))

    return start


def test_the_card_chosen_is_the_card_that_moves(playing):
    state = playing("{choose: 1, from: hand, to: row}")
    assert [move.target for move in state.moves(0)] == [
        ("hand", 0, 0),
        ("hand", 0, 1),
        ("hand", 0, 2),
    ]
    pick(state, "blue 2")
    assert names_in(state, "row") == ["blue 2"] and names_in(state, "hand", 0) == ["red 1", "red 3"]


def test_a_preference_narrows_the_choice_only_if_it_can_be_met(playing):
    state = playing("{choose: 1, from: hand, to: row, prefer: card.color == red, by: everyone}")
    assert labels(state) == ["red 1", "red 3"]
    pick(state, "red 1")
    assert labels(state) == ["blue 1", "blue 3"]


def test_a_player_with_no_fitting_hidden_card_is_still_asked(playing):
    assert labels(playing("{choose: 1, from: hand, where: card.value == 4}")) == ["Pass"]


def test_a_choice_that_all_can_see_is_empty_is_skipped(playing):
    assert playing("{choose: 1, from: row, where: card.value == 4}", row=["red 1"]).over
    assert playing("{choose: 1, from: hand, where: card.value == 4}", row=["red 1"]).over


def test_a_public_choice_that_hangs_on_a_hidden_card_is_not_skipped(playing):
    state = playing(
        "{choose: 1, from: row, where: card.value in hand.value}", row=["red 4"], hand=HANDS
    )
    assert labels(state) == ["Pass"]


def test_a_condition_never_sorts_cards_that_the_chooser_cannot_see(playing):
    assert playing("{choose: 1, from: next_player.hand, where: card.value == 1}").over


def test_several_cards_are_picked_one_at_a_time_until_the_player_may_stop(playing):
    state = playing(
        "{choose: 1-3, from: hand, such_that: sum(chosen.value) > 2, do: {move: chosen, to: row}}"
    )
    pick(state, "red 1")
    assert labels(state) == ["blue 2", "red 3"]
    pick(state, "red 3", "Done")
    assert names_in(state, "row") == ["red 1", "red 3"]


def test_numbers_players_and_values_can_be_chosen(playing):
    state = playing(
        "[{choose: 1, from: 2-4, as: n}, {choose: 1, from: others, as: friend},"
        " {choose: 1, from: color, as: hue}, {add: {friend.points: n * order(hue)}}]",
        players=3,
    )
    pick(state, 4, 2, "blue")
    assert state.scores == [0, 0, 8] and state.winners == [2]


def test_either_offers_options_and_cards_side_by_side(playing):
    state = playing(
        """
  either:
    - {choose: 1, label: Play, from: hand, where: card.color == blue, to: row}
    - {option: "Take {count(hand)}", do: {add: {points: count(hand)}}}
    - {option: Never, if: n > 0}"""
    )
    assert labels(state) == ["Play blue 2", "Take 3"]
    pick(state, "Take 3")
    assert state.scores == [3, 0]


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
def test_sealed_choices_show_nothing_and_land_alike_in_any_order(playing, order):
    state = playing("{together: {choose: 2, from: hand, to: row}}")
    wanted = {0: ("red 3", "red 1"), 1: ("blue 1", "blue 3")}
    before = state.view(order[1])["zones"], state.log(order[1])
    pick(state, *wanted[order[0]], seat=order[0])
    assert (state.view(order[1])["zones"], state.log(order[1])) == before
    assert state.view(order[1])["decision"]["picks"] == []
    with pytest.raises(tabletop.IllegalMove, match="already chosen"):
        state.play(order[0], ":hand.0.1")
    pick(state, *wanted[order[1]], seat=order[1])
    assert names_in(state, "row") == ["red 3", "red 1", "blue 1", "blue 3"]


def test_sealed_options_are_carried_out_in_turn_order(playing):
    state = playing(
        "{together: {either: [{option: Double, do: {add: {n: n}}}, "
        "{option: Add, do: {add: {n: 3}}}]}}"
    )
    pick(state, "Double", seat=1)
    pick(state, "Add", seat=0)
    assert state.view(0)["variables"]["n"] == 6


def turns(state):
    return [int(line.split()[-1]) for line in said(state, None) if line.startswith("Seat")]


@pytest.mark.parametrize(
    ("step", "expected"),
    [
        ("{reverse: null, if: turn == 2}", [1, 2, 1, 4, 3]),
        ("{skip: next_player, if: turn == 1}", [1, 3, 4, 1, 2]),
        ("{give_turn: you, if: turn == 2}", [1, 2, 2, 3, 4]),
        ("{eliminate: you, if: turn == 1}", [1, 2, 3, 4, 2]),
        ("{end: turns, if: turn == 2}", [1, 2]),
        ("{eliminate: everyone}", [1]),
    ],
)
def test_turn_order_can_be_changed(playing, step, expected):
    steps = f"{{take_turns: clockwise, until: turn > 5, do: [{{say: 'Seat {{seat}}'}}, {step}]}}"
    assert turns(playing(steps, players=4)) == expected


def test_an_empty_zone_gives_nothing_unless_it_is_refilled(playing):
    assert names_in(playing("{draw: 5, from: row, to: won}", row=["red 1"]), "won", 0) == ["red 1"]
    more = "zones: {stock: {seen_by: nobody, refill_from: row}}"
    state = playing(
        "{draw: 2, from: stock, to: won}", more, row=["red 1", "red 2"], stock=["red 3"]
    )
    assert names_in(state, "won", 0)[0] == "red 3" and len(names_in(state, "stock")) == 1


def test_too_few_cards_are_refused_before_the_deal(tmp_path):
    game = tiny(tmp_path, "setup: {draw: 3, from: deck, to: hand, by: everyone}")
    assert game.players == (2,)
    with pytest.raises(tabletop.LoadError, match="8 cards are too few for 3 players"):
        game.start(3)


def test_a_gap_is_kept_and_filled_first(playing):
    more = "zones: {grid: {seen_by: everyone, gaps: true}}"
    cards = ["red 1", "red 2", "red 3"]
    assert names_in(playing("{move: first(grid), to: row}", more, grid=cards), "grid") == [
        None,
        "red 2",
        "red 3",
    ]
    state = playing(
        "[{move: first(grid), to: won}, {move: row, to: grid}]",
        more,
        grid=cards,
        row=["blue 1", "blue 2"],
    )
    assert names_in(state, "grid") == ["blue 1", "red 2", "red 3", "blue 2"]


def test_a_sort_keeps_the_order_of_equals(playing):
    state = playing(
        "{sort: row, highest_first: card.value}", row=["red 1", "blue 3", "blue 1", "red 3"]
    )
    assert names_in(state, "row") == ["blue 3", "red 3", "red 1", "blue 1"]


def test_hands_pass_all_at_once(playing):
    state = playing("{pass_on: hand, to: next_player}")
    assert [names_in(state, "hand", seat) for seat in (0, 1)] == [HANDS[1], HANDS[0]]


def test_a_procedure_takes_values_and_can_be_left(playing):
    more = """
procedures:
  pay(amount, target):
    - {end: pay, if: amount > 5}
    - add: {target.points: amount}"""
    assert playing("[{pay: 2, target: next_player}, {pay: 9, target: you}]", more).scores == [0, 2]


def test_triggers_fire_leaving_first_and_then_in_the_order_written(playing):
    more = """
triggers:
  - {enters: row, do: {say: Seat 2}}
  - {leaves: hand, do: {say: Seat 1}}
  - {enters: row, do: {add: {n: card.value}}}
  - {changes: n, do: {say: "Seat {n - old}"}}"""
    assert turns(playing("{move: top(hand), to: row}", more)) == [1, 2, 3]


def test_triggers_that_set_each_other_off_fail_and_change_nothing(playing):
    more = (
        "triggers: [{enters: row, do: {move: card, to: won}}, "
        "{enters: won, do: {move: card, to: row}}]"
    )
    state = playing("[{choose: 1, from: 1-2}, {choose: 1, from: hand, to: row}]", more)
    pick(state, 1)
    before = state.view("all"), state.log("all"), state.record(), state.moves(0)
    with pytest.raises(tabletop.PlayError, match="set each other off"):
        pick(state, "red 1")
    assert (state.view("all"), state.log("all"), state.record(), state.moves(0)) == before


def test_a_loop_without_a_decision_is_blamed_and_not_its_body(playing):
    with pytest.raises(tabletop.PlayError, match="goes round for ever"):
        playing("{repeat: {set: {n: sum(deck.value)}}}")


def test_a_game_that_reaches_its_cap_is_unfinished_and_scored(playing):
    state = playing("{repeat: [{may: Score, do: {add: {points: 1}}}]}", "max_moves: 3")
    pick(state, "Score", "No", "Score")
    assert (state.over, state.unfinished, state.scores) == (True, True, [2, 0])
    assert playing("{repeat: {add: {points: 1}}, at_most: 4}").scores == [4, 0]


@pytest.mark.parametrize(
    ("rule", "winners"),
    [("", [1, 2]), ("winner: lowest", [0]), ("tie_break: seat", [2]), ("winner: score > 9", [])],
)
def test_equal_scores_share_the_win_unless_a_tie_break_is_given(playing, rule, winners):
    assert playing("{set: {others.points: 5}}", rule, players=3).winners == winners


def test_a_team_shares_its_variables_and_zones(playing):
    more = (
        "teams: 2\nscore: pot + count(chest)\nvariables: {pot: {per: "
        "team}}\nzones: {chest: {per: team, seen_by: team}}"
    )
    state = playing("[{add: {pot: 2}, by: partner}, {move: top(hand), to: chest}]", more, players=4)
    assert state.scores == [3, 0, 3, 0]
    assert [names_in(state, "chest", 0, seat) for seat in (1, 2)] == [["?"], ["red 3"]]


@pytest.mark.parametrize(
    ("steps", "lesson"),
    [
        ("{shufle: deck}", 'did you mean "shuffle"'),
        ("{draw: 1, form: deck, to: hand}", 'did you mean "from"'),
        ("{draw: 1, from: deck}", 'needs "to"'),
        ("{move: 3, to: row}", "where a card or several are needed"),
        ("{move: hand, to: top(row)}", "where a zone is needed"),
        ("{choose: 1, from: 1-3, to: row}", "cannot go to a zone"),
        ("{either: [{shuffle: deck}]}", "must be an `option`"),
        ("{option: Fold}", "belongs in the list of an `either`"),
        ("{together: {shuffle: deck}}", "must start with a `choose`"),
        ("{together: {choose: 1, from: row}}", "seal the same card"),
        ("{race: players}", "a race is for cards"),
        ("{show: row, to: you, seconds: 1}", "is for everyone"),
        ("{end: turn}", 'no "turn" is under way'),
        ("{set: {pionts: 1}}", 'did you mean "points"'),
        ("{add: {top(row).color: 1}}", "use `set`"),
        ("{let: {n: 1}}", "change it with `set`"),
        ("{let: {you: 1}}", "already has a meaning"),
        ("{repeat: 3}", "nothing to repeat"),
        ("{sort: row}", "needs `lowest_first`"),
        ("{skip: 1}", "where a player or several are needed"),
        ("{copy: row}", "belongs in the `do` of a card's ability"),
        ("{say: 'I have {hand}'}", "cannot stand in a text"),
        ("{shuffle: deck, else: reverse}", "needs an `if`"),
        ("{tell: hand}", 'needs "whether"'),
    ],
)
def test_a_wrong_step_teaches_its_fix(tmp_path, steps, lesson):
    assert lesson in refused(tmp_path, f"play: {steps}")[0]


def test_every_error_is_reported_once(tmp_path):
    steps = "[{choose: 1, from: hnad, as: x}, {move: x, to: row}, {shuffle: dekc}]"
    assert len(refused(tmp_path, f"play: {steps}\nscore: pionts")) == 3


def test_shuffling_a_huge_deck_for_ever_stops_before_memory_runs_out(tmp_path):
    cards = "cards: [{name: Coin, color: red, value: 1, copies: 10000}]"
    with pytest.raises(tabletop.PlayError, match="too much has happened"):
        tiny(tmp_path, f"{cards}\nplay: {{repeat: {{shuffle: deck}}}}").start()


def test_dealing_all_gives_the_odd_cards_to_the_first_players(tmp_path):
    state = tiny(tmp_path, "setup: [{shuffle: deck}, {deal: all, from: deck, to: hand}]").start(3)
    assert [len(names_in(state, "hand", seat)) for seat in range(3)] == [3, 3, 2]


def test_a_row_can_be_chosen_by_its_last_card(playing):
    steps = "{choose: 1, from: '[top(row), top(won)]', do: {move: hand, to: zone_of(card)}}"
    state = playing(steps, row=["red 1"], won={0: ["red 2"]}, hand={0: ["red 3"]})
    pick(state, "red 2")
    assert names_in(state, "won", 0) == ["red 2", "red 3"]


def test_a_choice_of_several_says_how_many(playing):
    state = playing("{choose: 2, at_least: 0, from: hand}")
    pick(state, "red 1")
    assert state.view(0)["prompt"] == "Choose up to 2 cards (1 so far)"


def test_a_count_that_happens_to_be_one_still_gives_a_list(playing):
    state = playing(
        "{choose: most, from: hand, as: picks, do: {set: {n: count(picks)}}}", "options: {most: 1}"
    )
    pick(state, "red 1")
    assert state.view(0)["variables"]["n"] == 1


@pytest.mark.parametrize("form", ["{}", "{{together: {}}}"])
def test_only_picks_that_can_complete_the_set_are_offered(playing, form):
    step = "{choose: 2-3, from: hand, such_that: sum(chosen.value) == 4, optional: true, to: row}"
    state = playing(form.format(step), hand={0: ["red 1", "blue 2", "red 3", "red 4"]})
    assert labels(state) == ["red 1", "red 3", "Done"]
    pick(state, "red 3")
    assert labels(state) == ["red 1"] and names_in(state, "row") == []
    pick(state, "red 1", "Done")
    assert names_in(state, "row") == ["red 3", "red 1"]


def test_a_for_over_zones_in_brackets_visits_each_zone(playing):
    steps = (
        "{for_each: '[row, won]', do: {add: {points: 'count(zone) "
        "* max(count(z) for z in [row, won])'}}}"
    )
    assert playing(steps, row=["red 1"], won={0: ["red 2", "red 3"]}).scores[0] == 1 * 2 + 2 * 2


def test_every_player_can_resolve_the_same_cards(tmp_path):
    rules = """
traits: {}
cards: [{name: Well, copies: 2, ability: {text: Drink., when: dawn, do: {add: {points: 1}}}}]
play: [{resolve: dawn, from: deck, by: everyone}]
"""
    assert tiny(tmp_path, rules).start(4).scores == [2, 2, 2, 2]
