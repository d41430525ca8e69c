"""A short key for how a card comes out, which changes just when its print would."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

from tabletop.card_design import Design
from tabletop.faces import Look, Picture, back, card_of, face
from tabletop.faces.card_content import style_of
from tabletop.publish.card_art import art_file, file_of
from tabletop.source.named_files import UnusableArt


def sources_in(picture: Picture) -> Iterator[str]:
    """The icons, pictures and fonts that a picture names."""
    for item in picture["items"]:
        named = (item.get("source"), item.get("font"), *(r["icon"] for r in item.get("runs", ())))
        yield from filter(None, named)


def content_of(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


class Appearances:
    """A file is told from its earlier self by its `stamp`. `settings` are those of the print."""

    def __init__(
        self, look: Look, settings: object, stamp: Callable[[Path], object] = content_of
    ) -> None:
        self._look, self._settings, self._stamp = look, settings, stamp
        self._stamps: dict[object, object] = {}

    def of(self, design: Design, *, front: bool, behind: bool) -> str:
        look, card = self._look, card_of(design)
        pictures = [face(look, card, flavor=design.flavor, art=bool(design.art))] * front
        pictures += [back(look, of=card)] if behind else []
        sources = sorted({source for picture in pictures for source in sources_in(picture)})
        files = [self._file(source, partial(file_of, look, source)) for source in sources]
        art = (
            front
            and design.art
            and self._file((design.span.file, design.art), partial(art_file, design))
        )
        drawn = [picture | {"label": ""} for picture in pictures]
        text = json.dumps([drawn, files, art, style_of(look, card).size, self._settings])
        return hashlib.sha256(text.encode()).hexdigest()[:20]

    def _file(self, key: object, find: Callable[[], Path]) -> object:
        if key not in self._stamps:
            self._stamps[key] = None
            with suppress(UnusableArt, OSError):
                self._stamps[key] = self._stamp(find())
        return self._stamps[key]
