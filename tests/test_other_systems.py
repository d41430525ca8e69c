"""What differs on Windows and macOS, acted out on whichever system runs the tests."""

import errno
import io
import ntpath
import os
from pathlib import PureWindowsPath
from types import SimpleNamespace

import pytest

from tabletop import TabletopError, atomic_write, shell_words
from tabletop.source import references
from tabletop_cli import streams


def pretend(monkeypatch, module, platform, **more):
    monkeypatch.setattr(module, "sys", SimpleNamespace(platform=platform, **more))


@pytest.mark.parametrize(
    ("platform", "word", "typed"),
    [
        ("win32", r"C:\Users\Zoë\game.json", r"C:\Users\Zoë\game.json"),
        ("win32", r"C:\Ann Lee\game.json", r'"C:\Ann Lee\game.json"'),
        ("win32", "cat&mouse.yaml", '"cat&mouse.yaml"'),
        ("darwin", "my game.yaml", "'my game.yaml'"),
    ],
)
def test_advice_is_quoted_for_the_users_shell(monkeypatch, platform, word, typed):
    pretend(monkeypatch, shell_words, platform)
    assert shell_words.quote(word) == typed


@pytest.mark.parametrize(
    ("folder", "reference"), [(r"C:\sets", "../games/a.yaml"), (r"D:\sets", "C:/games/a.yaml")]
)
def test_a_file_on_another_drive_is_named_in_full(monkeypatch, folder, reference):
    monkeypatch.setattr(references, "os", SimpleNamespace(path=ntpath))
    assert references.reference_to(r"C:\games\a.yaml", PureWindowsPath(folder)) == reference


def test_windows_waits_a_moment_for_a_file_that_is_in_use(monkeypatch, tmp_path):
    pretend(monkeypatch, atomic_write, "win32")
    in_use, replace = PermissionError(errno.EACCES, "Access is denied"), os.replace
    refusals = [in_use, in_use]

    def replace_when_free(draft, target):
        if refusals:
            raise refusals.pop()
        replace(draft, target)

    monkeypatch.setattr(os, "replace", replace_when_free)
    atomic_write.write_atomically(tmp_path / "save", "first")
    refusals += [in_use] * 100
    with pytest.raises(TabletopError, match="Access is denied"):
        atomic_write.write_atomically(tmp_path / "save", "second")
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"first"]


@pytest.mark.parametrize(("asked", "written"), [("", "A♠".encode()), ("cp1252", b"A?")])
def test_pipes_on_windows_carry_utf8_unless_told_otherwise(monkeypatch, asked, written):
    stdin, stdout = (io.TextIOWrapper(io.BytesIO(), "cp1252") for _ in range(2))
    pretend(monkeypatch, streams, "win32", stdin=stdin, stdout=stdout, stderr=None)
    monkeypatch.setenv("PYTHONIOENCODING", asked)
    streams.prepare()
    print("A♠", end="", file=stdout, flush=True)
    assert stdout.buffer.getvalue() == written


def test_a_byte_order_mark_from_powershell_is_not_part_of_the_first_answer(monkeypatch):
    stdin = io.TextIOWrapper(io.BytesIO("1\r\n".encode("utf-8-sig")), "cp1252")
    pretend(monkeypatch, streams, "win32", stdin=stdin, stdout=None, stderr=None)
    monkeypatch.delenv("PYTHONIOENCODING", raising=False)
    streams.prepare()
    assert stdin.readline() == "1\n"


@pytest.mark.parametrize(
    ("platform", "error", "gone"),
    [
        ("linux", BrokenPipeError(), True),
        ("linux", OSError(errno.EINVAL, "Invalid argument"), False),
        ("win32", OSError(errno.EINVAL, "Invalid argument"), True),
        ("win32", OSError(errno.EINVAL, "Invalid argument", "what?.yaml"), False),
    ],
)
def test_a_closed_pipe_is_known_by_each_systems_error(monkeypatch, platform, error, gone):
    pretend(monkeypatch, streams, platform, stdout=io.StringIO())
    assert streams.reader_has_gone(error) == gone


def test_the_servers_commits_reach_the_disk_on_macos(tmp_path):
    from tabletop.server.database import Database

    database = Database(tmp_path / "tables.sqlite")
    try:
        assert database._db.execute("PRAGMA fullfsync").fetchone() == (1,)
    finally:
        database.close()
