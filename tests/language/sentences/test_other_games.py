"""Sentences in games that are unlike the draft, and the words that a game or a plugin adds."""

import json

import pytest

import tabletop
from support.sentences import reader_for, reads_back
from tabletop.errors import LoadError
from tabletop.language.sentences.examples import examples
from tabletop.testing import position

PORT = """
tabletop: 2
name: Port
players: 2-3
resources: [wood, gold]
traits: {cost: {values: resources, default: none}, prestige: {values: number, default: 1}}
types: {farm: , ship: {cargo: number}}
variables: {life: {per: player, start: 9}}
zones:
  library: {seen_by: nobody, starts_with: cards}
  hand: {per: player, seen_by: owner}
  city: {per: player, seen_by: everyone}
  graveyard: {per: player, seen_by: everyone, layout: pile}
play:
  - phase: Build
  - {choose: 1, from: hand, to: city, do: {resolve: built, from: card}}
score: {Prestige: sum(city.prestige), Bonuses: sum(city.bonus)}
cards:
  - {name: Field, type: farm, cost: 1 wood, copies: 6}
  - {name: Cog, type: ship, cargo: 2, copies: 4}
  - {name: "Smith’s {Barge}", type: ship, cargo: 5, cost: 2 gold}
"""
QUILT = """
tabletop: 2
name: Quilt
players: 2
traits: {suit: [hearts, spades], rank: [8, 9, 10, K, A]}
zones:
  deck: {seen_by: nobody, starts_with: cards}
  quilt: {per: player, seen_by: everyone, grid: 3x3}
play: [{deal: 2, from: deck, to: quilt}]
score: {Bonuses: sum(quilt.bonus)}
cards:
  - {every: {suit: all, rank: all}, name: "{rank} {suit}", copies: 3}
"""
BARGE = "Smith’s {Barge}"


def load(tmp_path, rules, sentence, more="", **given):
    traits = "type: farm" if rules is PORT else "suit: spades, rank: 9"
    card = f"  - {{name: It, {traits}, ability: {json.dumps(sentence, ensure_ascii=False)}}}\n"
    (tmp_path / "game.yaml").write_text(rules + card + more, "utf-8")
    return tabletop.load(tmp_path / "game.yaml", **given)


def bonus(game, zone, cards, **more):
    return position(game, {zone: {0: cards, 1: []}}, phase="scoring", **more).points(
        "It", "Bonuses"
    )


@pytest.mark.parametrize(
    ("sentence", "points"),
    [
        ("+2 for each of your ships.", 2 * 3),
        ("+1 for each other farm.", 1),
        ("+1 for every 3 gold you have.", 2),
        ("+1 for each wood or gold you have.", 1 + 7),
        ("Score the total cargo of your ships.", 2 + 2 + 5),
        ("+4 if you have at least 9 cargo.", 4),
        ("+1 for each card with an even cargo.", 2),
        ("+1 for each card with the same cargo as this card.", 0),
        ("+3 if no two cards have the same cargo.", 0),
        ("+3 for each set of a farm and a ship.", 3 * 2),
        ("+1 for each card that costs gold.", 1),
        ("+5 if you have a Smith’s {Barge}.", 5),
        ("Your ships are worth double.", 3),
    ],
)
def test_types_resources_and_numbers_that_some_cards_lack(tmp_path, sentence, points):
    city, held = ["It", "Field", "Cog", "Cog", BARGE], {"gold": {0: 7}, "wood": {0: 1}}
    assert bonus(load(tmp_path, PORT, sentence), "city", city, variables=held) == points


def built(tmp_path, sentence, **held):
    zones = {"hand": {0: ["It"], 1: []}, "city": {0: ["Cog", "Field"], 1: ["Cog"]}}
    variables = {name: {0: amount, 1: amount} for name, amount in held.items()}
    game = load(tmp_path, PORT, sentence)
    return position(game, zones, variables=variables, phase="Build", active=0).play("It")


def holds(table, name):
    return table.state.view("all")["variables"][name]


@pytest.mark.parametrize(
    ("sentence", "gold"),
    [
        ("When you build this, gain 2 gold.", [7, 5]),
        ("Gain 1 gold for each farm you own.", [7, 5]),
        ("When built, lose half your gold.", [3, 5]),
        ("When built, lose 9 gold.", [0, 5]),
        ("When built, steal 7 gold from the next player.", [10, 0]),
        ("When built, each opponent pays you 1 gold.", [6, 4]),
        ("When built, gain gold equal to the total cargo of your ships.", [7, 5]),
    ],
)
def test_resources_are_gained_and_lost(tmp_path, sentence, gold):
    assert holds(built(tmp_path, sentence, gold=5), "gold") == gold


def test_an_option_that_cannot_be_done_is_no_way_out(tmp_path):
    sentence = "When built, pay 2 gold or discard a card or lose 3 life."
    assert built(tmp_path, sentence, gold=1).moves() == ["Lose 3 life"]
    assert built(tmp_path, sentence, gold=2).moves() == ["Pay 2 gold", "Lose 3 life"]


def test_a_change_passes_over_cards_that_lack_the_number(tmp_path):
    table = built(tmp_path, "When built, increase the cargo of each of your cards by 1.")
    assert [face["cargo"] for face in table.faces("city", 0)] == [3, None, None]


GRID = {"a1": "8 hearts", "b1": "9 hearts", "c1": "K hearts", "a2": "10 spades", "b2": "It"}
GRID |= {"c2": "A hearts", "a3": "8 hearts", "c3": "9 hearts"}


