"""Writing a file so that a crash leaves the old one or the new one, never half of either.

Private: any release can change it.
"""

from __future__ import annotations

import os
import secrets
from pathlib import Path

from tabletop.errors import TabletopError


def write_atomically(path: str | Path, content: str | bytes, *, private: bool = False) -> None:
    """Write the file whole or not at all. A `private` file is readable by its owner alone."""
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".{target.name}.{secrets.token_hex(4)}.part")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        mode = target.stat().st_mode & 0o777 if target.exists() else 0o600 if private else 0o666
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.write(content.encode() if isinstance(content, str) else content)
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, target)
    except OSError as error:
        raise TabletopError(f"cannot write {path}: {error.strerror}") from error
    finally:
        if draft.exists():
            draft.unlink()
