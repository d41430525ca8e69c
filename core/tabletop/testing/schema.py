"""The JSON Schema of a file of scenarios."""

from __future__ import annotations

from tabletop.ir import MAX_PLAYERS
from tabletop.language.schema.definitions import FORMATS
from tabletop.language.schema.keys import Schema, mapping, record, text, truth

MAX_SCENARIOS = 2000

_WHOLE = {"type": "integer"}
_SCALAR = ["string", "integer", "boolean", "null"]


def _seat(description: str) -> Schema:
    return {"description": description, "type": "integer", "minimum": 0, "maximum": MAX_PLAYERS - 1}


def _list(description: str, items: Schema) -> Schema:
    return {"description": description, "type": "array", "items": items}


def _by_seat(shared: Schema) -> Schema:
    """A value for the whole table, or a map of such values by seat."""
    return shared | {"type": [*shared["type"], "object"], "additionalProperties": shared}


_CARD = {
    "description": "A card's name, or a map of its `name`, traits, marks, `face_up`, `square` and "
    "`host`.",
    "type": ["string", "integer", "object"],
    "required": ["name"],
    "additionalProperties": {"type": _SCALAR},
}
_CARDS = {
    "description": "Cards, bottom or left first; on a grid, row by row. A gap is `null`.",
    "type": ["array"],
    "items": _CARD | {"type": [*_CARD["type"], "null"]},
}
_FOUND = {
    "description": "How many cards, or the cards in order. A gap or an unseen card is `null`.",
    "type": ["array", "integer"],
    "items": _CARD | {"type": [*_CARD["type"], "null"]},
}
_ZONES = mapping("Each zone's cards; for a player's zone, a map from seats.", _by_seat(_FOUND))
_VARIABLES = mapping(
    "Each variable's value; for a player's variable, a map from seats.", _by_seat({"type": _SCALAR})
)
_POINTS = {"type": ["integer", "array"], "items": _WHOLE}
_SEATS = _seat("A seat, from 0.")

POSITION = record(
    "The table in place of the set-up. Cards that it does not name stay where they start.",
    {
        "zones": mapping(_ZONES["description"], _by_seat(_CARDS)),
        "variables": _VARIABLES,
        "phase": text("The phase to begin at, or `scoring`. The default is the first."),
        "active": _seat("The seat whose turn it is, from 0."),
        "first_player": _seat("The seat that began the game. The default is the active one."),
    },
)
EXPECT = record(
    "What must be true.",
    {
        "over": truth("Whether the game has ended."),
        "phase": text("The phase that the game is in."),
        "waiting": _list("The seats that may move.", _SEATS),
        "moves": _list("All the moves of the first seat that is waiting.", text("A move.")),
        "scores": _list("Each seat's total.", _WHOLE),
        "winners": _list("The winning seats.", _SEATS),
        "lines": mapping("Lines of the score sheet.", _list("Each seat's points.", _WHOLE)),
        "points": mapping(
            "Cards' points: a number, a list for several copies, or a map of these by score line.",
            _by_seat(_POINTS),
        ),
        "zones": _ZONES,
        "seen_by": mapping("Seats, and the zones as each one sees them.", _ZONES),
        "variables": _VARIABLES,
    },
)
MOVE = record(
    "A move's label or a card's name; or a map with `play`, `refused` or `expect`.",
    {
        "play": text("A move to make."),
        "refused": text("A move that must not be open."),
        "seat": _seat("Whose move it is. The default is the first seat that is waiting."),
        "expect": EXPECT,
    },
) | {"type": ["string", "integer", "object"]}
_SETTING = {
    "cards": {
        "description": "Card sets to use instead of the game's own, as paths or bundled names.",
        "type": ["string", "array"],
        "items": {"type": "string"},
    },
    "options": mapping("Values for the game's options.", {"type": _SCALAR[:3]}),
}
SCENARIO = record(
    "A position, some moves, and what is expected.",
    {
        "name": text("What it shows."),
        **_SETTING,
        "players": {
            "description": "How many play. The default is the fewest that the position needs.",
            "type": "integer",
            "minimum": 1,
            "maximum": MAX_PLAYERS,
        },
        "seed": {"description": "Decides what is left to chance.", "type": "integer"},
        "position": POSITION,
        "moves": _list("What is played, in order.", MOVE),
        "expect": EXPECT,
    },
    "name",
)
SCENARIOS = record(
    "A file of scenarios.",
    {
        "tabletop": {
            "description": "The version of the format. 1 and 2 are alike.",
            "enum": FORMATS,
        },
        "game": {"description": "A ruleset's path or bundled name.", "type": "string"},
        **_SETTING,
        "notes": {"description": "Anything you like."},
        "scenarios": _list("The scenarios.", SCENARIO) | {"minItems": 1, "maxItems": MAX_SCENARIOS},
    },
    *("tabletop", "game", "scenarios"),
)
