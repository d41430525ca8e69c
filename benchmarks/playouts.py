"""Random playouts on one core, by Tabletop and by OpenSpiel, on the same rules.

Each engine deals games up to their first decision, and then plays copies of them to the end, with
uniformly random moves, and scores them. Dealing is not timed.

- native: batches of playouts in our generated C.
- OpenSpiel C++: an MCTSBot of one simulation with a RandomRolloutEvaluator, which never returns to
  Python within a batch. Its Goofspiel is the turn-based form, as the bot needs that. The bot
  refuses Hanabi and Solitaire, so `evaluate_bots` plays those, at one call from Python a playout.
- Python: our Python back end, and OpenSpiel driven move by move from Python.

The engines take turns in one process. Each figure is the median of the rounds, in CPU time, and a
ratio is the median of the rounds' ratios. The lockstep tests show that the rules are the same.

Where one of their actions is two of our moves, as a bid or a hint is, uniform play is not the same
in both. So the last columns give the decisions in a playout, ours and theirs.
"""

import argparse
import itertools
import random
import statistics
import time

import tabletop
from tabletop.backends import c as native
from tabletop.extras import require

pyspiel = require("pyspiel", "research")

# Ours, its options, the players, and theirs.
CARD_GAMES = [
    ("kuhn-poker", {}, 2, "kuhn_poker"),
    ("leduc-poker", {}, 2, "leduc_poker"),
    ("goofspiel", {}, 2, "turn_based_simultaneous_game(game=goofspiel(num_cards=13))"),
    ("hearts", {}, 4, "hearts"),
    ("crazy-eights", {}, 5, "crazy_eights"),
    ("go-fish", {}, 2, "go_fish"),
]
HOBBY_GAMES = [
    ("reversi", {}, 2, "othello"),
    ("liars-dice", {}, 2, "liars_dice(numdice=5)"),
    ("liars-dice", {"dice": 1}, 2, "liars_dice"),
    ("skyrockets", {}, 2, "hanabi"),
    ("klondike", {"open_stock": True, "move_limit": 119}, 1, "solitaire"),
    ("gin-rummy", {}, 2, "gin_rummy"),
]
# Each group has its own targets: for the geometric mean of its ratios, and for the least.
GROUPS = [("card games", CARD_GAMES, 3, 1), ("hobby games", HOBBY_GAMES, 2, 2)]
DEALS = 16


def their_chance(state, rng):
    actions, odds = zip(*state.chance_outcomes(), strict=True)
    state.apply_action(rng.choices(actions, odds)[0])


def their_deal(game, rng):
    state = game.new_initial_state()
    while state.is_chance_node():
        their_chance(state, rng)
    return state


def their_engines(name):
    """Each engine plays so many playouts from every deal. Those that can, count the decisions."""
    game, rng = pyspiel.load_game(name), random.Random(1)
    deals, seeds = [their_deal(game, rng) for _ in range(DEALS)], itertools.count()

    def in_cpp(count):
        evaluator = pyspiel.RandomRolloutEvaluator(count, next(seeds))
        bot = pyspiel.MCTSBot(game, evaluator, 2.0, 1, 100, False, next(seeds), False)
        for deal in deals:
            bot.mcts_search(deal)

    def by_bots(count):
        bots = [pyspiel.make_uniform_random_bot(p, next(seeds)) for p in range(game.num_players())]
        for deal in deals * count:
            pyspiel.evaluate_bots(deal.clone(), bots, next(seeds))

    def in_python(count):
        decisions = 0
        for deal in deals * count:
            state = deal.clone()
            while not state.is_terminal():
                if state.is_chance_node():
                    their_chance(state, rng)
                else:
                    state.apply_action(rng.choice(state.legal_actions()))
                    decisions += 1
            state.returns()
        return decisions

    scored_at_the_end = game.get_type().reward_model == pyspiel.GameType.RewardModel.TERMINAL
    return in_cpp if scored_at_the_end else by_bots, in_python


def our_engines(name, options, players):
    unit = native.choose(tabletop.load(name, options=options), players, "native")
    run, seeds = native.Run(unit), itertools.count()
    deals = [unit.unpack(run.start(seed)) for seed in range(DEALS)]
    packed = [unit.pack(deal) for deal in deals]

    def in_c(count):
        decisions = 0
        for deal in packed:
            deal[0] = next(seeds)  # the generator comes first
            decisions += run.play_outs(deal, count)
        return decisions

    def in_python(count):
        for deal in deals * count:
            machine = deal.copy()
            machine.state = next(seeds)
            machine.play_out()

    return in_c, in_python


def rate(engine, count):
    began = time.process_time()
    engine(count)
    return count * DEALS / max(time.process_time() - began, 1e-9)


def measure(engines, seconds, rounds):
    """For each engine, its playouts a second in each round."""
    counts = []
    for engine in engines:
        count = 1
        while count * DEALS / (speed := rate(engine, count)) < seconds / 4:
            count *= 4
        counts.append(max(1, round(speed * seconds / DEALS)))
    table = [list(map(rate, engines, counts)) for _ in range(rounds)]
    return list(zip(*table, strict=True))


def ratio(ours, theirs):
    return statistics.median(a / b for a, b in zip(ours, theirs, strict=True))


def compare(name, options, players, theirs, given):
    """Print a game's row, and return the ratio of our C to their C++."""
    engines = [*our_engines(name, options, players), *their_engines(theirs)]
    in_c, in_python, in_cpp, driven = measure(engines, given.seconds, given.rounds)
    cells = []
    for pair in (in_c, in_cpp), (in_python, driven):
        cells += [f"{statistics.median(side):13,.0f}" for side in pair]
        cells.append(f"{ratio(*pair):12.2f}×")
    cells += [f"{engine(20) / 20 / DEALS:13.1f}" for engine in (engines[0], engines[-1])]
    print(f"{name:14}", *cells, *(f"{key}={value}" for key, value in options.items()), flush=True)
    return ratio(in_c, in_cpp)


def main():
    names = sorted({game[0] for _, games, *_ in GROUPS for game in games})
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--game", action="append", choices=names, help="only this one")
    parser.add_argument("--seconds", type=float, default=0.2, help="for each engine in a round")
    parser.add_argument("--rounds", type=int, default=7)
    given = parser.parse_args()
    print(f"Playouts a second, against OpenSpiel {pyspiel.__version__}")
    heads = "native", "OpenSpiel C++", "ratio", "Python", "from Python", "ratio"
    print(f"{'game':14}", *(f"{head:>13}" for head in (*heads, "decisions", "theirs")))
    for title, games, on_average, at_least in GROUPS:
        ratios = [compare(*game, given) for game in games if game[0] in (given.game or names)]
        if len(ratios) == len(games):
            mean = statistics.geometric_mean(ratios)
            verdict = "met" if mean >= on_average and min(ratios) > at_least else "NOT met"
            print(f"{title}, native: geometric mean {mean:.2f}×, least {min(ratios):.2f}×")
            print(f"the target of {on_average}×, and over {at_least}× on every game, is {verdict}")


if __name__ == "__main__":
    main()
