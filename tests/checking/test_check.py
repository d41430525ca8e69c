"""`tabletop check` finds a file's game, and says all that is wrong."""

import json
import signal
import subprocess
import sys

import pytest

from support.commands import GAME, HEADING, bundled_files, card_set
from tabletop.checking.check_files import Trials, check
from tabletop.checking.game_for_file import Request

TINY_CARDS = "tabletop: 1\ncards: [{name: One, size: 1, copies: 4}]\n"


def found(run, text, flags=""):
    result = json.loads(run(f"check f.yaml --json {flags}", {"f.yaml": text}).out)
    return [(p["line"], p["severity"], f"{p['message']}; {p['hint']}") for p in result["problems"]]


def only(run, text, line, severity, words):
    (problem,) = found(run, text)
    assert problem[:2] == (line, severity)
    assert words in problem[2]


@pytest.mark.parametrize("path", bundled_files(), ids=lambda path: path.name)
def test_a_bundled_file_has_no_error_and_no_warning(path):
    reports = check([str(path)], Request(), Trials(games=0))
    assert [str(problem) for report in reports for problem in report.problems] == []


def test_every_error_comes_at_once_with_its_place(run):
    text = card_set("{gain: 2, per: whte, among: yours}", "{gian: 2}", more="nmae: Mine\n")
    result = run("check f.yaml", {"f.yaml": text})
    assert (result.status, result.out) == (1, "f.yaml: 3 errors.\n")
    assert 'f.yaml:5:66: no color is called "whte"' in result.err
    assert '^^^^ did you mean "white"?' in result.err
    assert [line for line, *_ in found(run, text)] == [5, 6, 7]


def test_one_bad_file_does_not_hide_the_next(run):
    result = run("check gone.yaml empty.yaml g.yaml", {"empty.yaml": "", "g.yaml": GAME})
    assert result.status == 1
    assert [line.split(".yaml: ")[1][:7] for line in result.out.splitlines()] == [
        *("1 error", "1 error", "ok. Tin")
    ]


@pytest.mark.parametrize("line", ["check c.yaml --game g.yaml", "check g.yaml c.yaml"])
def test_a_set_that_names_no_game_gets_the_one_on_the_command_line(run, line):
    result = run(line, {"g.yaml": GAME, "c.yaml": TINY_CARDS})
    assert "c.yaml: ok. Tiny, 4 cards of 1 design" in result.out


def test_a_set_finds_its_game_beside_itself(run):
    files = {"sub/g.yaml": GAME, "sub/c.yaml": TINY_CARDS + "for: g.yaml"}
    assert "ok. Tiny" in run("check sub/c.yaml --game draft", files).out


def test_a_set_finds_the_bundled_game_whose_traits_fit_despite_a_slip(run):
    text = card_set("{gain: 2, per: whte, among: yours}").replace("for: draft\n", "")
    only(run, text, 4, "error", 'did you mean "white"')
    only(run, TINY_CARDS.replace("size", "girth"), 1, "error", "its traits fit no game")


def test_a_small_set_seats_fewer_and_a_tiny_one_is_an_error(run):
    assert "2 players (too few cards for 6)" in run("check f.yaml", {"f.yaml": card_set()}).out
    assert "16 cards are too few for 3 players" in found(run, card_set(), "--players 3")[0][2]
    only(run, card_set().replace("16", "15"), 3, "error", "15 cards are too few for 2 players")


def test_an_ability_that_can_never_apply_is_a_warning(run):
    text = card_set("{gain: 6, without: red, among: yours}")
    only(run, text, 5, "warning", "can never apply; Card 1 is red, and counts itself")
    assert run("check f.yaml").status == 0
    only(run, card_set("{text: Win.}"), 5, "warning", "only a text")


def test_a_bonus_that_the_rules_never_read_is_a_warning(run):
    text = GAME.replace("every:", "ability: {text: Gain., bonus: 1}, every:")
    only(run, text, 5, "warning", "never read a card's `bonus`")


def test_an_ability_written_as_text_is_a_warning(run):
    text = card_set("+2 for each adjacent white card.").replace("ability:", "text:")
    only(run, text, 5, "warning", "put it under `ability`")


