"""Any ruleset as an OpenSpiel game."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass
from itertools import count
from typing import TYPE_CHECKING, Any

from tabletop.engine.game import Game, Outcome
from tabletop.engine.moves import Move
from tabletop.errors import IllegalMove, UsageError
from tabletop.extras import require
from tabletop.language.lower.lists import MOST_NUMBERS
from tabletop.loading import PathLike
from tabletop.research.game_and_rewards import Setting

if TYPE_CHECKING:
    import pyspiel
else:
    pyspiel, _ = require("pyspiel", "research"), require("numpy", "research")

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

    A name never changes its meaning. If the usual one stands for other rules, players or rewards,
    a number is added to it; a `name` that is given and taken raises `UsageError`.
    With `zero_sum`, the table's mean reward is taken from each, so that they add up to 0.
    """
    setting = Setting(game, players, reward, **loading)
    usual = "tabletop_" + re.sub(r"\W+", "_", setting.game.name.lower(), flags=re.ASCII).strip("_")
    if name and not _is_free(name, setting, zero_sum):
        raise UsageError(
            f'"{name}" already stands for other rules, players or rewards in OpenSpiel',
            "give another name, or none",
        )
    return _register(setting, name or usual, zero_sum).name


@dataclass(frozen=True)
class _Entry:
    """A registered game. Unpickling one registers it, so another process needs no `register`."""

    setting: Setting
    name: str
    zero_sum: bool

    def __reduce__(self) -> tuple[Any, ...]:
        return _register, (self.setting, self.name, self.zero_sum)

    def __deepcopy__(self, memo: dict[int, Any]) -> _Entry:
        return self


_ENTRIES: dict[str, _Entry] = {}


def _is_free(name: str, setting: Setting, zero_sum: bool) -> bool:
    """Whether the name stands for nothing, or for this very game."""
    if entry := _ENTRIES.get(name):
        return entry.setting.same_as(setting) and entry.zero_sum == zero_sum
    return name not in pyspiel.registered_names()


def _register(setting: Setting, wanted: str, zero_sum: bool) -> _Entry:
    names = (wanted if number == 1 else f"{wanted}_{number}" for number in count(1))
    name = next(name for name in names if _is_free(name, setting, zero_sum))
    if name not in _ENTRIES:
        entry, kind = _Entry(setting, name, zero_sum), _game_type(setting, name, zero_sum)
        members = {"entry": entry, "heading": (kind, _game_info(setting, zero_sum))}
        # OpenSpiel holds this until after Python has shut down, which only a class survives.
        pyspiel.register_game(kind, type(name, (_Game,), members))
        _ENTRIES[name] = entry
    return _ENTRIES[name]


def _game_info(setting: Setting, zero_sum: bool) -> Any:
    low, high = -WIDEST_SCORE, WIDEST_SCORE
    if setting.reward == "win":
        high = (setting.players - 1) / setting.players if zero_sum else 1.0
        low = -high if zero_sum else 0.0
    return pyspiel.GameInfo(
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
    entry: _Entry
    heading: tuple[Any, Any]

    def __init__(self, params: dict[str, Any] | None = None) -> None:
        super().__init__(*self.heading, params or {})

    def new_initial_state(self) -> _State:
        return _State(self)

    @property
    def setting(self) -> Setting:
        return self.entry.setting

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> Any:
        from tabletop.research.observers import Observer

        kind = iig_obs_type
        if not isinstance(kind, pyspiel.IIGObservationType):  # C++ then puts `params` first
            kind = pyspiel.IIGObservationType(perfect_recall=False)
        return Observer(
            self.setting,
            public=kind.public_info,
            private=kind.private_info.name,
            recall=kind.perfect_recall,
        )

    def __reduce__(self) -> tuple[Any, ...]:
        return _load_game, (self.entry,)


def _load_game(entry: _Entry) -> Any:
    return pyspiel.load_game(entry.name)


def _load_state(entry: _Entry, serialized: str) -> Any:
    return _load_game(entry).deserialize_state(serialized)


class _State(pyspiel.State):  # type: ignore[misc]
    """`table` is our own state. Of several waiting seats, the lowest moves."""

    def __init__(self, game: _Game) -> None:
        super().__init__(game)
        self.entry = game.entry
        self.table = game.setting.game.start(game.setting.players, seed=0, chance=True)
        self.own_moves: list[list[str]] = [[] for _ in range(game.setting.players)]

    @property
    def setting(self) -> Setting:
        return self.entry.setting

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
        rewards = self.setting.returns(self.table)
        if not self.entry.zero_sum:
            return rewards
        return [(len(rewards) * reward - sum(rewards)) / len(rewards) for reward in rewards]

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> _State:
        world: _State = self.clone()
        world.table = self.table.resample(player, int(sampler() * 2**53))
        world.own_moves = [
            moves if seat == player else [] for seat, moves in enumerate(world.own_moves)
        ]
        return world

    def __str__(self) -> str:
        return "\n".join(entry["text"] for entry in self.table.log("all"))

    def __reduce__(self) -> tuple[Any, ...]:
        return _load_state, (self.entry, self.serialize())

    def __deepcopy__(self, memo: dict[int, Any] | None = None) -> Any:
        return self.clone()

    __copy__ = __deepcopy__
