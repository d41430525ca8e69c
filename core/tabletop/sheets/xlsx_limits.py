"""An .xlsx file is a zip of XML, and either can be a bomb. This lets through only what is not."""

from __future__ import annotations

import io
import re
import zipfile
from dataclasses import dataclass

from tabletop.errors import Span, mistake
from tabletop.sheets.grid import MAX_CELLS, MAX_ROWS, too_large

MAX_UNPACKED = 32 * 1024 * 1024
MAX_PARTS = 2000
MAX_TAGS = 4 * MAX_CELLS
MAX_OTHER_TAGS = 30_000  # styles and the like, which cost openpyxl far more than cells do

_HOLDS_CELLS = re.compile(rb"(?:\xef\xbb\xbf)?(?:<\?xml[^>]*>)?\s*<(?:\w+:)?(?:worksheet|sst)\b")
_UNUSED = re.compile(r"xl/(?:calcChain|drawings/|charts/|comments|pivot|theme/)|customXml/")


@dataclass(frozen=True, slots=True)
class Unpacked:
    """A workbook's XML in an archive whose stated sizes are true."""

    content: bytes
    has_formulas: bool


def unpack(content: bytes, name: str) -> Unpacked:
    """Check the archive against the limits, and copy out the parts that reading cells needs."""
    parts = _parts(content, Span(name))
    _check_xml(list(parts.values()), Span(name))
    copy = io.BytesIO()
    with zipfile.ZipFile(copy, "w") as archive:
        for path, xml in parts.items():
            archive.writestr(path, xml)
    formulas = any(re.search(rb"[<:]f[ >]", xml) for xml in parts.values())
    return Unpacked(copy.getvalue(), formulas)


def _parts(content: bytes, span: Span) -> dict[str, bytes]:
    if content.count(b"PK\x01\x02") > MAX_PARTS:  # each part's mark in the zip's directory
        raise too_large(span)
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        wanted = [
            part
            for part in archive.infolist()
            if part.filename.endswith((".xml", ".rels")) and not _UNUSED.match(part.filename)
        ]
        if sum(part.file_size for part in wanted) > MAX_UNPACKED:
            limit = f"this workbook unpacks to more than the limit of {MAX_UNPACKED >> 20} MB"
            raise mistake("limit", span, limit, "copy just the cards into a new file")
        if any(p.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for p in wanted):
            raise zipfile.BadZipFile("no spreadsheet program compresses this way")
        # Reading without a size would inflate everything, whatever size the part claims.
        return {part.filename: archive.open(part).read(part.file_size) for part in wanted}


def _check_xml(parts: list[bytes], span: Span) -> None:
    if any(b"<!DOCTYPE" in xml or b"\0" in xml for xml in parts):
        raise zipfile.BadZipFile("entities could blow up, and UTF-16 could hide them")
    other = sum(xml.count(b"<") for xml in parts if not _HOLDS_CELLS.match(xml))
    limits = ((b"<", MAX_TAGS), (b"<row", MAX_ROWS), (b"<c ", MAX_CELLS), (b"<c>", MAX_CELLS))
    if other > MAX_OTHER_TAGS or any(sum(x.count(tag) for x in parts) > n for tag, n in limits):
        raise too_large(span)
