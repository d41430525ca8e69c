"""Round tokens for a game's resources, and markers for its tracks and its other variables."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from tabletop import ir
from tabletop.card_design import Design
from tabletop.engine.game import Game
from tabletop.faces import Look
from tabletop.faces.card_sizes import extent_of
from tabletop.faces.colors import NAMED, Paint
from tabletop.faces.styles import Style, Styling

_FOR_EACH_PLAYER, _MOST, _ON_CARDS = 10, 60, 8


class Token(NamedTuple):
    name: str
    copies: int
    icon: str = ""


def shown_variables(game: Game) -> list[ir.Array]:
    """Those that players must keep track of, but for resources, which are tokens themselves."""
    symbols = game.ruleset.symbols
    counted = {id(array) for resource in symbols.resources for array in resource}
    variables = (one for one in symbols.variables.values() if id(one) not in counted)
    return [one for one in variables if one.shown and one.name != game.look.die]


def tracks(game: Game, per: str) -> list[ir.Array]:
    """The variables that a marker on a row of boxes can stand for."""
    own = (one for one in shown_variables(game) if (one.per == "game") == (per == "game"))
    return [one for one in own if one.per != "card" and one.type.kind in ("number", "word")]


def tokens_of(game: Game) -> Iterator[Token]:
    most = game.ruleset.players[-1]
    for resource in game.ruleset.symbols.resources:
        name = resource.held.name
        supply = resource.supply.start[0] if resource.supply else _FOR_EACH_PLAYER * most
        yield Token(
            name.replace("_", " "), min(_MOST, supply + most * resource.held.start[0]), name
        )
    for one in shown_variables(game):
        if one.per == "card" or one.type.kind in ("truth", "player"):
            copies = {"game": 1, "card": _ON_CARDS}.get(one.per, most)
            yield Token(one.name.replace("_", " "), copies, one.name)
    if markers := len(tracks(game, "game")) + most * len(tracks(game, "player")):
        yield Token("marker", min(_MOST, markers), "flag")


def as_cards(game: Game) -> tuple[Look, list[Design]]:
    """The tokens as a deck of discs, with the game's own icons and fonts."""
    tokens = [token for token in tokens_of(game) if token.copies > 0]
    style = Style("token", size=extent_of("0.7x0.7in"), outline="disc", emblem="icon")
    styling = replace(game.look.styling or Styling(), usual=style, styles={})
    fills = [fill for fill, _ in NAMED.values()]
    palette = {
        token.name: Paint(fills[(5 * at + 1) % len(fills)]) for at, token in enumerate(tokens)
    }
    designs = [Design(t.name, {"kind": t.name, "icon": t.icon}, copies=t.copies) for t in tokens]
    return Look(color="kind", palette=palette, styling=styling), designs
