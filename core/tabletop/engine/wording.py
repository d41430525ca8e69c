"""Putting cards, players and zones into words for one viewer."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

from tabletop import ir
from tabletop.backends.memory_layout import ALL, REFEREE
from tabletop.backends.python.events import Sighted
from tabletop.backends.python.machine import Procedures
from tabletop.errors import no_such_seat
from tabletop.language.ruleset import Ruleset
from tabletop.phrases import after_you, plural, styled
from tabletop.tenses import PREPOSITIONS, is_participle

# A seat; None for an onlooker, who sees what is public; or "all", who sees every card.
Viewer = int | str | None
Target = tuple[str, int | None, int]  # a zone's name, its owner and a slot
WHOLE_ZONE = -1  # in place of a slot


def sight_of(viewer: Viewer, players: int) -> int:
    """A viewer's bit in the masks of who sees what."""
    if viewer is None or viewer == "all":
        return REFEREE if viewer else ir.ONLOOKER
    if isinstance(viewer, str) or viewer not in range(players):
        raise no_such_seat(repr(viewer), players)
    return 1 << int(viewer)


def noun_of(ruleset: Ruleset) -> str:
    """What the game's pieces are called: card, disc, or die where there is nothing else."""
    return "die" if ruleset.look.die and len(ruleset.designs) == 1 else ruleset.look.outline


@lru_cache(maxsize=1024)
def _as_noun(title: str, noun: str) -> str:
    """A zone that is called "in play" or "won" holds the "cards in play" or the "won cards"."""
    first, _, rest = title.partition(" ")
    if first in PREPOSITIONS and rest:
        return f"{plural(noun)} {title}"
    if title == "aside":
        return f"{plural(noun)} set aside"
    return f"{title} {plural(noun)}" if is_participle(title) else title


