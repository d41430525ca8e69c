"""The draft's rulings on cards that act in mid-game, and on blanking and copying."""

import random
from pathlib import Path

import pytest

import tabletop
from support.both_backends import play_both
from support.told_alike import told
from tabletop.engine.game import referee_of
from tabletop.testing import position

PEEK = "Discard a card to peek"


@pytest.fixture(scope="module")
def draft():
    return tabletop.load("draft", [Path(__file__).with_name("unruly.yaml")])


def offering(game, mine, theirs=(), rows=((), ()), **more):
    """Seat 0 is about to offer."""
    zones = {"hand": {0: mine, 1: theirs}, "play_area": dict(enumerate(rows))}
    return position(game, zones, active=0, **more)


def up(*names):
    return [{"name": name, "face_up": True} for name in names]


def concealed(name):
    return {"name": name, "concealed": True}


def scored(game, *row):
    return position(game, {"play_area": {0: row}}, phase="scoring")


def resolved(table):
    entries = table.state.log(None)
    return [(e["seat"], e["text"].split()[3]) for e in entries if e["event"] == "resolved"]


def last_turn(game, mine, theirs=(), rows=((), ())):
    """The same with each row made up to 5 cards, so that this offer is the last."""
    fillers = iter([*["Plain"] * 8, "Gem", "Gem"])
    rows = [[*(next(fillers) for _ in range(5 - len(row))), *row] for row in rows]
    return offering(game, mine, theirs, rows)


def test_a_face_up_offered_card_acts_for_the_offerer_before_the_peek(draft):
    table = offering(draft, ["Herald", "Plain"], ["Plain"]).play("Herald")
    assert table.cards("hand", 0) == ["Plain"]
    table.play("Plain")
    assert len(table.cards("hand", 0)) == 1
    assert table.moves(1) == [PEEK, "No"]


def test_a_concealed_offered_card_waits_and_acts_for_the_offerer_whoever_has_it(draft):
    table = last_turn(draft, ["Gem", "Herald"]).play("Gem", "Herald")
    assert resolved(table) == []
    table.play("Herald")
    assert resolved(table) == [(0, "Herald")]
    assert [len(table.cards("hand", seat)) for seat in (0, 1)] == [1, 0]


def test_a_face_up_gained_card_acts_at_once_when_both_are_placed(draft):
    table = offering(draft, ["Wrecker", "Gem"], ["Plain"]).play("Wrecker", "Gem", "No", "Wrecker")
    assert table.play("Gem").cards("discards", 0) == ["Gem"]


def test_the_takers_card_is_gained_first(draft):
    table = offering(draft, ["Showoff", "Scout"], ["Plain"]).play("Showoff", "Scout", "No", "Scout")
    assert resolved(table) == [(0, "Showoff"), (1, "Scout"), (0, "Showoff")]


def test_a_card_put_into_play_is_not_gained(draft):
    table = offering(draft, ["Juggler", "Plain"], ["Scout"], [(), up("Gem")])
    table.play("Juggler", "Plain", "No", "Juggler", "Scout")
    assert table.cards("play_area", 1) == ["Scout", "Juggler"]
    assert resolved(table) == [(1, "Juggler")]


def test_what_waited_goes_in_turn_order_then_revealed_and_then_before_scoring(draft):
    rows = [up("Taxman"), [concealed("Ambush")]]
    table = last_turn(draft, ["Gem", "Scout"], ["Phoenix"], rows)
    table.play("Gem", "Scout", PEEK, "Phoenix", "Gem")
    assert resolved(table) == [(0, "Scout"), (1, "Phoenix"), (1, "Ambush"), (0, "Taxman")]


def test_a_waiting_card_looks_like_any_other(draft):
    tables = [offering(draft, ["Gem", name], ["Plain"]) for name in ("Plain", "Herald", "Scout")]
    for table in tables:
        table.play("Gem", table.cards("hand", 0)[1], "No", "Gem")
    plain, *others = (told(table.state, 1) for table in tables)
    assert others == [plain, plain]
    plain, *others = (table.state.resample(1, 7).view("all") for table in tables)
    assert others == [plain, plain]


