"""OpenDocument spreadsheets, read as a stream."""

from __future__ import annotations

import zipfile
import zlib
from xml.parsers import expat

from tabletop.errors import Span
from tabletop.sheets.grid import MAX_CELL_LENGTH, MAX_CELLS, MAX_ROWS, Grid, Tab, too_large
from tabletop.sheets.headings import TITLE_ROWS
from tabletop.sheets.xlsx_files import unreadable
from tabletop.sheets.xlsx_limits import MAX_UNPACKED, opened, too_much_xml

MIME_TYPE = b"application/vnd.oasis.opendocument.spreadsheet"
_ASIDE = ("annotation", "frame", "shapes")  # what lies over the cells and is not in them


def read_open_document(content: bytes, name: str) -> list[Tab]:
    reader, parser = _Reader(name), expat.ParserCreate(namespace_separator=" ")
    parser.StartElementHandler, parser.EndElementHandler = reader.start, reader.end
    parser.CharacterDataHandler, parser.StartDoctypeDeclHandler = reader.add, reader.refuse
    parser.buffer_text = True
    try:
        with opened(content, Span(name)) as archive:
            if (part := archive.getinfo("content.xml")).file_size > 2 * MAX_UNPACKED:
                raise too_much_xml(Span(name))
            parser.Parse(archive.open(part).read(part.file_size), True)
    except (
        zipfile.BadZipFile,
        zlib.error,
        expat.ExpatError,
        KeyError,
        ValueError,
        RuntimeError,
        EOFError,
    ):
        raise unreadable(name) from None
    return reader.tabs


class _Reader:
    """Empty rows and cells are only counted, as a file can end in a million of each."""

    def __init__(self, name: str) -> None:
        self.tabs: list[Tab] = []
        self._name, self._hidden_styles = name, set[str]()
        self._open: dict[str, dict[str, str]] = {}  # the table, row and cell, with their attributes
        self._grid, self._row, self._lines = Grid(name), list[str](), list[str]()
        self._rows = self._columns = self._aside = 0
        self._room, self._is_cut = MAX_CELLS, False

    def refuse(self, *_: object) -> None:
        raise unreadable(self._name)

    def start(self, tag: str, given: dict[str, str]) -> None:
        tag = tag.rpartition(" ")[2]
        self._aside += tag in _ASIDE
        if self._aside or (self._is_cut and tag != "table"):
            return
        attributes = self._open[tag] = {key.rpartition(" ")[2]: one for key, one in given.items()}
        if tag == "table":
            self._grid = Grid(f"{self._name}[{attributes.get('name', '')}]")
            self._rows, self._is_cut = 0, False
        elif tag == "table-properties" and attributes.get("display") == "false":
            self._hidden_styles.add(self._open.get("style", {}).get("name", ""))
        elif tag == "table-row":
            self._row, self._columns = [], 0
        elif tag in ("table-cell", "covered-table-cell"):
            self._lines = []
        elif tag == "p":
            self._lines.append("")
        elif tag in ("s", "tab", "line-break"):
            self.add("\n" if tag == "line-break" else " ")

    def add(self, text: str) -> None:
        if "p" in self._open and not self._aside and self._lines:
            self._lines[-1] = (self._lines[-1] + text)[: MAX_CELL_LENGTH + 1]

    def end(self, tag: str) -> None:
        tag, was_aside = tag.rpartition(" ")[2], self._aside
        self._aside -= tag in _ASIDE
        if was_aside or (attributes := self._open.pop(tag, None)) is None:
            return
        if tag == "table":
            self._end_table(attributes)
        elif tag == "table-row" and not self._is_cut:
            self._end_row(max(1, int(attributes.get("number-rows-repeated", 1))))
        elif tag in ("table-cell", "covered-table-cell"):
            self._end_cell(attributes, "" if tag != "table-cell" else "\n".join(self._lines))

    def _end_cell(self, attributes: dict[str, str], text: str) -> None:
        times = max(1, int(attributes.get("number-columns-repeated", 1)))
        if text and attributes.get("value-type") == "float":
            text = f"{float(attributes.get('value', text)):.15g}"
        elif text and "boolean-value" in attributes:
            text = attributes["boolean-value"]
        if text and self._columns + times > self._room:
            self._is_cut = True
        elif text:
            self._row += [""] * (self._columns - len(self._row)) + [text.strip()] * times
            if (down := int(attributes.get("number-rows-spanned", 1))) > 1:
                self._grid.merged.append((self._rows, self._rows + down - 1, self._columns))
        self._columns += times

    def _end_row(self, times: int) -> None:
        rows = self._grid.rows
        if self._row and (self._rows + times > MAX_ROWS or times * len(self._row) > self._room):
            self._is_cut = True
        elif self._row:
            rows += ([] for _ in range(self._rows - len(rows)))
            rows += (self._row[:] for _ in range(times))
            self._room -= times * len(self._row)
        self._rows += times

    def _end_table(self, attributes: dict[str, str]) -> None:
        grid, is_cut = self._grid, self._is_cut
        if is_cut:  # its room goes to the tabs after it
            self._room += sum(map(len, grid.rows[TITLE_ROWS:]))
            del grid.rows[TITLE_ROWS:]

        def read() -> Grid:
            if is_cut:
                raise too_large(Span(grid.name))
            return grid

        head = Grid(grid.name, rows=grid.rows[:TITLE_ROWS])
        is_hidden = attributes.get("style-name") in self._hidden_styles
        self.tabs.append(Tab(attributes.get("name", ""), head, read, is_hidden))
        self._is_cut = False
