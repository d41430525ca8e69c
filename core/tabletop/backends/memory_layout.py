"""Where everything lies in a state, for one number of players. Both back ends use it."""

from __future__ import annotations

from tabletop.checksums import fingerprint
from tabletop.ir import MAX_PLAYERS, MAX_SLOTS, NONE, ONLOOKER, Array, Per, Program, Type, Zone

# A card's flags. Above these two bits is the mask of seats that are looking at it.
UP, UNORDERED, LOOKS = 1, 2, 2

# In a mask of those who see something, beside the seats and the onlooker.
REFEREE = ONLOOKER << 1
ALL = (REFEREE << 1) - 1
assert ONLOOKER == 1 << MAX_PLAYERS

# In `mixes_at`, for each `order`: how far a pick must reach into a zone for others to lose track.
PRIVATE, STACKED, OPEN = range(3)
_MIXES_AT = {"private": PRIVATE, "stacked": STACKED, "open": OPEN}


class Layout:
    """Numbers the zones, and gives each array that can change a stretch of memory."""

    def __init__(self, program: Program, players: int) -> None:
        self.program, self.players = program, players
        self.teams = program.teams.get(players, players)  # without any, each player is a team
        self.bases: list[int] = []
        self.kinds: list[int] = []
        self.owners: list[int] = []
        for kind, zone in enumerate(program.zones):
            self.bases.append(len(self.kinds))
            self.kinds += [kind] * self.count(zone.per)
            self.owners += [NONE] if zone.per == "game" else range(self.count(zone.per))
        self._counts = [self.count(zone.per) for zone in program.zones]
        self.zones = [program.zones[kind] for kind in self.kinds]
        self.sight = [self._sight(*pair) for pair in zip(self.zones, self.owners, strict=True)]
        self.usual = [UP if zone.seen_by == "everyone" else 0 for zone in self.zones]
        self.mixes_at = [_MIXES_AT[zone.order] for zone in self.zones]
        # Who is told at which slot a card comes or goes, and who is not even shown the real order.
        self.slots_told_to = [
            ALL if mixes_at == OPEN or usual else sight
            for mixes_at, usual, sight in zip(self.mixes_at, self.usual, self.sight, strict=True)
        ]
        self.order_hidden_from = [
            ALL & ~told if mixes_at == PRIVATE else 0
            for mixes_at, told in zip(self.mixes_at, self.slots_told_to, strict=True)
        ]
        self.gaps = [zone.gaps for zone in self.zones]
        self.offsets: dict[Array, int] = {}
        self.memory: list[int] = []
        for array in program.arrays:
            if not array.fixed:
                self.offsets[array] = len(self.memory)
                self.memory += self.values(array)
        self.marks = [
            a for a in self.offsets if (a.per, a.role, a.shown) == ("card", "variable", True)
        ]
        self.per_card = [offset for array, offset in self.offsets.items() if array.per == "card"]

    def count(self, per: Per) -> int:
        """How many there are of something that is per game, player, team or card."""
        counts = {"player": self.players, "team": self.teams, "card": self.program.card_count}
        return counts.get(per, 1)

    def values(self, array: Array) -> list[int]:
        """An array's first values."""
        return list(array.start) * (self.count(array.per) if len(array.start) == 1 else 1)

    def zone_id(self, kind: int, owner: int) -> int:
        return self.bases[kind] + owner % self._counts[kind]

    def square_name(self, zone: int, slot: int) -> str | None:
        """What a slot is called, if its zone is a grid."""
        return grid.names[slot] if (grid := self.zones[zone].grid) else None

    def plain(self, type: Type, value: int) -> str | int | bool | None:
        """A value as plain data. A zone or a square is its name, whoever owns it."""
        if value == NONE or type.kind not in ("zone", "square", "text"):
            return type.plain(value)
        if type.kind == "text":
            return str(self.program.texts[value].parts[0])
        if type.kind == "zone":
            return self.zones[value].name
        return self.square_name(*divmod(value, MAX_SLOTS))

    def shape(self) -> str:
        """The same for two programs whose machines can be exchanged."""
        pauses = [(type(p).__name__, [v.id for v in p.live]) for p in self.program.pauses.values()]
        return fingerprint([pauses, self.memory, self.kinds])

    def _sight(self, zone: Zone, owner: int) -> int:
        """Who sees the zone's face-down cards."""
        if owner == NONE:
            return REFEREE
        teams = self.teams
        team = sum(1 << seat for seat in range(self.players) if seat % teams == owner % teams)
        owners = team if zone.per == "team" else 1 << owner
        others = (1 << self.players) - 1 - owners
        return REFEREE | {"owner": owners, "team": team, "others": others}.get(zone.seen_by, 0)
