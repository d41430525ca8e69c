"""Any ruleset as a PettingZoo AEC environment."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from tabletop.backends.rng import derive
from tabletop.engine.game import Game, referee_of
from tabletop.engine.records import seed_or_random
from tabletop.errors import IllegalMove
from tabletop.extras import require
from tabletop.loading import PathLike
from tabletop.research.game_and_rewards import Setting

if TYPE_CHECKING:
    import numpy as np
    from gymnasium import spaces
    from pettingzoo import AECEnv
else:
    AECEnv = require("pettingzoo", "research").AECEnv
    spaces, np = require("gymnasium.spaces", "research"), require("numpy", "research")

__all__ = ["env"]


def env(
    game: Game | PathLike,
    players: int | None = None,
    *,
    reward: str = "score",
    render_mode: str | None = None,
    **loading: Any,
) -> Environment:
    """Make an environment. `cards`, `options` and `plugins` go to `tabletop.load`."""
    return Environment(Setting(game, players, reward, **loading), render_mode)


class Environment(AECEnv):  # type: ignore[misc]
    """Agents are `player_0`, `player_1`…; `table` is the game's `State`."""

    def __init__(self, setting: Setting, render_mode: str | None = None) -> None:
        super().__init__()
        self.metadata = {
            "name": setting.game.name,
            "render_modes": ["ansi"],
            "is_parallelizable": False,
        }
        self._setting, self.render_mode = setting, render_mode
        self._seed, self._games = seed_or_random(None), 0
        self.possible_agents = [f"player_{seat}" for seat in range(setting.players)]
        self.action_spaces = {
            agent: spaces.Discrete(setting.actions.count) for agent in self.possible_agents
        }
        self.observation_spaces = {agent: self._space() for agent in self.possible_agents}

    def _space(self) -> Any:
        numbers = spaces.Box(-(2.0**63), 2.0**63, (self._setting.observations.size,), np.float32)
        mask = spaces.Box(0, 1, (self._setting.actions.count,), np.int8)
        return spaces.Dict({"observation": numbers, "action_mask": mask})

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Deal. After a reset with a seed, later ones without follow from it."""
        self._seed, self._games = (self._seed, self._games + 1) if seed is None else (int(seed), 0)
        deal = derive(self._seed, self._games) if self._games else self._seed
        self.table = self._setting.game.start(self._setting.players, deal)
        self.agents = self.possible_agents[:]
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.agent_selection = self.agents[0]
        self._settle()

    def observe(self, agent: str) -> dict[str, Any]:
        seat, mask = (
            self.possible_agents.index(agent),
            np.zeros(self._setting.actions.count, np.int8),
        )
        if agent == self.agent_selection:
            mask[list(self._setting.actions.open(self.table, seat))] = 1
        return {"observation": self._setting.observations.of(self.table, seat), "action_mask": mask}

    def step(self, action: int | None) -> None:
        """Play an action. One outside the mask raises `IllegalMove` and changes nothing."""
        if self.table.over:
            return self._was_dead_step(action)  # type: ignore[no-any-return]
        seat = self.possible_agents.index(self.agent_selection)
        move = (
            None
            if action is None
            else self._setting.actions.open(self.table, seat).get(int(action))
        )
        if move is None:
            raise IllegalMove(f"action {action} is not open to {self.agent_selection}")
        self.table.play(seat, move)
        return self._settle()

    def _settle(self) -> None:
        table, waiting = self.table, self.table.waiting
        self.rewards = dict(zip(self.agents, self._setting.returns(table), strict=True))
        self.terminations = dict.fromkeys(self.agents, table.over and not table.unfinished)
        self.truncations = dict.fromkeys(self.agents, table.unfinished)
        self._accumulate_rewards()
        machine = referee_of(table).machine
        if waiting:  # agents have no reaction times, so chance orders a race
            lot = derive(self._seed, self._games, machine.moves) if machine.mode == "race" else 0
            self.agent_selection = self.possible_agents[waiting[lot % len(waiting)]]

    def render(self) -> str:
        """The public log."""
        return "\n".join(entry["text"] for entry in self.table.log(None))

    def close(self) -> None:
        """There is nothing to release."""
