"""Saves: a record, which holds the rules and cards, with who sat where and a checksum."""

from __future__ import annotations

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tabletop.atomic_write import write_atomically
from tabletop.checksums import fingerprint
from tabletop.engine.game import State
from tabletop.errors import RecordError
from tabletop.loading import PathLike
from tabletop.match.replays import replay

FORMAT = 1
MAX_BYTES = 50_000_000
_OPENING = '{"tabletop_save"'


@dataclass(frozen=True, slots=True)
class Save:
    """A save that has been read and checked."""

    record: dict[str, Any]
    seats: tuple[str, ...]

    def state(self, plugins: Iterable[PathLike] = ()) -> State:
        """The game as it stood."""
        return replay(self.record, plugins)


def dumps(state: State | dict[str, Any], seats: Sequence[str]) -> str:
    """The text of a save, from a state or its record. It holds every secret of the game."""
    record = state if isinstance(state, dict) else state.record()
    content = {"seats": list(seats), "record": record}
    return json.dumps({"tabletop_save": FORMAT, "checksum": fingerprint(content), **content}) + "\n"


def write_save(path: PathLike, state: State | dict[str, Any], seats: Sequence[str]) -> None:
    write_atomically(Path(path), dumps(state, seats), private=True)


def read_save(path: PathLike) -> Save:
    """Read a save, or say whether it is cut short, edited, too new or no save at all."""
    file = Path(path)
    try:
        if not file.is_file() or file.stat().st_size > MAX_BYTES:
            reason = (
                f"larger than {MAX_BYTES // 1_000_000} MB"
                if file.is_file()
                else "not there, or not a file"
            )
            raise RecordError(f"{path} is {reason}")
        return loads(file.read_bytes(), str(path))
    except OSError as error:
        raise RecordError(f"cannot read {path}: {error.strerror}") from error


def loads(content: bytes | str, name: str = "this save") -> Save:
    try:
        data = json.loads(content)
    except (ValueError, RecursionError) as error:
        raise RecordError(_unreadable(content, name, error)) from None
    if not isinstance(data, dict) or type(data.get("tabletop_save")) is not int:
        raise RecordError(f"{name} is not a Tabletop save")
    if data["tabletop_save"] > FORMAT:
        raise RecordError(
            f"{name} is from a newer Tabletop (format {data['tabletop_save']}); upgrade to open it"
        )
    seats, record = data.get("seats"), data.get("record")
    sound = (
        isinstance(seats, list)
        and all(isinstance(seat, str) for seat in seats)
        and isinstance(record, dict)
    )
    if not sound or data.get("checksum") != fingerprint({"seats": seats, "record": record}):
        raise RecordError(f"{name} has been edited since it was saved: its checksum does not match")
    return Save(data["record"], tuple(data["seats"]))


def _unreadable(content: bytes | str, name: str, error: Exception) -> str:
    text = (content if isinstance(content, str) else content.decode(errors="replace")).strip(
        "\ufeff \r\n"
    )
    if not _OPENING.startswith("".join(text[:100].split())[: len(_OPENING)]):
        return f"{name} is not a Tabletop save"
    if isinstance(error, json.JSONDecodeError):
        if error.pos >= len(error.doc.rstrip()) - 6 or error.msg.startswith("Unterminated"):
            return f"{name} is truncated: it stops part of the way through"
        return (
            f"{name}:{error.lineno}:{error.colno}: this save has been edited, and is no longer JSON"
        )
    return f"{name} has been edited or damaged, and is no longer JSON"
