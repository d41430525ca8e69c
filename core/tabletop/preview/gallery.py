"""The cards as the files now have them, drawn a few at a time, those in sight first."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from tabletop.card_design import Design
from tabletop.checking.cards_to_print import Cards
from tabletop.errors import LoadError, TabletopError
from tabletop.faces import card_of, spoken
from tabletop.publish.appearance import Appearances
from tabletop.publish.card_art import art_file, file_of
from tabletop.publish.png_images import backs_of, images_of, jpeg, one_to_a_page
from tabletop.publish.sizes import cut_of
from tabletop.publish.typesetter import typesetter
from tabletop.source.named_files import UnusableArt

_BATCH, _PIXELS, _SEARCHED = 12, 500, 100


class Drawn(NamedTuple):
    """A JPEG, with the `key` of what it shows and the warnings about it."""

    key: str
    image: bytes
    faults: list[str]


def _stamp(path: Path) -> tuple[int, int] | None:
    with suppress(OSError):
        return (status := path.stat()).st_mtime_ns, status.st_size
    return None


class Gallery:
    """One thread calls `step`. Others may read `state` and `images`, and set `in_sight`."""

    def __init__(self, read: Callable[[], Cards], size: str | None) -> None:
        self._read, self._size, self.in_sight = read, size, 0
        self.state: dict[str, Any] = {"version": 0}
        self.images: dict[str, Drawn] = {}
        self._keys: dict[int, str] = {}  # of the cards that are up to date, by their place
        self._shown: dict[int, str] = {}  # also of those that are not
        self._warnings: dict[str, None] = {}
        self._stamps: dict[Path, tuple[int, int] | None] = {}
        self._take(read())

    def step(self) -> bool:
        """Read the files again if they have changed, and draw some cards. False if idle."""
        if self._stamps != (now := {path: _stamp(path) for path in self._stamps}):
            self._stamps = now
            try:
                self._take(self._read())
            except TabletopError as error:  # the last good cards stay
                files = error.problems if isinstance(error, LoadError) else ()
                self._stamps |= {Path(one.file): _stamp(Path(one.file)) for one in files}
                self._publish(str(error))
            return True
        start = max(0, min(self.in_sight, len(self._sides)))
        order = (*range(start, len(self._sides)), *range(start))
        if not (due := [at for at in order if at not in self._keys][:_SEARCHED]):
            return False
        try:
            self._draw(due)
        except TabletopError as error:
            self._keys |= dict.fromkeys(due, "")
            self._publish(str(error))
        return True

    def _take(self, cards: Cards) -> None:
        designs = [design for design in cards.designs if design.copies]
        cut_of(cards.look, None, self._size)
        backs = backs_of(cards.look, designs).values() if designs else ()
        self._cards, self._keys = cards, {}
        self._sides = [*((one, False) for one in designs), *((one, True) for one in backs)]
        self._labels = [self._described(*side) for side in self._sides]
        self._appearances = Appearances(cards.look, self._size, _stamp)
        self._stamps = {path: _stamp(path) for path in (*cards.paths, *self._files(designs))}
        self._warnings = dict.fromkeys(map(str, cards.warnings))
        self._publish("")

    def _files(self, designs: list[Design]) -> Iterable[Path]:
        """One that is missing is looked out for in its folder."""
        look = self._cards.look
        for design in (design for design in designs if design.art):
            try:
                yield art_file(design)
            except UnusableArt:
                yield Path(design.span.file).parent
        for source, span in look.styling.files.items() if look.styling else ():
            try:
                yield file_of(look, source)
            except UnusableArt:
                yield Path(span.file).parent

    def _described(self, design: Design, is_back: bool) -> dict[str, Any]:
        (width, height), outline = cut_of(self._cards.look, design, self._size)
        return {
            "name": "Back" if is_back else design.name,
            "label": "A back" if is_back else spoken(self._cards.look, card_of(design)),
            "copies": 1 if is_back else design.copies,
            "shape": [width, height, outline],
        }

    def _draw(self, due: list[int]) -> None:
        new: dict[str, tuple[Design, bool]] = {}
        for at in due:
            design, is_back = self._sides[at]
            key = self._keys[at] = self._appearances.of(design, front=not is_back, behind=is_back)
            new |= {} if key in self.images else {key: (design, is_back)}
            if len(new) == _BATCH:
                break
        if new:
            with typesetter(self._cards.look) as setter:
                pdf, problems = one_to_a_page(setter, "Preview", list(new.values()), self._size)
            spans = {design.span for design, is_back in new.values() if not is_back}
            self._warnings |= {str(one): None for one in problems if one.span not in spans}
            for (key, (design, is_back)), image in zip(
                new.items(), images_of(pdf, _PIXELS), strict=True
            ):
                own = (one for one in problems if one.span == design.span and not is_back)
                faults = [one.message.partition('": ')[2] or one.message for one in own]
                self.images[key] = Drawn(key, jpeg(image), faults)
        self._shown |= self._keys
        if len(self._keys) == len(self._sides):
            self.images = {key: self.images[key] for key in self._keys.values() if key}
        self._publish(self.state["error"])

    def _publish(self, error: str) -> None:
        cards = []
        for at, label in enumerate(self._labels):
            drawn = self.images.get(self._shown.get(at, ""))
            cards.append(
                label | {"image": drawn and drawn.key, "faults": drawn.faults if drawn else []}
            )
        self.state = {
            "version": self.state["version"] + 1,
            "title": self._cards.title,
            "error": error,
            "notes": ["\n".join(self._cards.account), *self._warnings],
            "left": len(self._sides) - len(self._keys),
            "cards": cards,
        }
