"""Warnings about direction, where format 1 does something that its reader would not expect."""

from __future__ import annotations

from tabletop.errors import Problem
from tabletop.language.lower.builder import Builder


def note_direction_traps(b: Builder) -> None:
    """Add them to `symbols.traps`, once all the rules are read."""
    seen, found = b.directions, []
    if b.symbols.directed:
        return
    if seen.neighbours_outside_turns:
        message = "`next_player` and `previous_player` stay turned round after these turns"
        found += [(span, message, "to end the direction with them") for span in seen.against]
    if seen.asks_several:
        message = "`others` and `everyone` stay clockwise, and players are asked in that order"
        spans = (*seen.against, *seen.reversals)
        found += [(span, message, "to have everything follow the order of play") for span in spans]
    b.symbols.traps += (
        Problem("format-1", span, message, f"write `tabletop: 2` {hint}", "warning")
        for span, message, hint in dict.fromkeys(found)
    )
