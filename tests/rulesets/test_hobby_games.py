"""The rules of the six games that show grids, dice, families and responses."""

import pytest

from support.battery_checks import load
from support.tiny_games import labels, names_in, pick


def arranged(game, players=2, variables=None, chance=False, **zones):
    position = {"zones": zones, "variables": variables or {}}
    return load(game).start(players, seed=1, chance=chance, position=position)


def do(state, *wanted):
    """Play moves by how their labels start. A number is the roll of a die."""
    for start in wanted:
        if isinstance(start, int):
            state.happen(state.outcomes()[start - 1])
            continue
        seat = state.waiting[0]
        state.play(seat, next(move for move in state.moves(seat) if move.label.startswith(start)))


def values(state, *names):
    return [state.view("all")["variables"][name] for name in names]


def cards_in(state, name, owner=None):
    zones = state.view("all")["zones"]
    return next(zone["cards"] for zone in zones if (zone["name"], zone["owner"]) == (name, owner))


# A stone is named for its north and east sides. Opposite sides add up to 6.
@pytest.mark.parametrize(
    ("stone", "square", "clan"),
    [
        ("Stone 44", "b3", "jade"),  # 4 against the south side's 3
        ("Stone 34", "b3", "amber"),  # 3 against 3
        ("Stone 11", "c2", "jade"),  # 5 against the east side's 2
        ("Stone 44", "a2", "amber"),  # 4 against the west side's 4
        ("Stone 11", "c1", "amber"),  # corners do not touch
    ],
)
def test_a_stone_captures_only_a_lower_side_that_it_faces(stone, square, clan):
    hands, colours = {0: ["Stone 32", "Stone 22"], 1: [stone]}, {0: "amber", 1: "jade"}
    state = arranged("border-stones", variables={"colour": colours}, hand=hands)
    pick(state, "b2", "Stone 32", square, stone)
    assert cards_in(state, "field")[4]["clan"] == clan


def solo_grove(cards, squares):
    """A whole game in which these cards are laid in turn, the first at d4."""
    first, *rest = cards
    deck = [*["wood 0"] * 3, *reversed(rest[3:])]
    state = arranged("grove", 1, land={0: [first]}, offer=rest[:3], deck=deck)
    for card, square in zip(rest, squares.split(), strict=False):
        pick(state, card, square)
    return state


def test_a_grove_scores_each_patch_and_corners_join_nothing():
    # m2 m1 f1
    # f2 m0 f0
    # m2 w1 w2
    cards = ["marsh 2", "marsh 1", "field 1", "field 2", "marsh 0", "field 0", "marsh 2"]
    state = solo_grove([*cards, "wood 1", "wood 2"], "e4 f4 d5 e5 f5 d6 e6 f6")
    assert (state.scores, state.winners) == ([3 * 3 + 2 * 1 + 2 + 2 + 2 * 3], [])


def test_a_grove_for_one_is_won_by_reaching_the_goal():
    state = solo_grove(["marsh 2"] * 5 + ["marsh 1"] * 4, "e4 f4 d5 e5 f5 d6 e6 f6")
    assert (state.scores, state.winners) == ([9 * 14], [0])


def test_a_grove_is_at_most_four_cards_wide():
    state = solo_grove(["marsh 1"] * 5, "e4 f4 c4")
    pick(state, "marsh 1")
    assert {move.value for move in state.moves(0)} == {c + r for c in "cdef" for r in "35"}


def test_in_kiln_a_kept_die_and_a_rerolled_one_produce_for_everyone():
    towns = {0: ["Coppice", "Potter"], 1: ["Clay Pit", "Drift Mine", "Smith"]}
    state = arranged("kiln", chance=True, town=towns, market=["Chapel"])
    do(state, 3, 5, "Reroll Die 5", "Keep", 4)
    assert values(state, "clay", "wood", "ore") == [[1, 2], [2, 0], [0, 0]]


def test_in_kiln_the_supply_runs_out_and_a_payment_goes_back_to_it():
    towns, market = {0: ["Gold Seam"] * 2}, ["Smith", "Chapel"]
    state = arranged("kiln", chance=True, town=towns, market=market)
    do(state, 1, 1, "Keep")
    assert values(state, "ore", "ore_supply") == [[15, 0], 0]  # 16 were due
    assert labels(state) == ["clay", "wood"]
    do(state, "wood")
    assert [move.value for move in state.moves(0)] == ["Smith", "Build nothing"]
    do(state, "Smith")
    assert values(state, "ore", "ore_supply", "wood_supply") == [[12, 0], 3, 15]


def test_a_trail_must_rise_and_a_card_just_left_cannot_be_taken():
    zones = {"route[ice]": {0: ["ice 5"]}, "camp[fern]": ["fern 2"]}
    state = arranged("far-trails", hand={0: ["ice 4", "ice pledge", "ice 6"]}, **zones)
    assert [label for label in labels(state) if "Travel" in label] == ["Travel with ice 6"]
    do(state, "Leave ice 4")
    assert [move.value for move in state.moves(0)] == ["Draw from the deck", "fern 2"]


