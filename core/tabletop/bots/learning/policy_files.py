"""A policy as bytes: a line that names the format, a line of JSON, and the network's tables."""

from __future__ import annotations

import array
import json
import sys
import zlib
from dataclasses import astuple
from typing import Any, NamedTuple

from tabletop.bots.learning.policy import (
    MOST_ROWS,
    ROW_BYTES,
    Course,
    Network,
    Point,
    Policy,
    Survey,
)
from tabletop.checksums import checksum

VERSION = 1
FEATURES = 1  # raise it when a row comes to mean something else: older policies are then stale
MOST_BYTES = 16_000_000
_MAGIC = b"tabletop policy "


class Unreadable(Exception):
    """The bytes are no policy that this release can use. The message says why."""


class Stale(Unreadable):
    """The policy is whole, but has to be trained again."""


class Stored(NamedTuple):
    """A policy, with the `name`, `key` and number of `players` of the game that it is for."""

    name: str
    key: str
    players: int
    policy: Policy


def to_bytes(stored: Stored) -> bytes:
    policy = stored.policy
    heading = {
        **{"game": stored.name, "key": stored.key, "players": stored.players},
        **{"features": FEATURES, "seed": policy.seed, "games": policy.games},
        **{"sharpness": policy.sharpness, "spread": policy.spread, "unit": policy.network.c.unit},
        **{"stretch": policy.stretch, "course": astuple(policy.course)},
        **{"survey": policy.survey, "curve": policy.curve},
    }
    tables = zlib.compress(_little_endian(policy.network.to_bytes()), 1)
    content = json.dumps(heading).encode() + b"\n" + tables
    return b"%b%d %b\n%b" % (_MAGIC, VERSION, checksum(content).encode(), content)


def from_bytes(data: bytes) -> Stored:
    """Raises `Unreadable`. Nothing that it lets through can take C outside its tables."""
    first, _, content = data.partition(b"\n")
    version, _, expected = first.removeprefix(_MAGIC).partition(b" ")
    if not first.startswith(_MAGIC):
        raise Unreadable("it is not a policy file")
    if version.isdigit() and len(version) < 9 and int(version) > VERSION:
        raise Unreadable("it is from a later release of Tabletop")
    if len(data) > MOST_BYTES or expected != checksum(content).encode():
        raise Unreadable("it is damaged")
    line, _, tables = content.partition(b"\n")
    try:
        heading = json.loads(line)
        if heading["features"] != FEATURES:
            raise Stale("another release of Tabletop learned it, from other features")
        rows = zlib.decompressobj().decompress(tables, MOST_ROWS * ROW_BYTES)
        policy = _policy(heading, _little_endian(rows))
        return Stored(str(heading["game"]), str(heading["key"]), _count(heading["players"]), policy)
    except (ValueError, LookupError, TypeError, OverflowError, RecursionError, zlib.error):
        raise Unreadable("it is damaged") from None


def is_finished(data: bytes) -> bool:
    """For bytes that this very release wrote."""
    return Course(*json.loads(data.split(b"\n", 2)[1])["course"]).is_finished


def _policy(heading: dict[str, Any], rows: bytes) -> Policy:
    work, warmth, done, batch = heading["course"]
    return Policy(
        Network.of(rows, _size(heading["unit"])),
        Survey(*(tuple(map(_count, part)) for part in heading["survey"])),
        Course(_count(work) or 1, _size(warmth), _count(done), min(_count(batch), 1 << 16) or 1),
        _count(heading["seed"], 2**64),
        _size(heading["sharpness"]),
        _count(heading["games"]),
        _size(heading["spread"]),
        _finite(heading["stretch"]),
        [Point(_count(games), *map(_finite, figures)) for games, *figures in heading["curve"]],
    )


def _count(value: object, limit: int = 2**60) -> int:
    if type(value) is not int or not 0 <= value < limit:
        raise ValueError(value)
    return value


def _finite(value: Any) -> float:
    if not abs(value) < 1e15:
        raise ValueError(value)
    return float(value)


def _size(value: Any) -> float:
    if not 1e-9 < value < 1e9:
        raise ValueError(value)
    return float(value)


def _little_endian(content: bytes) -> bytes:
    """Between the file's order of bytes and the machine's, either way."""
    if sys.byteorder == "little":
        return content
    (words := array.array("I", content)).byteswap()
    return words.tobytes()
