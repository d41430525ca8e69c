"""Planted faults are found and ranked first, and what is no fault is not."""

from dataclasses import replace

import pytest

import tabletop
from support.lab_games import NAMES, PARADE, card, card_set, found, parade, report_on
from tabletop.lab.analysis.figures import Figures
from tabletop.lab.analysis.series import intended
from tabletop.lab.experiments.observations import Focus
from tabletop.lab.follow_ups import self_test
from tabletop.lab.follow_ups.inquiry import as_found
from tabletop.lab.reports.balance import Source, report
from tabletop.lab.studies.planning import Request, plan
from tabletop.lab.studies.running import Workers, run

PAIR = [
    "{name: Lock, value: 1, ability: {text: +15 with Key., bonus: 15 * count(c for c in row if c.name == Key)}}",  # noqa: E501
    "{name: Key, value: 1}",
]


def by_the_deal(game, games):
    study = replace(plan([game], Request(2, games, "random")), focus=Focus("deal"), skill_games=0)
    figures = Figures(game, run(study, Workers(jobs=1)), "deal")
    return report(as_found(figures, 0.1), Source(["random"], 0))


def test_an_overpowered_card_is_the_one_finding_and_its_points_are_right(tmp_path):
    result = report_on(parade(tmp_path, "{name: Giant, value: 12}"), 200)
    assert found(result) == [("strong", "Giant")]
    assert card(result, "Giant")["lead"]["low"] < 12 - 3 < card(result, "Giant")["lead"]["high"]
    assert card(result, "Giant")["points"]["value"] == 12


def test_an_overpowered_card_in_the_draft(tmp_path):
    giant = "{name: Giant, color: red, value: 15, copies: 2}"
    plain = "color: black, value: 2, copies: 2, ability: {gain: 3, gained: concealed}"
    (tmp_path / "set.yaml").write_text(card_set(giant, heading="for: draft\n", plain=plain))
    result = report_on(tabletop.load("draft", ["set.yaml"]), 30)
    assert (result["method"], found(result)) == ("swap", [("strong", "Giant")])


def test_where_the_lowest_score_wins_a_high_card_is_weak(tmp_path):
    game = parade(tmp_path, "{name: Giant, value: 12}", rules=PARADE + "winner: lowest\n")
    assert found(report_on(game, 200)) == [("weak", "Giant")]


@pytest.mark.parametrize(
    "ability",
    [
        "bonus: 5 if count(row) > 2 else 0",
        "when: end, if: count(row) > 2, do: {add: {luck: 5}}",
        "when: end, do: {add: {luck: 0}}",
    ],
)
def test_an_ability_that_never_fires(tmp_path, ability):
    dud = f"{{name: Dud, value: 3, copies: 3, ability: {{text: Never., {ability}}}}}"
    spy = "{name: Spy, value: 3, copies: 3, ability: {text: Look., when: end, do: {peek: next_player.hand}}}"  # noqa: E501
    result = report_on(parade(tmp_path, dud, spy), 150)
    assert found(result) == [("never_fires", "Dud")]
    assert card(result, "Spy")["fires"]["value"] == 1


def test_an_ability_fires_as_often_as_it_scores(tmp_path):
    lucky = "value: 3, ability: {text: +1 on a five or six., bonus: 1 if luck > 4 else 0}"
    for entry in report_on(parade(tmp_path, plain=lucky), 40)["cards"]:
        assert entry["fires"]["value"] == pytest.approx(entry["points"]["value"] - 3, abs=1e-4)


def test_a_combination(tmp_path):
    result = report_on(parade(tmp_path, *PAIR, names=NAMES[:8]), 400)
    assert found(result)[0] == ("pair", "Lock", "Key")
    assert result["pairs"][0]["extra"]["low"] < 15 < result["pairs"][0]["extra"]["high"]


