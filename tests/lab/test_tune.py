"""`tabletop tune`."""

import json
from pathlib import Path

import pytest

import tabletop
from support.lab_games import PARADE, parade, run, write_parade
from tabletop.lab.tuning.parameters import edited, find_parameters, turned

QUICK = "--bots", "random", "--jobs", 1, "--players", 2, "--games", 100
GIANT = "{name: Giant,   value: 12, notes: {tune: {value: 0..20}}}  # too big? 12"


def tuned(capsys, *arguments):
    code, out, err = run(capsys, "tune", "parade.yaml", *QUICK, "--json", *arguments)
    assert code == 0, err
    report = json.loads(out)
    return report, {
        (change["card"], change["number"]): change["to"] for change in report["changes"]
    }


def test_it_repairs_an_overpowered_card_and_writes_only_when_told(tmp_path, capsys):
    write_parade(tmp_path, GIANT)
    cards = Path("cards.yaml")
    cards.write_bytes(before := b"\xef\xbb\xbf" + cards.read_bytes().replace(b"\n", b"\r\n"))
    report, changes = tuned(capsys, "--free", "value=0..20")
    assert changes == {("Giant", "value"): 3} and report["confirmed"] and report["met"]
    assert cards.read_bytes() == before and "+  - {name: Giant,   value: 3," in report["diff"]
    tuned(capsys, "--write")
    assert cards.read_bytes() == before.replace(b"value: 12", b"value: 3")


def test_it_finds_out_which_way_a_number_works(tmp_path, capsys):
    toll = (
        "abilities:\n  toll: {takes: {toll: number}, text: 'Pay {toll} twice.', bonus: -2 * toll}\n"
    )
    write_parade(tmp_path, "{name: Giant, value: 13, ability: {toll: 2}}", heading=toll)
    _, changes = tuned(capsys, "--free", "Giant.toll=0..9", "--output", "tuned.yaml")
    assert changes == {("Giant", "toll"): 5}
    assert tabletop.load("parade.yaml", ["tuned.yaml"]).cards[0].text == "Pay 5 twice."


def test_an_aim_about_the_whole_game(tmp_path, capsys):
    write_parade(tmp_path, "{name: Giant, value: 11, copies: 12, notes: {tune: {value: 3-11}}}")
    report, changes = tuned(capsys, "--aim", "score=9..10")  # two threes and a die make 9.5
    assert changes == {("Giant", "value"): 3} and report["met"]


def test_a_sound_set_is_left_alone(tmp_path, capsys):
    write_parade(tmp_path)
    report, changes = tuned(capsys, "--free", "value=0..9")
    assert (changes, report["diff"], report["met"]) == ({}, "", True)


def test_a_number_in_an_expression_takes_its_text_along(tmp_path):
    sage = '{name: Sage, value: 4, ability: {text: "+4 if you have 2.", bonus: 4 if count(row) == 2 else 0}}'  # noqa: E501
    game = parade(tmp_path, sage)
    (parameter,) = find_parameters(game, ["sage.bonus=-20..9"])
    assert turned(game, {parameter: -12}).cards[0].text == "-12 if you have 2."
    text = edited(Path("cards.yaml").read_text(), "cards.yaml", {parameter: 7})
    assert sage.replace("+4", "+7").replace("bonus: 4", "bonus: 7") in text


def test_a_spreadsheet_is_tuned_into_a_new_file(tmp_path, capsys):
    write_parade(tmp_path, rules=PARADE)
    Path("set.csv").write_text("name,value,copies\nGiant,12,1\nAnt,3,4\nBee,3,4\nCat,3,4\n")
    free = "--cards", "set.csv", "--free", "Giant.value=0..12"
    assert run(capsys, "tune", "parade.yaml", *free, "--write")[0] == 2
    tuned(capsys, *free, "--output", "tuned.yaml")
    assert tabletop.load("parade.yaml", ["tuned.yaml"]).cards[0].traits["value"] == 3


@pytest.mark.parametrize(
    ("card", "arguments", "code", "message"),
    [
        ("{name: Giant, value: 9}", [], 2, "no number is marked as free"),
        ("{name: Giant, value: 9}", ["--free", "valeu=1..5"], 2, 'did you mean "value"'),
        ("{name: Giant, value: 9}", ["--free", "Gaint.value=1..5"], 2, 'did you mean "Giant"'),
        ("{name: Giant, value: 9}", ["--free", "value=5..1"], 2, "LOW..HIGH"),
        (GIANT, ["--aim", "sets=2"], 2, 'did you mean "seats"'),
        (GIANT, ["--aim", "length=20"], 2, "takes a range"),
        ("{name: Giant, value: 9, notes: {tune: {value: big}}}", [], 1, "cards.yaml:3:51"),
        (
            "{name: A, value: &v 9}\n  - {name: B, value: *v}",
            ["--free", "B.value=1..5"],
            1,
            "share",
        ),
    ],
)
def test_bad_marks_and_aims(tmp_path, capsys, card, arguments, code, message):
    status, out, err = run(capsys, "tune", write_parade(tmp_path, card), *arguments)
    assert status == code and out == "" and message in err
