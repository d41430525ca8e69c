"""A check is left out of the C only on the strength of a range that really holds."""

from dataclasses import replace
from itertools import pairwise, product

import pytest

import tabletop
from support.battery_checks import GAMES, load
from support.both_backends import compare, play_both
from support.brute_ranges import HIGH, LOW, MEANINGS, SITE, cases, check_operation, claim
from support.claimed_ranges import check_ranges, ranges_of
from tabletop import ir
from tabletop.backends import c as native
from tabletop.backends.c.codegen.expressions import Expressions
from tabletop.backends.c.codegen.ranges import Ranges
from tabletop.backends.c.codegen.reachability import Reachable
from tabletop.backends.memory_layout import Layout
from tabletop.ir import Const, Op

# The tiny game has 8 cards, 2 players and these zones: box, deck, two hands and two rows.
CARDS, PLAYERS, ZONES = 8, 2, 6
BOX, DECK, HAND, ROW = range(4)
LONGEST = 10**18 - 1  # that a card can have printed on it
ZERO = Const(0)
ITEMS = ir.Local(-1, ir.NUMBER, capacity=5)
OF_THE_TABLE = [
    (Op("players"), (PLAYERS, PLAYERS)),
    (Op("watched"), (0, 1)),
    (Op("offered"), (0, ir.MAX_OFFERS)),
    (Op("zone", (Const(DECK), ZERO)), (1, 1)),
    (Op("zone", (Const(ROW), ZERO)), (ZONES - PLAYERS, ZONES - 1)),
    (Op("zone", (Op("kind", (ZERO,)), ZERO)), (0, ZONES - 1)),
    (Op("where", (ZERO,)), (0, ZONES - 1)),
    (Op("kind", (ZERO,)), (BOX, ROW)),
    (Op("owner", (ZERO,)), (ir.NONE, PLAYERS - 1)),
    (Op("size", (ZERO,)), (0, CARDS)),
    (Op("slot", (ZERO,)), (0, CARDS - 1)),
    (Op("card_at", (ZERO, ZERO)), (0, CARDS - 1)),
    (Op("face_up", (ZERO,)), (0, 1)),
    (Op("public", (ZERO,)), (0, 1)),
    (Op("seen_by", (ZERO,)), (0, 2 ** (ir.MAX_PLAYERS + 2) - 1)),  # an onlooker and the referee
    (Op("length", (ITEMS,)), (0, ITEMS.capacity)),
    (Op("item", (ITEMS, ZERO)), (-4, 9)),
]


@pytest.fixture
def ranges(tiny):
    return ranges_of(tiny(), PLAYERS)


@pytest.fixture
def settled(tiny):
    """The ranges in the tiny game, if these statements were all of its play."""
    program = tiny().ruleset.program

    def settle(*body, unset=()):
        changed = replace(program, main=ir.Proc(body=list(body), unset=unset))
        return Ranges(Layout(changed, PLAYERS), Reachable(changed))

    return settle


def numbers(count):
    return [ir.Local(1000 + at, ir.NUMBER) for at in range(count)]


def array(game, name):
    return next(array for array in game.ruleset.program.arrays if array.name == name)


# One operation


@pytest.mark.parametrize("name", MEANINGS)
def test_an_operation_gives_nothing_outside_its_range(name, ranges):
    check_operation(ranges, name)


@pytest.mark.parametrize("name", ["add", "sub", "mul", "min", "max", "eq", "ne", "lt", "le", "not"])
def test_these_ranges_are_as_narrow_as_can_be(name, ranges):
    for operands, results in cases(name, range(-3, 4)):
        assert claim(ranges, name, operands) == (min(results), max(results)), operands


@pytest.mark.parametrize(("expr", "span"), OF_THE_TABLE, ids=lambda x: getattr(x, "name", ""))
def test_what_is_read_from_the_table_is_bounded_by_it(expr, span, ranges):
    ranges.known[ITEMS] = -4, 9
    assert ranges.of(expr) == span


def test_no_operation_is_left_out_above():
    assert set(ir.OPERATIONS) == {*MEANINGS, *(expr.name for expr, _ in OF_THE_TABLE)}