def test_a_card_and_those_that_feed_it_are_one_finding(tmp_path):
    hub = "{name: Queen, value: 3, copies: 2, ability: {text: Fed., bonus: 14 * count(c for c in row if c.drone)}}"  # noqa: E501
    drones = [f"{{name: Drone {n}, value: 3, drone: true, copies: 2}}" for n in range(3)]
    rules = PARADE.replace("{value: number}", "{value: number, drone: truth}")
    (finding,) = report_on(parade(tmp_path, hub, *drones, rules=rules), 900)["findings"]
    assert finding["cards"] == ["Queen"]
    assert sorted(finding["partners"]) == ["Drone 0", "Drone 1", "Drone 2"]


def test_sets_are_no_broken_pair_where_every_card_makes_them(tmp_path):
    rules = PARADE + "  Sets: 15 * (count(c.name == top(row).name for c in row) - 1)\n"
    game = parade(tmp_path, rules=rules, plain="value: 3, copies: 4", names=NAMES[:4])
    result = report_on(game, 300)
    assert result["pairs"][0]["extra"]["low"] > 8 and found(result) == []


def test_cards_with_the_same_numbers_are_one_finding(tmp_path):
    game = parade(tmp_path, "{name: Giant, value: 12}", "{name: Titan, value: 12}")
    ((kind, *names),) = found(report_on(game, 250))
    assert (kind, sorted(names)) == ("strong", ["Giant", "Titan"])


def test_one_point_is_no_fault_even_where_it_decides_the_game(tmp_path):
    rules = PARADE.replace("Luck: luck + ", "Luck: ")
    fours = [f"{{name: Four {n}, value: 4}}" for n in range(12)]
    result = report_on(parade(tmp_path, *fours, rules=rules), 300)
    assert card(result, "Four 0")["effect"]["low"] > 0.1 and found(result) == []


def test_a_broken_card_in_a_series_does_not_accuse_its_neighbours(tmp_path):
    designs = parade(tmp_path, '{name: "Gem {value}", every: {value: 1-3}}').cards[:3]
    meant = intended(designs, {"Gem 1": 0.3, "Gem 2": 0.0, "Gem 3": 0.01})
    assert meant["Gem 3"] == 0 and meant["Gem 1"] < 0.2


@pytest.mark.parametrize(
    ("effects", "at_fault"),
    [
        ({"1": [0.3, 0.3, 0.3], "2": [-0.1] * 3, "3": [0] * 3, "4": [0.1] * 3}, []),  # aces high
        ({"1": [-0.1] * 3, "2": [0.3, 0.3, 0], "3": [0.1] * 3, "4": [0.2] * 3}, ["a2", "b2"]),
        ({"1": [-0.3] * 3, "2": [-0.1] * 3, "3": [0.1] * 3, "4": [0.3, 0.3, 0]}, ["c4"]),
    ],
)
def test_a_series_in_suits_is_its_own_measure(tmp_path, effects, at_fault):
    rules = PARADE.replace("{value: number}", "{value: number, suit: [a, b, c]}")
    entry = '{name: "{suit}{value}", every: {suit: all, value: 1-4}}'
    found = {suit + n: row[at] for n, row in effects.items() for at, suit in enumerate("abc")}
    meant = intended(parade(tmp_path, entry, rules=rules, names=[]).cards, found)
    assert sorted(name for name in found if abs(found[name] - meant[name]) > 0.16) == at_fault


def test_a_suit_may_climb_more_steeply_than_the_others(tmp_path):
    rules = PARADE.replace("{value: number}", "{value: number, suit: [a, b, c]}")
    entry = '{name: "{suit}{value}", every: {suit: all, value: 1-5}}'
    steps = {"a": 0.15, "b": 0.02, "c": 0.02}
    found = {f"{suit}{n}": step * (n - 3) for suit, step in steps.items() for n in range(1, 6)}
    assert intended(parade(tmp_path, entry, rules=rules, names=[]).cards, found) == pytest.approx(
        found
    )


