"""Every rule and ruling of the draft."""

import json
import random
from collections import Counter
from pathlib import Path

import pytest

import tabletop
from tabletop.testing import Playtest, position

SETS = [Path(__file__).with_name(name) for name in ("rulings.yaml", "plain.yaml")]
PEEK = "Discard a card to peek"


@pytest.fixture(scope="module")
def draft():
    return tabletop.load("draft", SETS)


@pytest.fixture
def offered(draft):
    """Three players. Seat 0 has offered red 1 face up and red 2 face down."""
    colors = ["red", "blue", "black"]
    hands = {seat: [f"{color} {n}" for n in range(1, 9)] for seat, color in enumerate(colors)}
    return position(draft, {"hand": hands}, active=0).play("red 1", "red 2")


def ending(game, *rows, **more):
    return position(game, {"play_area": dict(enumerate(rows))}, phase="Before Scoring", **more)


def concealed(name):
    return {"name": name, "concealed": True}


def knows(table, seat, card, zone, owner):
    """Whether the card is in that zone in every game that the seat can imagine."""
    worlds = (Playtest(table.state.resample(seat, seed)) for seed in range(20))
    return all(card in world.cards(zone, owner) for world in worlds)


@pytest.mark.parametrize("players", range(2, 7))
def test_everyone_is_dealt_eight_cards_that_only_they_see(draft, players):
    table = Playtest(draft.start(players, seed=1))
    for seat in range(players):
        assert len(table.cards("hand", seat)) == 8
        assert None not in table.seen_by(seat, "hand", seat)
        assert table.seen_by((seat + 1) % players, "hand", seat) == [None] * 8


@pytest.mark.parametrize("players", [1, 7])
def test_two_to_six_play(draft, players):
    with pytest.raises(tabletop.UsageError, match="2 to 6"):
        draft.start(players)


def test_the_deal_and_the_first_player_are_random(draft):
    tables = [Playtest(draft.start(3, seed)) for seed in range(30)]
    assert {table.state.waiting[0] for table in tables} == {0, 1, 2}
    assert len({tuple(table.cards("hand", 0)) for table in tables}) == 30


def test_one_card_is_offered_face_up_and_one_face_down_to_the_next_player(offered):
    assert offered.state.waiting == [1]
    assert offered.seen_by(0, "offer") == ["red 1", "red 2"]
    assert offered.seen_by(1, "offer") == offered.seen_by(2, "offer") == ["red 1", None]


@pytest.mark.parametrize(("taken", "left"), [("red 1", "red 2"), ("red 2", "red 1")])
def test_the_chooser_takes_one_and_the_offerer_gets_the_other(offered, taken, left):
    offered.play("No", taken)
    assert (offered.cards("play_area", 1), offered.cards("play_area", 0)) == ([taken], [left])
    for seat, card in ((1, taken), (0, left)):
        assert offered.seen_by(seat, "play_area", seat) == [card]
        assert offered.seen_by(2, "play_area", seat) == ["red 1" if card == "red 1" else None]


def test_the_chooser_offers_next_to_the_player_after_them(offered):
    offered.play("No", "red 1")
    assert offered.state.waiting == [1]
    assert offered.play("blue 1", "blue 2").state.waiting == [2]


def test_a_peek_costs_a_card_and_shows_only_the_peeker(offered):
    offered.play(PEEK, "blue 8")
    assert len(offered.cards("hand", 1)) == 7
    assert offered.seen_by(1, "offer") == ["red 1", "red 2"]
    assert offered.seen_by(2, "offer") == ["red 1", None]


def test_a_discard_from_hand_is_known_to_its_owner_alone(offered):
    offered.play(PEEK, "blue 8")
    assert [offered.seen_by(seat, "discards", 1) for seat in range(3)] == [
        [None],
        ["blue 8"],
        [None],
    ]
    assert "blue 8" not in json.dumps([offered.state.log(0), offered.state.log(2)])


def test_everyone_sees_that_a_peek_happened_and_not_what_it_showed(offered):
    before = len(offered.state.log(2))
    told = json.dumps(offered.play(PEEK, "blue 8").state.log(2, before))
    assert "peek" in told
    assert "red 2" not in told


def test_one_peek_an_offer(offered):
    assert not offered.play(PEEK, "blue 8").fitting(PEEK)


@pytest.mark.parametrize(("taken", "owner"), [("red 1", 0), ("red 2", 1)])
def test_a_peeked_card_stays_concealed_and_is_still_known(offered, taken, owner):
    offered.play(PEEK, "blue 8", taken)
    for seat in range(3):
        assert offered.seen_by(seat, "play_area", owner) == ["red 2" if seat == owner else None]
        assert knows(offered, seat, "red 2", "play_area", owner) == (seat != 2)


def test_a_card_taken_by_its_offerer_is_unknown_without_a_peek(offered):
    assert not knows(offered.play("No", "red 1"), 1, "red 2", "play_area", 0)


