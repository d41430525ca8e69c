"""Pages with pictures of cards on them. Every output but the card list is made from these."""

from __future__ import annotations

import json
import re
import warnings
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any

from tabletop.card_design import Design
from tabletop.errors import Problem, UsageError
from tabletop.faces import Picture, back, card_of, face
from tabletop.faces.card_sizes import POKER_WIDTH, Extent
from tabletop.faces.rich_text import Run
from tabletop.faces.vector_paths import Box
from tabletop.language.schema.definitions import MAX_CARDS
from tabletop.publish.card_art import art_file
from tabletop.publish.fonts import is_right_to_left
from tabletop.publish.typesetter import Typesetter
from tabletop.source.named_files import UnusableArt

_LEAST_POINTS = 5  # smaller print cannot be read, however small the card
_LONGEST = 4000  # characters: more than fit on any card
_WORD = re.compile(r"[^\s\u0e00-\u0eff\u2e80-\U0010ffff/-]{2,}")  # that a line cannot break
_READERS = 4

Json = dict[str, Any]


def in_print(designs: Sequence[Design]) -> list[Design]:
    """The designs that have copies. Raises `UsageError` if there are none, or far too many."""
    count = sum(design.copies for design in designs)
    if not 0 < count <= MAX_CARDS:
        raise UsageError(f"there are {count} cards: publishing takes 1 to {MAX_CARDS}")
    return [design for design in designs if design.copies > 0]


@dataclass(slots=True)
class Page:
    """`cards` are faces by left, top and number. Other items lie `under` and `over` them."""

    width: float
    height: float
    under: list[Json] = field(default_factory=list)
    cards: list[tuple[float, float, int]] = field(default_factory=list)
    over: list[Json] = field(default_factory=list)


