"""The user's cache folder, and keeping a part of it from growing without end."""

from __future__ import annotations

import math
import os
from contextlib import suppress
from pathlib import Path

import platformdirs


def cache_folder(name: str) -> Path:
    return platformdirs.user_cache_path("tabletop") / name


def mark_used(*files: Path) -> None:
    with suppress(OSError):
        for file in files:
            os.utime(file)


def prune(folder: Path, most_files: int, most_bytes: float = math.inf) -> None:
    """Past either limit, keep only the files used last, up to three quarters of both."""
    with suppress(OSError):  # another process may be pruning too
        files = {path: path.stat() for path in folder.iterdir()}
        if len(files) <= most_files and sum(s.st_size for s in files.values()) <= most_bytes:
            return
        size = 0
        for count, path in enumerate(sorted(files, key=lambda path: -files[path].st_mtime), 1):
            size += files[path].st_size
            if count > most_files * 3 / 4 or size > most_bytes * 3 / 4:
                path.unlink(missing_ok=True)
