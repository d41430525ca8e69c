"""From rows to the same nodes that a YAML card set gives."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from tabletop.did_you_mean import Suggestion
from tabletop.errors import LoadError, Problem, Span, mistake
from tabletop.gc_pause import collector_paused
from tabletop.sheets.cells import Cells, unguard
from tabletop.sheets.csv_files import read_delimited
from tabletop.sheets.grid import BadCells, Grid
from tabletop.sheets.headings import (
    FIELDS,
    MORE,
    SETTINGS,
    Heading,
    find_headings,
    fold,
    misspelt,
    read_headings,
)
from tabletop.sheets.xlsx_files import read_workbook
from tabletop.source.nodes import Node
from tabletop.source.text_files import read_bytes
from tabletop.source.yaml_limits import MAX_ITEMS, MAX_VALUES
from tabletop.source.yaml_scalars import plain_value
from tabletop.source.yaml_tree import MAX_PROBLEMS


def read_sheet(path: Path, name: str, traits: Collection[str] | None = None) -> Node:
    """Read a spreadsheet as a card set, or raise a `LoadError` with every problem found.

    A span's file is `name`, or `name[Sheet]`; its line and column are the cell's row and column.
    Given the game's `traits`, columns that are no trait of the game or the set go into `notes`;
    without them, such columns are all taken for traits. If `traits` maps each name to the words
    that it allows, cells match those in any case too (`RED`).
    """
    content = read_bytes(path, name)
    if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")) or path.suffix.lower() == ".xlsx":
        cards, settings = read_workbook(content, name)
    else:
        cards, settings = read_delimited(content, name), None
    with collector_paused():
        return _Reading(cards, traits).card_set(settings)


class _Reading:
    """One pass over a table of cards, gathering its problems."""

    def __init__(self, table: Grid, traits: Collection[str] | None) -> None:
        top = find_headings(table.rows)
        if top is None:
            hint = "above the cards, add a row of headings such as: name, color, value, ability"
            raise mistake("missing", table.span(0, 0), 'no column has the heading "name"', hint)
        self._table, self._top, self._traits = table, top, traits
        self._cells = Cells()
        self._problems: list[Problem] = []
        self._words: dict[str, dict[str, str]] = {}

    def card_set(self, settings: Grid | None) -> Node:
        start = self._table.span(self._top, 0)
        entries: dict[str, Node] = {}
        if settings:
            self._read_settings(settings, 0, entries)
        self._read_settings(self._table, self._top, entries)
        unsettled = bool(self._problems)  # settings say what the cards mean
        headings = self._headings(entries.get("traits"))
        rows = range(self._top + 1, len(self._table.rows))
        self._check_count(rows, headings)
        cards = [card for row in rows if (card := self._card(row, headings))]
        if cards or "cards" not in entries:
            with self._noting():
                _put(entries, "cards", Node(cards, start, start))
        root = Node({"tabletop": Node(1, start, start)} | entries, start)
        if unsettled:
            raise LoadError(self._problems)
        if self._problems:
            error = BadCells(self._problems)
            error.rest = root
            raise error
        return root

    @contextmanager
    def _noting(self) -> Iterator[None]:
        try:
            yield
        except LoadError as error:
            self._note(error)

    def _note(self, error: LoadError) -> None:
        self._problems += error.problems
        if len(self._problems) >= MAX_PROBLEMS or self._cells.count > MAX_VALUES:
            raise LoadError(self._problems) from None

    def _read_settings(self, table: Grid, top: int, entries: dict[str, Node]) -> None:
        headings = [fold(text) for text in table.rows[top]] if table.rows else []
        if fold(SETTINGS) not in headings:
            return
        column = headings.index(fold(SETTINGS))
        for row, cells in enumerate(table.rows):
            if row > top and column < len(cells) and cells[column] and cells != table.rows[top]:
                with self._noting():
                    span = table.span(row, column)
                    _merge(entries, self._cells.read(Heading(SETTINGS), cells[column], span))

    def _headings(self, declared: Node | None) -> list[Heading]:
        given = self._traits or ()
        traits = dict(given) if isinstance(given, Mapping) else dict.fromkeys(given)
        traits |= {key: node.plain() for key, node in declared.entries.items()} if declared else {}
        for trait, words in traits.items():
            if isinstance(words, Collection) and not isinstance(words, str):
                texts = [word for word in words if isinstance(word, str)]
                self._words[trait] = {w.casefold(): w for w in texts} | {w: w for w in texts}
        row = [unguard(text) for text in self._table.rows[self._top]]
        headings = read_headings(row, traits, closed=self._traits is not None)
        first: dict[Heading, int] = {}
        for column, heading in enumerate(headings):
            if first.setdefault(heading, column) != column:
                message = f'column {first[heading] + 1} is already for "{heading.key[:60]}"'
                self._note(
                    mistake("duplicate", self._table.span(self._top, column), message, "rename one")
                )
                headings[column] = Heading(f"column {column + 1}", note=True)
        self._check_spelling(row, headings, [*traits, "ability", "copies"])
        return headings

    def _check_spelling(self, row: list[str], headings: list[Heading], keys: list[str]) -> None:
        """A misspelt heading must not turn a column of abilities into notes unnoticed."""
        absent = [key for key in keys if Heading(key) not in headings]
        for column, (text, heading) in enumerate(zip(row[:200], headings, strict=False)):
            if heading.note and (meant := misspelt(text, absent)):
                close = Suggestion(text, meant)
                hint = replace(
                    close, words=f'{close} To keep it as a note, head it "notes: {text}"'
                )
                span = self._table.span(self._top, column)
                self._note(mistake("unknown-name", span, f'a card has no "{text}"', hint))
                headings[column] = Heading(meant)
                absent.remove(meant)

    def _check_count(self, rows: range, headings: list[Heading]) -> None:
        """Count the cards before any time goes into reading their cells."""
        table, top = self._table.rows, self._table.rows[self._top]
        aside = headings.index(Heading(SETTINGS)) if Heading(SETTINGS) in headings else len(top)
        used = [
            n for n in rows if table[n] != top and any(table[n][:aside] + table[n][aside + 1 :])
        ]
        limit = f"a game can have at most {MAX_ITEMS:,} cards"
        if len(used) > MAX_ITEMS:
            raise mistake("limit", self._table.span(used[MAX_ITEMS], 0), limit)
        if Heading("copies") not in headings or {Heading("every"), Heading(MORE)} & {*headings}:
            return
        column, count = headings.index(Heading("copies")), 0
        for row in used:
            copies = plain_value("".join(table[row][column : column + 1]) or "1")
            count += max(copies, 0) if isinstance(copies, int) else 0
            if count > MAX_ITEMS:
                raise mistake("limit", self._table.span(row, column), limit)

    def _card(self, row: int, headings: list[Heading]) -> Node | None:
        cells = self._table.rows[row]
        if cells == self._table.rows[self._top]:  # headings repeated for a new page
            return None
        entries: dict[str, Node] = {}
        filled, whole = False, True
        for column, text in enumerate(cells):
            if text:
                try:
                    heading = self._heading_at(row, column, headings)
                    if heading.note or heading.key != SETTINGS:
                        filled = True
                        self._enter(entries, heading, text, self._table.span(row, column))
                except LoadError as error:
                    self._note(error)
                    whole &= self._stand_in(entries, row, column, headings)
        return Node(entries, self._table.span(row, 0)) if filled and whole else None

    def _stand_in(
        self, card: dict[str, Node], row: int, column: int, headings: list[Heading]
    ) -> bool:
        """Fill a bad cell's place, if the rest of its row can be judged without it."""
        if column >= len(headings):
            return not self._table.delimited
        heading, span = headings[column], self._table.span(row, column)
        if not heading.note and (heading.key == "name" or heading.key not in FIELDS):
            card.setdefault(heading.key, Node(f"row {row + 1}", span, span))
        return heading.note or heading.key not in (MORE, "every")

    def _heading_at(self, row: int, column: int, headings: list[Heading]) -> Heading:
        if column < len(headings):
            return headings[column]
        if self._table.delimited:
            hint = 'if a cell has a comma in it, put that cell in quotes: "…"'
            message = "this row has more cells than there are headings"
            raise mistake("spreadsheet", self._table.span(row, len(headings)), message, hint)
        return Heading(f"column {column + 1}", note=True)

    def _enter(self, card: dict[str, Node], heading: Heading, text: str, span: Span) -> None:
        node, key = self._cells.read(heading, text, span), heading.key
        if heading.note or key == "notes":
            whole = not heading.note and isinstance(node.value, dict)
            notes = node if whole else Node({key: node}, span, span)
            _merge(card, Node({"notes": notes}, span))
        elif key == MORE:
            _merge(card, node)
        else:
            if key not in FIELDS:  # a misspelt trait is then reported once, at its heading
                node.key_span = self._table.span(self._top, span.column - 1)
            if isinstance(node.value, str) and (words := self._words.get(key)):
                node.value = words.get(node.value) or words.get(node.value.casefold(), node.value)
            _put(card, key, node)


def _merge(entries: dict[str, Node], cell: Node) -> None:
    """Add a cell's entries. A map such as `abilities` may be spread over several cells."""
    if not isinstance(cell.value, dict):
        raise mistake("bad-value", cell.span, 'this column takes entries of the form "name: value"')
    for key, node in cell.value.items():
        before = entries.get(key)
        if before and isinstance(before.value, dict) and isinstance(node.value, dict):
            for inner, item in node.value.items():
                _put(before.value, inner, item)
        else:
            _put(entries, key, node)


def _put(entries: dict[str, Node], key: str, node: Node) -> None:
    if key in entries:
        hint = f"it is already at {entries[key].span}; remove one"
        raise mistake("duplicate", node.span, f'"{key[:60]}" is given twice', hint)
    entries[key] = node