class Wording:
    """Names things as one viewer may have them named."""

    def __init__(self, code: Procedures, names: Sequence[str], viewer: Viewer) -> None:
        self.code, self.layout, self.names, self.viewer = code, code.layout, names, viewer
        self.noun = noun_of(code.ruleset)
        self.sight = sight_of(viewer, code.layout.players)
        self._nouns = [_as_noun(zone.title, self.noun) for zone in code.layout.program.zones]

    def name(self, card: int, seen: int) -> str | None:
        """A card's name, if this viewer is among those who see it."""
        return self.code.card_names[card] if seen & self.sight else None

    def marked(self, card: int, seen: int, marks: Sequence[int], every: bool) -> str | None:
        """A seen card's name with a die's value and, if `every`, its other marks in brackets.

        `marks` has its value of each of the layout's. A card that has no copy needs no brackets.
        """
        name = self.name(card, seen)
        if name is None or not marks:
            return name
        others = []
        for array, value in zip(self.layout.marks, marks, strict=True):
            if value == array.start[0] or (array.seen_by == "nobody" and self.sight != REFEREE):
                continue
            label = array.name.replace("_", " ")
            if array.name == self.code.ruleset.look.die and array.type != ir.CARD:
                name += f" {self.value(array.type, value)}"
            elif array.type == ir.TRUTH:
                others.append(label if value else f"not {label}")
            elif array.type != ir.CARD:  # whether that card is seen can have changed since
                others.append(f"{label} {self.value(array.type, value)}")
        needed = every and others and len(self.code.copies[card]) > 1
        return f"{name} [{', '.join(others)}]" if needed else name

    def player(self, seat: int) -> str:
        return "nobody" if seat == ir.NONE else "you" if seat == self.viewer else self.names[seat]

    def zone(self, zone: int, by: int = ir.NONE) -> str:
        """A zone in a sentence. It is "their" own if it belongs to the player `by`."""
        return self._owned(zone, self._nouns[self.layout.kinds[zone]], by)

    def zone_label(self, zone: int) -> str:
        """A zone in a move's label, by which scenarios and scripts name the move."""
        return self._owned(zone, self.layout.zones[zone].title, ir.NONE)

    def _owned(self, zone: int, name: str, by: int) -> str:
        owner, kind = self.layout.owners[zone], self.layout.zones[zone]
        if owner == ir.NONE:
            return name if kind.family and kind.name[-2].isdigit() else f"the {name}"
        if kind.per == "team":
            return f"team {owner + 1}'s {name}"
        return (
            f"your {name}"
            if owner == self.viewer
            else f"their {name}"
            if owner == by
            else f"{self.names[owner]}'s {name}"
        )

    def place(self, zone: int) -> tuple[str, int | None]:
        owner = self.layout.owners[zone]
        return self.layout.zones[zone].name, None if owner == ir.NONE else owner

    def target(self, type: ir.Type, value: int) -> Target | None:
        """Where on the table a zone or a square is."""
        if type == ir.SQUARE:
            return *self.place(value // ir.MAX_SLOTS), value % ir.MAX_SLOTS
        return (*self.place(value), WHOLE_ZONE) if type == ir.ZONE else None

    def slot(self, zone: int, slot: int, by: int = ir.NONE) -> str:
        """A square of a grid; of any other zone, the zone."""
        square = self.layout.square_name(zone, slot)
        return f"{square} on {self.zone(zone, by)}" if square else self.zone(zone, by)

    def value(self, type: ir.Type, value: int | Sighted) -> str | int:
        """A value in words."""
        if isinstance(value, Sighted):
            if value.card == ir.NONE:
                return "nothing"
            return self.marked(*value, value.seen_by == ALL) or f"a {self.noun}"
        if type == ir.PLAYER:
            return self.player(value)
        if type == ir.ZONE and value != ir.NONE:
            return self.zone(value)
        plain = self.layout.plain(type, value)
        return (
            "none" if plain is None else ("no", "yes")[plain] if isinstance(plain, bool) else plain
        )

    def text(self, text: int, blanks: Sequence[int | Sighted]) -> str:
        """One of the program's texts, filled in. Its verbs agree where the viewer is "you"."""
        return "".join(self._filled(self.layout.program.texts[text].parts, blanks))

    def around_pick(self, text: int, blanks: Sequence[int | Sighted]) -> tuple[str, str] | None:
        """The words before and after the card that a text's step is moving, if it names that."""
        parts = self.layout.program.texts[text].parts
        places = (at for at, p in enumerate(parts) if isinstance(p, ir.Blank) and p.picked)
        if (at := next(places, None)) is None:
            return None
        words = self._filled(parts, blanks)
        return "".join(words[:at]), "".join(words[at + 1 :])

    def _filled(
        self, parts: Sequence[str | ir.Blank], blanks: Sequence[int | Sighted]
    ) -> list[str]:
        values = iter(blanks)
        words = [
            part
            if isinstance(part, str)
            else styled(self._in_a_text(part.type, next(values)), part.style)
            for part in parts
        ]
        if "you" in words:
            self._agree(parts, words)
        for at, part in enumerate(parts[1:], 1):
            is_you = isinstance(part, ir.Blank) and words[at] in ("you", "your")
            if is_you and words[at - 1].endswith((". ", "! ", "? ")):
                words[at] = words[at].capitalize()
        return words

    def _in_a_text(self, type: ir.Type, value: int | Sighted) -> str | int:
        found = self.value(type, value)
        return found.replace("_", " ") if type.words and isinstance(found, str) else found

    def _agree(self, parts: Sequence[str | ir.Blank], words: list[str]) -> None:
        """Only the author's own words change, and only up to the next player who is named."""
        players = [
            at for at, p in enumerate(parts) if isinstance(p, ir.Blank) and p.type == ir.PLAYER
        ]
        for at, stop in zip(players, [*players[1:], len(parts)], strict=False):
            own = [place for place in range(at + 1, stop) if isinstance(parts[place], str)]
            if words[at] == "you" and own[:1] == [at + 1]:
                agreed = after_you("".join(words[:at]), [words[place] for place in own])
                for place, word in zip(own, agreed, strict=True):
                    words[place] = word
