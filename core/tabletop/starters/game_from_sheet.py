"""A first ruleset around a designer's sheet, which stays the one place for the cards."""

from __future__ import annotations

import re
import shutil
import tempfile
from pathlib import Path
from typing import Any

from tabletop.any_sheet.columns import TRAIT_ROLES, Column
from tabletop.any_sheet.first_look import look_data, values_of
from tabletop.any_sheet.reading import Sheet
from tabletop.card_design import Design
from tabletop.checking.cards_to_print import title_of
from tabletop.errors import LoadError, Problem, Span
from tabletop.faces import icons
from tabletop.loading import load
from tabletop.sheets import write_sheet
from tabletop.sheets.headings import read_headings
from tabletop.sheets.yaml_writer import dump_flow
from tabletop.source.references import reference_to
from tabletop.starters.new_files import filled

_WHOLE = re.compile(r"-?\d+")


def ruleset_for(sheet: Sheet, source: Path, path: Path, *, is_copy: bool = False) -> str:
    """The ruleset's text. A sheet that `is_copy` has our own headings."""
    traits = [column for column in sheet.columns if column.role in TRAIT_ROLES]
    kinds = {column.trait: _kind(sheet, column) for column in traits if column.role != "type"}
    types = values_of(sheet, "type") if all("type" in d.traits for d in sheet.designs) else ()
    if not types and any(column.role == "type" for column in traits):
        kinds["type"] = {"values": list(values_of(sheet, "type")), "default": "none"}
    own = {kind: {name: kinds[name] for name in kinds if _has(sheet, kind, name)} for kind in types}
    shared = {name: kind for name, kind in kinds.items() if all(name in own[t] for t in types)}
    for kind, its in own.items():
        cards = [design for design in sheet.designs if design.traits["type"] == kind]
        whole = [k for k in its if _is_number(its[k]) and all(k in one.traits for one in cards)]
        its |= dict.fromkeys(whole, "number")
        own[kind] = {name: value for name, value in its.items() if name not in shared}
    numbers = [name for name in kinds if _is_number(kinds[name]) and name.isidentifier()]
    points = next((name for name in numbers if icons.built_in(name) == "icon:star"), None)
    sections = {
        "columns": {} if is_copy else _headings(sheet, [*kinds, "type"]),
        "traits": shared,
        "types": own,
    }
    return filled(
        "game-from-sheet.yaml",
        path,
        cards=dump_flow(reference_to(source, path.parent)),
        sections="".join(_section(key, entries) for key, entries in sections.items() if entries),
        look=_section("look", look_data(sheet, title_of(path))),
        score=f"Points: sum(tableau.{points})" if points else "Cards played: count(tableau)",
    )


def first_mistake(sheet: Sheet, source: Path) -> Problem | None:
    """Why the sheet cannot serve as it is, if it cannot."""
    if sheet.oddity:
        return Problem("spreadsheet", Span(""), sheet.oddity)
    with tempfile.TemporaryDirectory() as folder:
        trial, copy = Path(folder, "trial.yaml"), Path(shutil.copy(source, folder))
        trial.write_text(ruleset_for(sheet, copy, trial), "utf-8")
        try:
            if len(load(trial).cards) != len(sheet.designs):
                return Problem("spreadsheet", Span(""), "a game would find other rows in it")
        except LoadError as error:
            return error.problems[0]
    return None


def write_tidy_copy(sheet: Sheet, path: Path) -> None:
    """Write the cards under our own headings, each with a name that no other has."""
    cards, seen = [], set[str]()
    for number, design in enumerate(sheet.designs, 1):
        name = " ".join((design.name or design.text[:40] or "Card").split())[:180]
        name = f"{name} ({number})" if name.casefold() in seen else name
        seen.add(name.casefold())
        cards.append({"name": name, **_fields(design)})
    write_sheet({"cards": cards}, path)


def _fields(design: Design) -> dict[str, Any]:
    fields = {**design.traits, "copies": design.copies}
    fields |= {key: getattr(design, key) for key in ("text", "flavor", "art", "notes")}
    return {
        key: int(value) if isinstance(value, str) and _WHOLE.fullmatch(value) else value
        for key, value in fields.items()
        if value not in ("", {})
    }


def _kind(sheet: Sheet, column: Column) -> Any:
    if column.role == "flag" and all(cell.lower() in ("true", "false") for cell in column.cells):
        return "truth"
    is_everywhere = (
        all(column.trait in one.traits for one in sheet.designs) and not column.is_mostly_zero
    )
    if column.role == "color" or column.is_a_title:
        words = list(values_of(sheet, column.trait))
        return words if is_everywhere else {"values": words, "default": "none"}
    if all(map(_WHOLE.fullmatch, column.cells)):
        return "number" if is_everywhere else {"values": "number", "default": "none"}
    return "text"


def _is_number(kind: Any) -> bool:
    return bool((kind["values"] if isinstance(kind, dict) else kind) == "number")


def _has(sheet: Sheet, kind: str, trait: str) -> bool:
    is_hidden = any(column.trait == trait and column.is_mostly_zero for column in sheet.columns)
    return is_hidden or any(d.traits["type"] == kind and trait in d.traits for d in sheet.designs)


def _headings(sheet: Sheet, traits: list[str]) -> dict[str, str]:
    """The name's heading, and those that would not be read as they were taken."""
    found = {}
    for column in (column for column in sheet.columns if column.role and not column.is_a_title):
        meant = column.trait or ("notes" if column.role == "out" else str(column.role))
        (read,) = read_headings([column.heading], traits, closed=True)
        if meant == "name" or read.note or read.key != meant:
            found[column.heading] = meant
    return found


def _section(key: str, entries: dict[str, Any]) -> str:
    lines = [f"{key}:"]
    for name, value in entries.items():
        if len(line := f"  {dump_flow(name)}: {dump_flow(value)}") > 100 and isinstance(
            value, dict
        ):
            line = "\n  ".join(f"  {_section(dump_flow(name), value)}".splitlines())
        lines.append(line)
    return "\n".join([*lines, ""])
