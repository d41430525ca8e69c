"""Which row holds the headings, and what each of them means."""

from __future__ import annotations

import difflib
import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass

SETTINGS = "file settings"
MORE = "more"
FIELDS = (
    *("name", "copies", "ability", "text", "flavor", "art", "tags", "every", "where", "notes"),
    *(MORE, SETTINGS),
)
TITLE_ROWS = 50

_NOTE = re.compile(r"notes\s*[:.]\s*(.+)", re.IGNORECASE | re.DOTALL)
_SYNONYMS = {
    "card": "name",
    "cardname": "name",
    "quantity": "copies",
    "qty": "copies",
    "abilities": "ability",
    "flavortext": "flavor",
    "tag": "tags",
    "note": "notes",
}


@dataclass(frozen=True, slots=True)
class Heading:
    """The key that a column fills: in the card, or if it is a `note`, in the card's notes."""

    key: str
    note: bool = False


def fold(text: str) -> str:
    """Drop the differences of case, spacing and spelling between two ways to write a name."""
    return re.sub(r"[\W_]+", "", text.casefold()).replace("colour", "color").replace("vour", "vor")


_FIELDS = {fold(key): key for key in FIELDS}


def find_headings(rows: Sequence[Sequence[str]]) -> int | None:
    """Return the index of the row of headings: the first that says "name" and is not a title."""
    alone = None
    for index, row in enumerate(rows[:TITLE_ROWS]):
        words = [fold(cell) for cell in row[:1000] if 0 < len(cell) < 100]
        if any(_SYNONYMS.get(word, word) == "name" for word in words):
            if len(words) > 1:
                return index
            alone = index if alone is None else alone
    return alone


def misspelt(text: str, absent: Collection[str]) -> str | None:
    """The absent column that an unknown heading was most likely meant to be."""
    known = {fold(key): key for key in absent}
    close = difflib.get_close_matches(fold(text[:100]), known, n=1, cutoff=0.8)
    return known[close[0]] if close and not _NOTE.fullmatch(text) else None


def read_headings(row: Sequence[str], traits: Collection[str], closed: bool) -> list[Heading]:
    """Interpret a row of headings. Unknown ones are notes if `traits` is `closed`, else traits."""
    known = {fold(trait): trait for trait in traits} | _FIELDS
    taken = {known.get(fold(text)) for text in row}
    known = {word: key for word, key in _SYNONYMS.items() if key not in taken} | known
    headings = []
    for number, text in enumerate(row, 1):
        if note := _NOTE.fullmatch(text):
            headings.append(Heading(note[1], note=True))
        elif key := text if text in traits else known.get(fold(text)):
            headings.append(Heading(key))
        elif closed or not fold(text):
            headings.append(Heading(text or f"column {number}", note=True))
        else:
            key = re.sub(r"[\s-]+", "_", text.lower()).replace("colour", "color")
            headings.append(Heading(key))
    return headings