@pytest.mark.parametrize("players", range(2, 7))
@pytest.mark.parametrize("wanted", [0, 1, 2, 3])
def test_all_offer_and_choose_three_times_and_peek_at_most_twice(draft, players, wanted):
    hands = {s: [f"{c} {s}" for c in ("red", "blue", "black", "white") * 2] for s in range(players)}
    table, asked, peeks = position(draft, {"hand": hands}), Counter(), Counter()
    while not table.state.over:
        seat = table.state.waiting[0]
        asked[seat, table.state.view(seat)["prompt"]] += 1
        if table.fitting(PEEK):
            peeks[seat] += (peeking := peeks[seat] < wanted)
            table.play(PEEK if peeking else "No")
        else:
            table.state.play(seat, table.state.moves(seat)[0])
    for seat in range(players):
        assert asked[seat, "Offer a card face up"] == asked[seat, "Take a card"] == 3
        assert peeks[seat] == min(wanted, 2)
        assert len(table.cards("play_area", seat)) == 6
        assert len(table.cards("hand", seat)) == 2 - peeks[seat]
        in_play = 3 * seat + 3 * ((seat - 1) % players)  # a card's value is the seat dealt it
        assert table.state.scores[seat] == in_play + 2 - peeks[seat]


def test_a_play_area_keeps_the_order_of_gaining_and_is_drawn_in_two_rows(offered):
    offered.play("No", "red 2", "blue 1", "blue 2", "No", "blue 2")
    faces = offered.faces("play_area", 1)
    assert [(card["name"], card["face_up"]) for card in faces] == [
        ("red 2", False),
        ("blue 1", True),
    ]
    layouts = {zone["name"]: zone["layout"] for zone in offered.state.view(0)["zones"]}
    assert layouts["play_area"] == "two_rows"


def test_all_is_revealed_at_the_end_and_gained_concealed_is_remembered(draft):
    rows = {seat: [f"blue {n}" for n in range(5)] for seat in (0, 1)}
    table = position(draft, {"play_area": rows, "hand": {0: ["red 1", "Trap"]}})
    table.play("red 1", "Trap", "Trap")  # with no card to discard, no peek is offered
    assert table.state.over
    assert table.seen_by(0, "play_area", 1) == [*rows[1], "Trap"]
    assert table.points("Trap") == 1 - 5


def test_adjacent_is_directly_next_to_and_the_row_does_not_wrap(draft):
    assert ending(draft, ["white 1", "white 2", "Lamp", "white 3"]).points("Lamp") == 4
    assert ending(draft, ["Lamp", "red 1", "white 1"]).points("Lamp") == 0


@pytest.mark.parametrize(
    ("adjacency", "order", "points"),
    [
        ("sequence", ["white 1", "Lamp", "white 2", "red 1"], 4),
        ("row", ["Lamp", "red 1", "white 1", "white 2"], 0),
    ],
)
def test_adjacency_runs_across_the_rows_unless_the_option_says(adjacency, order, points):
    game = tabletop.load("draft", SETS, {"adjacency": adjacency})
    table = ending(game, [concealed("white 1"), "Lamp", concealed("white 2"), "red 1"])
    assert (table.cards("play_area", 0), table.points("Lamp")) == (order, points)


def test_rows_are_reordered_only_once():
    game = tabletop.load("draft", SETS, {"adjacency": "row"})
    table = ending(game, [concealed("red 1"), "Swapper"]).play("Swap two cards", "red 1", "Swapper")
    assert table.cards("play_area", 0) == ["red 1", "Swapper"]


def test_players_resolve_in_turn_from_the_first_player(draft):
    table, order = ending(draft, ["Dye"], ["Axe"], ["Giver"], first_player=1, active=2), []
    while not table.state.over:
        order += table.state.waiting
        table.play("Pass")
    assert order == [1, 2, 0]


@pytest.mark.parametrize(
    ("moves", "raised"),
    [
        (["Coach", "red 1", "Swap two cards", "red 1", "red 2"], "red 1"),
        (["Swapper", "Swap two cards", "red 1", "red 2", "red 2"], "red 2"),
    ],
)
def test_an_owner_orders_their_own_and_the_order_matters(draft, moves, raised):
    table = ending(draft, ["Coach", "red 1", "red 2", "Swapper"]).play(*moves)
    assert table.state.over
    assert table.points(raised) == int(raised[-1]) + 3


def test_resolving_is_compulsory_unless_the_card_says_may(draft):
    assert not ending(draft, ["Coach", "Critic"], ["red 1"]).fitting("Pass")
    assert not ending(draft, ["Coach", "red 1"]).fitting("Pass")
    assert ending(draft, ["Axe", "red 1"]).play("Pass").cards("play_area", 0) == ["Axe", "red 1"]


def test_a_step_with_no_target_does_nothing(draft):
    table = ending(draft, ["Coach"])
    assert (table.state.over, table.state.scores) == (True, [0, 0])


def test_what_resolves_goes_by_ability_and_not_by_color(draft):
    assert ending(draft, ["Red Coach", "white 1"]).play("white 1").points("white 1") == 4


