"""What unquoted text means. YAML would turn `No` into false and `1:30` into 90; we do not."""

from __future__ import annotations

import re

CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")

_WHOLE = re.compile("([-+\u2212\u2013]?)(0|[1-9][0-9]{0,18})(?:\\.0+)?")
_WORDS = {"true": True, "false": False}
_NOTHING = frozenset(("", "~", "null"))


def plain_value(text: str) -> str | int | bool | None:
    """Return the truth, whole number or nothing that the text spells, or else the text itself."""
    if text in _NOTHING:
        return None
    if text[0].isalpha():
        return _WORDS.get(text.lower(), text) if len(text) < 6 else text
    if whole := _WHOLE.fullmatch(text):
        number = int(whole[2]) if whole[1] in "+" else -int(whole[2])
        if -(2**63) <= number < 2**63:
            return number
    return text
