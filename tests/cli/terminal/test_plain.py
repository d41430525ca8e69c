"""The plain table, on a pipe."""

import re

import pytest

from support.battery_checks import load
from support.terminal_driver import run
from tabletop.match.saves import read_save
from tabletop_cli.terminal.autosave import saves_in

ONES = "1\n" * 2000
DRAFT = ("play", "draft", "--seed", 1, "--seats", "human,random")


def last_game():
    return read_save(saves_in("finished", "unfinished")[0]).state()


@pytest.mark.parametrize("name", ["draft", "inside-out", "inside-out-memory", "hearts"])
def test_a_game_is_played_to_its_score_sheet(name):
    seats = ",".join(["human"] + ["random"] * (load(name).players[0] - 1))
    typed = "p\n" * 400 if name == "inside-out" else ONES
    code, out, _ = run("play", name, "--seed", 1, "--seats", seats, typed=typed)
    state = last_game()
    assert code == 0 and state.over and "\x1b" not in out
    assert re.findall(r"Player \d: (-?\d+) point", out) == list(map(str, state.scores))


def test_the_move_with_that_number_is_the_move_played():
    state = load("draft").start(2, 1)
    seat = state.waiting[0]
    third = state.moves(seat)[2]
    _, out, _ = run("play", "draft", "--seed", 1, "--seats", "human,human", typed="\n3\n")
    assert f"  3. {third.label}" in out
    assert last_game().record()["moves"] == [[seat, third.key]]


@pytest.mark.parametrize("slip", ["0", "99", "-1", "one", "", "1 2", "²", "9" * 9000, "\x1b[2J"])
def test_a_mistyped_answer_asks_again(slip):
    run(*DRAFT, typed="2\n")
    expected = last_game().record()["moves"]
    code, out, _ = run(*DRAFT, typed=f"{slip}\n2\n")
    assert code == 0 and "Type a number from 1 to 2" in out and "\x1b" not in out
    assert last_game().record()["moves"] == expected


def test_a_third_peek_is_not_offered():
    _, out, _ = run(*DRAFT, typed=ONES)
    assert (out.count("Player 1: Discard a card to peek?"), out.count(": Take a card")) == (2, 3)


def test_undo_stops_at_the_peek():
    _, out, _ = run(*DRAFT, typed="1\nundo\n1\n1\nundo\n")
    assert out.count("Taken back.") == 1 and out.count("There is nothing to undo") == 1


def test_a_hint_is_a_move_but_not_in_a_game_of_memory():
    assert re.search(r"Hint: [12]\. ", run(*DRAFT, typed="hint\n")[1])
    out = run("play", "inside-out-memory", "--seats", "human,human", typed="hint\nundo\n")[1]
    assert "No hints" in out and "remembering is the game" in out


def test_the_keyboard_is_handed_over_before_a_hand_is_shown():
    state = load("draft").start(2, 1)
    first = state.waiting[0]
    hands = [z["cards"] for z in state.view("all")["zones"] if z["name"] == "hand"]
    _, out, _ = run("play", "draft", "--seed", 1, "--seats", "human,human", typed="\n1\n1\n")
    before, turn, after = out.split("Pass the keyboard to ")
    names = [{card["name"] for card in hand} for hand in hands]
    assert not any(name in before + after for name in names[0] | names[1])
    assert {name for name in names[0] | names[1] if name in turn} == names[first]


def test_in_a_race_a_covered_disc_and_a_second_hit_are_refused():
    arguments = ("play", "inside-out", "--seed", 1, "--seats", "human,human")
    _, out, _ = run(*arguments, typed="2 1\n2 3\n1\n2\n")
    assert "Player 2 has already chosen" in out and "Player 2 got there first" in out
    assert [seat for seat, _ in last_game().record()["moves"]] == [1, 0]


def test_bots_play_alone_without_input():
    code, out, _ = run("play", "draft", "--seats", "random,random", "--seed", 1)
    assert code == 0 and last_game().over and "Total" in out


def test_a_scenario_seats_you_where_the_move_is(tmp_path):
    (file := tmp_path / "late.yaml").write_text(
        "tabletop: 1\ngame: draft\nscenarios:\n- name: Late\n  position:\n    active: 1\n"
        "    zones: {hand: {0: [Twin, Giant], 1: [Summit, Tyrant]}}\n"
    )
    code, out, _ = run("play", "--from", file)
    assert code == 0 and "Player 2: Offer a card face up\n  1. Summit" in out


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ((), "name a game"),
        (("draft", "--seats", "humna,easy"), 'did you mean "human"'),
        (("draft", "--seats", "human"), "2 to 6 players"),
        (("draft", "--names", "A,B,C"), "only 2 play"),
        (("--resume", "--seed", 1), "leave out --seed"),
        (("game.json",), "--resume game.json"),
    ],
)
def test_a_wrong_command_line_is_explained_and_saves_nothing(arguments, words):
    code, _, errors = run("play", *arguments)
    assert code == 2 and words in errors and not saves_in("unfinished")


def test_a_game_without_points_says_only_who_won(tmp_path):
    (file := tmp_path / "dare.yaml").write_text(
        "tabletop: 1\nname: Dare\nplayers: 2\ncards: [{name: Coin}]\n"
        "zones: {deck: {seen_by: nobody, starts_with: cards}}\n"
        "variables: {dared: {per: player, start: false}}\n"
        "play: [{may: Dare, do: {set: {dared: true}}}]\nwinner: dared\n"
    )
    code, out, _ = run("play", file, "--seats", "human,random", typed="1\n")
    assert code == 0 and out.endswith("You win!\n") and "point" not in out and "Total" not in out
