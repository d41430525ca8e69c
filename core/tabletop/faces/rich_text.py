"""The marks in a card's text: **bold**, *italic*, [icon] and keywords. All else is plain text."""

from __future__ import annotations

import html
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from tabletop.errors import printable
from tabletop.faces.icons import folded
from tabletop.faces.styles import Styling

_MARK = re.compile(
    r"\\(?P<escaped>[*_\[{:\\])"
    r"|(?P<newline> ?(?:\\n|<br ?/?>) ?)|(?P<entity>&(?:#\d{1,7}|#x[\da-fA-F]{1,6}|\w{2,10});)"
    r"|(?P<block>(?:</?(?:p|div|ul|ol)>\s?|</li>\s?)+(?:<li>)?|<li>)"
    r"|<(?:b|strong)>(?P<b>[^<]{1,400})</(?:b|strong)>|<(?:i|em)>(?P<i>[^<]{1,400})</(?:i|em)>"
    r"|(?P<idle>(?:</?(?:u|sup|sub|small|big|center|span|font)(?: [^<>]{0,200})?>)+)"
    r"|\*\*(?P<bold>[^\s*](?:[^*]|\*[^*]{1,200}\*(?!\*)){0,400}?)(?<!\s)\*\*"
    r"|(?<![\w*])\*(?P<italic>[^\s*][^*]{0,400}?)(?<![\s\\])\*(?![\w*])"
    r"|(?<!\w)_(?P<i_>[^\s_][^_]{0,400}?)(?<!\s)_(?!\w)"
    r"|@?\[(?P<square>[\w ]{1,30})\]|\{(?P<curly>[\w ]{1,30})\}|:(?P<colon>\w{1,30}):"
)
_ASKED_FOR = re.compile(r"\[(\w[\w ]{0,29})\]|(?<![\w{])\{(\w{1,30})\}|(?<!\w):([^\W\d]\w{0,29}):")
_FOREIGN = re.compile(r"\{\{[^{}]{1,40}\}\}|<<[^<>]{1,40}>>|\\[a-z]{2,20}\{|</[a-z]{1,10}>")
_AMOUNT = re.compile(r"(?<=\d) ([^\W\d]\w{0,30})")


class Run(NamedTuple):
    """A stretch of text. If it is an `icon`, its `text` is the icon's word."""

    text: str
    bold: bool = False
    italic: bool = False
    icon: str = ""


def runs_of(text: str, styling: Styling, like: Run = Run("")) -> list[Run]:  # noqa: B008
    found, at = list[Run](), 0
    for mark in _MARK.finditer(text):
        kind = mark.lastgroup or ""
        if kind in ("bold", "italic", "b", "i", "i_"):
            style = Run("", like.bold or kind[0] == "b", like.italic or kind[0] == "i")
            inner = runs_of(mark[kind], styling, style)
        elif kind in ("escaped", "newline", "entity", "idle", "block"):
            inner = [like._replace(text=_plain_text_for(mark))]
        elif source := styling.icon(mark[kind]):
            inner = [Run(mark[kind].replace("_", " "), icon=source)]
        else:
            continue
        found += *_unmarked(text[at : mark.start()], styling, like), *(r for r in inner if r.text)
        at = mark.end()
    return [*found, *_unmarked(text[at:], styling, like)]


def _plain_text_for(mark: re.Match[str]) -> str:
    before = mark.string[mark.start() - 1 : mark.start()]
    after = mark.string[mark.end() : mark.end() + 1]
    if mark["entity"]:
        return printable(html.unescape(mark[0]))
    if mark["idle"]:
        return " " * (before.islower() and after.isupper())
    if mark["block"]:
        return "\n" * bool(before.strip("\n") and after) + "• " * mark[0].endswith("<li>")
    return mark["escaped"] or "\n"


def unknown_icons(text: str, styling: Styling) -> list[str]:
    """The words that are marked as icons, and are none."""
    words = (
        "".join(found)
        for run in runs_of(re.sub(r"\\[\[{:]", "", text), styling)
        for found in _ASKED_FOR.findall(run.text)
    )
    return [word for word in words if not word.isdecimal()]


def foreign_mark(text: str, styling: Styling) -> str:
    """The first thing in a text that is a mark for some other program, if there is any."""
    is_likely = _FOREIGN.search(text)
    found = is_likely and _FOREIGN.search("".join(run.text for run in runs_of(text, styling)))
    return found[0] if found else ""


def _unmarked(text: str, styling: Styling, like: Run) -> Iterator[Run]:
    """The word of one of the game's own icons is that icon, after a number."""
    at = 0
    for amount in _AMOUNT.finditer(text) if styling.icons else ():
        if {word := folded(amount[1]), word.removesuffix("s")} & styling.icons.keys():
            yield from _with_keywords(text[at : amount.start()], styling, like)
            yield Run(amount[1], icon=styling.icon(word))
            at = amount.end()
    yield from _with_keywords(text[at:], styling, like)


def _with_keywords(text: str, styling: Styling, like: Run) -> Iterator[Run]:
    pieces = _keywords(styling.keywords).split(text) if styling.keywords else [text]
    for number, piece in enumerate(pieces):
        if piece:
            yield like._replace(text=piece, bold=like.bold or number % 2 == 1)


@lru_cache(maxsize=8)
def _keywords(words: tuple[str, ...]) -> re.Pattern[str]:
    either = "|".join(map(re.escape, sorted(filter(None, words), key=len, reverse=True)))
    return re.compile(rf"(?<![a-zA-Z])({either or '(?!)'})(?![a-zA-Z])", re.IGNORECASE)


def in_words(runs: Iterable[Run]) -> str:
    """The text with each icon as its word, set off from its neighbours."""
    said, after_icon = "", False
    for run in runs:
        touches = (run.icon or after_icon) and said[-1:].isalnum() and run.text[:1].isalnum()
        said, after_icon = said + " " * bool(touches) + run.text, bool(run.icon)
    return said
