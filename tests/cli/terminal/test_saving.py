"""Saving, resuming and replaying."""

import json
import random
import subprocess
import time
from pathlib import Path
from unittest.mock import Mock

import pytest

from support.symlinks import symlink_or_skip
from support.terminal_driver import COMMAND, run
from tabletop.match.saves import read_save
from tabletop_cli.terminal.autosave import saves_in
from tabletop_cli.terminal.replay_viewer import Replay, states_of

ONES = "1\n" * 300
TWO = ("--seed", 1, "--seats", "human,human")


def moves_in(path):
    return read_save(path).record["moves"]


def test_a_resumed_game_ends_as_it_would_have():
    whole = run("play", "draft", *TWO, typed=ONES)[1]
    run("play", "draft", *TWO, typed="1\n" * 9)
    code, rest, _ = run("play", "--resume", typed=ONES)
    assert code == 0 and rest[rest.index("Player 1: ", rest.rindex("---")) :] in whole
    assert len(saves_in("finished")) == 2 and not saves_in("unfinished")
    assert run("play", "--resume")[0] == 1


def test_a_new_game_leaves_an_unfinished_one_alone():
    run("play", "draft", *TWO, typed="1\n1\n")
    (first,) = saves_in("unfinished")
    kept = first.read_bytes()
    run("play", "draft", *TWO)
    run("play", "inside-out", *TWO)
    assert first.read_bytes() == kept and len(saves_in("unfinished")) == 3
    assert run("play", "--resume")[1].startswith("Inside Out")
    assert run("play", "draft", "--resume")[1].startswith("Draft")


def test_a_named_save_is_found_by_resume_and_never_replaced_untold(tmp_path):
    file = tmp_path / "ours.json"
    run("play", "draft", *TWO, "--output", file, typed="1\n1\n")
    assert run("play", "draft", "--output", file)[0] == 2
    run("play", "--resume", typed="1\n1\n")
    assert len(moves_in(file)) == 2


def test_a_named_save_needs_no_symlink_and_is_put_away_when_it_ends(tmp_path, monkeypatch):
    monkeypatch.setattr(Path, "symlink_to", Mock(side_effect=OSError("no privilege")))
    file = tmp_path / "Zoë's game.save"
    run("play", "draft", *TWO, "--output", file, typed="1\n1\n")
    assert saves_in("unfinished") == [file.resolve()]
    run("play", "--resume", typed=ONES)
    assert (saves_in("unfinished"), saves_in("finished")) == ([], [file.resolve()])
    file.unlink()
    assert saves_in("finished") == []


def test_a_symlink_to_a_save_is_followed_and_put_away(tmp_path):
    run("play", "draft", *TWO, typed="1\n1\n")
    (link,) = saves_in("unfinished")
    symlink_or_skip(link, file := link.rename(tmp_path / "ours.json"))
    assert "Total" in run("play", "--resume", typed=ONES)[1]
    assert (saves_in("unfinished"), saves_in("finished")) == ([], [file.resolve()])


def test_a_game_goes_on_where_it_cannot_be_saved(tmp_path):
    (tmp_path / "state").write_text("in the way")
    code, out, errors = run("play", "draft", *TWO, typed=ONES)
    assert code == 0 and "Total" in out and "not being saved" in errors
    assert run("play", "draft", "--output", tmp_path / "state" / "x.json")[0] == 1


@pytest.mark.parametrize("command", [("play", "--resume"), ("replay",)])
@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda text: text[: len(text) // 2], "truncated"),
        (lambda text: text.replace("Player 1", "Player 9"), "edited"),
        (lambda text: json.dumps(json.loads(text) | {"tabletop_save": 99}), "newer"),
    ],
)
def test_a_bad_save_is_named_and_left_alone(command, spoil, words):
    run("play", "draft", *TWO)
    (file,) = saves_in("unfinished")
    file.write_text(spoilt := spoil(file.read_text()))
    code, _, errors = run(*command, file)
    assert code == 1 and words in errors and file.read_text() == spoilt


def test_a_killed_game_has_every_move_that_was_shown(tmp_path):
    file, chance = tmp_path / "game.json", random.Random(1)
    run("play", "inside-out", *TWO, "--output", file)
    for _ in range(2):
        before, pipe = len(moves_in(file)), subprocess.PIPE
        command = [*COMMAND, "play", "--resume", file]
        with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as game:
            game.stdin.write("p\n" * 40)
            game.stdin.flush()
            next(line for line in game.stdout if line.startswith("Hit a disc"))
            lines = [next(line for line in game.stdout if line.endswith("passed\n"))]
            time.sleep(chance.random() / 30)
            game.kill()
            lines += game.stdout
        shown = sum(line.endswith("passed\n") for line in lines)
        assert len(moves_in(file)) - before in (shown, shown + 1)


def test_a_replay_shows_one_seat_or_all():
    run("play", "draft", *TWO, typed="1\n1\n")
    state = read_save(saves_in("unfinished")[0]).state()
    hands = [
        {card["name"] for card in zone["cards"]}
        for zone in state.view("all")["zones"]
        if zone["name"] == "hand"
    ]

    def sees(*flags):
        code, out, _ = run("replay", *flags)
        assert code == 0 and "Move 1 of 1" in out
        return [all(name in out for name in hand) for hand in hands]

    assert sees() == [False, False] and sees("--all") == [True, True]
    assert sees("--seat", 0) == [True, False] and sees("--seat", "player 2") == [False, True]
    assert run("replay", "--seat", 2)[0] == 2


def test_a_replay_steps_both_ways_on_the_full_screen():
    run("play", "draft", *TWO, typed=ONES)
    record = read_save(saves_in("finished")[0]).record
    replay = Replay(states_of(record, [])[0], 0)

    def after(*keys):
        for key in keys:
            replay.key(key, 0)
        return str(replay.draw().canvas)

    start = after()
    assert after("right") != start and after("left", "left") == start
    assert f"Move {len(record['moves'])} of" in after("end")
    assert "all shown" in after("v", "v", "v") and "Score sheet" in after("s")
