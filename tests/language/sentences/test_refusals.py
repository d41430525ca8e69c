"""A sentence is never guessed at, and an error shows what to mend."""

import json

import pytest

import tabletop
from support.commands import card_set
from support.sentences import draft_reader, draft_with, meanings
from tabletop.errors import LoadError


def refusal(tmp_path, sentence):
    (tmp_path / "set.yaml").write_text(card_set(json.dumps(sentence, ensure_ascii=False)), "utf-8")
    with pytest.raises(LoadError) as raised:
        tabletop.load("draft", [tmp_path / "set.yaml"])
    (problem,) = raised.value.problems
    return problem


def pointed_at(problem):
    span = problem.span
    return span.source[span.column - 1 :][: span.width]


@pytest.mark.parametrize(
    ("sentence", "one", "other"),
    [
        ("+3 if you have 3 red cards.", "at least 3", "exactly 3"),
        ("+1 per red card your opponent has.", "the next player", "an opponent"),
        ("+2 if you have a red and a blue card or a white card.", ") or", "and ("),
        ("+2 per red card and +1 per blue card if this is concealed.", "and (+1", "(+2"),
        ("Worth 8 if concealed.", "to 8", "8 more"),
        ("+1 per card next to a card worth 3.", "(a card with", "value of 3 next to"),
        ("Before Scoring: steal a card from the next player.", "player has", "player's hand"),
        (
            "+4 if you have a red card and a blue card in your hand.",
            "red card in hand",
            "red card and you",
        ),
        ("+4 if you have two adjacent red cards.", "stretch", "next to this"),
    ],
)
def test_two_readings_are_an_error_that_shows_both(tmp_path, sentence, one, other):
    problem = refusal(tmp_path, sentence)
    assert problem.code == "ambiguous-sentence"
    first, second = problem.suggestion.choices
    assert (one in first and other in second) or (one in second and other in first)
    assert first in problem.hint and second in problem.hint
    assert len(draft_with(tmp_path, [first, second]).cards) == 50 + 2


@pytest.mark.parametrize(
    ("sentence", "words"),
    [
        ("+2 for each shiny golden card you have.", "shiny golden"),
        ("+2.5 for each red card.", "+2.5"),
        ("+2% for each red card.", "%"),
        ("+2 for each red card. +1 for each card or or card.", "or card"),
        ("+2 for each adjacent white card. Win the game.", "Win the game"),
        ("Before Scoring: you may swap two of your cards. Sing loudly.", "Sing loudly"),
    ],
)
def test_an_unread_sentence_points_at_the_words_that_could_not_be_placed(tmp_path, sentence, words):
    problem = refusal(tmp_path, sentence)
    assert (problem.code, pointed_at(problem)) == ("unread-sentence", words)


@pytest.mark.parametrize(
    "sentence",
    [
        *(f"{amount} for each red card." for amount in (".5", "×2", "±2", "+2,5", "1e9")),
        "+2 for each adjacent white card, twice.",
        "If the card to its left is red, double it.",
        "For each adjacent red card, add its value to your score.",
        "+1 for each adjacent red card, including this one.",
        "+3 if this is still in your hand.",
        "+2 for each pair of a red card and an odd card.",
        "Before Scoring: take the top card of the discard pile.",
        "Before Scoring: they draw a card.",
        "Otherwise, +2.",
        "...",
    ],
)
def test_what_makes_no_sure_sense_is_refused(tmp_path, sentence):
    assert refusal(tmp_path, sentence).code == "unread-sentence"


def test_only_a_respelling_is_offered_as_the_same(tmp_path):
    problem = refusal(tmp_path, "+2 for each adjacent whte card.")
    assert (pointed_at(problem), problem.suggestion.replacement) == ("whte", "white")
    problem = refusal(tmp_path, "+6 if you own no further black card.")
    assert problem.suggestion.replacement is None
    assert "may mean something else" in problem.hint
    assert "tabletop abilities" in problem.hint and ".yaml" not in problem.hint


def test_an_action_with_no_moment_is_offered_each_of_them(tmp_path):
    problem = refusal(tmp_path, "Draw a card.")
    assert "does not say when" in problem.message
    assert {"When gained: draw a card.", "Before scoring: draw a card."} < {
        *problem.suggestion.choices
    }


@pytest.mark.parametrize(
    "sentence",
    [
        "+1 if " + " and ".join(["you have a red card"] * 25),
        "+1 if " + " or ".join(["you have 2 red cards"] * 18),
        "+1 per card" + " next to a red card" * 20,
        "+1. " * 400,
        "x " * 1001,
    ],
    ids=["words", "readings", "attachments", "abilities", "characters"],
)
def test_a_text_past_a_limit_is_refused(tmp_path, sentence):
    assert refusal(tmp_path, sentence).code == "limit"


def test_a_hyphen_is_not_a_minus_sign():
    assert "value of 1." in meanings(draft_reader(), "+2 per value-1 card.")[0]
    assert meanings(draft_reader(), "Concealed—3 points.") == ["+3 if this card is concealed."]
