"""Excel workbooks, through openpyxl."""

from __future__ import annotations

import datetime
import io
import warnings
from collections.abc import Iterator
from itertools import islice
from typing import Any

from tabletop.errors import Span, TabletopError, mistake
from tabletop.extras import require
from tabletop.sheets.cells import check_cell, is_risky
from tabletop.sheets.grid import NO_RESULT, Grid
from tabletop.sheets.headings import TITLE_ROWS, find_headings, fold
from tabletop.sheets.xlsx_limits import Unpacked, unpack

CARDS_SHEET = "Cards"
SETTINGS_SHEET = "Settings"

_WIDEST = 70


def read_workbook(content: bytes, name: str) -> tuple[Grid, Grid | None]:
    """Return the sheet of cards, and the sheet of settings if there is one."""
    require("openpyxl", "sheets")
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about features that we do not read
            return _tables(unpack(content, name), name)
    except TabletopError:
        raise
    except Exception as error:  # a damaged file makes openpyxl raise almost anything
        hint = "open it in a spreadsheet program and save it as .xlsx, without a password"
        raise mistake(
            "unreadable-file", Span(name), "this is not a workbook that can be read", hint
        ) from error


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


def _tables(unpacked: Unpacked, name: str) -> tuple[Grid, Grid | None]:
    book = _open(unpacked, data_only=True)
    by_title = {fold(sheet.title): sheet for sheet in book.worksheets}
    sheet = by_title.get(fold(CARDS_SHEET)) or _only_sheet_of_cards(book, name)
    cards = Grid(f"{name}[{sheet.title}]").fill(_rows(sheet))
    if unpacked.has_formulas:
        _check_formulas(sheet, _open(unpacked, data_only=False)[sheet.title], cards)
    other = by_title.get(fold(SETTINGS_SHEET))
    if other is None or other is sheet:
        return cards, None
    return cards, Grid(f"{name}[{other.title}]").fill(_rows(other))


def _only_sheet_of_cards(book: Any, name: str) -> Any:
    found = [
        sheet
        for sheet in book.worksheets
        if sheet.sheet_state == "visible"
        and find_headings(list(islice(_rows(sheet), TITLE_ROWS))) is not None
    ]
    if len(found) > 1:
        titles = ", ".join(sheet.title for sheet in found[:10])
        hint = f'rename the one to use as "{CARDS_SHEET}"'
        raise mistake(
            "spreadsheet", Span(name), f"several sheets could hold the cards: {titles}", hint
        )
    return (found or book.worksheets)[0]


def _rows(sheet: Any) -> Iterator[list[str]]:
    sheet.reset_dimensions()  # the stated ones are often wrong
    for row in sheet.iter_rows(values_only=True):
        yield ["" if value is None else _text(value) for value in row]


def _text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.15g}"
    if isinstance(value, datetime.datetime):
        return str(value).removesuffix(" 00:00:00")
    return str(value).replace("_x000D_", "").replace("\r\n", "\n").replace("\r", "\n")


def _check_formulas(results: Any, formulas: Any, table: Grid) -> None:
    """A formula that was never worked out would otherwise pass for an empty cell."""
    formulas.reset_dimensions()
    top = find_headings(table.rows)
    for row, pair in enumerate(zip(results.iter_rows(), formulas.iter_rows(), strict=True)):
        for column, (result, formula) in enumerate(zip(*pair, strict=True)):
            if formula.data_type == "f" and result.value is None and result.data_type == "n":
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
