"""CSV and TSV, as any country's spreadsheet program saves them."""

from __future__ import annotations

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from tabletop.errors import LoadError, Problem, Span, mistake
from tabletop.sheets.cells import is_risky
from tabletop.sheets.encodings import likeliest
from tabletop.sheets.grid import MAX_CELLS, Grid, remark, too_large
from tabletop.sheets.headings import TITLE_ROWS, find_headings
from tabletop.source.text_files import decode

_SEP_LINE = re.compile(r'"?sep=([^"\n])"?[,;\t]*\n', re.IGNORECASE)
_SAMPLE = 100_000


def read_delimited(content: bytes, name: str, remarks: list[Problem]) -> Grid:
    """Return the rows of the file, numbered as a spreadsheet program numbers them."""
    text = _decoded(content, name, remarks)
    if stated := _SEP_LINE.match(text):
        delimiter, text = stated[1], text[stated.end() :]
    else:
        delimiter = max(",;\t|", key=lambda sign: _fit(text[:_SAMPLE], sign))
    table = Grid(name, delimited=True)
    if text.count(delimiter) > 2 * MAX_CELLS:  # before one endless row is split into cells
        raise too_large(table.span(0, 0))
    try:
        return table.fill(_rows(text, delimiter, strict=True))
    except csv.Error:
        if delimiter == "\t":  # most programs quote nothing in such a file
            return Grid(name, delimited=True).fill(line.split("\t") for line in _lines(text))
        hint = 'close the quote; inside a quoted cell, write a quote twice: ""'
        message = "a cell in this row has a stray quote, or is far too long"
        raise mistake("spreadsheet", table.span(len(table.rows), 0), message, hint) from None


def _decoded(content: bytes, name: str, remarks: list[Problem]) -> str:
    with suppress(LoadError):
        return decode(content, name)
    codec, called = likeliest(content)
    text = decode(content, name, fallback=codec)
    if found := re.search(r"[^\s,;]{0,20}[^\x00-\x7f][^\s,;]{0,20}", text):
        span = Span(name, text.count("\n", 0, found.start()) + 1)
        message = f'this is not UTF-8, and was read as {called}, which gives "{found[0]}"'
        remarks.append(remark(span, message, "if that is wrong, save the file as CSV UTF-8"))
    return text


def write_delimited(rows: list[list[str | int]], delimiter: str) -> str:
    """Return the file's text, with the byte order mark that makes Excel read it as UTF-8."""
    out = io.StringIO()
    csv.writer(out, delimiter=delimiter).writerows([_guard(cell) for cell in row] for row in rows)
    return "\ufeff" + out.getvalue()


def _guard(cell: str | int) -> str | int:
    if isinstance(cell, bool):
        return str(cell).lower()
    return f"'{cell}" if isinstance(cell, str) and is_risky(cell) else cell


def _rows(text: str, delimiter: str, strict: bool) -> Iterator[list[str]]:
    spaced = delimiter != " "
    return csv.reader(_lines(text), delimiter=delimiter, skipinitialspace=spaced, strict=strict)


def _lines(text: str) -> Iterator[str]:
    return (line[0] for line in re.finditer(".*\n|.+", text))


def _fit(text: str, delimiter: str) -> tuple[bool, int, int]:
    """Several headings beat one, and the first row of them beats a later cell that says "name"."""
    rows: list[list[str]] = []
    with suppress(csv.Error):
        rows.extend(islice(_rows(text, delimiter, strict=False), TITLE_ROWS))
    index = find_headings(rows)
    if index is None:
        width, times = Counter(map(len, rows)).most_common(1)[0] if rows else (0, 0)
        return False, -TITLE_ROWS, times * min(width, 4) * (width > 1)
    return len(rows[index]) > 1, -index, len(rows[index])