def test_a_number_in_the_text_must_be_in_the_ability(run):
    only(run, card_set("{text: +4 always., bonus: 3}"), 5, "warning", "the text says 4")
    fair = (
        "{text: +1 for each card worth 3 or more., bonus: count(c for c in yours if c.value > 2)}"
    )
    assert found(run, card_set(fair)) == []


def test_an_unused_zone_is_a_warning(run):
    text = GAME.replace("play:", "  attic: {seen_by: nobody}\nplay:") + "rules: Mind the attic."
    only(run, text, 9, "warning", 'no step uses the zone "attic"')


@pytest.mark.parametrize(
    "definition",
    [
        "terms: {big: count(hnad) > 1}",
        "terms: {'big(c)': c.size > count(hnad)}",
        "procedures: {tidy: [{end: turn, if: not deck}, {shuffle: hnad}]}",
        "places: {mine: {is: hnad}}",
        "abilities: {grow: {takes: {grow: number}, text: '{grow}', bonus: grow * count(hnad)}}",
    ],
)
def test_an_unused_definition_still_gets_its_error(run, definition):
    only(run, GAME + definition, 13, "error", 'did you mean "hand"')
    assert found(run, GAME + definition.replace("hnad", "hand")) == []


def test_a_library_is_checked_with_its_game(run):
    only(run, HEADING + "terms: {big: count(hnad)}", 3, "error", 'did you mean "hand"')


def test_a_name_misspelt_where_it_is_defined_is_pointed_at(run):
    assert (8, "warning") in [p[:2] for p in found(run, GAME.replace("  hand:", "  hannd:"))]


def test_a_mistake_in_a_long_expression_gets_its_own_line(run):
    only(run, GAME.replace("sum(hand.size)", ">-\n  1 +\n  sum(hand.sze)"), 14, "error", "sze")


def test_a_mistake_that_shows_only_in_play_comes_with_the_way_to_repeat_it(run):
    files = {"f.yaml": GAME.replace("sum(hand.size)", "12 // (sum(hand.size) - 3)")}
    assert run("check f.yaml --games 0", files).status == 0
    result = run("check f.yaml")
    assert result.status == 1
    assert "f.yaml:12:8: this divides by zero" in result.err
    assert "--players 2 --seed" in result.err


def test_a_game_that_never_ends_is_a_warning(run):
    endless = "  - {repeat: {choose: 1, from: hand}}\nmax_moves: 30\nscore"
    only(run, GAME.replace("score", endless), 9, "warning", "no trial game ended within 30")


def test_a_scenario_s_position_is_checked(run):
    scenario = "  - name: One\n    position: {zones: {hand: {0: [Sumit]}}}\n"
    only(run, f"tabletop: 1\ngame: draft\nscenarios:\n{scenario}", 5, "error", "Summit")


@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGINT")
def test_watch_checks_again_when_an_included_file_is_saved(tmp_path):
    (tmp_path / "g.yaml").write_text(GAME + "include: more.yaml")
    (tmp_path / "more.yaml").write_text("tabletop: 1\nterms: {big: count(hnad)}")
    with subprocess.Popen(
        [sys.executable, "-m", "tabletop_cli", "check", "g.yaml", "--watch"],
        **{"cwd": tmp_path, "text": True, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE},
        preexec_fn=lambda: (signal.signal(signal.SIGINT, signal.SIG_DFL), signal.alarm(120)),
    ) as process:
        assert "1 error" in process.stdout.readline()
        next(line for line in process.stderr if line.startswith("Watching"))
        (tmp_path / "more.yaml").write_text("tabletop: 1\nterms: {big: count(hand) }")
        assert "ok." in process.stdout.readline()
        next(line for line in process.stderr if line.startswith("Watching"))
        process.send_signal(signal.SIGINT)
        assert process.wait() == 0


def test_a_game_s_own_cards_must_seat_every_number_that_it_declares(run):
    dealt = GAME.replace("play:", "setup:").replace("  - {choose", "play:\n  - {choose")
    dealt = dealt.replace("players: 2", "players: 2-4")
    only(run, dealt, 3, "warning", "with 3, 4 players")
    only(run, dealt.replace("draw: 2", "draw: 5 - player_count"), 3, "error", "with 2, 3 players")
