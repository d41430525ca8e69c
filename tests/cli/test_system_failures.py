"""Whatever the system refuses, a command ends with a message and its exit code, not a traceback."""

import errno
import io
import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from support.commands import GAME, card_set, run
from tabletop_cli.main import main

__all__ = ["run"]

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="these are POSIX's failures")
needs_full = pytest.mark.skipif(not os.path.exists("/dev/full"), reason="there is no /dev/full")

LAB = "--games 4 --jobs 1 --players 2 --bots random"
TUNE = f"tune draft --cards set.yaml --free Plain.value=2..3 --trials 2 {LAB}"
FILES = {"game.yaml": GAME, "set.yaml": card_set().replace("16", "40")}
WRITERS = [
    "new game NAME.yaml",
    "convert set.yaml NAME.csv",
    "print game.yaml --list --output NAME.pdf",
    "export tts game.yaml --output NAME.json",
    f"balance game.yaml {LAB} --output NAME.json",
    f"{TUNE} --output NAME.yaml",
]

# Ctrl-C while a module is imported, in a class body, where Python 3.11 makes it a RuntimeError.
INTERRUPTING = """
import signal, sys
signal.signal(signal.SIGINT, signal.default_int_handler)
module = sys.argv.pop(1)

class Key:
    def __set_name__(self, owner, name):
        signal.raise_signal(signal.SIGINT)

class Finder:
    def find_spec(self, name, path, target=None):
        if name == module:
            class Interrupted:
                key = Key()

sys.meta_path.insert(0, Finder())
from tabletop_cli.__main__ import run
run()
"""


def shell(line, **how):
    command = ["sh", "-c", f'exec "$0" -m tabletop_cli {line}', sys.executable]
    how = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | how
    return subprocess.run(command, text=True, check=False, **how)


@pytest.mark.parametrize("command", ["--help", "list"])
@pytest.mark.parametrize(
    ("redirect", "cause"),
    [pytest.param(">/dev/full", "No space left", marks=needs_full), (">&-", "it is closed")],
)
def test_output_that_cannot_be_written_is_one_line_of_error(command, redirect, cause):
    done = shell(f"{command} {redirect}")
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert done.stderr.startswith(f"cannot write to standard output: {cause}")


def test_a_reader_that_has_gone_ends_a_command_silently():
    reading, writing = os.pipe()
    os.close(reading)
    done = shell("plugins", stdout=writing)
    os.close(writing)
    assert (done.returncode, done.stderr) == (1, "")


@pytest.mark.parametrize("redirect", [pytest.param("2>/dev/full", marks=needs_full), "2>&- <&-"])
def test_lost_messages_change_neither_the_output_nor_the_exit_code(tmp_path, redirect):
    refused = shell(f"simulate kuhn-poker --players 99 {redirect}")
    assert (refused.returncode, refused.stdout) == (2, "")
    (tmp_path / "broken.yaml").write_text("tabletop: [")  # which `list` warns of
    done = shell(f"list --json {redirect}", cwd=tmp_path)
    assert done.returncode == 0
    assert "hearts" in [game["name"] for game in json.loads(done.stdout)["games"]]


def test_tune_writes_its_file_even_if_it_cannot_print(run, monkeypatch):
    class Full(io.StringIO):
        def write(self, text):
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(sys, "stdout", Full())
    assert run(f"{TUNE} --output tuned.yaml", FILES).status == 1
    assert "Plain" in Path("tuned.yaml").read_text()


def test_tune_refuses_a_read_only_set_before_its_trials(run):
    Path("set.yaml").write_text(FILES["set.yaml"])
    Path("set.yaml").chmod(0o444)
    result = run(f"{TUNE} --write")
    assert result.status == 1
    assert result.err.startswith("cannot write set.yaml: it is read-only")


@pytest.mark.parametrize("command", WRITERS)
@pytest.mark.parametrize("cause", ["read-only", "a pipe", "back to itself", "too long"])
def test_not_even_force_writes_where_it_should_not(run, command, cause):
    name = "n" * 300 if cause == "too long" else "out"
    path = Path(name + command.partition("NAME")[2])
    if cause == "read-only":
        path.touch(0o444)
    elif cause == "a pipe":
        os.mkfifo(path)
    elif cause == "back to itself":
        path.symlink_to(path)
    before = {entry.name: entry.inode() for entry in os.scandir()}
    result = run(f"{command.replace('NAME', name)} --force", FILES)
    assert (result.status, result.out) == (1, "")
    assert result.err.startswith(f"cannot write {path}: ")
    assert cause in result.err
    assert {e.name: e.inode() for e in os.scandir() if e.name not in FILES} == before


@pytest.mark.parametrize("name", ["n" * 300, "loop"], ids=["too long", "loop"])
@pytest.mark.parametrize(
    "command",
    [
        "check NAME",
        "list --plugin NAME",
        "balance --saves NAME",
        "export tts game.yaml --output NAME",
    ],
)
def test_a_path_that_the_system_refuses_is_named(run, command, name):
    Path("loop").symlink_to("loop")
    result = run(command.replace("NAME", name), FILES)
    assert result.status in (1, 2)
    assert name in result.err


def test_a_link_that_loops_is_not_called_a_misspelling_of_itself(run):
    Path("loop.yaml").symlink_to("loop.yaml")
    result = run("check game.yaml", {"game.yaml": GAME + "include: [loop.yaml]\n"})
    assert result.status == 1
    assert 'game.yaml:13:11: "loop.yaml" is a link that leads nowhere' in result.err


def test_a_fault_of_ours_is_not_passed_off_as_the_systems(monkeypatch):
    def broken(*_):
        raise RuntimeError("ours")

    monkeypatch.setattr("tabletop_cli.commands.plugins.plugins_with", broken)
    with pytest.raises(RuntimeError, match="ours"):
        main(["plugins"])


@pytest.mark.parametrize(
    "module", ["typer", "tabletop_cli.commands.simulate", "tabletop.simulation"]
)
def test_ctrl_c_during_an_import_ends_the_command_quietly(module):
    command = [sys.executable, "-c", INTERRUPTING, module, "simulate", "kuhn-poker"]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stdout, done.stderr) == (128 + signal.SIGINT, "", "")