def test_only_a_zone_with_gaps_can_have_none_in_a_slot(tiny):
    zones = {
        "deck": {"seen_by": "nobody", "starts_with": "cards"},
        "hand": {"per": "player", "seen_by": "owner"},
        "row": {"per": "player", "seen_by": "everyone", "gaps": True},
    }
    ranges = ranges_of(tiny(zones=zones), PLAYERS)
    hand, row = (Op("zone", (Const(kind), ZERO)) for kind in (HAND, ROW))
    lowest = [ranges.of(Op("card_at", (z, ZERO)))[0] for z in (hand, row, Op("where", (ZERO,)))]
    assert lowest == [0, ir.NONE, ir.NONE]


def test_a_printed_trait_is_bounded_but_what_a_position_can_set_is_not(tiny):
    game = tiny(
        variables={"pot": 0, "kept": {"holds": "card"}, "rival": {"holds": "player"}},
        play=[{"set": {"pot": 1, "kept": "none", "rival": "you"}}],
    )
    known = ranges_of(game, PLAYERS).known
    assert {name: known[array(game, name)] for name in ("value", "pot", "kept", "rival")} == {
        "value": (1, 8),
        "pot": (LOW, HIGH),
        "kept": (ir.NONE, CARDS - 1),
        "rival": (ir.NONE, PLAYERS - 1),
    }


# Assignments, loops and widening


def test_a_local_covers_what_any_branch_gives_it(settled):
    (n,) = numbers(1)
    assert settled(ir.If(ZERO, [ir.Set(n, Const(-5))], [ir.Set(n, Const(7))])).of(n) == (-5, 7)


def test_a_local_that_is_read_before_it_is_set_can_be_empty(settled):
    card = ir.Local(1000, ir.CARD)
    assert settled(ir.Set(card, Const(3)), unset=(card,)).of(card) == (ir.NONE, 3)


def test_a_call_hands_ranges_in_and_out_and_a_missing_procedure_gives_zero(settled):
    given, doubled, answer = numbers(3)
    double = ir.Proc((given,), [ir.Set(doubled, Op("mul", (given, Const(2))))], doubled)
    table = ir.ProcTable([double, None])
    ranges = settled(*(ir.Call(table, ZERO, (Const(n),), answer) for n in (3, 5)))
    assert [ranges.of(local) for local in (given, doubled, answer)] == [(3, 5), (6, 10), (0, 10)]


@pytest.mark.parametrize(("kind", "span"), [(ir.NUMBER, (LOW, HIGH)), (ir.TRUTH, (0, 1))])
def test_a_plugin_can_give_any_value_of_its_type(kind, span, settled):
    answer = ir.Local(1000, kind)
    assert settled(ir.Callback("f", ZERO, (), (), answer, SITE)).of(answer) == span


def test_an_imagined_world_can_change_what_a_decision_saves(settled):
    """It exchanges cards, and lets seats that have sealed a pick choose again."""
    seat, group, value, waiting, number = numbers(5)
    saved = ir.Local(2000, ir.CARD), number, waiting
    ask = ir.Ask("sealed", waiting, seat, group, value, (), [], SITE, picks=(ITEMS,), live=saved)
    ask.id = 1  # of the tiny game's own pauses, so that it has a procedure
    ranges = settled(*(ir.Set(local, Const(2)) for local in saved), ask)
    assert list(map(ranges.of, saved)) == [(0, CARDS - 1), (2, 2), (0, 2**PLAYERS - 1)]


def test_a_position_can_make_any_seat_active(tiny):
    game = tiny(play=[{"give_turn": "you"}])
    assert ranges_of(game, PLAYERS).known[array(game, "active")] == (0, PLAYERS - 1)


def test_a_list_covers_what_is_added_to_it_or_written_over_it(settled):
    (item,) = numbers(1)
    ranges = settled(
        ir.Each(1, item, ITEMS, []),
        ir.Do("append", (ITEMS, Const(3))),
        ir.Do("set_item", (ITEMS, ZERO, Const(300))),
    )
    assert ranges.of(ITEMS) == (3, 300)
    assert ranges.of(item)[1] == 300


