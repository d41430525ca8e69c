"""Every row of the two result tables, every ruling, and the balance of the discs."""

import itertools
import json
import random
from collections import Counter

import pytest

import tabletop
from support.battery_checks import load
from support.tiny_games import names_in
from tabletop.bundled_data import folder

DISCS = {design.name: design.traits for design in load("inside-out").cards}


def fits(a, b):
    inside, outside = a.split(" in ")[0].split(), b.split(" in ")[1].split()
    return inside[0] == outside[0] or inside[1] == outside[1]


def kind(a, b):
    return ("neither", "single", "double")[fits(a, b) + fits(b, a)]


NEW = next(iter(DISCS))
DOUBLE, SINGLE, NEITHER = (
    [d for d in DISCS if d != NEW and kind(NEW, d) == k] for k in ("double", "single", "neither")
)


def table(game, table, players=2, pile=(NEITHER[-1], NEITHER[-2], NEITHER[-3]), won=None):
    """A game whose next disc is NEW, with nothing in the pile but the discs named."""
    used = {NEW, *table, *pile, *itertools.chain(*(won or {}).values())}
    zones = {
        "box": [d for d in DISCS if d not in used],
        "pile": [*pile, NEW],
        "table": table,
        "won": won or {},
    }
    return load(game).start(players, seed=1, position={"zones": zones})


def hits(state, **by_seat):
    for key, disc in by_seat.items():
        seat = int(key[1:])
        state.play(seat, next(move for move in state.moves(seat) if move.value == (disc or "Pass")))


def won(state):
    return [names_in(state, "won", seat) for seat in range(state.players)]


def test_the_discs_are_balanced():
    assert len(DISCS) == 75
    for side in ("inside", "outside"):
        symbols = Counter((d[f"{side}_color"], d[f"{side}_shape"]) for d in DISCS.values())
        assert len(symbols) == 25 and set(symbols.values()) == {3}
    assert all(
        d["inside_color"] != d["outside_color"] and d["inside_shape"] != d["outside_shape"]
        for d in DISCS.values()
    )
    assert {sum(kind(a, b) == "double" for b in DISCS if b != a) for a in DISCS} == {12}


def test_fits_and_matches_agree_with_the_rule_on_every_pair(tmp_path):
    (tmp_path / "pairs.yaml").write_text(
        f"""
tabletop: 1
name: Pairs
players: 1
cards: {folder("cards") / "discs.yaml"}
zones: {{table: {{seen_by: everyone, starts_with: cards}}}}
play:
  for_each: table
  as: a
  do:
    for_each: table
    as: b
    do: {{say: "{{a}}|{{b}}|{{fits(a, b)}}|{{matches(a, b)}}", if: a != b}}
"""
    )
    rows = [
        entry["text"].lower().split("|")
        for entry in tabletop.load(tmp_path / "pairs.yaml").start().log(0)
    ]
    assert len(rows) == 75 * 74
    for a, b, fit, match in rows:
        assert (fit == "yes", match == "yes") == (fits(a, b), fits(a, b) and fits(b, a))


class TestRace:
    def test_three_discs_are_laid_out_and_one_is_turned_up(self):
        state = load("inside-out").start(6, seed=1)
        assert [len(names_in(state, zone)) for zone in ("pile", "table", "match")] == [71, 3, 1]
        assert state.waiting == [0, 1, 2, 3, 4, 5] and state.view(0)["decision"]["seconds"] == 10

    def test_a_lone_finder_takes_both_discs_and_the_table_is_not_refilled(self):
        state = table("inside-out", [DOUBLE[0], NEITHER[0]])
        hits(state, p1=DOUBLE[0], p0=None)
        assert won(state) == [[], [DOUBLE[0], NEW]] and names_in(state, "table") == [NEITHER[0]]

    def test_several_finders_take_their_own_and_the_match_disc_joins_the_table(self):
        state = table("inside-out", DOUBLE[:2])
        hits(state, p0=DOUBLE[1], p1=DOUBLE[0])
        assert won(state) == [[DOUBLE[1]], [DOUBLE[0]]] and names_in(state, "table") == [NEW]

    def test_when_nobody_finds_one_the_match_disc_joins_the_table(self):
        state = table("inside-out", [DOUBLE[0]])
        hits(state, p0=None, p1=None)
        assert names_in(state, "table") == [DOUBLE[0], NEW]

    def test_a_wrong_hit_returns_the_last_disc_won_under_the_pile_before_winnings_are_taken(self):
        state = table("inside-out", [SINGLE[0], DOUBLE[0]], won={0: NEITHER[:2]})
        hits(state, p1=DOUBLE[0], p0=SINGLE[0])
        moved = [
            card
            for entry in state.log("all")
            if entry["event"] == "moved"
            for card in entry["cards"]
        ]
        assert (moved[1]["name"], moved[1]["to"]) == (NEITHER[1], ["pile", None, 0])
        assert [card["name"] for card in moved[2:4]] == [DOUBLE[0], NEW] and won(state)[0] == [
            NEITHER[0]
        ]
        assert [entry["event"] for entry in state.log(0)][-3:] == ["cut", "moved", "said"]

    def test_one_who_has_won_nothing_pays_nothing(self):
        state = table("inside-out", [NEITHER[0]])
        hits(state, p0=NEITHER[0], p1=None)
        assert state.scores == [0, 0] and len(names_in(state, "pile")) == 2

    def test_a_covered_disc_is_offered_to_nobody_else_and_hits_wait_to_be_judged(self):
        state = table("inside-out", DOUBLE[:2], players=3)
        hits(state, p2=DOUBLE[0])
        assert [move.value for move in state.moves(0)] == [DOUBLE[1], "Pass"]
        assert state.moves(2) == [] and state.scores == [0, 0, 0]

    def test_the_match_disc_simply_joins_an_empty_table(self):
        assert names_in(table("inside-out", []), "table") == [NEW]

    def test_an_empty_pile_ends_it_and_equal_counts_share_the_win(self):
        state = table("inside-out", [*DOUBLE[:2], NEITHER[0]], players=3, pile=())
        hits(state, p0=DOUBLE[0], p1=None, p2=DOUBLE[1])
        assert (state.over, state.unfinished, state.scores, state.winners) == (
            True,
            False,
            [1, 0, 1],
            [0, 2],
        )

    def test_a_penalty_in_the_last_round_keeps_the_game_going(self):
        state = table("inside-out", [NEITHER[0]], pile=(), won={0: [NEITHER[1]]})
        hits(state, p0=NEITHER[0], p1=None)
        assert not state.over and names_in(state, "match") == [NEITHER[1]]

    @staticmethod
    def rounds(state):
        return sum(
            card["to"][0] == "match" for entry in state.log(0) for card in entry.get("cards", ())
        )

    def test_faultless_play_takes_72_rounds(self):
        state = load("inside-out").start(2, seed=3)
        while not state.over:
            seat, (new,) = state.waiting[0], names_in(state, "match")
            state.play(
                seat,
                next(
                    m for m in state.moves(seat) if not m.target or kind(new, m.value) == "double"
                ),
            )
        assert self.rounds(state) == 72 and not state.unfinished

    def test_300_rounds_end_the_game_unfinished(self):
        state, chance = load("inside-out").start(6, seed=1), random.Random(1)
        while not state.over:
            seat = chance.choice(state.waiting)
            state.play(seat, state.moves(seat)[0])
        assert self.rounds(state) == 300 and state.unfinished and state.winners


