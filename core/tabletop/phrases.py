"""Small pieces of English: counts, articles and signs.

Private: any release can change it.
"""

from __future__ import annotations

import re


def counted(count: int, noun: str) -> str:
    """As in "1 game" and "1,000 games"."""
    return f"{count:,} {noun}{'s' * (count != 1)}"


def styled(value: str | int, style: str) -> str:
    """Fill one blank: `+` signs a number, `a` adds the article, `'s` owns, `card|cards` counts."""
    if isinstance(value, int) and style == "+":
        return f"{value:+}"
    if isinstance(value, int) and "|" in style:
        return f"{value} {style.split('|')[abs(value) != 1]}"
    if style == "'s":
        return "your" if value == "you" else f"{value}'s"
    if style == "a":
        return f"{'an' if re.match(r'(?i)[aeiou]|8|1[18]$', str(value)) else 'a'} {value}"
    return str(value)
