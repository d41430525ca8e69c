"""How a table offers each move: what it does, where it can be pointed at, and what to type."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from string import ascii_lowercase
from typing import NamedTuple

from tabletop import ir
from tabletop.engine.game import State, referee_of
from tabletop.engine.moves import Move, Target
from tabletop.engine.wording import WHOLE_ZONE, noun_of
from tabletop.faces.card_content import written
from tabletop.phrases import capital

_COMMANDS = "hilpqrstuy"  # letters that mean something else at a terminal


class Action(NamedTuple):
    """A move. `use` is what it does with the thing that it picks, if its step says: "Discard".

    `words` are for its button, and `note` says how often it can still be used. An option that draws
    can also be picked by pointing at its `pile`.
    """

    move: Move
    use: str
    words: str
    note: str = ""
    pile: Target | None = None


def actions_of(state: State, seat: int) -> list[Action]:
    referee = referee_of(state)
    machine, wording, moves = referee.machine, referee.wording(seat), referee.open_moves(seat)
    if not moves or (ask := machine.ask) is None:
        return []
    labels = {index: group.label for index, group in enumerate(ask.groups)}
    if any("{" in label for label in labels.values()):
        machine.options(seat)
        for index, (text, *blanks) in machine.described.items():
            labels[index] = wording.text(text, machine.with_sight(text, tuple(blanks)))
    found = []
    for move, index, _ in moves.values():
        group, words, pile = ask.groups[index], written(move.label), None
        if group.kind == "option" and ask.prompt == f"{group.label.rstrip('?.')}?":
            words = "Yes"
        note = f" ({group.limit - machine.load(group.uses, seat)} left)" if group.uses else ""
        if group.pile != ir.NONE:
            pile = *wording.place(machine.layout.zone_id(group.pile, seat)), WHOLE_ZONE
        use = written(labels[index]) if group.kind == "value" else ""
        found.append(Action(move, use, capital(words), note, pile))
    return found


def how_to_point(state: State, actions: Sequence[Action]) -> str:
    """What pointing would do, where the question may not say: "Play or discard a card"."""
    nouns = {"card": noun_of(state.game.ruleset), "square": "square", "zone": "framed place"}
    hints = []
    for kind, noun in nouns.items():
        uses = dict.fromkeys(
            one.use.lower() for one in actions if one.move.kind == kind and one.use
        )
        if uses:
            hints.append(f"{' or '.join(uses)} a {noun}")
    return capital(", or ".join(hints))


def keys_for_numbers(moves: Sequence[Move]) -> dict[Move, str]:
    """What to type for each move, if some are numbers; else nothing, and moves are numbered.

    A number is typed as itself. So that none is mistaken for one, the other moves get letters.
    """
    values = {move: str(move.value) for move in moves if move.kind in ("number", "word", "text")}
    numbers = {move: value for move, value in values.items() if value.lstrip("-").isdecimal()}
    if not numbers:
        return {}
    taken, times = {value.lower() for value in values.values()}, Counter(numbers.values())
    letters = [one for one in ascii_lowercase if one not in _COMMANDS and one not in taken]
    keys = {move: value for move, value in numbers.items() if times[value] == 1}
    rest = [move for move in moves if move not in keys]
    return keys | {move: _lettered(at, len(rest), letters) for at, move in enumerate(rest)}


def _lettered(index: int, count: int, letters: Sequence[str]) -> str:
    """Keys of one length, so that none is the start of another."""
    letters = letters if len(letters) > 1 else "xyz"
    key = letters[index % len(letters)]
    if count <= len(letters):
        return key
    return _lettered(index // len(letters), -(-count // len(letters)), letters) + key
