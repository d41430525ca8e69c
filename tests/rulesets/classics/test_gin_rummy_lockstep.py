"""Gin Rummy against OpenSpiel: the same player to move, the same moves and the same result.

LOCKSTEP_GAMES=10000 plays that many, and a tenth as many of the variant; `-s` shows the counts.

OpenSpiel overlooks two kinds of legal move. We offer them, and the adapter finds them with
OpenSpiel's own helpers, counts them and never plays them:

- A knock that needs another split than the one that melds the most points.
- A third card laid off at the same end of a run.
"""

import os
from collections import Counter
from itertools import permutations

import pytest

import tabletop
from tabletop.bundled_data import folder

pyspiel = pytest.importorskip("pyspiel")

from support.lockstep import Adapter, Difference, compare  # noqa: E402
from support.openspiel_numbering import ACE_LOW  # noqa: E402

GAMES = int(os.environ.get("LOCKSTEP_GAMES", "0"))
NAMES = [f"{r} of {suit}" for suit in ("spades", "clubs", "diamonds", "hearts") for r in ACE_LOW]
TAKE, DRAW, PASS, KNOCK, FIRST_MELD = range(52, 57)
Phase, HELPERS = pyspiel.gin_rummy.Phase, pyspiel.gin_rummy.GinRummyUtils(13, 4, 10)
MELDS = HELPERS.int_to_meld

# Blind play seldom knocks, so each game has a style.
STYLES = ["keen"] * 4 + ["patient"] * 3 + ["late", "blind", "greedy"]


def left_by(hand, cards):
    return HELPERS.min_deadwood([card for card in hand if card not in cards])


