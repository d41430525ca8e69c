"""Small games in which a secret is held outside the zones: in a name, a variable or a branch."""

import math
from pathlib import Path

import pytest

import tabletop
from support.tiny_games import names_in, pick
from support.told_alike import small_hint

CASES = Path(__file__).with_name("secret_cases")
GAMES = 60
SEEDS = range(12)

# Of the cards 1 to 6, three are high, and the guesser holds two. In 3 deals of 5 it holds one high
# card, so that two of the other four are high; in the rest, one or three of them are.
BEST_ODDS_OF_THE_COUNT = 3 / 5 * 4 / 6 + 2 / 5 * 1 / 2
BEST_ODDS_OF_HIGH_OR_LOW = 3 / 5 * 1 / 2 + 2 / 5 * 3 / 4


@pytest.fixture(autouse=True)
def no_compiling(monkeypatch):
    monkeypatch.setenv("TABLETOP_BACKEND", "python")


def case(name):
    return tabletop.load(CASES / f"{name}.yaml")


def as_chance_allows(right, odds):
    """Whether so many right guesses lie within four standard deviations of the odds."""
    return abs(right - GAMES * odds) <= 4 * math.sqrt(GAMES * odds * (1 - odds))


def values_in_hand(state, seat):
    return [int(name.removeprefix("Card ")) for name in names_in(state, "hand", seat)]


@pytest.mark.parametrize(
    ("name", "odds"),
    [
        ("together", 1 / 4),  # any of the four cards that the guesser was not dealt
        ("let-list", BEST_ODDS_OF_THE_COUNT),
        ("card-through-shuffle", 1 / 6),  # any of the six places
        ("hidden-branch", BEST_ODDS_OF_HIGH_OR_LOW),
    ],
)
def test_a_searching_bot_guesses_no_better_than_chance_allows(name, odds):
    game, right = case(name), 0
    for seed in range(GAMES):
        state = game.start(seed=seed)
        bots = [tabletop.make_bot(game, bot, seed) for bot in ("search:iterations=60", "random")]
        while not state.over:
            seat = state.waiting[0]
            state.play(seat, bots[seat].choose(tabletop.Seat(state, seat)))
        right += state.scores[0]
    assert as_chance_allows(right, odds), f"{right} of {GAMES}"


def test_a_hint_cannot_count_the_high_cards_in_another_hand():
    game, right = case("undo-and-hint"), 0
    for seed in range(GAMES):
        state = game.start(seed=seed)
        hinted = small_hint(tabletop.Seat(state, 0), seed, playouts=60)
        right += hinted.value == sum(value > 3 for value in values_in_hand(state, 1))
    assert as_chance_allows(right, BEST_ODDS_OF_THE_COUNT), f"{right} of {GAMES}"


def test_a_judged_guess_cannot_be_undone():
    game, judged = case("undo-and-hint"), set()
    for seed in SEEDS:
        match = tabletop.Match(game.start(seed=seed), ["human", "random"])
        # Whatever the guesser holds, "one high card" may be right and may be wrong.
        match.submit(0, next(move for move in match.state.moves(0) if move.value == 1))
        assert not match.can_undo(0)
        judged.add(match.state.scores[0])
    assert judged == {0, 1}


def test_a_number_read_from_a_hidden_card_is_that_of_the_imagined_card():
    state, shares = case("let-zero").start(seed=1), set()
    for seed in range(40):
        world = state.resample(0, seed)
        world.play(0, next(move for move in world.moves(0) if move.label == "Take"))
        assert world.scores[0] in [60 // value for value in values_in_hand(world, 1)]
        shares.add(world.scores[0])
    assert shares == {60 // value for value in range(1, 7) if value not in values_in_hand(state, 0)}


@pytest.mark.parametrize("seat", [0, 1])
def test_a_secret_variable_holds_a_card_that_could_have_been_chosen(seat):
    state = case("secret-card").start(seed=1)
    played = names_in(state, "hand", 0)[0]
    pick(state, played)
    for seed in SEEDS:
        world = state.resample(seat, seed)
        world.play(1, world.moves(1)[0])
        assert world.over
        assert (names_in(world, "row", 0), names_in(world, "row", 1)) == ([played], [])


@pytest.mark.parametrize("seat", [0, 1])
def test_a_value_that_all_saw_set_stays_when_its_card_is_turned_down(seat):
    state = case("trait-forgotten").start(seed=1)
    for seed in SEEDS:
        world = state.resample(seat, seed)
        table = next(zone for zone in world.view("all")["zones"] if zone["name"] == "table")
        assert [card["value"] for card in table["cards"]] == [9]
        pick(world, 1)
        assert list(world.scores) == [0, 1]
