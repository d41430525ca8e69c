"""What the lab notes about each game."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations, pairwise

from tabletop.engine.generator import Generator, derive
from tabletop.engine.machine import Machine
from tabletop.lab.deals import Deals
from tabletop.lab.tally import Notes
from tabletop.lab.transcript import Transcript, leads, shares
from tabletop.lab.twins import ability_fired, exchanged
from tabletop.language.compiler import Ruleset

SWAPS_WITH_PAIRS = 6  # cards of one seat, each of whose pairs costs a twin too
SWAPS_ALONE = 12
FIRING_CHECKS = 2
STEPS_PER_DOUBLING = 16  # how finely lengths and margins are counted


@dataclass(frozen=True, slots=True)
class Focus:
    """What to measure. `method` is how a card's effect is found: by `swap` or by the `deal`."""

    method: str
    pairs: bool = True
    abilities: bool = True


@lru_cache(maxsize=4)
def names_of(ruleset: Ruleset) -> list[str]:
    """Each card's name. Figures go by name, so that those of two sets can be compared."""
    return [design.name for design in ruleset.designs for _ in range(design.copies)]


def families(start: Machine) -> list[int]:
    """For each card, the cards that it can fairly be exchanged for: those it starts among.

    Piles of a single design, such as a market's, make one family together.
    """
    designs = start.code.ruleset.rules.traits["name"].start
    mixed = [len({designs[card] for card in zone if card >= 0}) > 1 for zone in start.zones]
    return [zone if mixed[zone] else -1 for zone in start.where]


def rounded(number: int) -> int:
    """A number with its low digits dropped, so that a histogram has a bounded size."""
    step = 1 << max(number.bit_length() - STEPS_PER_DOUBLING.bit_length() - 1, 0)
    return number // step * step


class Watcher:
    """Takes notes on the games of one batch."""

    def __init__(self, focus: Focus) -> None:
        self.focus = focus
        self.deals = Deals(focus.pairs and focus.method == "deal")
        self._fired: set[str] = set()

    def notes(self, game: Transcript, *, twins: bool = True) -> Notes:
        notes, dice = Notes(), Generator(derive(game.start.state, "twins"))
        _note_game(notes, game)
        _note_cards(notes, game)
        for key, amount, count in self.deals.watch(game):
            notes[key] = amount, count
        if twins and self.focus.method == "swap":
            note_swaps(notes, game, dice, self.focus.pairs)
        if twins and self.focus.abilities:
            self._note_abilities(notes, game, dice)
        return notes

    def _note_abilities(self, notes: Notes, game: Transcript, dice: Generator) -> None:
        """A few cards give each ability's rate. One that has yet to fire is tried every time."""
        ruleset = game.start.code.ruleset
        designs, abilities = names_of(ruleset), ruleset.rules.traits["ability"].start
        cards = [card for card in sorted(game.active) if abilities[card]]
        sample = _some([card for card in cards if card in game.used], FIRING_CHECKS, dice)
        tried: Counter[str] = Counter()
        for card in (*sample, *(card for card in cards if card not in sample)):
            design = designs[card]
            if card in sample or (design not in self._fired and tried[design] < FIRING_CHECKS):
                fired = ability_fired(game, card)
                tried[design] += 1
                had_a_chance = card in game.used or card not in game.holders
                notes.add(("tried", design), fired, had_a_chance)
                if card in sample:
                    notes.add(("fires", design), fired)
                if fired:
                    self._fired.add(design)


def _some(cards: list[int], most: int, dice: Generator) -> list[int]:
    return [cards.pop(dice.below(len(cards))) for _ in range(min(most, len(cards)))]


