"""Making the bot that is to be measured. The name `thumb` is the game's rule-of-thumb player."""

import tempfile
import time
from functools import cache
from pathlib import Path

from thumbs import THUMBS, Thumb

import tabletop
from tabletop.bots import move_ranking
from tabletop.bundled_data import folder

ADVICE = {"beacons+advice": "count(c.told_height and fits(c) for c in players.hand) - 2 * slips"}


@cache
def load(name: str) -> tabletop.Game:
    """A bundled game; or, for a name in `ADVICE`, a copy of it that gives the bots that advice."""
    if name not in ADVICE:
        return tabletop.load(name)
    [source] = folder("rulesets").rglob(f"{name.removesuffix('+advice')}.yaml")
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(scratch, source.name)
        text = source.read_text("utf-8").replace("\nname: ", "\nname: Advised ", 1)
        copy.write_text(f"{text}advice: {ADVICE[name]}\n", "utf-8")
        return tabletop.load(copy)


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
