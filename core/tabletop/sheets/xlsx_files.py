"""Excel workbooks, through openpyxl."""

from __future__ import annotations

import datetime
import io
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import reduce
from itertools import islice
from typing import Any

from tabletop.errors import LoadError, Span, TabletopError, mistake
from tabletop.extras import require
from tabletop.sheets.cells import check_cell, is_risky
from tabletop.sheets.grid import NO_RESULT, Grid, Tab, too_large
from tabletop.sheets.headings import TITLE_ROWS, find_headings
from tabletop.sheets.xlsx_limits import Unpacked, unpack

CARDS_SHEET = "Cards"
SETTINGS_SHEET = "Settings"

_WIDEST = 70
_MERGED = re.compile(rb'mergeCell ref="([A-Z]{1,3})(\d{1,7}):[A-Z]{1,3}(\d{1,7})"')
_STALE = re.compile(rb'fullCalcOnLoad="(?:1|true)"')  # programs that calculate do not write it


def read_workbook(content: bytes, name: str) -> list[Tab]:
    require("openpyxl", "sheets")
    with _as_a_workbook(name):
        unpacked = unpack(content, name)
        return [_tab(unpacked, sheet, name) for sheet in _open(unpacked, True).worksheets]


@contextmanager
def _as_a_workbook(name: str) -> Iterator[None]:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about features that we do not read
            yield
    except TabletopError:
        raise
    except Exception as error:  # a damaged file makes openpyxl raise almost anything
        raise unreadable(name) from error


def unreadable(name: str) -> LoadError:
    hint = "open it in a spreadsheet program and save it as .xlsx, without a password"
    return mistake("unreadable-file", Span(name), "this is not a workbook that can be read", hint)


def write_workbook(sheets: dict[str, list[list[str | int]]]) -> bytes:
    """Return a workbook with these sheets, the first row of each being its headings."""
    book = require("openpyxl", "sheets").Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        _fill_sheet(book.create_sheet(title), rows)
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def _open(unpacked: Unpacked, data_only: bool) -> Any:
    load = require("openpyxl", "sheets").load_workbook
    return load(io.BytesIO(unpacked.content), read_only=True, data_only=data_only, keep_links=False)


def _tab(unpacked: Unpacked, sheet: Any, name: str) -> Tab:
    called, path = f"{name}[{sheet.title}]", sheet._worksheet_path  # noqa: SLF001

    def read() -> Grid:
        if path in unpacked.cut:
            raise too_large(Span(called))
        with _as_a_workbook(name):
            xml = unpacked.parts[path]
            grid = Grid(called, merged=list(_merged(xml))).fill(_rows(sheet))
            if re.search(rb"[<:]f[ >]", xml):
                is_stale = bool(_STALE.search(unpacked.parts.get("xl/workbook.xml", b"")))
                _check_formulas(sheet, _open(unpacked, False)[sheet.title], grid, is_stale)
            return grid

    head = Grid(called).fill(row[:1000] for row in islice(_rows(sheet), TITLE_ROWS))
    return Tab(sheet.title, head, read, sheet.sheet_state != "visible")


def _merged(xml: bytes) -> Iterator[tuple[int, int, int]]:
    for letters, first, last in _MERGED.findall(xml):
        column = reduce(lambda number, letter: 26 * number + letter - 64, letters, 0)
        yield int(first) - 1, int(last) - 1, column - 1


def _rows(sheet: Any) -> Iterator[list[str]]:
    sheet.reset_dimensions()  # the stated ones are often wrong
    for row in sheet.iter_rows():
        yield ["" if cell.value is None else _shown(cell) for cell in row]


def _shown(cell: Any) -> str:
    if type(cell.value) in (int, float) and (cell.number_format or "").endswith("%"):
        decimals = cell.number_format.partition(".")[2].count("0")
        return f"{round(100 * cell.value, decimals):.12g}%"
    return _text(cell.value)


def _text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.15g}"
    if isinstance(value, datetime.datetime):
        return str(value).removesuffix(" 00:00:00")
    return str(value).replace("_x000D_", "").replace("\r\n", "\n").replace("\r", "\n")


def _check_formulas(results: Any, formulas: Any, table: Grid, is_stale: bool) -> None:
    """A formula that was never worked out would otherwise pass for an empty cell, or for 0."""
    formulas.reset_dimensions()
    top = find_headings(table.rows)
    for row, pair in enumerate(zip(results.iter_rows(), formulas.iter_rows(), strict=True)):
        for column, (result, formula) in enumerate(zip(*pair, strict=True)):
            is_blank = result.data_type == "n" and result.value in (None, 0 if is_stale else None)
            if formula.data_type == "f" and is_blank:
                table.rows[row][column] = NO_RESULT
                if top is None or row <= top:  # later ones are reported with their cards
                    check_cell(NO_RESULT, table.span(row, column))


def _fill_sheet(sheet: Any, rows: list[list[str | int]]) -> None:
    styles = require("openpyxl.styles", "sheets")
    wrapped = styles.Alignment(wrap_text=True, vertical="top")
    for number, row in enumerate(rows, 1):
        for column, value in enumerate(row, 1):
            if value != "":
                _fill_cell(sheet.cell(number, column), value, wrapped)
    for heading, cells in zip(sheet[1], zip(*rows, strict=True), strict=True):
        heading.font = styles.Font(bold=True)
        longest = max(len(line) for cell in cells for line in str(cell).split("\n"))
        sheet.column_dimensions[heading.column_letter].width = min(_WIDEST, longest + 3)
        if heading.value == "ability":  # so that a sentence typed there is not taken for a sum
            sheet.column_dimensions[heading.column_letter].number_format = "@"
    sheet.freeze_panes = "A2"


def _fill_cell(cell: Any, value: str | int, wrapped: Any) -> None:
    if isinstance(value, int):
        cell.value = value
        return
    cell.value = text = str(value)
    cell.data_type = "s"  # or openpyxl would make a formula of "=…"
    cell.number_format = "@"
    if is_risky(text):
        cell.quotePrefix = True
    if "\n" in text or len(text) > _WIDEST:
        cell.alignment = wrapped