def test_a_loop_stops_short_of_its_end_and_so_does_a_roll(settled):
    at, die = numbers(2)
    ranges = settled(ir.For(1, at, Const(-2), Op("size", (ZERO,)), []), ir.Chance((Const(6),), die))
    assert (ranges.of(at), ranges.of(die)) == ((-2, CARDS - 1), (0, 5))


@pytest.mark.parametrize(
    ("name", "amount", "span"),
    [("add", 3, (1, HIGH)), ("sub", 3, (LOW, 1)), ("mul", 2, (1, HIGH)), ("mul", -2, (LOW, HIGH))],
)
def test_what_keeps_growing_has_no_end_on_that_side(name, amount, span, settled):
    (n,) = numbers(1)
    grow = ir.Set(n, Op(name, (n, Const(amount)), SITE))
    assert settled(ir.Set(n, Const(1)), ir.Loop(1, [grow])).of(n) == span


def test_what_goes_round_keeps_its_bounds(settled):
    (n,) = numbers(1)
    onward = ir.Set(n, Op("mod", (Op("add", (n, Const(1))), Const(5))))
    assert settled(ir.Set(n, ZERO), ir.Loop(1, [onward])).of(n) == (0, 4)


@pytest.mark.parametrize("length", [2, 5, 12, 13, 40])
def test_a_value_handed_back_along_a_chain_reaches_its_far_end(length, settled):
    chain = numbers(length)
    body = [*(ir.Set(to, source) for to, source in pairwise(chain)), ir.Set(chain[-1], Const(99))]
    ranges = settled(ir.Loop(1, body))
    assert all(low <= 99 <= high for low, high in map(ranges.of, chain))


@pytest.mark.parametrize("start", [0, -(2**62), 2**61, 2**62 - 1, 2**62, 2**62 + 1, HIGH - 9])
def test_a_counter_has_room_to_count_from_wherever_it_starts(start, settled):
    (n,) = numbers(1)
    count = ir.Loop(1, [ir.Set(n, Op("add", (n, Const(1))))])
    low, high = settled(ir.Set(n, Const(start)), count).of(n)
    assert low <= start < min(start + 2**60, HIGH) <= high
    assert start > 0 or high < HIGH  # so that adding one needs no check


def test_a_loop_over_huge_numbers_ends_on_both_back_ends(tiny):
    step = {"for_each": f"numbers({2**62 - 1}, {2**62 + 2})", "do": [{"choose": 1, "from": "hand"}]}
    played = play_both(tiny(play=[step]), PLAYERS, seed=1)
    assert (played.moves, played.finished) == (4, True)


# Real games. Generated ones get the same check in test_generated_rulesets.py.


@pytest.mark.parametrize("name", GAMES)
def test_every_value_in_a_bundled_game_is_in_its_range(name):
    game = load(name)
    for players in {game.players[0], game.players[-1]}:
        assert check_ranges(game, players, seeds=[players]) > 0


# What is done with the ranges


def written(ranges, make, *spans):
    args = numbers(len(spans))
    ranges.known.update(zip(args, spans, strict=True))
    return make(Expressions(ranges.layout, ranges), *args)


@pytest.mark.parametrize(
    ("name", "left", "right", "can_fail"),
    [
        ("add", (0, HIGH - 1), (0, 1), False),
        ("add", (0, HIGH - 1), (0, 2), True),
        ("add", (LOW, 0), (-1, 0), True),
        ("sub", (0, 0), (LOW + 1, 0), False),
        ("sub", (0, 0), (LOW, 0), True),
        ("sub", (LOW, 0), (0, 1), True),
        ("mul", (-(2**32), 0), (0, 2**31), False),
        ("mul", (0, 2**32), (0, 2**31), True),
        ("mul", (LOW, 0), (-1, 0), True),
        ("floordiv", (LOW, HIGH), (1, HIGH), False),
        ("floordiv", (0, 9), (0, 9), True),
        ("floordiv", (LOW, 0), (-1, -1), True),
        ("mod", (LOW, HIGH), (1, HIGH), False),
        ("mod", (0, 9), (0, 1), True),  # whenever it does not fail, it is 0
        ("shl", (1, 1), (0, 62), False),
        ("shl", (1, 1), (0, 63), True),
    ],
)
def test_arithmetic_keeps_its_check_just_if_it_can_fail(name, left, right, can_fail, ranges):
    found = written(ranges, lambda c, *args: c.value(Op(name, args, SITE)), left, right)
    assert found.safe != can_fail


