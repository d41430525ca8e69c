"""The lines of a table's log: the usual sentences, and a step's own."""

import random
import re

import pytest

import tabletop
from support.battery_checks import GAMES, load
from support.tiny_games import laid, pick, refused, tiny
from tabletop.present.lazy_log import LazyLog
from tabletop.present.narration import told

BAD_GRAMMAR = re.compile(
    r"\bYour? (has|is|was|goes|takes|holds|paid:)"
    r"|\b(your|their|the|'s) (in play|won|played)(?! (pile|card))\b"
    r"|\b1 (cards|points|tricks|chips|peeks|dice|discs)\b"
    r"|\bchose [A-Z]\w+ (to|a)\b|[{}]"
)


def lines(state, seat=0):
    return [entry["text"] for entry in told(state.log(seat))]


def after(folder, rules, *picks, **zones):
    state = laid(tiny(folder, rules), **zones)
    start = len(lines(state)), len(lines(state, 1))
    pick(state, *picks)
    return lines(state)[start[0] :], lines(state, 1)[start[1] :]


HAND = {"hand": {0: ["red 1", "red 2"], 1: ["blue 1"]}}


@pytest.mark.parametrize(
    ("zone", "keys", "own", "others"),
    [
        ("table", "seen_by: everyone", "You played red 1", "Player 1 played red 1"),
        (
            "discards",
            "seen_by: everyone, layout: pile",
            "You discarded red 1",
            "Player 1 discarded red 1",
        ),
        (
            "offer",
            "seen_by: nobody, layout: row",
            "You offered red 1, face down",
            "Player 1 offered a card, face down",
        ),
    ],
)
def test_the_verb_comes_from_where_the_card_goes(tmp_path, zone, keys, own, others):
    rules = f"zones: {{{zone}: {{{keys}}}}}\nplay: [{{choose: 1, from: hand, to: {zone}}}]"
    assert after(tmp_path, rules, "red 1", **HAND) == ([own], [others])


def test_own_words_take_the_place_of_a_steps_lines_and_agree_with_the_reader(tmp_path):
    rules = """play: [{choose: 1, from: hand, to: deck,
      log: "{you} buries {card}, and has {count(hand):card|cards} left"}]"""
    assert after(tmp_path, rules, "red 1", **HAND) == (
        ["You bury red 1, and have 1 card left"],
        ["Player 1 buries a card, and has 1 card left"],
    )


def test_a_step_with_no_words_has_no_line_but_the_log_keeps_its_facts(tmp_path):
    state = laid(tiny(tmp_path, "play: [{move: hand, to: row, log: false}]"), **HAND)
    assert lines(state, 1) == []
    (entry,) = state.log(1)
    assert entry["quiet"] and [card["name"] for card in entry["cards"]] == ["red 1", "red 2"]


def test_a_games_own_procedure_can_still_be_called_log(tmp_path):
    rules = "procedures: {log(much): {add: {points: much}}}\nplay: [{log: 3}]"
    assert tiny(tmp_path, rules).start(2, 1).scores == [3, 0]


def test_a_mistake_in_own_words_is_found_at_loading(tmp_path):
    (problem,) = refused(tmp_path, 'play: [{shuffle: deck, log: "{pionts} now"}]')
    assert '"points"' in problem


def test_you_begins_a_sentence_with_a_capital(tmp_path):
    rules = "play: [{say: \"A hit. {you} wins, and {you:'s} luck holds! {you:'s} turn\"}]"
    assert lines(tiny(tmp_path, rules).start(2, 1)) == [
        "A hit. You win, and your luck holds! Your turn"
    ]


