"""The save of a game in progress, for writing after every move."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Sequence

from tabletop.backends.python import events as ev
from tabletop.engine import records
from tabletop.engine.game import State, referee_of
from tabletop.match import saves


class GrowingSave:
    """Gives the bytes of `saves.dumps`, but turns only what is new into JSON."""

    def __init__(self) -> None:
        self._state: State | None = None
        self._read = 0
        # Each part of the record as it is written, and as its checksum covers it.
        self._written: dict[str, bytes | bytearray] = {}
        self._sorted: dict[str, bytes | bytearray] = {}
        self._moves, self._chance = bytearray(), bytearray()

    def content(self, state: State, seats: Sequence[str]) -> bytes:
        history = referee_of(state).history
        known, self._state = self._state, None  # if Ctrl-C comes in between, begin again
        if state is not known:  # an undo gives another state
            self._begin(state)
        else:
            events = history.since(self._read)
            _extend(self._moves, [(e.seat, e.key) for e in events if isinstance(e, ev.Move)])
            _extend(self._chance, records.outcomes(state.game.ruleset, events))
        self._read, self._state, sitters = history.count, state, _json(list(seats))
        checksum = hashlib.sha256()
        for piece in (b'{"record": ', *_pieces(self._sorted), b', "seats": %s}' % sitters):
            checksum.update(piece)
        head = f'{{"tabletop_save": {saves.FORMAT}, "checksum": "{checksum.hexdigest()}", "seats": '
        return b"".join([head.encode(), sitters, b', "record": ', *_pieces(self._written), b"}\n"])

    def _begin(self, state: State) -> None:
        record = json.loads(saves.dumps(state, ()))["record"]  # which refuses what cannot be saved
        self._moves, self._chance = (bytearray(_json(record[key])) for key in ("moves", "chance"))
        growing = {"moves": self._moves, "chance": self._chance}
        self._written = {key: growing.get(key) or _json(record[key]) for key in record}
        self._sorted = {key: growing.get(key) or _json(record[key], True) for key in sorted(record)}


def _json(data: object, sort_keys: bool = False) -> bytes:
    return json.dumps(data, sort_keys=sort_keys).encode()


def _extend(text: bytearray, items: Sequence[object]) -> None:
    """Add items to the text of a list."""
    if items:
        text[-1:] = b", " * (text != b"[]") + _json(items)[1:]


def _pieces(parts: dict[str, bytes | bytearray]) -> list[bytes | bytearray]:
    """The text of a map, given the text of each value."""
    pieces: list[bytes | bytearray] = []
    for key, text in parts.items():
        pieces += (b"%s%s: " % (b", " if pieces else b"{", _json(key)), text)
    return [*pieces, b"}"]
