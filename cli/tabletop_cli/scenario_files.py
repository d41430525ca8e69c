"""Telling files of scenarios from other YAML, without loading the engine."""

from __future__ import annotations

import re
from pathlib import Path

_LOOKED_AT = 100_000


def holds_scenarios(path: Path) -> bool:
    """Whether a file found in a folder has two of the three keys that scenarios need.

    Two are enough, so that a file with one of them misspelt is reported and not passed over.
    """
    if path.suffix not in (".yaml", ".yml") or not path.is_file():
        return False
    try:
        with path.open("rb") as file:
            start = file.read(_LOOKED_AT)
    except OSError:
        return False
    wide = start[:2] in (b"\xff\xfe", b"\xfe\xff")
    text = start.decode("utf-16" if wide else "utf-8-sig", "replace")
    return len(set(re.findall(r"(?m)^(tabletop|game|scenarios):", text))) > 1
