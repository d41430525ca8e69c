"""The tabs of a file of any kind, and which of them hold cards."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

from tabletop.errors import Problem, Span
from tabletop.phrases import listed
from tabletop.sheets.csv_files import read_delimited
from tabletop.sheets.grid import Tab, remark
from tabletop.sheets.headings import fold
from tabletop.sheets.ods_files import MIME_TYPE, read_open_document
from tabletop.sheets.xlsx_files import SETTINGS_SHEET, read_workbook
from tabletop.source.text_files import read_bytes


def read_tabs(path: Path, name: str, remarks: list[Problem]) -> list[Tab]:
    """A CSV file has one tab, with no title."""
    content = read_bytes(path, name)
    if content.startswith(b"PK") and (MIME_TYPE in content[:200] or path.suffix.lower() == ".ods"):
        return read_open_document(content, name)
    is_packed = content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))
    if is_packed or path.suffix.lower() in (".xlsx", ".ods"):
        return read_workbook(content, name)
    grid = read_delimited(content, name, remarks)
    return [Tab("", grid, lambda: grid)]


def settings_tab(tabs: list[Tab]) -> Tab | None:
    return next((tab for tab in tabs if fold(tab.title) == fold(SETTINGS_SHEET)), None)


def chosen_tabs(
    tabs: list[Tab], has_cards: Callable[[Tab], bool], name: str, remarks: list[Problem]
) -> list[Tab]:
    """The visible tabs of cards. Those of cards that are hidden are remarked on."""
    found = [tab for tab in tabs if has_cards(tab)]
    shown = [tab for tab in found if not tab.is_hidden]
    if shown and (hidden := [tab for tab in found if tab.is_hidden]):
        remarks.append(left_out(hidden, name, "hidden", "unhide a tab to use its cards"))
    return shown or found[:1]


def left_out(tabs: list[Tab], name: str, reason: str, hint: str) -> Problem:
    titles = listed([f'"{tab.title}"' for tab in tabs[:10]])
    subject = f"the tabs {titles} are" if tabs[1:] else f"the tab {titles} is"
    return remark(Span(name), f"{subject} left out: {reason}", hint)
