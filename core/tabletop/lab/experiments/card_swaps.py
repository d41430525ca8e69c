"""What cards did for their holders, measured against counterfactuals in which they held others."""

from __future__ import annotations

from functools import lru_cache
from itertools import combinations

from tabletop.backends.c import Run
from tabletop.backends.python.machine import Machine
from tabletop.backends.rng import Rng
from tabletop.lab.experiments.counterfactuals import play_counterfactuals
from tabletop.lab.experiments.tally import Notes
from tabletop.lab.experiments.transcript import Transcript, leads, shares
from tabletop.language.ruleset import Ruleset

MOST_CARDS = 8  # of one seat
SEATS_WITH_PAIRS = 2


@lru_cache(maxsize=4)
def names_of(ruleset: Ruleset) -> list[str]:
    """Each card's name. Figures go by name, so that those of two sets can be compared."""
    return [design.name for design in ruleset.designs for _ in range(design.copies)]


def families(start: Machine) -> list[int]:
    """For each card, the cards that it can fairly be exchanged for: those it starts among.

    Piles of a single design, such as a market's, make one family together.
    """
    designs = start.code.ruleset.symbols.traits["name"].start
    mixed = [len({designs[card] for card in zone if card >= 0}) > 1 for zone in start.zones]
    return [zone if mixed[zone] else -1 for zone in start.where]


def some(cards: list[int], most: int, dice: Rng) -> list[int]:
    return [cards.pop(dice.below(len(cards))) for _ in range(min(most, len(cards)))]


def note_swaps(
    notes: Notes, game: Transcript, dice: Rng, pairs: bool, run: Run | None = None
) -> None:
    """Exchange each seat's cards one at a time; with `pairs`, for some seats also two at a time."""
    names, spares = names_of(game.start.code.ruleset), _Spares(game)
    paired = some(list(game.order), SEATS_WITH_PAIRS if pairs else 0, dice)
    exchanges: list[tuple[tuple[int, int], ...]] = []
    for seat in game.order:
        held = [card for card in sorted(game.used) if game.holders[card] == seat]
        singles = sorted(spares.partners(some(held, MOST_CARDS, dice), dice))
        exchanges += combinations(singles, 1)
        exchanges += combinations(singles, 2) if seat in paired else ()
    won, ahead, alone = shares(game.end), leads(game.end), dict[int, tuple[float, float]]()
    for exchange, counterfactual in zip(
        exchanges, play_counterfactuals(game, exchanges, run), strict=True
    ):
        notes.add(
            ("adrift",), counterfactual is None or 2 * counterfactual.adrift > len(game.steps)
        )
        if counterfactual is None:
            continue
        one, two = exchange[0][0], exchange[-1][0]
        seat = game.holders[one]
        win, lead = (
            won[seat] - shares(counterfactual)[seat],
            ahead[seat] - leads(counterfactual)[seat],
        )
        if one == two:
            alone[one] = win, lead
            notes.add(("swap", "win", names[one]), win)
            notes.add(("swap", "lead", names[one]), lead)
        elif one in alone and two in alone:
            pair = names[one], names[two]
            notes.add(("swap pair", "win", *pair), alone[one][0] + alone[two][0] - win)
            notes.add(("swap pair", "lead", *pair), alone[one][1] + alone[two][1] - lead)


class _Spares:
    """Stand-ins, best first: cards that nobody had, that nobody played, or that others hold."""

    def __init__(self, game: Transcript) -> None:
        self._game, self._family = game, families(game.start)
        self._ranks: dict[int, tuple[list[int], ...]] = {}
        for card, family in enumerate(self._family):
            rank = (card in game.holders) + (card in game.used)
            self._ranks.setdefault(family, ([], [], []))[rank].append(card)

    def partners(self, cards: list[int], dice: Rng) -> list[tuple[int, int]]:
        """A different stand-in for each of one seat's cards that can have one."""
        holders, found = self._game.holders, dict[int, int]()
        for card in cards:
            unseen, unplayed, played = self._ranks[self._family[card]]
            taken = set(found.values())
            spare = (
                [other for other in unseen if other not in taken]
                or [other for other in unplayed if other not in taken]
                or [c for c in played if c not in taken and holders[c] != holders[card]]
            )
            if spare:
                found[card] = spare[dice.below(len(spare))]
        return list(found.items())
