"""Built-in words that are written as any plugin's are, with the public names alone."""

from collections.abc import Sequence
from typing import Any

from tabletop import Function, Step, Table


def _key(description: str, example: object = None) -> dict[str, Any]:
    schema = {"description": description, "type": ["string", "integer"]}
    return schema if example is None else schema | {"examples": [example]}


def _passed_on(step: dict[str, Any], *keys: str) -> dict[str, Any]:
    return {key: step[key] for key in keys if key in step}


def draw_up_to(step: dict[str, Any]) -> list[Any]:
    draw = {"draw": "$wanted - $held", "from": step["from"], "to": step["to"]}
    counts = {"$wanted": step["draw_up_to"], "$held": f"count({step['to']})"}
    return [{"let": counts}, draw | _passed_on(step, "as")]


def search(step: dict[str, Any]) -> list[Any]:
    zone = step["search"]
    pick = {"choose": 1, "from": "$zone", "to": step["to"], "optional": True}
    return [
        {"let": {"$zone": zone}},
        {"peek": "$zone"},
        pick | _passed_on(step, "where", "ask", "as"),
        {"shuffle": "$zone"},
    ]


def sorted_numbers(table: Table, numbers: Sequence[int]) -> list[int]:
    return sorted(numbers)


STEPS = [
    Step(
        "draw_up_to",
        draw_up_to,
        {
            "draw_up_to": _key("How many cards the zone is to hold.", 5),
            "from": _key("The zone to draw from.", "deck"),
            "to": _key("The zone to fill.", "hand"),
            "as": _key("A name for the list of what was drawn."),
        },
        "Draw until a zone holds so many cards. If it has more, it keeps them.",
    ),
    Step(
        "search",
        search,
        {
            "search": _key("A zone.", "deck"),
            "where": _key("Offer only each `card` for which this is true.", "card.value > 2"),
            "to": _key("Where the card goes.", "hand"),
            "ask": _key("The question."),
            "as": _key("A name for the card, which is none if none was taken."),
        },
        "Look through a zone, take one card from it or none, and shuffle the rest.",
    ),
]
FUNCTIONS = [
    Function(
        "sorted",
        ("numbers",),
        sorted_numbers,
        gives="numbers",
        description="The numbers from lowest to highest, so that `nth` can pick the second. "
        "It runs in Python, which slows compiled games down.",
    )
]
