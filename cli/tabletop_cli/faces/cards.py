"""Cards: a frame around words or a pip, or one line."""

from __future__ import annotations

from rich.cells import cell_len
from rich.text import Text

from tabletop.faces.card_content import Parts
from tabletop.faces.colors import INK, PAPER, Paint, ink_on, lightness, mix, on_paper
from tabletop_cli.faces.block_art import nested, painted
from tabletop_cli.faces.text_fitting import SHEET, abridged, banner, fitted, signs, wrapped

PLAIN, DASHED, DOUBLE = "╭╮╰╯─│", "╭╮╰╯╌╎", "╔╗╚╝═║"
_SELECTED = f"bold {INK} on #5fe0e6"


def framed(body: list[Text], frame: str, pen: str, ground: str, title: str = "") -> list[Text]:
    """Put a frame around lines of equal width, with a title let into its top."""
    top_left, top_right, low_left, low_right, bar, side = tuple(frame)
    if frame == DOUBLE:
        pen = _SELECTED
    width = body[0].cell_len
    label = Text(title, style="bold")
    label.truncate(width, overflow="ellipsis")
    top = Text.assemble((top_left, pen), label, (bar * (width - label.cell_len) + top_right, pen))
    sides = [Text.assemble((side, pen), line, (side, pen)) for line in body]
    lines = [top, *sides, Text(low_left + bar * width + low_right, style=pen)]
    return [Text.assemble(line, style=ground) for line in lines]


def face(parts: Parts, width: int, height: int, frame: str) -> list[Text]:
    """A card's face, in a frame of the given characters."""
    title, paint = "", parts.symbols[0][1] if parts.symbols else parts.paint
    if parts.symbols and (not parts.text or height == 3):
        body = _pips(parts, width - 2, height - 2)
    elif height == 3:
        title = _badge(parts)
        body = [Text.assemble(fitted(parts.name, width - 2), style=banner(paint))]
    else:
        body = _words(parts, width - 2, height - 2)
    lines = framed(body, frame, on_paper(paint.fill), f"{INK} on {SHEET}", title)
    if words := lower_edge(parts, width, height):
        edge = lines[-1]
        lines[-1] = Text.assemble(edge[:1], words, edge[1 + cell_len(words) :], style=edge.style)
    return lines


def lower_edge(parts: Parts, width: int, height: int) -> str:
    """The numbers of the footer, on a card that has no line for them."""
    return (
        abridged(parts.footer, width - 2)
        if height == 3 and not (parts.symbols or parts.die)
        else ""
    )


def chip(parts: Parts, width: int) -> Text:
    """A card's face on one line."""
    if parts.symbols:
        return Text.assemble(fitted(signs(parts, paper=True), width), style=f"on {SHEET}")
    badge = _badge(parts)
    words = f"{badge} {parts.name}" if badge and width > 6 else parts.name
    # With no frame around it, a black card would be lost on a dark screen.
    dark = lightness(parts.paint.fill) < 0.2
    paint = Paint(mix(parts.paint.fill, PAPER, 0.15)) if dark else parts.paint
    return Text.assemble(fitted(words, width), style=banner(paint))


def back(color: str, width: int, height: int, frame: str) -> list[Text]:
    """The back of a card."""
    trim = mix(color, ink_on(color), 0.6)
    if height == 1:
        return [Text("░" * width, style=f"{trim} on {color}")]
    body = [Text("░" * (width - 2)) for _ in range(height - 2)]
    if height > 3:
        body[len(body) // 2] = Text(" ◇ ".center(width - 2, "░"))
    return framed(body, frame, trim, f"{trim} on {color}")


def _badge(parts: Parts) -> str:
    return signs(parts, paper=True).plain or parts.paint.letter + parts.corner


def _words(parts: Parts, width: int, height: int) -> list[Text]:
    badge, roomy = _badge(parts), height > 8 and width > 16
    margin = " " * roomy
    heading = wrapped(f"{badge} {parts.name}", width - 2 * roomy, 2)
    if roomy and len(heading) == 1 and len(wrapped(parts.text, width - 2, height)) < height - 4:
        heading = ["", *heading, ""]
    lines = [
        Text.assemble(fitted(margin + row, width), style=banner(parts.paint)) for row in heading
    ]
    footer = wrapped(" · ".join(parts.footer), width, 1 + roomy) if parts.text else []
    if footer and footer[-1].endswith("…"):
        footer = [abridged(parts.footer, width)] if abridged(parts.footer, width) else footer
    room = height - len(lines) - len(footer)
    rows = wrapped(parts.text or "\n".join(parts.footer), width - 2 * roomy, room)
    rows = [""] * ((room - len(rows)) // 2) + rows
    lines += [fitted(row, width, center=True) for row in rows + [""] * (room - len(rows))]
    return lines + [
        Text.assemble(fitted(row, width, center=True), style="italic") for row in footer
    ]


def _pips(parts: Parts, width: int, height: int) -> list[Text]:
    corner = signs(parts, paper=True)
    if height == 1:
        return [fitted(corner, width, center=True)]
    # Few dots make a pip that is harder to read than the font's own.
    if height > 5:
        layers = nested([shape for shape, _ in parts.symbols], width, height - 3)
        colors = [on_paper(paint.fill) for _, paint in parts.symbols]
        middle = painted(list(zip(layers, colors, strict=True)), width, height - 3)
        middle.append(fitted(" · ".join(parts.footer), width, center=True))
    else:
        shape, paint = parts.symbols[0]
        pip = fitted(Text(shape.glyph, style=on_paper(paint.fill)), width, center=True)
        air = [fitted("", width)] * ((height - 3) // 2)
        middle = [*air, pip, *air]
    low = Text.assemble(" " * (width - corner.cell_len), corner)
    return [fitted(corner, width), *middle, fitted(low, width)]
