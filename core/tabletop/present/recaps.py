"""Moments that the rules run past in an instant, kept for people to take in.

A ruleset can begin one with `recap`. Without that there is one for a full trick, for the scoring
that ends a deal, and for cards that are only shown.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from tabletop.engine.game import Game, State, referee_of
from tabletop.engine.view_types import LogEntry
from tabletop.faces.card_content import written
from tabletop.present.readouts import running_scores, scoring_variables
from tabletop.present.rows import Rows, ZoneKinds

MOST_RECAPS, MOST_PARTS, MOST_CARDS, MOST_LINES = 8, 16, 26, 40
_ANSWERS = ("chose", "passed", "hit")


class ShownCard(NamedTuple):
    """A card's name, and who laid it."""

    name: str
    by: str = ""


@dataclass(slots=True)
class Part:
    title: str
    cards: list[ShownCard] = field(default_factory=list)
    lines: list[str] = field(default_factory=list)


@dataclass(slots=True)
class Recap:
    """One part or several. If it `scores`, it ends with everyone's `totals`."""

    parts: list[Part]
    scores: bool = False
    totals: str = ""


def with_totals(recaps: list[Recap], state: State, names: Sequence[str]) -> list[Recap]:
    """If any recap changes the scores and they are public, end with them as they now stand."""
    if any(one.scores for one in recaps) and (scores := running_scores(referee_of(state).machine)):
        each = (f"{name} {score}" for name, score in zip(names, scores, strict=True))
        recaps[-1].totals = f"Scores: {', '.join(each)}"
    return recaps


class Recapper:
    """Finds the recaps in the entries of a few moves. `rows` are as they were before each entry."""

    def __init__(
        self, game: Game, names: Sequence[str], seat: int | None, rows: Rows, kinds: ZoneKinds
    ) -> None:
        self._names, self._seat, self._rows, self._kinds = names, seat, rows, kinds
        self._scoring, self._has_dice = scoring_variables(game.ruleset), bool(game.look.die)
        self._found: list[Recap] = []
        self._open: Recap | None = None
        self._is_declared = False  # the open one was begun by the rules
        self._pending = Recap([Part("")])  # what has happened since the last play, in no recap yet
        self._just_laid: set[str] = set()  # rows

    def add(self, entry: LogEntry) -> None:
        event = entry["event"]
        if event == "recap":
            self._declare(written(entry["text"]))
        elif event in ("phase", "shuffled"):
            self._end_of_scoring(event == "shuffled")
            self._begin_afresh(written(entry["text"]) * (event == "phase"))
        elif event in _ANSWERS:
            self._begin_afresh()
        elif event == "moved":
            self._moved(entry)
        elif event == "showed" and not self._open and self._is_news(entry):
            self._found.append(Recap([Part(written(entry["text"]), self._cards(entry))]))
        else:
            self._note(entry)

    def finish(self, is_over: bool) -> list[Recap]:
        if is_over:
            self._end_of_scoring(False)
        for recap in self._found:
            del recap.parts[:-MOST_PARTS]
            for part in recap.parts:
                del part.cards[MOST_CARDS:], part.lines[:-MOST_LINES]
        return self._found[-MOST_RECAPS:]

    def _begin_afresh(self, phase: str = "") -> None:
        self._open, self._is_declared, self._pending = None, False, Recap([Part(phase)])

    def _begin(self, recap: Recap, *, declared: bool = False) -> None:
        self._begin_afresh()
        self._open, self._is_declared = recap, declared
        self._found.append(recap)

    def _declare(self, title: str) -> None:
        if self._open and self._is_declared:
            self._open.parts.append(Part(title))
        else:
            self._begin(Recap([Part(title)]), declared=True)

    def _end_of_scoring(self, is_a_new_deal: bool) -> None:
        """Scoring is recapped if a new deal follows, or if its phase was over at once."""
        pending, part = self._pending, self._pending.parts[0]
        if pending.scores and (is_a_new_deal or part.title):
            part.title = part.title or "End of the deal"
            self._begin(pending)

    def _moved(self, entry: LogEntry) -> None:
        first, is_quiet = entry["cards"][0], entry.get("quiet")
        source, goal = first["from"][0], (first["to"] or [""])[0]
        if source in self._just_laid and not self._is_declared and self._is_a_trick(source):
            return self._trick(source, entry)
        if first["from"][1] == entry["seat"] and goal in self._kinds.rows:
            self._just_laid.add(goal)
            return self._begin_afresh()
        if is_quiet:
            return None
        if {source, goal} & self._kinds.hands:
            self._open, self._is_declared = None, False
        elif self._is_declared:
            self._note(entry)
        return None

    def _is_a_trick(self, row: str) -> bool:
        laid = self._rows.cards_in(row)
        return len({card.seat for card in laid} - {None}) > 1 and all(card.name for card in laid)

    def _trick(self, row: str, entry: LogEntry) -> None:
        self._just_laid.discard(row)
        cards = [
            ShownCard(name or "", "" if seat is None else self._names[seat])
            for name, seat in self._rows.cards_in(row)
        ]
        recap, part = self._pending, self._pending.parts[0]
        is_taken = len(entry["cards"]) == len(cards) and not entry.get("quiet")
        # The cards are drawn, so the title need not list them.
        part.title = written(entry["text"]).partition(": ")[0] if is_taken else "The cards played"
        part.cards = cards
        self._begin(recap)

    def _note(self, entry: LogEntry) -> None:
        recap = self._open or self._pending
        part = recap.parts[-1]
        recap.scores |= entry.get("variable") in self._scoring
        event, is_quiet = entry["event"], entry.get("quiet")
        if self._is_declared and (event == "showed" or (event == "revealed" and not is_quiet)):
            part.cards += self._cards(entry)
        if not is_quiet:
            part.lines.append(written(entry["text"]))

    def _is_news(self, entry: LogEntry) -> bool:
        """Whether a showing lets the viewer see cards that are not their own."""
        return not entry.get("quiet") and any(
            card["name"] and (self._seat is None or card["from"][1] != self._seat)
            for card in entry["cards"]
        )

    def _cards(self, entry: LogEntry) -> list[ShownCard]:
        """A die's name says nothing, and its line has its value."""
        names = (card["name"] for card in entry["cards"] if not self._has_dice)
        return [ShownCard(name) for name in names if name]
