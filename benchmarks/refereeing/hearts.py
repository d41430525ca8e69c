"""Two seats of the bot against two of OpenSpiel's ISMCTSBot, in one game that both engines follow.

Their bot is C++, with one random rollout a simulation, and plays its most-visited move. Each deal
is played twice, with the seats exchanged; the interval is Student's, over deals. Their bot counts
simulations, so it is given as many as fitted in the time at the same point of the last game. The
CPU time that each side really took is printed. No cards are passed, as their bot crashes while
passing (2.0.2).
"""

import argparse
import random
import statistics
import time
from collections import defaultdict

from _entrants import load, make, warm_up
from _estimates import with_interval

import tabletop
from tabletop.extras import require

DEALS = 2
NO_PASS = 0
RANKS = [*map(str, range(2, 11)), "J", "Q", "K", "A"]
CARDS = [
    f"{rank} of {suit}" for rank in RANKS for suit in ("clubs", "diamonds", "hearts", "spades")
]


class HeartsTable:
    """Plays deals in both engines at once, and keeps each side's CPU time for a move."""

    def __init__(self, bot: str, seconds: float, exploration: float) -> None:
        self.pyspiel = require("pyspiel", "research")
        self.game, self.referee = load("hearts"), self.pyspiel.load_game("hearts")
        self.bot, self.seconds, self.exploration = bot, seconds, exploration
        self.spent: dict[str, list[float]] = defaultdict(list)
        self.speeds: dict[int, float] = {}  # their simulations a second, by the cards still held
        warm_up("hearts", bot, 4)

    def play(self, seed: int, our_seats: tuple[int, int]) -> list[int]:
        ours, theirs = self._deal(random.Random(seed))
        bot = make("hearts", self.bot, seed)
        while not ours.over:
            seat, legal = theirs.current_player(), theirs.legal_actions()
            if len(legal) == 1:
                action = legal[0]
            elif seat in our_seats:
                began = time.process_time()
                action = CARDS.index(bot.choose(tabletop.Seat(ours, seat)).value)
                self.spent[self.bot].append(time.process_time() - began)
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


def measure(given: argparse.Namespace) -> None:
    table, ours, theirs = HeartsTable(given.bot, given.seconds, given.exploration), [], []
    for seed in range(given.seed, given.seed + (given.deals or DEALS)):
        even, odd = table.play(seed, (0, 2)), table.play(seed, (1, 3))
        ours.append(statistics.mean(even[0::2] + odd[1::2]))
        theirs.append(statistics.mean(even[1::2] + odd[0::2]))
    leads = [b - a for a, b in zip(ours, theirs, strict=True)]
    print(
        f"hearts: over {len(leads)} deals played twice, {given.bot} takes"
        f" {statistics.mean(ours):.2f} points a hand and OpenSpiel's ISMCTS"
        f" {statistics.mean(theirs):.2f}; it leads by {with_interval(leads)}"
    )
    for side, spent in table.spent.items():
        print(f"  {side} took {statistics.mean(spent):.3f} s a move")
