"""An .xlsx file is a zip of XML, and either can be a bomb. This lets through only what is not."""

from __future__ import annotations

import io
import re
import zipfile
from dataclasses import dataclass

from tabletop.errors import LoadError, Span, mistake
from tabletop.sheets.grid import MAX_CELLS, MAX_ROWS, too_large
from tabletop.sheets.headings import TITLE_ROWS

MAX_UNPACKED = 32 * 1024 * 1024
MAX_PARTS = 2000
MAX_TAGS = 4 * MAX_CELLS
MAX_OTHER_TAGS = 30_000  # styles and the like, which cost openpyxl far more than cells do

_HOLDS_CELLS = re.compile(rb"(?:\xef\xbb\xbf)?(?:<\?xml[^>]*>)?\s*<(?:\w+:)?(?:worksheet|sst)\b")
_UNUSED = re.compile(r"xl/(?:calcChain|drawings/|charts/|comments|pivot|theme/)|customXml/")
_SHEET = re.compile(r"xl/worksheets/[^/]+\.xml")
_EMPTY_CELL = re.compile(rb'<c r="[^<>]*/>')  # it has only a style
_EMPTY_ROW = re.compile(rb'<row r="[^<>]*(?:/>|>\s*</row>)')
_HEAD, _MOST_CUT = 256 * 1024, 40
_NO_ROWS = b'<worksheet xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"/>'
_NO_CHARTS = (
    b'<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships"/>'
)


@dataclass(frozen=True, slots=True)
class Unpacked:
    """A workbook's XML in an archive whose stated sizes are true.

    Of the sheets that are `cut`, for being beyond the limits, only the first rows are there.
    """

    content: bytes
    parts: dict[str, bytes]
    cut: frozenset[str]


def opened(content: bytes, span: Span) -> zipfile.ZipFile:
    if content.count(b"PK\x01\x02") > MAX_PARTS:  # each part's mark in the zip's directory
        raise too_large(span)
    archive = zipfile.ZipFile(io.BytesIO(content))
    usual = zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED
    if any(part.compress_type not in usual for part in archive.infolist()):
        raise zipfile.BadZipFile("no spreadsheet program compresses this way")
    return archive


def too_much_xml(span: Span) -> LoadError:
    limit = f"this workbook unpacks to more than the limit of {MAX_UNPACKED >> 20} MB"
    return mistake("limit", span, limit, "copy just the cards into a new file")


def unpack(content: bytes, name: str) -> Unpacked:
    """Check the archive against the limits, and copy out the parts that reading cells needs."""
    with opened(content, span := Span(name)) as archive:
        wanted = [
            part
            for part in sorted(archive.infolist(), key=lambda part: part.file_size)
            if part.filename.endswith((".xml", ".rels")) and not _UNUSED.match(part.filename)
        ]
        sheets = [part for part in wanted if _SHEET.fullmatch(part.filename)]
        others = [part for part in wanted if part not in sheets]
        if (room := MAX_UNPACKED - sum(part.file_size for part in others)) < 0:
            raise too_much_xml(span)
        # Reading without a size would inflate everything, whatever size the part claims.
        parts = {part.filename: archive.open(part).read(part.file_size) for part in others}
        cut = _add_sheets(archive, sheets, room, parts, span)
    _check_xml(list(parts.values()), span)
    copy = io.BytesIO()
    with zipfile.ZipFile(copy, "w") as archive:
        for path, xml in parts.items():
            archive.writestr(path, _NO_CHARTS if path.startswith("xl/chartsheets/_rels") else xml)
    return Unpacked(copy.getvalue(), parts, frozenset(cut))


def _add_sheets(
    archive: zipfile.ZipFile,
    sheets: list[zipfile.ZipInfo],
    room: int,
    parts: dict[str, bytes],
    span: Span,
) -> list[str]:
    """Take in the sheets from the smallest on, and name those for which there was no room."""
    cut, cells = [], MAX_CELLS
    for part in sheets:
        is_small = part.file_size <= room
        xml = archive.open(part).read(part.file_size if is_small else min(part.file_size, _HEAD))
        room -= len(xml)
        xml = _EMPTY_ROW.sub(b"", _EMPTY_CELL.sub(b"", xml))
        count = xml.count(b"<c ") + xml.count(b"<c>")
        if not is_small or count > cells or xml.count(b"<row") > MAX_ROWS:
            rows = xml[:_HEAD].split(b"</row>")[:-1][:TITLE_ROWS]
            xml = b"</row>".join([*rows, b"</sheetData></worksheet>"]) if rows else _NO_ROWS
            cut.append(part.filename)
        else:
            cells -= count
        parts[part.filename] = xml
        if room < -_HEAD * _MOST_CUT:
            raise too_much_xml(span)
    return cut


def _check_xml(parts: list[bytes], span: Span) -> None:
    if any(b"<!DOCTYPE" in xml or b"\0" in xml for xml in parts):
        raise zipfile.BadZipFile("entities could blow up, and UTF-16 could hide them")
    other = sum(xml.count(b"<") for xml in parts if not _HOLDS_CELLS.match(xml))
    if other > MAX_OTHER_TAGS or sum(xml.count(b"<") for xml in parts) > MAX_TAGS:
        raise too_large(span)
