"""Reading the designed part of a `look`."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from tabletop.did_you_mean import Advice, suggest
from tabletop.errors import Problem, Span
from tabletop.faces import icons
from tabletop.faces.card_sizes import extent_of
from tabletop.faces.style_schema import STYLING
from tabletop.faces.styles import OWN_COLOR, PARTS, SERIF, Back, Field, Style, Styling
from tabletop.source.nodes import Node

BLANK = re.compile(r"\{([^{}]{1,100})\}")
_FILE = re.compile(r".+\.\w{2,5}")


def is_styled(node: Node) -> bool:
    """A look that has none of these keys is drawn plainly, and its texts have no marks."""
    back = node.get("back")
    is_plain_back = back is None or (not back.entries and not _FILE.fullmatch(back.text))
    return bool(node.entries.keys() & STYLING.keys() - {"outline", "back"}) or not is_plain_back


class StyleReader:
    """`fill` reads a colour. Mistakes are added to `problems`."""

    def __init__(
        self,
        traits: Mapping[str, tuple[str, ...] | None],
        fill: Callable[[Node], str],
        problems: list[Problem],
    ) -> None:
        self._traits, self._fill, self._problems = traits, fill, problems
        self._files: dict[str, Span] = {}
        self._icons: dict[str, str] = {}

    def styling(self, node: Node) -> Styling:
        for word, source in node["icons"].entries.items() if "icons" in node else ():
            self._icons[icons.folded(word)] = self._picture(source)
        wants_more = node.entries.keys() & {"cost", "subtitle", "stats", "emblem", "frame", "crop"}
        usual = self._style(node, Style("banner" if wants_more else "classic"))
        split_by = self._trait(node["split_by"]) if "split_by" in node else "type"
        styles = node["styles"].entries if "styles" in node else {}
        self._check_values(split_by, styles)
        fonts = node["fonts"].entries if "fonts" in node else {}
        return Styling(
            usual,
            split_by,
            {value: self._style(own, usual) for value, own in styles.items()},
            self._icons,
            tuple(word.text for word in node["keywords"].items) if "keywords" in node else (),
            self._font(fonts.get("title")),
            self._font(fonts.get("text")),
            self._files,
        )

    def _report(self, span: Span, message: str, hint: Advice = "") -> None:
        self._problems.append(Problem("bad-value", span, message, hint))

    def _check_values(self, trait: str, styles: dict[str, Node]) -> None:
        for value, node in styles.items():
            if trait not in self._traits:
                hint = "say with `split_by` which trait these are values of"
                return self._report(node.named_at, f'cards have no "{trait}"', hint)
            if (values := self._traits[trait]) is not None and value not in values:
                self._report(
                    node.named_at, f'no {trait} is called "{value}"', suggest(value, values)
                )
        return None

    def _style(self, node: Node, usual: Style) -> Style:
        given: dict[str, Any] = {"layout": ()} if "template" in node else {}
        for key, value in node.entries.items():
            if key in ("template", "outline"):
                given[key] = value.text
            elif key in ("cost", "subtitle", "stats"):
                given[key] = tuple(map(self._trait, value.items))
            elif key == "crop":
                given[key] = value.value
            elif key == "layout":
                given[key] = tuple(map(self._field, value.items))
            elif key == "frame":
                given[key] = self._picture(value)
            elif key == "back":
                given[key] = self._back(value)
            elif key == "emblem":
                is_trait = value.text in self._traits
                given[key] = value.text if is_trait or self._icon(value) else ""
            elif key == "size":
                try:
                    given[key] = extent_of(value.text)
                except ValueError as error:
                    self._report(value.span, str(error), "or give its sides, as in 63x88mm")
        return replace(usual, **given)

    def _back(self, node: Node) -> Back:
        if not node.entries:
            is_file = _FILE.fullmatch(node.text)
            return Back(image=self._picture(node)) if is_file else Back(self._fill(node))
        return Back(
            self._fill(node["color"]) if "color" in node else "",
            self._picture(node["image"]) if "image" in node else "",
            self._picture(node["icon"]) if "icon" in node else "",
            node.word("text"),
        )

    def _field(self, node: Node) -> Field:
        left, top, width, height = (int(number.text) / 100 for number in node["box"].items)
        if min(width, height) <= 0:
            self._report(node["box"].span, "a box needs a width and a height above 0")
        given: dict[str, Any] = {key: one.value for key, one in node.entries.items()}
        given |= {"box": (left, top, width, height), "words": node.word("words")}
        for key in given.keys() & {"fill", "color"}:
            given[key] = OWN_COLOR if given[key] == OWN_COLOR else self._fill(node[key])
        if "image" in node:
            given["image"] = self._picture(node["image"])
        if "show" in node:
            given["show"] = tuple(self._trait(one, PARTS) for one in node["show"].items)
        for name in BLANK.findall(given["words"]):
            self._trait(Node(name, node["words"].span), ("name",))
        return Field(**given)

    def _trait(self, node: Node, more: tuple[str, ...] = ()) -> str:
        if node.text not in self._traits and node.text not in more:
            hint = suggest(node.text, [*self._traits, *more])
            message = f'no trait is called "{node.text}"'
            self._problems.append(Problem("unknown-name", node.span, message, hint))
        return node.text

    def _picture(self, node: Node) -> str:
        """A file is only looked for when it is drawn, so that a game plays without it."""
        return self._file(node) if _FILE.fullmatch(node.text) else self._icon(node)

    def _file(self, node: Node) -> str:
        self._files.setdefault(node.text, node.span)
        return node.text

    def _icon(self, node: Node) -> str:
        if not (source := self._icons.get(icons.folded(node.text)) or icons.built_in(node.text)):
            ours = f"name an SVG or PNG file, or one of ours: {' '.join(icons.NAMES)}"
            close = suggest(node.text, [*self._icons, *icons.NAMES])
            hint = replace(close, words=f"{close} Or {ours}") if close.replacement else ours
            self._report(node.span, f'no icon is called "{node.text}"', hint)
        return source

    def _font(self, node: Node | None) -> str:
        if node is None or node.text in ("sans", SERIF):
            return node.text if node else ""
        if not _FILE.fullmatch(node.text):
            hint = "put the font's .ttf or .otf file beside the game, and give its name"
            self._report(node.span, f'"{node.text}" is not a file, `sans` or `serif`', hint)
        return self._file(node)
