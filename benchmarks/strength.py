"""How well the bots play, with 95% intervals. Budgets are CPU time, so a busy machine is fair.

- draft: `search` against `random` and against `greedy`, two players, seats rotated. A tie is half a
  win, and the interval is Wilson's.
- hearts: two seats of `search` against two of OpenSpiel's ISMCTSBot (C++, one random rollout a
  simulation, most-visited move), in one game that both engines follow. Each deal is played twice,
  with the seats exchanged; the interval is Student's, over deals. Their bot counts simulations, so
  it is given as many as fitted in the time at the same point of the last game. The CPU time that
  each side really took is printed. No cards are passed, as their bot crashes while passing (2.0.2).
- levels: each level against the next in both Inside Out games, and how often six `easy` bots
  finish the race game.

The default sizes only show the direction. For figures worth quoting, give `--scale 25`.
"""

from __future__ import annotations

import argparse
import random
import statistics
import time
from collections import defaultdict

import tabletop
from tabletop.bots import move_ranking
from tabletop.extras import require
from tabletop.simulation import Arena, Simulation
from tabletop.simulation.tally import wilson

NO_PASS = 0
RANKS = [*map(str, range(2, 11)), "J", "Q", "K", "A"]
CARDS = [
    f"{rank} of {suit}" for rank in RANKS for suit in ("clubs", "diamonds", "hearts", "spades")
]


def rate(wins: float, games: int) -> str:
    low, high = wilson(wins, games)
    return f"{wins / games:.1%} of {games} games ({low:.1%} to {high:.1%})"


def duel(name: str, first: str, second: str, games: int, seed: int) -> None:
    arena = Arena(tabletop.load(name), [first, second], 2, seed)
    arena.prepare()
    wins = arena.standings(range(games)).bots[first].to_json()["wins"]
    print(f"{name}: {first} beats {second} in {rate(wins, games)}", flush=True)


def draft(given: argparse.Namespace) -> None:
    for rival, games in (("random", 2), ("greedy", 4)):
        duel("draft", f"search:seconds={given.seconds}", rival, games * given.scale, given.seed)


def levels(given: argparse.Namespace) -> None:
    for name in ("inside-out", "inside-out-memory"):
        for pair in (("hard", "normal"), ("normal", "easy")):
            duel(name, *pair, 8 * given.scale, given.seed)
    tally = Simulation(tabletop.load("inside-out"), ["easy"] * 6, given.seed).run(16 * given.scale)
    print(f"inside-out: six easy bots finish {rate(tally.games - tally.unfinished, tally.games)}")


class HeartsTable:
    """Plays deals in both engines at once, and keeps each side's CPU time for a move."""

    def __init__(self, seconds: float, exploration: float) -> None:
        self.pyspiel = require("pyspiel", "research")
        self.game, self.referee = tabletop.load("hearts"), self.pyspiel.load_game("hearts")
        self.seconds, self.exploration = seconds, exploration
        self.spent: dict[str, list[float]] = defaultdict(list)
        self.speeds: dict[int, float] = {}  # their simulations a second, by the cards still held
        Simulation(self.game, ["search"] * 4).prepare()

    def play(self, seed: int, our_seats: tuple[int, int]) -> list[int]:
        ours, theirs = self._deal(random.Random(seed))
        bot = tabletop.make_bot(self.game, f"search:seconds={self.seconds}", seed)
        while not ours.over:
            seat, legal = theirs.current_player(), theirs.legal_actions()
            if len(legal) == 1:
                action = legal[0]
            elif seat in our_seats:
                began = time.process_time()
                action = CARDS.index(bot.choose(tabletop.Seat(ours, seat)).value)
                self.spent["search"].append(time.process_time() - began)
            else:
                action = self._their_move(theirs, seed)
            theirs.apply_action(action)
            ours.play(seat, next(move for move in ours.moves(seat) if move.value == CARDS[action]))
        assert [26 - points for points in ours.scores] == theirs.returns()
        return ours.scores

    def _deal(self, chance: random.Random):
        ours, theirs = self.game.start(4, 0, chance=True), self.referee.new_initial_state()
        direction, cards = NO_PASS, chance.sample(range(52), 52)
        for action in (direction, *cards):
            theirs.apply_action(action)
        for value in (direction, *(CARDS[card] for seat in range(4) for card in cards[seat::4])):
            ours.happen(value)
        return ours, theirs

    def _their_move(self, state, seed: int) -> int:
        stage = len(state.history()) // 4
        if stage not in self.speeds:
            self._search(state, seed, stage, 300)
        action, spent = self._search(state, seed, stage, int(self.speeds[stage] * self.seconds) + 2)
        self.spent["OpenSpiel"].append(spent)
        return action

    def _search(self, state, seed: int, stage: int, simulations: int) -> tuple[int, float]:
        spiel, began = self.pyspiel, time.process_time()
        rollouts, most_visited = (
            spiel.RandomRolloutEvaluator(1, seed),
            spiel.ISMCTSFinalPolicyType.MAX_VISIT_COUNT,
        )
        bot = spiel.ISMCTSBot(seed, rollouts, self.exploration, simulations, -1, most_visited)
        action, spent = bot.step(state), time.process_time() - began
        self.speeds[stage] = simulations / spent
        return action, spent


def hearts(given: argparse.Namespace) -> None:
    table, ours, theirs = HeartsTable(given.seconds, given.exploration), [], []
    for seed in range(given.seed, given.seed + max(given.scale, 2)):
        even, odd = table.play(seed, (0, 2)), table.play(seed, (1, 3))
        ours.append(statistics.mean(even[0::2] + odd[1::2]))
        theirs.append(statistics.mean(even[1::2] + odd[0::2]))
    leads = [b - a for a, b in zip(ours, theirs, strict=True)]
    student = require("scipy.stats", "lab").t.ppf(0.975, len(leads) - 1)
    lead, reach = statistics.mean(leads), student * statistics.stdev(leads) / len(leads) ** 0.5
    print(
        f"hearts: over {len(leads)} deals played twice, search takes {statistics.mean(ours):.2f}"
        f" points a hand and OpenSpiel's ISMCTS {statistics.mean(theirs):.2f};"
        f" fewer by {lead:.2f} ({lead - reach:.2f} to {lead + reach:.2f})"
    )
    for side, spent in table.spent.items():
        print(f"  {side} took {statistics.mean(spent):.3f} s a move")


def main() -> None:
    parts = {part.__name__: part for part in (draft, hearts, levels)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--only", choices=parts)
    parser.add_argument("--scale", type=int, default=1, help="multiplies the numbers of games")
    parser.add_argument("--seconds", type=float, default=0.2, help="CPU time for a move")
    parser.add_argument("--exploration", type=float, default=14.0, help="OpenSpiel's uct_c")
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    move_ranking.clock = time.process_time
    for name, part in parts.items():
        if given.only in (None, name):
            part(given)


if __name__ == "__main__":
    main()
