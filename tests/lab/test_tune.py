"""`tabletop tune`."""

import json
from pathlib import Path

import pytest

import tabletop
from support.lab_games import PARADE, card_set, parade, run, write_parade
from tabletop.lab.analysis.finding import Finding
from tabletop.lab.experiments.subjects import Subject
from tabletop.lab.follow_ups import remedies
from tabletop.lab.studies.examiner import Wanted
from tabletop.lab.studies.examiners import examiner_for
from tabletop.lab.studies.planning import Pilots, Request
from tabletop.lab.studies.running import Workers
from tabletop.lab.tuning.parameters import edited, every_parameter, find_parameters, turned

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


def drafted(folder, ability):
    cards = "tabletop: 1\ncards:\n  - name: Bee\n    color: red\n    value: 2\n"
    cards += f"    ability: {ability}\n"
    (folder / "bee.yaml").write_text(cards, "utf-8")
    return tabletop.load("draft", folder / "bee.yaml"), cards


@pytest.mark.parametrize(
    ("before", "key", "value", "after"),
    [
        ("+2 for each adjacent white card.", "gain", -1, "-1 for each adjacent white card."),
        ("−2 for each adjacent red card.", "amount", -3, "−3 for each adjacent red card."),
        ("−2 for each adjacent red card.", "amount", 10, "+10 for each adjacent red card."),
        ("Gain 2 points per red card you have.", "gain", 1, "Gain 1 point per red card you have."),
        (
            "Lose 1 point per red card you have.",
            "amount",
            3,
            "Lose 3 points per red card you have.",
        ),
        ("Two points per adjacent red card.", "amount", 1, "One point per adjacent red card."),
        ("Two points per adjacent red card.", "amount", 13, "13 points per adjacent red card."),
        (
            "Gain a point per adjacent red card.",
            "gain",
            2,
            "Gain two points per adjacent red card.",
        ),
        (
            "If you have exactly 3 red cards, gain 3.",
            "amount",
            5,
            "If you have exactly 3 red cards, gain 5.",
        ),
        (
            "If you have exactly 3 red cards, gain 3.",
            "number1",
            1,
            "If you have exactly 1 red card, gain 3.",
        ),
        (
            "Before Scoring: change the value of a card to the left of this one by -2.",
            "amount",
            4,
            "Before Scoring: change the value of a card to the left of this one by +4.",
        ),
        (
            "'If the next player''s cards include 2 or more red cards, gain 2\n      points.'",
            "amount",
            1,
            "'If the next player''s cards include 2 or more red cards, gain 1\n      point.'",
        ),
        (
            ">-\n      +1 for each adjacent red card.\n      +1 for each card in your hand.",
            "number2",
            4,
            ">-\n      +1 for each adjacent red card.\n      +4 for each card in your hand.",
        ),
    ],
)
def test_a_sentence_keeps_its_authors_words(tmp_path, before, key, value, after):
    if before.startswith("Before"):
        before, after = f"\n      {before}", f"\n      {after}"
    game, text = drafted(tmp_path, before)
    (parameter,) = find_parameters(game, [f"{key}=-9..20"])
    assert edited(text, "bee.yaml", {parameter: value}) == text.replace(before, after)
    assert turned(game, {parameter: value}).cards[0].text != game.cards[0].text


def test_a_number_without_a_sign_stays_at_0_or_more(tmp_path):
    game, _ = drafted(tmp_path, "Lose 2 points for each adjacent red card.")
    (parameter,) = find_parameters(game, ["number1=1..9", "amount=-3..5"])
    assert (parameter.start, parameter.low, parameter.high) == (2, 0, 5)
    with pytest.raises(tabletop.LoadError, match=r"bee\.yaml:6:19: .* cannot go below 0"):
        find_parameters(game, ["amount=-5..-1"])


def test_a_sentence_in_a_spreadsheet_is_tuned(tmp_path, capsys):
    toll = (
        "abilities:\n  toll: {takes: {toll: number}, text: 'Pay {toll} twice.', bonus: -2 * toll}"
    )
    write_parade(tmp_path, rules=f"{PARADE}\n{toll}\n")
    rows = "Giant,13,1,Pay two twice.\nAnt,3,4,\nBee,3,4,\nCat,3,4,\n"
    Path("set.csv").write_text(f"name,value,copies,ability\n{rows}")
    _, changes = tuned(capsys, "--cards", "set.csv", "--free", "amount=0..9", "--output", "t.yaml")
    assert changes == {("Giant", "amount"): 5}
    assert "Pay five twice." in Path("t.yaml").read_text()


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


def test_a_number_that_the_rules_refuse_does_not_end_the_search_for_a_remedy(tmp_path):
    swap = "{name: Docker, color: red, value: 14, copies: 2, ability: 'Before Scoring: you may swap two of your cards.'}"  # noqa: E501
    plain = "color: black, value: 2, copies: 2"
    Path("set.yaml").write_text(card_set(swap, heading="for: draft\n", plain=plain))
    game, request = tabletop.load("draft", ["set.yaml"]), Request(2, 20, "random")
    examiner = examiner_for(game, Pilots.of([game], request), request, Workers(1))
    fed = Finding("strong", "", 1, 0, ("Docker",), None, Subject("card", "Docker"), 0.5, ("Ant",))
    remedy = remedies._Remedy(
        fed, every_parameter(game), figures := examiner.trial(game, Wanted()), 0.1
    )
    remedy.leveller.levers.sort(key=lambda lever: bool(lever.parameters[0].trait))
    remedies._try([remedy], [fed], examiner, figures)
    assert "With value 2 (now 14)" in remedy.next_step()
