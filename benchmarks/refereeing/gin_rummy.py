"""The bot against OpenSpiel's simple Gin Rummy bot, in one game that both engines follow.

Each deal is played twice, with the seats exchanged; the interval is Student's, over deals.
OpenSpiel overlooks a few legal knocks and lay-offs. After one of those the game ends in Tabletop
alone, where the rule of thumb lays out their bot's hand. Such games are counted.
"""

import argparse
import random
from statistics import fmean

from _entrants import load, make, warm_up
from _estimates import with_interval

import tabletop
from tabletop.extras import require

GAME, DEALS = "gin-rummy", 4
RANKS = ["A", *map(str, range(2, 11)), "J", "Q", "K"]
CARDS = [
    f"{rank} of {suit}" for suit in ("spades", "clubs", "diamonds", "hearts") for rank in RANKS
]
TAKE, DRAW, PASS, KNOCK, FIRST_MELD = range(52, 57)
WORDS = {"Take": TAKE, "Draw": DRAW, "Pass": PASS, "Done": PASS, "Knock": KNOCK}


def action_of(move: tabletop.Move) -> int:
    return CARDS.index(move.value) if move.kind == "card" else WORDS[move.value.split()[0]]


class GinTable:
    """One game in both engines."""

    def __init__(self, bot: str, seat: int, seed: int) -> None:
        spiel = require("pyspiel", "research")
        referee = spiel.load_game("gin_rummy")
        self.ours, self.theirs = load(GAME).start(2, 0, chance=True), referee.new_initial_state()
        self.seat, self.bot = seat, make(GAME, bot, seed)
        self.rival = spiel.make_simple_gin_rummy_bot(referee.get_parameters(), 1 - seat)
        self.phases, self.helpers = spiel.gin_rummy.Phase, spiel.gin_rummy.GinRummyUtils(13, 4, 10)
        self.deck = random.Random(seed).sample(range(52), 52)
        self.parted = False

    def play(self) -> int:
        """The bot's points less their bot's."""
        ours, theirs = self.ours, self.theirs
        while not theirs.is_terminal() and not self.parted:
            if theirs.is_chance_node():
                ours.happen(CARDS[action := self.deck.pop()])
            elif theirs.current_player() != self.seat:
                action = self.rival.step(theirs)  # it keeps a plan, so it makes forced moves too
                if not self._is_unasked():
                    self._follow(action)
            elif self._is_unasked():
                [action] = theirs.legal_actions()
            elif (action := self._ask_bot()) not in theirs.legal_actions():
                assert ours.view(None)["phase"] in ("Knock", "Laying off", "Melding")
                self.parted = True
                break
            theirs.apply_action(action)
        while self.parted and not ours.over:
            [seat] = ours.waiting
            player = self.bot if seat == self.seat else make(GAME, "thumb", 0)
            ours.play(seat, player.choose(tabletop.Seat(ours, seat)))
        lead = ours.scores[self.seat] - ours.scores[1 - self.seat]
        assert ours.over and (self.parted or lead == theirs.returns()[self.seat])
        return lead

    def _is_unasked(self) -> bool:
        """They want the forced first draw, and a pass where all can see that nothing is left."""
        legal, phase = self.theirs.legal_actions(), self.theirs.current_phase()
        if legal != [PASS] or phase == self.phases.WALL:
            return legal == [DRAW]
        if self.ours.waiting != [self.theirs.current_player()]:
            return True
        laying_off = phase == self.phases.LAYOFF and not self.theirs.finished_layoffs()
        return laying_off and self.ours.view(None)["phase"] == "Melding"

    def _melds(self, seat: int) -> int:
        zones = self.ours.view(None)["zones"]
        return sum(
            bool(z["cards"]) for z in zones if z.get("family") == "meld" and z["owner"] == seat
        )

    def _follow(self, action: int) -> None:
        """Play their action on our side, where a meld is picked card by card."""
        seat = 1 - self.seat

        def answer(step: int) -> None:
            self.ours.play(seat, next(m for m in self.ours.moves(seat) if action_of(m) == step))

        if action < FIRST_MELD:
            return answer(action)
        melds = self._melds(seat)
        for card in self.helpers.int_to_meld[action - FIRST_MELD]:
            answer(card)
        if self._melds(seat) == melds:
            answer(PASS)

    def _ask_bot(self) -> int:
        """Let the bot play as many moves as make one of their actions."""
        if self.ours.view(None)["phase"] != "Melding":
            return self._bot_move()
        melds, picked = self._melds(self.seat), set()
        while self._melds(self.seat) == melds:
            if (step := self._bot_move()) != PASS:
                picked.add(step)
            elif not picked:
                return PASS
        return FIRST_MELD + self.helpers.meld_to_int(sorted(picked))

    def _bot_move(self) -> int:
        moves = self.ours.moves(self.seat)
        move = self.bot.choose(tabletop.Seat(self.ours, self.seat)) if moves[1:] else moves[0]
        self.ours.play(self.seat, move)
        return action_of(move)


def measure(given: argparse.Namespace) -> None:
    warm_up(GAME, given.bot, 2)
    leads, results, parted = [], [], 0
    for seed in range(given.seed, given.seed + (given.deals or DEALS)):
        tables = [GinTable(given.bot, seat, seed) for seat in (0, 1)]
        results += [table.play() for table in tables]
        leads.append(fmean(results[-2:]))
        parted += sum(table.parted for table in tables)
    won, lost = sum(lead > 0 for lead in results), sum(lead < 0 for lead in results)
    print(
        f"gin-rummy: over {len(leads)} deals played twice, {given.bot} leads OpenSpiel's simple bot"
        f" by {with_interval(leads)} points a hand\n"
        f"  it won {won}, lost {lost} and drew {len(results) - won - lost};"
        f" {parted} ended with a move that OpenSpiel overlooks"
    )
