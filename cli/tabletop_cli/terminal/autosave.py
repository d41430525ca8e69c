"""Where games are saved. Each has a file of its own, so a new game never replaces an old one."""

from __future__ import annotations

import re
import secrets
import shlex
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import platformdirs

from tabletop import Game, State, TabletopError
from tabletop.match.saves import write_save


def folder(kind: str) -> Path:
    """The folder of `unfinished` or of `finished` games."""
    return platformdirs.user_state_path("tabletop", appauthor=False) / kind


def stem_of(game: Game) -> str:
    return re.sub(r"\W+", "-", game.name.lower())[:40].strip("-") or "game"


def saves_in(*kinds: str, game: Game | None = None) -> list[Path]:
    """The saves in these folders, the last played first."""
    name = re.compile(rf"{re.escape(stem_of(game)) if game else '.*'}\.\d{{8}}-.*")
    found = {}
    for path in (path for kind in kinds for path in folder(kind).glob("*.json")):
        with suppress(OSError):
            if name.fullmatch(path.name):
                found[path.resolve()] = path.stat().st_mtime_ns
    return sorted(found, key=found.__getitem__, reverse=True)


def _new_path(game: Game) -> Path:
    name = f"{stem_of(game)}.{time.strftime('%Y%m%d-%H%M%S')}-{secrets.token_hex(2)}.json"
    return folder("unfinished") / name


class Autosave:
    """The file that one game is kept in. A game goes on if it cannot be saved, with a `trouble`."""

    def __init__(self, game: Game, path: Path | None = None) -> None:
        self.path, self.trouble = path or _new_path(game), ""
        self._ours = self.path.resolve().parent == folder("unfinished").resolve()
        self._link = None if self._ours else _new_path(game)

    def write(self, state: State, seats: Sequence[str]) -> None:
        try:
            write_save(self.path, state, seats)
            self.trouble = ""
        except TabletopError as error:
            self.trouble = f"This game is not being saved: {error}"
            return
        with suppress(OSError):
            if state.over:
                self._put_away()
            elif self._link:
                self._list_as_unfinished(self._link)

    def advice(self, over: bool) -> str:
        """How to come back to this game."""
        quoted = shlex.quote(str(self.path))
        if self.trouble or over:
            return self.trouble or f"See it again with: tabletop replay {quoted}"
        return f"Saved in {quoted}\nGo on with: tabletop play --resume"

    def _list_as_unfinished(self, link: Path) -> None:
        """Let a bare `--resume` find a save that is kept somewhere else."""
        self._link = None
        if self.path.resolve() not in saves_in("unfinished"):
            link.parent.mkdir(parents=True, exist_ok=True)
            link.symlink_to(self.path.resolve())

    def _put_away(self) -> None:
        done = folder("finished")
        done.mkdir(parents=True, exist_ok=True)
        if self._ours:
            self.path, self._ours = self.path.rename(done / self.path.name), False
        for link in folder("unfinished").glob("*.json"):
            if link.is_symlink() and link.resolve() == self.path.resolve():
                link.rename(done / link.name)
