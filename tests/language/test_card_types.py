"""Types of card, numbers that a card lacks, and a deck for each player."""

import pytest

from support.tiny_games import fails, names_in, refused, tiny, told

TYPES = """
traits: {}
types:
  foe:  {health: number, kin: [beast, ghost]}
  omen: {doom: {values: number, default: 1}}
  blank:
cards:
  - {name: Wolf, type: foe, health: 3, kin: beast}
  - {name: Wisp, type: foe, health: 0, kin: ghost}
  - {name: Comet, type: omen}
terms: {comet: last(deck)}
"""


def test_a_card_has_none_for_the_fields_of_other_types(tmp_path):
    wolf, _, comet = tiny(tmp_path, TYPES).cards
    assert wolf.traits == {"type": "foe", "health": 3, "kin": "beast", "doom": None}
    assert comet.traits == {"type": "omen", "health": None, "kin": None, "doom": 1}


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("comet.health", "None"),
        ("comet.health == none", "Yes"),
        ("comet.health == 0", "No"),
        ("comet.health < 1 or comet.health >= 1", "No"),
        ("not comet.health", "Yes"),
        ("count(deck.health)", "2"),
        ("sum(c.health for c in deck)", "3"),
        ("lowest(deck.health)", "Wisp"),
        ("count(c.health <= 3 for c in deck)", "2"),
        ("comet.health in [0, 3]", "No"),
        ("comet.health if comet.health != none else 7", "7"),
    ],
)
def test_a_number_that_a_card_lacks(tmp_path, expression, value):
    assert told(tmp_path, TYPES + f'play: [{{say: "{{{expression}}}"}}]') == [value]


@pytest.mark.parametrize(
    "step",
    [
        "{add: {n: comet.health + 1}}",
        "{set: {n: comet.health}}",
        "{add: {comet.health: 1}}",
        "{set: {comet.health: 1}}",
        "{let: {h: comet.health}}, {draw: h, from: deck, to: row}",
    ],
)
def test_reckoning_with_a_number_that_a_card_lacks_fails_in_play(tmp_path, step):
    assert fails(tmp_path, f"{TYPES}play: [{step}]") == 'this card has no "health"'


def test_a_plain_number_trait_can_default_to_none(tmp_path):
    rules = """
traits: {health: {values: number, default: none}}
cards: [{name: Foe, health: 3}, {name: Omen}]
"""
    assert [design.traits["health"] for design in tiny(tmp_path, rules).cards] == [3, None]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (
            "type: omen}",
            "type: omen, health: 2}",
            'the type "omen" has no "health" | it is a field of foe',
        ),
        ("health: 3, ", "", 'this foe has no "health"'),
        (", type: omen}", "}", 'this card has no "type"'),
        ("type: omen}", "type: omem}", 'no type is called "omem"'),
    ],
)
def test_a_card_must_fit_its_type(tmp_path, old, new, message):
    (problem,) = refused(tmp_path, TYPES.replace(old, new))
    assert message in problem


DECKS = """
traits: {}
types: {starter: , ware: }
cards:
  - {name: Coin, type: starter, copies: 2 per player}
  - {name: Shack, type: starter, copies: 1 per player}
  - {name: Gem, type: ware, copies: 1 per player}
  - {name: Crown, type: ware}
zones:
  pile: {per: player, seen_by: nobody, starts_with: card.type == starter}
"""


@pytest.mark.parametrize("players", [2, 3, 4])
def test_each_player_starts_with_a_deck_and_the_spare_shares_stay_in_the_box(tmp_path, players):
    state = tiny(tmp_path, DECKS).start(players)
    for seat in range(players):
        assert names_in(state, "pile", seat) == ["Coin", "Coin", "Shack"]
    assert names_in(state, "deck") == ["Gem"] * players + ["Crown"]


def test_players_can_start_with_unlike_decks(tmp_path):
    rules = "zones: {pile: {per: player, seen_by: nobody, starts_with: card.value == seat}}"
    assert names_in(tiny(tmp_path, rules).start(2), "pile", 1) == ["red 2", "blue 2"]


def test_one_card_cannot_start_with_every_player(tmp_path):
    rules = DECKS.replace("copies: 2 per player", "copies: 2")
    assert "more than one player" in fails(tmp_path, rules)


def test_a_deal_from_a_deck_that_each_player_has_takes_from_their_own(tmp_path):
    rules = DECKS + "setup: [{deal: 1, from: pile, to: hand}]"
    state = tiny(tmp_path, "tabletop: 2" + rules).start(2)
    assert [names_in(state, "hand", seat) for seat in (0, 1)] == [["Shack"], ["Shack"]]
    (trap,) = tiny(tmp_path, rules).ruleset.symbols.traps
    assert trap.message == 'everyone is dealt from the same player\'s "pile"'
