"""The user's cache folder: entries that show their own damage, and a limit on their number.

Private: any release can change it.
"""

from __future__ import annotations

import math
import os
from contextlib import suppress
from pathlib import Path

import platformdirs

from tabletop.atomic_write import write_atomically
from tabletop.checksums import checksum
from tabletop.errors import TabletopError


def cache_folder(name: str) -> Path:
    return platformdirs.user_cache_path("tabletop") / name


def recall(entry: Path) -> bytes | None:
    """What was kept there, unless it is missing or damaged."""
    try:
        heading, _, content = entry.read_bytes().partition(b"\n")
    except OSError:
        return None
    if heading != _heading(entry, content):
        return None
    mark_used(entry)
    return content


def keep(entry: Path, content: bytes, most_files: int, most_bytes: float = math.inf) -> None:
    """Write an entry and prune its folder, if the folder can be written."""
    with suppress(OSError, TabletopError):
        entry.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        write_atomically(entry, _heading(entry, content) + b"\n" + content, private=True)
        prune(entry.parent, most_files, most_bytes)


def _heading(entry: Path, content: bytes) -> bytes:
    """Covers the entry's name too, so that one entry cannot pass for another."""
    return f"tabletop cache 1 {entry.name} {checksum(content)}".encode()


def mark_used(*files: Path) -> None:
    with suppress(OSError):
        for file in files:
            os.utime(file)


def prune(folder: Path, most_files: int, most_bytes: float = math.inf) -> None:
    """Past either limit, keep only the files used last, up to three quarters of both."""
    with suppress(OSError):  # another process may be pruning too
        files = {path: path.lstat() for path in folder.iterdir()}
        if len(files) <= most_files and sum(s.st_size for s in files.values()) <= most_bytes:
            return
        size = 0
        for count, path in enumerate(sorted(files, key=lambda path: -files[path].st_mtime), 1):
            size += files[path].st_size
            if count > most_files * 3 / 4 or size > most_bytes * 3 / 4:
                path.unlink(missing_ok=True)
