"""Where the squares of a grid lie, under their letters and beside their numbers."""

from __future__ import annotations

from collections.abc import Sequence

from rich.cells import cell_len

from tabletop import Game
from tabletop.faces import card_of
from tabletop.present.marks import player_marks
from tabletop.present.signs import signs_of
from tabletop.present.squares import columns_of
from tabletop.present.view_model import ZoneModel
from tabletop_cli.terminal.boxes import Box, Heading, Piece

_MOST_BRIEF = 11


def brief_width(game: Game) -> int:
    """The columns in which any of the game's cards can be told from the others, up to a limit."""
    signs = signs_of(game)
    most = max((cell_len(signs.brief(card_of(design))) for design in game.cards), default=1)
    return min(_MOST_BRIEF, max(most, 3 * bool(game.look.die)))


def square_sizes(game: Game) -> list[tuple[int, int]]:
    """Columns and lines of a square, from the least to the most, whatever cards are in play."""
    signs, brief = signs_of(game), brief_width(game)
    variables = game.ruleset.symbols.variables.values()
    marks = sum(a.per == "card" and a.shown and a.name != game.look.die for a in variables)
    if signs.alike and not marks and not signs.sided and not game.look.die:
        return [(3, 1), (3, 1), (5, 2), (7, 3), (9, 4), (11, 5)]
    line = brief + 1 + 3 * bool(player_marks(game)) + 3 * (marks > len(player_marks(game)))
    name = min(14, max((cell_len(design.name) for design in game.cards), default=0))
    framed = max(7, brief + 2) if signs.badged and not marks else max(9, min(12, name + 2))
    return [
        (max(4, min(line, 7)), 1),
        (max(4, line), 1),
        (max(5, brief + 2, 6 * bool(marks)), 2),
        (framed, 3),
        (max(framed, name + 2), 4 - signs.sided),
        (max(12, name + 3), 5),
        (max(15, name + 3), 7),
    ]


def lay_grid(zone_model: ZoneModel, size: tuple[int, int], room: int, least: bool) -> Box:
    """A grid without its title. At the `least` size, squares are narrowed to fit the room."""
    box, items = Box(), [(item, item.square) for item in zone_model.items if item.square]
    squares = [square for _, square in items]
    left, top = min(s.x for s in squares), min(s.y for s in squares)
    margin, (width, height) = len(str(max(s.y for s in squares) + 1)) + 1, size
    halves, hexagons = max(s.x for s in squares) - left + 2, zone_model.grid == "hex"
    width += hexagons and width % 2
    if least:
        width = max(2, min(width, 2 * (room - margin) // halves))
        width -= hexagons and width % 2
    for letters, x in columns_of(squares).items():
        at = margin + int((x - left) * width / 2) + ((width - 1) // 2 if height > 1 else 1)
        box.add(Piece(at, 0, len(letters), 1, Heading(letters)))
    for y in sorted({s.y for s in squares}):
        number = Heading(str(y + 1).rjust(margin - 1))
        box.add(Piece(0, 1 + (y - top) * height + (height - 1) // 2, margin - 1, 1, number))
    for item, square in items:
        x, y = margin + (square.x - left) * width // 2, 1 + (square.y - top) * height
        box.add(Piece(x, y, width, height, item, zone_model, tiled=True))
    return box


def lay_attachments(zone_model: ZoneModel, size: Sequence[int], room: int) -> Box:
    """A square has no room for them, so they are listed by their host's square."""
    box, x, y = Box(), 0, 0
    for host in zone_model.items:
        for item in host.attached if host.square else ():
            words = f"{host.square.name}+" if host.square else ""
            if x and x + len(words) + size[0] > room:
                x, y = 0, y + 1
            box.add(Piece(x, y, len(words), 1, Heading(words)))
            box.add(Piece(x + len(words), y, size[0], 1, item, zone_model))
            x += len(words) + size[0] + 1
    return box
