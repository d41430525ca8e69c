"""Reading the notes of the lab's C into a tally, under the keys that Python's experiments use."""

from __future__ import annotations

from typing import Any

import numpy as np

from tabletop.backends import c as native
from tabletop.lab.experiments.subjects import Subject
from tabletop.lab.experiments.tally import Key, Tally

# In the order of c/setup.h: a figure's name, and what follows it in its key. `p` is the number of
# players, and `P` both that and 0. The others are each a number in the note: an `o`utcome, a
# `d`esign, a `s`ubject, or a plain `n`umber.
KEYS = (
    *(("length", "P"), ("score", "P"), ("margin", "P"), ("ties", "P"), ("unfinished", "P")),
    *(("lead_changes", "P"), ("choices", "P"), ("won", "P")),
    *(("lengths", "n"), ("margins", "n"), ("scores", "n")),
    *(("wins", "pn"), ("place", "pn"), ("seat", "pn"), ("gap", "pnn"), ("early", "pn")),
    *(("win per point", ""), ("point per win", ""), ("moved first", "")),
    *(("taken", "d"), ("played", "d"), ("used", "d"), ("in reach", "d")),
    *(("swap", "od"), ("swap pair", "odd"), ("deal", "od"), ("deal pair", "odd")),
    *(
        ("chances", "s"),
        ("forced", "s"),
        ("moments", "sn"),
        ("gain", "osnn"),
        ("gain with", "osnd"),
    ),
    *(("plan", "osn"), ("contest", ""), ("contest score", ""), ("work", ""), ("plain work", "")),
)
_NOTE = np.dtype([("key", "i4", 6), ("game", "f8", 2), ("sums", "f8", 6)])


def read_notes(notes: Any, count: int, subjects: list[Subject], players: int) -> Tally:
    tally = Tally()
    if not count:
        return tally
    rows = np.frombuffer(native.ffi().buffer(notes, count * _NOTE.itemsize), _NOTE)
    for (figure, *numbers), sums in zip(rows["key"].tolist(), rows["sums"].tolist(), strict=True):
        name, shape = KEYS[figure]
        if any(sums):
            tally.put((name, *_parts(shape, numbers, subjects, players)), sums)
            if shape == "P":
                tally.put((name, 0), sums)
    return tally


def _parts(shape: str, numbers: list[int], subjects: list[Subject], players: int) -> Key:
    parts: list[str | int] = [players] if shape[:1] in ("p", "P") else []
    for letter, number in zip(shape[len(parts) :], numbers, strict=False):
        if letter == "s":
            parts += subjects[number]
        elif letter == "d":
            parts.append(subjects[number].name)
        else:
            parts.append(("win", "lead")[number] if letter == "o" else number)
    return tuple(parts)