def test_the_sixth_visit_to_a_camp_is_the_last():
    zones = {"camp[fern]": ["fern 2"], "hand": {0: ["ice 4"], 1: ["ice 5"]}}
    state = arranged("far-trails", variables={"visits": {0: 6, 1: 5}}, **zones)
    do(state, "Leave")
    assert labels(state) == ["Draw from the deck"]
    do(state, "Draw", "Travel", "Take fern 2")
    assert values(state, "visits") == [[6, 6]]


def test_pledges_multiply_gains_and_losses_but_not_the_bonus():
    long = ["ice pledge", *(f"ice {value}" for value in range(2, 9))]
    zones = {"route[ice]": {0: long}, "route[lava]": {1: ["lava pledge"] * 2 + ["lava 9"]}}
    state = load("far-trails").start(2, position={"zones": zones, "phase": "scoring"})
    assert state.scores == [(35 - 10) * 2 + 20, (9 - 10) * 3]


def duel(hand, field):
    """Both have 2 mana, the first player is to act, and draws bring Cave Bears."""
    bears = {seat: ["Cave Bear"] * 2 for seat in (0, 1)}
    state = arranged("spell-duel", hand=hand, field=field, deck=bears)
    do(state, "End", "End", "End", "End")
    return state


def test_a_surge_in_answer_to_an_ember_saves_a_boar_for_good():
    state = duel({0: ["Ember"], 1: ["Surge"]}, {1: ["Boar"]})
    do(state, "Cast Ember", "Boar", "Cast Surge", "Boar", "Let", "Let")
    assert cards_in(state, "field", 1)[0]["toughness"] == 4
    do(state, "End")
    (boar,) = cards_in(state, "field", 1)
    assert boar["toughness"] == 2 and not boar.get("marks", {}).get("wounds")


def test_a_hush_can_be_hushed():
    state = duel({0: ["Stoat", "Hush"], 1: ["Hush"]}, {})
    do(state, "Cast Stoat", "Cast Hush", "Stoat", "Cast Hush", "Hush", "Let", "Let")
    assert (names_in(state, "field", 0), names_in(state, "spent")) == (["Stoat"], ["Hush"] * 2)
    assert "Attack" not in str(labels(state))


def test_tusks_add_to_a_blow_and_fall_with_their_bearer():
    state = duel({0: ["Tusks"], 1: ["Ember"]}, {0: ["Boar"]})
    do(state, "Cast Tusks", "Boar", "Let", "Attack", "Pass", "Pass")
    assert values(state, "life") == [[12, 8]]
    do(state, "End", "Cast Ember", "Boar", "Let")
    assert sorted(names_in(state, "spent")) == ["Boar", "Ember", "Tusks"]


def test_a_block_spares_life_and_bark_skin_is_spent_in_place_of_wounds():
    state = duel({0: ["Bark Skin"]}, {0: ["Boar"], 1: ["Boar"]})
    do(state, "Cast Bark Skin", "Boar", "Let", "Attack", "Block", "Pass", "Pass")
    assert [names_in(state, "field", seat) for seat in (0, 1)] == [["Boar"], []]
    assert (names_in(state, "spent"), values(state, "life")) == (["Boar", "Bark Skin"], [[12, 12]])


def crews(coins=2):
    crew = {0: ["Trader", "Gunner"], 1: ["Pilot", "Raider"], 2: ["Shipwright", "Trader"]}
    return arranged("false-colours", 3, {"coins": {0: coins}}, crew=crew)


RAID = ["As a Raider", "Player 3", "Believe", "Believe"]
SHOT = ["As a Gunner", "Player 3", "Believe", "Believe", "Block"]


@pytest.mark.parametrize(
    ("moves", "coins", "crew"),
    [
        (["As a Trader", "Believe", "Believe"], [6, 2, 2], [2, 2, 2]),
        (["As a Trader", "Challenge", "Show", "Pilot"], [6, 2, 2], [2, 1, 2]),
        (["As a Pilot", "Believe", "Challenge", "Give in", "Gunner"], [3, 2, 2], [1, 2, 2]),
        ([*RAID, "Allow"], [5, 2, 0], [2, 2, 2]),
        ([*RAID, "Block as a Pilot", "Believe", "Believe"], [3, 2, 2], [2, 2, 2]),
        ([*RAID, "Block as a Pilot", "Challenge", "Give in", "Trader"], [5, 2, 0], [2, 2, 1]),
        ([*SHOT, "Believe", "Challenge", "Show", "Pilot"], [0, 2, 2], [2, 1, 2]),
        ([*SHOT, "Challenge", "Give in", "Trader", "Shipwright"], [0, 2, 2], [2, 2, 0]),
    ],
)
def test_claims_blocks_and_challenges(moves, coins, crew):
    state = crews(3)
    do(state, *moves)
    assert (state.waiting, state.view(1)["prompt"]) == ([1], "What do you do?")
    assert values(state, "coins") == [coins]
    assert [len(names_in(state, "crew", seat)) for seat in range(3)] == crew


def test_ten_coins_force_a_broadside_and_the_last_crew_wins():
    state = arranged("false-colours", 2, {"coins": {0: 10}}, crew={0: ["Pilot"], 1: ["Trader"]})
    assert labels(state) == ["Player 2"]
    do(state, "Player 2", "Trader")
    assert (state.winners, values(state, "coins")) == ([0], [[3, 2]])