class GinRummy(Adapter):
    theirs = "gin_rummy"

    def __init__(self):
        super().__init__(2)
        self.seen = Counter()

    def begin(self, ours, chance):
        self.style = chance.choice(STYLES)
        self.overlooked, self.oversights = set(), set()

    def card(self, action):
        return NAMES[action]

    def word(self, move):
        return move.value if move.kind == "card" else move.value.split()[0]

    def spellings(self, action, theirs):
        if action >= FIRST_MELD:
            cards = MELDS[action - FIRST_MELD]
            others = (MELDS[one - FIRST_MELD] for one in theirs.legal_actions() if one != PASS)
            done = ["Done"] * any(set(cards) < set(other) for other in others)
            return [(*some, *done) for some in permutations(map(self.card, cards))]
        if action < TAKE:
            ways = [(NAMES[action],)]
        elif action == PASS and theirs.current_phase() in (Phase.KNOCK, Phase.LAYOFF):
            ways = [("Done",)]
        else:
            ways = [(["Take", "Draw", "Pass", "Knock"][action - TAKE],)]
        if action == theirs.legal_actions()[0]:
            self.overlooked = self.find_overlooked(theirs)
            ways += self.overlooked
        return ways

    def find_overlooked(self, theirs):
        phase, hand = theirs.current_phase(), theirs.hands()[theirs.current_player()]
        if phase in (Phase.DISCARD, Phase.WALL) and KNOCK not in theirs.legal_actions():
            hand += [theirs.upcard()] if phase == Phase.WALL else []
            if HELPERS.legal_discards(hand, theirs.knock_card()):
                self.oversights.add("with a knock that they overlook")
                return {("Knock",)}
        if phase == Phase.LAYOFF and not theirs.finished_layoffs():
            ends = set()
            for meld in theirs.layed_melds()[1 - theirs.current_player()]:
                if HELPERS.is_suit_meld(run := list(MELDS[meld])):
                    for card in theirs.layoffs():
                        run += [card] * (card in HELPERS.suit_meld_layoffs(run))
                    ends |= set(HELPERS.suit_meld_layoffs(run))
            if missed := ends & set(hand) - set(theirs.legal_actions()):
                self.oversights.add("with a lay-off that they overlook")
                return {(NAMES[card],) for card in missed}
        return set()

    def unasked(self, ours, theirs):
        """They want the forced first draw, and a pass where all can see that nothing is left."""
        legal, phase = theirs.legal_actions(), theirs.current_phase()
        if legal != [PASS] or phase == Phase.WALL:
            return legal == [DRAW]
        if ours.waiting != [theirs.current_player()]:
            return True
        is_laying_off = phase == Phase.LAYOFF and not theirs.finished_layoffs()
        return is_laying_off and ours.view(None)["phase"] == "Melding"

    def pick(self, ways, theirs, chance):
        action = self.steer(theirs, chance)
        return chance.choice([w for w in ways if w[0] == action and w[1] not in self.overlooked])

    def steer(self, theirs, chance):
        legal, phase, seat = theirs.legal_actions(), theirs.current_phase(), theirs.current_player()
        hand = theirs.hands()[seat]
        if self.style == "greedy" and TAKE in legal:
            return TAKE
        if self.style in ("blind", "greedy") or chance.random() < 0.03 * (self.style != "late"):
            return chance.choice(legal)
        if TAKE in legal:
            melds = HELPERS.best_meld_group([*hand, theirs.upcard()])
            is_wanted = any(theirs.upcard() in meld for meld in melds)
            is_of_use = HELPERS.min_deadwood(hand, theirs.upcard()) < theirs.deadwood()[seat]
            return TAKE if is_wanted and is_of_use else legal[-1]
        waits = {"patient": theirs.deadwood()[seat] and chance.random() < 0.9, "late": True}
        if KNOCK in legal and (phase == Phase.WALL or not waits.get(self.style)):
            return KNOCK
        if len(hand) == 11:
            cards = [card for card in legal if card != KNOCK]
            return min(cards, key=lambda c: left_by(hand, [c]))
        actions = [action for action in legal if action != PASS] or legal
        if actions[0] >= FIRST_MELD and chance.random() < 0.8:
            return min(actions, key=lambda meld: left_by(hand, MELDS[meld - FIRST_MELD]))
        return chance.choice(actions)

    def tables(self, ours, theirs):
        if theirs.is_terminal():
            self.count(theirs)
        held = [zone for zone in ours.view("all")["zones"] if zone["name"] in ("hand", "spread")]
        hands = [{c["name"] for z in held if z["owner"] == s for c in z["cards"]} for s in (0, 1)]
        return hands, [{NAMES[card] for card in hand} for hand in theirs.hands()]

    def count(self, theirs):
        knocked = any(theirs.knocked())
        knocker = theirs.knocked()[1]
        facts = {
            "games": True,
            "knocks": knocked,
            "gins": knocked and not theirs.hands()[knocker],
            "undercuts": knocked and theirs.returns()[knocker] < 0,
            "with lay-offs": theirs.layoffs(),
            "knocks at the last two cards": knocked and theirs.stock_size() == 2,
            "ended at the last two cards": not knocked and theirs.history()[-1] == PASS,
            "ended by throwing back": not knocked and theirs.history()[-1] < TAKE,
            "ended at 50 upcards": theirs.history()[-1] == TAKE,
        }
        self.seen.update({fact: int(bool(holds)) for fact, holds in facts.items()})
        self.seen.update(self.oversights)

    def returns(self, ours):
        lead = ours.scores[0] - ours.scores[1]
        return [lead, -lead]


def test_the_default_game_is_openspiels():
    adapter = GinRummy()
    decisions = compare(adapter, tabletop.load("gin-rummy"), {}, GAMES or 40)
    print(decisions, "decisions", dict(adapter.seen))
    assert all(adapter.seen.values())  # every kind of ending came up


def test_oklahoma_with_other_bonuses_is_openspiels():
    adapter, options = GinRummy(), {"oklahoma": True, "gin_bonus": 20, "undercut_bonus": 10}
    compare(adapter, tabletop.load("gin-rummy", options=options), options, GAMES // 10 or 8)
    print(dict(adapter.seen))


@pytest.mark.parametrize(
    ("right", "wrong", "difference"),
    [
        ("if is_meld(m + [c])", "if is_run(m + [c])", "the moves|who is to move"),
        ("undercut_bonus - lead", "undercut_bonus", "the result"),
    ],
)
def test_a_planted_rule_error_is_caught(tmp_path, right, wrong, difference):
    text = (folder("rulesets") / "classics/gin-rummy.yaml").read_text(encoding="utf-8")
    assert text.count(right) == 1
    (spoilt := tmp_path / "spoilt.yaml").write_text(text.replace(right, wrong), encoding="utf-8")
    with pytest.raises(Difference, match=difference):
        compare(GinRummy(), tabletop.load(spoilt), {}, 200)
