"""The pieces of a page that fetches nothing. Every name and text goes through `text`."""

from __future__ import annotations

import base64
import hashlib
from collections.abc import Iterable, Sequence
from html import escape
from importlib.resources import files
from typing import NamedTuple

from tabletop.errors import printable
from tabletop.lab.plain_data import Json
from tabletop.lab.reports.columns import Column

FINDINGS_IN_VIEW = 5


class Item(NamedTuple):
    """A finding or a change. `tone` is a CSS class, and `more` is HTML."""

    tone: str
    tag: str
    text: str
    more: str = ""


def text(words: object) -> str:
    return escape(printable(str(words)))


def page(title: str, subtitle: str, body: str) -> str:
    style, script = (
        files("tabletop.lab.reports").joinpath(f"html_page.{kind}").read_text("utf-8")
        for kind in ("css", "js")
    )
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    policy = (
        "default-src 'none'; img-src data:; style-src 'unsafe-inline'; "
        f"script-src 'sha256-{digest}'"
    )
    return (
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">'
        f"<title>{text(title)}</title><style>{style}</style></head>\n<body><main>"
        f"<header><h1>{text(title)}</h1><p>{text(subtitle)}</p></header>\n{body}"
        f"</main><script>{script}</script></body></html>\n"
    )


def section(title: str, about: str, content: str) -> str:
    if not content:
        return ""
    about = about and f'<p class="about">{text(about)}</p>'
    return f"<section><h2>{title}</h2>{about}{content}</section>\n"


def headline(verdict: str, found: Sequence[Item], doubted: bool = False) -> str:
    items = [
        f'<li class="{tone}"><b>{tag}</b><div><span>{text(words)}</span>{more}</div></li>'
        for tone, tag, words, more in found
    ]
    listed = f"<ol>{''.join(items[:FINDINGS_IN_VIEW])}</ol>" if items else ""
    if rest := items[FINDINGS_IN_VIEW:]:
        listed += f"<details><summary>{len(rest)} more</summary><ol>{''.join(rest)}</ol></details>"
    heading = f"<h2>{text(verdict)}</h2>"
    return f'<section class="findings{" doubted" * doubted}">{heading}{listed}</section>\n'


def bullets(lines: Iterable[str]) -> str:
    items = "".join(f"<li>{text(line)}</li>" for line in lines)
    return items and f"<ul>{items}</ul>"


def side_by_side(drawn: Sequence[str]) -> str:
    return f'<div class="plots">{"".join(drawn)}</div>' if drawn else ""


def captioned(caption: str, plot: str) -> str:
    return f"<figure><figcaption>{caption}</figcaption>{plot}</figure>"


def table(headings: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    if not rows:
        return ""
    head = "".join(f'<th scope="col"><button>{heading}</button></th>' for heading in headings)
    body = "".join(f"<tr>{''.join(row)}</tr>\n" for row in rows)
    return f'<div class="table"><table><thead><tr>{head}</thead><tbody>{body}</tbody></table></div>'


def name_cell(name: str, about: str = "", face: bytes | None = None) -> str:
    """A `face` is a JPEG."""
    source = base64.b64encode(face or b"").decode()
    picture = f'<img class="face" alt="" src="data:image/jpeg;base64,{source}">' * bool(face)
    words = f"{text(name)}<small>{text(about)}</small>"
    return f'<th scope="row" data-key="{text(name)}">{picture}{words}</th>'


def cell(value: int | str, key: float | None = None) -> str:
    return f'<td data-key="{text(value if key is None else key)}">{text(value)}</td>'


def figure_cell(column: Column, figure: Json | None) -> str:
    if figure is None:
        return '<td data-key="">–</td>'
    shown = f"{column.value(figure)}<small>{column.interval(figure)}</small>"
    way = "up" if figure["low"] > 0 else "down" if figure["high"] < 0 else ""
    shade = f' class="{way}"' if way and column.is_shaded else ""
    return f'<td data-key="{figure["value"]}"{shade}>{shown}</td>'


def figure_cells(shown: Sequence[Column], row: Json) -> list[str]:
    return [figure_cell(column, row[column.key]) for column in shown]
