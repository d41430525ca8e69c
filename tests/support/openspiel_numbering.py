"""For each classic, how OpenSpiel numbers its cards and actions, and how it states the result."""

import re
from itertools import islice, pairwise

from support.lockstep import Adapter, agree

RANKS = [*map(str, range(2, 11)), "J", "Q", "K", "A"]
ACE_LOW = ["A", *RANKS[:-1]]
SUITS = ["clubs", "diamonds", "hearts", "spades"]
SIGNS = {"♠": "spades", "♥": "hearts", "♣": "clubs", "♦": "diamonds"}
COLORS = {"R": "red", "Y": "yellow", "G": "green", "W": "white", "B": "blue"}


def by_rank(action, ranks=RANKS, suits=SUITS):
    return f"{ranks[action // len(suits)]} of {suits[action % len(suits)]}"


def by_suit(action):
    return f"{ACE_LOW[action % 13]} of {SUITS[action // 13]}"


def hand_by_hand(cards, players, first=0):
    """Cards that were dealt round the table, as whole hands, from the one that got card `first`."""
    return [card for at in range(players) for card in cards[(first + at) % players :: players]]


def win_or_lose(ours):
    """The winners share 1 and the losers share -1, unless all are level."""
    won, lost = len(ours.winners), ours.players - len(ours.winners)
    seats = range(ours.players)
    return [0 if not lost else 1 / won if seat in ours.winners else -1 / lost for seat in seats]


class Kuhn(Adapter):
    theirs = "kuhn_poker"

    def card(self, action):
        return [*RANKS[1:9], "Jack", "Queen", "King"][action - self.players - 1]

    def spellings(self, action, theirs):
        facing_a_bet = 1 in theirs.history()[self.players :]
        return [((["Fold", "Call"] if facing_a_bet else ["Check", "Bet"])[action],)]


class Leduc(Adapter):
    theirs = "leduc_poker"

    def card(self, action):
        return by_rank(action, RANKS[:-1][-self.players - 1 :], ["hearts", "spades"])

    def spellings(self, action, theirs):
        facing_a_bet = 0 in theirs.legal_actions()
        return [((["Fold", "Call", "Raise"] if facing_a_bet else ["", "Check", "Bet"])[action],)]

    def returns(self, ours):
        return [chips / ours.game.options["ante"] for chips in ours.scores]


class Goofspiel(Adapter):
    theirs = "goofspiel"

    def card(self, action):
        return f"Gold {action + 1}"

    def spellings(self, action, theirs):
        return [(action + 1,)]

    def word(self, move):
        return int(move.value.split()[-1])

    def finish(self, ours):
        for outcome in ours.outcomes():
            ours.happen(outcome)
        for seat in ours.waiting:
            [last_card] = ours.moves(seat)
            ours.play(seat, last_card)

    def returns(self, ours):
        return win_or_lose(ours)


class GoofspielPoints(Goofspiel):
    def returns(self, ours):
        return ours.scores


class Hearts(Adapter):
    theirs, sealed = "hearts", True

    def card(self, action):
        return by_rank(action)

    def deal(self, actions, opening):
        direction, *cards = actions
        return [direction, *hand_by_hand([self.card(card) for card in cards], 4)]

    def returns(self, ours):
        return [26 - points for points in ours.scores]


class OhHell(Adapter):
    theirs = "oh_hell"

    def card(self, action):
        return by_rank(action, suits=["clubs", "diamonds", "spades", "hearts"])

    def deal(self, actions, opening):
        tricks, dealer, *cards = actions
        *hands, upcard = [self.card(card) for card in cards]
        first = (dealer + 1) % self.players
        return [first, tricks - 1, *hand_by_hand(hands, self.players, first), upcard]

    def spellings(self, action, theirs):
        return [(self.card(action) if action < 52 else action - 52,)]


class Euchre(Adapter):
    theirs = "euchre"

    def card(self, action):
        return by_rank(action, RANKS[-6:])

    def deal(self, actions, opening):
        dealer, *cards = actions
        *hands, upcard = [self.card(card) for card in cards]
        return [(dealer + 1) % 4, *hand_by_hand(hands, 4, 1), upcard]

    def spellings(self, action, theirs):
        suits = ["Order it up"] * 4 if theirs.num_passes() < 4 else SUITS
        words = ["Pass", *suits, "Go alone", "Play with partner"]
        return [(self.card(action) if action < 24 else words[action - 24],)]


class CrazyEights(Adapter):
    theirs = "crazy_eights"

    def card(self, action):
        return by_rank(action)

    def deal(self, actions, opening):
        if not opening:
            return super().deal(actions, opening)
        cards, dealt = super().deal(actions[1:], opening), max(14, 5 * self.players)
        first = (actions[0] - 52 + 1) % self.players
        return [first, *hand_by_hand(cards[:dealt], self.players), *cards[dealt:]]

    def spellings(self, action, theirs):
        return [(self.card(action) if action < 52 else ["Draw", "Pass", *SUITS][action - 52],)]


