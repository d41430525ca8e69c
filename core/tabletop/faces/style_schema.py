"""What the designed part of a `look` may say."""

from __future__ import annotations

from typing import Any

from tabletop.faces.styles import PARTS, TEMPLATES

Schema = dict[str, Any]


def _of(kind: str | list[str], description: str, **more: Any) -> Schema:
    return {"type": kind, "description": description, **more}


def _record(kind: str | list[str], description: str, **properties: Schema) -> Schema:
    return _of(kind, description, additionalProperties=False, properties=properties)


def _names(description: str, most: int = 24) -> Schema:
    return _of(["string", "array"], description, items={"type": "string"}, maxItems=most)


_FIELD = _record(
    "object",
    "Something placed on the card.",
    box=_of(
        "array",
        "Left, top, width and height, in hundredths of the card's width and height.",
        items={"type": "integer", "minimum": -20, "maximum": 140},
        minItems=4,
        maxItems=4,
    ),
    show=_names(f"A trait, or one of {', '.join(PARTS)}. Several stand one below the other."),
    words=_of(["string", "integer"], "A text, with traits in braces. It goes if one is empty."),
    image=_of("string", "A picture's file, or an icon's name."),
    fill=_of("string", "The colour behind it, or `card` for the card's own."),
    color=_of("string", "The colour of the text, or `card`."),
    round=_of("integer", "The radius of the fill's corners, in points.", minimum=0, maximum=400),
    size=_of("integer", "The size of the text, in points.", minimum=4, maximum=200),
    align={"enum": ["left", "center", "right"], "description": "Where the lines stand."},
    top=_of("boolean", "The text starts at the top, and not in the middle."),
    bold=_of("boolean", "The text is bold."),
    italic=_of("boolean", "The text is italic."),
    font={"enum": ["title", "text"], "description": "Which of the `fonts`."},
) | {"required": ["box"]}
STYLE: dict[str, Schema] = {
    "template": {"enum": list(TEMPLATES), "description": "A ready-made design."},
    "layout": _of("array", "Fields of your own, from the bottom up.", items=_FIELD, maxItems=60),
    "size": _of("string", "Such as `tarot`, `poker landscape` or `63x88mm`."),
    "outline": {"enum": ["card", "disc"], "description": "The shape of a card."},
    "frame": _of("string", "A picture that is laid over the art and under the words."),
    "back": _record(
        ["string", "object"],
        "The back: a colour, a picture's file, or its parts.",
        color=_of("string", "Its colour."),
        image=_of("string", "A picture that fills it."),
        icon=_of("string", "An icon for its middle."),
        text=_of(["string", "integer"], "A few words."),
    ),
    "cost": _names("The traits that are shown as a cost, with icons."),
    "subtitle": _names("The traits that are written under the name or the art."),
    "stats": _names("The traits that are shown as badges at the foot."),
    "emblem": _of("string", "The icon for a card with no art, or a trait that names it."),
    "crop": _of("boolean", "Whether art is cut to fill its box, as it usually is, or kept whole."),
}
STYLING: dict[str, Schema] = STYLE | {
    "split_by": _of("string", "The trait whose values have `styles`. The default is `type`."),
    "styles": _of(
        "object",
        "What differs for each type of card.",
        additionalProperties=_record("object", "One type's design.", **STYLE),
        maxProperties=200,
    ),
    "icons": _of(
        "object",
        "Icons by their word: a file, or the name of one of ours.",
        additionalProperties={"type": "string"},
        maxProperties=200,
    ),
    "keywords": _names("Words that are bold wherever they stand in a text.", 200),
    "fonts": _record(
        "object",
        "Fonts: each a TTF or OTF file, `sans` or `serif`.",
        title=_of("string", "For names and numbers."),
        text=_of("string", "For the rest."),
    ),
}
