"""What is kept in sight beside the cards, and the recaps."""

import random

import pytest

import tabletop
from support import at_a_table
from support.tiny_games import laid, pick, refused, tiny
from tabletop.present.narration import Narrator
from tabletop.present.standing import standing_of

HANDS = {"hand": {0: ["blue 1", "red 3", "red 2"], 1: ["blue 4", "red 1"]}}
ASK = "play: [{choose: 1, from: 1-2}]"


def standing(state, seat=0, narrator=None):
    return standing_of(state, state.view(seat), narrator)


def facts(state, viewer, seat):
    return [str(fact) for fact in standing(state, viewer).seats[seat].facts]


def test_turns_are_counted(tmp_path):
    state = tiny(
        tmp_path, "play: [{take_turns: clockwise, rounds: 12, do: {choose: 1, from: 1-2}}]"
    ).start(3, 1)
    pick(state, *[1] * 10)
    assert standing(state).progress == "Turn 4 of 12"


def test_a_readout_is_shown_only_to_those_who_could_work_it_out(tmp_path):
    rules = f"""{ASK}
readouts:
  worth: {{per: player, is: sum(hand.value)}}
  held: {{per: player, is: count(hand)}}"""
    state = laid(tiny(tmp_path, rules), **HANDS)
    assert facts(state, 0, 0) == ["points 0", "worth 6", "held 3"]
    assert facts(state, 1, 0) == facts(state, None, 0) == ["points 0", "held 3"]


def test_a_readout_must_be_something_to_read(tmp_path):
    assert "cannot be shown here" in refused(tmp_path, "readouts: {mine: hand}")[0]


@pytest.mark.parametrize(
    ("score", "shown"), [("sum(won.value)", ["score 4"]), ("sum(hand.value)", [])]
)
def test_the_score_runs_only_where_it_is_public(tmp_path, score, shown):
    state = laid(tiny(tmp_path, f"score: {score}\n{ASK}"), won={0: ["red 4"], 1: []}, **HANDS)
    assert facts(state, 1, 0) == ["points 0", *shown]


def test_a_units_current_strength_is_on_its_card():
    position = {"zones": {"field": {0: ["Pikeman", "War Drum"], 1: []}}}
    state = tabletop.load("skirmish").start(2, 1, position=position)
    for viewer in (0, 1, None):
        (numbers,) = [note.numbers for note in standing(state, viewer).notes.values()]
        assert [str(fact) for fact in numbers] == ["strength 4"]


@pytest.mark.parametrize(
    ("keys", "order"),
    [("", ["red 2", "red 3", "blue 1"]), (", sorted_by: card.value", ["blue 1", "red 2", "red 3"])],
)
def test_a_hand_is_sorted_by_the_games_own_order(tmp_path, keys, order):
    look = "look: {color: color, palette: {red: red, blue: blue}}"
    rules = f"{look}\nzones: {{hand: {{per: player, seen_by: owner{keys}}}}}\n{ASK}"
    state = laid(tiny(tmp_path, rules), **HANDS)
    cards = next(z["cards"] for z in state.view(0)["zones"] if z["name"] == "hand")
    assert [cards[slot]["name"] for slot in standing(state).orders["hand", 0]] == order


def test_partners_are_named():
    roles = [seat.roles for seat in standing(tabletop.load("euchre").start(4, 1), 1).seats]
    assert [seat for seat, words in enumerate(roles) if "partner" in words] == [3]


def follow(state, moves, seat=0):
    narrator, recaps, rng = Narrator(state, seat), [], random.Random(1)
    for _ in range(moves):
        state.play(mover := state.waiting[0], rng.choice(state.moves(mover)))
        recaps += narrator.follow(state)
    return narrator, recaps


def test_cards_just_received_and_who_played_what():
    state = tabletop.load("hearts", preset="usual").start(4, 1)
    narrator, _ = follow(state, 12)
    assert [note.new for note in standing(state, 0, narrator).notes.values()] == [True] * 3
    leader = state.waiting[0]
    narrator, _ = follow(state, 2, None)
    laid_by = [note.by for note in standing(state, None, narrator).notes.values()]
    assert laid_by == [state.names[leader], state.names[(leader + 1) % 4]]


def test_each_trick_and_the_end_of_the_deal_are_recapped():
    state = tabletop.load("hearts", preset="usual").start(4, 1)
    _, recaps = follow(state, 12 + 52)
    tricks = [recap.parts[0] for recap in recaps if "took the trick" in recap.parts[0].title]
    assert [len({card.by for card in trick.cards}) for trick in tricks] == [4] * 13
    points = state.view(0)["variables"]["points"]
    assert recaps[-1].totals == "Scores: You {}, Player 2 {}, Player 3 {}, Player 4 {}".format(
        *points
    )


def test_the_show_in_cribbage_has_each_hand_with_its_sum():
    state = tabletop.load("cribbage").start(2, 1)
    show = next(recap for recap in follow(state, 20)[1] if "crib" in recap.parts[-1].title)
    assert [len(part.cards) for part in show.parts] == [5, 5, 5]
    assert all(part.lines[-1].startswith("That makes") for part in show.parts)


def test_a_recap_shows_a_card_only_to_those_who_were_shown_it(tmp_path):
    steps = "{choose: 1, from: 1-2}, {recap: A look}, {show: hand, to: next_player}"
    state = laid(tiny(tmp_path, f"play: [{steps}]"), 3, hand={0: ["red 3"], 1: [], 2: []})
    moves = [(0, state.moves(0)[0].key)]
    seen = [str(at_a_table.followed(state, moves, seat)["recaps"]) for seat in (1, 2)]
    assert "red 3" in seen[0] and "red 3" not in seen[1] and "A look" in seen[1]
