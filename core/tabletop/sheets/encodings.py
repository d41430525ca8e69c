"""Which legacy encoding a file is in. A guess is never certain, so the caller says what it was."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import partial
from itertools import islice

_SAMPLE = 500  # words
_PUNCTUATION = "‘’“”„–—…•€£¥°×÷±·«»¿¡§©®™½¼¾\xa0"


def _latin(letters: str, text: str) -> float:
    """Accented letters are a language's own, and stand among plain ones."""
    runs = re.findall(r"[^\x00-\x7f]+", text)
    is_usual = (letters + _PUNCTUATION).__contains__
    good = sum(sum(map(is_usual, run.lower())) for run in runs if len(run) < 4 or run[0] == run[1])
    good -= sum(sign.isupper() for sign in re.findall(r"(?<=[a-z])[^\x00-\x7f]", text))
    return good / max(1, sum(map(len, runs)))


def _alphabet(commonest: str, text: str) -> float:
    """Its words have no Latin letters, and about seven in ten letters are its commonest."""
    words = re.findall(r"[^\W\d_]+", text.lower())
    letters = "".join(w for w in words if len(w) > 1 and not re.search("[a-z]", w))
    share = sum(map(commonest.__contains__, letters)) / max(
        1, len(re.findall(r"[^\x00-\x7f]", text))
    )
    return min(0.98, share + 0.2)


def _ideographs(encoding: str, everyday: bytes, text: str) -> float:
    """Its characters are from the everyday part of the set, and not single ones among letters."""
    runs = re.findall(r"[^\x00-\x7f]+", text)
    signs = "".join(run for run in runs if len(run) > 1 or not re.search(f"[a-z]{run}", text[:999]))
    codes = (sign.encode(encoding, "replace") for sign in signs)
    good = sum(len(code) == 2 and code[0] in everyday for code in codes)
    return 0.99 * good / max(1, sum(map(len, runs)))


def _leads(*ranges: tuple[int, int]) -> bytes:
    return bytes(lead for first, last in ranges for lead in range(first, last + 1))


# Of equally likely ones, the first is taken.
_KNOWN: dict[str, tuple[str, Callable[[str], float]]] = {
    "cp1252": ("Windows-1252", partial(_latin, "àáâãäåæçèéêëìíîïñòóôõöøùúûüÿßœºª")),
    "cp1250": ("Windows-1250", partial(_latin, "áâäăąćčçďđéěęíîĺľłńňóôöőŕřśšşťţúůüűýźżžß")),
    "cp1254": ("Windows-1254", partial(_latin, "âçğıîöşûüi̇")),
    "cp1257": ("Windows-1257", partial(_latin, "āąäčēėęģīįķļņõöšūųüž")),
    "mac_roman": ("Mac Roman", partial(_latin, "àáâãäåæçèéêëìíîïñòóôõöøùúûüßœ")),
    "cp1251": ("Windows-1251", partial(_alphabet, "оеаинтсрвлкі")),
    "cp1253": ("Windows-1253", partial(_alphabet, "αάοόιίεέτσςνηρ")),
    "cp1255": ("Windows-1255", partial(_alphabet, "יוהלארתבמש")),
    "cp1256": ("Windows-1256", partial(_alphabet, "اليمونرتبة")),
    "cp932": ("Shift JIS", partial(_ideographs, "cp932", _leads((0x81, 0x83), (0x88, 0x98)))),
    "cp949": ("EUC-KR", partial(_ideographs, "cp949", _leads((0xA1, 0xA3), (0xB0, 0xC8)))),
    "gbk": ("GBK", partial(_ideographs, "gbk", _leads((0xA1, 0xA3), (0xB0, 0xD7)))),
    "cp950": ("Big5", partial(_ideographs, "cp950", _leads((0xA1, 0xC6)))),
}


def likeliest(content: bytes) -> tuple[str, str]:
    """The codec for bytes that are not Unicode, and the name by which people know it."""
    words = (found[0] for found in re.finditer(rb"[^\s,;]{1,200}", content))
    sample = b" ".join(islice((word for word in words if not word.isascii()), _SAMPLE))
    best = max(_KNOWN, key=lambda codec: _KNOWN[codec][1](sample.decode(codec, "replace")))
    return best, _KNOWN[best][0]
