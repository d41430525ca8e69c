"""Finding a square of a grid with the arrow keys, or by typing its name."""

from __future__ import annotations

from collections.abc import Sequence

from tabletop.present.squares import Square
from tabletop_cli.terminal.full_screen.scene import Focusable

_WAYS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


def _square(focusable: Focusable) -> Square | None:
    return focusable.item.square if focusable.item else None


def beside(focusables: Sequence[Focusable], start: Focusable, key: str) -> Focusable | None:
    """The next square that way in the same grid. Up and down keep to a column if they can."""
    if (here := _square(start)) is None or key not in _WAYS:
        return None
    across, down = _WAYS[key]
    ahead = [
        ((abs(s.y - here.y), s.column != here.column, abs(s.x - here.x)), at)
        for at, each in enumerate(focusables)
        if (s := _square(each)) and each.zone_model is start.zone_model
        if (s.y - here.y) * down > 0 or (s.y == here.y and (s.x - here.x) * across > 0)
    ]
    return focusables[min(ahead)[1]] if ahead else None


def typable(focusables: Sequence[Focusable]) -> dict[str, list[Focusable]]:
    """The squares of each grid in which something can be chosen, by name; choices first."""
    found: dict[str, list[Focusable]] = {}
    for each in sorted(focusables, key=lambda each: not each.moves):
        if (square := _square(each)) and each.zone_model and each.zone_model.wanted:
            found.setdefault(square.name, []).append(each)
    return found
