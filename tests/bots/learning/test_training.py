"""Self-play finds a plan, gives the same policy however it is run, and loses nothing."""

import itertools

import pytest

import tabletop
from support import bot_games
from support.learning import needs_compiler, taught, thinker
from tabletop import disk_cache
from tabletop.backends.rng import Rng
from tabletop.bots.learning import school as schools
from tabletop.bots.learning import supply, training
from tabletop.bots.learning.school import School
from tabletop.bots.learning.whole_tables import Table

pytestmark = needs_compiler

# Twelve right answers in a row open it, which random play never manages.
LOCK = """
players: 1
variables: {opened: 0}
play:
  - repeat: 12
    do:
      - {choose: 1, from: 0-5, as: dial}
      - {end: game, if: dial != opened * opened % 6}
      - add: {opened: 1}
score: 10 * (opened == 12)
"""

ENDLESS = "{repeat: [{set: {points: (points * 7 + 1) % 1001}}], until: size == 0}"
PLUGIN = """
from pathlib import Path
from tabletop import Function, hookimpl
TABLETOP_API = 1

def same(table, number):
    if Path(__file__).with_name("interrupt").exists():
        raise KeyboardInterrupt
    return number

@hookimpl
def tabletop_functions():
    return [Function("same", ("number",), same, gives="number")]
"""


@pytest.fixture(scope="module")
def draft():
    return tabletop.load("draft")


@pytest.fixture
def own_cache(tmp_path, monkeypatch):
    """An empty cache of policies, beside the shared one of compiled games."""
    usual = disk_cache.cache_folder
    folder = tmp_path / "policies"
    monkeypatch.setattr(disk_cache, "cache_folder", lambda n: folder if "pol" in n else usual(n))
    monkeypatch.setattr(supply, "_supplies", {})
    return folder


def learned(trained):
    return trained.policy.games, trained.policy.curve, trained.policy.network.to_bytes()


def mean_scores(trained, thinks, games=300):
    endings = Table(trained, thinks).endings(range(games))
    return [sum(one.scores[seat] for one in endings) / games for seat in range(len(thinks))]


def test_it_finds_the_winning_plan_in_nim(tmp_path, own_cache):
    game = bot_games.load(tmp_path, bot_games.NIM.replace("left: 8", "left: 20"))
    trained, state = taught(game, effort=10), game.start(2, 1)
    for reply in itertools.islice(itertools.cycle([0, 1, 1]), 6):
        state.play(0, state.moves(0)[thinker(trained, state, 0, 1).pick(Rng(1))])
        assert state.view(0)["variables"]["left"] % 3 == 0
        state.play(1, state.moves(1)[reply])


def test_it_beats_random_play_in_the_draft_and_its_curve_says_so(draft, own_cache, monkeypatch):
    monkeypatch.setattr(training, "TRIAL_SHARE", 20)
    trained = taught(draft, effort=5)
    ours, theirs = mean_scores(trained, [True, False])
    assert ours > theirs + 5
    assert len(trained.policy.curve) == training.POINTS
    assert sum(point.wins for point in trained.policy.curve[5:]) > 0.6 * 5


def test_a_seed_gives_one_policy_for_any_number_of_jobs(draft, own_cache):
    first = learned(taught(draft, jobs=1))
    assert learned(taught(draft, jobs=3)) == first
    assert learned(taught(draft, seed=1)) != first


def test_ctrl_c_keeps_what_was_learned_and_the_next_run_goes_on(draft, own_cache, monkeypatch):
    monkeypatch.setenv("TABLETOP_TRAINING", "0.016")
    school = School(draft, 2)
    whole = learned(taught(draft))
    policy = school.enrol(1)

    def interrupt(share):
        if share:
            raise KeyboardInterrupt

    monkeypatch.setattr(schools, "LOOK_SECONDS", 0.001)
    with pytest.raises(KeyboardInterrupt):
        school.train(policy, 2, interrupt)
    assert 0 < school.kept().games == policy.games < whole[0]
    assert learned(supply.trained_for(draft, 2)) == whole
    with pytest.raises(KeyboardInterrupt):
        school.train(school.enrol(10_000, school.kept()), 2, interrupt)
    assert school.has_taught() and school.kept().games > whole[0]


