"""The sentence for cards that go from one place to another.

Its verb comes from what the two zones are like, and never from the step that ran: which step that
was can be a secret, and the zones are told anyway.
"""

from __future__ import annotations

from typing import NamedTuple

from tabletop import ir
from tabletop.backends.memory_layout import ALL
from tabletop.backends.python.events import Put
from tabletop.engine.wording import Wording
from tabletop.phrases import singular
from tabletop.tenses import past_of, verb_behind

BOX = 0
# A zone can be named after what one does to put a card there, as "discards" is.
_REMOVALS = frozenset(("banish", "bury", "discard", "exile", "lose", "scrap", "sell", "trash"))
_NAMESAKES = _REMOVALS | {"bank", "bet", "bid", "keep", "meld", "offer", "play", "reserve", "spend"}
# These are incomplete without a place.
_PLACING = frozenset(
    ("add", "give", "lay", "leave", "move", "pass", "place", "put", "return", "send", "tuck")
)


class Sentence(NamedTuple):
    """The words `before` and `after` the cards. With `whole`, those for a zone that is emptied.

    If it is `passive`, "was" or "were" follows the cards.
    """

    before: str
    after: str
    whole: str = ""
    passive: bool = False


class Trip:
    """One card's way, as a viewer is told it."""

    def __init__(self, wording: Wording, put: Put) -> None:
        self._wording, self._put, layout = wording, put, wording.layout
        self._source, self._target = layout.zones[put.from_zone], layout.zones[put.to_zone]
        self._route = layout.kinds[put.from_zone], layout.kinds[put.to_zone]
        self._origin = wording.slot(put.from_zone, put.from_slot, put.by)
        self._goal = wording.slot(put.to_zone, put.to_slot, put.by)
        self._from_hand = self._is_own(put.from_zone) and self._source.is_held
        self._to_hand = self._is_own(put.to_zone) and self._target.is_held

    def sentence(self) -> Sentence:
        put, wording = self._put, self._wording
        attached = wording.code.ruleset.symbols.attached
        if put.by == ir.NONE and self._route[1] == attached:
            return Sentence(
                "", f" taken{self._whence() * (self._origin != self._goal)}", passive=True
            )
        if put.by == ir.NONE and self._route[0] == attached:
            return Sentence("", f" moved to {self._goal}", passive=True)
        if put.by == ir.NONE:
            goal = "out of the game" if self._route[1] == BOX else f"to {self._goal}"
            is_dealt = _is_a_deck(self._source) and not _is_a_deck(self._target)
            words = f" {'dealt' if is_dealt else 'moved'}{self._whence()} {goal}{self._face()}"
            return Sentence("", words, passive=True)
        who = wording.player(put.by)
        if self._route[1] == attached:  # the next line names the host
            return Sentence(f"{who} took ", f" from {self._origin}" * (self._origin != self._goal))
        if self._route[0] == attached:
            return Sentence(f"{who} moved ", f" to {self._goal}")
        if put.from_zone == put.to_zone and self._origin == self._goal:
            return Sentence(f"{who} moved ", f" within {self._goal}")
        if self._route[1] == BOX:
            return Sentence(f"{who} put ", f"{self._whence()} out of the game{self._face()}")
        verb = self._verb()
        takes_all = verb == "take" and self._source.per == "game" and self._source.layout == "row"
        whole = f"{who} took {self._origin}: " * takes_all
        return Sentence(f"{who} {past_of(verb)} ", self.places(verb), whole)

    def places(self, verb: str) -> str:
        """Where from and where to, but for what goes without saying after this verb."""
        target, put = self._target, self._put
        theirs = target.per == "player" and not self._is_own(put.to_zone)
        if theirs and target.is_held and not target.family:
            goal = f" to {self._wording.player(self._wording.layout.owners[put.to_zone])}"
        elif target.grid or target.family or theirs or verb in _PLACING or verb == "deal":
            onto = verb in ("lay", "leave", "place", "put") and not target.is_held
            goal = f" {'on' if onto else 'to'} {self._goal}"
        elif verb in ("draw", "take") and not self._to_hand:
            goal = f" into {self._goal}"
        else:
            goal = ""
        return self._whence() + goal + self._face()

    def _verb(self) -> str:
        source, target, put = self._source, self._target, self._put
        asked = self._wording.code.ruleset.symbols.asked_with.get(self._route, ())
        if len(asked) == 1:
            return next(iter(asked))
        is_mine, is_deck = self._is_own(put.to_zone), _is_a_deck(source)
        if (is_deck or self._route[0] == BOX) and not _is_a_deck(target):
            return "draw" if is_mine and is_deck else "take" if is_mine else "deal"
        if not self._is_own(put.from_zone):
            return "take" if is_mine and not _is_a_deck(target) else "move"
        if self._from_hand and target.is_held and not is_mine:
            return "give"
        name = target.title.split()[0] if target.title.split() else ""
        if (namesake := verb_behind(name) or singular(name)) in _NAMESAKES:
            if target.family:
                return "add"
            if self._from_hand or namesake in _REMOVALS:
                return namesake
        is_laid_out = put.seen_after == ALL and not target.is_held
        return "play" if self._from_hand and is_laid_out else "move"

    def _whence(self) -> str:
        return "" if self._from_hand or self._route[0] == BOX else f" from {self._origin}"

    def _face(self) -> str:
        """How the card lies, where the zone leaves that open."""
        put, target = self._put, self._target
        if put.seen_after == ALL:
            is_no_news = self._to_hand and put.seen_before == ALL
            return ", face up" * (not self._wording.layout.usual[put.to_zone] and not is_no_news)
        return ", face down" * (target.layout not in ("hand", "pile") and not target.is_held)

    def _is_own(self, zone: int) -> bool:
        layout = self._wording.layout
        return layout.zones[zone].per == "player" and layout.owners[zone] == self._put.by


def _is_a_deck(zone: ir.Zone) -> bool:
    return zone.layout == "pile" and zone.seen_by == "nobody"
