"""What each column of a stranger's sheet is for, by its heading and by what is in it."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from tabletop.faces import icons
from tabletop.sheets.headings import FIELDS, field_called, fold

Role = Literal[
    "name", "copies", "text", "flavor", "art", "out",
    "type", "color", "cost", "number", "flag", "label", "line",
]  # fmt: skip
TRAIT_ROLES = ("type", "color", "cost", "number", "flag", "label", "line")
YES, NO = ("true", "yes", "y", "x", "✓", "✔"), ("false", "no", "n")
PICTURE = re.compile(r".+\.(?:png|jpe?g|webp|svg)", re.IGNORECASE)

_WORDS = {
    "out": "id uid uuid guid serial index idx artist author illustrator designer credit credits "
    "comment comments note notes status version todo url link enabled created updated slug prompt "
    "email filename path",
    "name": "name title",
    "type": "type kind category class deck faction tipo typ тип 类型 類型 種類",
    "text": "text description desc effect effects rule rules ability abilities info",
    "flavor": "flavor lore quote",
    "art": "art image img picture illustration artwork icon",
    "cost": "cost price costo coût kosten coste custo стоимость 费用 費用 コスト",
}
_MAYBE_COPIES = ("amount", "num", "number", "#")
_HOW_MANY = re.compile(
    r"(?:#|no|num|number|amount|cards|count|copies|qty|quantity|howmany)?"
    r"(?:(?:in|per)(?:the)?(?:deck|box|set|game)|toprint)|howmany|(?:print|deck)(?:qty|count|copies)"
)
_NUMBER = re.compile(r"[-+−]?[$€£]?\d[\d.,]{0,9}[%+*]?|[-–—Xx*?]|\d*d\d+(?:[+-]\d+)?|\d+[/-]\d+")
_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")  # between the words of "woodCost"
_MOST_LABELS, _MOST_TYPES, _PROSE = 3, 40, 24


@dataclass(slots=True)
class Column:
    """Columns of several tabs are one if they have one heading. `why` says why it is left out."""

    heading: str
    cells: list[str] = field(default_factory=list)  # those that are not empty
    role: Role | None = None
    why: str = ""
    trait: str = ""
    is_a_title: bool = False  # its cells are the titles of the tabs

    @property
    def words(self) -> list[str]:
        spaced = _HUMP.sub(" ", self.heading[:100])
        return [fold(word) for word in re.findall(r"[^\W\d_]+", spaced)]

    @property
    def goods(self) -> str:
        """The icon of what it counts, as in "Wood" or "wood cost"."""
        named = [word for word in self.words if word not in _WORDS["cost"].split()]
        icon = icons.built_in(named[0]).removeprefix(icons.BUILT_IN) if len(named) == 1 else ""
        return icon if icon in icons.GOODS or self.says("cost") else ""

    @property
    def is_mostly_zero(self) -> bool:
        return self.role == "number" and 2 * self.cells.count("0") > len(self.cells)

    @property
    def has_few_values(self) -> bool:
        return len(set(self.cells)) <= _MOST_TYPES and self.length < 30

    def share(self, pattern: re.Pattern[str]) -> float:
        return sum(bool(pattern.fullmatch(cell[:300])) for cell in self.cells) / len(self.cells)

    def says(self, role: str) -> bool:
        return not set(_WORDS[role].split()).isdisjoint(self.words)

    @property
    def length(self) -> float:
        """The usual length of a cell, with an ideograph counting as a short word."""
        return sum(len(cell.encode()) * 2 / 3 + len(cell) / 3 for cell in self.cells) / len(
            self.cells
        )


def assign_roles(columns: Sequence[Column]) -> None:
    """Plain headings come first, then those with a telling word, and then the cells decide."""
    for by in (_by_heading, _by_a_word, _by_cells):
        for column in (column for column in columns if column.role is None):
            column.role = by(column, {other.role for other in columns})
    # Of several texts whose headings do not say which is the main one, each keeps its heading.
    if any(column.role == "line" and column.length >= _PROSE for column in columns):
        for column in columns:
            if column.role == "text" and not (column.says("text") or field_called(column.heading)):
                column.role = "line"
    goods = [column for column in columns if column.role == "number" and column.goods]
    costs = [column for column in columns if column.role == "cost"]
    if len(goods + costs) > 1 and all(column.goods for column in costs):
        for column in goods:
            column.role = "cost"
    for column in [column for column in columns if column.role == "label"][_MOST_LABELS:]:
        column.role = "line"
    _name_traits([column for column in columns if column.role in TRAIT_ROLES])


def _by_heading(column: Column, taken: set[Role | None]) -> Role | None:
    called, word = field_called(column.heading), fold(column.heading)
    if called == "notes" or column.heading.lower().startswith("notes:"):
        return "out"
    if called in ("text", "ability") or (called == "flavor" and "flavor" not in taken):
        return "flavor" if called == "flavor" else "text"
    if called == "name" and "name" not in taken:
        return "name"
    is_count = called == "copies" or _HOW_MANY.fullmatch(word[:40])
    if is_count and "copies" not in taken and column.share(_NUMBER) > 0.5:
        return "copies"
    is_few = column.has_few_values
    if word.removeprefix("card") in ("type", "kind") and "type" not in taken and is_few:
        return "type"
    return "color" if word == "color" and "color" not in taken and is_few else None


def _by_a_word(column: Column, taken: set[Role | None]) -> Role | None:
    is_number, cells = column.share(_NUMBER) > 0.6, column.cells
    if column.share(PICTURE) > 0.5 and "art" not in taken and "://" not in cells[0]:
        return "art"
    is_serial = is_number and len(set(cells)) == len(cells) > 2 and _is_counting(cells)
    is_count = (fold(column.heading) or column.heading) in _MAYBE_COPIES
    if (
        column.says("out")
        or column.says("art")
        or "://" in cells[0]
        or (is_serial and (is_count or _is_a_numbering(column)))
    ):
        return "out"
    if column.share(PICTURE) > 0.5:
        return "out"
    if is_count and "copies" not in taken and all(re.fullmatch(r"\d\d?", cell) for cell in cells):
        return "copies"
    if column.says("cost") and column.length < 30 and (column.goods or "cost" not in taken):
        return "cost"
    if is_number:
        return None
    roles: tuple[Role, ...] = ("flavor", "name", *(("type",) if column.has_few_values else ()))
    roles += ("text",) if column.length > 12 else ()
    return next((role for role in roles if role not in taken and column.says(role)), None)


def _is_a_numbering(column: Column) -> bool:
    return set(column.words) <= {"card", "no", "nr", "num", "number"}


def _is_counting(cells: list[str]) -> bool:
    return all(map(str.isdecimal, cells)) and sorted(cells, key=lambda c: (len(c), c)) == cells


def _by_cells(column: Column, taken: set[Role | None]) -> Role:
    cells = column.cells
    if all(cell.lower() in (*YES, *NO) for cell in cells):
        return "flag"
    if column.share(_NUMBER) > 0.6:
        return "number"
    is_varied = len(set(cells)) > 0.7 * len(cells)
    if "name" not in taken and is_varied and column.length < 30:
        return "name"
    if column.length >= _PROSE:
        return "line" if "text" in taken else "text"
    is_repeated = len(set(cells)) <= max(2, min(_MOST_TYPES, len(cells) / 2))
    if not is_repeated or column.says("text"):
        return "line"
    return "label" if taken & {"type", "color"} else "type"


def _name_traits(columns: list[Column]) -> None:
    used = {*FIELDS, "type", "color"}
    for number, column in enumerate(columns, 1):
        spaced = _HUMP.sub(" ", column.heading[:40]).lower()
        name = "_".join(re.findall(r"[^\W_]+", spaced)) or f"column_{number}"
        while name in used:
            name += "_"
        column.trait = column.role if column.role in ("type", "color") else name
        used.add(column.trait)
