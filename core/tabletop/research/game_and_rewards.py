"""A game as a researcher sets it up: how many play, and what they play for."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING, Any

from tabletop.engine.game import Game, State
from tabletop.errors import UsageError
from tabletop.loading import PathLike, load
from tabletop.research.actions import Actions

if TYPE_CHECKING:
    from tabletop.research.observations import Observations


class Setting:
    def __init__(
        self, game: Game | PathLike, players: int | None, reward: str, **loading: Any
    ) -> None:
        if reward not in ("score", "win"):
            raise UsageError(f'a reward is "score" or "win", not {reward!r}')
        if isinstance(game, Game) and loading:
            raise UsageError(
                f"the game is already loaded; give {', '.join(loading)} to tabletop.load"
            )
        self.game = game if isinstance(game, Game) else load(game, **loading)
        self.players = self.game.start(players, seed=0).players
        self.reward = reward
        self.actions = Actions(self.game, self.players)

    @cached_property
    def observations(self) -> Observations:
        from tabletop.research.observations import Observations

        return Observations(self.game, self.players)

    def same_as(self, other: Setting) -> bool:
        """Whether both have the same files, options, plugins, players and reward."""
        ours, theirs = (
            (one.game.stored_key, one.game.plugins, one.players, one.reward)
            for one in (self, other)
        )
        return ours == theirs

    def returns(self, state: State) -> list[float]:
        """Nothing until the end. Then each seat's score, turned so that more is better, or 1 for a
        win.
        """
        if not state.over:
            return [0.0] * self.players
        if self.reward == "win":
            return [float(seat in state.winners) for seat in range(self.players)]
        sign = -1 if self.game.ruleset.root.word("winner") == "lowest" else 1
        return [float(sign * score) for score in state.scores]

    def __deepcopy__(self, memo: dict[int, Any]) -> Setting:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return Setting, (self.game, self.players, self.reward)
