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

# What other tools and languages call a field. It counts if a sheet has no usual heading for it.
_OTHER_NAMES = {
    "name": "title cardtitle nom nombre nome naam nazwa titel titre titulo título titolo имя "
    "название 名称 名稱 名字 卡名 名前 カード名 이름",
    "copies": "count cardcount numberofcopies numcopies noofcopies copy anzahl cantidad quantité "
    "quantità quantidade количество 数量 數量 枚数",
    "text": "description desc effect effects rules rulestext ruletext cardtext effecttext "
    "abilitytext body beschreibung descripción descrizione descrição effetto effet efecto texte "
    "texto testo opis описание текст 效果 描述 効果",
    "flavor": "lore quote fluff",
}
OTHER_NAMES = {word: key for key, words in _OTHER_NAMES.items() for word in words.split()}


@dataclass(frozen=True, slots=True)
class Heading:
    """The key that a column fills: in the card, or if it is a `note`, in the card's notes."""

    key: str
    note: bool = False


def fold(text: str) -> str:
    """Drop the differences of case, spacing and spelling between two ways to write a name."""
    return re.sub(r"[\W_]+", "", text.casefold()).replace("colour", "color").replace("vour", "vor")


_FIELDS = {fold(key): key for key in FIELDS}


def field_called(heading: str) -> str | None:
    """The field that a heading stands for, by any name."""
    word = fold(heading[:100])
    return _FIELDS.get(word) or _SYNONYMS.get(word) or OTHER_NAMES.get(word)


def find_headings(rows: Sequence[Sequence[str]], names: Collection[str] = ()) -> int | None:
    """Return the index of the row of headings: the first that says "name" and is not a title.

    Failing that, it is the first with another word for it, or with one of these folded `names`.
    """
    usual = _first_with({"name", *names, *(w for w in _SYNONYMS if _SYNONYMS[w] == "name")}, rows)
    return _first_with(set(_OTHER_NAMES["name"].split()), rows) if usual is None else usual


def _first_with(names: set[str], rows: Sequence[Sequence[str]]) -> int | None:
    alone = None
    for index, row in enumerate(rows[:TITLE_ROWS]):
        words = [fold(cell) for cell in row[:1000] if 0 < len(cell) < 100]
        if names.intersection(words):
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
