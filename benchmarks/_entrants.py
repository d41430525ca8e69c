"""Making the bot that is to be measured. The name `thumb` is the game's rule-of-thumb player."""

import time
from functools import cache

from thumbs import THUMBS, Thumb

import tabletop
from tabletop.bots import move_ranking

load = cache(tabletop.load)


def make(name: str, bot: str, seed: int) -> tabletop.Bot:
    if bot == "thumb" and name in THUMBS:
        return Thumb(name)
    return tabletop.make_bot(load(name), bot, seed)


@cache
def warm_up(name: str, bot: str, players: int) -> None:
    """Have the bot make a choice, so that what it compiles or trains is there. Count CPU time."""
    move_ranking.clock = time.process_time
    state = load(name).start(players, 0)
    while len(moves := state.moves(state.waiting[0])) == 1:
        state.play(state.waiting[0], moves[0])
    make(name, bot, 0).choose(tabletop.Seat(state, state.waiting[0]))
