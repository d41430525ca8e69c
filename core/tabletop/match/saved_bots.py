"""How long a bot may think when a save, and not the person at the keyboard, has set it."""

from __future__ import annotations

from tabletop.bots.registry import name_and_settings

LONGEST = 60  # seconds for a move
# Playouts that need no clock: a few seconds in the slowest bundled game.
UNTIMED = {"search": 100_000, "expert": 5000}
ENDLESS = 10**11  # playouts: over eight hours for a move in the quickest


def _search(seat: str) -> tuple[float | None, float | None]:
    """A searching bot's iterations and seconds. Making the bot refuses any that are no numbers."""
    name, settings = name_and_settings(seat)
    if name.lower() not in UNTIMED:
        return None, None
    iterations, seconds = (settings.get(key) for key in ("iterations", "seconds"))
    return (
        None if isinstance(iterations, str) else iterations,
        None if isinstance(seconds, str) else seconds,
    )


def is_endless(seat: str) -> bool:
    """Whether nobody can have waited for a move of this bot."""
    iterations, seconds = _search(seat)
    return seconds is None and (iterations or 0) > ENDLESS


def limited(seat: str) -> str:
    """The same seat, with a limit of `LONGEST` seconds if its bot might think for longer."""
    iterations, seconds = _search(seat)
    name, settings = name_and_settings(seat)
    if (iterations or 0) <= UNTIMED.get(name.lower(), 0) if seconds is None else seconds <= LONGEST:
        return seat
    pairs = (f"{key}={value}" for key, value in (settings | {"seconds": LONGEST}).items())
    return ":".join([name, *pairs])
