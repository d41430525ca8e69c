"""Who sits where at a table, and the tokens that prove it."""

from __future__ import annotations

import hashlib
import hmac
import itertools
import re
import secrets
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from tabletop.engine.game import Game
from tabletop.errors import printable
from tabletop.match.match import HUMAN
from tabletop.server.limits import NAME_LENGTH, Refusal

_LEVELS = ("easy", "normal", "hard")
_TOKEN = re.compile("[A-Za-z0-9_-]{32,100}")


@dataclass(frozen=True, slots=True)
class Occupant:
    """A seat: `player` is "human" or a bot's name. Of a token only its `digest` is kept.

    While its owner is away it can have a `stand_in`, which is empty until a friend has come.
    A friend's log is the onlookers' up to `since`: a length of that log, and one of the seat's.
    """

    player: str = HUMAN
    name: str = ""
    digest: str = ""
    stand_in: Occupant | None = None
    since: tuple[int, int] = (0, 0)

    @property
    def empty(self) -> bool:
        return not self.name

    @property
    def playing(self) -> Occupant:
        """Whoever makes the seat's moves."""
        return self.stand_in or self

    def for_a_rematch(self) -> Occupant:
        """A friend who played the game out keeps the seat."""
        has_friend = self.playing.player == HUMAN and not self.playing.empty
        return replace(self.playing if has_friend else self, stand_in=None, since=(0, 0))


class Claim(NamedTuple):
    """A `token` that is good for a seat: its owner's, or that of the friend who stands in."""

    seat: int
    token: str
    is_owners: bool


def bots_for(game: Game) -> list[str]:
    """The bots that a visitor can ask for, the levels first."""
    known = game.plugins.words.bots
    return [name for name in dict.fromkeys((*_LEVELS, *sorted(known))) if name in known]


def for_person(name: str, others: Sequence[Occupant], token: str = "") -> tuple[Occupant, str]:
    """A person for a seat, and the token that gets them back to it.

    A page brings its own token, so that it has it even if our answer is lost.
    """
    if token and (not _TOKEN.fullmatch(token) or claims([token], others)):
        raise Refusal("that token cannot be used")
    name = printable(" ".join(name.split()))
    if len(name) > NAME_LENGTH or not any(unicodedata.category(c)[0] in "LNSP" for c in name):
        raise Refusal(f"give a name of 1 to {NAME_LENGTH} characters")
    token = token or secrets.token_urlsafe(24)
    return Occupant(HUMAN, _unused(name, others), _digest(token)), token


def for_bot(game: Game, bot: object, others: Sequence[Occupant]) -> Occupant:
    # Only plain names: a bot's settings would let a visitor ask for any amount of thinking.
    if not isinstance(bot, str) or bot not in bots_for(game):
        raise Refusal(f"choose a bot from: {', '.join(bots_for(game))}")
    return Occupant(bot, _unused(f"{bot.capitalize()} bot", others))


def claims(tokens: Iterable[str], occupants: Sequence[Occupant]) -> list[Claim]:
    """The seats that these tokens are good for, in their order."""
    return [
        Claim(seat, token, holder is occupant)
        for token in filter(None, tokens)
        for seat, occupant in enumerate(occupants)
        for holder in filter(None, (occupant, occupant.stand_in))
        if hmac.compare_digest(holder.digest, _digest(token))
    ]


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def _unused(name: str, others: Sequence[Occupant]) -> str:
    taken = {
        "you",
        *(occupant.name.casefold() for occupant in others),
    }  # logs say "you" to each seat
    names = itertools.chain([name], (f"{name} {number}" for number in itertools.count(2)))
    return next(found for found in names if found.casefold() not in taken)
