"""How many cells a card takes. It depends on the look alone, so a size never tells a secret."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal

from rich.cells import cell_len

from tabletop.card_design import Design
from tabletop.faces import Look

Size = Literal["large", "medium", "small", "chip"]
SIZES: tuple[Size, ...] = ("large", "medium", "small", "chip")

_TEXT = ((24, 13), (15, 8), (12, 3), (12, 1))
_PIPS = ((15, 11), (9, 7), (5, 3), (4, 1))
_NESTED_PIPS = ((24, 13), (15, 9), (10, 3), (9, 1))
_DISCS = ((28, 15), (18, 10), (10, 5), (7, 1))


def is_round(look: Look) -> bool:
    """Whether cards are drawn as bare symbols. A disc that is all words needs a frame."""
    return look.outline == "disc" and bool(look.symbols)


def cells(look: Look, size: Size) -> tuple[int, int]:
    """The columns and lines of every face, back and gap at this size."""
    if not look.symbols:
        table = _TEXT
    elif is_round(look):
        table = _DISCS
    else:
        (first, *inner) = look.symbols
        table = _PIPS if not inner and first.color in ("", first.shape) else _NESTED_PIPS
    width, height = table[SIZES.index(size)]
    if look.symbols and look.corner and size in ("small", "chip"):
        # The sizes above leave two cells for a card's corner, and none for a disc's.
        width += max(0, min(look.corner_width, 8) - (0 if is_round(look) else 2))
    return width, height


def ladder(look: Look, designs: Sequence[Design]) -> list[tuple[int, int]]:
    """Columns and lines from the least to the most: three of one line, and then ever larger."""
    chip, small, medium, large = (cells(look, size) for size in reversed(SIZES))
    if is_round(look):
        return [chip, chip, chip, small, (12, 7), (14, 8), medium, (22, 12), large]
    if look.symbols:
        between = (small[0] + 2, 5) if small[0] < 8 else small
        return [chip, chip, chip, small, between, medium, large]
    name = min(16, max((cell_len(design.name) for design in designs), default=0))
    lines = [(9, 1), (10, 1), (max(10, name + 4), 1), (max(7, min(12, name + 2)), 3)]
    if any(design.text for design in designs):
        return [*lines, (max(12, name + 2), 3), (14, 8), (19, 8), (20, 9), large]
    return [
        *lines,
        *[(max(9, name + 2), 3)] * (not look.footer),
        (max(11, name + 5), 5),
        (max(14, name + 5), 7),
    ]


def size_for(look: Look, count: int, width: int, height: int, *, labels: int = 0) -> Size:
    """The largest size at which the cards fit in rows, a column apart; else `chip`.

    `labels` is the number of lines that the caller adds to each row.
    """
    for size in SIZES:
        across, down = cells(look, size)
        if (width + 1) // (across + 1) * (height // (down + labels)) >= count:
            return size
    return "chip"
