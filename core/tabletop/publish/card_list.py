"""The whole set on one page, to keep beside the table."""

from __future__ import annotations

from collections.abc import Sequence

from tabletop.card_design import Design
from tabletop.faces import Look, card_of, spoken
from tabletop.faces.card_content import lines_of, parts_of, written
from tabletop.faces.rich_text import Run, in_words, runs_of
from tabletop.publish.card_pages import check_signs, in_print, warn
from tabletop.publish.documents import Entry, document, page_count
from tabletop.publish.output_files import Edition, slug
from tabletop.publish.sizes import paper_size
from tabletop.publish.typesetter import typesetter

# Columns and type size, from the easiest to read to the most that a page can hold.
_SETTINGS = ((2, 10), (2, 9), (2, 8), (3, 8), (3, 7), (3, 6), (4, 6), (4, 5))


def card_list(title: str, look: Look, designs: Sequence[Design], *, paper: str = "a4") -> Edition:
    """Make a PDF that lists every design with its copies, traits and text.

    The type shrinks until it is one page. A set too large for that runs on, with a warning.
    """
    designs, page = in_print(designs), paper_size(paper)
    heading = f"{written(title)} · {sum(design.copies for design in designs)} cards"
    entries = [_entry(look, design) for design in designs]
    hopeful = [
        (across, size) for across, size in _SETTINGS if len(entries) * 1.5 * size < across * page[1]
    ]
    with typesetter(look) as setter:
        for columns, size in hopeful or _SETTINGS[-1:]:
            if page_count(content := document(setter, heading, entries, page, columns, size)) == 1:
                break
        else:
            warn(setter, designs[-1], "the list is too long for one page, and runs on to here")
        check_signs(setter, [(d, in_words(e.runs)) for d, e in zip(designs, entries, strict=True)])
        return Edition({f"{slug(title)}-list.pdf": content}, tuple(dict.fromkeys(setter.warnings)))


def _entry(look: Look, design: Design) -> Entry:
    card = card_of(design)
    parts, text = parts_of(look, card), lines_of(design.text)
    heading = (f"{design.copies} × " if design.copies > 1 else "") + spoken(look, card, text=False)
    runs = [Run("\n"), *(runs_of(text, look.styling) if look.styling else [Run(text)])]
    paint = parts.symbols[0][1] if parts.symbols else parts.paint
    return Entry([Run(heading, bold=True), *runs * bool(text)], color=paint.fill)
