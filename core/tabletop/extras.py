"""Heavy libraries are extras: imported when used, and named with their fix when missing.

Private: any release can change it.
"""

from __future__ import annotations

import importlib
from types import ModuleType

from tabletop.errors import TabletopError

# What an extra leaves out on some systems, by the markers in pyproject.toml.
_NOT_EVERYWHERE = {
    "pyspiel": "That brings OpenSpiel only where it comes ready built, so not to an Intel Mac, "
    "Windows on Arm or a very new Python; there, try `pip install open-spiel`",
}


def require(module: str, extra: str) -> ModuleType:
    """Import a module that comes with an extra, or say in one line how to install it."""
    try:
        return importlib.import_module(module)
    except ImportError as error:
        message = (
            f"this needs {module.partition('.')[0]}, which is missing or broken: "
            f'run `pip install ".[{extra}]"` in your clone of Tabletop'
        )
        if module in _NOT_EVERYWHERE:
            message += f". {_NOT_EVERYWHERE[module]}"
        raise TabletopError(message) from error
