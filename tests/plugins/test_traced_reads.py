"""What only a plugin's function reads reaches no imagined world. Each guard is shown to matter."""

import pytest

import tabletop
from support.secret_rules import plugins_for
from support.told_alike import Effort, judge
from tabletop.engine.knowledge import traced_callbacks

RULES = """
tabletop: 1
name: Through a plugin
plugins: reading_plugin
players: 2
traits: {value: number}
cards: [{every: {value: 1-5}, name: "Card {value}"}]
zones:
  deck: {seen_by: nobody, starts_with: cards}
  hand: {per: player, seen_by: owner}
  row: {per: player, seen_by: owner}
  pile: {seen_by: nobody}
  table: {seen_by: everyone}
variables: {points: {per: player}, mark: {per: card}, unshown: {start: 0, shown: false}}
setup: [{shuffle: deck}, {draw: 2, from: deck, to: hand}]
play:
  - STEPS
  - {by: next_player, choose: 1, from: 0-1, do: {add: {points: 1}, if: number == HELD % 2}}
score: points
"""
CASES = {
    "a list's length": ("{let: {x: own_high()}}", "count(x)"),
    "a card": ("{move: hand, to: pile}\n  - {let: {x: best()}}", "position(x)"),
    "a hand's order": (
        "{choose: 1, from: hand, do: {set: {card.mark: 1}}}\n  - {let: {x: first_mark()}}",
        "x",
    ),
    "a variable": ("{set: {unshown: first(hand).value % 2}}", "get_unshown()"),
}


def failures(case, folder, monkeypatch):
    monkeypatch.setattr("tabletop.engine.imagining.FEW_CARDS", 0)  # so that only the tracer helps
    steps, held = CASES[case]
    path = folder / "rules.yaml"
    path.write_text(RULES.replace("STEPS", steps).replace("HELD", held), "utf-8")
    verdict = judge(path, Effort(thinking=0))
    assert verdict.compared["world played on"]
    return verdict.failures


@pytest.mark.parametrize("case", CASES)
def test_it_stays_secret(case, tmp_path, monkeypatch):
    assert not failures(case, tmp_path, monkeypatch)


@pytest.mark.parametrize("case", ["a list's length", "a card", "a hand's order"])
def test_a_tracer_that_overlooks_the_reads_is_caught(case, tmp_path, monkeypatch):
    call = traced_callbacks.call_noting_reads

    def forgetful(*args):
        result, reads = call(*args)
        return result, type(reads)(reads.machine)

    monkeypatch.setattr(traced_callbacks, "call_noting_reads", forgetful)
    assert failures(case, tmp_path, monkeypatch)


def test_a_variable_that_only_a_plugin_reads_fits_the_imagined_cards(tmp_path, monkeypatch):
    monkeypatch.setattr("tabletop.engine.imagining.FEW_CARDS", 0)
    rules = RULES.replace("STEPS", "{set: {unshown: sum(hand.value)}}").replace("HELD", "1")
    rules = rules.replace("score: points", "score: get_unshown() - sum(players.hand.value)")
    (tmp_path / "rules.yaml").write_text(rules, "utf-8")
    state = tabletop.load(tmp_path / "rules.yaml", plugins=plugins_for(rules)).start(2, seed=1)
    assert {state.resample(1, seed).scores[1] for seed in range(8)} == {0}
