"""Any ruleset as an OpenSpiel game."""

from __future__ import annotations

import json
import re
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from tabletop.engine.game import Game, Outcome
from tabletop.engine.moves import Move
from tabletop.errors import IllegalMove
from tabletop.extras import require
from tabletop.language.lower.lists import MOST_NUMBERS
from tabletop.loading import PathLike
from tabletop.research.game_and_rewards import Setting

if TYPE_CHECKING:
    import numpy as np
    import pyspiel
else:
    pyspiel, np = require("pyspiel", "research"), require("numpy", "research")

__all__ = ["register"]

WIDEST_SCORE = 1e6


def register(
    game: Game | PathLike,
    players: int | None = None,
    *,
    name: str | None = None,
    reward: str = "score",
    zero_sum: bool = False,
    **loading: Any,
) -> str:
    """Register a game, and return the name to give to `pyspiel.load_game`.

    Say `zero_sum` if the scores always add up to 0: some algorithms insist on being told.
    """
    setting = Setting(game, players, reward, **loading)
    name = name or "tabletop_" + re.sub(
        r"\W+", "_", setting.game.name.lower(), flags=re.ASCII
    ).strip("_")
    kind = _game_type(setting, name, zero_sum)
    low, high = (0.0, 1.0) if reward == "win" else (-WIDEST_SCORE, WIDEST_SCORE)
    info = pyspiel.GameInfo(
        num_distinct_actions=setting.actions.count,
        max_chance_outcomes=max(
            len(setting.game.cards), setting.game.ruleset.program.card_count, MOST_NUMBERS
        ),
        num_players=setting.players,
        min_utility=low,
        max_utility=high,
        utility_sum=0.0 if zero_sum else None,
        max_game_length=setting.game.ruleset.program.max_moves,
    )
    # OpenSpiel holds this until after Python has shut down, which only a class survives.
    pyspiel.register_game(kind, type(name, (_Game,), {"setting": setting, "heading": (kind, info)}))
    return name


def _game_type(setting: Setting, name: str, zero_sum: bool) -> Any:
    kinds = pyspiel.GameType
    return kinds(
        short_name=name,
        long_name=setting.game.name,
        dynamics=kinds.Dynamics.SEQUENTIAL,
        chance_mode=kinds.ChanceMode.EXPLICIT_STOCHASTIC,
        information=kinds.Information.IMPERFECT_INFORMATION,
        utility=kinds.Utility.ZERO_SUM if zero_sum else kinds.Utility.GENERAL_SUM,
        reward_model=kinds.RewardModel.TERMINAL,
        max_num_players=setting.players,
        min_num_players=setting.players,
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification={},
    )


class _Game(pyspiel.Game):  # type: ignore[misc]
    setting: Setting
    heading: tuple[Any, Any]

    def __init__(self, params: dict[str, Any] | None = None) -> None:
        super().__init__(*self.heading, params or {})

    def new_initial_state(self) -> _State:
        return _State(self)

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> _Observer:
        return _Observer(self.setting, bool(getattr(iig_obs_type, "perfect_recall", False)))


class _State(pyspiel.State):  # type: ignore[misc]
    """`table` is our own state. Of several waiting seats, the lowest moves."""

    def __init__(self, game: _Game) -> None:
        super().__init__(game)
        self.setting = game.setting
        self.table = game.setting.game.start(game.setting.players, seed=0, chance=True)
        self.own_moves: list[list[str]] = [[] for _ in range(game.setting.players)]

    def current_player(self) -> Any:
        if self.table.over:
            return pyspiel.PlayerId.TERMINAL
        return waiting[0] if (waiting := self.table.waiting) else pyspiel.PlayerId.CHANCE

    def _outcomes(self) -> dict[int, Outcome]:
        names = self.setting.game.ruleset.symbols.traits["name"].type.words
        return {
            names.index(o.value) if isinstance(o.value, str) else o.value: o
            for o in self.table.outcomes()
        }

    def _moves(self, player: int) -> dict[int, Move]:
        return self.setting.actions.open(self.table, player)

    def _legal_actions(self, player: int) -> list[int]:
        return list(self._moves(player))

    def chance_outcomes(self) -> list[tuple[int, float]]:
        return sorted((action, float(outcome.odds)) for action, outcome in self._outcomes().items())

    def _apply_action(self, action: int) -> None:
        waiting = self.table.waiting
        if waiting and (move := self._moves(waiting[0]).get(action)):
            self.table.play(waiting[0], move)
            self.own_moves[waiting[0]].append(move.key)
        elif outcome := self._outcomes().get(action):
            self.table.happen(outcome)
        else:
            raise IllegalMove(f"action {action} is not open now")

    def _action_to_string(self, player: int, action: int) -> str:
        if player == pyspiel.PlayerId.CHANCE:
            outcome = self._outcomes().get(action)
            return f"Chance: {outcome.value if outcome else action}"
        move = self._moves(player).get(action)
        return f"{move.label} [{move.key}]" if move else f"Action {action}"

    def is_terminal(self) -> bool:
        return self.table.over

    def returns(self) -> list[float]:
        return self.setting.returns(self.table)

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> _State:
        world: _State = self.clone()
        world.table = self.table.resample(player, int(sampler() * 2**53))
        world.own_moves = [
            moves if seat == player else [] for seat, moves in enumerate(world.own_moves)
        ]
        return world

    def __str__(self) -> str:
        return "\n".join(entry["text"] for entry in self.table.log("all"))


class _Observer:
    """With perfect recall, a string: all that the seat was told and did. Else its view, and an
    array.
    """

    def __init__(self, setting: Setting, recall: bool) -> None:
        self._setting, self._recall = setting, recall
        self.tensor = None if recall else np.zeros(setting.observations.size, np.float32)
        self.dict = {} if recall else {"observation": self.tensor}

    def set_from(self, state: _State, player: int) -> None:
        if self.tensor is not None:
            self.tensor[:] = self._setting.observations.of(state.table, player)

    def string_from(self, state: _State, player: int) -> str:
        past = [state.table.log(player), state.own_moves[player]] if self._recall else []
        return json.dumps([state.table.view(player), *past])
