"""What each column of a stranger's sheet is for, by its heading and by what is in it."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from tabletop.any_sheet import heading_words
from tabletop.any_sheet.heading_words import (
    counts_copies,
    means,
    names_goods,
    numbered,
    spaced,
    symbols_in,
    words_of,
)
from tabletop.errors import Span
from tabletop.sheets.headings import FIELDS, field_called, fold

Role = Literal[
    "name", "copies", "text", "flavor", "art", "out",
    "type", "color", "cost", "number", "flag", "label", "line",
]  # fmt: skip
TRAIT_ROLES = ("type", "color", "cost", "number", "flag", "label", "line")
YES, NO = ("true", "t", "yes", "y", "x", "✓", "✔"), ("false", "f", "no", "n")
PICTURE = re.compile(r".+\.(?:png|jpe?g|webp|svg)", re.IGNORECASE)
NUMBER = re.compile(r"[-+−]?[$€£]?\d[\d.,]{0,9}[%+*]?|[-–—Xx*?]|\d*d\d+(?:[+-]\d+)?|\d+[/-]\d+")

_MAYBE_COPIES = ("amount", "num", "number", "#", "nb", "nombre")
_JSON = re.compile(r'[\[{]+\s*".*', re.DOTALL)
_LINK = re.compile(r"\w+://\S+")
_HEX_COLOR = re.compile(r"#[\da-fA-F]{6,8}")
_AN_AMOUNT = re.compile(r"[-+−]?\d+ .*|.* [-+−]\d+", re.DOTALL)
_A_RULE = re.compile(r".*[\d\[{].*", re.DOTALL)
_MOST_LABELS, _MOST_TYPES, _PROSE = 3, 40, 24
_LONGER_THAN_A_SUIT = 14


@dataclass(slots=True, eq=False)
class Column:
    """Columns of several tables are one if they have one heading. `why` says why it is left out.

    Columns of one `group` belong together, as "Slot 1" or under an upper heading. `part` is then
    this one's own heading, if its cells mean nothing without it.
    """

    heading: str
    cells: list[str] = field(default_factory=list)  # those that are not empty
    role: Role | None = None
    why: str = ""
    trait: str = ""
    is_a_title: bool = False  # its cells are the titles of the tables
    is_headless: bool = False
    start: Span | None = None  # of its first cell
    group: str = ""
    part: str = ""
    tables: set[int] = field(default_factory=set)

    @property
    def is_mostly_zero(self) -> bool:
        return self.role == "number" and 2 * self.cells.count("0") > len(self.cells)

    @property
    def has_few_values(self) -> bool:
        return len(set(self.cells)) <= _MOST_TYPES and self.length < 30

    def share(self, pattern: re.Pattern[str]) -> float:
        return sum(bool(pattern.fullmatch(cell[:300])) for cell in self.cells) / len(self.cells)

    def says(self, role: str) -> bool:
        return heading_words.says(self.heading, role)

    @property
    def length(self) -> float:
        """The usual length of a cell, with an ideograph counting as a short word."""
        return sum(len(cell.encode()) * 2 / 3 + len(cell) / 3 for cell in self.cells) / len(
            self.cells
        )

    def leave_out(self, why: str) -> Role:
        self.role, self.why = "out", why
        return "out"


def assign_roles(columns: Sequence[Column], *, for_a_game: bool) -> None:
    """Plain headings come first, then those with a telling word, and then the cells decide."""
    _group_the_numbered(columns)
    if columns and _numbers_the_rows(columns[0]):
        columns[0].leave_out("it numbers the rows")
    for by in (_by_heading, _by_a_word, _by_cells):
        for column in (column for column in columns if column.role is None):
            column.role = by(column, {other.role for other in _beside(column, columns)})
    for column in (column for column in columns if column.role == "text"):
        column.role = _as_one_text_of(column, _beside(column, columns))
    goods = [one for one in columns if one.role == "number" and names_goods(one.heading)]
    costs = [column for column in columns if column.role == "cost"]
    for column in goods:
        others = _beside(column, goods + costs)
        if others and all(len(words_of(one.heading)) > 1 for one in _beside(column, costs)):
            column.role = "cost"
    for column in columns:
        if column.role == "label" and _needs_its_heading(column, _beside(column, columns)):
            column.role = "line"
    labels = [column for column in columns if column.role == "label"]
    labels.sort(key=lambda column: not (column.is_a_title or column.says("subtitle")))
    for at, column in enumerate(labels):
        if sum(one.role == "label" for one in _beside(column, labels[:at])) >= _MOST_LABELS:
            column.role = "line"
    _name_traits(columns, for_a_game)


def _beside(column: Column, columns: Sequence[Column]) -> list[Column]:
    return [
        one for one in columns if one is not column and not one.tables.isdisjoint(column.tables)
    ]


def _group_the_numbered(columns: Sequence[Column]) -> None:
    """As with slot1_place, slot1_type, slot2_place and slot2_type."""
    found = [(one, key) for one in columns if not one.group and (key := numbered(one.heading))]
    sizes = Counter(key for column, key in found if not column.is_headless)
    stems = Counter(stem for (stem, _), size in sizes.items() if size > 1)
    for column, (stem, number) in found:
        if stems[stem] > 1:
            column.group = f"{stem} {number}"


def _numbers_the_rows(column: Column) -> bool:
    count = len(column.cells)
    runs = ([str(n) for n in range(first, first + count)] for first in (0, 1))
    is_a_value = column.says("stats") or fold(column.heading) in ("rank", "points", "cost", "name")
    return count > _LONGER_THAN_A_SUIT and not is_a_value and column.cells in runs


def _by_heading(column: Column, taken: set[Role | None]) -> Role | None:
    called, word = field_called(column.heading), fold(column.heading)
    if called == "notes" or column.heading.lower().startswith("notes:"):
        return "out"
    if column.share(_JSON) > 0.5:
        return column.leave_out("it is data for a program")
    if called in ("text", "ability") or (called == "flavor" and "flavor" not in taken):
        return "flavor" if called == "flavor" else "text"
    if _is_the_rules(column):
        return "text"
    if called == "name" and "name" not in taken and column.share(NUMBER) < 1:
        return "name"
    is_count = called == "copies" or counts_copies(column.heading)
    if is_count and "copies" not in taken and column.share(NUMBER) > 0.5:
        return "copies"
    is_few = column.has_few_values
    if word.removeprefix("card") in ("type", "kind") and column.length < 30:
        return "type" if is_few and "type" not in taken else "label"
    if column.says("subtitle") and column.length < 40 and column.share(NUMBER) < 0.5:
        return "label"
    return "color" if word == "color" and "color" not in taken and is_few else None


def _is_the_rules(column: Column) -> bool:
    """As "Ability 2" and "Rule top" are: the heading adds nothing to the cell."""
    is_plain = all(means(word, "text") or means(word, "part") for word in words_of(column.heading))
    return is_plain and column.says("rules") and not column.group and column.share(NUMBER) < 0.6


def _by_a_word(column: Column, taken: set[Role | None]) -> Role | None:
    is_number, cells = column.share(NUMBER) > 0.6, column.cells
    if column.share(_LINK) > 0.25:
        return column.leave_out("links")
    if column.share(PICTURE) > 0.5:
        return column.leave_out("a frame") if column.says("backdrop") else "art"
    is_serial = is_number and len(set(cells)) == len(cells) > 2 and _is_counting(cells)
    is_count = (fold(column.heading) or column.heading) in _MAYBE_COPIES
    is_count |= column.heading == "column 1"  # as in CardMaker's sheets
    if column.says("layout") or column.share(_HEX_COLOR) > 0.5:
        return column.leave_out("it is for another program's layout")
    is_aside = column.says("out") or (column.says("maybe_out") and not is_number)
    if is_aside and not column.says("rules"):
        return "out"
    if column.says("art"):
        return "art"
    if is_serial and is_count:
        return column.leave_out("it numbers the rows")
    if is_count and "copies" not in taken and all(re.fullmatch(r"\d\d?", cell) for cell in cells):
        return "copies"
    if is_number and _is_a_numbering(column, is_serial):
        return column.leave_out("it numbers the cards")
    if field_called(column.heading) == "name" and "name" not in taken:
        return "name"
    if column.says("cost") and column.length < 30 and (is_number or "cost" not in taken):
        return "cost"
    if is_number or column.group:
        return None
    roles: tuple[Role, ...] = ("flavor", "name", *(("type",) if column.has_few_values else ()))
    roles += ("text",) if column.length > 12 else ()
    return next((role for role in roles if role not in taken and column.says(role)), None)


def _is_a_numbering(column: Column, is_serial: bool) -> bool:
    """A plain "Number" may be a card's value, unless it counts up. "Set number" never is."""
    words = words_of(column.heading)
    is_long = len(set(column.cells)) > 2 * _LONGER_THAN_A_SUIT
    is_named_so = bool(words) and all(means(word, "numbering") for word in words)
    return is_named_so and (is_serial or is_long or "set" in words)


