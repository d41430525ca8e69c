"""Running open statements untraced finds just what tracing each of their steps does."""

import random

import pytest

import tabletop
from support import secret_rules
from support.battery_checks import GAMES, load, step
from tabletop.engine.game import referee_of
from tabletop.engine.knowledge import flat_rules, open_runs, traces
from tabletop.engine.knowledge.traced_values import Traced

NEVER, ALWAYS = 1 << 30, 0


def marked(held):
    if isinstance(held, Traced):
        return held.value, held.secret, held.is_card, held.blurred
    return held.secret, [marked(item) for item in held.items]


def findings(moment):
    tracer, table = moment.tracer, moment.tracer.table
    return {
        "machine": [table.machine.stack, table.machine.zones, table.machine.memory],
        "held": [(depth, at, marked(held)) for depth, at, _, held in moment.held],
        "memory": {at: marked(held) for at, held in table.memory.items() if held.unknown},
        "seats": [moment.lost, moment.unsure, tracer.guessing, tracer.might_be_at],
        "table": [table.faces, table.alike, table.watched, table.consulted, table.misinformed],
    }


def traced(game, fewest_parts, monkeypatch):
    """What is found at each pause of a few games."""
    monkeypatch.setattr(flat_rules, "FEWEST_PARTS", fewest_parts)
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
    return traced(game, ALWAYS, monkeypatch) == traced(game, NEVER, monkeypatch)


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


@pytest.mark.parametrize("unguarded", ["_reads", "_offsets"])
def test_a_run_that_does_not_stop_for_a_secret_is_caught(unguarded, tmp_path, monkeypatch):
    block = open_runs.RunWriter.block

    def forgetful(writer, statements):
        block(writer, statements)
        getattr(writer, unguarded).clear()

    monkeypatch.setattr(open_runs.RunWriter, "block", forgetful)
    assert not all(agree(game, monkeypatch) for _, game in generated(tmp_path, range(50)))
