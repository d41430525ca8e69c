"""How many cells a card takes. It depends on the look alone, so a size never tells a secret."""

from __future__ import annotations

from typing import Literal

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


def ladder(look: Look) -> list[tuple[int, int]]:
    """Columns and lines from the least to the most: the four sizes and some steps between."""
    chip, small, medium, large = (cells(look, size) for size in reversed(SIZES))
    if not look.symbols:
        return [(9, 1), (10, 1), (14, 1), small, (14, 8), (18, 9), large]
    if is_round(look):
        return [chip, chip, chip, small, (14, 8), medium, (22, 12), large]
    between = (small[0] + 2, 5) if small[0] < 8 else small
    return [chip, chip, chip, small, between, medium, large]


def size_for(look: Look, count: int, width: int, height: int, *, labels: int = 0) -> Size:
    """The largest size at which the cards fit in rows, a column apart; else `chip`.

    `labels` is the number of lines that the caller adds to each row.
    """
    for size in SIZES:
        across, down = cells(look, size)
        if (width + 1) // (across + 1) * (height // (down + labels)) >= count:
            return size
    return "chip"
