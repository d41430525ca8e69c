"""Costly rules cannot keep a bot thinking, and it gives up at the same point on each back end."""

import pytest

import tabletop
from tabletop import ir
from tabletop.backends import c as native
from tabletop.backends.python.machine import Machine
from tabletop.backends.rng import Rng
from tabletop.bots import move_ranking, work_limits
from tabletop.bots.c.binding import NativeExplorer
from tabletop.bots.playouts import PythonExplorer
from tabletop.bots.search_start import search_start
from tabletop.bots.trained_bots import hint
from tabletop.engine.game import referee_of

GAME = """\
tabletop: 1
name: Costly
players: 2
cards: [{{name: A, copies: {cards}}}]
zones:
  deck: {{seen_by: nobody, starts_with: cards}}
variables: {{n: {{shown: false}}, die: {{shown: false}}}}
max_moves: {moves}
play:
  - repeat:
    - {{choose: 1, from: 1-20, as: die}}
    - {step}
"""
LAPS = 100
COSTLY = f"{{repeat: {LAPS}, do: {{add: {{n: 1}}}}}}"
FAILING = "{set: {n: 1 // (die - 3)}}"
MOVE, ROUND, PLAYOUT = 400_000, 100_000, 20_000  # stand in for the real ones, to be quick


def costly(folder, step=COSTLY, cards=2, moves=10_000):
    (path := folder / "game.yaml").write_text(GAME.format(step=step, cards=cards, moves=moves))
    return tabletop.load(path)


@pytest.fixture
def small_limits(monkeypatch):
    for name, limit in {"MOVE": MOVE, "ROUND": ROUND, "PLAYOUT": PLAYOUT}.items():
        monkeypatch.setattr(work_limits, name, limit)


@pytest.mark.usefixtures("small_limits")
@pytest.mark.parametrize("name", ["greedy", "search", "normal", "hard", "hint"])
def test_a_bot_plays_no_more_moves_than_its_work_pays_for(tmp_path, monkeypatch, name):
    state, played, play = costly(tmp_path).start(2, seed=1), [], Machine.play
    work = ROUND + MOVE * (5 if name == "hint" else 1)  # the sample games, and the playouts
    most = work // (LAPS * ir.LAP) + 5

    def counted(machine, *answer):
        played.append(answer)
        assert len(played) <= most
        play(machine, *answer)

    monkeypatch.setattr(Machine, "play", counted)
    monkeypatch.setattr(move_ranking, "clock", lambda: 0.0)
    monkeypatch.setenv("TABLETOP_BACKEND", "python")
    seat = tabletop.Seat(state, 0)
    hint(seat) if name == "hint" else tabletop.make_bot(state.game, name, seed=1).choose(seat)
    assert len(played) > most / 2


def explored(state, limits):
    """What each back end finds, and the work that it has left."""
    seat = state.waiting[0]
    if (unit := native.choose(state.game, referee_of(state).machine.layout.players)) is None:
        pytest.skip("there is no C compiler")
    start = search_start(tabletop.Seat(state, seat), None, Rng(1))
    plan = move_ranking._plan(state.game, start, move_ranking.Budget())._replace(work=limits)
    for explorer in (PythonExplorer(start, plan, 7), NativeExplorer(unit, start, plan, 7)):
        explorer.explore(list(range(len(state.moves(seat)))), 6)
        yield explorer.findings(), explorer.work_left


@pytest.mark.usefixtures("small_limits")
@pytest.mark.parametrize(
    "rules",
    [{}, {"moves": 3}, {"step": FAILING}, {"step": "{shuffle: deck}", "cards": 300}],
    ids=["costly", "cut short", "failing", "shuffling"],
)
def test_both_back_ends_run_out_together(tmp_path, rules):
    state = costly(tmp_path, **rules).start(2, seed=1)
    in_python, in_c = explored(state, work_limits.WorkLimits(MOVE, ROUND, PLAYOUT))
    assert in_python == in_c
    assert in_c[1] <= 0


@pytest.mark.parametrize("name", ["draft", "hearts", "inside-out"])
@pytest.mark.parametrize("playout", [2000, work_limits.PLAYOUT])
def test_both_back_ends_count_an_ordinary_game_alike(name, playout):
    game = tabletop.load(name)
    limits = work_limits.WorkLimits(work_limits.MOVE, work_limits.ROUND, playout)
    in_python, in_c = explored(game.start(game.players[0], seed=1), limits)
    assert in_python == in_c


def test_a_game_of_many_cards_has_lower_limits(tmp_path):
    code = costly(tmp_path, cards=10 * work_limits.USUAL_CARDS).code(2)
    assert work_limits.work_limits(code).move == work_limits.MOVE // 10


def test_a_game_with_a_long_lap_has_lower_limits(tmp_path):
    terms = " + ".join(f"n * {factor}" for factor in range(2, 12))
    lap = " + ".join([f"({terms})"] * 15)
    code = costly(tmp_path, f"{{set: {{n: 'sum({lap} for card in deck)'}}}}").code(2)
    assert work_limits.work_limits(code).move <= work_limits.MOVE // 2


@pytest.mark.parametrize("verb", ["shuffle", "cut"])
def test_going_through_a_big_zone_spends_fuel(tmp_path, verb):
    state = costly(tmp_path, f"{{{verb}: deck}}", cards=3200).start(2, seed=1)
    machine = referee_of(state).machine.copy()
    machine.play(0, *machine.options(0)[0])
    assert 100 <= ir.FUEL - machine.fuel < 200


def test_a_game_of_many_cards_gets_less_training(tmp_path):
    shares = [work_limits.allowance(costly(tmp_path, cards=n).code(2)) for n in (2, 512, 2048)]
    assert shares == [1, 1, 0.25]
