"""A run's results depend on its seed and on nothing else."""

import pickle
import statistics

import pytest

import tabletop
from support import bot_games
from tabletop.backends import c as native
from tabletop.simulation import Arena, GameFailed, Simulation, Tally
from tabletop.simulation.tally import wilson

PACES = """
import tabletop
TABLETOP_API = 1

class Paced(tabletop.Bot):
    def __init__(self, seed, after):
        self.after = after
    def choose(self, seat):
        return seat.moves()[0]
    def reaction(self, seat, move):
        return self.after

class Broken(tabletop.Bot):
    def __init__(self, seed, divisor):
        self.divisor = divisor
    def choose(self, seat):
        1 / self.divisor

@tabletop.hookimpl
def tabletop_bots():
    return [tabletop.BotKind("paced", Paced), tabletop.BotKind("broken", Broken)]

@tabletop.hookimpl
def tabletop_move_played(state):
    raise SystemExit("an observer saw a simulation")
"""


@pytest.fixture(scope="module")
def draft():
    return tabletop.load("draft")


def needs_c(game):
    if native.choose(game, 2) is None:
        pytest.skip("there is no C compiler")


@pytest.mark.parametrize(
    ("seats", "games"), [(["random"] * 2, 60), (["greedy", "search:iterations=12"], 2)]
)
def test_the_result_is_the_same_for_any_jobs_and_either_back_end(draft, seats, games):
    needs_c(draft)
    expected = Simulation(draft, seats, -7, "python").run(games)
    assert Simulation(draft, seats, -7, "native").run(games) == expected
    assert Simulation(draft, seats, -7, "native").run(games, jobs=3) == expected
    assert Simulation(draft, seats, 8, "native").run(games) != expected


@pytest.mark.parametrize("seats", [["random"] * 2, ["easy", "random"]])
def test_a_tally_adds_up_the_games_that_play_gives(draft, seats):
    simulation = Simulation(draft, seats, seed=3)
    states = [simulation.play(number) for number in reversed(range(10, 20))]
    tally = simulation.tally(range(10, 20))
    assert tally.wins == [sum(seat in state.winners for state in states) for seat in (0, 1)]
    scores = [state.scores[1] for state in states]
    assert tally.to_json()["scores"][1] == pytest.approx(
        {
            "mean": statistics.mean(scores),
            "sd": statistics.stdev(scores),
            "min": min(scores),
            "max": max(scores),
        }
    )
    assert tally.moves.total == sum(len(state.record()["moves"]) for state in states)
    assert tabletop.replay(states[0].record()).scores == states[0].scores


def test_scores_too_large_for_c_to_add_are_added_exactly(tmp_path):
    game = bot_games.load(tmp_path, bot_games.HUGE)
    needs_c(game)
    tally = Simulation(game, ["random"] * 2, 1, "native").run(30)
    assert tally == Simulation(game, ["random"] * 2, 1, "python").run(30)
    assert tally.scores[0].most == 8 * 10**18


def test_the_first_failing_game_is_reported_with_its_record(tmp_path):
    game, numbers = bot_games.load(tmp_path, bot_games.FAULTY), set()
    needs_c(game)
    for backend, jobs in [("python", 1), ("native", 1), ("native", 3)]:
        simulation = Simulation(game, ["random"] * 2, 4, backend)
        with pytest.raises(GameFailed) as caught:
            simulation.run(200, jobs)
        numbers.add(pickle.loads(pickle.dumps(caught.value)).number)
        with pytest.raises(tabletop.PlayError, match="zero"):
            tabletop.replay(caught.value.record)
    (number,) = numbers
    assert simulation.run(number).games == number


def test_a_race_is_ordered_by_reaction_and_the_late_pass(tmp_path):
    (plugin := tmp_path / "paces.py").write_text(PACES)
    game, played = tabletop.load("inside-out", plugins=[plugin]), []

    class Enough(Exception):
        pass

    def watch(state, seat, move):
        played.append((seat, move.target))
        if len(played) == 4:
            raise Enough

    # All go for the first disc. Beaten to it, seat 0 hits again at 3 + 3 s, but seat 3 at 6 + 6 s.
    seats = [f"paced:after={seconds}" for seconds in (3, 11, 2, 6)]
    with pytest.raises(Enough):
        Simulation(game, seats).play(0, watch)
    assert played[:2] == [(2, ("table", None, 0)), (0, ("table", None, 1))]
    assert sorted(played[2:]) == [(1, None), (3, None)]


@pytest.mark.parametrize(("divisor", "message"), [(0, "ZeroDivisionError"), (1, "does not have")])
def test_a_broken_bot_is_named(tmp_path, divisor, message):
    (plugin := tmp_path / "paces.py").write_text(PACES)
    game = tabletop.load(bot_games.write(tmp_path, bot_games.PICK_ONE), plugins=[plugin])
    with pytest.raises(tabletop.TabletopError, match=f'the bot "broken.*{message}'):
        Simulation(game, [f"broken:divisor={divisor}", "random"]).play(0)


def test_a_cached_game_is_searched_in_python_once_the_compiler_has_gone(
    tmp_path, monkeypatch, capsys
):
    game = bot_games.load(tmp_path, bot_games.NIM + "max_moves: 4321")  # unlike any in the cache
    needs_c(game)
    monkeypatch.setattr("tabletop.backends.c.toolchain.compilers", list)
    simulation = Simulation(game, ["greedy"] * 2)
    assert (simulation.prepare(), simulation.run(2).games) == ("python", 2)
    assert capsys.readouterr().err.count("running in Python") == 1
    with pytest.raises(tabletop.TabletopError, match="no C compiler"):
        Simulation(game, ["greedy"] * 2, backend="native").prepare()


def test_an_arena_rotates_the_seats(tmp_path):
    game = bot_games.load(tmp_path, bot_games.PICK_ONE)
    # Whoever picks first takes the 6, so between equals each wins the games that it starts.
    arena = Arena(game, ["greedy", "search:iterations=30"], backend="python")
    for standing in arena.standings(range(10)).bots.values():
        found = standing.to_json()
        assert (found["wins"], found["even"], found["score"]) == (5, 0.5, 5.5)


def test_an_arena_repeats_too_few_bots_and_rests_too_many(draft):
    few = Arena(draft, ["hard", "easy"], players=3)
    assert [lineup.seats.index("easy") for lineup in few.lineups] == [1, 0, 2]
    many = Arena(draft, ["hard", "normal", "easy"], players=2)
    assert len({lineup.seats for lineup in many.lineups}) == 6


def test_wilson_intervals():
    assert wilson(50, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert wilson(0, 10) == pytest.approx((0, 0.2775), abs=1e-4)
    assert Tally.empty(2).intervals == [(0, 1), (0, 1)]