def test_recoloring_adds_and_cancels_nothing(draft):
    table = ending(draft, ["Dye"], ["Coach", "red 1"]).play("Coach", "black", "red 1")
    assert table.points("red 1") == 4
    assert ending(draft, ["Dye"], ["red 1"]).play("red 1", "white").state.over


def test_a_moved_card_resolves_for_its_old_holder_where_it_now_lies(draft):
    table = ending(draft, ["red 1", "red 2", "Trader"], ["Coach", "blue 1"]).play("red 1", "Coach")
    assert table.state.waiting == [1]
    assert table.play("red 2").points("red 2") == 5
    assert table.state.over


def test_next_player_follows_the_old_holder_while_resolving(draft):
    table = ending(draft, ["red 1", "Trader"], ["Critic"], ["black 5"]).play("red 1", "Critic")
    assert table.play("black 5", seat=1).points("black 5") == 4


def test_a_card_resolves_once_even_if_it_is_given_to_a_later_player(draft):
    assert ending(draft, ["Giver"], ["red 1"]).play("Giver").state.over


def test_a_card_that_left_play_does_not_resolve_and_is_public(draft):
    table = ending(draft, ["Axe"], ["Coach", "red 1"], []).play("Coach")
    assert table.state.over
    assert table.seen_by(2, "discards", 1) == ["Coach"]
    assert table.state.scores == [0, 1, 0]


def test_a_copied_ability_runs_at_once(draft):
    table = ending(draft, ["Parrot", "red 1"], ["Coach", "blue 1"])
    assert table.play("red 1", seat=0).points("red 1") == 4
    assert table.play("blue 1", seat=1).state.scores == [4, 4]


def test_a_copied_ability_cannot_copy_again(draft):
    table = ending(draft, ["Parrot", "red 1"], ["Magpie"], ["Coach"]).play("Magpie")
    assert (table.state.waiting, table.points("red 1")) == ([1], 1)


def test_a_row_closes_up_when_a_card_leaves(draft):
    assert ending(draft, ["Lamp", "red 1", "Axe"]).play("red 1").points("Lamp") == 2


def test_an_arriving_card_goes_to_the_end_and_rows_end_at_any_length(draft):
    theirs = [f"blue {n}" for n in range(6)]
    table = ending(draft, ["red 1", "Giver"], theirs).play("red 1")
    assert [table.cards("play_area", seat) for seat in (0, 1)] == [["Giver"], [*theirs, "red 1"]]


def test_a_swap_keeps_places_and_gained_concealed_stays_with_the_card(draft):
    table = ending(draft, [concealed("Trap"), "Trader"], ["red 1", "red 2", "red 3"])
    table.play("Trap", "red 2")
    assert table.cards("play_area", 0) == ["red 2", "Trader"]
    assert table.cards("play_area", 1) == ["red 1", "Trap", "red 3"]
    assert table.points("Trap", seat=1) == 1 - 5


@pytest.mark.parametrize(("card", "points"), [("Fan", 2), ("Spy", 3)])
def test_at_scoring_yours_and_next_player_follow_the_holder(draft, card, points):
    rows = [card, "Giver", "red 0"], ["red 1", "red 2"], ["red 3", "red 4", "red 5"]
    assert ending(draft, *rows).play(card).points(card, seat=1) == points


def test_the_last_seats_next_player_is_the_first(draft):
    assert ending(draft, ["red 1"], ["red 2", "red 3"], ["Spy"]).points("Spy") == 1


def test_scoring_uses_current_traits(draft):
    assert ending(draft, ["Fan", "Dye", "blue 1"]).play("blue 1", "red").points("Fan") == 1


def test_a_card_in_hand_scores_one_whatever_it_says(draft):
    zones = {
        "play_area": {0: ["red 3"]},
        "hand": {0: ["red 9", "Coach"]},
        "discards": {1: ["red 8"]},
    }
    assert position(draft, zones, phase="Before Scoring").state.scores == [3 + 2, 0]


def test_most_points_win_even_below_zero(draft):
    state = ending(draft, [concealed("Trap")], []).state
    assert (state.scores, state.winners) == ([-4, 0], [1])


def test_equal_top_scores_share_the_win(draft):
    assert ending(draft, ["red 4"], ["red 3"], ["blue 1", "blue 3"]).state.winners == [0, 2]


def test_the_first_player_of_the_deal_resolves_first(tmp_path):
    card = "{name: Dye, color: white, value: 1, copies: 24, ability: {recolor: yours}}"
    (tmp_path / "dyes.yaml").write_text(f"tabletop: 1\ncards: [{card}]\n")
    game = tabletop.load("draft", [tmp_path / "dyes.yaml"])
    for seed in range(6):
        state, chance = game.start(3, seed), random.Random(seed)
        first = state.waiting
        while state.view(None)["phase"] != "Before Scoring":
            state.play(state.waiting[0], chance.choice(state.moves(state.waiting[0])))
        assert state.waiting == first