def test_an_imagined_world_keeps_what_waits(draft):
    table = last_turn(draft, ["Gem", "Herald"]).play("Gem", "Herald")
    world = table.state.resample(0, 1)
    world.play(1, world.moves(1)[0])
    assert any("resolved Herald" in entry["text"] for entry in world.log(None))


def test_only_a_card_that_was_gained_concealed_is_revealed_and_only_once(draft):
    row = [*up("Ambush"), concealed("Gift")]
    table = position(draft, {"play_area": {0: row, 1: []}}, phase="Before Scoring")
    assert resolved(table) == [(0, "Gift")]
    assert table.cards("play_area", 1) == ["Gift"]


def test_a_card_discarded_face_up_acts_at_once_for_its_owner(draft):
    table = offering(draft, ["Wrecker", "Plain"], ["Plain"], [up("Phoenix"), ()])
    table.play("Wrecker", "Plain", "No", "Wrecker", "Phoenix")
    assert resolved(table) == [(1, "Wrecker"), (0, "Phoenix")]
    assert table.cards("play_area", 0) == ["Plain", "Phoenix"]


def test_discards_are_turned_up_only_if_some_card_acts_when_discarded(draft):
    def seen_at_the_end(game):
        state, rng = game.start(2, seed=1), random.Random(1)
        while not state.over:
            moves = state.moves(seat := state.waiting[0])
            state.play(seat, next((m for m in moves if m.label == PEEK), rng.choice(moves)))
        zones = (zone for zone in state.view(None)["zones"] if zone["name"] == "discards")
        return {"name" in card for zone in zones for card in zone["cards"]}

    assert seen_at_the_end(draft) == {True}
    assert False in seen_at_the_end(tabletop.load("draft"))


def test_once_all_is_turned_up_a_discard_does_not_wait(draft):
    zones = {"play_area": {0: ["Taxman"]}, "hand": {1: ["Phoenix"]}}
    table = position(draft, zones, phase="Before Scoring").play("Phoenix")
    assert table.cards("play_area", 1) == ["Phoenix"]


def test_a_discarded_card_loses_what_waited(draft):
    table = offering(draft, ["Wrecker", "Scout"]).play("Wrecker", "Scout", "Wrecker", "Scout")
    assert table.state.over
    assert resolved(table) == [(1, "Wrecker")]


def test_a_card_that_goes_back_to_a_hand_is_as_new(draft):
    table = offering(draft, ["Plain", "Scout"], ["Recall", "Plain"])
    table.play("Plain", "Scout", "No", "Scout", "Recall", "Plain", "Plain", "Scout")
    assert table.cards("hand", 1) == ["Scout"]
    assert table.faces("hand", 1, seat=0) == [{"face_up": False}]  # with no mark
    while not table.state.over:  # offered alone and face up, it acts once, for its new taker
        table.play(table.moves()[-1])
    assert [who for who in resolved(table) if who[1] == "Scout"] == [(0, "Scout")]


def test_a_card_that_goes_back_to_the_deck_lies_face_down(draft):
    table = offering(draft, ["Banisher", "Plain"], ["Plain"], [up("Gem"), ()])
    table.play("Banisher", "Plain", "No", "Banisher")
    assert table.cards("play_area", 0) == ["Gem"]
    assert table.faces("deck", seat=0)[-1] == {"face_up": False}


def test_an_offer_that_is_taken_back_leaves_nothing_to_peek_at_or_take(draft):
    table = offering(draft, ["Runaway", "Gem"], ["Plain"]).play("Runaway", "Gem")
    assert table.faces("hand", 0, seat=1) == [{"face_up": False}] * 2
    assert table.state.view(1)["prompt"] == "Offer a card face up"


