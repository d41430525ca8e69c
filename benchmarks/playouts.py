"""Random playouts on one core, by Tabletop and by OpenSpiel, on the same rules.

Each engine deals games up to their first decision, and then plays copies of them to the end, with
uniformly random moves, and scores them. Dealing is not timed.

- native: batches of playouts in our generated C.
- OpenSpiel C++: an MCTSBot of one simulation with a RandomRolloutEvaluator, which never returns to
  Python within a batch. Its Goofspiel is the turn-based form, as the bot needs that.
- Python: our Python back end, and OpenSpiel driven move by move from Python.

The engines take turns in one process. Each figure is the median of the rounds, in CPU time, and a
ratio is the median of the rounds' ratios. The lockstep tests show that the rules are the same.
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

# Ours, the players, and theirs with its default options.
GAMES = [
    ("kuhn-poker", 2, "kuhn_poker"),
    ("leduc-poker", 2, "leduc_poker"),
    ("goofspiel", 2, "turn_based_simultaneous_game(game=goofspiel(num_cards=13))"),
    ("hearts", 4, "hearts"),
    ("crazy-eights", 5, "crazy_eights"),
    ("go-fish", 2, "go_fish"),
]
DEALS = 16
TARGET = 3


def their_chance(state, rng):
    actions, odds = zip(*state.chance_outcomes(), strict=True)
    state.apply_action(rng.choices(actions, odds)[0])


def their_deal(game, rng):
    state = game.new_initial_state()
    while state.is_chance_node():
        their_chance(state, rng)
    return state


def their_engines(name):
    """Each engine plays so many playouts from every deal."""
    game, rng = pyspiel.load_game(name), random.Random(1)
    deals, seeds = [their_deal(game, rng) for _ in range(DEALS)], itertools.count()

    def in_cpp(count):
        evaluator = pyspiel.RandomRolloutEvaluator(count, next(seeds))
        bot = pyspiel.MCTSBot(game, evaluator, 2.0, 1, 100, False, next(seeds), False)
        for deal in deals:
            bot.mcts_search(deal)

    def in_python(count):
        for deal in deals * count:
            state = deal.clone()
            while not state.is_terminal():
                if state.is_chance_node():
                    their_chance(state, rng)
                else:
                    state.apply_action(rng.choice(state.legal_actions()))
            state.returns()

    return in_cpp, in_python


def our_engines(name, players):
    unit = native.choose(tabletop.load(name), players, "native")
    run, seeds = native.Run(unit), itertools.count()
    deals = [unit.unpack(run.start(seed)) for seed in range(DEALS)]
    packed = [unit.pack(deal) for deal in deals]

    def in_c(count):
        for deal in packed:
            deal[0] = next(seeds)  # the generator comes first
            run.play_outs(deal, count)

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


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--seconds", type=float, default=0.2, help="for each engine in a round")
    parser.add_argument("--rounds", type=int, default=7)
    given = parser.parse_args()
    print(f"Playouts a second, against OpenSpiel {pyspiel.__version__}")
    heads = "native", "OpenSpiel C++", "ratio", "Python", "from Python", "ratio"
    print(f"{'game':14}", *(f"{head:>13}" for head in heads))
    ratios = []
    for name, players, theirs in GAMES:
        engines = [*our_engines(name, players), *their_engines(theirs)]
        in_c, in_python, in_cpp, driven = measure(engines, given.seconds, given.rounds)
        ratios.append(ratio(in_c, in_cpp))
        cells = []
        for pair in (in_c, in_cpp), (in_python, driven):
            cells += [f"{statistics.median(side):13,.0f}" for side in pair]
            cells.append(f"{ratio(*pair):12.2f}×")
        print(f"{name:14}", *cells, flush=True)
    mean = statistics.geometric_mean(ratios)
    verdict = "met" if mean >= TARGET and min(ratios) > 1 else "NOT met"
    print(f"native: geometric mean {mean:.2f}×, least {min(ratios):.2f}×")
    print(f"the target of {TARGET}×, and ahead on every game, is {verdict}")


if __name__ == "__main__":
    main()