@pytest.mark.parametrize(
    ("sentence", "points"),
    [
        ("+1 for each adjacent heart.", 2),
        ("+1 for each diagonally adjacent heart.", 4),
        ("+1 for each card in this row.", 3),
        ("+1 for each heart in its column.", 1),
        ("+1 for each card to its left.", 1),
        ("+3 if the card above this is a heart.", 3),
        ("+3 if the card below this is a heart.", 0),
        ("+5 if this is in the center.", 5),
        ("+1 for each heart in a corner.", 4),
        ("+1 for each card in your largest connected group of hearts.", 5),
        ("+1 for each pair of adjacent cards of the same suit.", 5),
        ("+1 for each card of rank 10 or higher.", 3),
        ("+1 for each pair.", 2),
        ("+6 if you have three of a kind.", 6),
        ("+8 if you have a run of 5.", 8),
        ("+2 if you have an A.", 2),
    ],
)
def test_a_grid_of_suits_and_ranks(tmp_path, sentence, points):
    cards = [{"name": name, "square": square} for square, name in GRID.items()]
    assert bonus(load(tmp_path, QUILT, sentence), "quilt", cards) == points


@pytest.mark.parametrize(
    ("rules", "sentence", "hint"),
    [
        (PORT, "+1 for each cargo you have.", "point of cargo"),
        (PORT, "Farms — 2 points each.", "minus sign"),
        (PORT, "When built, all ships lose 1 cargo.", "say whose"),
        (
            PORT,
            "When built, look at the next player's hand. Choose a card and discard it.",
            "one of them",
        ),
        (QUILT, "+2 if this is the first card.", "no first or last"),
        (QUILT, "+2 if it is between two hearts.", "on a grid"),
        (QUILT, "+1 for each card you hold.", "phrases: {hand: {zone"),
    ],
    ids=range(7),
)
def test_what_would_be_a_guess_in_such_a_game_is_refused(tmp_path, rules, sentence, hint):
    with pytest.raises(LoadError) as raised:
        load(tmp_path, rules, sentence)
    assert hint in raised.value.problems[0].hint


@pytest.mark.parametrize("rules", [PORT, QUILT], ids=["port", "quilt"])
def test_the_examples_for_a_game_can_all_be_put_on_its_cards(tmp_path, rules):
    reader = reader_for(load(tmp_path, rules, "+1."))
    found = list(examples(reader))
    assert len(found) > 30
    for example in found:
        reads_back(reader, example.sentence)
    traits = "type: ship, cargo: 1" if rules is PORT else "suit: hearts, rank: 8"
    cards = (
        f"  - {{name: E{n}, {traits}, ability: {json.dumps(e.sentence)}}}\n"
        for n, e in enumerate(found)
    )
    assert len(load(tmp_path, rules, "+1.", "".join(cards)).cards) > len(found)


PHRASES = """phrases:
  laden: {is: card.cargo >= 3, also: heavily (laden|loaded)}
  fleet: ships you have
  berth: {number: "max(0, 6 - count(city))"}
  trade is good: {if: gold > wood}
"""


@pytest.mark.parametrize(
    ("sentence", "points"),
    [
        ("+2 for each heavily loaded ship.", 2),
        ("+1 for each non-laden card.", 2),
        ("+1 for each of the fleet.", 2),
        ("+1 per berth if trade is good and you have a laden card.", 3),
        ("+4 if you have at least 4 berths.", 0),
    ],
)
def test_a_game_s_phrases_combine_with_all_the_rest(tmp_path, sentence, points):
    game = load(tmp_path, PORT, sentence, PHRASES)
    assert bonus(game, "city", ["It", "Cog", BARGE], variables={"gold": {0: 1}}) == points


@pytest.mark.parametrize(
    ("phrase", "message"),
    [
        ("laden: {is: card.cargoe > 1}", 'no "cargoe"'),
        ("laden: ship or bote", 'no word "bote"'),
        ("laden: {is: true, number: 1}", "just one of"),
        ('"laden (a|": {is: true}', "cannot be a phrase"),
        ("laden: {moment: bilt}", 'no moment is called "bilt"'),
        ('laden: {is: true, also: "' + "(a|b) " * 30 + '"}', "wordings"),
        ("laden: " + "ship " * 70 + "ship", "at most 300 characters"),
        ("laden: {zone: town}", 'no zone is called "town"'),
    ],
)
def test_a_mistake_in_a_phrase_is_shown_at_the_phrase(tmp_path, phrase, message):
    with pytest.raises(LoadError) as raised:
        load(tmp_path, PORT, "+1 for each laden card.", f"phrases:\n  {phrase}\n")
    (problem,) = raised.value.problems
    assert message in problem.message and problem.span.source.strip() == phrase


PLUGIN = """
from tabletop import Function, Phrase, hookimpl
TABLETOP_API = 1

@hookimpl
def tabletop_functions():
    return [Function("is_long", ("card",), lambda table, card: len(card.name) > 3, gives="truth")]

@hookimpl
def tabletop_phrases():
    return [Phrase("long-named", {"is": "is_long(card)"}), Phrase("boat", {"means": "ship"})]
"""


def test_a_plugin_s_phrase_is_read_and_a_save_then_needs_the_plugin(tmp_path):
    (plugin := tmp_path / "names.py").write_text(PLUGIN)
    for sentence, points, needed in (
        ("+1 per long-named card.", 2, {"names"}),
        ("+1 per boat.", 2, {"names"}),
        ("+1 per ship.", 2, set()),
    ):
        game = load(tmp_path, PORT, sentence, plugins=[plugin])
        assert bonus(game, "city", ["It", "Cog", "Field", BARGE]) == points
        assert game.ruleset.symbols.plugins_used - {"tabletop"} == needed
