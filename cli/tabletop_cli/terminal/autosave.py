"""Where games are saved. Each has a file of its own, so a new game never replaces an old one."""

from __future__ import annotations

import os
import re
import secrets
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import platformdirs

from tabletop import Game, State, TabletopError
from tabletop.atomic_write import write_atomically
from tabletop.match.growing_save import GrowingSave
from tabletop.shell_words import quote

# A file that holds the path of a save kept elsewhere. On Windows, a symlink needs privileges.
_POINTER = ".path"


def folder(kind: str) -> Path:
    """The folder of `unfinished` or of `finished` games."""
    return platformdirs.user_state_path("tabletop", appauthor=False) / kind


def stem_of(game: Game) -> str:
    return re.sub(r"\W+", "-", game.name.lower())[:40].strip("-") or "game"


def saves_in(*kinds: str, game: Game | None = None) -> list[Path]:
    """The saves in these folders, the last played first."""
    name = re.compile(rf"{re.escape(stem_of(game)) if game else '.*'}\.\d{{8}}-.*")
    found = {}
    for entry, save in (pair for kind in kinds for pair in _entries(kind)):
        with suppress(OSError):
            if name.fullmatch(entry.name) and save.is_file():
                found[save] = save.stat().st_mtime_ns
    return sorted(found, key=found.__getitem__, reverse=True)


def _entries(kind: str) -> list[tuple[Path, Path]]:
    """Each save, pointer or symlink in a folder, with the save that it stands for."""
    found = []
    for entry in folder(kind).glob("*.*"):
        with suppress(OSError, ValueError, RuntimeError):
            if entry.suffix == _POINTER:
                found.append((entry, Path(os.fsdecode(entry.read_bytes())).resolve()))
            elif entry.suffix == ".json":
                found.append((entry, entry.resolve()))
    return found


def _new_path(game: Game) -> Path:
    name = f"{stem_of(game)}.{time.strftime('%Y%m%d-%H%M%S')}-{secrets.token_hex(2)}.json"
    return folder("unfinished") / name


class Autosave:
    """The file that one game is kept in. A game goes on if it cannot be saved, with a `trouble`."""

    def __init__(self, game: Game, path: Path | None = None) -> None:
        self.path, self.trouble = path or _new_path(game), ""
        self._ours = self.path.resolve().parent == folder("unfinished").resolve()
        self._pointer = None if self._ours else _new_path(game).with_suffix(_POINTER)
        self._save = GrowingSave()

    def write(self, state: State, seats: Sequence[str]) -> None:
        try:
            write_atomically(self.path, self._save.content(state, seats), private=True)
            self.trouble = ""
        except TabletopError as error:
            self.trouble = f"This game is not being saved: {error}"
            return
        with suppress(OSError, TabletopError):
            if state.over:
                self._put_away()
            elif self._pointer:
                self._list_as_unfinished(self._pointer)

    def advice(self, over: bool) -> str:
        """How to come back to this game."""
        quoted = quote(self.path)
        if self.trouble or over:
            return self.trouble or f"See it again with: tabletop replay {quoted}"
        return f"Saved in {quoted}\nGo on with: tabletop play --resume"

    def _list_as_unfinished(self, pointer: Path) -> None:
        """Let a bare `--resume` find a save that is kept somewhere else."""
        self._pointer = None
        if self.path.resolve() not in saves_in("unfinished"):
            write_atomically(pointer, os.fsencode(self.path.resolve()), private=True)

    def _put_away(self) -> None:
        done = folder("finished")
        done.mkdir(parents=True, exist_ok=True)
        if self._ours:
            self.path, self._ours = self.path.replace(done / self.path.name), False
        for entry, save in _entries("unfinished"):
            if save == self.path.resolve():
                entry.replace(done / entry.name)
