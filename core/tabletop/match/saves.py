"""Saves: a record, which holds the rules and cards, with who sat where and a checksum."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from tabletop.atomic_write import write_atomically
from tabletop.checksums import fingerprint
from tabletop.engine.game import State
from tabletop.engine.record_checks import (
    Damaged,
    check_parts,
    check_record,
    is_map,
    is_printable,
    list_of,
)
from tabletop.errors import RecordError, UsageError
from tabletop.loading import PathLike
from tabletop.match.replays import replay
from tabletop.match.saved_bots import is_endless

FORMAT = 1
MAX_BYTES = 50_000_000
_TRY_ANOTHER = "use another copy of it"
_OPENING = '{"tabletop_save"'


@dataclass(frozen=True, slots=True)
class Save:
    """A save that has been read and checked. `name` is what errors call it."""

    record: dict[str, Any]
    seats: tuple[str, ...]
    name: str = field(default="this save", compare=False)

    def state(self, plugins: Iterable[PathLike] = ()) -> State:
        """The game as it stood."""
        with blaming(self.name):
            return replay(self.record, plugins)


@contextmanager
def blaming(name: str) -> Iterator[None]:
    """Say which save a record's error is about."""
    try:
        yield
    except Damaged as error:
        raise RecordError(f"{name} is damaged: {error.fault}; {_TRY_ANOTHER}") from error.__cause__
    except RecordError as error:
        raise RecordError(f"{name}: {error}") from error.__cause__


def dumps(state: State | dict[str, Any], seats: Sequence[str]) -> str:
    """The text of a save, from a state or its record. It holds every secret of the game."""
    record = state if isinstance(state, dict) else state.record()
    if "world" in record.get("start", ()):
        raise UsageError("a resampled state cannot be saved", "keep its `record()` instead")
    content = {"seats": list(seats), "record": record}
    return json.dumps({"tabletop_save": FORMAT, "checksum": fingerprint(content), **content}) + "\n"


def write_save(path: PathLike, state: State | dict[str, Any], seats: Sequence[str]) -> None:
    write_atomically(Path(path), dumps(state, seats), private=True)


def read_save(path: PathLike) -> Save:
    """Read a save, or say whether it is cut short, edited, damaged, too new or no save at all."""
    return loads(_content(path), str(path))


def loads(content: bytes | str, name: str = "this save") -> Save:
    save = _parse(content, name)
    if endless := next(filter(is_endless, save.seats), None):
        raise RecordError(
            f'{name} is damaged: its bot "{endless[:60]}" would think without end;'
            " to go on with other bots, give --seats"
        )
    return save


def read_without_bots(path: PathLike) -> Save:
    """Like `read_save`, for a caller that makes no bot from its seats."""
    return _parse(_content(path), str(path))


def _content(path: PathLike) -> bytes:
    file = Path(path)
    try:
        if not file.is_file():
            raise RecordError(f"{path} is not there, or not a file")
        if file.stat().st_size > MAX_BYTES:
            raise RecordError(f"{path} is larger than {MAX_BYTES // 1_000_000} MB")
        return file.read_bytes()
    except OSError as error:
        raise RecordError(f"cannot read {path}: {error.strerror}") from error


def _parse(content: bytes | str, name: str) -> Save:
    try:
        data = json.loads(content)
        if not isinstance(data, dict) or type(data.get("tabletop_save")) is not int:
            raise RecordError(f"{name} is not a Tabletop save")
        seats, record = data.get("seats"), data.get("record")
        checksum = fingerprint({"seats": seats, "record": record})
    except (ValueError, RecursionError) as error:
        raise RecordError(_unreadable(content, name, error)) from None
    if data["tabletop_save"] > FORMAT:
        raise RecordError(
            f"{name} is from a newer Tabletop (format {data['tabletop_save']}); upgrade to open it"
        )
    if data.get("checksum") != checksum:
        raise RecordError(f"{name} has been edited since it was saved: its checksum does not match")
    # Anyone can work out a checksum, so it vouches for nothing below.
    with blaming(name):
        check_parts(data, "", seats=list_of(is_printable), record=is_map)
        check_record(record)
        if "world" in data["record"]["start"]:
            raise Damaged("it starts from a resampled state, which cannot be checked by playing it")
    return Save(data["record"], tuple(data["seats"]), name)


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
