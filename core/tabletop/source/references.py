"""How one game file names another."""

from __future__ import annotations

import os
from pathlib import Path


def reference_to(file: str | Path, folder: Path) -> str:
    """The path from the folder to the file, with `/` on every system."""
    try:
        path = os.path.relpath(file, folder)
    except ValueError:  # on Windows, no relative path leads to another drive
        path = os.path.abspath(file)
    return path.replace(os.path.sep, "/")


def leaves_this_machine(reference: str) -> bool:
    """Whether Windows would take it for a host's share or a device, and connect just to look.

    It goes by the text alone, and is the same on every system.
    """
    return reference.replace("\\", "/").startswith(("//", "/??/"))
