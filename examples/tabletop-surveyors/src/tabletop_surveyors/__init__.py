"""Runs of values for the draft: two functions, a step, three abilities and a card set."""

from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any

from tabletop import Ability, Card, Function, Step, Table, hookimpl

TABLETOP_API = 1


def run_length(table: Table, values: Sequence[int]) -> int:
    """The length of the longest stretch in which each value is 1 more than the one before."""
    longest = length = min(len(values), 1)
    for left, right in pairwise(values):
        length = length + 1 if right == left + 1 else 1
        longest = max(longest, length)
    return longest


def peaks(table: Table, cards: Sequence[Card]) -> list[Card]:
    """Those of these cards that are higher than each card beside them."""

    def is_peak(card: Card) -> bool:
        beside = (other for other in card.zone if abs(other.position - card.position) == 1)
        return all(other.value < card.value for other in beside)

    return [card for card in cards if is_peak(card)]


def nudge(step: dict[str, Any]) -> list[Any]:
    """A function cannot ask a player anything, so this gives back steps that do."""
    amount = {
        "choose": 1,
        "from": "numbers(-$most, $most)",
        "where": "number != 0",
        "ask": "Change the value of {$card} by how much?",
        "do": {"add": {"$card.value": "number"}},
    }
    card = {"choose": 1, "from": step["nudge"], "optional": True, "as": "$card"}
    return [
        {"let": {"$most": step.get("up_to", 1)}},  # a name with $ cannot clash with the rules' own
        card | {"ask": "Change the value of which card?", "do": amount},
    ]


@hookimpl
def tabletop_functions() -> list[Function]:
    about = "The length of the longest stretch that rises by 1 each time."
    return [
        Function("run_length", ("numbers",), run_length, description=about),
        Function("peaks", ("cards",), peaks, "cards", "Those higher than each card beside them."),
    ]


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
    picks = {
        "takes": {"raise_peak": "number"},
        "text": "Before Scoring: add {raise_peak} to the value of one of your cards "
        "that is higher than each card beside it.",
        "when": "before_scoring",
        "do": {
            "choose": 1,
            "from": "peaks(play_area)",
            "ask": "Raise which peak?",
            "do": {"add": {"card.value": "raise_peak"}},
        },
    }
    return [Ability("longest_run", scores), Ability("nudge", acts), Ability("raise_peak", picks)]


@hookimpl
def tabletop_card_sets() -> list[Path]:
    return [Path(__file__).with_name("surveyors.yaml")]
