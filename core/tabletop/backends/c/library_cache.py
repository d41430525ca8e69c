"""Keeping what was compiled, in the user's cache folder.

A product's file is named after its own checksum, and a small `.key` file names the product of each
recipe. Both are written atomically and a product is checked before use, so runs can share the
folder without locks, and a damaged entry is simply made again.
"""

from __future__ import annotations

import atexit
import functools
import re
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path

from tabletop.atomic_write import write_atomically
from tabletop.checksums import checksum
from tabletop.disk_cache import cache_folder, mark_used, prune
from tabletop.errors import TabletopError

MAX_FILES = 1000
_NAME = re.compile(r"[0-9a-f]{40}")


def folder() -> Path:
    return cache_folder("native-1")


@functools.cache
def scratch_folder() -> Path:
    """Stands in, until this process ends, for a cache folder that cannot be used."""
    path = tempfile.mkdtemp(prefix="tabletop-")
    atexit.register(shutil.rmtree, path, ignore_errors=True)
    return Path(path)


def cached(recipe: str, suffix: str, make: Callable[[], bytes]) -> Path:
    """The file that `make` gives. The recipe must cover everything that it depends on."""
    key = checksum(recipe.encode()) + ".key"
    if found := _find(folder() / key, suffix):
        return found
    content = make()
    try:
        return _keep(folder() / key, suffix, content)
    except (OSError, TabletopError):
        return _keep(scratch_folder() / key, suffix, content)


def _find(key: Path, suffix: str) -> Path | None:
    try:
        name = key.read_text(encoding="ascii")
        product = key.with_name(name + suffix) if _NAME.fullmatch(name) else None
        if product is None or checksum(product.read_bytes()) != name:
            return None
    except (OSError, ValueError):
        return None
    mark_used(key, product)
    return product


def _keep(key: Path, suffix: str, content: bytes) -> Path:
    key.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    product = key.with_name(checksum(content) + suffix)
    # Windows cannot replace a library that any process has loaded.
    if not (product.is_file() and product.read_bytes() == content):
        write_atomically(product, content)
    write_atomically(key, product.stem)
    prune(key.parent, MAX_FILES)
    return product
