"""What all the tables of a server share."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from tabletop.errors import TabletopError
from tabletop.server.database import Database
from tabletop.server.limits import TABLES_IN_PLAY
from tabletop.server.workers import Workers


@dataclass(frozen=True, slots=True)
class Settings:
    """`pace` is the least time that a bot takes, and `interval` the rest before each race.
    A player must be `away` for so many seconds before the others can give their seat away.

    `report` gets the errors that are for the server's owner and not for players.
    """

    data: Path
    report: Callable[[TabletopError], None]
    seed: int | None = None
    most_tables: int = TABLES_IN_PLAY
    pace: float = 0.9
    interval: float = 1.3
    away: float = 20.0

    @property
    def database(self) -> Path:
        return self.data / "tables.sqlite"

    @property
    def games(self) -> Path:
        """The folder in which finished games are kept as saves."""
        return self.data / "games"


@dataclass(frozen=True, slots=True)
class Context:
    settings: Settings
    database: Database
    workers: Workers
