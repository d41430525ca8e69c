"""Playing a record back."""

from __future__ import annotations

import copyreg
from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from tabletop.backends.python.machine import BadOutcome
from tabletop.engine import records
from tabletop.engine.game import Game, State, referee_of
from tabletop.engine.record_checks import Damaged, check_record
from tabletop.errors import IllegalMove, RecordError, UsageError
from tabletop.loading import PathLike, load_stored


def replay(record: Mapping[str, Any], plugins: Iterable[PathLike] = ()) -> State:
    """Give back the state of which this is the record. A record can be cut short at any move."""
    return deque(replay_steps(record, plugins), maxlen=1)[0]


def replay_steps(record: Mapping[str, Any], plugins: Iterable[PathLike] = ()) -> Iterator[State]:
    """Yield one state, at the start and again after each move. Copy it to keep it."""
    check_record(record)
    try:
        yield from _steps(load_stored(record["game"], plugins), record)
    except UsageError as error:  # its options, its number of players or its position
        raise Damaged(error.reason) from None
    except BadOutcome:
        raise Damaged("it has a draw that cannot have happened") from None
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        raise Damaged("a part of it is missing or of the wrong kind") from error


def _steps(game: Game, record: Mapping[str, Any]) -> Iterator[State]:
    cards = {key: card for card, key in enumerate(game.ruleset.card_keys)}
    script = deque(
        ~_number(item) if isinstance(item, int) else cards[tuple(item)] for item in record["chance"]
    )
    state = _start(game, record["start"], tuple(map(str, record["names"])), script)
    machine = (referee := referee_of(state)).machine
    try:
        for number, move in enumerate([None, *record["moves"]]):
            try:
                if move is not None:
                    referee.play_recorded(*move)
            except IllegalMove as error:
                raise Damaged(f"move {number} cannot be played ({error})") from None
            while machine.chance and script:
                referee.force(script.popleft())
            rest, machine.script = machine.script, None  # the caller may play on from here
            yield state
            machine.script = rest
    finally:
        machine.script = None


def _number(outcome: int) -> int:
    if outcome < 0:
        raise BadOutcome
    return outcome


def _start(game: Game, start: dict[str, Any], names: tuple[str, ...], script: deque[int]) -> State:
    if "world" not in start:
        return game.begin(names, start, () if start["chance"] else script)
    if start["program"] != game.code(len(names)).layout.shape():
        raise RecordError(
            "this is the record of a resampled state, which opens only in the Tabletop that made it"
        )
    origin = records.restore(game.code(len(names)).laid_out.copy(), start, names)
    state = game.resume(origin)
    referee, machine = referee_of(state), origin.machine
    referee.machine.script = None if machine.manual else deque(script)
    if not (machine.stack or machine.over):  # it was replayed from a position
        referee.begin(() if machine.manual else script)
    return state


copyreg.pickle(State, lambda state: (replay, (state.record(), state.game.plugins.files)))
