"""The JSON Schemas of rulesets, libraries and card sets."""

from __future__ import annotations

from tabletop.faces.look import LOOK_SCHEMA
from tabletop.ir import MAX_PLAYERS
from tabletop.language.schema.keys import (
    Schema,
    expression,
    mapping,
    one_of,
    record,
    steps,
    text,
    truth,
)

FORMAT = 2
FORMATS = [1, 2]
MAX_CARDS = 10_000
MAX_NAMES = 200

_SCALAR = ["string", "integer", "boolean", "null"]
_RANGE = {"description": "The lowest and highest number, as in `0-10`.", "type": "string"}
_WORDS = {
    "type": "array",
    "items": {"type": ["string", "integer"]},
    "minItems": 1,
    "maxItems": MAX_CARDS,
}


def _names(description: str) -> Schema:
    return {"description": description, "type": ["string", "array"], "items": {"type": "string"}}


def _section(description: str, values: Schema, most: int = MAX_NAMES) -> Schema:
    return mapping(description, values) | {"maxProperties": most}


def _short_or(full: Schema, *short: Schema) -> Schema:
    return {"description": full["description"], "anyOf": [full, *short]}


_KINDS = ["number", "truth", "text", "resource", "resources"]
_TRAIT_KIND: Schema = {"anyOf": [_WORDS, {"type": "string", "enum": _KINDS}]}
_VALUES = (
    "A list of values; `number`, `truth` or `text`; one `resource`; "
    "or `resources`, for a cost such as `2 wood, 1 clay`."
)
TRAIT = _short_or(
    record(
        _VALUES,
        {
            "values": {"description": _VALUES, **_TRAIT_KIND},
            "default": {
                "description": "For cards that give none. It can be `none`.",
                "type": _SCALAR,
            },
        },
        "values",
    ),
    *_TRAIT_KIND["anyOf"],
)
ZONE = record(
    "A place where cards lie.",
    {
        "per": one_of("One for the game (the default), or one each.", "game", "player", "team"),
        "seen_by": one_of(
            "Who sees its face-down cards. In a zone seen by everyone, "
            "cards lie face up unless turned.",
            *("nobody", "owner", "others", "team", "everyone"),
        ),
        "layout": one_of(
            "How it is drawn. The default is `hand` "
            "if its owner sees it, `pile` if nobody does, else `row`.",
            *("pile", "hand", "row", "two_rows", "grid"),
        ),
        "order": one_of(
            "How well players can follow the cards in it that they do not see. `private`: not at "
            "all, as in a hand. `stacked`: until one is picked out from among them, as in a deck. "
            "`open`: everyone sees where each comes and goes. The default is `private` if the "
            "`layout` is `hand`, `stacked` if it is `pile`, else `open`.",
            *("private", "stacked", "open"),
        ),
        "starts_with": expression(
            "`cards` for all that no other zone starts with, or a condition on `card`. In a "
            "player's zone it can read `you`, and in a family `number` or its trait."
        ),
        "refill_from": expression("Cards that are shuffled into it when a `draw` finds it empty."),
        "called": text("What players read in place of its name."),
        "sorted_by": expression(
            "The order in which tables show a hand: a value of `card`, or a list of those to try "
            "in turn. The default is by colour or suit, and then by the corner."
        ),
        "gaps": truth("Cards keep their places, and a new one fills the first gap."),
        "count": {
            "description": "Makes a family of so many zones, `row[1]` and on. It can be an option.",
            "type": ["integer", "string"],
        },
        "one_for_each": text("Makes a family with a zone for each value of a trait: `route[ice]`."),
        "borders": mapping(
            "Which zones of a family are `adjacent`, as in `{coast: [hills, port]}`. Each pair "
            "need be given only once. The default is each and the next.",
            {"type": ["string", "integer", "array"], "items": {"type": ["string", "integer"]}},
        ),
        "grid": {
            "description": "Makes it a grid of squares that hold one card each: columns and rows, "
            "as in `3x3`, or each row's length, as in `[2, 3, 2]`.",
            "type": ["string", "array"],
            "items": {"type": "integer"},
            "minItems": 1,
        },
        "shape": one_of("The shape of a grid's squares.", "square", "hex"),
        "grows": truth(
            "The grid has no fixed edges. Cards spread from the first, and fit within its size."
        ),
        "attachments": truth("Cards here can have others attached to them."),
    },
    "seen_by",
)
VARIABLE = _short_or(
    record(
        "Its first value, or a map.",
        {
            "start": {
                "description": (
                    "Its first value, not an expression. The default is 0, false or none."
                ),
                "type": _SCALAR,
            },
            "holds": {
                "description": (
                    "`number`, `truth`, `text`, `player`, `card`, `square`, `zone`, `resource`, "
                    "the name of a trait or of a family of zones, or a list of words."
                ),
                **_WORDS,
                "type": ["string", "array"],
            },
            "per": one_of(
                "One for the game (the default), or one each.", "game", "player", "team", "card"
            ),
            "seen_by": one_of(
                "Who knows it. The default is everyone.", "everyone", "owner", "nobody"
            ),
            "one_for_each": text(
                "Makes a family with a variable for each value of a trait, each resource, or each "
                "zone of a family: `closed[zone]`. Its name alone means them all."
            ),
            "shown": truth("With false it is left out of views and logs, though bots may know it."),
            "range": _RANGE,
        },
    ),
    {"type": _SCALAR},
)
RESOURCE = record(
    "Something that players gain and pay. Each player has a variable of its name.",
    {
        "start": {
            "description": "How much each player begins with.",
            "type": "integer",
            "minimum": 0,
        },
        "supply": {
            "description": "How much there is to gain at first. What is left is `NAME_supply`.",
            "type": "integer",
            "minimum": 0,
        },
        "wild": truth("It makes up, one for one, whatever else a player lacks of a price."),
        "seen_by": one_of("Who knows how much a player has.", "everyone", "owner"),
        "range": _RANGE,
    },
)
OPTION = _short_or(
    record(
        "Its default, or a list of values of which the first is the default, or a map.",
        {
            "default": {"description": "Its value unless one is given.", "type": _SCALAR[:3]},
            "values": {"description": "The words that it can be.", **_WORDS},
            "range": _RANGE,
            "about": text("What it does."),
        },
        "default",
    ),
    _WORDS,
    {"type": ["integer", "boolean"]},
)
PRESET = mapping(
    "Options and their values. Unless an option has that name, `about` is a line about the preset.",
    {"type": _SCALAR[:3]},
)
READOUT = _short_or(
    record(
        "An expression, or a map.",
        {
            "is": expression(
                "A number, a player or a trait's value. If it is true or false, the label alone "
                "is shown, while it is true."
            ),
            "per": one_of(
                "One for the game (the default), for each player, who is `you`, or for each `card` "
                "in sight that is not in a pile.",
                *("game", "player", "card"),
            ),
            "if": expression("Show it only while this is true."),
        },
        "is",
    ),
    {"type": "string"},
)
_WORDINGS = {"type": ["string", "array"], "items": {"type": "string"}}
PLACE = record(
    "Some cards, and the words for them.",
    {
        "is": expression("The cards."),
        "text": {
            "description": "The words, or a map of wordings that a blank picks as `{among:all}`.",
            "type": ["string", "object"],
            "additionalProperties": {"type": "string"},
        },
        "also": _WORDINGS
        | {"description": "Other ways to say it. They only guide the sentences that errors offer."},
    },
    "is",
)
PHRASE = _short_or(
    record(
        "What some words mean in a card's sentence: other words, or a map with one meaning.",
        {
            "means": text("Other words, which are read in their place."),
            "is": expression("A kind of card: a condition on `card`."),
            "number": expression("Something that can be counted."),
            "if": expression("A condition."),
            "do": steps("Something to do. If the phrase has `{card}`, it is done to each `card`."),
            "moment": text("A moment that the rules resolve."),
            "zone": text("A zone. That of the phrase `play` has the cards that players `have`."),
            "also": _WORDINGS
            | {"description": "Other ways to say it. `a (b|c) [d]` is `a b`, `a c d` and so on."},
        },
    ),
    {"type": "string"},
)
TRIGGER = record(
    "Steps that run whenever something happens. `you` is the zone's or variable's owner, if any.",
    {
        "enters": _names("Zones. The card that arrived is `card`, from the zone `old`."),
        "leaves": _names("Zones. The card that left is `card`, for the zone `new`."),
        "changes": {
            "description": "A variable or trait. Its old value is `old`; its card, `card`.",
            "type": "string",
        },
        "starts": text("`turn`, `round` (of turns), or a phase's name."),
        "ends": text("The same. A phase must have a `do`."),
        "if": expression("Run only when this is true."),
        "do": steps("The steps."),
        "instead": steps(
            "In place of `do`: steps that replace the move or the change, whose value would be "
            "`new`. The first such trigger that applies is used, and not again within its own "
            "steps. A `swap` is never replaced."
        ),
    },
)
ABILITY_KEYS = {
    "text": text("What the card says."),
    "when": text("The moment at which its steps run: a name that the ruleset gives to `resolve`."),
    "target": expression(
        "Cards or players, of which one is picked and called `target`. Without one, or if it is no "
        "longer among them, the steps do not run. While a card waits on a stack, its target is "
        "`card.aimed_at` or `card.aimed_at_player`, which can be `set`."
    ),
    "if": expression("Run the steps only when this is true."),
    "do": steps("Its steps. The card is `this`."),
    "bonus": expression(
        "A number that the ruleset reads as `card.bonus`. Its other `formulas` are given alike."
    ),
    "blanks": expression(
        "Cards that have no ability for as long as they are among these. It reaches only zones of "
        "the same name as this card's, and cannot itself be blanked."
    ),
    "copies_ability": expression(
        "Cards. This card has the whole ability of the first of them, unless that one copies too. "
        "It can have no other ability."
    ),
}
FORM_KEYS = {
    "takes": mapping(
        "Its blanks. Each is `number`, `truth`, `place`, `trait`, "
        "a trait's name or a list of words.",
        {"type": ["string", "array"], "items": {"type": ["string", "integer"]}},
    ),
    "defaults": mapping("Values for blanks that a card leaves out.", {"type": _SCALAR}),
    "also": mapping(
        "Words of its text, each with other ways to say them. "
        "They only guide the sentences that errors offer.",
        _WORDINGS,
    ),
}
_FORM = {
    "description": "An ability with blanks, or a list of such forms that differ in their blanks.",
    "type": "object",
    "properties": ABILITY_KEYS | FORM_KEYS,
    "required": ["text"],
}
_OR_EMPTY = {"type": [*text("")["type"], "null"]}
CARD = {
    "description": "A card: its name, its traits, and what it does.",
    "type": "object",
    "required": ["name"],
    "properties": {
        "name": text("Its name. With `every`, it has blanks.") | {"minLength": 1, "maxLength": 200},
        "copies": {
            "description": "How many there are. With `7 per player`, each who plays has a share.",
            "type": ["integer", "string"],
            "minimum": 0,
            "maximum": MAX_CARDS,
        },
        "ability": {
            "description": "An ability, or a list of them.",
            "type": ["object", "string", "array", "null"],
            "maxItems": 20,
        },
        "text": text("Words for what the rules do with it, put before those of its abilities.")
        | _OR_EMPTY,
        "flavor": text("Words with no effect.") | _OR_EMPTY,
        "art": text("A picture, as a path from this file.") | _OR_EMPTY,
        "tags": {
            "description": "Labels of your own.",
            "type": ["array", "string"],
            "items": text("A label."),
        },
        "notes": {"description": "Anything you like.", "type": "object"},
        "every": mapping(
            "Make one card for every combination. Each key is a "
            "trait, with `all` or some values, or a "
            "name of your own with a list. The card's other traits are then expressions.",
            expression("The values."),
        ),
        "where": expression("With `every`, keep only the combinations for which this is true."),
    },
}

