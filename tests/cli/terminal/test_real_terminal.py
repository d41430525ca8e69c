"""The tables as a process on a terminal, and the Textual layer."""

import asyncio
import signal
import threading

import pytest

from support.battery_checks import load
from support.terminal_driver import Terminal
from tabletop_cli.terminal.full_screen.game_screen import LiveTable
from tabletop_cli.terminal.full_screen.textual_app import TableApp
from tabletop_cli.terminal.session import Session

DRAFT = ("play", "draft", "--seed", "1", "--seats", "human,random")


def test_the_plain_table_draws_in_colour_and_ctrl_c_leaves_cleanly():
    pytest.importorskip("termios")
    with Terminal(*DRAFT, "--plain") as terminal:
        terminal.until(r"\n> ")
        terminal.process.send_signal(signal.SIGINT)
        terminal.until(None)
        assert terminal.process.wait() == 0
    assert "╭" in terminal.seen and "\x1b[" in terminal.seen
    assert "--resume" in terminal.seen and "Traceback" not in terminal.seen


def test_the_screen_answers_while_a_bot_thinks():
    state = load("draft").start(2, 1)
    session = Session(state, ["random" if seat in state.waiting else "human" for seat in range(2)])
    began, may_end = threading.Event(), threading.Event()

    def think(thought):
        began.set()
        assert may_end.wait(60)
        return thought.run()

    session.think = think
    app = TableApp(LiveTable(session))

    async def until(words):
        async with asyncio.timeout(60):
            while not any(words in app.widget.render_line(y).text for y in range(24)):
                await asyncio.sleep(0.02)

    async def story():
        async with app.run_test(size=(80, 24)) as pilot:
            assert await asyncio.to_thread(began.wait, 60)
            await pilot.press("question_mark")
            await until("Rules")
            assert not session.state.record()["moves"]
            may_end.set()
            await pilot.press("escape")
            await until("peek?")

    asyncio.run(story())
