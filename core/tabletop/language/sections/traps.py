"""Warnings about direction, where format 1 does something that its reader would not expect."""

from __future__ import annotations

from tabletop.language.lower.builder import Builder


def note_direction_traps(b: Builder) -> None:
    """Add them to `symbols.traps`, once all the rules are read."""
    seen = b.directions
    if b.symbols.directed:
        return
    for span in seen.against if seen.neighbours_outside_turns else ():
        message = "`next_player` and `previous_player` stay turned round after these turns"
        b.trap(span, message, "to end the direction with them")
    for span in (*seen.against, *seen.reversals) if seen.asks_several else ():
        message = "`others` and `everyone` stay clockwise, and players are asked in that order"
        b.trap(span, message, "to have everything follow the order of play")
