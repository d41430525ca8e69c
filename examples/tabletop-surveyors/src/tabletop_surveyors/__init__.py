"""Runs of values for the draft: a function, a step, two abilities and a card set."""

from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any

from tabletop import Ability, Function, Step, Table, hookimpl

TABLETOP_API = 1


def run_length(table: Table, values: Sequence[int]) -> int:
    """The length of the longest stretch in which each value is 1 more than the one before."""
    longest = length = min(len(values), 1)
    for left, right in pairwise(values):
        length = length + 1 if right == left + 1 else 1
        longest = max(longest, length)
    return longest


def nudge(step: dict[str, Any]) -> list[Any]:
    """A function cannot ask a player anything, so this gives back steps that do."""
    most = step.get("up_to", 1)
    amount = {
        "choose": 1,
        "from": f"numbers(-({most}), {most})",
        "where": "number != 0",
        "ask": "Change the value of {nudged} by how much?",
        "do": {"add": {"nudged.value": "number"}},
    }
    card = {"choose": 1, "from": step["nudge"], "optional": True, "as": "nudged"}
    return [card | {"ask": "Change the value of which card?", "do": amount}]


@hookimpl
def tabletop_functions() -> list[Function]:
    about = "The length of the longest stretch that rises by 1 each time."
    return [Function("run_length", ("numbers",), run_length, description=about)]


@hookimpl
def tabletop_steps() -> list[Step]:
    takes = {"up_to": {"description": "The largest change.", "type": ["integer", "string"]}}
    return [Step("nudge", nudge, takes, "The player may raise or lower one card's value.")]


@hookimpl
def tabletop_abilities() -> list[Ability]:
    scores = {
        "takes": {"longest_run": "trait", "points": "number"},
        "text": "{points:+} for each card in your longest run of adjacent cards "
        "whose {longest_run} rises by 1 from left to right.",
        "bonus": "points * run_length(play_area.longest_run)",
    }
    acts = {
        "takes": {"nudge": "place", "up_to": "number"},
        "defaults": {"up_to": 1},
        "text": "Before Scoring: you may raise or lower the value of {nudge:one} by up to {up_to}.",
        "when": "before_scoring",
        "do": {"nudge": "nudge", "up_to": "up_to"},
    }
    return [Ability("longest_run", scores), Ability("nudge", acts)]


@hookimpl
def tabletop_card_sets() -> list[Path]:
    return [Path(__file__).with_name("surveyors.yaml")]
