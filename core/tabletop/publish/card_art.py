"""Pictures that a game names. It may be a stranger's, so their sizes are limited."""

from __future__ import annotations

import io
from pathlib import Path
from typing import TYPE_CHECKING

from tabletop.card_design import Design
from tabletop.extras import require
from tabletop.faces import Look, icons
from tabletop.publish.clean_svg import BadSvg, cleaned
from tabletop.source.named_files import UnusableArt, file_beside

if TYPE_CHECKING:
    from PIL.Image import Image

MOST_PIXELS = 25_000_000
_FORMATS = ("PNG", "JPEG", "WEBP")


def art_file(design: Design) -> Path:
    """Find the design's art, in or below the folder of the file that the design came from."""
    return file_beside(design.span, design.art)


def file_of(look: Look, source: str) -> Path:
    """Find an icon, a frame, a back or a font that a picture names."""
    if look.styling and source in look.styling.files:
        return file_beside(look.styling.files[source], source)
    return icons.FOLDER / f"{source.removeprefix(icons.BUILT_IN)}.svg"


def read_svg(path: Path) -> tuple[bytes, list[str]]:
    try:
        return cleaned(path.read_bytes())
    except (BadSvg, OSError) as fault:
        raise UnusableArt(
            str(fault) if isinstance(fault, ValueError) else "cannot be read"
        ) from None


def read_picture(path: Path, longest: int, *, keeps_alpha: bool) -> tuple[bytes, str]:
    """A PNG or a JPEG, and its suffix: upright, and at most about `longest` pixels each way."""
    images = require("PIL.Image", "print")
    too_large = UnusableArt(f"has more than {MOST_PIXELS // 10**6} million pixels")
    try:
        with images.open(path, formats=_FORMATS) as opened:
            if opened.width * opened.height > MOST_PIXELS:
                raise too_large
            is_plain = opened.format == "JPEG" and opened.mode == "RGB" and not opened.getexif()
            if is_plain and max(opened.size) <= 1.5 * longest:
                opened.draft("RGB", (1, 1))
                opened.load()  # only to see that it is whole
                return path.read_bytes(), "jpg"
            opened.draft("RGB", (longest, longest))
            require("PIL.ImageOps", "print").exif_transpose(opened, in_place=True)
            return _encoded(opened, longest, keeps_alpha)
    except images.DecompressionBombError as error:
        raise too_large from error
    except (OSError, ValueError, SyntaxError) as error:
        raise UnusableArt("is not a whole PNG, JPEG, WebP or SVG picture") from error


def _encoded(picture: Image, longest: int, keeps_alpha: bool) -> tuple[bytes, str]:
    images, file = require("PIL.Image", "print"), io.BytesIO()
    if picture.mode.startswith("I"):  # 16 bits of grey, which `convert` would clip to white
        picture = picture.convert("I").point(lambda level: level / 257).convert("L")
    picture = picture.convert("RGBA" if picture.has_transparency_data else "RGB")
    if (times := max(picture.size) // longest) > 1:
        picture = picture.reduce(times)
    if keeps_alpha:
        picture.save(file, "PNG", compress_level=1)
        return file.getvalue(), "png"
    if picture.mode == "RGBA":
        flat = images.new("RGB", picture.size, "white")
        flat.paste(picture, mask=picture)
        picture = flat
    picture.save(file, "JPEG", quality=90, subsampling=0)
    return file.getvalue(), "jpg"