class GoFish(Adapter):
    theirs = "go_fish"

    def card(self, action):
        return RANKS[action]

    def spellings(self, action, theirs):
        target, rank = divmod(action, 13)
        return [(target, RANKS[rank]) if self.players > 2 else (RANKS[rank],)]

    def returns(self, ours):
        return win_or_lose(ours)


class Blackjack(Adapter):
    theirs = "blackjack"

    def card(self, action):
        return by_suit(action)

    def spellings(self, action, theirs):
        return [(["Hit", "Stand"][action],)]


class Cribbage(Adapter):
    theirs, sealed = "cribbage", True
    GO = 2756

    def card(self, action):
        return by_suit(action)

    def deal(self, actions, opening):
        cards = super().deal(actions, opening)
        if len(cards) == 1:
            return cards
        self.deals = 1 if opening else self.deals + 1
        each = 6 if self.players == 2 else 5
        split, dealt = self.deals % self.players * each, self.players * each
        return cards[split:dealt] + cards[:split] + cards[dealt:]  # they always begin with seat 0

    def spellings(self, action, theirs):
        if action < 52 or action == self.GO:
            return [(self.card(action) if action < 52 else "Go",)]
        pair = tuple(map(self.card, divmod(action - 52, 52)))
        return [pair, pair[::-1]]

    def unasked(self, ours, theirs):
        """They want a go from a player with no cards too, and from one who has already said it."""
        moves = ours.moves(theirs.current_player())
        return theirs.legal_actions() == [self.GO] and [move.value for move in moves] != ["Go"]

    def returns(self, ours):
        won, lost = len(ours.winners), self.players - len(ours.winners)
        bonus = [1000 / won if seat in ours.winners else -1000 / lost for seat in range(won + lost)]
        return [points + extra for points, extra in zip(ours.scores, bonus, strict=True)]


def zones_of(ours):
    """The cards of each zone, by its name and owner, as a referee sees them."""
    return {(zone["name"], zone["owner"]): zone["cards"] for zone in ours.view("all")["zones"]}


class Othello(Adapter):
    theirs = "othello"
    PASS = 64

    def card(self, action):
        return f"{'abcdefgh'[action % 8]}{action // 8 + 1}"

    def unasked(self, ours, theirs):
        return theirs.legal_actions() == [self.PASS]

    def tables(self, ours, theirs):
        marks = {"black": "x", "white": "o"}
        board = [marks[disc["color"]] if disc else "-" for disc in zones_of(ours)["board", None]]
        rows = re.findall(r"^\d (.*) \d$", str(theirs), re.MULTILINE)
        return board, " ".join(rows).split()

    def returns(self, ours):
        return win_or_lose(ours)


class LiarsDice(Adapter):
    theirs = "liars_dice"

    def card(self, action):
        return action  # a roll is numbered from 0 in both

    def spellings(self, action, theirs):
        words = theirs.action_to_string(action)
        return [("Liar!",) if words == "Liar" else tuple(map(int, words.split("-")))]

    def pick(self, ways, theirs, chance):
        """Blind bids are soon so high that the dice do not matter, so mostly bid low or call."""
        return chance.choice(ways if chance.random() < 0.1 else ways[:5] + ways[-1:])

    def tables(self, ours, theirs):
        zones, seats = zones_of(ours), range(self.players)
        cups = [sorted(str(die["marks"]["pips"]) for die in zones["cup", seat]) for seat in seats]
        return cups, [list(cup) for cup in str(theirs).split()[: self.players]]


class Hanabi(Adapter):
    theirs = "hanabi"

    def card(self, action):
        return f"{[*COLORS.values()][action // 5]} {action % 5 + 1}"

    def spellings(self, action, theirs):
        match theirs.action_to_string(action).strip("()").split():
            case ["Reveal", _, offset, _, value]:
                friend = (theirs.current_player() + int(offset)) % self.players
                return [(friend, COLORS.get(value, value))]
            case [verb, slot]:
                return [((verb.replace("Play", "Fire"), int(slot)),)]

    def word(self, move):
        return (move.label.split()[0], move.target[2]) if move.target else move.value

    def begin(self, ours, chance):
        self.care = chance.choice([0, 0.7, 0.9, 1])

    def pick(self, ways, theirs, chance):
        """Blind play is over in a dozen turns with no score, so most games peep at their hands."""
        if chance.random() >= self.care:
            return chance.choice(ways)
        _, _, fired, hands, _ = self.their_table(theirs)
        hand = hands[theirs.current_player()]
        needs = [int(card[1]) - fired[card[0]] for card in hand]
        best = {("Fire", slot) for slot, need in enumerate(needs) if need == 1}
        best = best or {("Discard", slot) for slot, need in enumerate(needs) if need < 1}
        hints = [way for way in ways if len(way[1]) == 2]
        safe = [way for way in ways if way not in hints and way[1][0][0] == "Discard"]
        return chance.choice([way for way in ways if way[1][0] in best] or hints or safe)

    def their_table(self, theirs):
        """The lives, the hints, the height of each colour, the hands with hints, the discards."""
        lives, hints, fired, _, *rest = str(theirs).splitlines()
        hands = "\n".join(rest[:-2]).split("-----")
        return (
            int(lives.split()[-1]),
            int(hints.split()[-1]),
            {word[0]: int(word[1]) for word in fired.split()[1:]},
            [re.findall(r"\w\d \|\| \w\w", hand) for hand in hands],
            rest[-1].split()[1:],
        )

    def tables(self, ours, theirs):
        def short(color="X", height="X"):
            return f"{color[0].upper()}{height}"

        def hinted(card):
            told = {mark.removeprefix("told_"): to for mark, to in card.get("marks", {}).items()}
            return f"{short(card['color'], card['height'])} || {short(**told)}"

        zones, variables = zones_of(ours), ours.view("all")["variables"]
        table = (
            variables["fuses"],
            variables["hints"],
            {key: len(zones[f"display[{color}]", None]) for key, color in COLORS.items()},
            [list(map(hinted, zones["hand", seat])) for seat in range(self.players)],
            [short(card["color"], card["height"]) for card in zones["discards", None]],
        )
        return table, self.their_table(theirs)

    def returns(self, ours):
        return ours.scores