class TestMemory:
    @staticmethod
    def look(state):
        """Go on from each showing; return the table discs that each showed."""
        shown = []
        while not state.over and state.view(1)["decision"]["kind"] == "show":
            shown.append(
                [name for name in names_in(state, "table", viewer=1) if name not in (None, "?")]
            )
            state.play(state.waiting[0], "Go on")
        return shown

    def attempt(self, discs, slot, **more):
        state = table("inside-out-memory", discs, **more)
        assert self.look(state) == [discs, discs]  # to learn them, and again as the turn starts
        assert names_in(state, "match", viewer=1) == [NEW]
        state.play(0, f":table.{slot}")
        return state, self.look(state)

    def test_a_double_takes_both_and_goes_on_showing_only_the_disc_that_fills_the_gap(self):
        state, shown = self.attempt([NEITHER[0], DOUBLE[0], NEITHER[1]], 1)
        assert won(state)[0] == [DOUBLE[0], NEW] and state.waiting == [0]
        assert shown == [[DOUBLE[0]], [NEITHER[-3]]]
        assert names_in(state, "table") == [NEITHER[0], NEITHER[-3], NEITHER[1]]

    @pytest.mark.parametrize("way", [True, False])
    def test_a_single_takes_both_and_ends_the_turn(self, way):
        single = next(disc for disc in SINGLE if fits(NEW, disc) == way)
        state, shown = self.attempt([single, *NEITHER[:2]], 0)
        assert won(state)[0] == [single, NEW] and state.waiting == [1]
        assert shown[-1] == [NEITHER[-3], *NEITHER[:2]]

    def test_neither_puts_the_new_disc_on_the_table_face_down(self):
        state, _ = self.attempt(NEITHER[:3], 2)
        assert won(state) == [[], []] and state.waiting == [1]
        assert (
            names_in(state, "table") == [*NEITHER[:3], NEW]
            and names_in(state, "table", viewer=0) == ["?"] * 4
        )

    def test_a_large_table_keeps_its_gap(self):
        state, _ = self.attempt([DOUBLE[0], *NEITHER[:3]], 0)
        assert names_in(state, "table") == [None, *NEITHER[:3]]

    def test_filling_up_from_the_last_of_the_pile_ends_the_game_even_after_a_double(self):
        state, _ = self.attempt(
            [DOUBLE[0], *NEITHER[:2]], 0, pile=[NEITHER[-1]], won={1: SINGLE[:2]}
        )
        assert (state.over, state.scores, state.winners) == (True, [2, 2], [0, 1])

    def test_any_seat_can_start(self):
        assert {load("inside-out-memory").start(3, seed).waiting[0] for seed in range(20)} == {
            0,
            1,
            2,
        }

    def test_nothing_names_a_face_down_disc_outside_its_showing(self):
        state, chance = load("inside-out-memory").start(2, seed=2), random.Random(2)
        while not state.over:
            seat, view = state.waiting[0], state.view("all")
            down = [
                c["name"]
                for z in view["zones"]
                for c in z["cards"]
                if c and "name" in c and not c["face_up"]
            ]
            told = json.dumps(
                [state.view(seat), state.log(seat), list(map(repr, state.moves(seat)))]
            )
            assert not any(name in told for name in down)
            state.play(seat, chance.choice(state.moves(seat)))
