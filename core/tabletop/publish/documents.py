"""Running text on paper, as in a card list or a rules sheet."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import closing
from typing import NamedTuple

from tabletop.extras import require
from tabletop.faces.card_sizes import Extent
from tabletop.faces.rich_text import Run, in_words
from tabletop.publish.fonts import is_right_to_left
from tabletop.publish.typesetter import Typesetter


class Entry(NamedTuple):
    """A paragraph, set in by its `depth`, and after a dot if it has a `color`."""

    runs: Sequence[Run]
    heading: bool = False
    color: str = ""
    depth: int = 0


def document(
    setter: Typesetter, title: str, entries: Sequence[Entry], page: Extent, columns: int, size: int
) -> bytes:
    spelt = [
        entry._asdict()
        | {"runs": setter.runs(run._asdict() for run in entry.runs)}
        | {"rtl": is_right_to_left(in_words(entry.runs))}
        for entry in entries
    ]
    data = {"title": title, "entries": spelt, "width": page[0], "height": page[1]}
    data |= {"columns": columns, "size": size, "font": setter.font()}
    return setter.pdf("document.typ", data)


def page_count(pdf: bytes) -> int:
    with closing(require("pypdfium2", "print").PdfDocument(pdf)) as opened:
        return len(opened)
