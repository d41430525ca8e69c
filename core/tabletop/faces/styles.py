"""The designed part of a look: templates, placed fields, icons, fonts and backs."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field

from tabletop.errors import Span
from tabletop.faces import icons
from tabletop.faces.card_sizes import Extent
from tabletop.faces.vector_paths import Box

TEMPLATES = ("classic", "banner", "poster", "parchment", "clean", "token")
PARTS = ("name", "text", "flavor", "art", "cost", "subtitle", "stats", "emblem")
SERIF = "serif"  # a font that needs no file, as "" is the usual one
OWN_COLOR = "card"


@dataclass(frozen=True, slots=True)
class Field:
    """One thing in a layout. Its `box` is in shares of the card, and its `size` in points."""

    box: Box
    show: tuple[str, ...] = ()
    words: str = ""
    image: str = ""
    fill: str = ""
    color: str = ""
    round: int = 0
    size: int = 9
    align: str = "center"
    top: bool = False
    bold: bool = False
    italic: bool = False
    font: str = "text"


@dataclass(frozen=True, slots=True)
class Back:
    color: str = ""
    image: str = ""
    icon: str = ""
    text: str = ""


@dataclass(frozen=True, slots=True)
class Style:
    """How one kind of card is drawn. `emblem` is a trait, or else an icon's name."""

    template: str = "banner"
    layout: tuple[Field, ...] = ()
    size: Extent | None = None
    outline: str = ""
    frame: str = ""
    back: Back = Back()
    cost: tuple[str, ...] = ()
    subtitle: tuple[str, ...] = ()
    stats: tuple[str, ...] = ()
    emblem: str = ""
    crop: bool = True


@dataclass(frozen=True, slots=True)
class Styling:
    """`styles` are by the value of the trait `split_by`. `files` says where each was named."""

    usual: Style = Style()
    split_by: str = ""
    styles: Mapping[str, Style] = field(default_factory=dict, hash=False)
    icons: Mapping[str, str] = field(default_factory=dict, hash=False)
    keywords: tuple[str, ...] = ()
    title_font: str = ""
    text_font: str = ""
    files: Mapping[str, Span] = field(default_factory=dict, hash=False, compare=False)

    def icon(self, word: str) -> str:
        """The source of the icon for a word: the game's own, or else ours, or else ""."""
        key = icons.folded(word)
        return self.icons.get(key) or self.icons.get(key.removesuffix("s")) or icons.built_in(word)
