"""Random playouts skip texts, but a run still reports a mistake in one, as `check` does."""

import pytest

import tabletop
from support import bot_games
from tabletop.backends import c as native
from tabletop.simulation import Arena, GameFailed, Simulation
from tabletop_cli.main import main

BLANK = "{top(table).value}"  # the table is empty
STEPS = {
    "say": f'{{may: Go, do: {{say: "The top card is a {BLANK}"}}}}',
    "ask": f'{{choose: 1, from: 1-2, as: n, ask: "Beat {BLANK}?"}}',
    "label": f'{{choose: 1, from: 1-2, as: n, label: "Above {BLANK}"}}',
    "option": f'{{may: "Take {BLANK}", do: {{shuffle: deck}}}}',
    "pass": f'{{choose: 0-1, from: 1-2, as: n, pass: "Leave {BLANK}"}}',
    "tell": "{tell: deck, whether: 6 // (card.value - 1) > 2}",
}
SOMETIMES = f"""
players: 2
play:
  - {{choose: 1, from: 1-12, as: n}}
  - {{say: "{BLANK}", if: n == 12}}
"""


def rules(step):
    return f"players: 2\nplay:\n  - {step}\n"


@pytest.mark.parametrize("kind", STEPS)
def test_simulate_and_arena_give_the_error_that_check_gives(tmp_path, monkeypatch, capsys, kind):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    path, errors = str(bot_games.write(tmp_path, rules(STEPS[kind]))), set()
    run = "--seats random,random --seed 1 --jobs 1 --backend python"
    for command in ("check", f"simulate {run}", f"arena {run}"):
        with pytest.raises(SystemExit) as ended:
            main([*command.split(), path])
        assert ended.value.code == 1
        error, happens, _ = capsys.readouterr().err.partition("\nIt happens")
        assert happens
        errors.add(error.split("\n\n")[-1])
    assert len(errors) == 1


@pytest.mark.parametrize(("backend", "jobs"), [("python", 1), ("python", 3), ("native", 2)])
def test_the_run_stops_at_the_first_game_whose_text_fails(tmp_path, backend, jobs):
    sound = bot_games.load(tmp_path, SOMETIMES.replace(BLANK, "Twelve"))
    games = map(Simulation(sound, ["random"] * 2, 1).play, range(100))
    first = next(n for n, state in enumerate(games) if state.log(None)[-1]["text"] == "Twelve")
    assert first > 0
    game = bot_games.load(tmp_path, SOMETIMES)
    if backend == "native" and native.choose(game, 2) is None:
        pytest.skip("there is no C compiler")
    simulation = Simulation(game, ["random"] * 2, 1, backend)
    assert simulation.run(first, jobs).games == first
    with pytest.raises(GameFailed, match="no card here") as caught:
        simulation.run(1000, jobs)
    assert caught.value.number == first
    with pytest.raises(tabletop.PlayError, match="no card here"):
        tabletop.replay(caught.value.record)


@pytest.mark.parametrize(
    ("text", "moves", "games"),
    [("Hello {you}", 1, 1), ("{top(deck).value}", 1, 100), ("{top(deck).value}", 400, 3)],
)
def test_few_games_are_played_with_texts_and_one_if_none_can_fail(
    tmp_path, monkeypatch, text, moves, games
):
    step = f'{{repeat: {moves}, do: [{{may: Go, do: {{say: "{text}"}}}}]}}'
    played, play = [], Simulation.play
    monkeypatch.setattr(Simulation, "play", lambda self, n: played.append(n) or play(self, n))
    arena = Arena(bot_games.load(tmp_path, rules(step)), ["random"] * 2, backend="python")
    arena.prepare()
    assert arena.standings(range(10)).games == 10
    assert played == [*range(games)]
