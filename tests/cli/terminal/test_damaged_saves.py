"""Anyone can work out a checksum, so a save that has the right one is still checked."""

import json

import pytest

import tabletop
from support.battery_checks import load
from support.changed_saves import signed, try_resampled_record, try_save
from support.terminal_driver import run
from tabletop import saves
from tabletop.match.saved_bots import limited

ENDLESS = "search:iterations=999999999999"
QUICK = ["kuhn-poker", "goofspiel", "skirmish"]


@pytest.fixture
def written(tmp_path):
    """Writes a new game of Kuhn poker, with other seats or another start."""

    def written(seats=("human", "random"), **start):
        record = load("kuhn-poker").start(seed=1).record()
        record["start"] |= start
        path = tmp_path / "ours.json"
        path.write_text(signed({"tabletop_save": 1, "seats": list(seats), "record": record}))
        return path

    return written


def refusal(path, *command):
    before = path.read_bytes()
    code, out, err = run(*command, path)
    assert (code, out, path.read_bytes()) == (1, "", before)
    assert f"{path} is damaged: " in err
    return err


@pytest.mark.parametrize("command", ["play --resume", "replay", "balance --saves"])
def test_every_command_names_the_part_that_is_wrong(written, command):
    assert '"start.seed"' in refusal(written(seed=float("inf")), *command.split())
    assert '"seats"' in refusal(written(["\x1b[2J", "human"]), *command.split())
    assert "no seat 7" in refusal(written(position={"active": 7}), *command.split())


@pytest.mark.parametrize("command", ["play --resume", "replay", "balance --saves"])
def test_no_save_starts_from_a_machine(written, command):
    world = load("kuhn-poker").start(seed=1).resample(0, seed=1)
    assert "resampled" in refusal(written(**world.record()["start"]), *command.split())


def test_a_save_that_would_not_open_is_not_written(tmp_path):
    world = load("kuhn-poker").start(seed=1).resample(0, seed=1)
    with pytest.raises(tabletop.UsageError, match="resampled"):
        saves.write_save(tmp_path / "ours.json", world, ["human", "human"])
    assert not (tmp_path / "ours.json").exists()


def test_a_game_whose_draws_are_left_to_a_program_is_shown_but_not_played(written):
    path = written(chance=True)
    assert "nobody would deal" in refusal(path, "play", "--resume")
    assert run("replay", path)[0] == 0


def test_a_replay_ignores_seats_that_the_game_does_not_have(written):
    assert run("replay", written(["random", "random", "human"]))[0] == 0


@pytest.mark.parametrize("bot", [ENDLESS, " Search:iterations=1:iterations=1_000_000_000_000"])
def test_a_bot_that_would_never_move_is_refused(written, bot):
    path = written(["human", bot])
    assert "--seats" in refusal(path, "play", "--resume")
    with pytest.raises(tabletop.RecordError, match="without end"):
        saves.read_save(path)


def test_a_game_with_an_endless_bot_is_not_lost(written):
    path = written([ENDLESS, "human"])
    assert run("replay", path)[0] == 0
    assert run("play", "--resume", path, "--seats", "human,random")[0] == 0
    assert saves.read_save(path).seats == ("human", "random")


@pytest.mark.parametrize(
    ("saved", "seated"),
    [
        ("search:iterations=100001", "search:iterations=100001:seconds=60"),
        ("expert:iterations=5001", "expert:iterations=5001:seconds=60"),
        ("search:seconds=3600", "search:seconds=60"),
        (f"{ENDLESS}:seconds=61", f"{ENDLESS}:seconds=60"),
        *((same, same) for same in ("human", "search", "search:iterations=100000")),
        *((same, same) for same in (f"{ENDLESS}:seconds=60", "theirs:seconds=3600")),
    ],
)
def test_a_saved_search_gets_a_minute_at_most(saved, seated):
    assert limited(saved) == seated


def test_the_limit_is_told_and_can_be_lifted(written):
    seats = "human,search:seconds=3600"
    path = written(seats.split(","))
    code, _, err = run("play", "--resume", path)
    assert code == 0 and "at most 60 seconds" in err and seats in err
    assert saves.read_save(path).seats == ("human", "search:seconds=60")
    assert "at most" not in run("play", "--resume", path, "--seats", seats)[2]
    assert saves.read_save(path).seats == ("human", "search:seconds=3600")


def test_a_save_of_any_depth_is_one_of_our_errors(written):
    text = json.dumps(json.loads(written().read_text())).replace('"position": null', '"x": @')
    for depth in range(700, 1000):  # somewhere here, JSON can be read but no longer written
        with pytest.raises(tabletop.RecordError):
            saves.loads(text.replace('"x": @', f'"x": {"[" * depth}{"]" * depth}'))


def test_changed_saves_open_or_are_refused(tmp_path):
    assert {try_save(seed, tmp_path, QUICK) for seed in range(90)} == {True, False}


def test_changed_records_of_resampled_states_play_on_or_are_refused():
    assert {try_resampled_record(seed, QUICK) for seed in range(150)} == {True, False}
