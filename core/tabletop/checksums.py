"""Short names for content, to tell whether it is the same.

Private: any release can change it.
"""

from __future__ import annotations

import functools
import hashlib
import json
import os


def checksum(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:40]


def fingerprint(data: object) -> str:
    """The same for equal JSON data. Saves and the server's database store it."""
    return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()


@functools.cache
def code_checksum(*folders: str) -> str:
    """Covers our own code in these folders of the package, and the modules beside them.

    A version number would not do: it stays the same while a clone is pulled or edited. Like Python
    with its bytecode, this goes by where the files are, their sizes and their times.
    """
    package = os.path.dirname(__file__)
    places = [package]
    for folder in folders:
        places += (place for place, _, _ in os.walk(os.path.join(package, folder)))
    files = (
        (file.path, file.stat().st_size, file.stat().st_mtime_ns)
        for place in places
        if not place.endswith("__pycache__")
        for file in os.scandir(place)
        if file.name.endswith((".py", ".c", ".h"))
    )
    return fingerprint(sorted(files))
