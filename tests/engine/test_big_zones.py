"""A step on every card of a big zone reads the zone a few times, and not once for each card."""

import random

import pytest

import tabletop
from tabletop.backends.python.slot_finder import SlotFinder
from tabletop.engine.game import referee_of

CARDS = 4000
GAME = """\
tabletop: 1
name: Big
players: 2
traits: {{value: number}}
cards: [{{name: A, value: 1, copies: 2000}}, {{name: B, value: 2, copies: 2000}}]
zones:
  deck: {{seen_by: nobody, starts_with: cards}}
  hand: {{per: player, seen_by: owner}}
  table: {{seen_by: everyone}}
setup: [{{shuffle: deck}}, {{draw: 4000, from: deck, to: hand}}]
play:
  - {{may: Go, do: {{say: Off we go}}}}
  - {step}
  - {{may: Stop, do: {{say: Done}}}}
"""


class CountingZone(list):
    """Counts the cards that are read to search it or to go through it."""

    read = 0

    def index(self, card, start=0, stop=CARDS):
        self.read += min(stop, len(self)) - start
        found = super().index(card, start, stop)
        self.read -= min(stop, len(self)) - found
        return found

    def __iter__(self):
        self.read += len(self)
        return super().__iter__()


@pytest.mark.parametrize(
    "step",
    [
        "{reveal: hand}",
        "{peek: hand}",
        "{show: hand}",
        "{tell: hand, whether: card.value == 2}",
        "{move: hand, to: table}",
        "{move: card for card in hand if card.value == 1, to: table}",
        "{choose: 1, from: hand, to: table}",
        "{choose: 1, from: next_player.hand, to: table, by: next_player}",
    ],
)
def test_a_big_hand_is_not_searched_for_each_card(tmp_path, step):
    (path := tmp_path / "game.yaml").write_text(GAME.format(step=step))
    state = tabletop.load(path).start(2, seed=1)
    machine = referee_of(state).machine
    machine.zones[machine.where[0]] = hand = CountingZone(machine.zones[machine.where[0]])
    state.play(0, state.moves(0)[0])
    assert state.moves(state.waiting[0])
    # A search from the start for each card would read a quarter of the hand, or more.
    assert CARDS <= hand.read < CARDS * CARDS / 20


def test_a_card_is_found_however_its_zone_has_changed():
    cards, finder, chooser = list(range(1000)), SlotFinder(), random.Random(1)
    while cards:
        if len(cards) % 300 == 0:
            chooser.shuffle(cards)
        cards.insert(chooser.randrange(len(cards)), cards.pop())
        slot = chooser.randrange(len(cards))
        assert finder.find(cards, cards[slot]) == slot
        del cards[slot]
