"""What was printed last time, so that only what has changed need be printed again."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from tabletop.card_design import Design
from tabletop.errors import TabletopError
from tabletop.faces import Look
from tabletop.publish.appearance import Appearances

FILE, VERSION = "printed.json", 1

Printed = dict[str, tuple[str, int]]  # each card's name and copies, by its appearance


class Changes(NamedTuple):
    """The cards to print, and the names of those to take out of the box."""

    new: list[Design]
    gone: Counter[str]


def printed(look: Look, designs: Sequence[Design], settings: object) -> tuple[Printed, list[str]]:
    """The record of a print of these cards, and each one's key in it."""
    appearances, found = Appearances(look, settings), Printed()
    keys = [appearances.of(design, front=True, behind=True) for design in designs]
    for key, design in zip(keys, designs, strict=True):
        found[key] = design.name, design.copies + found.get(key, ("", 0))[1]
    return found, keys


def changes(designs: Sequence[Design], keys: list[str], before: Printed) -> Changes:
    left, new = Counter({key: copies for key, (_, copies) in before.items()}), []
    for key, design in zip(keys, designs, strict=True):
        left[key] -= (kept := min(left[key], design.copies))
        new += [replace(design, copies=design.copies - kept)] * (kept < design.copies)
    gone: Counter[str] = Counter()
    for key, copies in (+left).items():
        gone[before[key][0]] += copies
    return Changes(new, gone)


def dumps(record: Printed) -> bytes:
    return json.dumps({"tabletop_printed": VERSION, "cards": record}, indent=1).encode()


def last_print(folder: Path) -> Printed:
    with suppress(OSError, ValueError, KeyError, TypeError, AttributeError, RecursionError):
        stored = json.loads((folder / FILE).read_bytes())
        if stored["tabletop_printed"] == VERSION:
            return {key: (str(name), int(n)) for key, (name, n) in stored["cards"].items()}
    raise TabletopError(
        f"{folder / FILE} is missing, damaged or from a newer Tabletop, so the last print is not "
        "known: make the kit once without --changed"
    )
