"""Changes to a PDF that the typesetter cannot make. Each is appended, as the format allows."""

from __future__ import annotations

import hashlib
import io
import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from tabletop.errors import TabletopError
from tabletop.extras import require

_TRAILER = re.compile(
    rb"trailer\s*<<(?:/Prev \d+)?((?:(?!trailer).)*)>>\s*startxref\s*(\d+)\s*%%EOF\s*$", re.S
)
_MARK = re.compile(rb"tabletop-photo:(\w{24})")


class Photo(NamedTuple):
    """A JPEG that the typesetter is not given, since it would keep every pixel in memory."""

    path: Path
    width: int
    height: int


def stand_in(jpeg: bytes, folder: Path) -> tuple[str, Photo, bytes]:
    """Keep a photo. Give its key, and a dot of a JPEG that has the key in a comment."""
    images, key = require("PIL.Image", "print"), hashlib.sha256(jpeg).hexdigest()[:24]
    (path := folder / f"{key}.photo").write_bytes(jpeg)
    images.new("RGB", (1, 1)).save(dot := io.BytesIO(), "JPEG", comment=f"tabletop-photo:{key}")
    return key, Photo(path, *images.open(io.BytesIO(jpeg)).size), dot.getvalue()


def with_photos(pdf: bytes, photos: Mapping[str, Photo]) -> bytes:
    """Put each photo in the place of its stand-in."""

    def images() -> Iterator[tuple[int, bytes]]:
        for mark in _MARK.finditer(pdf):
            end = pdf.rfind(b" 0 obj", 0, mark.start())
            number = int(pdf[pdf.rfind(b"\n", 0, end) : end])
            if (photo := photos.get(mark[1].decode())) and b"/DCTDecode" in pdf[end : mark.start()]:
                content = photo.path.read_bytes()
                head = (
                    b"<</Type/XObject/Subtype/Image/Width %d/Height %d/ColorSpace/DeviceRGB"
                    b"/BitsPerComponent 8/Filter/DCTDecode/Length %d>>"
                )
                sizes = photo.width, photo.height, len(content)
                yield number, b"%s\nstream\n%s\nendstream" % (head % sizes, content)

    return _updated(pdf, images()) if photos else pdf


def with_print_settings(pdf: bytes, *, duplex: bool) -> bytes:
    """Ask viewers to print at 100%."""
    root = re.search(rb"/Root (\d+)", _trailer(pdf)[1])
    assert root
    start = pdf.rindex(opening := b"\n%s 0 obj" % root[1]) + len(opening)
    settings = b"/ViewerPreferences<</PrintScaling/None" + b"/Duplex/DuplexFlipLongEdge" * duplex
    catalog = re.sub(
        rb"/ViewerPreferences\s*<<", settings, pdf[start : pdf.index(b"endobj", start)]
    )
    return _updated(pdf, [(int(root[1]), catalog)])


def _trailer(pdf: bytes) -> re.Match[bytes]:
    if (found := _TRAILER.search(pdf[-2000:])) is None:
        raise TabletopError(
            "this release of typst writes a kind of PDF that Tabletop cannot finish"
        )
    return found


def _updated(pdf: bytes, objects: Iterable[tuple[int, bytes]]) -> bytes:
    trailer, file, places = _trailer(pdf), io.BytesIO(), {}
    file.write(pdf)
    for number, body in objects:
        places[number] = file.tell() + 1
        file.write(b"\n%d 0 obj\n%s\nendobj" % (number, body))
    start = file.tell() + 1
    file.write(b"\nxref\n0 1\n0000000000 65535 f \n")
    for entry in sorted(places.items()):
        file.write(b"%d 1\n%010d 00000 n \n" % entry)
    file.write(
        b"trailer\n<</Prev %s%s>>\nstartxref\n%d\n%%%%EOF\n" % (trailer[2], trailer[1], start)
    )
    return file.getvalue()
