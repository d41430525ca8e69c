"""What a seat sees at one decision, in a handy form."""

from tabletop import Move, Seat


class Glance:
    def __init__(self, seat: Seat, moves: list[Move]) -> None:
        self.view, self.log, self.moves = seat.view(), seat.log, moves
        self.me, self.players = seat.number, len(self.view["names"])
        self.next = (self.me + 1) % self.players
        self.prompt, self.variables = self.view["prompt"], self.view["variables"]

    def zones(self, name: str, owner: int | None = None) -> list[list[dict]]:
        """The cards of each zone of this name or family: one owner's, or else everyone's."""
        return [
            zone["cards"]
            for zone in self.view["zones"]
            if name in (zone["name"], zone.get("family")) and owner in (None, zone["owner"])
        ]

    def cards(self, name: str, owner: int | None = None) -> list[dict]:
        return [card for cards in self.zones(name, owner) for card in cards]

    @property
    def hand(self) -> list[dict]:
        return self.cards("hand", self.me)

    def card(self, move: Move) -> dict:
        """The card that a move points at."""
        zone, owner, slot = move.target
        return self.cards(zone, owner)[slot]

    def offers(self, start: str) -> list[Move]:
        """The moves whose labels start so."""
        return [move for move in self.moves if move.label.startswith(start)]

    def offer(self, start: str) -> Move | None:
        return next(iter(self.offers(start)), None)

    def valued(self, value: object) -> Move:
        return next(move for move in self.moves if move.value == value)
