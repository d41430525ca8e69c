"""Telling what a person meant from a key that is held, a double click, or a number mistyped."""

from __future__ import annotations

from collections.abc import Collection

REPEAT = 0.12  # seconds; a key that is held repeats faster than this, and no finger does
FIRST_REPEAT = 0.7  # but its first repeat can take this long
DOUBLE_CLICK = 0.45
TYPING = 1.5  # digits this close together are one number


class Slips:
    """`is_deliberate` says that the person has pointed at something since the last answer."""

    def __init__(self) -> None:
        self.is_deliberate = False
        self._pressed: tuple[object, float] = (None, 0.0)
        self._typed, self._typed_at = "", 0.0

    def is_repeat(self, what: object, at: float, within: float) -> bool:
        """Note a key or a click, and say whether it is only the last one over again."""
        (last, then), self._pressed = self._pressed, (what, at)
        return what == last and at - then < within

    def type(self, character: str, at: float, keys: Collection[str], *, are_values: bool) -> str:
        """What has been typed so far. Of values, 12 is never taken for 1 and then 2."""
        goes_on = any(key != self._typed and key.startswith(self._typed) for key in keys)
        is_same_number = are_values and at - self._typed_at < TYPING and character.isdecimal()
        kept = self._typed if goes_on or (is_same_number and self._typed.isdecimal()) else ""
        self._typed, self._typed_at = kept + character, at
        return self._typed

    def end_of_typing(self) -> str:
        typed, self._typed = self._typed, ""
        return typed
