"""Finding a picture or a font that a game names. It may be a stranger's, so paths are limited."""

from __future__ import annotations

import os
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

from tabletop.errors import Span, TabletopError
from tabletop.source.outside_sheets import sheet_and_tab

MOST_BYTES = 20_000_000
_USUAL_FOLDERS = ("", "art", "images", "img", "pictures", "assets", "icons", "png", "svg")
_SUFFIXES = (".png", ".jpg", ".svg")


class UnusableArt(TabletopError):
    """The art cannot be used. The message ends a sentence that starts with its name."""


def file_beside(span: Span, reference: str) -> Path:
    """Find a file that is named at this place: beside it, or else in a usual folder there."""
    if not span.file:
        raise UnusableArt("has no folder to be in: the card did not come from a file")
    file, _ = sheet_and_tab(span.file) or (span.file, "")
    named = Path(reference.replace("\\", "/"))
    try:
        folder = Path(file).absolute().parent.resolve()
        # Refused before it is resolved: Windows would connect to the host in //host/share.
        if named.anchor or not (folder / named).resolve().is_relative_to(folder):
            raise UnusableArt("must be a relative path that stays in the folder of the card's file")
        found = (one.resolve() for one in _candidates(folder, named) if one.is_file())
        if not (path := next((one for one in found if one.is_relative_to(folder)), None)):
            raise UnusableArt("is not there")
        if path.stat().st_size > MOST_BYTES:
            raise UnusableArt(f"is larger than {MOST_BYTES // 10**6} MB")
    except (OSError, ValueError, RuntimeError) as error:
        raise UnusableArt("is not a path that can be read") from error
    return path


def _candidates(folder: Path, named: Path) -> Iterator[Path]:
    yield folder / named
    for place in _USUAL_FOLDERS:
        if (within := _in_any_case(folder, Path(place))).is_dir():
            for suffix in ("",) if named.suffix else _SUFFIXES:
                yield _in_any_case(within, Path(f"{named}{suffix}"))


def _in_any_case(folder: Path, named: Path) -> Path:
    """As Windows and macOS would find it."""
    for part in named.parts:
        is_missing = folder.is_dir() and not (folder / part).exists()
        names = _names_in(folder, folder.stat().st_mtime_ns) if is_missing else {}
        folder /= names.get(part.casefold(), part)
    return folder


@lru_cache(maxsize=16)
def _names_in(folder: Path, changed_at: int) -> dict[str, str]:
    return {name.casefold(): name for name in sorted(os.listdir(folder))}
