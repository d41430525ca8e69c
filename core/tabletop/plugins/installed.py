"""Finding the plugins that are installed, by their entry points."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from importlib.machinery import PathFinder

GROUP = "tabletop"


def installed_plugins() -> list[tuple[str, Callable[[], object]]]:
    """Each one's name and what imports it, sorted by name."""
    if not _may_have_any():
        return []
    from importlib.metadata import entry_points

    points = sorted(entry_points(group=GROUP), key=lambda point: point.name)
    return [(point.name, point.load) for point in points]


def _may_have_any() -> bool:
    """False only if there is none. Asking `importlib.metadata` would be a tenth of a start."""
    finders = (finder for finder in sys.meta_path if hasattr(finder, "find_distributions"))
    if any(finder is not PathFinder for finder in finders):
        return True
    for root in map(str, sys.path):
        if os.path.isfile(root) or root.lower().endswith(".egg"):
            return True
        if any(GROUP.encode() + b"]" in text for text in _entry_point_files(root or ".")):
            return True
    return False


def _entry_point_files(root: str) -> Iterator[bytes]:
    with suppress(OSError):
        for name in os.listdir(root):
            if name.lower().endswith((".dist-info", ".egg-info")):
                path = os.path.join(root, name, "entry_points.txt")
                with suppress(OSError), open(path, "rb") as file:
                    yield file.read()