def _is_counting(cells: list[str]) -> bool:
    return all(map(str.isdecimal, cells)) and sorted(cells, key=lambda c: (len(c), c)) == cells


def _by_cells(column: Column, taken: set[Role | None]) -> Role:
    cells, is_number = column.cells, column.share(NUMBER) > 0.6
    is_varied = len(set(cells)) > 0.7 * len(cells)
    is_ticked = all(cell.lower() in (*YES, *NO) for cell in cells)
    if not (is_number or is_ticked or column.group):
        if "name" not in taken and is_varied and column.length < 30:
            return "name"
        if "text" not in taken and column.length >= _PROSE:
            return "text"
    if column.is_headless:
        return column.leave_out("no heading")
    if is_ticked or is_number:
        return "flag" if is_ticked else "number"
    is_repeated = len(set(cells)) <= max(2, min(_MOST_TYPES, len(cells) / 2))
    is_a_text = column.says("text") and not column.says("type")
    if not is_repeated or column.length >= _PROSE or is_a_text or column.group:
        return "line"
    is_no_type = numbered(column.heading) or column.share(_AN_AMOUNT) > 0.3
    return "label" if is_no_type or taken & {"type", "color"} else "type"


def _as_one_text_of(column: Column, others: Sequence[Column]) -> Role:
    """A description with no figures in it is flavor, if the rules are in another column.

    Of several texts whose headings do not say which is the main one, each keeps its heading.
    """
    texts = [other for other in others if other.role in ("text", "line")]
    if column.says("description") and all(other.role != "flavor" for other in others):
        has_rules = any(one.says("rules") and one.share(_A_RULE) > 0.4 for one in texts)
        if has_rules and column.share(_A_RULE) < 0.15:
            return "flavor"
    has_rival = any(other.role == "line" and other.length >= _PROSE for other in texts)
    own = set(words_of(column.heading))
    has_twin = any(one.role == "line" and own & {*words_of(one.heading)} for one in texts)
    keeps_heading = has_twin or (has_rival and not column.says("text"))
    is_named = field_called(column.heading) or _is_the_rules(column)
    return "line" if keeps_heading and not is_named else "text"


