"""Typst, shut in a folder that holds only what we put there. All texts reach it as data."""

from __future__ import annotations

import hashlib
import json
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import Any

from tabletop.errors import Problem, Span, TabletopError
from tabletop.extras import require
from tabletop.faces import Look
from tabletop.faces.styles import SERIF
from tabletop.publish import fonts
from tabletop.publish.card_art import file_of, read_picture, read_svg
from tabletop.publish.pdf_updates import Photo, stand_in, with_photos, with_print_settings
from tabletop.source.named_files import UnusableArt, file_beside

_TEMPLATES = Path(__file__).with_name("typesetting")
PIXELS = 1200  # along a picture's longer side: over 300 to the inch on a poker card


@contextmanager
def typesetter(look: Look) -> Iterator[Typesetter]:
    with tempfile.TemporaryDirectory(prefix="tabletop-") as folder:
        yield Typesetter(look, Path(folder))


class Typesetter:
    """Takes in the files that a look names as they are needed, and warns of those it cannot use."""

    def __init__(self, look: Look, folder: Path) -> None:
        self.look, self.warnings = look, list[Problem]()
        self._folder, self._typst = folder, require("typst", "print")
        self._pictures: dict[str, str] = {}
        self._photos: dict[str, Photo] = {}
        self.shapes: dict[str, tuple[int, int]] = {}  # of the photos, by their stand-ins' names
        self._families: dict[str, list[str]] = {SERIF: [fonts.SERIF]}
        shutil.copytree(_TEMPLATES, folder, dirs_exist_ok=True)
        (folder / "fonts").mkdir()
        for name, content in fonts.our_fonts().items():
            (folder / "fonts" / name).write_bytes(content)
        for source in (look.styling.title_font, look.styling.text_font) if look.styling else ():
            if look.styling and source in look.styling.files and source not in self._families:
                self._families[source] = self._take_font(source, look.styling.files[source])

    def warn(self, span: Span, message: str, hint: str = "") -> None:
        self.warnings.append(Problem("printing", span, message, hint, "warning"))

    def font(self, source: str = "") -> list[str]:
        """The families to try in turn. After these, the typesetter tries the system's."""
        return [*self._families.get(source, ()), *fonts.SANS]

    def keep(self, content: bytes, suffix: str) -> str:
        path = self._folder / f"{hashlib.sha256(content).hexdigest()[:24]}.{suffix}"
        if not path.exists():
            path.write_bytes(content)
        return path.name

    def take_picture(self, path: Path, *, keeps_alpha: bool) -> tuple[str, list[str]]:
        """The name by which a template finds it, and the kinds of SVG element left out of it."""
        if path.suffix.lower() != ".svg":
            content, suffix = read_picture(path, PIXELS, keeps_alpha=keeps_alpha)
            if keeps_alpha:
                return self.keep(content, suffix), []
            key, self._photos[key], dot = stand_in(content, self._folder)
            self.shapes[name := self.keep(dot, suffix)] = self._photos[key][1:]
            return name, []
        content, dropped = read_svg(path)
        try:  # one that the typesetter cannot draw would otherwise stop all the cards
            self._typst.compile(
                f'#image("{(name := self.keep(content, "svg"))}")'.encode(),
                root=self._folder,
                font_paths=self._fonts,
            )
        except self._typst.TypstError:
            raise UnusableArt("is not an SVG picture that can be drawn") from None
        return name, dropped

    def picture(self, source: str) -> str:
        """The same for an icon or a picture of the look's, or "" if it cannot be used."""
        if source not in self._pictures:
            span = self.look.styling.files.get(source, Span("")) if self.look.styling else Span("")
            try:
                name, dropped = self.take_picture(file_of(self.look, source), keeps_alpha=True)
                self.warn_of_dropped(span, source, dropped)
            except UnusableArt as fault:
                self.warn(span, f'"{source}" {fault}', "the cards are printed without it")
                name = ""
            self._pictures[source] = name
        return self._pictures[source]

    def warn_of_dropped(self, span: Span, source: str, dropped: list[str]) -> None:
        if dropped:
            message = f'"{source}" is drawn without its {", ".join(dropped[:5])} elements'
            self.warn(span, message, "if it needs them, save it as a PNG")

    def runs(self, runs: Iterable[dict[str, Any]]) -> list[dict[str, Any]]:
        """An icon that cannot be used gives way to its word. One that can stays by its number."""
        found: list[dict[str, Any]] = []
        for run in runs:
            icon = self.picture(run["icon"]) if run["icon"] else ""
            if icon and found and (text := found[-1]["text"])[-2:-1].isdigit() and text[-1] == " ":
                found[-1]["text"] = f"{text[:-1]}\N{NO-BREAK SPACE}"
            found.append(
                run | {"icon": icon, "text": " " * bool(run["icon"] and not icon) + run["text"]}
            )
        return found

    def missing(self, text: str) -> set[str]:
        """The characters that no font has."""
        if not (signs := fonts.unusual_signs(text)):
            return set()
        return set(self.ask("missing.typ", {"signs": signs, "font": self.font()}, "<missing>"))

    def ask(self, template: str, data: object, label: str) -> Any:
        with self._compiler(template, data) as compiler:
            return json.loads(compiler.query(label, field="value", one=True))

    def pdf(self, template: str, data: object, *, duplex: bool | None = None) -> bytes:
        """Given `duplex`, it has print settings. Photos go in last, so that none is copied."""
        with self._compiler(template, data) as compiler:
            pdf = compiler.compile(format="pdf")
        pdf = pdf if duplex is None else with_print_settings(pdf, duplex=duplex)
        return with_photos(pdf, self._photos)

    @contextmanager
    def _compiler(self, template: str, data: object) -> Iterator[Any]:
        text = json.dumps(data, ensure_ascii=False)
        (self._folder / "data.json").write_text(text, "utf-8", "replace")
        try:
            yield self._typst.Compiler(self._folder / template, self._folder, self._fonts)
        except self._typst.TypstError as error:
            raise TabletopError(f"the cards could not be typeset: {error}") from error

    @cached_property
    def _fonts(self) -> Any:
        return self._typst.Fonts(True, True, [self._folder / "fonts"])

    def _take_font(self, source: str, span: Span) -> list[str]:
        (folder := self._folder / "fonts" / f"own-{len(self._families)}").mkdir()
        try:
            (folder / "0.ttf").write_bytes(fonts.read_font(file_beside(span, source)))
            if not (families := self._typst.Fonts(False, False, [folder]).families()):
                raise UnusableArt("is not a whole font")
        except UnusableArt as fault:
            self.warn(span, f'the font "{source}" {fault}', "the usual one is printed instead")
            return []
        for number, sibling in enumerate(fonts.siblings(source), 1):
            with suppress(UnusableArt):
                (folder / f"{number}.ttf").write_bytes(fonts.read_font(file_beside(span, sibling)))
        return list(families[:1])