class Solitaire(Adapter):
    """They decide a card when it is turned up and we when it is dealt, so both follow one deck."""

    theirs, same_odds = "solitaire", False
    BACK, END = "🂠", 0
    WORTH = (100, 90, 80, 70, 60, 50, 40, 30, 20, 10, 10, 10, 10)

    def card(self, action):
        return f"{ACE_LOW[(action - 1) % 13]} of {[*SIGNS.values()][(action - 1) // 13]}"

    def named(self, text):
        return None if text == self.BACK else f"{text[0].replace('T', '10')} of {SIGNS[text[1]]}"

    def begin(self, ours, chance):
        deck = chance.sample(range(1, 53), 52)
        for action in deck:
            ours.happen(self.card(action))
        cards = iter(deck)
        columns = [list(islice(cards, size)) for size in range(1, 8)]
        self.opening = [column[-1] for column in columns] + list(cards)
        self.under = {above: below for column in columns for below, above in pairwise(column)}
        self.blind = chance.random() < 0.3

    def outcome(self, theirs, chance):
        return self.opening.pop(0) if self.opening else self.uncovered(theirs), 1

    def uncovered(self, theirs):
        """The card that was dealt under the one that they have just moved."""
        moved = self.named(theirs.action_to_string(0, theirs.history()[-1]).split()[-1])
        return next(below for above, below in self.under.items() if self.card(above) == moved)

    def deal(self, actions, opening):
        return []

    def spellings(self, action, theirs):
        onto, _, card = theirs.action_to_string(action).rpartition(" ← ")
        if onto.strip().endswith(card[-1]):
            return [(("Put", self.named(card)),)]
        if card[0] == "K":
            return [(("Fill", self.named(card)),)]
        return [(("Move", self.named(card)), ("Onto", self.named(onto)))]

    def word(self, move):
        return move.label.split()[0], move.value

    def pick(self, ways, theirs, chance):
        """Blind play seldom gets far, so most games favour the moves that score."""
        if self.blind or chance.random() < 0.2:
            return chance.choice(ways)
        gains = [way for way in ways if theirs.child(way[0]).rewards()[0] > 0]
        return chance.choice(gains or ways)

    def unasked(self, ours, theirs):
        return ours.over and theirs.legal_actions() == [self.END]

    def tables(self, ours, theirs):
        zones = zones_of(ours)
        rows = [zones["waste", None], *filter(None, self.columns_of(zones))]
        waste, _, _, *columns, _, _ = str(theirs).splitlines()
        their_rows = [
            list(map(self.named, row.split())) for row in (waste.partition(":")[2], *columns)
        ]
        our_rows = [[card["name"] if card["face_up"] else None for card in row] for row in rows]
        for our_row, their_row in zip(our_rows, their_rows, strict=False):
            if theirs.is_terminal() and their_row[-1:] == [None]:
                our_row[-1] = None  # at their limit, they do not turn up the last card uncovered
        return our_rows, their_rows

    def columns_of(self, zones):
        return [zones[f"column[{number}]", None] for number in range(1, 8)]

    def returns(self, ours):
        """They pay for a card put up by its rank, and 20 for one turned up or out of the waste."""
        zones = zones_of(ours)
        heights = [len(zones[f"foundation[{suit}]", None]) for suit in SUITS]
        agree("the cards put up", ours.scores, [sum(heights)])
        face_down = sum(not card["face_up"] for cards in self.columns_of(zones) for card in cards)
        freed = 21 - face_down + 24 - len(zones["waste", None])
        return [sum(sum(self.WORTH[:height]) for height in heights) + 20 * freed]
