"""Games in which a seat was told the same things are the same to it, whatever the rules do.

`benchmarks/secrecy.py --first SEED --rulesets 1` repeats a ruleset, and can try many more.
"""

import json
import re
import shutil
from collections import Counter
from pathlib import Path

import pytest

from support import bot_games, secret_rules
from support.told_alike import Effort, judge

SEEDS = range(2 * len(secret_rules.TOPICS))
WITH_BOTS = range(len(secret_rules.TOPICS))
SHARES = 6  # the seeds are dealt out among this many tests, each with one compiled ruleset
HAS_COMPILER = any(map(shutil.which, ("cc", "gcc", "clang")))
BACKENDS = ("python", "native") if HAS_COMPILER else ("python",)
# Generated rulesets that few seeds find. They are kept whole, as a new word changes every seed's.
RARE = sorted(Path(__file__).with_name("rare_secrets").glob("*.yaml"))

# Seat 1 knows seat 0's hand and its order, but not which card seat 0 then lays face down.
PRIVATE_PICK = """
tabletop: 1
name: Private pick
players: 2
traits: {value: number}
cards: [{every: {value: 1-3}, name: "Card {value}"}]
zones:
  table: {seen_by: everyone, starts_with: cards}
  hand: {per: player, seen_by: owner}
  pile: {seen_by: nobody}
variables: {points: {per: player}}
play:
  - {move: table, to: hand}
  - {choose: 1, from: hand, to: pile}
  - {by: next_player, choose: 1, from: 1-3, do: {add: {points: 1}, if: number == top(pile).value}}
score: points
"""

# Seat 0's two options read the same in the log.
TWO_ALIKE = """
tabletop: 1
name: Two alike
players: 2
traits: {value: number}
cards: [{every: {value: 1-3}, name: "Card {value}"}]
zones:
  deck: {seen_by: nobody, starts_with: cards}
  hand: {per: player, seen_by: owner}
  pile: {seen_by: nobody}
variables: {points: {per: player, shown: false}}
setup: [{shuffle: deck}, {draw: 2, from: deck, to: hand}]
play:
  - either:
      - {choose: 1, from: hand, to: pile, do: {add: {points: 1}}}
      - {choose: 1, from: hand, to: pile}
  - {by: next_player, choose: 1, from: 1-2}
score: points
"""


def verdict_on(text, folder, effort=None):
    path = folder / "rules.yaml"
    path.write_text(text, "utf-8")
    return judge(path, effort)


def generated(seed, about=None):
    return secret_rules.as_yaml(secret_rules.ruleset(seed, about))


@pytest.mark.parametrize("share", range(SHARES))
def test_games_told_alike_are_alike(share, tmp_path):
    seeds, compared, failed = WITH_BOTS[share::SHARES], Counter(), []
    for seed in seeds:
        backends = BACKENDS if seed == seeds[share] else ("python",)
        verdict = verdict_on(generated(seed), tmp_path, Effort(backends=backends))
        compared += verdict.compared
        failed += [verdict] if verdict.failures else []
    assert not failed, "\n\n".join(map(str, failed))
    # A check that found no games to compare would pass whatever the engine did.
    assert compared["world played on"] >= 15 * len(seeds)
    assert min(compared["undo"], compared["undo after news"], compared["gesture"]) >= len(seeds)
    for thinker in ("search", "greedy", "normal", "hint"):
        assert compared[f"{thinker} on python"] >= len(seeds)
        assert all(compared[f"{thinker} on {backend}"] for backend in BACKENDS)
    assert not HAS_COMPILER or min(compared[one] for one in ("trained", "expert", "features"))


@pytest.mark.parametrize("share", range(2))
def test_they_are_alike_without_the_exact_replay_of_a_small_game(share, tmp_path, monkeypatch):
    """So that it is the tracer alone that keeps each secret, as in a game of ordinary size."""
    monkeypatch.setattr("tabletop.engine.imagining.FEW_CARDS", 0)
    if share:  # as if every secret had been held for too long to replay
        monkeypatch.setattr("tabletop.engine.imagining.SHORT", -1)
    verdicts = [verdict_on(generated(s), tmp_path, Effort(thinking=0)) for s in SEEDS[share::2]]
    assert not [str(verdict) for verdict in verdicts if verdict.failures]
    assert sum(verdict.compared["world played on"] for verdict in verdicts) >= 15 * len(verdicts)


@pytest.mark.parametrize("held_for", ["a short time", "too long to replay"])
@pytest.mark.parametrize("path", RARE, ids=lambda path: path.stem)
def test_rare_ways_to_a_secret_are_closed(path, held_for, monkeypatch):
    monkeypatch.setattr("tabletop.engine.imagining.FEW_CARDS", 0)
    if held_for == "too long to replay":
        monkeypatch.setattr("tabletop.engine.imagining.SHORT", -1)
    verdict = judge(path, Effort(thinking=0))
    assert verdict.compared["world played on"] and not verdict.failures


