"""A game's presets: named sets of its options.

Private: any release can change it.
"""

from __future__ import annotations

from tabletop.card_design import TraitValue
from tabletop.did_you_mean import suggest
from tabletop.engine.game import Game
from tabletop.errors import UsageError
from tabletop.language.symbols.symbols import Preset

USUAL = "usual"  # the one from which a table for people starts
DEFAULTS = "defaults"  # every game has this one, which sets nothing


def presets_of(game: Game) -> dict[str, Preset]:
    own = game.ruleset.symbols.presets
    return own if DEFAULTS in own else own | {DEFAULTS: Preset("", {})}


def usual_preset(game: Game) -> str | None:
    return next((name for name in game.ruleset.symbols.presets if name.casefold() == USUAL), None)


def options_of(game: Game, preset: str) -> dict[str, TraitValue]:
    return presets_of(game)[preset_named(game, preset)].options


def preset_named(game: Game, preset: str) -> str:
    """A preset's name as the game spells it. Raises `UsageError` if the game has none such."""
    known = presets_of(game)
    for name in known:
        if name.casefold() == preset.strip().casefold():
            return name
    hint = suggest(preset, known) or f"it has: {', '.join(known)}"
    raise UsageError(f'{game.name} has no preset "{preset}"', hint)


def preset_in_use(game: Game) -> str:
    """Which rules a game that has presets is being played by, as in "usual rules"."""
    options = game.ruleset.symbols.options.values()
    if not game.ruleset.symbols.presets:
        return ""
    for name, preset in presets_of(game).items():
        if all(one.value == preset.options.get(one.name, one.default) for one in options):
            return "default rules" if name == DEFAULTS else f"{name.replace('_', ' ')} rules"
    return "house rules"