@pytest.mark.parametrize("is_blind", [False, True])
def test_nothing_found_is_earned_by_finding_what_was_planted(tmp_path, monkeypatch, is_blind):
    if is_blind:
        monkeypatch.setattr(self_test, "find", lambda *_: [])
    result = report_on(parade(tmp_path), 220)
    assert [one["caught"] for one in result["self_test"]] == [not is_blind] * 2
    opening = "This report can miss a broken card" if is_blind else "Nothing found."
    assert result["verdict"].startswith(opening)


def test_a_game_that_is_never_won_says_so_and_leaves_the_effects_blank(tmp_path):
    game = parade(tmp_path, rules=PARADE + "teams: 1\nwinner: score > 99\n")
    result = report_on(game, 120)
    assert result["verdict"].startswith("The bots never win") and found(result) == [("unwinnable",)]
    assert {entry["effect"] for entry in result["cards"]} == {None}


def test_a_pack_with_nothing_to_turn_has_no_cards_to_judge(tmp_path):
    rules = PARADE.replace("{value: number}", "{sign: [sun, moon]}")
    rules = rules.replace("sum(row.value)", "count(row)")
    game = parade(
        tmp_path, '{name: "{sign}", every: {sign: all}, copies: 5}', rules=rules, names=[]
    )
    assert "There are no cards to judge" in report_on(game, 20)["verdict"]


def test_a_seat_advantage_follows_the_turn_order_and_not_the_chair(tmp_path):
    result = report_on(parade(tmp_path, options={"head_start": 2}), 200)
    assert found(result) == [("seat",)]
    assert "the first player has an advantage" in result["findings"][0]["text"]
    # Two ahead with a die each: 26 rolls in 36 win and 4 tie.
    assert result["seats"][0]["win_rate"]["low"] < 28 / 36 < result["seats"][0]["win_rate"]["high"]


def test_the_deal_finds_a_card_and_a_pair_too(tmp_path):
    assert found(by_the_deal(parade(tmp_path, "{name: Giant, value: 12}"), 300))[0][1] == "Giant"
    rules = PARADE.replace("rounds: 2", "rounds: 3")
    result = by_the_deal(parade(tmp_path, *PAIR, rules=rules, names=NAMES[:10]), 900)
    assert found(result)[0] == ("pair", "Lock", "Key")


@pytest.mark.parametrize("measure", [report_on, by_the_deal])
def test_a_card_that_only_winners_hold_is_not_called_strong(tmp_path, measure):
    prize = "  - {draw: 1, from: prizes, to: row, by: p for p in players if p.luck > 4}\nscore:"
    zones = "zones:\n  prizes: {seen_by: nobody, starts_with: card.value == 0}"
    rules = PARADE.replace("score:", prize).replace("zones:", zones)
    rules = rules.replace("setup:", "setup:\n  - shuffle: prizes")
    prizes = "{name: Cup, value: 0, copies: 2}", "{name: Medal, value: 0, copies: 2}"
    result = measure(parade(tmp_path, *prizes, rules=rules), 200)
    assert found(result) == []
    assert card(result, "Cup")["effect"]["low"] < 0 < card(result, "Cup")["effect"]["high"]


def test_identical_cards_raise_nothing(tmp_path):
    game = parade(tmp_path)
    assert [found(report_on(game, 80, seed)) for seed in range(5)] == [[]] * 5


def test_games_that_do_not_end_are_a_finding(tmp_path):
    result = report_on(parade(tmp_path, rules=PARADE + "max_moves: 3\n"), 20)
    assert found(result) == [("unfinished",)]
    assert result["verdict"].startswith("The game never ends")


@pytest.mark.parametrize("games", [1, 15])
def test_too_few_games_say_so_and_how_many_are_needed(tmp_path, games):
    result = report_on(parade(tmp_path), games)
    assert not result["enough"] and min(result["games_needed"].values()) > 100
    assert "Too few games" in result["verdict"]
    assert f"{result['games_needed']['cards']:,}" in result["verdict"]


def test_a_game_whose_moves_depend_on_the_cards_is_measured_by_the_deal():
    assert plan([tabletop.load("hearts")], Request(games=1)).focus.method == "deal"
