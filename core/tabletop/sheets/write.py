"""From a card set to rows. A value gets a plain cell only if it would be read back the same."""

from __future__ import annotations

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from tabletop.atomic_write import write_atomically
from tabletop.errors import LoadError, Span, TabletopError, UsageError
from tabletop.sheets.cells import Cells
from tabletop.sheets.csv_files import write_delimited
from tabletop.sheets.grid import MAX_CELL_LENGTH, SUFFIXES
from tabletop.sheets.headings import FIELDS, MORE, SETTINGS, Heading, read_headings
from tabletop.sheets.xlsx_files import CARDS_SHEET, SETTINGS_SHEET, write_workbook
from tabletop.sheets.yaml_writer import dump_block, dump_cell, dump_flow

Cell = str | int

_EXACT = 10**15  # spreadsheet programs round a number to 15 digits


def write_sheet(data: dict[str, Any], path: str | Path) -> None:
    """Write a card set's plain data in the format that the path's suffix names.

    `read_sheet` gives equal data back. An existing file is replaced: asking is up to the caller.
    """
    suffix = Path(path).suffix.lower()
    if suffix not in SUFFIXES:
        raise UsageError(f"cannot write {path}: a spreadsheet ends in {', '.join(SUFFIXES)}")
    settings, cards = {"tabletop": 1} | data, []
    listed = data.get("cards")
    if isinstance(listed, list) and all(isinstance(card, dict) for card in listed):
        cards = [_row(card) for card in listed]
        del settings["cards"]
    others: list[dict[str, Cell]] = [{SETTINGS: text} for text in _settings(settings)]
    if suffix == ".xlsx":
        sheets = {CARDS_SHEET: _grid(cards, "name"), SETTINGS_SHEET: _grid(others, SETTINGS)}
        write_atomically(path, write_workbook(sheets))
    else:
        delimiter = "\t" if suffix == ".tsv" else ","
        write_atomically(path, write_delimited(_grid(cards + others, "name"), delimiter))


def _settings(settings: dict[str, Any]) -> Iterator[str]:
    for key, value in settings.items():
        if isinstance(value, dict) and value:
            yield from (_fitting(dump_block({key: {name: item}})) for name, item in value.items())
        else:
            yield _fitting(dump_block({key: value}))


def _row(card: dict[str, Any]) -> dict[str, Cell]:
    row: dict[str, Cell] = {}
    more: dict[str, Any] = {}
    for key, value in card.items():
        if key == "notes" and isinstance(value, dict) and value:
            for note, item in value.items():
                if not _place(row, f"notes: {note}", Heading(note, note=True), item):
                    more.setdefault(key, {})[note] = item
        elif key in ("notes", MORE, SETTINGS) or not _place(row, key, Heading(key), value):
            more[key] = value
    if more or not row:
        row[MORE] = _fitting(dump_cell(more))
    return row


def _place(row: dict[str, Cell], title: str, heading: Heading, value: Any) -> bool:
    """Put the value under that title, and say whether that was possible."""
    if not (title[:1].isalpha() and title.isprintable() and title == title.strip()):
        return False
    if read_headings([title], (), closed=False) != [heading]:
        return False
    for cell in _spellings(value):
        if _reads_as(heading, str(cell), value):
            row[title] = cell
            return True
    return False


def _spellings(value: Any) -> Iterator[Cell]:
    """The ways to write a value, plainest first."""
    if isinstance(value, str) or (isinstance(value, int) and abs(value) < _EXACT):
        yield value
        yield f"'{value}"
    elif isinstance(value, list | dict):
        if isinstance(value, list) and all(isinstance(item, str) for item in value):
            yield ", ".join(value)
        yield dump_cell(value)
        yield dump_flow(value)


def _reads_as(heading: Heading, text: str, value: Any) -> bool:
    if not text or text != text.strip():
        return False
    try:
        read = Cells().read(heading, text, Span("")).plain()
    except LoadError:
        return False
    return json.dumps(read) == json.dumps(value, default=str)  # `==` takes true for 1


def _fitting(text: str) -> str:
    if len(text) > MAX_CELL_LENGTH:
        limit = f"a spreadsheet cell holds {MAX_CELL_LENGTH:,} characters"
        raise TabletopError(f"{limit}, and this is longer: {text[:60]!r}…")
    return text


def _grid(rows: list[dict[str, Cell]], first: str) -> list[list[Cell]]:
    titles = sorted(dict.fromkeys([first, *(title for row in rows for title in row)]), key=_rank)
    return [[*titles], *([row.get(title, "") for title in titles] for row in rows)]


def _rank(title: str) -> float:
    """The name comes first, then the traits, then the other fields in their usual order."""
    field = "notes" if title.startswith("notes: ") else title
    return FIELDS.index(field) if field in FIELDS else 0.5