@pytest.mark.parametrize(("kind", "count"), [("card", CARDS), ("zone", ZONES), ("seat", PLAYERS)])
def test_an_index_keeps_its_check_just_if_it_can_be_outside(kind, count, ranges):
    spans = [(0, count - 1), (0, count), (-1, count - 1)]
    found = [written(ranges, getattr(Expressions, kind), span) for span in spans]
    assert ["WITHIN" in index.text for index in found] == [False, True, True]


def test_a_value_is_tested_for_none_just_if_it_can_be(ranges):
    def present(c, card):
        return c.value(Op("some", (card,), SITE))

    assert [written(ranges, present, (low, 5)).safe for low in (0, ir.NONE)] == [True, False]


def test_only_a_loop_over_a_lists_own_length_reads_it_unchecked(settled):
    other = replace(ITEMS, id=-2)
    length, at, early = numbers(3)
    lead_in = ir.Set(length, Op("length", (ITEMS,))), ir.Do("spend", (length,))
    ranges = settled(
        *(*lead_in, ir.For(1, at, ZERO, length, [])),
        *(*lead_in, ir.For(2, early, Const(-1), length, [])),
    )
    c = Expressions(ranges.layout, ranges)
    reads = (ITEMS, at), (other, at), (ITEMS, early), (ITEMS, length)
    assert [c.item(*read).safe for read in reads] == [True, False, False, False]


def test_an_index_that_is_outside_stops_the_compiled_game(tiny):
    """No ruleset lowers to one, so it is put into the IR."""
    game = tiny(about="A stray index.", play=[{"set": {"pot": CARDS}}], score="pot")
    stray = ir.Do("turn", (ir.Load(array(game, "pot"), ZERO), ZERO, ZERO))
    game.ruleset.program.main.body.insert(-1, stray)
    with pytest.raises(tabletop.TabletopError, match="went wrong"):
        native.Run(native.choose(game, PLAYERS, "native")).start(1)


@pytest.mark.parametrize(("room", "fails"), [(CARDS, False), (CARDS - 1, True)])
def test_a_sum_at_the_very_edge_fails_just_if_it_is_too_large(room, fails, tiny):
    game = tiny(setup=[], play=[{"set": {"pot": f"count(deck) + {HIGH - room}"}}])
    assert bool(compare(game, PLAYERS, seed=1)) == fails


@pytest.mark.parametrize(
    ("lefts", "rights"),
    [
        (range(6), range(3, 6)),  # a remainder is one subtraction
        (range(7), range(3, 6)),  # just too large for that
        (range(-1, 6), range(1, 5)),
        (range(-7, 8), [-3, -1, 2]),
        ([-LONGEST, -1, 0, LONGEST], [1, 2, LONGEST]),
        ([-LONGEST, LONGEST], [-LONGEST, -2, -1]),
    ],
)
def test_each_way_of_dividing_rounds_down(lefts, rights, tiny, monkeypatch):
    monkeypatch.delenv("CFLAGS")
    pairs = list(product(lefts, rights))
    results = {"card.quotient": "card.a // card.b", "card.rest": "card.a % card.b"}
    game = tiny(
        traits={"a": "number", "b": "number"},
        cards=[{"name": f"Pair {at}", "a": a, "b": b} for at, (a, b) in enumerate(pairs)],
        variables={"quotient": {"per": "card"}, "rest": {"per": "card"}},
        setup=[],
        play=[{"for_each": "deck", "do": [{"set": results}]}],
        score=0,
    )
    unit = native.choose(game, PLAYERS, "native")
    machine = unit.unpack(native.Run(unit).start(1))
    for card, pair in enumerate(pairs):
        found = (machine.load(array(game, name), card) for name in ("quotient", "rest"))
        assert tuple(found) == divmod(*pair), pair
