"""Faces in the terminal."""

from __future__ import annotations

from dataclasses import replace

import pytest
from rich.cells import cell_len

from support.sample_looks import DECK, DISC_LOOK, EVERY_DISC, PIP_LOOK, SUMMIT, TEXT_LOOK, look_of
from tabletop.faces import Card, Look, card_of
from tabletop_cli.faces import SIZES, Size, cells, draw, side_by_side, size_for

LOOKS = [TEXT_LOOK, DISC_LOOK, PIP_LOOK, Look(footer=("color", "value"))]
LOOKS += [replace(look, outline="card" if look is DISC_LOOK else "disc") for look in LOOKS[:3]]
AWKWARD = {"name": "竜の[red]巣\x1b[2J\t" * 9, "text": "x" * 300 + "\n\n龍 " * 40, "value": 10**18}
CARDS: list[Card | None] = [None, {"face_up": False}, {"name": ""}, AWKWARD]
CARDS += [card_of(design) for design in (SUMMIT, EVERY_DISC[77], DECK[8])]
CARDS += [card_of(design) | AWKWARD for design in (EVERY_DISC[77], DECK[8])]


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("look", LOOKS)
def test_everything_fills_exactly_its_cells_and_shows_selection(look: Look, size: Size) -> None:
    width, height = cells(look, size)
    for card in CARDS:
        plain, selected = (draw(look, card, size, selected=on).plain for on in (False, True))
        assert plain != selected
        assert "\x1b" not in plain
        for drawing in (plain, selected):
            assert [cell_len(line) for line in drawing.split("\n")] == [width] * height


@pytest.mark.parametrize("size", SIZES)
def test_no_two_discs_or_playing_cards_look_alike_without_colour(size: Size) -> None:
    assert len({draw(DISC_LOOK, card_of(disc), size).plain for disc in EVERY_DISC}) == 25 * 25
    assert len({draw(PIP_LOOK, card_of(card), size).plain for card in DECK}) == 52


def test_a_crowded_table_fits_a_small_terminal() -> None:
    for look, count in ((DISC_LOOK, 75), (TEXT_LOOK, 36)):
        width, height = cells(look, size_for(look, count, 80, 20))
        assert 81 // (width + 1) * (20 // height) >= count
    assert size_for(DISC_LOOK, 6, 80, 20) == "medium"
    assert side_by_side([draw(TEXT_LOOK, None, "small")] * 6).plain.index("\n") <= 80


def test_a_name_is_never_markup() -> None:
    assert "[b]x[/] :cat:" in draw(TEXT_LOOK, {"name": "[b]x[/] :cat:"}, "large").plain


def test_a_large_card_shows_its_whole_text() -> None:
    words = draw(TEXT_LOOK, card_of(SUMMIT), "large").plain.replace("│", " ").split()
    assert f"R5 Summit {SUMMIT.text}" in " ".join(words)


def test_a_long_rank_does_not_push_out_the_suit() -> None:
    text = "look: {corner: rank, symbol: {shape: suit}, shapes: {cups: heart}}"
    look = look_of(text, {"rank": ("2", "knight"), "suit": ("cups",)})
    assert draw(look, {"name": "", "rank": "knight", "suit": "cups"}, "chip").plain == " knight♥"


@pytest.mark.parametrize("size", SIZES)
def test_a_card_seen_face_down_differs_from_one_face_up(size: Size) -> None:
    card = card_of(SUMMIT)
    assert (
        draw(TEXT_LOOK, card, size).plain != draw(TEXT_LOOK, card | {"face_up": False}, size).plain
    )
