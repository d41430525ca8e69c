"""Reports by `trained` bots in C, on a market in which every choice has a known worth."""

import json
from pathlib import Path

import pytest

from support.lab_games import STALL, card, found, run, write_stall
from tabletop.lab.follow_ups import inquiry, skill_levels

pytestmark = pytest.mark.usefixtures("in_c")

CROWN = "name: Crown, cost: 1, value: 15"
SOLO = STALL + "teams: 1\nwinner: score >= goal\n"


def reported(capsys, *arguments, players=2, code=0):
    status, out, err = run(capsys, *arguments, "--players", players, "--jobs", 1, "--json")
    assert status == code, err
    return json.loads(out)


def test_cards_that_are_too_strong_too_dear_and_never_right(tmp_path, capsys):
    faulty = CROWN, "name: Palace, cost: 40, value: 42", "name: Junk, cost: 3, value: 0"
    report = reported(capsys, "balance", write_stall(tmp_path, *faulty), "--output", "r.html")
    by_card = {one["cards"][0]: one for one in report["findings"] if one["cards"]}
    assert report["bots"] == ["trained"] and report["method"] == "choice"
    assert found(report)[0] == ("strong", "Crown") and by_card.keys() == {"Crown", "Palace", "Junk"}
    assert "too dear" in by_card["Palace"]["text"] and card(report, "Palace")["effect"] is None
    assert card(report, "Crown")["lead"]["value"] == pytest.approx(14 - 2, abs=1.5)
    assert "With value 3 (now 15) it is in line" in by_card["Crown"]["next_step"]
    assert by_card["Crown"]["holds"] == {"weaker": True, "stronger": True}
    actions = {one["name"]: one for one in report["actions"]}
    assert actions["Idle"]["verdict"] == "never_right" and not actions["Work"]["verdict"]
    assert actions["Idle"]["always"]["high"] < -0.2 < actions["Idle"]["never"]["low"]
    assert report["tables"][0]["turns"]["value"] == 6
    assert "Worth against cost" in Path("r.html").read_text("utf-8")


def test_a_sound_market_earns_nothing_found(tmp_path, capsys):
    report = reported(
        capsys, "balance", write_stall(tmp_path, rules=STALL.replace("{purse: -6}", "{purse: 4}"))
    )
    assert report["verdict"] == "Nothing found."
    assert {one["fault"]: one["caught"] for one in report["self_test"]}["strong"]


def test_other_bots_do_not_claim_to_judge_prices(tmp_path, capsys):
    report = reported(capsys, "balance", write_stall(tmp_path), "--bots", "random", "--games", 20)
    assert report["verdict"].startswith("Cards that have a price are not judged here")


def test_tune_moves_a_cost_and_compare_calls_that_mended(tmp_path, capsys):
    game = write_stall(tmp_path, "name: Bargain, cost: 0, value: 9")
    tuned = reported(capsys, "tune", game, "--free", "Bargain.cost=0..9", "--output", "new.yaml")
    (change,) = tuned["changes"]
    assert tuned["confirmed"] and change["number"] == "cost" and 3 <= change["to"] <= 8
    compared = reported(capsys, "compare", game, "cards.yaml", "new.yaml")
    assert [text.split(":")[0] for text in compared["mended"]] == ["Bargain is too strong"]


def test_a_solo_game_that_is_never_won_and_tuning_its_win_rate(tmp_path, capsys):
    game = write_stall(tmp_path, rules=SOLO)
    report = reported(capsys, "balance", game, "--quick", players=1)
    assert report["verdict"].startswith("The bots never win")
    assert report["against_the_game"]["losses"][0]["share"] == 1
    tuned = reported(
        capsys, "tune", game, "--free", "goal=0..99", "--aim", "wins=35..65", players=1
    )
    # Three wages of 4, three cards that gain 2, and a twelve-sided die make 24.5.
    assert tuned["met"] and 22 <= tuned["changes"][0]["to"] <= 27


def test_a_solo_game_that_is_never_lost_is_judged_with_slips(tmp_path, capsys):
    game = write_stall(tmp_path, rules=SOLO.replace("default: 99", "default: 14"))
    report = reported(capsys, "balance", game, "--quick", players=1)
    assert found(report)[0] == ("unlosable",) and "players who slip" in report["verdict"]


def test_a_failure_in_c_is_located_and_saved(tmp_path, capsys):
    game = write_stall(tmp_path, rules=STALL.replace("Luck: luck", "Luck: 60 // (luck - 1)"))
    report = reported(capsys, "balance", game, "--games", 200, code=1)
    assert found(report)[0] == ("failure",) and "parade.yaml:3" in report["findings"][0]["text"]
    assert Path(report["replays"][0]).exists()


def test_an_action_that_is_often_the_only_one_is_not_told_to_go(tmp_path, capsys):
    rules = STALL.replace("Work, do", "Work, if: turn > 2, do").replace(
        "Trade, do", "Trade, if: turn > 2, do"
    )
    rules = rules.replace("{option: Idle, do:", "{choose: 1, label: Idle, from: 1-2, do:")
    report = reported(capsys, "balance", write_stall(tmp_path, rules=rules), "--quick")
    (idle,) = (action for action in report["actions"] if action["name"] == "Idle")
    assert idle["chosen"]["high"] < 0.03 and idle["gain"]["high"] < 0 and found(report) == []


def test_a_price_excuses_only_what_dearer_cards_give_too(tmp_path, capsys):
    dear = "name: Tower, cost: 3, value: 7", "name: Keep, cost: 4, value: 6"
    report = reported(capsys, "balance", write_stall(tmp_path, *dear), "--quick")
    limits = [card(report, name)["limits"][1] for name in ("Tower", "Keep")]
    assert limits == pytest.approx([0.1, 0.15])


def test_a_dealt_card_that_does_nothing_is_found_within_the_limit(tmp_path, capsys):
    rules = STALL.replace("stall:  {seen_by: everyone}", "stall:  {per: player, seen_by: owner}")
    game = write_stall(tmp_path, "name: Blank, cost: 0, value: 0", rules=rules)
    report = reported(capsys, "balance", game, "--quick", "--limit", 20)
    assert (
        card(report, "Blank")["method"] != "choice"
        and card(report, "Blank")["effect"]["low"] > -0.2
    )
    assert ("weak", "Blank") in found(report)


def test_what_no_other_players_show_is_only_a_remark(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(skill_levels, "_holds", lambda *_: False)
    monkeypatch.setattr(inquiry, "self_test", lambda *_: [])
    report = reported(capsys, "balance", write_stall(tmp_path))
    assert found(report) == [] and '"Idle" is never right' in report["remarks"][0]
