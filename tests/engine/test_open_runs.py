"""Open runs, hot runs and dead ends find just what tracing every step and every trial does."""

import random
from pathlib import Path

import pytest

import tabletop
from support import secret_rules
from support.battery_checks import GAMES, load, step
from tabletop.engine.game import referee_of
from tabletop.engine.knowledge import dead_ends, flat_rules, hot_runs, open_runs, tracer, traces
from tabletop.engine.knowledge.traced_values import Traced

NEVER, ALWAYS = 1 << 30, 0
RARE = sorted(Path(__file__).with_name("rare_secrets").glob("*.yaml"))


def marked(held):
    if isinstance(held, Traced):
        return held.value, held.secret, held.is_card, held.blurred
    return held.secret, [marked(item) for item in held.items]


def findings(moment):
    now, table = moment.tracer, moment.tracer.table
    return {
        "machine": [table.machine.stack, table.machine.zones, table.machine.memory],
        "held": [(depth, at, marked(held)) for depth, at, _, held in moment.held],
        "memory": {at: marked(held) for at, held in table.memory.items() if held.unknown},
        "seats": [moment.lost, moment.unsure, now.guessing, now.might_be_at, table.misled],
        "table": [table.faces, table.alike, table.watched, table.consulted, table.misinformed],
        "doubts": [table.doubts.found, table.doubts.secret_forks, sorted(table.doubts.at_stake)],
    }


def traced(game, monkeypatch, open_from=NEVER, hot_after=NEVER, is_dead_end=lambda *_: False):
    """What is found at each pause of a few games."""
    monkeypatch.setattr(flat_rules, "FEWEST_PARTS", open_from)
    monkeypatch.setattr(tracer, "VISITS_WHILE_COLD", hot_after)
    monkeypatch.setattr(traces, "is_dead_end", is_dead_end)
    monkeypatch.setattr(traces, "_rules", {})
    found = []
    for seed in range(3):
        state, chance = game.start(game.players[:2][-1], seed=seed), random.Random(seed)
        for _ in range(25):
            found.append(findings(referee_of(state).history.trace().now))
            if state.over:
                break
            step(state, chance)
    return found


def agree(game, monkeypatch):
    plain = traced(game, monkeypatch)
    quickest = traced(game, monkeypatch, ALWAYS, ALWAYS, dead_ends.is_dead_end)
    return plain == traced(game, monkeypatch, open_from=ALWAYS) == quickest


def rare(path):
    return tabletop.load(path, plugins=secret_rules.plugins_for(path.read_text("utf-8")))


def generated(folder, seeds):
    for seed in seeds:
        path = folder / f"{seed}.yaml"
        path.write_text(text := secret_rules.as_yaml(secret_rules.ruleset(seed)), "utf-8")
        yield seed, tabletop.load(path, plugins=secret_rules.plugins_for(text))


@pytest.mark.parametrize("name", GAMES)
def test_in_a_bundled_game(name, monkeypatch):
    assert agree(load(name), monkeypatch)


def test_in_generated_rulesets(tmp_path, monkeypatch):
    games = generated(tmp_path, range(len(secret_rules.TOPICS)))
    assert not [seed for seed, game in games if not agree(game, monkeypatch)]


def test_in_rulesets_with_rare_secrets(monkeypatch):
    assert not [path.stem for path in RARE if not agree(rare(path), monkeypatch)]


def test_an_expression_too_deep_to_write_out(monkeypatch):
    monkeypatch.setattr(hot_runs, "DEEPEST", 0)
    assert agree(load("whispers"), monkeypatch)


def test_whispers_needs_no_trial(monkeypatch):
    verdicts = []

    def noted(rules, source):
        verdicts.append(dead_ends.is_dead_end(rules, source))
        return verdicts[-1]

    traced(load("whispers"), monkeypatch, is_dead_end=noted)
    assert verdicts and all(verdicts)


def test_a_read_wrongly_taken_for_a_dead_end_is_caught(monkeypatch):
    monkeypatch.setattr(dead_ends, "_only_counts", lambda step: True)
    assert not all(agree(rare(path), monkeypatch) for path in RARE)


def test_a_hot_run_that_overlooks_the_end_of_a_secret_test_is_caught(monkeypatch):
    monkeypatch.setattr(hot_runs.HotWriter, "_stop_if_watched", lambda *_: None)
    assert not agree(load("whispers"), monkeypatch)


@pytest.mark.parametrize("unguarded", ["_reads", "_offsets"])
def test_a_run_that_does_not_stop_for_a_secret_is_caught(unguarded, tmp_path, monkeypatch):
    block = open_runs.RunWriter.block

    def forgetful(writer, statements):
        block(writer, statements)
        getattr(writer, unguarded).clear()

    monkeypatch.setattr(open_runs.RunWriter, "block", forgetful)
    assert not all(agree(game, monkeypatch) for _, game in generated(tmp_path, range(50)))
