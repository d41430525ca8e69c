"""A card that has the look's `die` variable is drawn as a die."""

import pytest

from tabletop.errors import LoadError, Span
from tabletop.faces import face, read_look, spoken
from tabletop.source.nodes import Node
from tabletop_cli.faces import SIZES, cells, draw

NODE = Node.of({"die": "pips"}, Span("game.yaml"))
LOOK = read_look(NODE, {}, ["pips"])


def die(value):
    return {"name": "Die", "text": "", "face_up": True, "marks": {"pips": value}}


@pytest.mark.parametrize("value", range(1, 7))
def test_a_die_has_as_many_pips_as_its_value(value):
    paths = [item for item in face(LOOK, die(value))["items"] if item["kind"] == "path"]
    assert len({path["d"] for path in paths}) == 1 + value
    assert draw(LOOK, die(value), "medium").plain.count("●") == value
    assert spoken(LOOK, die(value)) == f"Die {value}"


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("value", [12, "wood"])
def test_any_other_value_is_written_out_in_a_field_of_the_usual_size(size, value):
    lines = draw(LOOK, die(value), size).plain.split("\n")
    assert {(len(line), len(lines)) for line in lines} == {cells(LOOK, size)}
    assert str(value) in "".join(lines)
    assert str(value) in [item.get("text") for item in face(LOOK, die(value))["items"]]


def test_a_card_without_the_variable_stays_a_card():
    card = {"name": "Mill", "text": "", "face_up": True}
    assert face(LOOK, card) == face(read_look(None, {}), card)


def test_a_misspelt_variable_is_refused():
    with pytest.raises(LoadError, match='no shown variable called "pips"'):
        read_look(NODE, {}, ["pip"])
