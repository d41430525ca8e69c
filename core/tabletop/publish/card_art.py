"""A card's own picture. The card may be a stranger's, so its path and its size are limited."""

from __future__ import annotations

import io
import warnings
from pathlib import Path
from typing import TYPE_CHECKING

from tabletop.card_design import Design
from tabletop.errors import TabletopError
from tabletop.extras import require

if TYPE_CHECKING:
    from PIL.Image import Image

MOST_BYTES = 20_000_000
MOST_PIXELS = 25_000_000
_KEPT = 1200  # pixels along the longer side: over 300 to the inch on the largest card
_FORMATS = ("PNG", "JPEG", "WEBP")


class UnusableArt(TabletopError):
    """The art cannot be used. The message ends a sentence that starts with its name."""


def art_file(design: Design) -> Path:
    """Find the design's art, in or below the folder of the file that the design came from."""
    if not design.span.file:
        raise UnusableArt("has no folder to be in: the card did not come from a file")
    try:
        folder = Path(design.span.file).absolute().parent.resolve()
        art = Path(design.art.replace("\\", "/"))
        # Refused before it is resolved: Windows would connect to the host in //host/share.
        if art.anchor or not (path := (folder / art).resolve()).is_relative_to(folder):
            raise UnusableArt("must be a relative path that stays in the folder of the card's file")
        if not path.is_file():
            raise UnusableArt("is not there")
        if path.stat().st_size > MOST_BYTES:
            raise UnusableArt(f"is larger than {MOST_BYTES // 10**6} MB")
    except (OSError, ValueError, RuntimeError) as error:
        raise UnusableArt("is not a path that can be read") from error
    return path


def read_art(path: Path) -> Image:
    """Read the picture: upright, on white, and no larger than print needs."""
    images = require("PIL.Image", "print")
    too_large = UnusableArt(f"has more than {MOST_PIXELS // 10**6} million pixels")
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            images.open(path, formats=_FORMATS) as opened,
        ):
            if opened.width * opened.height > MOST_PIXELS:
                raise too_large
            opened.draft("RGB", (_KEPT, _KEPT))
            picture = require("PIL.ImageOps", "print").exif_transpose(opened).convert("RGBA")
    except images.DecompressionBombError as error:
        raise too_large from error
    except (OSError, ValueError, SyntaxError) as error:
        raise UnusableArt("is not a whole PNG, JPEG or WebP picture") from error
    picture.thumbnail((_KEPT, _KEPT))
    flat: Image = images.new("RGB", picture.size, "white")
    flat.paste(picture, mask=picture)
    return flat


def cropped(picture: Image, aspect: float) -> bytes:
    """The middle of the picture, `aspect` times as wide as it is tall, as a JPEG."""
    across = max(1, min(picture.width, round(picture.height * aspect)))
    down = max(1, min(picture.height, round(picture.width / aspect)))
    left, top = (picture.width - across) // 2, (picture.height - down) // 2
    file = io.BytesIO()
    picture.crop((left, top, left + across, top + down)).save(
        file, "JPEG", quality=92, subsampling=0
    )
    return file.getvalue()
