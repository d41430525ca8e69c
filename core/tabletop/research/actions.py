"""A fixed numbering of everything that a game can ask."""

from __future__ import annotations

from tabletop import ir
from tabletop.backends.memory_layout import Layout
from tabletop.engine.game import Game, State, referee_of
from tabletop.engine.moves import Move
from tabletop.errors import UsageError

NUMBERS = 64
SPARE_NUMBERS = 256


def _values(layout: Layout, type: ir.Type) -> list[object]:
    if type == ir.ZONE:
        return [*range(len(layout.zones))]
    if type == ir.SQUARE:
        grids = ((at, zone.grid) for at, zone in enumerate(layout.zones) if zone.grid)
        return [at * ir.MAX_SLOTS + slot for at, grid in grids for slot in range(len(grid.cells))]
    if type == ir.TEXT:
        return [text.parts[0] for text in layout.program.texts if len(text.parts) == 1]
    return [*(type.words or range(layout.players))]


class Actions:
    """Gives each open move a number of its own, which means the same whenever it can.

    An option, a player, a word, a zone, a square, a small number and a seen card (by name) each
    have a fixed number, and an unseen card has one for its slot. A move whose number is taken, like
    a second copy of a card, or which has none, gets the next spare one.
    """

    def __init__(self, game: Game, players: int) -> None:
        program, layout = game.ruleset.program, game.code(players).layout
        self._numbers: dict[tuple[object, ...], int] = {}
        spare = 0
        for ask in program.pauses.values():
            for group in ask.groups if isinstance(ask, ir.Ask) else ():
                values: list[object] = [None]
                if group.type == ir.CARD:
                    values = [*(design.name for design in game.cards), *range(program.card_count)]
                    spare = max(spare, program.card_count)
                elif group.type == ir.NUMBER:
                    values, spare = [*range(NUMBERS)], max(spare, SPARE_NUMBERS)
                elif group.kind == "value":
                    values = _values(layout, group.type)
                for value in values:
                    self._numbers.setdefault((group.key, group.type, value), len(self._numbers))
        self.count = max(1, len(self._numbers) + spare)

    def open(self, state: State, seat: int) -> dict[int, Move]:
        """The seat's moves by number."""
        referee = referee_of(state)
        ask, found, spare = referee.machine.ask, {}, len(self._numbers)
        for move, index, answer in referee.open_moves(seat).values():
            assert ask
            group = ask.groups[index]
            value = move.value if group.kind == "value" else None
            if move.kind in ("zone", "square"):
                value = answer
            elif move.target and value is None:
                value = move.target[2]
            number = self._numbers.get((group.key, group.type, value))
            if number is None or number in found:
                number, spare = spare, spare + 1
            if number >= self.count:
                raise UsageError(
                    f"{state.game.name} offers too many moves here for a fixed action space"
                )
            found[number] = move
        return dict(sorted(found.items()))