def test_a_last_card_is_offered_face_up_and_an_empty_hand_offers_nothing(draft):
    table = offering(draft, ["Gem"], ["Plain"]).play("Gem")
    assert table.moves(1) == ["Gem (offer, 1)"]
    assert table.play("Gem", "Plain", "Plain").state.over
    assert table.state.scores == [1, 7]


def test_the_game_ends_after_three_rounds_however_short_the_rows_are(draft):
    table = offering(draft, ["Runaway", "Gem"]).play(*["Runaway", "Gem"] * 3)
    assert table.state.over
    assert not table.state.view(0)["result"]["unfinished"]


@pytest.mark.parametrize(("extra", "peeks"), [(1, 3), (0, 2), (-1, 1), (-3, 0)])
def test_extra_peeks_change_the_limit(draft, extra, peeks):
    mine, theirs = ["Fog", "Fog", "Mimic", "Mimic", "Mimic", "Frost"], ["Plain"] * 8 + ["Gem"] * 3
    table = offering(draft, mine, theirs, variables={"extra_peeks": {1: extra}})
    while not table.state.over:
        asked = PEEK in table.moves()
        table.play(PEEK if asked and table.state.waiting == [1] else table.moves()[-1])
    assert len(table.cards("discards", 1)) == peeks


def test_an_ability_can_give_a_peek(draft):
    mine, theirs = ["Spyglass", "Gem", "Fog", "Fog"], ["Plain"] * 3
    table = offering(draft, mine, theirs, variables={"peeks_made": {1: 2}})
    assert PEEK not in table.play("Spyglass", "Gem").moves(1)
    table.play("Spyglass", "Plain", "Plain", "No")
    table.play(table.moves()[0], "Fog", "Fog")
    assert table.moves(1) == [PEEK, "No"]


def test_a_blanked_card_keeps_its_value_and_scores_no_ability_even_for_an_echo(draft):
    assert scored(draft, "Gem", "Echo").state.scores[0] == 2 + 5 + 5
    assert scored(draft, "Fog", "Gem", "Echo").state.scores[0] == 2


def test_a_copier_scores_the_ability_that_it_copies_unless_that_copies_too(draft):
    table = scored(draft, "Gem", "Mimic", "Mimic")
    assert table.points_of_copies("Mimic") == [5, 0]


def test_only_a_face_up_card_blanks_in_mid_game(draft):
    for fog, acts in ((up("Fog"), []), ([concealed("Fog")], [(1, "Scout")])):
        table = offering(draft, ["Scout", "Plain"], ["Plain"], [(), fog])
        assert resolved(table.play("Scout", "Plain", "No", "Scout")) == acts


def test_a_concealed_card_does_not_hinder_the_blanking_of_a_color(draft):
    table = offering(draft, ["Scout", "Plain"], ["Plain"], [(), [concealed("Gem"), *up("Frost")]])
    assert resolved(table.play("Scout", "Plain", "No", "Scout")) == []


def test_what_waited_is_blanked_or_copied_as_the_row_lies_at_the_end(draft):
    table = last_turn(draft, ["Gem", "Scout"], rows=[[concealed("Fog")], ()])
    assert resolved(table.play("Gem", "Scout", "Gem")) == []
    table = last_turn(draft, ["Gem", "Mimic"], rows=[["Scout"], ()])
    assert resolved(table.play("Gem", "Mimic", "Gem")) == [(0, "Mimic")]


@pytest.mark.parametrize("seed", range(6))
def test_unruly_games_end_alike_on_both_back_ends(draft, seed):
    played = play_both(draft, 3, seed)
    assert played.finished and played.problem is None


def test_bots_can_nearly_always_deal_a_world_and_need_no_replay(draft):
    unsure = []
    for seed in range(4):
        state, rng = draft.start(3, seed), random.Random(seed)
        while not state.over:
            seat = state.waiting[0]
            unsure.append(bool(referee_of(state).history.trace().now.unsure))
            assert told(state.resample(seat, seed), seat) == told(state, seat)
            state.play(seat, rng.choice(state.moves(seat)))
    assert sum(unsure) < len(unsure) / 8
