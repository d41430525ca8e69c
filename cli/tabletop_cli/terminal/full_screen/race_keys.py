"""Several people racing on one keyboard, each with four keys and a pointer."""

from __future__ import annotations

from collections.abc import Sequence

from tabletop import Move
from tabletop.engine.moves import Target
from tabletop.faces.card_content import written
from tabletop_cli.terminal.canvas import Row, inked
from tabletop_cli.terminal.full_screen.painter import badge
from tabletop_cli.terminal.full_screen.palette import seat_color

# Left, right, hit and pass, as far apart as a keyboard allows. None is `q`, which quits.
KEYS = ("asdf", "hjkl", "1234", "7890", "zxcv", "nm,.", "wert", "yuio")
DEEDS = ("left", "right", "hit", "pass")


class Racers:
    def __init__(self, people: Sequence[int]) -> None:
        self.keys = dict(zip(people, KEYS, strict=False))
        self._pointing = {seat: place for place, seat in enumerate(self.keys)}

    def meaning(self, key: str) -> tuple[int, str] | None:
        """Whose key this is, and what it does."""
        owners = (seat for seat, keys in self.keys.items() if len(key) == 1 and key in keys)
        seat = next(owners, None)
        return None if seat is None else (seat, DEEDS[self.keys[seat].index(key)])

    def point(self, seat: int, way: int) -> None:
        self._pointing[seat] += way

    def pointed(self, seat: int, moves: Sequence[Move]) -> Move | None:
        hits = [move for move in moves if move.target]
        if not hits or seat not in self.keys:
            return None
        self._pointing[seat] %= len(hits)
        return hits[self._pointing[seat]]

    def pointers(self, offered: dict[int, list[Move]]) -> dict[Target, list[Row]]:
        hands: dict[Target, list[Row]] = {}
        for seat, moves in offered.items():
            if (move := self.pointed(seat, moves)) and move.target:
                hands.setdefault(move.target, []).append(badge(seat, "▼"))
        return hands

    def legend(self, names: Sequence[str], width: int) -> list[Row]:
        """Everyone's keys, as many to a line as fit."""
        lines: list[Row] = [()]
        for seat, (left, right, hit, pass_) in ((s, tuple(k)) for s, k in self.keys.items()):
            keys = f" {written(names[seat])[:10]}: {left}◂ ▸{right}  {hit} hit  {pass_} pass"
            entry = (*badge(seat), *inked(f"{keys:<36}", seat_color(seat)))
            if lines[-1] and len(lines[-1]) + len(entry) > width:
                lines.append(())
            lines[-1] = (*lines[-1], *entry)
        return lines
