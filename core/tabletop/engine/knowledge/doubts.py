"""Reads of a value in plain view that a seat still cannot be sure of. Every mask is of seats.

A log gives each change, but not the step that made it, and is silent if nothing changes. So a read
after a secret write is a secret if a later write of that move could have made the same line.
That is found out too late, so the move is then traced again.

The later write need not be run: the read itself may have chosen a way on which a question comes
first. Such a *fork* counts against the read only if its test depends on a read that is so at
stake. A *trial* shows that: a tracing in which all those reads are supposed to be secrets.
"""

from __future__ import annotations

from tabletop import ir

ANY = None  # in place of a value that is not a constant
Value = int | None


class Doubts:
    """Those of one move. Reads are numbered from its first secret write.

    `found` has who does not know each read, as far as any tracing has shown, and `grew` is whether
    this one has added to it. For each place in memory, `obscured` has the values that may have been
    written since some seats lost track of it, and `pending` the reads that came after each.
    `sources` has the expression that made each of those, if one did.

    Forks are numbered as reads are. `at_stake` has the reads that each would make a secret, and
    `secret_forks` who does not know which way each went.
    """

    __slots__ = (
        "_certain",
        "_forks",
        "_reads",
        "at_stake",
        "found",
        "grew",
        "obscured",
        "pending",
        "secret_forks",
        "sources",
    )

    def __init__(self) -> None:
        self.grew, self._reads, self._forks = False, 0, 0
        self._certain: dict[int, int] = {}  # who knows that a place has just been given a constant
        self.at_stake: list[tuple[int, int, int]] = []  # a fork, a read, and seats
        self.secret_forks: dict[int, int] = {}
        self.found: dict[int, int] = {}
        self.obscured: dict[int, dict[Value, int]] = {}
        self.pending: dict[int, dict[Value, list[tuple[int, int]]]] = {}
        self.sources: dict[int, ir.Load | None] = {}

    def read(self, offset: int, source: ir.Load | None = None) -> int:
        """Note a read, and return who is already found not to know it."""
        self._reads += 1
        doubting = self.found.get(self._reads, 0)
        for value, seats in self.obscured[offset].items() if offset in self.obscured else ():
            if seats := seats & ~doubting & ~self._certain.get(offset, 0):
                reads = self.pending.setdefault(offset, {}).setdefault(value, [])
                reads.append((self._reads, seats))
                self.sources[self._reads] = source
        return doubting

    def write(self, offset: int, value: Value, unsure: int) -> None:
        """Note a write that is run. Those `unsure` do not know what it writes."""
        for seats in self.obscured.get(offset, {}).values():
            unsure |= seats
        if unsure:
            self.obscure(offset, value, unsure)
        if value is not ANY:
            self._certain[offset] = -1

    def lost_track(self, offsets: range) -> int:
        """Who has lost track of any of these places."""
        seats = 0
        for offset in filter(offsets.__contains__, self.obscured):
            for unsure in self.obscured[offset].values():
                seats |= unsure
        return seats

    def obscure(self, offset: int, value: Value, seats: int) -> None:
        """These seats have lost track of a place, and this value may be written there."""
        self._certain[offset] = self._certain.get(offset, 0) & ~seats
        written = self.obscured.setdefault(offset, {})
        written[value] = written.get(value, 0) | seats

    def lose(self, offset: int, value: Value = ANY, seats: int = -1) -> None:
        """These seats cannot tell whether a line for this value came before the reads so far."""
        if (pending := self.pending.get(offset)) is None:
            return
        for earlier in list(pending) if value is ANY else pending.keys() & {value, ANY}:
            for read, waiting in pending.pop(earlier):
                if lost := waiting & seats:
                    self.found[read], self.grew = self.found.get(read, 0) | lost, True
                if left := waiting & ~seats:
                    pending.setdefault(earlier, []).append((read, left))
        if not pending:
            del self.pending[offset]

    def fork(self, unaware: int) -> None:
        """Note a test with a question behind it, whose outcome these seats do not know."""
        self._forks += 1
        self.secret_forks[self._forks] = unaware

    def stake(self, offset: int, value: Value) -> None:
        """Note a write that the other way of the last fork could make."""
        for earlier, reads in self.pending.get(offset, {}).items():
            if ANY in (value, earlier) or value == earlier:
                self.at_stake += ((self._forks, read, seats) for read, seats in reads)

    def supposed(self) -> dict[int, int]:
        """What is `found`, for a trial: as if all that is at stake were lost."""
        found = dict(self.found)
        for _, read, seats in self.at_stake:
            found[read] = found.get(read, 0) | seats
        return found

    def settle(self, trial: Doubts) -> None:
        """Lose the reads at stake at each fork that was a secret in the trial."""
        for fork, read, seats in self.at_stake:
            if lost := seats & trial.secret_forks[fork] & ~self.found.get(read, 0):
                self.found[read], self.grew = self.found.get(read, 0) | lost, True
