"""From rows to the same nodes that a YAML card set gives."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from tabletop.did_you_mean import Suggestion
from tabletop.errors import LoadError, Problem, Span, mistake
from tabletop.gc_pause import collector_paused
from tabletop.phrases import singular
from tabletop.sheets.cells import Cells, unguard
from tabletop.sheets.grid import BadCells, Grid, Tab, remark
from tabletop.sheets.headings import (
    FIELDS,
    MORE,
    OTHER_NAMES,
    SETTINGS,
    Heading,
    find_headings,
    fold,
    misspelt,
    read_headings,
)
from tabletop.sheets.spare_rows import spare_rows
from tabletop.sheets.tabs import chosen_tabs, left_out, read_tabs, settings_tab
from tabletop.sheets.xlsx_files import CARDS_SHEET
from tabletop.source.nodes import Node
from tabletop.source.yaml_limits import MAX_ITEMS, MAX_VALUES
from tabletop.source.yaml_scalars import plain_value
from tabletop.source.yaml_tree import MAX_PROBLEMS


def read_sheet(
    path: Path,
    name: str,
    traits: Collection[str] | None = None,
    columns: Mapping[str, str] | None = None,
    remarks: list[Problem] | None = None,
) -> Node:
    """Read a spreadsheet as a card set, or raise a `LoadError` with every problem found.

    A span's file is `name`, or `name[Sheet]`; its line and column are the cell's row and column.
    Given the game's `traits`, columns that are no trait of the game or the set go into `notes`;
    without them, such columns are all taken for traits. If `traits` maps each name to the words
    that it allows, cells match those in any case too (`RED`). `columns` says what headings stand
    for. What is left out or assumed is added to `remarks`.
    """
    remarks = [] if remarks is None else remarks
    tabs = read_tabs(path, name, remarks)
    reading = _Reading(traits, {fold(k): v for k, v in (columns or {}).items()}, remarks)
    chosen = reading.tabs_of_cards(tabs, name)
    settings = settings_tab(tabs)
    with collector_paused():
        return reading.card_set(
            chosen, settings.read() if settings and settings not in chosen else None
        )


class _Reading:
    """One pass over the tables of cards, gathering their problems."""

    def __init__(
        self, traits: Collection[str] | None, columns: dict[str, str], remarks: list[Problem]
    ) -> None:
        self._traits, self._columns, self._remarks = traits, columns, remarks
        self._names = [heading for heading, key in columns.items() if key == "name"]
        self._table, self._top = Grid(""), 0  # the one that is being read
        self._cells = Cells()
        self._problems: list[Problem] = []
        self._words: dict[str, dict[str, str]] = {}
        self._plain: set[str] = set()  # traits whose values are texts or listed words

    def tabs_of_cards(self, tabs: list[Tab], name: str) -> list[Tab]:
        """A tab called Cards is the only one, unless the ruleset lists its columns."""

        def has_cards(tab: Tab) -> bool:
            return find_headings(tab.head.rows, self._names) is not None

        main = [tab for tab in tabs if fold(tab.title) == fold(CARDS_SHEET) and not self._columns]
        if not main:
            return chosen_tabs(tabs, has_cards, name, self._remarks) or tabs[:1]
        if others := [t for t in tabs if t not in main and has_cards(t) and not t.is_hidden]:
            hint = f'to use them all, rename the tab "{main[0].title}"; or else hide the others'
            self._remarks.append(left_out(others, name, "one is called Cards", hint))
        return main[:1]

    def card_set(self, tabs: list[Tab], settings: Grid | None) -> Node:
        tables = [self._with_top(tab.read()) for tab in tabs]
        start = tables[0][0].span(tables[0][1], 0)
        entries: dict[str, Node] = {}
        for table, top in [*([(settings, 0)] if settings else []), *tables]:
            self._read_settings(table, top, entries)
        unsettled = bool(self._problems)  # settings say what the cards mean
        cards: list[Node] = []
        for tab, (self._table, self._top) in zip(tabs, tables, strict=True):
            cards += self._cards(entries.get("traits"), tab.title)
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

    def _with_top(self, table: Grid) -> tuple[Grid, int]:
        if (top := find_headings(table.rows, self._names)) is None:
            hint = "above the cards, add a row of headings such as: name, color, value, ability"
            raise mistake("missing", table.span(0, 0), 'no column has the heading "name"', hint)
        table.unmerge(top)
        return table, top

    def _cards(self, declared: Node | None, title: str) -> list[Node]:
        """Where there is no column for the type, or for a trait `tab`, a tab's title gives it."""
        headings, table = self._headings(declared), self._table
        below, spare = range(self._top + 1, len(table.rows)), set[int]()
        if Heading("name") in headings and Heading(MORE) not in headings:
            notes = {at for at, one in enumerate(headings) if one.note or one.key == "notes"}
            name = headings.index(Heading("name"))
            spare = spare_rows(table, below, name, notes, self._remarks)
        rows = [row for row in below if row not in spare]
        self._check_count(rows, headings)
        cards = [card for row in rows if (card := self._card(row, headings))]
        for trait in ("type", "tab"):
            words = {fold(word): word for word in self._words.get(trait, {}).values()}
            if word := words.get(fold(title)) or words.get(fold(singular(title.lower()))):
                for card in cards:
                    card.entries.setdefault(trait, Node(word, card.span, card.span))
        return cards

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
        self._plain = {name for name, kind in traits.items() if kind == "text"} | self._words.keys()
        headings = read_headings(row, traits, closed=self._traits is not None)
        self._rename(row, headings, traits)
        first: dict[Heading, int] = {}
        for column, heading in enumerate(headings):
            is_joined = heading == Heading("text") and self._columns
            if first.setdefault(heading, column) != column and not is_joined:
                message = f'column {first[heading] + 1} is already for "{heading.key[:60]}"'
                self._note(
                    mistake("duplicate", self._table.span(self._top, column), message, "rename one")
                )
                headings[column] = Heading(f"column {column + 1}", note=True)
        self._check_spelling(row, headings, [*traits, "ability", "copies"])
        return headings

    def _rename(self, row: list[str], headings: list[Heading], traits: Collection[str]) -> None:
        """Go by the ruleset's `columns`, and then by what other tools call a field."""
        for column, text in enumerate(row):
            if key := self._columns.get(fold(text)):
                headings[column] = Heading(text, note=True) if key == "notes" else Heading(key)
        for column, text in enumerate(row):
            key = OTHER_NAMES.get(fold(text), "")
            rivals = {Heading(key), *[Heading("ability")] * (key == "text")}
            is_free = headings[column].note or headings[column].key not in traits
            if not key or not is_free or fold(text) in self._columns or rivals & {*headings}:
                continue
            cells = (
                "".join(cells[column : column + 1]) for cells in self._table.rows[self._top + 1 :]
            )
            if key == "copies" and not all(
                cell.isdecimal() or cell in ("", text) for cell in cells
            ):
                continue
            headings[column] = Heading(key)
            hint = f'to keep it as a note, head it "notes: {text}"' * (key != "name")
            span = self._table.span(self._top, column)
            self._remarks.append(remark(span, f'"{text}" is read as `{key}`', hint))

    def _check_spelling(self, row: list[str], headings: list[Heading], keys: list[str]) -> None:
        """A misspelt heading must not turn a column of abilities into notes unnoticed."""
        absent = [key for key in keys if Heading(key) not in headings]
        for column, (text, heading) in enumerate(zip(row[:200], headings, strict=False)):
            if (
                heading.note
                and fold(text) not in self._columns
                and (meant := misspelt(text, absent))
            ):
                close = Suggestion(text, meant)
                hint = replace(
                    close, words=f'{close} To keep it as a note, head it "notes: {text}"'
                )
                span = self._table.span(self._top, column)
                self._note(mistake("unknown-name", span, f'a card has no "{text}"', hint))
                headings[column] = Heading(meant)
                absent.remove(meant)

    def _check_count(self, rows: list[int], headings: list[Heading]) -> None:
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
        key = heading.key
        node = self._cells.read(
            heading, text, span, is_word=not heading.note and key in self._plain
        )
        if heading == Heading("text") and key in card:
            card[key].value = f"{card[key].text}\n{node.text}"
        elif heading.note or key == "notes":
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
