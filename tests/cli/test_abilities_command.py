"""`tabletop abilities`, and `check --explain`."""

import json

import pytest

from support.commands import card_set, run

__all__ = ["run"]
CARDS = card_set("'Gain two points per neighbour that is blue'", "{move: yours}", "'+1 per red'")


def test_explain_gives_our_words_for_each_sentence(run):
    out = run("check f.yaml --explain", {"f.yaml": CARDS}).out
    assert "Card 1: Gain two points per neighbour that is blue\n" in out
    assert "  = +2 for each blue card next to this card.\n" in out
    assert "Card 2" not in out and "Card" not in run("check f.yaml").out
    (file,) = json.loads(run("check f.yaml --explain --json").out)["files"]
    assert [(one["card"], one["line"]) for one in file["sentences"]] == [
        ("Card 1", 5),
        ("Card 3", 7),
    ]


def test_it_lists_examples_phrases_and_named_abilities(run):
    out = run("abilities draft").out
    for words in ("Conditions", "+5 if you have the most red cards.", "concealed", "{swap: …}"):
        assert words in out
    assert "site-packages" not in out and ".yaml" not in out


@pytest.mark.parametrize(("word", "found"), [("beside", "next to"), ("runs", "run of")])
def test_a_search_finds_other_words_that_mean_the_same(run, word, found):
    result = run(f"abilities draft {word} --json")
    everything = json.loads(run("abilities draft --json").out)["examples"]
    examples = json.loads(result.out)["examples"]
    assert len(examples) < len(everything) / 3
    assert any(found in example["sentence"] for example in examples)


def test_a_sentence_is_tried(run):
    assert run('abilities draft "+3 per red pair in hand"').out.startswith(
        "+3 for each separate set"
    )
    result = run('abilities draft "+3 per redd card"')
    assert result.status == 1 and 'did you mean "red"' in result.err


def test_a_game_whose_cards_can_do_nothing_says_so(run):
    result = run("abilities hearts")
    assert (result.status, result.out) == (0, "") and "no abilities" in result.err


def test_converting_keeps_the_author_s_words(run):
    sheet = "name,color,value,copies,ability\nA,red,1,16,2 for each adjacent White card\n"
    assert run("convert f.csv g.yaml --game draft", {"f.csv": sheet}).status == 0
    assert "A: 2 for each adjacent White card\n" in run("check g.yaml --explain").out
