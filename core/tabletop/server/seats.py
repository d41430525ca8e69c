"""Who sits where at a table, and the tokens that prove it."""

from __future__ import annotations

import hashlib
import hmac
import itertools
import secrets
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

from tabletop.engine.game import Game
from tabletop.errors import printable
from tabletop.match.match import HUMAN
from tabletop.server.limits import NAME_LENGTH, Refusal

_LEVELS = ("easy", "normal", "hard")


@dataclass(frozen=True, slots=True)
class Occupant:
    """A seat: `player` is "human" or a bot's name. Of a token only its `digest` is kept."""

    player: str = HUMAN
    name: str = ""
    digest: str = ""

    @property
    def empty(self) -> bool:
        return not self.name


def bots_for(game: Game) -> list[str]:
    """The bots that a visitor can ask for, the levels first."""
    known = game.plugins.words.bots
    return [name for name in dict.fromkeys((*_LEVELS, *sorted(known))) if name in known]


def for_person(name: str, others: Sequence[Occupant]) -> tuple[Occupant, str]:
    """A person for a seat, and the token that gets them back to it."""
    name = printable(" ".join(name.split()))
    if len(name) > NAME_LENGTH or not any(unicodedata.category(c)[0] in "LNSP" for c in name):
        raise Refusal(f"give a name of 1 to {NAME_LENGTH} characters")
    token = secrets.token_urlsafe(24)
    return Occupant(HUMAN, _unused(name, others), _digest(token)), token


def for_bot(game: Game, bot: object, others: Sequence[Occupant]) -> Occupant:
    # Only plain names: a bot's settings would let a visitor ask for any amount of thinking.
    if not isinstance(bot, str) or bot not in bots_for(game):
        raise Refusal(f"choose a bot from: {', '.join(bots_for(game))}")
    return Occupant(bot, _unused(f"{bot.capitalize()} bot", others))


def seat_of(token: str, occupants: Sequence[Occupant]) -> int | None:
    digest = _digest(token)
    return next((n for n, c in enumerate(occupants) if hmac.compare_digest(c.digest, digest)), None)


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def _unused(name: str, others: Sequence[Occupant]) -> str:
    taken = {
        "you",
        *(occupant.name.casefold() for occupant in others),
    }  # logs say "you" to each seat
    names = itertools.chain([name], (f"{name} {number}" for number in itertools.count(2)))
    return next(found for found in names if found.casefold() not in taken)
