"""Checking that each part of a record is of the right kind, before any of it is used.

Whether its moves and draws can have happened is found by playing them. The checks are written out
because importing a schema library would take longer than opening a save does.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from pathlib import PurePath
from typing import Any

from tabletop.errors import RecordError, printable
from tabletop.ir import MAX_PLAYERS
from tabletop.language.game_files import MAX_FILES, MAX_TOTAL
from tabletop.language.symbols.symbols import Edition

FORMAT = 1
_DEEPEST = 10  # more than a record needs, and far less than would stop `json` from writing it

Test = Callable[[Any], object]


class Damaged(RecordError):
    """A record holds what Tabletop cannot have written. The `fault` says what."""

    def __init__(self, fault: str) -> None:
        super().__init__(fault)
        self.fault = fault

    def __str__(self) -> str:
        return f"this record is damaged: {self.fault}"


def check_record(record: Any) -> None:
    """Raise `RecordError` if a part is missing or of the wrong kind. `restore` checks a world."""
    version = record.get("tabletop_record") if is_map(record) else None
    if not isinstance(version, int):
        raise RecordError("this is not the record of a game")
    if version > FORMAT:
        raise RecordError(
            f"this record is in format {version}, from a newer Tabletop; upgrade to open it"
        )
    if not _nests_within([record[key] for key in record.keys() - {"moves", "chance"}], _DEEPEST):
        raise Damaged("its parts lie too deep inside each other")
    check_parts(
        record,
        "",
        names=lambda names: list_of(is_printable)(names) and 0 < len(names) <= MAX_PLAYERS,
        start=is_map,
        moves=list_of(row(is_number, is_text)),
        chance=list_of(either(lambda roll: is_number(roll) and roll >= 0, _is_draw)),
    )
    check_stored_game(record.get("game"))
    if "world" not in record["start"]:
        check_parts(
            record["start"], "start", seed=is_seed, chance=is_truth, position=optional(is_map)
        )


def check_stored_game(stored: Any) -> None:
    """The same for a record's `game`. The texts of its files are checked as any game's are."""
    check_parts(
        stored,
        "game",
        ruleset=is_text,
        cards=optional(list_of(is_text)),
        files=map_of(with_parts(text=is_text, links=map_of(is_text))),
        options=map_of(lambda value: isinstance(value, str | int)),
        plugins=list_of(is_text),
    )
    edition = stored.get("edition", int(Edition.FIRST))
    if not is_number(edition) or edition < Edition.FIRST:
        raise Damaged('its "game.edition" is not what it should be')
    if edition > Edition.LATEST:
        raise RecordError(
            f"this game is in edition {edition}, from a newer Tabletop; upgrade to open it"
        )
    files = stored["files"]
    if len(files) > MAX_FILES or sum(len(file["text"]) for file in files.values()) > MAX_TOTAL:
        raise Damaged("its files are more than a game can have")
    # Art is looked for beside a card's file, so a name with a folder would lead anywhere.
    if not all(map(_is_bare_name, files)):
        raise Damaged("the name of one of its files has a folder in it")


def check_parts(data: Any, within: str, /, **tests: Test) -> None:
    """Raise `Damaged`, naming the first part of a map that is missing or fails its test."""
    if not is_map(data):
        raise Damaged(f'its "{within}" is missing or of the wrong kind')
    for key, test in tests.items():
        if key not in data or not test(data[key]):
            fault = "is not what it should be" if key in data else "is missing"
            raise Damaged(f'its "{within}{within and "."}{key}" {fault}')


def is_map(value: Any) -> bool:
    return isinstance(value, Mapping)


def is_text(value: Any) -> bool:
    return isinstance(value, str)


def is_printable(value: Any) -> bool:
    return isinstance(value, str) and printable(value) == value


def is_truth(value: Any) -> bool:
    return isinstance(value, int) and value in (0, 1)


def is_number(value: Any) -> bool:
    return type(value) is int and -(2**63) <= value < 2**63


def is_seed(value: Any) -> bool:
    return type(value) is int or (is_text(value) and bool(re.fullmatch("-?[0-9]{1,100}", value)))


def optional(test: Test) -> Test:
    return lambda value: value is None or test(value)


def either(first: Test, second: Test) -> Test:
    return lambda value: first(value) or second(value)


def list_of(test: Test, length: int | None = None) -> Test:
    return lambda items: (
        isinstance(items, list | tuple) and length in (None, len(items)) and all(map(test, items))
    )


def row(*tests: Test) -> Test:
    """A list with one item for each test."""
    return lambda items: (
        isinstance(items, list | tuple)
        and len(items) == len(tests)
        and all(test(item) for test, item in zip(tests, items, strict=True))
    )


def map_of(test: Test) -> Test:
    return lambda data: is_map(data) and all(is_text(key) and test(data[key]) for key in data)


def with_parts(**tests: Test) -> Test:
    return lambda data: is_map(data) and all(k in data and t(data[k]) for k, t in tests.items())


_is_draw = row(is_text, is_number)


def _nests_within(data: Any, depth: int) -> bool:
    if not isinstance(data, Mapping | list | tuple):
        return True
    items = data.values() if isinstance(data, Mapping) else data
    return depth > 0 and all(_nests_within(item, depth - 1) for item in items)


def _is_bare_name(name: str) -> bool:
    """A number and a slash before it tell two files of one name apart."""
    bare = re.sub("^[0-9]+/", "", name)
    return PurePath(bare).name == bare
