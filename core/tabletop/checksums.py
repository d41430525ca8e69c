"""Short names for content, to tell whether it is the same."""

from __future__ import annotations

import functools
import hashlib
import json
from pathlib import Path


def checksum(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:40]


def fingerprint(data: object) -> str:
    """The same for equal JSON data. Saves and the server's database store it."""
    return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()


@functools.cache
def code_checksum(*folders: str) -> str:
    """Covers our own code in these folders of the package, and the modules beside them.

    A version number would not do: it stays the same while a clone is pulled or edited.
    """
    package = Path(__file__).parent
    inside = (path for folder in folders for path in (package / folder).rglob("*.*"))
    files = (
        path for path in (*package.glob("*.py"), *inside) if path.suffix in (".py", ".c", ".h")
    )
    return checksum(b"".join(path.read_bytes() for path in sorted(files)))
