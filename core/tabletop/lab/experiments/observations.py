"""What the lab notes about each game."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import pairwise

from tabletop.backends.c import Run
from tabletop.backends.rng import Rng, derive
from tabletop.lab.experiments.ability_firing import ability_fired
from tabletop.lab.experiments.card_swaps import names_of, note_swaps, some
from tabletop.lab.experiments.deal_luck import Deals
from tabletop.lab.experiments.tally import Notes
from tabletop.lab.experiments.transcript import Transcript, leads, shares

MOST_CHECKS = 8  # of abilities in one game; each costs a replay in Python
STEPS_PER_DOUBLING = 16  # how finely lengths and margins are counted


@dataclass(frozen=True, slots=True)
class Focus:
    """What to measure. `method` is how a card's effect is found: by `swap` or by the `deal`.

    An ability of a card that is `for_sale` has had no chance to fire unless somebody has the card.
    """

    method: str
    pairs: bool = True
    abilities: bool = True
    known_to_fire: tuple[str, ...] = ()
    firing_checks: int = MOST_CHECKS
    for_sale: tuple[str, ...] = ()


def rounded(number: int) -> int:
    """A number with its low digits dropped, so that a histogram has a bounded size."""
    step = 1 << max(number.bit_length() - STEPS_PER_DOUBLING.bit_length() - 1, 0)
    return number // step * step


class Watcher:
    """Takes notes on the games of one batch."""

    def __init__(self, focus: Focus, run: Run | None = None) -> None:
        self.focus, self._run = focus, run
        self.deals = Deals(focus.pairs and focus.method == "deal")
        self._fired = set(focus.known_to_fire)

    def notes(self, game: Transcript, *, counterfactuals: bool = True) -> Notes:
        notes, dice = Notes(), _dice_for(game)
        _note_game(notes, game)
        _note_offers(notes, game)
        _note_details(notes, game)
        for key, amount, count in self.deals.watch(game):
            notes[key] = amount, count
        if counterfactuals and self.focus.method == "swap":
            note_swaps(notes, game, dice, self.focus.pairs, self._run)
        if counterfactuals and self.focus.abilities:
            self.note_abilities(notes, game, dice)
        return notes

    def close_notes(self, game: Transcript) -> Notes:
        """Only what the lab's C cannot see."""
        notes = Notes()
        _note_details(notes, game)
        if self.focus.abilities:
            self.note_abilities(notes, game, _dice_for(game))
        return notes

    @property
    def fired(self) -> tuple[str, ...]:
        return tuple(sorted(self._fired))

    def note_abilities(self, notes: Notes, game: Transcript, dice: Rng) -> None:
        """A few cards give each ability's rate. One that has yet to fire is tried every time."""
        ruleset = game.start.code.ruleset
        designs, abilities = names_of(ruleset), ruleset.symbols.traits["ability"].start
        cards = [card for card in sorted(game.active) if abilities[card]]
        cards.sort(key=lambda card: card not in game.used)
        sample = some([card for card in cards if card in game.used], self.focus.firing_checks, dice)
        tried: set[str] = set()
        for card in (*sample, *(card for card in cards if card not in sample)):
            design = designs[card]
            if card in sample or (design not in self._fired and design not in tried):
                fired = ability_fired(game, card)
                tried.add(design)
                is_nobodys = card not in game.holders and design not in self.focus.for_sale
                had_a_chance = card in game.used or is_nobodys
                notes.add(("tried", design), fired or design in self._fired, had_a_chance)
                if card in sample:
                    notes.add(("fires", design), fired)
                if fired:
                    self._fired.add(design)


def _dice_for(game: Transcript) -> Rng:
    return Rng(derive(game.start.state, "twins"))


def _note_game(notes: Notes, game: Transcript) -> None:
    end, players = game.end, len(game.order)
    won, ahead = shares(end), leads(end)
    ranked = sorted(end.scores, reverse=end.scores[won.index(max(won))] == max(end.scores))
    sides = end.layout.teams
    margin = abs(ranked[0] - ranked[players // sides]) if sides > 1 else 0
    figures: dict[str, float] = {
        "length": len(game.steps),
        "score": sum(end.scores) / players,
        "margin": margin,
        "ties": end.winners.bit_count() > players // sides,
        "unfinished": end.unfinished,
        "won": end.winners != 0,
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
    notes.add(("scores", rounded(int(figures["score"]))), 1)
    fair = sum(won) / players
    for place, seat in enumerate(game.order):
        notes.add(("wins", players, place), won[seat])
        notes.add(("place", players, place), won[seat] - fair)
        notes.add(("seat", players, seat), won[seat] - fair)
        notes.add(("win per point",), (won[seat] - fair) * ahead[seat], ahead[seat] ** 2)
        notes.add(("point per win",), (won[seat] - fair) * ahead[seat], (won[seat] - fair) ** 2)
    notes.add(("moved first",), game.order != sorted(game.order))


def _note_offers(notes: Notes, game: Transcript) -> None:
    designs = names_of(game.start.code.ruleset)
    for card, shared, chosen in game.offers:
        notes.add(("taken" if shared else "played", designs[card]), chosen)
    for design in {designs[card] for card in game.used}:
        notes.add(("used", design), 1)


def _note_details(notes: Notes, game: Transcript) -> None:
    designs = names_of(game.start.code.ruleset)
    for card, points in game.points.items():
        notes.add(("points", designs[card]), points)
    for scope in (len(game.order), 0) if game.turns else ():
        notes.add(("turns", scope), game.turns)
    if not game.end.winners:
        at = game.ended_at
        step = (at.file, at.line, at.source.strip(" -")) if at and at.source else ("", 0, "")
        notes.add(("lost at", *step), 1)
