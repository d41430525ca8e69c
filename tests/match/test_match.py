import pytest

import tabletop
from support.tiny_games import laid, names_in, tiny
from tabletop.match.match import Match

RACE = "play: {repeat: 2, do: {race: row, seconds: 10, right: {move: card, to: won}}}"
FIRST, SECOND = ":row.0", ":row.1"


class Clock:
    now = 100.0

    def __call__(self):
        return self.now


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def seated(tmp_path, clock):
    def seat(sections, seats=("human", "human"), **arguments):
        state = laid(
            tiny(tmp_path, sections),
            len(seats),
            row=["red 1", "red 2"],
            hand={0: ["red 3"], 1: ["red 4"]},
        )
        return Match(state, seats, clock=clock, **arguments)

    return seat


def test_a_covered_card_and_a_second_hit_are_refused_aloud(seated):
    match = seated(RACE)
    covered = match.state.moves(1)[0]
    match.submit(0, FIRST)
    with pytest.raises(tabletop.IllegalMove, match="Player 1 got there first"):
        match.submit(1, covered)
    with pytest.raises(tabletop.IllegalMove, match="already chosen"):
        match.submit(0, SECOND)
    match.submit(1, SECOND)
    assert [names_in(match.state, "won", seat) for seat in (0, 1)] == [["red 1"], ["red 2"]]


def test_the_clock_passes_for_those_who_wait_and_a_late_hit_is_refused(seated, clock):
    match = seated(RACE)
    question = match.question(0)
    clock.now += 9.9
    assert match.tick() == [] and match.wake_at == 110
    clock.now += 0.2
    with pytest.raises(tabletop.IllegalMove, match="too late"):
        match.submit(0, FIRST)
    assert [ticket.move.kind for ticket in match.tick()] == ["pass", "pass"]
    for late in ({"question": question}, {"at": 109.0}):
        with pytest.raises(tabletop.IllegalMove, match="too late"):
            match.submit(0, FIRST, **late)


def test_within_the_window_the_earlier_hand_wins_though_it_arrives_later(seated, clock):
    match = seated(RACE, ["human"] * 3, window=0.25)
    clock.now = 101.0
    slower = match.submit(0, FIRST)
    clock.now = 101.1
    quicker = match.submit(1, FIRST, at=100.95)
    clock.now = 101.3
    match.tick()
    assert quicker.played and slower.refusal == "Player 2 got there first"


def test_a_lying_timestamp_gains_no_more_than_the_window(seated, clock):
    match = seated(RACE, window=9)
    clock.now = 105.0
    assert match.submit(0, FIRST, at=100.0).at == 104.75


def test_a_bot_hits_after_its_reaction_time(seated, clock):
    match = seated(RACE, ["human", "random"])
    match.run_bots()
    assert match.state.waiting == [0, 1] and 100 < match.wake_at < 110
    clock.now = match.wake_at
    match.tick()
    assert match.state.waiting == [0]


def test_a_showing_lasts_its_seconds_even_in_a_bots_turn(seated, clock):
    match = seated(
        "play: [{show: hand, seconds: 4}, {choose: 1, from: 1-2, by: others}]", ["random", "human"]
    )
    match.run_bots()
    assert names_in(match.state, "hand", 0, viewer=1) == ["red 3"]
    clock.now += 4
    match.tick()
    assert names_in(match.state, "hand", 0, viewer=1) == ["?"]


def test_another_seats_sealed_picks_do_not_change_my_question(seated):
    match = seated("play: {together: {choose: 2, from: 1-3}}")
    question = match.question(0)
    match.submit(1, ":1")
    assert match.question(0) == question


@pytest.mark.parametrize(
    ("effect", "possible"),
    [
        ("{move: hand, to: row}", True),
        ("{draw: 1, from: deck, to: hand}", False),
        ("{roll: 1-6, as: n}", False),
        ("{peek: others.hand}", False),
        ("{add: {n: 1}, if: 4 in others.hand.value}", False),
    ],
)
def test_undo_stops_at_the_last_thing_revealed(seated, effect, possible):
    match = seated(
        f"play: [{{may: Try, do: {effect}}}, {{choose: 1, from: 1-2}}]", ["human", "random"]
    )
    before = match.state.view(0)
    match.submit(0, "Try")
    assert match.can_undo(0) == possible
    if possible:
        match.undo(0)
        assert match.state.view(0) == before and not match.can_undo(0)


def test_a_game_of_memory_has_no_undo(seated):
    match = seated("memory: true\nplay: {repeat: 2, do: {choose: 1, from: 1-2}}")
    match.submit(0, ":1")
    with pytest.raises(tabletop.IllegalMove, match="remembering is the game"):
        match.undo(0)
