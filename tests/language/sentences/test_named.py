"""The text that we would write for an ability is that ability."""

import random

import pytest

import tabletop
from support.commands import card_set
from tabletop import testing
from tabletop.errors import LoadError, Span
from tabletop.language.cards.abilities import AbilityReader
from tabletop.language.lower.builder import Builder
from tabletop.source.nodes import Node

LAMP = "+2 for each adjacent white card."


def load(tmp_path, text):
    (tmp_path / "set.yaml").write_text(text, "utf-8")
    return tabletop.load("draft", [tmp_path / "set.yaml"])


def test_sentences_score_as_they_say(tmp_path):
    game = load(tmp_path, card_set(f"{LAMP} -1 for each card in your hand."))
    zones = {"play_area": {0: ["Plain", "Card 1", "Plain", "Plain"]}, "hand": {0: ["Plain"]}}
    assert testing.position(game, zones, phase="scoring").points("Card 1") == 3 + 2 * 2 - 1


def test_every_form_reads_back_with_any_blanks():
    ruleset, dice = tabletop.load("draft").ruleset, random.Random(1)
    reader = AbilityReader(Builder(ruleset.symbols), ruleset.root)
    forms = [form for forms in ruleset.symbols.named_abilities.values() for form in forms.items]
    assert len(reader.sentences.patterns) >= len(forms) > 30
    for form in forms * 10:
        blanks = {
            key: dice.choice(reader.choices(key, kind) or range(-12, 13))
            for key, kind in form["takes"].entries.items()
        }
        (named,) = reader.read(Node.of(blanks, Span("")))
        (said,) = reader.read(Node(named.text, Span("")))
        assert (said.body, said.blanks, said.text) == (named.body, named.blanks, named.text)


@pytest.mark.parametrize(
    ("typed", "text"),
    [
        ("2 FOR EACH  adjacent White card", LAMP),
        ("−2 for each adjacent white card!", LAMP.replace("+", "-")),
        ("\u20112 for each adjacent white card", LAMP.replace("+", "-")),
        ("+1 for each different colour among your cards", None),
        ("+4 if your cards include three or more red cards", None),
        ("[Before Scoring: you may swap two of your cards.]", None),
    ],
)
def test_case_spacing_and_spelling_do_not_matter(tmp_path, typed, text):
    text = text or typed.strip("[].").replace("colour", "color").replace("three", "3") + "."
    game = load(tmp_path, card_set(typed))
    ((part,),) = game.ruleset.symbols.abilities[1:]
    assert (part.understood, "takes" in part.body) == (text, True)
    assert game.cards[1].text == typed.strip("[]")


MEANT = {
    "+2 for every red card next to this one": "+2 for each adjacent red card.",
    "+1 per black card your opponent has": "+1 for each black card the next player has.",
    "-2 for each red card in your row": "-2 for each red card you have.",
    "+4 if this is at either end of your row": "+4 if this card is first or last in its row.",
    "Worth 4 more if it's face down": "+4 if this card was gained concealed.",
    "Worth 3 less if it is face-up": "-3 if this card was gained revealed.",
    "Gain 1 point for each yellow card you own.": "+1 for each yellow card you have.",
    "Lose two points per blue neighbour": "-2 for each adjacent blue card.",
    "+3 if you have no black cards": "+3 if no card you have is black.",
    "+3 if not next to a red card": "+3 if no adjacent card is red.",
    "+5 if you have the most red cards": "+5 if you have more red cards than the next player.",
    "+5 if you have at least 3 red cards": "+5 if your cards include 3 or more red cards.",
    "+1 for every white card on the table": "+1 for each white card in play.",
    "+1 per card to its left": "+1 for each card to the left of this one.",
    "+2 if this is the leftmost card": "+2 if this card is first in its row.",
    "+1 per card in your opponent's hand": "+1 for each card in the next player's hand.",
    "+1 per face down card in your row": "+1 for each card you have that was gained concealed.",
    "+1 per unique colour in your row": "+1 for each different color among your cards.",
    "Before scoring, swap two cards in your row.": (
        "Before Scoring: you may swap two of your cards."
    ),
}


def test_the_first_offer_for_an_unread_sentence_is_the_most_alike():
    ruleset = tabletop.load("draft").ruleset
    suggestions = AbilityReader(Builder(ruleset.symbols), ruleset.root).suggestions
    assert {typed: suggestions.nearest(typed)[0] for typed in MEANT} == MEANT


def test_a_named_ability_can_be_reworded_and_given_a_condition(tmp_path):
    own = """abilities:
  toll: {takes: {toll: number}, text: '{toll:+} for each bridge.', bonus: 2 * toll}"""
    sentences = ["Gain 3 points per bridge.", "If you have a white card, +3 for every bridge."]
    game = load(
        tmp_path, card_set(*map(repr, sentences), "+3 per bridge unless concealed", more=own)
    )
    with pytest.raises(LoadError, match="only in a named ability's text"):
        load(tmp_path, card_set("'+3 per bridge, maximum 4'", more=own))
    for row, points in ((["Plain"], [6, 6, 6]), ([], [6, 0, 6])):
        zones = {"play_area": {0: [*row, "Card 1", "Card 2", "Card 3"]}}
        table = testing.position(game, zones, phase="scoring")
        assert [table.points(f"Card {n}", "Abilities") for n in (1, 2, 3)] == points


def test_a_set_s_own_wordings_guide_the_offer(tmp_path):
    own = """places: {pile: {is: discards, text: {card: discarded card}, also: in the bin}}
abilities: {moon: {text: Shine at night., also: {shine at night: [for each card]}, bonus: 1}}"""
    with pytest.raises(LoadError) as raised:
        load(tmp_path, card_set("+1 per card in the bin", "For each card", more=own))
    offers = [problem.hint.splitlines()[1].strip() for problem in raised.value.problems]
    assert offers == ["+1 for each discarded card.", "Shine at night."]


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


def test_a_named_action_s_condition_can_follow_its_moment(tmp_path):
    own = """abilities:
  moor: {text: 'Before Scoring: moor the boat.', when: before_scoring,
         do: {set: {this.value: 9}}}"""
    game = load(
        tmp_path, card_set("'Before Scoring: if you have a white card, moor the boat.'", more=own)
    )
    for row, points in ((["Plain"], 9), ([], 3)):
        table = testing.position(game, {"play_area": {0: [*row, "Card 1"]}}, phase="Before Scoring")
        assert table.points("Card 1") == points
