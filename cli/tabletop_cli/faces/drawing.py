"""One card of a view, at one size."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

from rich.text import Text

from tabletop.faces import Card, Look
from tabletop.faces.card_content import Parts, is_seen, parts_of
from tabletop_cli.faces import cards, dice, discs
from tabletop_cli.faces.sizes import Size, cells, is_round
from tabletop_cli.faces.text_fitting import fitted


def draw(
    look: Look,
    card: Card | None,
    size: Size | tuple[int, int] = "medium",
    *,
    selected: bool = False,
) -> Text:
    """Draw a view's card in exactly `cells(look, size)`: its face, its back, or for None a gap.

    A size can also be a rung of `ladder`.

    Everything can be read without colour. A card that the viewer sees though it lies face down
    has a dashed frame or a `~`; a selected one has a double frame or a `▸`.
    """
    parts = parts_of(look, card) if card is not None and is_seen(card) else None
    concealed = card is not None and parts is not None and not card.get("face_up", True)
    back = "" if card is None else look.back
    field = cells(look, size) if isinstance(size, str) else size
    return _drawn(parts, back, is_round(look), field, selected, concealed).copy()


def side_by_side(drawings: Sequence[Text], gap: int = 1) -> Text:
    """Join drawings of one size into a row."""
    rows = zip(*(drawing.split("\n") for drawing in drawings), strict=True)
    return _block([Text(" " * gap).join(row) for row in rows])


def _block(lines: list[Text]) -> Text:
    return Text("\n", no_wrap=True, overflow="crop").join(lines)


@lru_cache(maxsize=1024)  # a whole table is drawn again at every key press
def _drawn(
    parts: Parts | None,
    back: str,
    round_: bool,
    size: tuple[int, int],
    selected: bool,
    concealed: bool,
) -> Text:
    width, height = size
    mark = Text("▸", style="bold reverse") if selected else Text("~" if concealed else " ")
    if height == 1:
        line = Text.assemble(mark, _chip(parts, back, round_, width - 1))
        line.stylize("underline" if selected else "", 1)
        return _block([line])
    frame = cards.DOUBLE if selected else cards.DASHED if concealed else cards.PLAIN
    if parts is not None and parts.die:
        return _block(dice.face(parts, width, height, frame))
    if round_:
        return _block(_disc(parts, back, width, height, mark, selected))
    if parts is not None:
        return _block(cards.face(parts, width, height, frame))
    if back:
        return _block(cards.back(back, width, height, frame))
    body = [fitted("", width - 2)] * (height - 2)
    return _block(cards.framed(body, cards.DOUBLE if selected else "┌┐└┘  ", "dim", ""))


def _chip(parts: Parts | None, back: str, round_: bool, width: int) -> Text:
    if parts is not None and parts.die:
        return dice.chip(parts, width)
    if parts is not None:
        return fitted(discs.caption(parts), width) if round_ else cards.chip(parts, width)
    return cards.back(back, width, 1, "")[0] if back else discs.gap(width, 1)[0]


def _disc(
    parts: Parts | None, back: str, width: int, height: int, mark: Text, selected: bool
) -> list[Text]:
    if parts is not None:
        lines, words = discs.face(parts, width, height - 1), discs.caption(parts)
    else:
        lines = discs.back(back, width, height - 1) if back else discs.gap(width, height - 1)
        words = Text()
    caption = Text.assemble(mark, words, ("◂", "bold reverse") if selected else " ")
    rule = "━" * ((width - caption.cell_len) // 2) if selected else ""
    return [*lines, fitted(Text.assemble(rule, caption, rule), width, center=True)]
