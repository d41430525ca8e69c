"""A small game to try one word in. A test gives only the sections that it is about."""

import json

import pytest

import tabletop
from tabletop.source.yaml_parser import parse_yaml

BASE = """
tabletop: 1
name: Tiny
players: 2-4
traits: {color: [red, blue], value: number}
cards:
  - {every: {color: all, value: 1-4}, name: "{color} {value}"}
zones:
  deck: {seen_by: nobody, starts_with: cards}
  hand: {per: player, seen_by: owner}
  row: {seen_by: everyone}
  won: {per: player, seen_by: everyone}
variables:
  n: 0
  points: {per: player}
play: []
score: points
"""


def tiny(folder, sections, **arguments):
    """Load the small game. Its zones and variables are added to; other sections are replaced."""
    base, given = (parse_yaml(text, "tiny.yaml").plain() for text in (BASE, sections))
    for key in ("zones", "variables"):
        given[key] = base[key] | given.get(key, {})
    path = folder / "tiny.yaml"
    path.write_text(json.dumps(base | given, indent=1))
    return tabletop.load(path, **arguments)


def refused(folder, sections):
    """The messages and hints of a game that must not load."""
    with pytest.raises(tabletop.LoadError) as caught:
        tiny(folder, sections)
    return [f"{problem.message} | {problem.hint}" for problem in caught.value.problems]


def laid(game, players=2, **zones):
    return game.start(players, seed=1, position={"zones": zones})


def labels(state, seat=None):
    return [move.label for move in state.moves(state.waiting[0] if seat is None else seat)]


def pick(state, *wanted, seat=None):
    """Play moves by their value: a card's name, a number, a word, an option's words."""
    for value in wanted:
        who = state.waiting[0] if seat is None else seat
        state.play(who, next(move for move in state.moves(who) if move.value == value))


def names_in(state, zone, owner=None, viewer="all"):
    cards = next(
        z["cards"] for z in state.view(viewer)["zones"] if (z["name"], z["owner"]) == (zone, owner)
    )
    return [card and card.get("name", "?") for card in cards]


def said(state, seat):
    return [entry["text"] for entry in state.log(seat)]


def told(folder, sections, players=2, **zones):
    """What a game's own `say` steps tell everyone, up to its first decision."""
    game = tiny(folder, sections)
    state = laid(game, players, **zones) if zones else game.start(players, seed=1)
    return sayings(state)


def sayings(state):
    return [entry["text"] for entry in state.log("all") if entry["event"] == "said"]


def fails(folder, sections, *moves, players=2):
    """The message of the error that a game meets in play."""
    with pytest.raises(tabletop.PlayError) as caught:
        pick(tiny(folder, sections).start(players, seed=1), *moves)
    assert caught.value.problem.span.line > 0
    return caught.value.problem.message
