"""Planting a fault in a game: a card that gives points which it should not, or costs too much."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from tabletop.engine.game import Game
from tabletop.lab.experiments.card_sources import Sources
from tabletop.lab.tuning.parameters import stored_root
from tabletop.loading import load_stored
from tabletop.sheets.yaml_writer import dump_block

_COUNTER = "planted_points"


def with_points(game: Game, sources: Sources, points: Mapping[str, int], winner: str) -> Game:
    """Each of these cards gives so many more: to whoever has it in the end, if cards are kept,
    and otherwise to whoever gets it. The `winner` goes by points, since a rule of the game's own
    would not know of these. Raises `LoadError` if the rules cannot take that."""
    rules = stored_root(game).plain() | {"winner": winner}
    if sources.kept:
        lines = [f"{n} * {held(game, sources, name)}" for name, n in points.items()]
    else:
        rules["variables"] = (rules.get("variables") or {}) | {_COUNTER: {"per": "player"}}
        rules["triggers"] = _listed(rules.get("triggers")) + [
            {"enters": sources.arrive, "if": f"card.name == {name!r}", "do": {"add": {_COUNTER: n}}}
            for name, n in points.items()
        ]
        lines = [_COUNTER]
    return with_score_line(game, " + ".join(lines), rules)


def held(game: Game, sources: Sources, name: str) -> str:
    """An expression for how many of a card `you` have, where cards score if they do anywhere."""
    own = [zone for zone in game.ruleset.program.zones if zone.per != "game"]
    own = [zone for zone in own if zone.name in sources.scoring] or own
    zones = [zone.family or zone.name for zone in own]
    counts = (f"count(c for c in {zone} if c.name == {name!r})" for zone in dict.fromkeys(zones))
    return f"({' + '.join(counts)})"


def with_score_line(game: Game, expression: str, rules: dict[str, Any] | None = None) -> Game:
    """The game, or these `rules` in its ruleset's place, with one more line on the score sheet."""
    rules, score = rules or stored_root(game).plain(), game.ruleset.root.get("score")
    lines = {} if score is None else score.plain() if score.entries else {"Points": score.value}
    stored: dict[str, Any] = game.stored
    name, text = stored["ruleset"], dump_block(rules | {"score": lines | {"Planted": expression}})
    files = stored["files"] | {name: stored["files"][name] | {"text": text}}
    return load_stored(stored | {"files": files}, game.plugins.files)


def _listed(given: object) -> list[object]:
    return given if isinstance(given, list) else [given] if given else []
