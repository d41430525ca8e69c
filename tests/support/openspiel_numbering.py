"""For each classic, how OpenSpiel numbers its cards and actions, and how it states the result."""

from support.lockstep import Adapter

RANKS = [*map(str, range(2, 11)), "J", "Q", "K", "A"]
ACE_LOW = ["A", *RANKS[:-1]]
SUITS = ["clubs", "diamonds", "hearts", "spades"]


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
