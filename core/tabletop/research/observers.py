"""Observations of each kind that OpenSpiel can ask for, as a string and an array."""

from __future__ import annotations

import json
from typing import Any, Literal, Protocol

import numpy as np

from tabletop.engine.game import State
from tabletop.research.game_and_rewards import Setting
from tabletop.research.private_parts import private_facts, private_log

Whose = Literal["NONE", "SINGLE_PLAYER", "ALL_PLAYERS"]


class Observed(Protocol):
    table: State
    own_moves: list[list[str]]


class Observer:
    """Shows what is `public` or not, and the `private` knowledge of no seat, one or each.

    With `recall` it adds all that was told and done, which has no fixed length and so no array.
    """

    def __init__(self, setting: Setting, *, public: bool, private: Whose, recall: bool) -> None:
        self._setting, self._public, self._private, self._recall = setting, public, private, recall
        rows = len(self._viewers(0))
        self.tensor = None if recall else np.zeros(rows * setting.observations.size, np.float32)
        self.dict = {}
        if self.tensor is not None and rows:
            shape = (rows, -1) if private == "ALL_PLAYERS" else (-1,)
            self.dict["observation"] = self.tensor.reshape(shape)

    def set_from(self, state: Observed, player: int) -> None:
        if self.tensor is not None and (viewers := self._viewers(player)):
            self.tensor[:] = np.concatenate([self._array(state.table, who) for who in viewers])

    def string_from(self, state: Observed, player: int) -> str:
        parts = [self._data(state, viewer) for viewer in self._viewers(player)]
        if not any(parts):
            return ""
        return json.dumps(parts if self._private == "ALL_PLAYERS" else parts[0])

    def _viewers(self, player: int) -> list[int | None]:
        """For all players it is each seat, not the referee, who also sees what nobody does."""
        if self._private == "ALL_PLAYERS":
            return [*range(self._setting.players)]
        if self._private == "SINGLE_PLAYER":
            return [player]
        return [None] if self._public else []

    def _array(self, table: State, viewer: int | None) -> Any:
        arrays = self._setting.observations
        if self._public or viewer is None:
            return arrays.of(table, viewer)
        return arrays.private_of(table, viewer)

    def _data(self, state: Observed, viewer: int | None) -> Any:
        table = state.table
        moves = [] if viewer is None else state.own_moves[viewer]
        if self._public or viewer is None:
            return [table.view(viewer), *([table.log(viewer), moves] if self._recall else [])]
        past = {"log": private_log(table, viewer), "moves": moves} if self._recall else {}
        return private_facts(table, viewer) | {name: told for name, told in past.items() if told}
