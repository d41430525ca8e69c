"""A file is replaced whole or not at all, and only if it is an ordinary, writable one."""

import errno
import os
import sys

import pytest

from support.symlinks import symlink_or_skip
from tabletop import TabletopError, disk_cache
from tabletop.atomic_write import write_atomically
from tabletop.publish.output_files import Edition

posix = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such files or modes")


def read_only(path):
    path.write_text("old")
    path.chmod(0o444)


@pytest.mark.parametrize("linked", [False, True])
@pytest.mark.parametrize(
    ("make", "message"),
    [
        (read_only, "read-only"),
        (os.mkdir, "a folder"),
        pytest.param(getattr(os, "mkfifo", None), "a pipe", marks=posix),
        pytest.param(lambda path: symlink_or_skip(path, path), "back to itself", marks=posix),
    ],
)
def test_what_is_not_a_writable_file_is_left_alone(tmp_path, make, message, linked):
    make(path := tmp_path / "out")
    if linked:
        symlink_or_skip(tmp_path / "link", path)
    before = {entry: entry.lstat().st_ino for entry in tmp_path.iterdir()}
    with pytest.raises(TabletopError, match=message):
        write_atomically(tmp_path / "link" if linked else path, "new")
    assert {entry: entry.lstat().st_ino for entry in tmp_path.iterdir()} == before


@posix
def test_a_link_and_the_permissions_outlast_a_replacement(tmp_path):
    (path := tmp_path / "shared").write_text("old")
    path.chmod(0o666)
    (link := tmp_path / "link").symlink_to(path)
    umask = os.umask(0o022)
    try:
        write_atomically(link, "new")
    finally:
        os.umask(umask)
    assert (link.is_symlink(), path.read_text(), path.stat().st_mode & 0o777) == (
        True,
        "new",
        0o666,
    )


@posix
def test_the_longest_name_is_written_and_a_longer_one_refused(tmp_path):
    write_atomically(longest := tmp_path / ("n" * 255), "new")
    assert longest.read_text() == "new"
    with pytest.raises(TabletopError, match="use a shorter name"):
        write_atomically(tmp_path / ("n" * 256), "new")
    with pytest.raises(TabletopError, match="null"):
        write_atomically(tmp_path / "a\0b", "new")


def test_a_disk_that_fills_up_leaves_every_old_file_of_an_edition(tmp_path, monkeypatch):
    Edition({"a": b"old", "b": b"old"}).save(tmp_path)
    room = [1]

    def fsync(_):
        if not room:
            raise OSError(errno.ENOSPC, "No space left on device")
        room.pop()

    monkeypatch.setattr(os, "fsync", fsync)
    with pytest.raises(TabletopError, match="b: No space left on device; free some space"):
        Edition({"a": b"new", "b": b"new"}).save(tmp_path, overwrite=True)
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"old", b"old"]


def test_a_loop_of_links_does_not_stop_a_cache_from_being_pruned(tmp_path):
    symlink_or_skip(tmp_path / "loop", tmp_path / "loop")
    for name in "abcd":
        disk_cache.keep(tmp_path / name, b"entry", most_files=4)
    assert len(list(tmp_path.iterdir())) == 3