def test_a_verb_that_passes_off_a_secret_answer_as_logged_is_caught(tmp_path, monkeypatch):
    assert not verdict_on(TWO_ALIKE, tmp_path).failures
    monkeypatch.setattr("tabletop.language.lower.decisions.Decision._logs", lambda *_: None)
    assert "world played on" in verdict_on(TWO_ALIKE + "about: Planted.", tmp_path).failures


@pytest.mark.parametrize(
    "steps",
    [
        "{choose: 1, from: 1-3, as: code}",
        "{choose: 1, from: hand, as: c}, {move: top(hand), to: table}",
        "{choose: 1, from: 1-2}, {roll: 1-3, as: fate, if: sum(hand.value) > 6}",
    ],
)
def test_a_search_recalls_no_more_of_a_move_than_was_told(steps, tmp_path):
    rules = f"""
players: 2
variables:
  code: {{per: player, seen_by: owner, range: 1-3}}
  fate: {{seen_by: nobody, range: 1-3}}
setup: [{{shuffle: deck}}, {{draw: 2, from: deck, to: hand}}]
play: [{steps}, {{by: next_player, choose: 1, from: 1-3}}]
score: code + fate
"""
    verdict = verdict_on(bot_games.TABLE + rules, tmp_path, Effort(games=40, pairs=80, thinking=0))
    assert verdict.compared["glimpses"] and not verdict.failures, verdict


def test_the_generator_has_every_verb_and_function():
    # Imported here, as the property above must also run on releases that lack this registry.
    from support import random_rules

    assert sorted(secret_rules.VERBS) == random_rules.VERBS
    assert sorted(secret_rules.FUNCTIONS) == random_rules.FUNCTIONS


def test_the_seeds_use_every_verb_and_function():
    text = json.dumps([secret_rules.ruleset(seed) for seed in SEEDS])
    assert set(secret_rules.VERBS) <= set(re.findall(r'"(\w+)":', text))
    assert set(secret_rules.FUNCTIONS) <= set(re.findall(r"(\w+)\(", text))


def test_a_choose_that_does_not_mix_the_hand_is_caught(tmp_path, monkeypatch):
    assert not verdict_on(PRIVATE_PICK, tmp_path).failures
    monkeypatch.setattr("tabletop.backends.python.machine.Machine.mix", lambda *_: None)
    assert {"tensor", "world"} <= verdict_on(PRIVATE_PICK, tmp_path).failures.keys()


def test_a_tell_that_no_log_shows_is_caught(tmp_path):
    tell = {"tell": "next_player.hand", "whether": "card.suit == red"}
    said = {"for_each": "next_player.hand", "do": {"say": "It is {order(card.suit)}"}}

    def failures(steps):
        rules = secret_rules.ruleset(0, ("tell", "sum"))
        rules["setup"] = [{"shuffle": "deck"}, {"deal": 1, "from": "deck", "to": "hand"}]
        rules["play"] = [*steps, {"may": "Finish", "do": {"add": {"points": 1}}}]
        return verdict_on(secret_rules.as_yaml(rules), tmp_path).failures

    assert not failures([tell, said])
    assert "world" in failures([tell])


# Seat 0 has one card to play or two, as its hidden hand has it, and plays face down.
ONE_OR_TWO = """
tabletop: 2
name: One or two
players: 2
traits: {value: number}
cards: [{every: {value: 1-5}, name: "Card {value}"}]
zones:
  deck: {seen_by: nobody, starts_with: cards}
  hand: {per: player, seen_by: owner}
  pile: {seen_by: nobody}
readouts: {worth: {per: player, is: sum(hand.value)}}
setup: [{shuffle: deck}, {draw: 2, from: deck, to: hand}]
play:
  - {choose: 1, from: hand, where: card.value > 2 or card.value == max(hand.value), to: pile}
  - {by: next_player, choose: 1, from: 1-2, do: [{peek: pile}, {choose: 1, from: 1-2}]}
score: 0
"""


@pytest.mark.parametrize(
    ("kind", "name", "fault"),
    [
        ("skipped prompt", "engine.foresight._unsure_of_moves", lambda *_: 0),
        ("gesture", "present.gestures.is_foreseen", lambda *_: True),
        (
            "table",
            "present.standing._Reader._value",
            lambda self, one, you, card: sum(self._machine.zones[2]),
        ),
    ],
)
def test_a_table_that_tells_a_secret_is_caught(kind, name, fault, tmp_path, monkeypatch):
    assert not verdict_on(ONE_OR_TWO, tmp_path, Effort(thinking=0, pairs=60)).failures
    monkeypatch.setattr(f"tabletop.{name}", fault)
    assert kind in verdict_on(ONE_OR_TWO, tmp_path, Effort(thinking=0, pairs=60)).failures