def _needs_its_heading(column: Column, others: Sequence[Column]) -> bool:
    """A subtitle has only the cell. That will not do for an amount, or for one of a family."""
    if column.is_a_title or column.says("subtitle") or column.says("type"):
        return False
    own, values = set(words_of(column.heading)), set(column.cells)
    alike = (one for one in others if one.role in ("label", "line"))
    is_one_of_many = any(own & {*words_of(one.heading)} or values & {*one.cells} for one in alike)
    return is_one_of_many or column.share(_AN_AMOUNT) > 0.3


def _name_traits(columns: Sequence[Column], for_a_game: bool) -> None:
    """A trait's name is its label too. Only a game needs it to be a plain word."""
    used = {*FIELDS, "type", "color"}
    for number, column in enumerate((one for one in columns if one.role in TRAIT_ROLES), 1):
        name = "tab" if column.is_a_title else trait_called(column.heading) or f"column_{number}"
        is_special = symbols_in(column.heading) or re.fullmatch("[A-Z]{2,4}|[?#]", column.heading)
        name = column.heading[:40] if is_special and not for_a_game else name
        while name in used:
            name += "_"
        column.trait = column.role if column.role in ("type", "color") else name
        used.add(column.trait)


def trait_called(heading: str) -> str:
    return "_".join(re.findall(r"[^\W_]+", spaced(heading[:40]).lower()))
