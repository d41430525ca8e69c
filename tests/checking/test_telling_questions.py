"""`check` warns where the rules ask by a secret, and nowhere else."""

import json

import pytest

RULES = """tabletop: 1
name: Tiny
players: 2
traits: {value: number}
cards:
  - {every: {value: 1-3}, name: "{value}", copies: 4}
  - {name: Idol, value: 0, ability: {text: Asks., when: dawn, if: hoard, do: ASK}}
zones:
  deck: {seen_by: nobody, starts_with: cards}
  hand: {per: player, seen_by: owner}
  row: {seen_by: everyone, starts_with: card.name == Idol}
variables:
  points: {per: player}
  hoard: {per: player, seen_by: owner, range: 0-9}
setup: [{shuffle: deck}, {deal: 3, from: deck, to: hand}]
play:
  - {by: everyone, set: {hoard: ACES}}
  - STEPS
  - {by: everyone, may: Go on, do: {add: {points: 1}}}
  - {resolve: dawn, from: hand, if: false}
score: points
"""
ASK = "{may: Boast, do: {add: {points: 1}}}"
ACES = "count(c for c in hand if c.value == 1)"
LINE = RULES.split("\n").index("  - STEPS") + 1


@pytest.fixture
def warnings(run):
    def check(steps):
        text = RULES.replace("STEPS", steps).replace("ASK", ASK).replace("ACES", ACES)
        problems = json.loads(run("check f.yaml --json", {"f.yaml": text}).out)["problems"]
        assert {problem["code"] for problem in problems} <= {"telling-question"}, problems
        for problem in problems:
            problem["before"] = text.split("\n")[problem["line"] - 1][: problem["column"] - 1]
        return problems

    return check


@pytest.mark.parametrize(
    ("key", "steps"),
    [
        ("if", "{if: ACES, do: ASK}"),
        ("if", "{if: hoard == 1, do: ASK}"),
        ("if", "{if: hoard, do: [], else: ASK}"),
        ("if", "{do: [{let: {able: ACES}}, {if: able, do: ASK}]}"),
        ("if", "{phase: Boasts, do: [{end: Boasts, if: hoard == 0}, ASK]}"),
        ("if", "{if: hoard, choose: 1, from: hand, to: row}"),
        ("if", "{if: ACES, choose: 1, from: hand, to: row, optional: true}"),
        ("if", "{if: ACES, may: Block, do: {reveal: hand}}"),
        ("if", "{by: next_player, if: hoard, do: {if: top(row).value == 0, do: ASK}}"),
        ("by", "{by: '[p for p in players if p.hoard]', do: ASK}"),
        ("by", "{by: highest(players.hoard), do: ASK}"),
        ("by", "{by: '[p for p in players if p.hoard]', together: {choose: 1, from: 1-2}}"),
        ("by", "{by: '[p for p in players if p.hoard]', race: row}"),
        ("while", "{while: round <= hoard, repeat: [ASK]}"),
        ("until", "{until: round > ACES, repeat: [ASK]}"),
        ("until", "{take_turns: clockwise, until: turn > hoard, do: ASK}"),
        ("rounds", "{take_turns: clockwise, rounds: hoard, do: ASK}"),
        ("repeat", "{repeat: hoard, do: ASK}"),
        ("choose", "{choose: hoard, from: 1-4}"),
        ("for_each", "{for_each: '[c for c in hand if c.value == 1]', do: ASK}"),
        ("choose", "{together: {choose: hoard, from: 1-4}}"),
        ("for_each", "{for_each: 'numbers(1, hoard)', do: ASK}"),
    ],
)
def test_a_question_that_turns_on_a_secret_is_blamed_on_its_key(warnings, key, steps):
    (found,) = warnings(steps)
    assert (found["line"], found["severity"]) == (LINE, "warning")
    assert found["before"].rstrip("'").endswith(f"{key}: ")
    assert f"`{key}`" in found["message"]


def test_an_ability_is_blamed_at_its_card(warnings):
    (found,) = warnings("{resolve: dawn, from: row}")
    assert found["before"].endswith("when: dawn, if: ")


def test_the_warning_gives_the_cause_and_the_cure(warnings):
    (found,) = warnings("{if: ACES, do: ASK}")
    assert "reads a hidden card and decides whether a player is asked" in found["message"]
    assert "`where`" in found["hint"]


@pytest.mark.parametrize(
    "steps",
    [
        "{choose: 1, from: hand, where: card.value == 1, optional: true}",
        "{either: [{option: Boast, if: hoard}, {option: Wait}]}",
        "{together: {choose: 1, from: hand, where: card.value == 1}}",
        "{if: hoard, add: {hoard: 1}}",
        "{if: count(hand) > 1, do: ASK}",
        "{for_each: hand.value, do: ASK}",
        "{for_each: hand, do: {either: [{option: Boast, if: card.value == 1}]}}",
        "{do: [{reveal: hand}, ASK, ASK, {if: ACES, do: ASK}]}",
        "{do: [{reveal: hand}, {if: ACES, do: ASK}]}",
        "{do: [{if: ACES, do: ASK}, {reveal: hand}]}",
        "{do: [{let: {able: ACES}}, {say: 'Aces: {able}'}, {if: able, do: ASK}]}",
        "{if: ACES, do: [{say: '{you} holds an ace'}, ASK]}",
        "{if: ACES, do: [{say: Somebody holds an ace}, ASK]}",
        "{if: ACES, choose: 1, from: hand, where: card.value == 1, to: row}",
    ],
)
def test_a_question_that_tells_nothing_new_is_let_be(warnings, steps):
    assert warnings(steps) == []