def test_resources_are_gained_and_given_up_and_a_gain_of_nothing_has_no_line(tmp_path):
    """It would tell of a secret condition that otherwise leaves no trace."""
    rules = """resources: {ore: {supply: 3}, gems: {seen_by: owner}}
play: [{gain: 5 ore}, {gain: 1 ore}, {pay: 1 ore}, {gain: 1 ore, from: next_player},
       {gain: 1 gems, from: next_player}, {gain: 1 gems}]"""
    state = tiny(tmp_path, rules).start(2, 1)
    assert lines(state) == [
        "You gained 3 ore, and have 3",
        "You gave up 1 ore, and have 2",
        "You gained 1 gem, and have 1",
    ]
    assert not [line for line in lines(state, 1) if "gem" in line]


def test_what_wears_off_has_no_line_but_what_follows_from_it_has(tmp_path):
    rules = """triggers: [{changes: points, if: points == 0, do: {shuffle: deck}}]
play: [{take_turns: clockwise, rounds: 1, do: [{add: {points: 2}, lasts: turn}, {end: turns}]}]"""
    said = lines(tiny(tmp_path, "tabletop: 2\n" + rules).start(2, 1))
    assert said == ["You now have 2 points (+2)", "The deck was shuffled"]


def test_an_ability_has_no_line_if_its_card_was_just_played_or_it_does_nothing():
    def entry(event, text, **more):
        return {"event": event, "seat": 0, "text": text, **more}

    imp = [{"name": "Imp", "from": ["hand", 0, 0], "to": ["row", None, 0]}]
    log = [
        entry("moved", "Ann played Imp", cards=imp),
        entry("resolved", "Ann resolved Imp"),
        entry("said", "It bites"),
        entry("resolved", "Ann resolved Elk"),
        entry("resolved", "Ann resolved Yak"),
        entry("said", "It kicks"),
    ]
    said = [one["text"] for one in told(log)]
    assert said == ["Ann played Imp", "It bites", "Ann resolved Yak", "It kicks"]
    assert not [one for one in log if "quiet" in one]


def test_a_tables_log_ends_with_the_scores_and_the_winner():
    state = whole_game(tabletop.load("draft"))
    mine, theirs = state.score_sheet()
    *_, title, first, second, verdict = (entry["text"] for entry in LazyLog(state, 0))
    assert title == "End of the game" and second.startswith(f"Player 2 scored {theirs['total']} (")
    assert first.startswith(
        f"You scored {mine['total']} (card values {mine['lines']['Card values']}"
    )
    best = max(mine["cards"], key=lambda card: abs(card["points"]))
    assert f"{best['points']} for {best['card']['name']}" in first
    assert verdict == ("You win!" if mine["winner"] else "Player 2 wins")
    assert LazyLog(state, 0)[-1]["text"] == verdict


def whole_game(game, seed=1, most=400):
    state, rng = game.start(game.players[0], seed), random.Random(seed)
    for _ in range(most):
        if not state.over:
            state.play(seat := rng.choice(state.waiting), rng.choice(state.moves(seat)))
    return state


@pytest.mark.parametrize("name", GAMES)
def test_no_bundled_game_has_a_line_of_bad_grammar(name):
    said = lines(whole_game(load(name)))
    assert said and not {line for line in said if BAD_GRAMMAR.search(line)}


@pytest.mark.parametrize(
    "line",
    [
        "Your paid: 1",
        "You moved it to your in play",
        "You chose Add to a set a card",
        "You has 1 cards",
    ],
)
def test_that_check_knows_bad_grammar(line):
    assert BAD_GRAMMAR.search(line)


def test_the_draft_says_who_gets_the_offer_and_speaks_only_of_peeks_that_were_paid_for():
    state = whole_game(load("draft"))
    said = lines(state, None)
    paid = [line for line in said if "peek" in line and "chose not" not in line]
    assert paid and all(
        re.search(r"to peek, and has (1 peek|0 peeks) left$", line) for line in paid
    )
    assert sum(bool(re.search(r"offered .* face (up|down) to Player", line)) for line in said) == 12


def test_the_memory_game_says_double_single_or_miss():
    said = " ".join(lines(whole_game(tabletop.load("inside-out-memory")))).lower()
    assert all(word in said for word in ("double", "single", "miss"))
