"""Rules that go wrong do so in the same place on both back ends, and harm nothing."""

import os
import signal
import threading
from functools import partial

import pytest

import tabletop
from support.both_backends import compare
from tabletop.backends import c as native
from tabletop.backends.python.machine import Failure

ASK = {"choose": 1, "from": "hand", "to": "row"}
MOST, LEAST = 2**63 - 1, "(-9223372036854775807 - 1)"
NESTED = "count(a for a in numbers(1, 900) for b in numbers(1, 900) for c in numbers(pot, 9000))"

MISTAKES = {
    "sum": ({"set": {"pot": f"count(hand) + {MOST}"}}, "too large"),
    "difference": ({"set": {"pot": f"{LEAST} - count(hand)"}}, "too large"),
    "product": ({"set": {"pot": f"count(hand) * {MOST}"}}, "too large"),
    "quotient": ({"set": {"pot": f"{LEAST} // (1 - count(hand))"}}, "divi"),
    "zero": ({"set": {"pot": "1 // pot"}}, "zero"),
    "remainder": ({"set": {"pot": "1 % pot"}}, "zero"),
    "first of two": ({"set": {"pot": f"max(1 // pot, count(hand) * {MOST})"}}, "zero"),
    "index": ({"set": {"pot": "nth(hand, 99).value"}}, "no card"),
    "loop": ({"repeat": [{"set": {"pot": 1}}]}, "for ever"),
    "work": ({"set": {"pot": NESTED}}, "too much work"),
    "offers": ({"choose": 1, "from": "numbers(0, 30000)"}, "too many choices"),
    "list": ({"let": {"many": "numbers(pot, 5000)"}}, "grew past"),
}


@pytest.mark.parametrize("name", MISTAKES)
def test_a_mistake_is_located_alike(name, tiny):
    step, words = MISTAKES[name]
    problem = compare(tiny(play=[ASK, step, ASK]), 2, seed=1)
    assert words in problem.message
    assert problem.span.file.endswith("tiny.yaml")


def test_triggers_that_never_stop_fail_alike_with_a_question_in_each(tiny):
    trigger = {"changes": "pot", "do": [{"choose": 1, "from": "hand"}, {"add": {"pot": 1}}]}
    problem = compare(tiny(play=[{"add": {"pot": 1}}], triggers=[trigger]), 2, seed=1)
    assert "set each other off" in problem.message


@pytest.mark.parametrize(
    "step",
    [
        {"choose": 1, "from": "hand", "where": "9 // (8 - card.value) > 9"},
        {"choose": 1, "from": "hand", "to": "row", "prefer": "9 // (8 - card.value) > 9"},
    ],
    ids=["where", "prefer"],
)
def test_a_condition_that_would_fail_for_a_card_out_of_play_fails_on_neither(step, tiny):
    """To note what players learn, Python tries it on every card. The deck is in order: 8 on top."""
    setup = [{"move": "top(deck)", "to": "box"}, {"deal": 3, "from": "deck", "to": "hand"}]
    assert compare(tiny(setup=setup, play=[step, ASK]), 2, seed=1) is None


def test_a_mistake_in_a_tell_is_reported_since_nothing_else_would_meet_it(tiny):
    setup = [{"deal": 3, "from": "deck", "to": "hand"}]
    game = tiny(setup=setup, play=[{"tell": "hand", "whether": "9 // (8 - card.value) > 9"}, ASK])
    with pytest.raises(tabletop.PlayError, match="divides by zero"):
        game.start(2, seed=1)


def test_division_floors(tiny):
    lines = {
        "Quotient": "(pot - 7) // (pot + 2) * 100",
        "Remainder": "(pot + 7) % (pot - 3) * 10",
        "Edge": f"({LEAST} + pot) % (pot - 1)",
    }
    run = native.Run(native.choose(tiny(score=lines), 2, "native"))
    assert run.judge(run.start(1))[0] == (-4 * 100 - 2 * 10 + 0,) * 2


def test_a_game_with_no_end_stops_at_its_cap(tiny):
    game = tiny(play=[{"repeat": [{"choose": 1, "from": "hand"}]}], max_moves=77)
    unit = native.choose(game, 2, "native")
    native.Run(unit).play_out(packed := native.Run(unit).start(1))
    assert (unit.unpack(packed).moves, unit.unpack(packed).unfinished) == (77, True)


def test_no_word_of_the_files_enters_the_source(tiny):
    nasty = 'zebra */ "); abort(); /* \\'
    game = tiny(
        name=nasty,
        cards=[{"name": nasty, "value": 1, "copies": 8}],
        variables={"zebra": {"holds": [nasty, "other"]}},
        play=[{"phase": nasty}, {"say": nasty}, {"may": nasty, "do": {"set": {"zebra": "other"}}}],
    )
    source = native.choose(game, 2, "native").source()
    assert "zebra" not in source
    assert "tiny" not in source
    assert compare(game, 2, seed=1) is None


def test_a_seat_that_is_not_waiting_is_refused(tiny):
    run = native.Run(native.choose(tiny(), 2, "native"))
    for seat in (1, -1, 40):
        with pytest.raises(tabletop.TabletopError):
            run.options(run.start(1), seat)


@pytest.mark.skipif(os.name != "posix", reason="it sends a signal")
def test_ctrl_c_stops_a_run_that_would_take_days(tiny, request):
    # A job in the background starts out deaf to the signal.
    request.addfinalizer(partial(signal.signal, signal.SIGINT, signal.getsignal(signal.SIGINT)))
    signal.signal(signal.SIGINT, signal.default_int_handler)
    run = native.Run(native.choose(tiny(), 2, "native"))
    with pytest.raises(KeyboardInterrupt):
        threading.Timer(0.05, os.kill, (os.getpid(), signal.SIGINT)).start()
        run.play_outs(run.start(1), 10**15)
    assert run.play_outs(run.start(1), 5) == 5 * 2


PLUGIN = """
import tabletop
TABLETOP_API = 1

def spread(table, cards, least):
    if least > 50:
        raise ValueError("too high")
    return max((card.value for card in cards), default=least) + len(table.zone("deck")) + table.you

@tabletop.hookimpl
def tabletop_functions():
    return [tabletop.Function("spread", ("cards", "number"), spread)]
"""


@pytest.fixture
def plugged(tiny, tmp_path):
    (tmp_path / "spreading.py").write_text(PLUGIN, "utf-8")
    return lambda score: tiny([tmp_path / "spreading.py"], score=score)


def test_a_plugins_function_is_called_back(plugged):
    game = plugged("spread(row, 40)")
    run = native.Run(native.choose(game, 2, "native"))
    assert run.judge(run.start(1))[0] == (40 + 2 + 0, 40 + 2 + 1)
    assert compare(game, 2, seed=1) is None


def test_a_plugins_failure_comes_through_with_its_words(plugged):
    game = plugged("spread(row, 51)")
    assert "spread" in compare(game, 2, seed=1).message
    run = native.Run(native.choose(game, 2, "native"))
    with pytest.raises(Failure, match="ValueError: too high"):
        run.play_outs(run.start(1), 3)