_SHARED = {
    "tabletop": {"description": f"The version of the format: {FORMAT}, or 1.", "enum": FORMATS},
    "name": text("Its title."),
    "about": text("A line about it."),
    "credit": text("Who made it."),
    "notes": {"description": "Anything you like."},
    "include": _names("Files whose definitions this one uses, as paths or bundled names."),
    "plugins": _names("The plugins that it needs."),
    "traits": _section("What is printed on each card.", TRAIT, 50),
    "types": _section(
        "Types of card, each with traits of its own. A card names its `type`, and has none for the "
        "traits of the others.",
        _section("Its traits.", TRAIT, 50) | {"type": ["object", "null"]},
        50,
    ),
    "resources": {
        "description": "What players gain and pay: a list of names, or a map with details.",
        "type": ["array", "object"],
        "items": {"type": "string"},
        "additionalProperties": RESOURCE | {"type": ["object", "null"]},
        "maxItems": 20,
        "maxProperties": 20,
    },
    "look": LOOK_SCHEMA,
    "variables": _section("Values that change in play.", VARIABLE),
    "terms": _section(
        "Named expressions, with or without parameters: `fits(a, b)`.",
        expression("Its meaning."),
        1000,
    ),
    "places": _section("Named groups of cards, for abilities.", PLACE),
    "phrases": _section("Words for the sentences on cards.", PHRASE),
    "abilities": _section(
        "Named abilities.", _short_or(_FORM, {"type": "array", "items": _FORM, "minItems": 1}), 2000
    ),
    "procedures": _section(
        "Named steps, with or without parameters: `bet(amount)`.", steps("Its steps."), 1000
    ),
}
_CARDS = {"description": "The cards.", "type": "array", "items": CARD}
_LIBRARY = {
    "options": _section("Settings that `--option` changes.", OPTION),
    "presets": _section(
        "Named sets of options. A table for people starts from the one called `usual`.", PRESET, 20
    ),
    "readouts": _section(
        "What tables keep in sight, by its label. A player is shown only those that read nothing "
        "that is hidden from them.",
        READOUT,
        20,
    ),
    "zones": _section("Where cards lie.", ZONE, 60),
    "formulas": _names(
        "Numbers that abilities can supply beside `bonus`, with any further cards: `boost(target)`."
    ),
    "triggers": {
        "description": "They fire in this order.",
        "type": "array",
        "items": TRIGGER,
        "maxItems": 50,
    },
    "cards": {
        "description": "A card set's path or bundled name, or a list of those and of cards.",
        "type": ["string", "array"],
        "items": CARD | {"type": ["object", "string"]},
    },
}
_FOR = {"for": _names("The game, or games, that it is meant for.")}
CARD_SET = record("A card set.", _SHARED | _FOR | {"cards": _CARDS}, "tabletop", "cards")
LIBRARY = record("Definitions for rulesets to include.", _SHARED | _FOR | _LIBRARY, "tabletop")
RULESET = record(
    "A game.",
    _SHARED
    | _LIBRARY
    | {
        "rules": text("The rules in words, for players."),
        "columns": _section(
            "What the headings of its spreadsheets stand for, where they do not say so themselves.",
            text("A field such as `name` or `text`, a trait, or `notes`."),
        ),
        "players": {
            "description": f"How many can play, up to {MAX_PLAYERS}: `4` or `2-6`.",
            "type": ["integer", "string"],
        },
        "teams": {
            "description": "How many teams. Seats join them in turn. A map, as in `{4: 2, 6: 3}`, "
            "gives it for some numbers of players; with the others, each plays alone.",
            "type": ["integer", "object"],
            "additionalProperties": {"type": "integer", "minimum": 1, "maximum": MAX_PLAYERS},
            "minimum": 1,
            "maximum": MAX_PLAYERS,
        },
        "direction": one_of("The way that play goes at first.", "clockwise", "counterclockwise"),
        "first_player": one_of("Who starts. The default is the first seat.", "first", "random"),
        "memory": truth(
            "Remembering is the game: logs name no cards, and there are no hints and no undo."
        ),
        "max_moves": {
            "description": "The game ends unfinished after this many moves. The default is 10,000.",
            "type": "integer",
            "minimum": 1,
            "maximum": 100_000,
        },
        "setup": steps("The steps before play. Running out of cards here is an error."),
        "play": steps("The game."),
        "score": {
            "description": "A player's points: an expression, or a map of named lines to add up.",
            "type": ["object", "string", "integer"],
            "additionalProperties": expression("The line's points."),
            "maxProperties": 50,
        },
        "winner": expression(
            "`highest` (the default), `lowest`, or a condition on `you` "
            "and your `score`. Equals share the win."
        ),
        "tie_break": expression(
            "Among winners, the highest of this wins. A list is tried in order."
        ),
        "advice": {
            "description": "What bots should take to be valuable for `you` as they learn, in "
            "points: an expression, or a map of named lines to add up. It changes no result.",
            "type": ["object", "string", "integer"],
            "additionalProperties": expression("The line's points."),
            "maxProperties": 50,
        },
    },
    *("tabletop", "name", "players", "zones", "play"),
)
