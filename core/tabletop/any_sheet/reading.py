"""From the tables of a sheet to cards, and an account of how each column was taken."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from typing import Any

from tabletop.any_sheet.columns import NO, TRAIT_ROLES, YES, Column, assign_roles, trait_called
from tabletop.any_sheet.doubts import note_headless, note_versions, with_repeats_counted
from tabletop.any_sheet.heading_words import says, symbols_in, words_of
from tabletop.any_sheet.tables import MOST_COLUMNS, WHOLE, Table, tables_in
from tabletop.card_design import Design, TraitValue
from tabletop.errors import LoadError, Problem, Span, mistake
from tabletop.faces import icons
from tabletop.faces.styled_content import NOTHING
from tabletop.phrases import counted, listed, singular
from tabletop.sheets.cells import check_cell, unguard
from tabletop.sheets.grid import Grid, remark
from tabletop.sheets.headings import field_called, fold
from tabletop.sheets.tabs import read_tabs
from tabletop.source.named_files import UnusableArt, file_beside

_CALLED = {
    "name": "Name",
    "copies": "Copies",
    "type": "Type",
    "color": "Colour",
    "cost": "Cost",
    "label": "Subtitle",
    "number": "Numbers",
    "flag": "Badges",
    "text": "Text",
    "line": "Under the text",
    "flavor": "Flavor",
    "art": "Art",
    "out": "Left out",
}


@dataclass(frozen=True, slots=True)
class Sheet:
    designs: list[Design]
    columns: list[Column]
    tables: list[Table]
    warnings: list[Problem]

    @property
    def oddity(self) -> str:
        """What a game could not follow in its layout, if anything."""
        if any(table.groups for table in self.tables):
            return "its headings are in two rows"
        is_cut = len({table.tab for table in self.tables}) < len(self.tables)
        return "it has several tables, one below another" * is_cut

    def account(self) -> list[str]:
        """In a few lines, what each column was taken for."""
        copies = counted(sum(design.copies for design in self.designs), "card")
        tabs = list(dict.fromkeys(table.tab for table in self.tables))
        source = f", from the tabs {listed(tabs)}" if tabs[1:] else ""
        source += f", in {len(self.tables)} tables" * (len(tabs) < len(self.tables))
        lines = [f"No game is named, so the columns were worked out. {copies}{source}:"]
        for role, called in _CALLED.items():
            if headings := [_said(column) for column in self.columns if column.role == role]:
                lines.append(f"  {called}: {', '.join(headings)}")
        return lines


def _said(column: Column) -> str:
    why = column.why or "not shown where 0" * column.is_mostly_zero
    return " ".join(column.heading.split())[:40] + f" ({why})" * bool(why)


def read_any_sheet(path: Path, name: str, *, for_a_game: bool = False) -> Sheet:
    """Columns that belong together make one line of a card, but `for_a_game` a trait each."""
    warnings: list[Problem] = []
    tables = tables_in(read_tabs(path, name, warnings), name, warnings)
    columns: dict[str, Column] = {}
    places = [_gather(table, number, columns, warnings) for number, table in enumerate(tables)]
    used = [column for column in columns.values() if column.cells]
    if len(used) > MOST_COLUMNS:
        raise mistake("limit", Span(name), f"this has more than {MOST_COLUMNS} columns")
    used += (titles := _titles(tables, used))
    assign_roles(used, for_a_game=for_a_game)
    if not any(column.role in ("name", "text", "line") for column in used):
        hint = 'head a column "Name", and list the cards below it'
        raise mistake("missing", Span(name), "no column holds the cards' names or texts", hint)
    _choose_art(used, path)
    note_headless(used, name, warnings)
    if not for_a_game:
        _join_groups(used)
    sparse = {column for column in used if column.is_mostly_zero}
    designs, bare = list[Design](), list[Design]()
    for table, own in zip(tables, places, strict=True):
        given = {"type": singular(table.title)} if tables[1:] and table.title else {}
        given |= {one.trait: table.title for one in titles if one.role == "label" and table.title}
        placeholders = _placeholders(table, own)
        for row in table.rows:
            design = _design(table.grid, row, own, sparse, given, warnings)
            (bare if row in placeholders else designs).append(design)
    if bare:
        rows = f"this row and {len(bare) - 1} more are" if bare[1:] else "this row is"
        warnings.append(remark(bare[0].span, f"{rows} skipped: no name and no text"))
    note_versions(tables, places, name, warnings)
    return Sheet(designs, used, tables, with_repeats_counted(warnings))


def _gather(
    table: Table, number: int, columns: dict[str, Column], warnings: list[Problem]
) -> list[Column]:
    """The column for each place in a row. A cell that cannot be used is emptied, with a warning."""
    grid, seen = table.grid, set[str]()
    own: list[Column] = []
    for row in table.rows:
        if grid.delimited and any(grid.rows[row][len(table.headings) :]):
            hint = 'if a cell has a comma in it, put that cell in quotes: "…"'
            span = grid.span(row, len(table.headings))
            warnings.append(remark(span, "this row has more cells than there are headings", hint))
        for at, text in enumerate(grid.rows[row]):
            while text and len(own) <= at:
                column = _headed(table, len(own))
                called = field_called(column.heading)  # "Qty" on one tab is "Count" on another
                key = called if called and called not in seen else fold(column.heading)
                key += symbols_in(column.heading)
                if (key := key or column.heading) in seen:
                    key = column.heading = f"{column.heading} (column {len(own) + 1})"
                seen.add(key)
                own.append(columns.setdefault(key, column))
            if text := _checked(grid, row, at, warnings):
                own[at].cells.append(text)
                own[at].tables.add(number)
                own[at].start = own[at].start or grid.span(row, at)
    return own


def _headed(table: Table, at: int) -> Column:
    heading, group = "".join(table.headings[at : at + 1]), table.groups.get(at, "")
    if not heading:
        return Column(f"column {at + 1}", is_headless=True)
    if not group or (says(group, "stats") and len(words_of(group)) == 1):
        return Column(heading)
    return Column(f"{group} {heading}", group=group * (not says(group, "cost")), part=heading)


def _checked(grid: Grid, row: int, at: int, warnings: list[Problem]) -> str:
    text = grid.rows[row][at]
    try:
        if text:
            check_cell(text, grid.span(row, at))
    except LoadError as error:
        fault, text = error.problems[0], ""
        warnings.append(remark(fault.span, f"{fault.message}, so it is left empty", fault.hint))
    whole = WHOLE.fullmatch(text := unguard(text))
    grid.rows[row][at] = whole[1].replace("−", "-") if whole else text
    return grid.rows[row][at]


def _titles(tables: list[Table], columns: list[Column]) -> list[Column]:
    """The tables' titles are the types. If a column has types that run across them, a subtitle."""
    titles = [table.title for table in tables if table.title]
    if len(set(titles)) < 2:
        return []
    heading = (
        "the tab's name" if all(t.title in (t.tab, "") for t in tables) else "each table's title"
    )
    column = Column(heading, titles, "type", is_a_title=True, tables={*range(len(tables))})
    types = [one for one in columns if fold(one.heading) in ("type", "kind", "cardtype")]
    if not types:
        return [column]
    column.role = "label"
    said = {fold(singular(cell)) for one in types for cell in one.cells}
    return [] if {fold(singular(title)) for title in titles} <= said else [column]


