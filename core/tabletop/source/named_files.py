"""Finding a picture or a font that a game names. It may be a stranger's, so paths are limited."""

from __future__ import annotations

from pathlib import Path

from tabletop.errors import Span, TabletopError
from tabletop.source.outside_sheets import sheet_and_tab

MOST_BYTES = 20_000_000
_USUAL_FOLDERS = ("", "art", "images", "img", "pictures", "assets", "icons", "png", "svg")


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
        found = (
            one.resolve() for place in _USUAL_FOLDERS if (one := folder / place / named).is_file()
        )
        if not (path := next((one for one in found if one.is_relative_to(folder)), None)):
            raise UnusableArt("is not there")
        if path.stat().st_size > MOST_BYTES:
            raise UnusableArt(f"is larger than {MOST_BYTES // 10**6} MB")
    except (OSError, ValueError, RuntimeError) as error:
        raise UnusableArt("is not a path that can be read") from error
    return path
