"""The built-in bots by name, and making a bot from its name and settings."""

from __future__ import annotations

import inspect
from functools import partial

from tabletop.bots.difficulty_levels import EASY, HARD, NORMAL, LevelBot
from tabletop.bots.random_bot import RandomBot
from tabletop.bots.search_bots import GreedyBot, SearchBot
from tabletop.bots.seat import Bot
from tabletop.bots.trained_bots import ExpertBot, TrainedBot
from tabletop.engine.game import Game
from tabletop.errors import TabletopError, UsageError, unknown
from tabletop.plugins.api import BotKind, describe_failure

KINDS = [
    BotKind("random", RandomBot, "Plays any move."),
    BotKind("greedy", GreedyBot, "Takes what scores best by its next turn."),
    BotKind("search", SearchBot, "Searches for a number of `iterations`, or of `seconds`."),
    BotKind("trained", TrainedBot, "Plays at once, by what it has taught itself."),
    BotKind(
        "expert", ExpertBot, "Searches with what it has taught itself: `iterations`, `seconds`."
    ),
    BotKind("easy", partial(LevelBot, EASY), "Slow and forgetful, and often wrong."),
    BotKind("normal", partial(LevelBot, NORMAL), "Thinks a little, and sometimes slips."),
    BotKind("hard", partial(LevelBot, HARD), "Quick and careful, with a good memory."),
]


def make_bot(game: Game, name: str, seed: int) -> Bot:
    """Make the bot called `name`, or `name:setting=value:setting=value`."""
    name, settings = name_and_settings(name)
    kinds = game.plugins.words.bots
    if (entry := kinds.get(name.lower())) is None:
        raise unknown("bot", name, kinds)
    try:
        inspect.signature(entry.word.make).bind(seed, **settings)
    except TypeError:
        known = list(inspect.signature(entry.word.make).parameters)[1:]
        odd = "".join(f', not "{key}"' for key in settings if known and key not in known)
        takes = ", ".join(known) or "no settings"
        raise UsageError(f'the bot "{name}" takes {takes}{odd}') from None
    try:
        bot: Bot = entry.word.make(seed, **settings)
    except TabletopError:
        raise
    except Exception as error:
        raise TabletopError(f'the bot "{name}" failed: {describe_failure(error)}') from error
    return bot


def name_and_settings(bot: str) -> tuple[str, dict[str, int | float | str]]:
    """Take `name:setting=value:setting=value` apart."""
    name, *pairs = bot.strip().split(":")
    return name, {key: _number(value) for key, _, value in (pair.partition("=") for pair in pairs)}


def _number(text: str) -> int | float | str:
    for kind in (int, float):
        try:
            return kind(text)
        except ValueError:
            continue
    return text