class CardPages:
    """A PDF being put together. Positions are in points from the top left."""

    def __init__(
        self, setter: Typesetter, designs: Iterable[Design] = (), *, low_ink: bool = False
    ) -> None:
        self._setter, self._low_ink, self.pages = setter, low_ink, list[Page]()
        self._faces: list[Json] = []
        self._drawn: dict[object, tuple[int, Picture]] = {}
        self._texts: dict[str, int] = {}  # each different one, as JSON
        self._said: list[tuple[Design, int, str]] = []  # which card has which text
        self._art = {} if low_ink else self._read_art(designs)

    def add_page(self, extent: Extent) -> Page:
        self.pages.append(Page(*extent))
        return self.pages[-1]

    def card(
        self,
        design: Design | None,
        box: Box,
        bleed: float = 0,
        *,
        turned: bool = False,
        square: bool = False,
    ) -> Picture:
        """Put a face on the last page; or if it is `turned`, or None, its back.

        Its ground is spread `bleed` further. With `square`, a disc's fills the corners too.
        """
        x, y, width, height = box
        card, look = card_of(design) if design else None, self._setter.look
        style: Json = {"height": height / width, "low_ink": self._low_ink}
        is_back = turned or design is None
        picture = back(look, of=card, **style) if is_back else None
        key = json.dumps(picture) if is_back else id(design), width, height, bleed
        if key not in self._drawn:
            art = self._art.get(id(design), "")
            if design and card and not picture:
                picture = face(look, card, flavor=design.flavor, art=bool(art), **style)
            assert picture
            self._drawn[key] = len(self._faces), picture
            items = self._items(picture, width, bleed, art, None if is_back else design)
            self._faces.append(
                {
                    "box": (0, 0, width + 2 * bleed, height + 2 * bleed),
                    "ground": picture["ground"],
                    "round": picture["outline"] == "disc" and not square,
                    "items": list(items),
                }
            )
        number, drawn = self._drawn[key]
        self.pages[-1].cards.append((x - bleed, y - bleed, number))
        return drawn

    def drawing(self, paths: Iterable[Json], box: Box, scale: float = 1) -> Json:
        """An item for a picture's paths. `box` is the part of them to draw, in points."""
        shapes, view = [], " ".join(str(round(length / scale, 5)) for length in box)
        for number, path in enumerate(paths):
            clip = f' clip-path="url(#c{number})"' * bool(path.get("clip"))
            if clip:
                shapes.append(f'<clipPath id="c{number}"><path d="{path["clip"]}"/></clipPath>')
            paint = f'fill="{path.get("fill") or "none"}" stroke="{path.get("stroke") or "none"}"'
            shapes.append(
                f'<path d="{path["d"]}" {paint} stroke-width="{path.get("pen", 0)}"{clip}/>'
            )
        svg = (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{box[2]}" height="{box[3]}"'
            f' viewBox="{view}" stroke-linecap="round" stroke-linejoin="round">'
            f"{''.join(shapes)}</svg>"
        )
        file = self._setter.keep(svg.encode(), "svg")
        return {"file": file, "box": (0, 0, *box[2:]), "fit": "stretch"}

    def label(self, text: str, box: Box, size: float, color: str, align: str = "left") -> Json:
        """An item for a heading or a footer, which may be cut short without a warning."""
        item = {"text": text, "size": size, "min_size": 0, "color": color, "align": align}
        return self._text(item, box, 1)

    def finish(
        self, title: str, *, duplex: bool | None = None
    ) -> tuple[bytes, tuple[Problem, ...]]:
        """Return the PDF, and each warning once."""
        texts = [json.loads(text) for text in self._texts]
        for text, (size, count) in zip(
            texts, self._setter.ask("fit.typ", texts, "<fits>"), strict=True
        ):
            text |= {"size": size, "count": count}
        self._check(texts)
        pages = [{key: getattr(page, key) for key in Page.__slots__} for page in self.pages]
        data = {"title": title, "texts": texts, "faces": self._faces, "pages": pages}
        pdf = self._setter.pdf("pages.typ", data, duplex=duplex)
        return pdf, tuple(dict.fromkeys(self._setter.warnings))

    def _check(self, texts: list[Json]) -> None:
        """Warn of anything in a card's text that will not be printed as it was written."""
        for design, number, text in self._said:
            if 0 <= texts[number]["count"] < texts[number]["length"]:
                start = " ".join(text.split())[:24]
                warn(
                    self._setter, design, f'"{start}…" does not fit, and is cut short', "shorten it"
                )
        check_signs(self._setter, [(design, text) for design, _, text in self._said])

    def _read_art(self, designs: Iterable[Design]) -> dict[int, str]:
        def read(design: Design) -> tuple[str, list[str]] | UnusableArt:
            try:
                return self._setter.take_picture(art_file(design), keeps_alpha=False)
            except UnusableArt as fault:
                return fault

        wanted = [design for design in designs if design.art]
        different = {(design.span.file, design.art): design for design in wanted}
        with warnings.catch_warnings(action="ignore"), ThreadPoolExecutor(_READERS) as pool:
            results = dict(zip(different, pool.map(read, different.values()), strict=True))
        found = {}
        for design in wanted:
            if isinstance(result := results[design.span.file, design.art], UnusableArt):
                message = f'its art "{design.art}" {result}'
                warn(self._setter, design, message, "it is printed without art")
            else:
                found[id(design)] = result[0]
                self._setter.warn_of_dropped(design.span, design.art, result[1])
        return found

    def _items(
        self, picture: Picture, scale: float, bleed: float, art: str, design: Design | None
    ) -> Iterator[Json]:
        whole = (-bleed, -bleed, scale + 2 * bleed, scale * picture["height"] + 2 * bleed)
        for kind, alike in groupby(picture["items"], lambda item: item["kind"]):
            if kind == "path":
                yield self.drawing(alike, whole, scale)
                continue
            for item in alike:
                x, y, width, height = (length * scale for length in item["box"])
                box = (x + bleed, y + bleed, width, height)
                if kind == "text":
                    yield (text := self._text(item, box, scale))
                    self._said += [(design, text["text"], item["text"])] if design else []
                elif file := art if kind == "art" else self._setter.picture(item["source"]):
                    shape = self._setter.shapes.get(file)
                    yield {
                        "file": file,
                        "box": box,
                        "fit": item.get("fit", "cover"),
                        "shape": shape,
                    }

    def _text(self, item: Json, box: Box, scale: float) -> Json:
        runs, room = [], _LONGEST
        for run in self._setter.runs(item.get("runs") or [Run(item["text"])._asdict()]):
            runs += [run | {"text": run["text"][:room]}] * (room > 0)
            room -= len(run["text"])
        words = {word for run in runs if not run["icon"] for word in _WORD.findall(run["text"])}
        text = {
            "runs": runs,
            "length": sum(1 if run["icon"] else len(run["text"]) for run in runs),
            "longest": sorted(words, key=lambda word: (-len(word), word))[:3],
            "rtl": is_right_to_left(item["text"]),
            "font": self._setter.font(item.get("font", "")),
            "width": round(box[2], 2),
            "height": round(box[3], 2),
            "size": item["size"] * scale,
            "least": max(item["min_size"] * min(scale, POKER_WIDTH), _LEAST_POINTS),
            **{key: item.get(key, False) for key in ("bold", "italic")},
        }
        number = self._texts.setdefault(json.dumps(text), len(self._texts))
        place = {key: item.get(key, False) for key in ("color", "align", "turned", "top")}
        return {"text": number, "box": box, **place}


def warn(setter: Typesetter, design: Design, message: str, hint: str = "") -> None:
    """Add a warning that names the card."""
    setter.warn(design.span, f'"{design.name or design.text[:24]}": {message}', hint)


def check_signs(setter: Typesetter, texts: Sequence[tuple[Design, str]]) -> None:
    lacking = setter.missing("".join(text for _, text in texts))
    for design, text in texts if lacking else ():
        if signs := [sign for sign in dict.fromkeys(text) if sign in lacking][:6]:
            names = ", ".join(f"{sign} (U+{ord(sign):04X})" for sign in signs)
            hint = "install a font that has them, such as one of Noto, or name one in `fonts`"
            warn(setter, design, f"the fonts have no {names}", hint)
