"""The things that a player can choose, and that experiments are therefore about."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from enum import IntEnum
from functools import lru_cache
from typing import Literal, NamedTuple, TypeGuard

from tabletop import ir
from tabletop.language.ruleset import Ruleset

STAGES = 3  # of a game, as in native/c/setup.h
MOST_VALUES = 8  # of a trait or a choice, for each to be a subject
LEAST_MENU = 3
MOST_CLASS_TRAITS = 2  # as `MOST_CLASSES` in native/c/setup.h


class Subject(NamedTuple):
    """A design, the cards with one value of a trait, or an answer: `pass` is one that declines."""

    kind: Literal["card", "class", "action", "pass"]
    name: str

    @property
    def title(self) -> str:
        return self.name if self.kind in ("card", "class") else f'"{self.name}"'


class Trial(IntEnum):
    """At a moment when a subject was declined or taken; or of a plan for a whole game."""

    DECLINED = 0
    TAKEN = 1
    NEVER = 2
    ALWAYS = 3


class Subjects(NamedTuple):
    """`each` begins with the designs. The rest are places in it: each design's `classes`, and for
    every group of every question, the one subject of its `answers` or one for each value."""

    each: list[Subject]
    classes: list[list[int]]
    answers: list[list[int]]


def is_number(value: object) -> TypeGuard[int]:
    """Not a truth, which Python counts as one."""
    return type(value) is int


def asks_of(ruleset: Ruleset) -> Iterator[ir.Ask]:
    return (pause for pause in ruleset.program.pauses.values() if isinstance(pause, ir.Ask))


@lru_cache(maxsize=4)
def judged_designs(ruleset: Ruleset) -> frozenset[str]:
    """Not a pack that one entry makes and only words tell apart: a designer has nothing to turn."""
    designs = [design for design in ruleset.designs if design.copies]
    entries = Counter(design.span for design in designs)
    found = frozenset(
        design.name
        for design in designs
        if entries[design.span] == 1 or design.text or any(map(is_number, design.traits.values()))
    )
    return found if len(found) > 1 else frozenset()


@lru_cache(maxsize=4)
def subjects_of(ruleset: Ruleset) -> Subjects:
    each = [Subject("card", design.name) for design in ruleset.designs]
    places: dict[tuple[Subject, ...], list[int]] = {}

    def place(*subjects: Subject) -> list[int]:
        if subjects not in places:
            places[subjects] = list(range(len(each), len(each) + len(subjects)))
            each.extend(subjects)
        return places[subjects]

    traits = _class_traits(ruleset)
    classes = [
        [
            place(Subject("class", f"cards with {trait} {design.traits[trait]}"))[0]
            for trait in traits
            if design.traits[trait] is not None
        ]
        for design in ruleset.designs
    ]
    answers = [place(*_answers(ask, group)) for ask in asks_of(ruleset) for group in ask.groups]
    return Subjects(each, classes, answers)


@lru_cache(maxsize=4)
def menu_items(ruleset: Ruleset) -> frozenset[Subject]:
    """The actions that are among at least three to choose from."""
    menus = (
        [
            subject
            for group in ask.groups
            if group.kind != "pass"
            for subject in _answers(ask, group)
        ]
        for ask in asks_of(ruleset)
    )
    return frozenset(subject for menu in menus if len(menu) >= LEAST_MENU for subject in menu)


def _class_traits(ruleset: Ruleset) -> list[str]:
    symbols, judged = ruleset.symbols, judged_designs(ruleset)
    designs = [design for design in ruleset.designs if design.name in judged]
    return [
        name
        for name, array in symbols.traits.items()
        if array.type.words and name != "name" and not symbols.is_cost(array.type)
        if 1 < len({d.traits[name] for d in designs}) <= min(MOST_VALUES, len(designs) - 1)
    ][:MOST_CLASS_TRAITS]


def _answers(ask: ir.Ask, group: ir.Group) -> list[Subject]:
    """Answers with the same words are one subject, wherever they are asked for."""
    prompt, label = (re.sub(r"\{[^}]*\}", "…", text) for text in (ask.prompt, group.label))
    if group.kind == "pass":
        return [Subject("pass", f"{label} ({prompt})")]
    if 1 < len(group.type.words) <= MOST_VALUES:
        opening = label or f"{prompt.rstrip('?')}:"
        return [Subject("action", f"{opening} {word}") for word in group.type.words]
    return [Subject("action", label or prompt)]
