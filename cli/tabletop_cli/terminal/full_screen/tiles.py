"""A square of a grid, or a card in a crowded row: as much of it as fits, its holder first."""

from __future__ import annotations

from typing import NamedTuple

from rich.cells import cell_len

from tabletop.faces import Card
from tabletop.faces.card_content import is_seen, paint_of, parts_of
from tabletop.faces.colors import INK, PAPER, Paint, ink_on, lightness, mix, on_paper
from tabletop.faces.shapes import SHAPES
from tabletop.present.marks import ever_shorter, holders
from tabletop.present.signs import Signs
from tabletop.present.view_model import Item
from tabletop_cli.faces.block_art import dots, painted
from tabletop_cli.faces.text_fitting import SHEET, banner, wrapped
from tabletop_cli.terminal.canvas import Canvas, Row, rows_of
from tabletop_cli.terminal.full_screen.palette import GROUND, NOTE, NUMBER, seat_color

_FELTS = ("#2b5c47", "#336b53", "#3c7a5f")
_FRAMES = {"": "╭╮╰╯─│", "square": "╭╮╰╯─│", "hex": "╱╲╲╱─│", "selected": "╔╗╚╝═║"}


class Tile(NamedTuple):
    """What is drawn, and how. `shape` is its grid's, if it is in one; `open` can be chosen."""

    item: Item
    width: int
    height: int
    shape: str
    open: bool
    selected: bool


def draw_tile(signs: Signs, tile: Tile) -> list[Row]:
    canvas, card = Canvas(tile.width, tile.height), tile.item.card
    felt = _felt(tile)
    for y in range(tile.height):
        canvas.write(0, y, " " * tile.width, felt)
    if card is None:
        _empty(canvas, tile, felt)
    elif _is_a_counter(signs, tile, card):
        _counter(canvas, signs, card, felt)
    elif tile.height > 2:
        _framed(canvas, signs, tile, card)
        return list(canvas.rows)
    else:
        _strip(canvas, signs, tile, card)
    middle = (tile.height - 1) // 2
    if tile.selected:
        canvas.write(0, middle, "▸", f"{NUMBER} reverse" if card is None else NUMBER)
    elif tile.open and card is not None and tile.shape:
        canvas.write(0, middle, "›", f"bold #5fe0e6 {felt}")
    elif card is not None and "host" in card:
        canvas.write(0, 0, "└")
    return list(canvas.rows)


