"""Reading a look, and the picture and words that follow from it."""

from __future__ import annotations

import json
import pickle
import subprocess
import sys

import jsonschema
import pytest
import yaml

from support.sample_looks import (
    BLOCKS,
    DISC_LOOK,
    DISC_TRAITS,
    EVERY_DISC,
    PIP_LOOK,
    PIP_TRAITS,
    SUMMIT,
    TEXT_LOOK,
    TEXT_TRAITS,
    look_of,
)
from tabletop.errors import LoadError
from tabletop.faces import LOOK_SCHEMA, Picture, back, card_of, face, read_look, spoken
from tabletop.faces.shapes import SHAPES
from tabletop.faces.vector_paths import flattened, parse, placed

DISC = {
    "name": "Disc",
    "inside_color": "red",
    "inside_shape": "star",
    "outside_color": "blue",
    "outside_shape": "circle",
}


def texts(picture: Picture) -> list[str]:
    return [item["text"] for item in picture["items"] if item["kind"] == "text"]


@pytest.mark.parametrize("block", BLOCKS)
def test_the_documented_looks_pass_the_schema(block: str) -> None:
    jsonschema.validate(yaml.safe_load(block)["look"], LOOK_SCHEMA)


def test_a_look_can_be_pickled_and_a_picture_is_plain_json() -> None:
    assert pickle.loads(pickle.dumps(DISC_LOOK)) == DISC_LOOK
    assert json.loads(json.dumps(face(DISC_LOOK, DISC))) == face(DISC_LOOK, DISC)


def test_importing_loads_no_heavy_library() -> None:
    code = "import sys, tabletop.faces, tabletop.publish; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"rich", "PIL", "typst", "pypdfium2", "pymupdf_fonts"} & set(loaded)


def test_every_mistake_is_reported_once_with_its_fix() -> None:
    text = "look: {color: suit, corner: rnak, palette: {clubs: blak, diamonds: red, harts: red, "
    with pytest.raises(LoadError) as caught:
        look_of(text + "spades: black}}", PIP_TRAITS)
    assert {(problem.message, problem.hint) for problem in caught.value.problems} == {
        ('no trait is called "rnak"', 'did you mean "rank"?'),
        ('no suit is called "harts"', 'did you mean "hearts"?'),
        ('"blak" is not a colour', 'did you mean "black"?'),
    }


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("{color: suit, palette: {clubs: red, hearts: red}}", "no color is given for diamonds, sp"),
        ("{symbol: {shape: suit}}", "no shape is given for clubs, diamonds, hearts, spades"),
        ("{palette: {clubs: red}}", 'nothing uses "palette"'),
        ("{back: '#12'}", "is not a colour"),
    ],
)
def test_an_incomplete_look_is_refused(text: str, message: str) -> None:
    with pytest.raises(LoadError, match=message):
        look_of(f"look: {text}", PIP_TRAITS)


def test_renaming_every_trait_and_colour_draws_the_same() -> None:
    def renamed(text: str) -> str:
        swaps = {"inside": "core", "outside": "rim", "red": "r1", "blue": "b2", "green": "g3"}
        for old, new in (swaps | {"yellow": "y4", "purple": "p5"}).items():
            text = text.replace(old, new)
        return text

    look = look_of(renamed(BLOCKS[1]), json.loads(renamed(json.dumps(DISC_TRAITS))))
    for card in map(card_of, EVERY_DISC[::23]):
        twin = json.loads(renamed(json.dumps(card)))
        assert face(look, twin)["items"] == face(DISC_LOOK, card)["items"]


def test_each_colour_has_its_own_letter_and_pattern() -> None:
    assert [paint.letter for paint in DISC_LOOK.palette.values()] == list("RYGBP")
    assert [paint.letter for paint in TEXT_LOOK.palette.values()] == list("KWYRB")
    assert len({paint.pattern for paint in DISC_LOOK.palette.values()}) == 5


def test_two_shades_of_one_colour_get_different_letters() -> None:
    look = look_of("look: {color: c, palette: {a: '#d00', b: '#e11'}}", {"c": ("a", "b")})
    assert look.palette["a"].letter == "R" != look.palette["b"].letter


@pytest.mark.parametrize("name", SHAPES)
def test_every_shape_stays_on_a_disc(name: str) -> None:
    look = look_of(
        f"look: {{outline: disc, symbol: {{shape: s}}, shapes: {{x: {name}}}}}", {"s": ("x",)}
    )
    outline = parse(face(look, {"name": "", "s": "x"})["items"][0]["d"])
    assert max(x * x + y * y for x, y in flattened(placed(outline, -0.5, -0.5, 1))) < 0.47**2


def test_faces_show_the_current_traits() -> None:
    picture = face(TEXT_LOOK, card_of(SUMMIT) | {"color": "blue", "value": -12})
    assert picture["ground"] == "#2671d9"
    assert texts(picture) == ["-12", "Summit", "B", SUMMIT.text]


def test_with_no_look_a_face_shows_everything() -> None:
    picture = face(read_look(None, TEXT_TRAITS), card_of(SUMMIT))
    assert set(texts(picture)) == {"Summit", "red · value 5", SUMMIT.text}


def test_a_card_without_the_symbols_trait_shows_its_name() -> None:
    assert texts(face(PIP_LOOK, {"name": "Joker", "suit": None, "rank": None})) == ["Joker"]


def test_an_unseen_card_is_its_back() -> None:
    assert face(TEXT_LOOK, {"face_up": False}) == back(TEXT_LOOK)


def test_a_face_can_be_said_in_one_line() -> None:
    assert spoken(DISC_LOOK, DISC) == "red star inside blue circle"
    assert spoken(PIP_LOOK, {"name": "QH", "suit": "hearts", "rank": "Q"}) == "Q of hearts"
    assert spoken(TEXT_LOOK, card_of(SUMMIT) | {"text": "A\nB"}) == "Summit, red, value 5: A B"
    assert spoken(DISC_LOOK, {"face_up": False}) == "face-down disc"
    assert spoken(DISC_LOOK, None) == "empty place"
