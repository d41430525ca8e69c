"""Writing a command for the user to type, as their shell needs it.

Private: any release can change it.
"""

from __future__ import annotations

import re
import shlex
import sys

_PLAIN_ON_WINDOWS = re.compile(r"[\w+:./\\-]+")


def quote(word: object) -> str:
    """One argument. On Windows it is in double quotes, which cmd and PowerShell both take."""
    text = str(word)
    if sys.platform != "win32":
        return shlex.quote(text)
    return text if _PLAIN_ON_WINDOWS.fullmatch(text) else f'"{text}"'