def _felt(tile: Tile) -> str:
    """Squares that touch differ in shade, which takes three shades for hexagons."""
    if (square := tile.item.square) is None:
        return ""
    shade = square.x % 3 if tile.shape == "hex" else (square.x // 2 + square.y) % 2
    return f"on {_FELTS[shade]}"


def _centre(canvas: Canvas, y: int, words: str, style: str, margin: int = 0) -> None:
    x = max(margin, (canvas.width - cell_len(words)) // 2)
    canvas.write(x, y, words, style, canvas.width - margin - x)


def _empty(canvas: Canvas, tile: Tile, felt: str) -> None:
    square, middle = tile.item.square, (tile.height - 1) // 2
    if tile.selected:
        for y in range(tile.height):
            canvas.write(0, y, " " * tile.width, NUMBER)
    named = square is not None and tile.open
    words = square.name if square and named and len(square.name) <= tile.width else "+·"[not named]
    style = NUMBER if tile.selected else f"bold #5fe0e6 {felt}" if named else f"#8fb3a4 {felt}"
    if tile.height == 1:
        canvas.write(min(1, tile.width - len(words)), 0, words, style)
    else:
        _centre(canvas, middle, words, style)


def _is_a_counter(signs: Signs, tile: Tile, card: Card) -> bool:
    """Whether there is nothing to a card but its colour."""
    plain = is_seen(card) and "marks" not in card and not tile.item.attached
    bare = not signs.sided and not signs.look.symbols and not signs.look.corner
    return plain and bare and signs.alike and bool(tile.shape) and tile.width > 2


def _counter(canvas: Canvas, signs: Signs, card: Card, felt: str) -> None:
    paint = paint_of(signs.look, card)
    width, height = canvas.width, canvas.height
    if height == 1:
        canvas.write(0, 0, "▐ ▌", f"{paint.fill} {felt}")
    else:
        disc = dots(SHAPES["circle"], width, height, 1.1 if height < 4 else 0.92)
        for y, line in enumerate(painted([(disc, f"{paint.fill} {felt}")], width, height)):
            line.style = felt
            canvas.put(0, y, rows_of(line)[0])
    x = 1 if height == 1 else width // 2
    canvas.write(x, (height - 1) // 2, paint.letter or "o", banner(paint))


def _ground(signs: Signs, card: Card) -> str:
    """The style of the words that name a card."""
    if not is_seen(card):
        return f"{mix(signs.look.back, ink_on(signs.look.back), 0.6)} on {signs.look.back}"
    parts = parts_of(signs.look, card)
    if parts.symbols:
        return f"bold {on_paper(parts.symbols[0][1].fill)} on {SHEET}"
    dark = lightness(parts.paint.fill) < 0.2
    return banner(Paint(mix(parts.paint.fill, PAPER, 0.15)) if dark else parts.paint)


def _name(signs: Signs, tile: Tile, card: Card, room: int) -> str:
    if not is_seen(card):
        copies = len(tile.item.places)
        return (f"×{copies}" if copies > 1 else "").center(room, "░")
    parts, brief = parts_of(signs.look, card), signs.brief(card)
    hidden = "~" * (not card["face_up"])
    full = f"{signs.badge(card)} {parts.name}".strip()
    said = parts.die or parts.symbols or signs.sides(card)
    for words in () if said else (full, parts.name * (not signs.alike and not signs.badged)):
        if 0 < cell_len(hidden + words) <= room:
            return hidden + words
    return hidden + brief


def _marks(signs: Signs, tile: Tile, card: Card, room: int) -> str:
    """The marks that name no player, and how many cards are attached; `*` if they do not fit."""
    attached = f" +{len(tile.item.attached)}" if tile.item.attached and tile.shape else ""
    die = signs.look.die * is_seen(card)
    ways = ((words + attached).strip() for words in ever_shorter(card, die, players=False))
    return next((words for words in ways if cell_len(words) <= max(0, room)), "*")


def _tags(canvas: Canvas, card: Card, right: int, y: int) -> int:
    """Write the holders so that they end before a column, and return where they begin."""
    for who in holders(card)[:2]:
        if right - len(who.tag) >= 1:
            right -= len(who.tag)
            canvas.write(right, y, who.tag, f"bold {GROUND} on {seat_color(who.seat)}")
    return right


def _strip(canvas: Canvas, signs: Signs, tile: Tile, card: Card) -> None:
    """One line or two, after a column that parts it from its neighbour."""
    ground, low, right = _ground(signs, card), tile.height - 1, tile.width
    for y in range(tile.height):
        canvas.write(1, y, " " * (right - 1), f"{ground} underline" if y else ground)
    right = _tags(canvas, card, right, low)
    named = 0 if low else min(cell_len(signs.brief(card)), 4) + 1
    if (marks := _marks(signs, tile, card, right - 1 - named)) and right > 2:
        right -= cell_len(marks)
        canvas.write(right, low, marks, NOTE)
    room = (tile.width if low else right) - 1
    canvas.write(1, 0, _name(signs, tile, card, room), ground, room)


def _framed(canvas: Canvas, signs: Signs, tile: Tile, card: Card) -> None:
    width, low, ground = tile.width, tile.height - 1, _ground(signs, card)
    *corners, bar, side = tuple(_FRAMES["selected" if tile.selected else tile.shape])
    paper = f"{INK} on {SHEET}" if is_seen(card) else ground
    pen = NUMBER if tile.selected else paper
    canvas.write(0, 0, corners[0] + bar * (width - 2) + corners[1], pen)
    canvas.write(0, low, corners[2] + bar * (width - 2) + corners[3], pen)
    for y in range(1, low):
        canvas.write(0, y, side + " " * (width - 2) + side, pen)
        canvas.write(1, y, " " * (width - 2), ground)
    if sides := signs.sides(card):
        _sides(canvas, signs, card, sides, ground, paper)
    elif is_seen(card):
        _words(canvas, signs, tile, card, paper)
    else:
        for y in range(1, low):
            canvas.write(1, y, "░" * (width - 2), ground)
    _tags(canvas, card, width - (width > 8 or not sides), 0)
    room = (width - 3) // 2 if sides else width - 2
    canvas.write(1, low, _marks(signs, tile, card, room), NOTE)
    if tile.open and tile.shape and not tile.selected:
        canvas.write(0, low // 2, "›", NUMBER)


def _sides(
    canvas: Canvas, signs: Signs, card: Card, sides: list[str], ground: str, paper: str
) -> None:
    north, east, south, west = sides
    low, inside = canvas.height - 1, canvas.height > 4
    for y, value in ((inside, north), (low - inside, south)):
        _centre(canvas, y, value, ground if inside else f"bold {paper}")
    room = canvas.width - 4 - len(east) - len(west)
    badge, name = signs.badge(card), parts_of(signs.look, card).name
    ways = (f"{badge} {name}".strip(), badge or name)
    words = next((way for way in ways if cell_len(way) <= room), ways[-1])
    _centre(canvas, low // 2, words, f"{ground} not bold", 1 + max(len(east), len(west)))
    canvas.write(1, low // 2, west, ground)
    canvas.write(canvas.width - 1 - cell_len(east), low // 2, east, ground)


def _words(canvas: Canvas, signs: Signs, tile: Tile, card: Card, paper: str) -> None:
    parts, room, ground = parts_of(signs.look, card), tile.width - 2, _ground(signs, card)
    name = _name(signs, tile, card, room)
    if name.lstrip("~") == parts.name or cell_len(name) > room:
        canvas.write(1, 0, signs.badge(card), f"bold {paper}", room)
        name = "~" * (not card["face_up"]) + parts.name
    more = wrapped("\n".join(filter(None, (*parts.footer, parts.text))), room, tile.height - 3)
    _centre(canvas, 1 if more else (tile.height - 1) // 2, name, ground, 1)
    for y in range(2, tile.height - 1) if more else ():
        canvas.write(1, y, " " * room, paper)
        _centre(canvas, y, "".join(more[y - 2 : y - 1]), paper, 1)
