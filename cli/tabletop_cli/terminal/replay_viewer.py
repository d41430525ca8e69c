"""Stepping through a saved game, on the full screen or line by line."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from tabletop import PlayError, State
from tabletop.engine.game import referee_of
from tabletop.engine.view_types import View
from tabletop.engine.wording import Viewer
from tabletop.faces.card_content import written
from tabletop.match.timeline import Timeline
from tabletop.present import table_text
from tabletop.present.lazy_log import LazyLog
from tabletop.present.standing import Standing, standing_of
from tabletop_cli.terminal.full_screen import overlays
from tabletop_cli.terminal.full_screen.base_screen import Screen
from tabletop_cli.terminal.full_screen.scene import Scene
from tabletop_cli.terminal.input import LineInput
from tabletop_cli.terminal.line_printer import Printer

_STEPS = {"left": -1, "right": 1, " ": 1, "[": -10, "]": 10, "home": -(10**9), "end": 10**9}


def states_of(record: dict[str, Any], plugins: Sequence[Path]) -> tuple[Timeline, PlayError | None]:
    """The game after each move; and the mistake in its rules, if that is where it stops."""
    timeline = Timeline(record, plugins)
    return timeline, timeline.failure


def eyes(state: State, viewer: Viewer) -> str:
    if isinstance(viewer, int):
        return f"as {written(state.names[viewer])}"
    return "all shown" if viewer else "as an onlooker"


def _caption(state: State, viewer: Viewer) -> str:
    view = state.view(viewer)
    return table_text.result_in_words(view) if state.over else written(view["prompt"])


def _standing(state: State, view: View, viewer: Viewer) -> Standing:
    return standing_of(state, view, sees_all=viewer == "all")


class Replay(Screen):
    guide = (
        ("← →", "one move back, or on"),
        ("[ ]", "ten moves"),
        ("Home End", "the start, the end"),
        ("v", "see it as the next seat, as an onlooker, or with all shown"),
        ("↑ ↓ Tab", "go to any card, and read it"),
        ("i", "list every card in the zone"),
        ("l  s", "the log so far, the score sheet"),
    )

    def __init__(self, states: Timeline, viewer: Viewer) -> None:
        self._states, self._last = states, states.last
        super().__init__(self._last.game)
        self._viewer, self._at = viewer, 0
        self._scene = self._look()

    def scene(self) -> Scene:
        return self._scene

    def table_key(self, key: str, at: float) -> None:
        last = self._last
        if key in _STEPS:
            self._at = max(0, min(len(self._states) - 1, self._at + _STEPS[key]))
        elif key == "v":
            viewers: list[Viewer] = [*range(last.players), None, "all"]
            self._viewer = viewers[(viewers.index(self._viewer) + 1) % len(viewers)]
        elif key == "s" and last.over:
            return self.turn_to(
                overlays.scores(self.game, last.view(self._viewer), last.score_sheet())
            )
        else:
            return super().table_key({"tab": "right", "shift+tab": "left"}.get(key, key), at)
        self._scene = self._look()
        self.changed()

    def _look(self) -> Scene:
        states, viewer = self._states, self._viewer
        fresh = referee_of(states.at(self._at - 1, viewer)).log_length(viewer) if self._at else 0
        state = states.at(self._at, viewer)
        keys = [("←", "back"), ("→", "on"), ("v", "viewer"), ("↑↓", "cards")]
        keys += [("s", "scores")] * self._last.over + [
            ("l", "log"),
            ("?", "help"),
            ("q", "quit"),
        ]
        status = f"Move {self._at} of {len(self._states) - 1}, {eyes(state, viewer)}"
        log = LazyLog(state, viewer)
        view, caption = state.view(viewer), _caption(state, viewer)
        return Scene(view, _standing(state, view, viewer), log, caption, keys, (), fresh, status)


def print_replay(states: Timeline, viewer: Viewer) -> None:
    """Print the table after each move. At a terminal, wait for Enter in between."""
    line_input, told, moves = LineInput(), 0, len(states) - 1
    with suppress(EOFError, KeyboardInterrupt):
        for number in range(len(states)):
            state = states.at(number, viewer)
            out, view = Printer(state.game), state.view(viewer)
            out.say("", f"Move {number} of {moves}, {eyes(state, viewer)}")
            out.log(news := state.log(viewer, told))
            told += len(news)
            out.table(view, _standing(state, view, viewer))
            if state.over:
                out.score_sheet(view, state.score_sheet())
            elif number == moves:
                out.say("", "The game goes no further.")
            elif line_input.live and out.screen:
                out.say("", "Enter goes on, and q quits. ", end="")
                if (line := line_input.line()) and line[0].lower() in ("q", "quit"):
                    return