def test_a_kept_policy_is_not_trained_again_unless_it_is_damaged(draft, own_cache, monkeypatch):
    first = learned(supply.trained_for(draft, 2))
    with monkeypatch.context() as patched:
        patched.setattr(training, "teach", None)
        supply._supplies.clear()
        assert learned(supply.trained_for(draft, 2)) == first
    for entry in own_cache.iterdir():
        entry.write_bytes(entry.read_bytes()[:-9])
    supply._supplies.clear()
    assert School(draft, 2).kept() is None
    assert learned(supply.trained_for(draft, 2)) == first


def test_a_policy_from_another_learner_is_not_used(draft, own_cache, monkeypatch):
    supply.trained_for(draft, 2)
    monkeypatch.setattr(schools, "learner_checksum", lambda: "another")
    assert School(draft, 2).kept() is School(draft, 2).forebear() is None


def test_after_an_edit_it_starts_from_what_it_knew(tmp_path, own_cache):
    advised = LOCK + "advice: 10 * opened\n"
    before = taught(bot_games.load(tmp_path, advised), effort=5, players=1)
    path = bot_games.write(tmp_path, LOCK)
    path.write_text(path.read_text().replace("Card {value}", "Key {value}"))
    after = supply.trained_for(tabletop.load(path), 1)
    assert after.policy.course.work < before.policy.course.work
    assert mean_scores(after, [True])[0] > 9


def test_advice_leads_it_to_a_reward_that_it_would_never_meet(tmp_path, own_cache):
    def score(advice):
        trained = taught(bot_games.load(tmp_path, LOCK + advice), effort=5, players=1)
        return mean_scores(trained, [True])[0]

    assert score("") < 1
    assert score("advice: {Progress: 10 * opened}") > 9


def test_without_chance_it_also_learns_positions_that_it_would_avoid(tmp_path, own_cache):
    game = bot_games.load(tmp_path, bot_games.NIM.replace("left: 8", "left: 20"))
    trained, state = taught(game, effort=10), game.start(2, 1)
    while (left := state.view(0)["variables"]["left"]) > 2:
        chosen = thinker(trained, state, seat := state.waiting[0], 1).pick(Rng(1))
        assert left % 3 in (0, chosen + 1)
        state.play(seat, state.moves(seat)[0])


def test_a_loop_that_never_ends_is_paid_for_as_work(tmp_path, own_cache):
    rules = bot_games.HUGE.replace("set: {points: size * 4000000000000000000}", ENDLESS)
    assert taught(bot_games.load(tmp_path, rules)).policy.games < 30


def test_a_plugins_function_is_paid_for_and_can_be_interrupted(tmp_path, own_cache):
    (plugin := tmp_path / "calls.py").write_text(PLUGIN)
    rules = bot_games.PICK_ONE.replace("sum(won.value)", "same(sum(won.value))")
    game = tabletop.load(bot_games.write(tmp_path, rules), plugins=[plugin])
    trained = taught(game)
    assert trained.policy.games < 200
    (tmp_path / "interrupt").touch()
    with pytest.raises(KeyboardInterrupt):
        thinker(trained, game.start(2, 1), 0, 1).scores()


def test_rules_that_sometimes_fail_can_still_be_learned(tmp_path, own_cache):
    assert taught(bot_games.load(tmp_path, bot_games.FAULTY)).policy.is_finished


@pytest.mark.parametrize("text", ["0", "-1", "nan", "inf", "long"])
def test_a_bad_length_of_training_is_refused(text, draft, monkeypatch):
    monkeypatch.setenv("TABLETOP_TRAINING", text)
    with pytest.raises(tabletop.UsageError, match="TABLETOP_TRAINING"):
        School(draft, 2)
