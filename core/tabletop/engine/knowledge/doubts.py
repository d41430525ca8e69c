"""Reads of a value in plain view that a seat still cannot be sure of. Every mask is of seats.

A log gives each change, but not the step that made it, and is silent if nothing changes. So a read
after a secret write is a secret if a later write of that move could have made the same line.
That is found out too late, so the move is then traced again.
"""

from __future__ import annotations

ANY = None  # in place of a value that is not a constant
Value = int | None


class Doubts:
    """Those of one move. Reads are numbered from its first secret write.

    `found` has who does not know each read, as far as any tracing has shown, and `grew` is whether
    this one has added to it. For each place in memory, `obscured` has the values that may have been
    written since some seats lost track of it, and `pending` the reads that came after each.
    """

    __slots__ = ("_reads", "found", "grew", "obscured", "pending")

    def __init__(self) -> None:
        self.grew, self._reads = False, 0
        self.found: dict[int, int] = {}
        self.obscured: dict[int, dict[Value, int]] = {}
        self.pending: dict[int, dict[Value, list[tuple[int, int]]]] = {}

    def read(self, offset: int) -> int:
        """Note a read, and return who is already found not to know it."""
        self._reads += 1
        doubting = self.found.get(self._reads, 0)
        for value, seats in self.obscured[offset].items() if offset in self.obscured else ():
            if seats := seats & ~doubting:
                reads = self.pending.setdefault(offset, {}).setdefault(value, [])
                reads.append((self._reads, seats))
        return doubting

    def write(self, offset: int, value: Value, unsure: int) -> None:
        """Note a write that is run. Those `unsure` do not know what it writes."""
        for seats in self.obscured.get(offset, {}).values():
            unsure |= seats
        if unsure:
            self.obscure(offset, value, unsure)

    def obscure(self, offset: int, value: Value, seats: int) -> None:
        """These seats have lost track of a place, and this value may be written there."""
        written = self.obscured.setdefault(offset, {})
        written[value] = written.get(value, 0) | seats

    def lose(self, offset: int, value: Value = ANY, seats: int = -1) -> None:
        """These seats cannot tell whether a line for this value came before the reads so far."""
        pending = self.pending.get(offset, {})
        for earlier in list(pending) if value is ANY else pending.keys() & {value, ANY}:
            for read, waiting in pending.pop(earlier):
                if lost := waiting & seats:
                    self.found[read], self.grew = self.found.get(read, 0) | lost, True
                if left := waiting & ~seats:
                    pending.setdefault(earlier, []).append((read, left))
        if not pending:
            self.pending.pop(offset, None)
