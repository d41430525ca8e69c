"""Random 2-player drafts a second in Python, in CPU time on one core.

One figure is through the public interface (`start`, `moves`, `play`), which also notes what logs
and records need. The other is the playouts that a search makes. The peer is OpenSpiel's Python loop
over its Hearts in the same run, compared by decisions a second, since it has no draft.
"""

import random
import time

import pyspiel

import tabletop

GAMES = 2000


def timed(play, games):
    """Games a second and decisions a second, the best of three."""
    runs = []
    for _ in range(3):
        start = time.process_time()
        decisions = sum(map(play, range(games)))
        runs.append((games / (seconds := time.process_time() - start), decisions / seconds))
    return max(runs)


def main():
    game, peer, chance = tabletop.load("draft"), pyspiel.load_game("hearts"), random.Random(1)

    def through_the_interface(seed):
        state, decisions = game.start(2, seed), 0
        while not state.over:
            seat = state.waiting[0]
            state.play(seat, chance.choice(state.moves(seat)))
            decisions += 1
        return decisions

    def playout(seed):
        machine = game.code(2).laid_out.copy()
        machine.state = seed
        machine.run()
        machine.play_out()
        return machine.moves

    def openspiel(seed):
        state = peer.new_initial_state()
        while not state.is_terminal():
            state.apply_action(chance.choice(state.legal_actions()))
        return state.move_number()

    theirs = timed(openspiel, GAMES)[1]
    for name, play in (("public interface", through_the_interface), ("playouts", playout)):
        games, decisions = timed(play, GAMES)
        print(f"{name}: {games:,.0f} games/s; {decisions / theirs:.2f} × OpenSpiel's decisions/s")


if __name__ == "__main__":
    main()
