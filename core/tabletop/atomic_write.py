"""Writing a file so that a crash leaves the old one or the new one, never half of either.

Private: any release can change it.
"""

from __future__ import annotations

import os
import secrets
import sys
import time
from contextlib import suppress
from pathlib import Path

from tabletop.errors import TabletopError

_WAITS = (0.01, 0.03, 0.1, 0.3)  # seconds between tries at a file that is in use


def write_atomically(path: str | Path, content: str | bytes, *, private: bool = False) -> None:
    """Write the file whole or not at all. A `private` file is readable by its owner alone."""
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".{target.name}.{secrets.token_hex(4)}.part")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        mode = target.stat().st_mode & 0o777 if target.exists() else 0o600 if private else 0o666
        if sys.platform == "win32":
            mode |= 0o200  # or a draft for a read-only file could not be removed
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.write(content.encode() if isinstance(content, str) else content)
            file.flush()
            # Not macOS's F_FULLFSYNC, which empties the drive's whole cache: every move waits here.
            os.fsync(file.fileno())
        _replace(draft, target)
    except OSError as error:
        raise TabletopError(f"cannot write {path}: {error.strerror}") from error
    finally:
        with suppress(OSError):
            draft.unlink()


def _replace(draft: Path, target: Path) -> None:
    """Windows cannot replace a file that is open, and virus scanners open each new one briefly."""
    for seconds in _WAITS if sys.platform == "win32" else ():
        try:
            return os.replace(draft, target)
        except PermissionError:
            time.sleep(seconds)
    return os.replace(draft, target)