def _choose_art(columns: list[Column], path: Path) -> None:
    """Of several columns of pictures, the art is the one with the most that are there."""
    pictures = [column for column in columns if column.role == "art"]
    found = [sum(_is_there(path, cell) for cell in set(one.cells)) for one in pictures]
    taken: set[int] = set()
    for count, column in sorted(zip(found, pictures, strict=True), key=lambda pair: -pair[0]):
        if not count:
            column.leave_out(f"no picture such as {column.cells[0][:60]} is in the sheet's folder")
        elif column.tables & taken:
            column.leave_out("a card has one picture")
        else:
            taken |= column.tables


def _is_there(path: Path, picture: str) -> bool:
    try:
        return bool(file_beside(Span(str(path)), picture))
    except UnusableArt:
        return False


def _join_groups(columns: list[Column]) -> None:
    members = [column for column in columns if column.group and column.role in TRAIT_ROLES]
    sizes = Counter(column.group for column in members)
    others = {column.trait for column in columns if not column.group}
    for column in members:
        if sizes[column.group] > 1 and (trait := trait_called(column.group)) not in others:
            column.role, column.trait = "line", trait or column.trait


def _placeholders(table: Table, columns: list[Column]) -> set[int]:
    """The rows for cards that have yet to be thought of: nameless, and far emptier than cards."""
    filled = {
        at: [c.role for c, text in zip(columns, table.grid.rows[at], strict=False) if text]
        for at in table.rows
    }
    if not (sizes := [len(roles) for roles in filled.values() if "name" in roles]):
        return set(filled) if any(column.role == "name" for column in columns) else set()
    usual = median(sizes)
    return {
        at
        for at, roles in filled.items()
        if 2 * len(roles) <= usual
        and not {"name", "text", "flavor", "art"}.intersection(roles)
        and not {"type", "copies"}.issubset(roles)
    }


def _design(
    grid: Grid,
    row: int,
    columns: list[Column],
    sparse: set[Column],
    given: dict[str, str],
    warnings: list[Problem],
) -> Design:
    """The card in one row. In a `sparse` column, a 0 counts as an empty cell."""
    traits: dict[str, TraitValue] = dict(given)
    fields: dict[str, Any] = {"name": "", "span": grid.span(row, 0), "notes": {}}
    for at, (column, text) in enumerate(zip(columns, grid.rows[row], strict=False)):
        is_a_blank = text.lower() in NOTHING and column.role not in ("name", "copies")
        if not text or is_a_blank or (text == "0" and column in sparse):
            continue
        if column.role == "out":
            fields["notes"][column.heading] = text
        elif column.role == "line" and column.group:
            parts = filter(None, (traits.get(column.trait), _as_a_part(column, text)))
            traits[column.trait] = ", ".join(map(str, parts))
        elif column.role in TRAIT_ROLES:
            traits[column.trait] = text.lower() in YES if column.role == "flag" else text
        elif column.role == "copies" and text.isdecimal():
            fields["copies"] = int(text[:9])
        elif column.role == "copies":
            message = f'"{text[:20]}" is not a number of copies, so one is printed'
            warnings.append(remark(grid.span(row, at), message))
        elif column.role:
            if column.role == "text" and "text" not in fields:
                fields["span"] = grid.span(row, at)  # most warnings are about this cell
            fields[column.role] = f"{fields.get(column.role, '')}\n{text}".strip()
    return Design(traits=traits, **fields)


def _as_a_part(column: Column, text: str) -> str:
    """A tick stands for its heading, and a number counts it."""
    if not column.part:
        word = words_of(column.heading)[1:][-1:]  # the "cost" of "attack1cost"
        return " ".join([*word, text]) * (text != "0") if text.isdecimal() else text
    if text.lower() in (*YES, *NO, "0"):
        return column.part * (text.lower() in YES)
    return f"{text} [{column.part}]" if icons.built_in(column.part) else f"{text} {column.part}"
