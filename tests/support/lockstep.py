"""Playing one game in Tabletop and in OpenSpiel at once, with the same deals and random moves."""

import math
import random

import pyspiel

import tabletop


class Difference(AssertionError):
    """The two engines disagree."""


class Adapter:
    """Says what one game's OpenSpiel actions are in our words. It knows none of the rules."""

    theirs = ""  # OpenSpiel's name for the game
    sealed = False  # whether we let several seats choose at once
    same_odds = True  # whether both engines leave the same things to chance at the same time

    def __init__(self, players):
        self.players = players

    def card(self, action):
        """The name of the card that an action deals or plays."""
        raise NotImplementedError

    def deal(self, actions, opening):
        """A run of their chance actions as our outcomes, in the order in which we draw them."""
        return [self.card(action) for action in actions]

    def spellings(self, action, theirs):
        """The ways to play an action: each is the words of one or more of our moves."""
        return [(self.card(action),)]

    def pick(self, ways, theirs, chance):
        """One of the pairs of an action and a spelling. Steer where blind play sees too little."""
        return chance.choice(ways)

    def word(self, move):
        """What `spellings` calls one of our moves."""
        return move.value

    def begin(self, ours, chance):
        """Deal on our side whatever they leave undecided until it is seen."""

    def outcome(self, theirs, chance):
        """Their next chance action, with its odds."""
        outcomes = theirs.chance_outcomes()
        return chance.choices(outcomes, [odds for _, odds in outcomes])[0]

    def tables(self, ours, theirs):
        """What lies on our table and on theirs, in one form."""
        return None, None

    def unasked(self, ours, theirs):
        """Whether they wait for a forced action that we do not ask for."""
        return False

    def finish(self, ours):
        """Play the forced moves that they do not ask for."""

    def returns(self, ours):
        """Our result on their scale."""
        return ours.scores


def agree(what, ours, theirs):
    if ours != theirs:
        raise Difference(f"{what}: we have {ours}, OpenSpiel has {theirs}")


def _deal(adapter, ours, theirs, chance, weigh):
    """Let their chance run on, then have ours do the same; with `weigh`, at the same odds."""
    actions, their_odds, our_odds, opening = [], 1.0, 1.0, not theirs.history()
    while theirs.is_chance_node():
        action, odds = adapter.outcome(theirs, chance)
        theirs.apply_action(action)
        actions.append(action)
        their_odds *= odds
    for value in adapter.deal(actions, opening):
        if weigh:
            our_odds *= sum(outcome.odds for outcome in ours.outcomes() if outcome.value == value)
        try:
            ours.happen(value)
        except tabletop.IllegalMove as refusal:
            raise Difference(str(refusal)) from None
    if weigh and not math.isclose(our_odds, their_odds):
        agree("the odds of the deal", our_odds, their_odds)


def _choose(adapter, ours, theirs, seat, chance):
    """Pick one of a seat's actions and play it on our side, comparing the choice at each step."""
    ways = [
        (action, way)
        for action in theirs.legal_actions(seat)
        for way in adapter.spellings(action, theirs)
    ]
    action, picked = adapter.pick(ways, theirs, chance)
    for step, value in enumerate(picked):
        moves = {adapter.word(move): move for move in ours.moves(seat)}
        legal = {way[step] for _, way in ways if way[:step] == picked[:step]}
        agree(f"the moves of seat {seat}", set(moves), legal)
        ours.play(seat, moves[value])
    return action


def _decide(adapter, ours, theirs, chance):
    if theirs.is_simultaneous_node():
        seats = list(range(adapter.players))
        agree("who is to move", ours.waiting, seats)
        theirs.apply_actions([_choose(adapter, ours, theirs, seat, chance) for seat in seats])
        return
    seat = theirs.current_player()  # they take sealed choices one seat after another
    agree("who is to move", ours.waiting[:1] if adapter.sealed else ours.waiting, [seat])
    theirs.apply_action(_choose(adapter, ours, theirs, seat, chance))


def play_both(adapter, game, referee, seed):
    """Play one game, and count their decisions. Raises `Difference` at the first that it finds."""
    chance, decisions = random.Random(seed), 0
    closely = seed % 20 == 0  # listing odds and making views are slow
    ours, theirs = game.start(adapter.players, 0, chance=True), referee.new_initial_state()
    adapter.begin(ours, chance)
    while not theirs.is_terminal():
        if theirs.is_chance_node():
            _deal(adapter, ours, theirs, chance, weigh=closely and adapter.same_odds)
        elif adapter.unasked(ours, theirs):
            [forced] = theirs.legal_actions()
            theirs.apply_action(forced)
        else:
            if closely:
                agree("the table", *adapter.tables(ours, theirs))
            _decide(adapter, ours, theirs, chance)
            decisions += 1
    adapter.finish(ours)
    agree("whether the game is over", ours.over and not ours.unfinished, True)
    agree("the result", list(adapter.returns(ours)), theirs.returns())
    agree("the table", *adapter.tables(ours, theirs))
    return decisions


def compare(adapter, game, parameters, games):
    """Play so many games, from seed 0 up, and count their decisions."""
    referee, decisions = pyspiel.load_game(adapter.theirs, parameters), 0
    agree("the number of players", adapter.players, referee.num_players())
    for seed in range(games):
        try:
            decisions += play_both(adapter, game, referee, seed)
        except Difference as difference:
            raise Difference(f"seed {seed}: {difference}") from None
    return decisions