def _note_game(notes: Notes, game: Transcript) -> None:
    end, players = game.end, len(game.order)
    won, ahead = shares(end), leads(end)
    ranked = sorted(end.scores, reverse=end.scores[won.index(max(won))] == max(end.scores))
    sides = end.layout.program.teams or players
    margin = abs(ranked[0] - ranked[players // sides]) if sides > 1 else 0
    figures: dict[str, float] = {
        "length": len(game.steps),
        "score": sum(end.scores) / players,
        "margin": margin,
        "ties": end.winners.bit_count() > players // sides,
        "unfinished": end.unfinished,
    }
    if game.leaders:
        sole = [mask for mask in game.leaders if mask.bit_count() == players // sides]
        figures["lead_changes"] = sum(one != two for one, two in pairwise(sole))
    decisions = [step.choices for step in game.steps if step.ask.mode != "show"]
    for scope in (players, 0):
        for name, amount in figures.items():
            notes.add((name, scope), amount)
        notes.add(("choices", scope), sum(decisions), len(decisions))
    notes.add(("lengths", rounded(len(game.steps))), 1)
    notes.add(("margins", rounded(margin)), 1)
    fair = sum(won) / players
    for place, seat in enumerate(game.order):
        notes.add(("wins", players, place), won[seat])
        notes.add(("place", players, place), won[seat] - fair)
        notes.add(("seat", players, seat), won[seat] - fair)
        notes.add(("win per point",), (won[seat] - fair) * ahead[seat], ahead[seat] ** 2)
        notes.add(("point per win",), (won[seat] - fair) * ahead[seat], (won[seat] - fair) ** 2)
    notes.add(("moved first",), game.order != sorted(game.order))


def _note_cards(notes: Notes, game: Transcript) -> None:
    designs = names_of(game.start.code.ruleset)
    for card, shared, chosen in game.offers:
        notes.add(("taken" if shared else "played", designs[card]), chosen)
    for card, points in game.points.items():
        notes.add(("points", designs[card]), points)
    for design in {designs[card] for card in game.used}:
        notes.add(("used", design), 1)


def note_swaps(notes: Notes, game: Transcript, dice: Generator, pairs: bool) -> None:
    """Note what some cards did for their holders, against twins in which they had others."""
    designs, cards = names_of(game.start.code.ruleset), sorted(game.used)
    if pairs and cards:
        seat = game.holders[cards[dice.below(len(cards))]]
        cards = [card for card in cards if game.holders[card] == seat]
    partners = _partners(game, _some(cards, SWAPS_WITH_PAIRS if pairs else SWAPS_ALONE, dice), dice)
    won, ahead = shares(game.end), leads(game.end)

    def loss(*gone: int) -> tuple[float, float] | None:
        twin = exchanged(game, {card: partners[card] for card in gone})
        notes.add(("made up",), len(game.steps) if twin is None else twin[1], len(game.steps))
        if twin is None:
            return None
        seat = game.holders[gone[0]]
        return won[seat] - shares(twin[0])[seat], ahead[seat] - leads(twin[0])[seat]

    alone = {card: found for card in partners if (found := loss(card))}
    for card, (win, lead) in alone.items():
        notes.add(("swap", "win", designs[card]), win)
        notes.add(("swap", "lead", designs[card]), lead)
    for one, two in combinations(sorted(alone), 2) if pairs else ():
        if both := loss(one, two):
            for at, name in enumerate(("win", "lead")):
                extra = alone[one][at] + alone[two][at] - both[at]
                notes.add(("swap pair", name, designs[one], designs[two]), extra)


def _partners(game: Transcript, cards: list[int], dice: Generator) -> dict[int, int]:
    """A different stand-in for each card: one that nobody had, or failing that, played."""
    family, partners = families(game.start), dict[int, int]()
    for card in cards:
        taken = {*cards, *partners.values()}
        kin = [c for c, kind in enumerate(family) if kind == family[card] and c not in taken]
        spare = (
            [c for c in kin if c not in game.holders]
            or [c for c in kin if c not in game.used]
            or [c for c in kin if game.holders[c] != game.holders[card]]
        )
        if spare:
            partners[card] = spare[dice.below(len(spare))]
    return partners
