"""Heavy libraries are extras: imported when used, and named with their fix when missing.

Private: any release can change it.
"""

from __future__ import annotations

import importlib
from types import ModuleType

from tabletop.errors import TabletopError


def require(module: str, extra: str) -> ModuleType:
    """Import a module that comes with an extra, or say in one line how to install it."""
    try:
        return importlib.import_module(module)
    except ImportError as error:
        raise TabletopError(
            f"this needs {module.partition('.')[0]}, which is missing or broken: "
            f'run `pip install ".[{extra}]"` in your clone of Tabletop'
        ) from error
