"""The text that we would write for an ability is that ability."""

import random

import pytest

import tabletop
from tabletop import testing
from tabletop.errors import LoadError, Spot
from tabletop.language.abilities import AbilityReader
from tabletop.language.builder import Builder
from tabletop.language.nodes import Node
from workbench import card_set

LAMP = "+2 for each adjacent white card."


def load(tmp_path, text):
    (tmp_path / "set.yaml").write_text(text, "utf-8")
    return tabletop.load("draft", [tmp_path / "set.yaml"])


def refusal(tmp_path, sentence):
    with pytest.raises(LoadError) as raised:
        load(tmp_path, card_set(f'"{sentence}"'))
    return raised.value.problems


def test_sentences_score_as_they_say(tmp_path):
    game = load(tmp_path, card_set(f"{LAMP} -1 for each card in your hand."))
    zones = {"play_area": {0: ["Plain", "Card 1", "Plain", "Plain"]}, "hand": {0: ["Plain"]}}
    assert testing.position(game, zones, phase="scoring").points("Card 1") == 3 + 2 * 2 - 1


def test_every_form_reads_back_with_any_blanks():
    ruleset, dice = tabletop.load("draft").ruleset, random.Random(1)
    reader = AbilityReader(Builder(ruleset.rules), ruleset.root)
    forms = [form for forms in ruleset.rules.named_abilities.values() for form in forms.items]
    assert len(reader.sentences.patterns) >= len(forms) > 30
    for form in forms * 10:
        blanks = {
            key: dice.choice(reader.choices(key, kind) or range(-12, 13))
            for key, kind in form["takes"].entries.items()
        }
        (named,) = reader.read(Node.of(blanks, Spot("")))
        (said,) = reader.read(Node(named.text, Spot("")))
        assert (said.body, said.blanks, said.text) == (named.body, named.blanks, named.text)


@pytest.mark.parametrize(
    ("typed", "text"),
    [
        ("2 FOR EACH  adjacent White card", LAMP),
        ("−2 for each adjacent white card!", LAMP.replace("+", "-")),
        ("+1 for each different colour among your cards", None),
        ("+4 if your cards include three or more red cards", None),
        ("[Before Scoring: you may swap two of your cards.]", None),
    ],
)
def test_case_spacing_and_spelling_do_not_matter(tmp_path, typed, text):
    text = text or typed.strip("[].").replace("colour", "color").replace("three", "3") + "."
    assert load(tmp_path, card_set(typed)).cards[1].text == text


@pytest.mark.parametrize(
    "typed",
    ["+2.5 for each adjacent white card.", "+2 for each adjacent white card, twice.", "+2", "..."],
)
def test_nothing_is_guessed(tmp_path, typed):
    assert "no ability says" in refusal(tmp_path, typed)[0].message


@pytest.mark.parametrize(
    ("typed", "nearest"),
    [
        ("+2 for each adjacent whte card.", LAMP),
        ("+1 per red card of the next player", "+1 for each red card the next player has."),
        ("Swap two cards before scoring", "Before Scoring: you may swap two of your cards."),
    ],
)
def test_an_unreadable_sentence_gets_the_nearest(tmp_path, typed, nearest):
    (problem,) = refusal(tmp_path, f"{LAMP} {typed}")
    assert problem.message == f'no ability says "{typed}"'
    assert problem.spot.source[problem.spot.column - 1 :].startswith(typed)
    offered = [line.strip() for line in problem.hint.splitlines()[1:]]
    assert offered[0] == nearest
    assert [card.text for card in load(tmp_path, card_set(f'"{offered[-1]}"')).cards] == [
        *("", offered[-1])
    ]


def test_a_set_s_own_abilities_have_sentences_too(tmp_path):
    own = "abilities: {pay: {takes: {pay: number}, text: 'Pay {pay:coin|coins}.', bonus: -pay}}"
    game = load(tmp_path, card_set("Pay 2 coins. Pay 1 coin.", more=own))
    table = testing.position(game, {"play_area": {0: ["Card 1"]}}, phase="scoring")
    assert table.points("Card 1") == 3 - 2 - 1


def test_a_text_with_endless_readings_is_refused(tmp_path):
    takes = ", ".join(f"b{n}: [x, xx]" for n in range(60))
    blanks = "".join(f"{{b{n}}}" for n in range(60))
    own = f"abilities: {{odd: {{takes: {{{takes}}}, text: '{blanks} y', bonus: 1}}}}"
    with pytest.raises(LoadError, match="too many ways"):
        load(tmp_path, card_set("x" * 90 + " z", more=own))
