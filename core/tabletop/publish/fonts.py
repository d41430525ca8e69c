"""The fonts that are printed with: ours, a game's own, and the system's for all else."""

from __future__ import annotations

import unicodedata
from functools import cache
from pathlib import Path

from tabletop.extras import require
from tabletop.source.named_files import UnusableArt

SANS = ("FiraGO", "Cascadia Mono", "Noto Sans")
SERIF = "Libertinus Serif"  # it comes inside the typesetter
_OURS = ("figo", "figbo", "figit", "figbi", "cascadia", "notos")  # as the font package calls them
_NO_INK = ("Cf", "Cc", "Zs", "Zl", "Zp")
_BESIDE = ("Bold", "Italic", "BoldItalic")


@cache
def our_fonts() -> dict[str, bytes]:
    return {f"{name}.ttf": require("pymupdf_fonts", "print").myfont(name) for name in _OURS}


def siblings(reference: str) -> list[str]:
    """The files in which a font's bold and italic usually lie."""
    stem, _, suffix = reference.rpartition(".")
    return [f"{stem.removesuffix('-Regular')}-{style}.{suffix}" for style in _BESIDE]


def read_font(path: Path) -> bytes:
    try:
        if (content := path.read_bytes())[:4] in (b"\0\1\0\0", b"OTTO", b"true", b"ttcf"):
            return content
    except OSError:
        raise UnusableArt("cannot be read") from None
    raise UnusableArt("is not a TTF or OTF font")


def unusual_signs(text: str) -> list[str]:
    """The characters that a font may lack."""
    signs = sorted(set(text) - {"\ufe0e", "\ufe0f"})
    return [sign for sign in signs if sign > "\u017f" and unicodedata.category(sign) not in _NO_INK]


def is_right_to_left(text: str) -> bool:
    kinds = map(unicodedata.bidirectional, text)
    return next((kind for kind in kinds if kind in ("L", "R", "AL")), "L") != "L"
