"""Spreadsheets that lie outside the folders which the user has pointed at.

A spreadsheet cannot say that it is ours, and a stranger's game can name any on the machine.
"""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from tabletop.errors import Problem
from tabletop.shell_words import quote

SHEET_SUFFIXES = (".csv", ".tsv", ".xlsx", ".ods")
_SHEET = re.compile(rf"(?is)(.*?(?:{'|'.join(map(re.escape, SHEET_SUFFIXES))}))(?:\[(.*)\])?")


def sheet_and_tab(file: str) -> tuple[str, str] | None:
    """The two parts of a span's `cards.xlsx[Spells]`, or None if its file is no spreadsheet."""
    found = _SHEET.fullmatch(file)
    return found and (found[1], found[2] or "")


def outside_sheets(paths: Iterable[Path], beside: Iterable[str]) -> list[Path]:
    """Of these real paths, the spreadsheets that lie outside all the folders that were meant.

    Those are the current folder and that of each file `beside`, with every folder below them.
    """
    sheets = [path for path in paths if path.suffix.lower() in SHEET_SUFFIXES]
    if not sheets:
        return []
    folders = []
    for folder in (os.curdir, *map(os.path.dirname, beside)):
        with suppress(OSError):  # the current folder may have been removed
            folders.append(os.path.realpath(folder))
    return [sheet for sheet in sheets if not any(map(sheet.is_relative_to, folders))]


def without_cells(problems: Iterable[Problem], sheets: Mapping[str, Path]) -> list[Problem]:
    """The problems, with only the place and the kind of each that lies in one of these sheets."""
    return list(dict.fromkeys(_without_cells(problem, sheets) for problem in problems))


def _without_cells(problem: Problem, sheets: Mapping[str, Path]) -> Problem:
    file = problem.span.file  # in a workbook, followed by the name of its tab
    name = next((name for name in sheets if file == name or file.startswith(f"{name}[")), None)
    if name is None:
        return problem
    return replace(
        problem,
        span=replace(problem.span, file=name, width=1, source=""),
        message="a problem in a spreadsheet from outside the game's folder, which is not quoted",
        advice=f"to see it, work in a folder that holds it, or give --cards {quote(sheets[name])}",
    )
