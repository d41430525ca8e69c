"""The bots find the best move in games small enough to solve by hand."""

import pytest

import tabletop
from support import bot_games
from support.bot_games import choice
from tabletop import disk_cache
from tabletop.bots import move_ranking, payoffs
from tabletop.bots.playouts import PythonExplorer
from tabletop.bots.trained_bots import hint

LOOKERS = ["greedy", "search:iterations=60"]


@pytest.fixture(autouse=True)
def in_python(monkeypatch):
    monkeypatch.setenv("TABLETOP_BACKEND", "python")


@pytest.mark.parametrize("bot", LOOKERS)
@pytest.mark.parametrize(
    ("winner", "best"),
    [
        ("highest", "Card 6"),
        ("lowest", "Card 1"),
        ("score == min(sum(p.won.value) for p in players)", "Card 1"),
    ],
)
def test_a_bot_plays_for_whatever_wins(tmp_path, bot, winner, best):
    game = bot_games.load(tmp_path, f"{bot_games.PICK_ONE}winner: {winner}")
    assert choice(game.start(seed=1), bot).value == best


@pytest.mark.parametrize("bot", LOOKERS)
@pytest.mark.parametrize(
    ("sides", "best"),
    [
        ("score: sum(won.value)", "Card 1"),
        ("teams: 2\nscore: sum(won.value) + sum(next_player.next_player.won.value)", "Card 6"),
        ("score: sum(players.won.value)\nwinner: score >= 5", "Card 6"),
    ],
    ids=["rivals", "partners", "co-operative"],
)
def test_a_bot_gives_its_best_card_only_to_its_own_side(tmp_path, bot, sides, best):
    game = bot_games.load(tmp_path, f"players: 4{bot_games.GIFT}{sides}")
    assert choice(game.start(seed=1), bot).value == best


def test_search_expects_the_best_reply(tmp_path):
    game = bot_games.load(tmp_path, bot_games.NIM)
    for seed in range(3):
        state = game.start(seed=seed)
        assert choice(state, "search:iterations=600", seed).value == 2
        state.play(0, state.moves(0)[0])
        assert choice(state, "search:iterations=600", seed).value == 1


def test_a_sealed_choice_is_made_without_knowing_the_others(tmp_path):
    game, rankings = bot_games.load(tmp_path, bot_games.SEALED), []
    for first in range(4):
        state = game.start(seed=1)
        state.play(0, state.moves(0)[first])
        budget, generator = move_ranking.Budget(iterations=80), move_ranking.Rng(1)
        rankings.append(move_ranking.rank(tabletop.Seat(state, 1), budget, generator))
    assert rankings[0][0][0].value == 4
    assert rankings == [rankings[0]] * 4


@pytest.mark.parametrize("bot", LOOKERS)
def test_in_a_race_a_bot_hits_a_match_or_else_passes(bot):
    def fits(a, b):
        return a["inside_color"] == b["outside_color"] or a["inside_shape"] == b["outside_shape"]

    game, outcomes = tabletop.load("inside-out"), set()
    for seed in range(12):
        state = game.start(2, seed)
        zones = {zone["name"]: zone["cards"] for zone in state.view(0)["zones"]}
        new = zones["match"][0]
        right = [old["name"] for old in zones["table"] if fits(new, old) and fits(old, new)]
        move = choice(state, bot, seed)
        assert move.value in right if right else move.kind == "pass"
        outcomes.add(move.kind)
    assert outcomes == {"card", "pass"}


@pytest.mark.parametrize("rules", ["GRAB", "AVERAGE"])
def test_a_bot_plays_to_the_end_when_the_scores_so_far_do_not_tell(tmp_path, rules):
    state = bot_games.load(tmp_path, getattr(bot_games, rules)).start(seed=1)
    assert choice(state, "search:iterations=400").value == "Card 6"


def test_a_mistake_in_the_rules_does_not_stop_a_search(tmp_path):
    game = bot_games.load(tmp_path, bot_games.FAULTY)
    state = game.start(position={"zones": {"hand": {0: ["Card 1", "Card 2", "Card 4"]}}})
    assert choice(state, "search:iterations=30").value == "Card 2"


def test_a_search_stops_when_its_seconds_are_up(tmp_path, monkeypatch):
    state, rounds = bot_games.load(tmp_path, bot_games.NIM).start(seed=1), []
    monkeypatch.setattr(PythonExplorer, "_round", lambda *_: rounds.append(None))
    monkeypatch.setattr(move_ranking, "clock", lambda: len(rounds) / 1024)
    choice(state, "search:seconds=0.25")
    assert len(rounds) == 256


def test_a_hint_is_a_good_move(tmp_path):
    state = bot_games.load(tmp_path, bot_games.PICK_ONE).start(seed=1)
    assert hint(tabletop.Seat(state, 0)).value == "Card 6"
    with pytest.raises(tabletop.UsageError, match="nothing to choose"):
        hint(tabletop.Seat(state, 1))


def test_a_memory_game_gives_no_hints():
    state = tabletop.load("inside-out-memory").start(2, 1)
    with pytest.raises(tabletop.UsageError, match="remembering is the game"):
        hint(tabletop.Seat(state, state.waiting[0]))


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("serch", 'did you mean "search"'),
        ("search:depth=3", "takes iterations, seconds"),
        ("hard:iterations=3", "takes no settings"),
        *((f"search:iterations={n}", "whole number") for n in ("0", "-1", "1.5", "many", "")),
        *((f"search:seconds={n}", "above 0") for n in ("0", "nan", "inf", "soon")),
    ],
)
def test_a_bad_bot_is_refused(tmp_path, name, message):
    with pytest.raises(tabletop.UsageError, match=message):
        tabletop.make_bot(bot_games.load(tmp_path, bot_games.NIM), name, 1)


def test_payoffs_from_the_cache_are_those_that_were_learned(tmp_path, monkeypatch):
    monkeypatch.setattr(disk_cache, "cache_folder", lambda name: tmp_path / name)
    learned = [payoffs.payoffs_of(tabletop.load("draft"), players) for players in (2, 3)]
    monkeypatch.setattr(payoffs, "_learn", None)
    assert [payoffs.payoffs_of(tabletop.load("draft"), players) for players in (2, 3)] == learned
    assert [found.rivals[0] for found in learned] == [0b10, 0b110]
