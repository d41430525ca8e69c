"""The bot's exploitability in Kuhn and Leduc poker, by OpenSpiel's measure on OpenSpiel's games.

It is the chips a hand that a best response wins, averaged over both seats. The policy at each
information state is the share of `--samples` bots, each with its own seed, that make each move.
States that the bot's own earlier choices never lead to do not count, and are not asked.

Sampling noise is exploitable too, so the figure for a bot that mixes its moves is too high on
average. Drawing the answers again from themselves (a bootstrap) gives a rough standard error, and
that excess, which it understates near an equilibrium. The bot `uniform` is random play with no such
noise: 0.458 in Kuhn, and 2.374 in Leduc.
"""

import argparse
import random
from statistics import fmean, stdev

from _entrants import load, make, warm_up

import tabletop
from tabletop.extras import require

REDRAWS = 20
CARDS = {
    "kuhn-poker": ["Jack", "Queen", "King"],
    "leduc-poker": [f"{rank} of {suit}" for rank in "JQK" for suit in ("hearts", "spades")],
}
ACTIONS = {
    "kuhn-poker": {"Check": 0, "Fold": 0, "Bet": 1, "Call": 1},
    "leduc-poker": {"Fold": 0, "Check": 1, "Call": 1, "Bet": 2, "Raise": 2},
}


class Survey:
    """Walks one game's tree in both engines, and keeps the bot's answers by information state."""

    def __init__(self, name: str, given: argparse.Namespace) -> None:
        self.name, self.bot, self.samples = name, given.bot, given.samples
        self.chance = random.Random(given.seed)
        self.referee = require("pyspiel", "research").load_game(name.replace("-", "_"))
        self.answers: dict[str, list[int]] = {}
        for seat in (0, 1):
            self._walk(seat, load(name).start(2, 0, chance=True), self.referee.new_initial_state())

    def _walk(self, seat: int, ours: tabletop.State, theirs) -> None:
        assert ours.over == theirs.is_terminal()
        if ours.over:
            assert ours.scores == theirs.returns()
        elif theirs.is_chance_node():
            for action, _ in theirs.chance_outcomes():
                (after := ours.copy()).happen(CARDS[self.name][action])
                self._walk(seat, after, theirs.child(action))
        else:
            mover = theirs.current_player()
            moves = {ACTIONS[self.name][move.value]: move for move in ours.moves(mover)}
            assert sorted(moves) == theirs.legal_actions()
            for action in sorted(set(self._ask(ours, theirs)) if mover == seat else moves):
                (after := ours.copy()).play(mover, moves[action].key)
                self._walk(seat, after, theirs.child(action))

    def _ask(self, ours: tabletop.State, theirs) -> list[int]:
        key, seat = theirs.information_state_string(), tabletop.Seat(ours, theirs.current_player())
        if self.bot == "uniform":
            self.answers[key] = theirs.legal_actions()
        elif key not in self.answers:
            seeds = [self.chance.getrandbits(32) for _ in range(self.samples)]
            moves = [make(self.name, self.bot, seed).choose(seat) for seed in seeds]
            self.answers[key] = [ACTIONS[self.name][move.value] for move in moves]
        return self.answers[key]

    def exploitability(self, redrawn: bool = False) -> float:
        policy = require("open_spiel.python.policy", "research").TabularPolicy(self.referee)
        for key, answers in self.answers.items():
            some = self.chance.choices(answers, k=len(answers)) if redrawn else answers
            row = policy.policy_for_key(key)
            row[:] = [some.count(action) / len(some) for action in range(len(row))]
        measures = require("open_spiel.python.algorithms.exploitability", "research")
        return measures.exploitability(self.referee, policy)


def measure(name: str, given: argparse.Namespace) -> None:
    sampled = given.bot != "uniform"
    if sampled:
        warm_up(name, given.bot, 2)
    survey = Survey(name, given)
    figure = survey.exploitability()
    print(f"{name}: {given.bot} is exploitable by {figure:.4f} chips a hand")
    if sampled and given.samples > 1:
        again = [survey.exploitability(redrawn=True) for _ in range(REDRAWS)]
        print(
            f"  from {given.samples} samples at each of {len(survey.answers)} information states;"
            f" standard error {stdev(again):.4f}, excess from noise {fmean(again) - figure:+z.4f}"
        )
