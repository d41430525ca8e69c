"""`tabletop print` and `tabletop export tts`, as they are typed."""

import json
from pathlib import Path

import pypdfium2
import pytest
from PIL import Image

from support.commands import card_set


def test_the_base_set_fills_seven_letter_pages_and_their_backs(run):
    result = run("print draft --paper letter --backs --output out/deck.pdf")
    assert (result.status, result.err) == (0, "")
    pages = pypdfium2.PdfDocument("out/deck.pdf")
    assert (len(pages), pages[0].get_size()) == (14, (612, 792))


@pytest.mark.parametrize("what", ["my-set.yaml", "draft --cards my-set.yaml"])
def test_a_set_is_printed_under_its_own_name_and_only_once(run, what):
    run(f"print {what}", {"my-set.yaml": card_set()})
    assert "Plain" in pypdfium2.PdfDocument("my-set.pdf")[0].get_textpage().get_text_range()
    assert run(f"print {what}", {"my-set.pdf": "mine"}).status == 2
    assert Path("my-set.pdf").read_text() == "mine"
    assert run(f"print {what} --force").status == 0


def test_images_and_the_list(run):
    run("print a.yaml --png", {"a.yaml": card_set()})
    with Image.open("a-png/001-plain-x16.png") as image:
        assert image.size == (825, 1125)
    assert json.loads(run("print a.yaml --list --json").out)["files"] == ["a-list.pdf"]


def test_a_warning_names_the_card(run):
    result = run("print a.yaml", {"a.yaml": card_set().replace("Plain", "Plain \U00018b00")})
    assert result.status == 0
    assert result.err.startswith("a.yaml:4:12: warning:")


def test_the_simulator_s_files_follow_the_name_given(run):
    run(
        "export tts a.yaml --output t/deck.json --url https://example.org/x", {"a.yaml": card_set()}
    )
    (deck,) = json.loads(Path("t/deck.json").read_text())["ObjectStates"]
    assert deck["DeckIDs"] == [100] * 16
    assert deck["CustomDeck"]["1"]["FaceURL"] == "https://example.org/x/deck-sheet-1.png"
    assert Path("t/deck-sheet-1.png").exists()


@pytest.mark.parametrize("flags", ["--paper a9", "--size huge", "--output a.yaml", "--png --list"])
def test_a_wrong_request_writes_nothing(run, flags):
    assert run(f"print small {flags}").status == 2
    assert list(Path().iterdir()) == []
