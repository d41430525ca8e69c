"""The secrecy property: games in which a seat was told the same things are the same to that seat.

Many games of one ruleset are played, and their moments are grouped by all that a seat was told up
to then: its views, logs and lists of moves, with repeats dropped, and its own moves. Whatever is
then worked out for the seat must not differ within a group. A view or a log that itself says too
much only splits a group, so that needs tests of its own.
"""

import json
import os
import random
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from functools import partial
from unittest import mock

import tabletop
from support.secret_rules import plugins_for
from tabletop.research.observations import Observations

try:
    from tabletop import Match
    from tabletop.bots import trained_bots as hints
except ImportError:  # where they were in the first release, on which this check must run too
    from tabletop.bots import searching as hints
    from tabletop.match import Match

BOTS = ("search:iterations=12", "greedy", "normal")
LEARNERS = ("trained", "expert:iterations=12")  # in Python they only search, as the others do
MOST_MOVES = 200  # far more than any of the games has


@dataclass(frozen=True)
class Effort:
    """How hard to look at one ruleset."""

    deals: int = 120  # dealt, to find some that look alike
    games: int = 12  # played for each seat
    pairs: int = 24  # whose tensors, worlds and undo are compared
    thinking: int = 2  # of those, the pairs that bots and the hint think about
    backends: tuple[str, ...] = ("python",)


@dataclass(frozen=True)
class Moment:
    """A point in a game, and how to come back to it."""

    state: tabletop.State
    seed: int
    moves: tuple[tuple[int, str], ...]
    secrets: str  # the whole table, at the deal and now

    def __str__(self):
        return f"start(seed={self.seed}), then (seat, key) {list(self.moves)}"


@dataclass
class Verdict:
    """The first failure of each kind, and how many comparisons of each kind were made."""

    rules: str
    failures: dict[str, str] = field(default_factory=dict)
    compared: Counter = field(default_factory=Counter)

    def fail(self, kind, seat, moments, detail):
        games = (f"  game: {moment}" for moment in moments)
        self.failures.setdefault(kind, "\n".join([f"{kind}, for seat {seat}", *games, detail]))

    def require_same(self, kind, seat, moments, first, second):
        self.compared[kind] += 1
        if first != second:
            self.fail(kind, seat, moments, f"  {difference(first, second)}")

    def __str__(self):
        return "\n".join([self.rules, *self.failures.values()])


def difference(first, second, path=""):
    """Where two pieces of plain data first differ."""
    if isinstance(first, dict) and isinstance(second, dict) and first.keys() == second.keys():
        key = next(key for key in first if first[key] != second[key])
        zone = f"({first['title']})" if "title" in first else ""
        return difference(first[key], second[key], f"{path}{zone}.{key}")
    if isinstance(first, list) and isinstance(second, list) and len(first) == len(second):
        at = next(at for at, item in enumerate(first) if item != second[at])
        return difference(first[at], second[at], f"{path}[{at}]")
    return f"{path or 'it'} is {first!r:.400} against {second!r:.400}"


def judge(path, effort=None):
    """Hold a ruleset to the property. One that fails in real play raises `PlayError`."""
    verdict, effort = Verdict(path.read_text("utf-8")), effort or Effort()
    game = tabletop.load(path, plugins=plugins_for(verdict.rules))
    pairs = _pairs(_groups(game, effort), effort.pairs)
    tensors = Observations(game, game.players[0])
    for number, (seat, pair) in enumerate(pairs):
        verdict.require_same(
            "tensor", seat, pair, *(tensors.of(m.state, seat).tolist() for m in pair)
        )
        _compare_worlds(verdict, seat, pair, seed=number)
        if pair[0].state.moves(seat) and hasattr(hints, "TrainedBot"):
            verdict.require_same("glimpses", seat, pair, *(_glimpses(m.state, seat) for m in pair))
        if pair[0].state.moves(seat):
            _compare_undo(verdict, seat, pair, seed=number)
        if hasattr(Match, "reseat"):
            _compare_tables(verdict, seat, pair, seed=number)
    choices = [(seat, pair) for seat, pair in pairs if len(pair[0].state.moves(seat)) > 1]
    # A bot that cheats gives itself away where the best move differs between the two games.
    choices.sort(key=lambda choice: len({_best_move(m.state, choice[0]) for m in choice[1]}) == 1)
    for number, (seat, pair) in enumerate(choices[: effort.thinking]):
        _compare_bots(verdict, seat, pair, number, effort.backends)
    if "native" in effort.backends and hasattr(hints, "TrainedBot"):
        _compare_learners(verdict, game, choices)
    return verdict


def told(state, seat):
    """All that a seat can be shown now."""
    moves = [[m.key, m.label, m.kind, m.value, m.target] for m in state.moves(seat)]
    return {"view": state.view(seat), "log": state.log(seat), "moves": moves}


# Finding games that look alike


def _groups(game, effort):
    """The moments of many games, by seat and by all that the seat had been told."""
    groups, players = defaultdict(list), game.players[0]
    deals = [game.start(players, seed=seed) for seed in range(effort.deals)]
    for seat in range(players):
        for seed in _alike_deals(deals, seat)[: effort.games]:
            for history, moment in _play(deals[seed].copy(), seed, seat):
                groups[seat, history].append(moment)
    return groups


def _alike_deals(deals, seat):
    """Seeds, from those of the commonest deal as this seat sees it to those of the rarest."""
    alike = defaultdict(list)
    for seed, state in enumerate(deals):
        alike[json.dumps(state.view(seat))].append(seed)
    return [seed for seeds in sorted(alike.values(), key=len, reverse=True) for seed in seeds]


def _play(state, seed, seat):
    """Each moment of one game, after all that the seat had been told by then."""
    own, dealt = random.Random(seed), json.dumps(state.view("all"))
    history, moves, latest = (), (), None
    for number in range(MOST_MOVES):
        if (now := json.dumps(told(state, seat))) != latest:
            history, latest = (*history, now), now
        yield history, Moment(state.copy(), seed, moves, dealt + json.dumps(state.view("all")))
        if state.over:
            return
        # All games lean to one script, or few would stay alike for long. What others do with
        # their cards strays from it most, since that is where secrets come from.
        script = random.Random(number)
        mover = script.choice(state.waiting)
        open_moves = state.moves(mover)
        straying = 0 if mover == seat else 0.6 if open_moves[0].kind == "card" else 0.15
        move = (own if own.random() < straying else script).choice(open_moves)
        state.play(mover, move)
        moves += ((mover, move.key),)
        history += (move.key,) if mover == seat else ()
    raise AssertionError(f"game {seed} did not end")


def _pairs(groups, most):
    """Pairs of moments that differ only in secret, taken from each group in turn."""
    ranked, rng = [], random.Random(0)
    for (seat, _), moments in groups.items():
        first, *others = {(m.secrets, m.moves): m for m in moments}.values()
        rng.shuffle(others)
        ranked += ((rank, rng.random(), seat, (first, other)) for rank, other in enumerate(others))
    ranked.sort(key=lambda entry: entry[:2])
    return [(seat, pair) for _, _, seat, pair in ranked[:most]]


# What must not differ


def _compare_worlds(verdict, seat, pair, seed):
    tables, courses = [], []
    for moment in pair:
        try:
            world = moment.state.resample(seat, seed)
            seen, real = told(world, seat), told(moment.state, seat)
            if seen != real:
                detail = f"  resample seed {seed}: {difference(seen, real)} in the real game"
                verdict.fail("world disagrees with what was told", seat, [moment], detail)
            tables.append({str(v): world.view(v) for v in ("all", *range(world.players))})
            courses.append(_play_on(world, seed))
        except Exception as error:  # a crash is one more kind of failure to count
            verdict.fail("world fails", seat, [moment], f"  resample seed {seed}: {error!r:.600}")
            return
    named = f"resample seed {seed}"
    verdict.require_same("world", seat, pair, *({named: table} for table in tables))
    if tables[0] == tables[1]:
        verdict.require_same("world played on", seat, pair, *({named: c} for c in courses))


def _play_on(world, seed):
    rng, course, start = random.Random(seed), [], len(world.log(None))
    while not world.over:
        assert len(course) < MOST_MOVES, "it does not end"
        seat = rng.choice(world.waiting)
        moves = world.moves(seat)
        course.append([seat, [move.label for move in moves]])
        world.play(seat, rng.choice(moves))
    return {"moves": course, "log": world.log(None, start), "end": world.view("all")}


def _glimpses(state, seat):
    """All that `expert` is given beside its worlds."""
    from tabletop.engine.game import referee_of

    if (imagination := referee_of(state.copy()).imagination(seat)).lost:
        return None
    past = [[one.outline.belief, *one[1:]] for one in imagination.glimpses()]
    return {"common": imagination.common_belief(), "past": past}


def _compare_undo(verdict, seat, pair, seed):
    key, results, allowed = random.Random(seed).choice(pair[0].state.moves(seat)).key, [], []
    for moment in pair:
        seats = ["human" if s == seat else "random" for s in range(moment.state.players)]
        match = Match(moment.state.copy(), seats, clock=lambda: 0.0)
        match.submit(seat, key)
        results.append(told(match.state, seat))
        try:
            allowed.append(match.can_undo(seat))
        except Exception as error:
            verdict.fail("undo fails", seat, [moment], f"  after {key}: {error!r:.600}")
            return
    named = f"can_undo after {key}"
    if results[0] == results[1]:
        verdict.require_same("undo", seat, pair, *({named: can} for can in allowed))
    else:  # the move showed the seat which of the two games it is in
        verdict.require_same("undo after news", seat, pair, {named: allowed}, {named: [False] * 2})


def _compare_tables(verdict, seat, pair, seed):
    from support import at_a_table  # which the first release could not import

    game, players = pair[0].state.game, pair[0].state.players
    shown = [at_a_table.followed(game.start(players, m.seed), m.moves, seat) for m in pair]
    verdict.require_same("table", seat, pair, *shown)
    if moves := pair[0].state.moves(seat):
        key = random.Random(seed).choice(moves).key
        gestures = [at_a_table.gesture_from(m.state, seat, key) for m in pair]
        verdict.require_same("gesture", seat, pair, *({key: one} for one in gestures))
    skips = [set(at_a_table.skipped(m.state)) - {seat} for m in pair]
    verdict.compared["skipped"] += bool(skips[0] | skips[1])
    for other in skips[0] ^ skips[1]:  # fair only if the move itself then tells the games apart
        forced, free = pair if other in skips[0] else reversed(pair)
        result = _told_after(forced.state, other, forced.state.moves(other)[0], seat)
        if any(_told_after(free.state, other, m, seat) == result for m in free.state.moves(other)):
            verdict.fail("skipped prompt", seat, pair, f"  seat {other} is asked in only one")


def _told_after(state, mover, move, seat):
    state = state.copy()
    state.play(mover, move)
    return told(state, seat)


def _compare_bots(verdict, seat, pair, seed, backends):
    game = pair[0].state.game
    thinkers = {name.split(":")[0]: partial(_bot_move, game, name) for name in BOTS}
    for name, think in (thinkers | {"hint": small_hint}).items():
        found, named = [], f"the move for seed {seed}"
        for backend in backends:
            try:
                with mock.patch.dict(os.environ, TABLETOP_BACKEND=backend):
                    keys = [think(tabletop.Seat(m.state.copy(), seat), seed).key for m in pair]
            except Exception as error:
                verdict.fail("bot fails", seat, pair, f"  {name}, {backend}: {error!r:.600}")
                continue
            verdict.require_same(f"{name} on {backend}", seat, pair, *({named: k} for k in keys))
            found.append({f"{name}, {named}": keys})
        if len(found) == 2 and name in ("search", "greedy"):  # only C has a policy
            verdict.require_same("back ends", seat, pair, *found)


def _compare_learners(verdict, game, choices):
    """Their moves, and all their features: in imagined worlds, and at a whole table in C."""
    from support import learning  # which the first release could not import
    from tabletop.simulation.trained_games import hides_more

    alert = learning.alert(game, game.players[0])
    for seed, (seat, pair) in enumerate(choices):
        found = [learning.thoughts(alert, m.state.copy(), seat, seed) for m in pair]
        verdict.require_same("features", seat, pair, *found)
        for name in LEARNERS if seed < 4 else ():
            keys = [_bot_move(game, name, tabletop.Seat(m.state, seat), seed).key for m in pair]
            verdict.require_same(name.split(":")[0], seat, pair, *keys)
        if any(hides_more(moment.state, seat) for moment in pair):
            continue  # such a game is not played at a whole table
        found = []
        for moment in pair:
            state = game.start(moment.state.players, moment.seed)
            table = learning.Follower(alert, moment.seed)
            for mover, key in moment.moves:
                table.play(state, mover, key)
            found.append(table.features(seat))
        verdict.require_same("features at a whole table", seat, pair, *found)


def _best_move(state, seat):
    """The move that scores most at once, to someone who knows every secret."""

    def score_after(move):
        after = state.copy()
        after.play(seat, move)
        return after.scores[seat]

    return max(state.moves(seat), key=score_after).key


def _bot_move(game, name, seat, seed):
    return tabletop.make_bot(game, name, seed).choose(seat)


def small_hint(seat, seed, playouts=12):
    """The hint, with a count of playouts in place of its clock."""
    budget = type(getattr(hints.HINT, "budget", hints.HINT))(iterations=playouts)
    small = hints.HINT._replace(budget=budget) if hasattr(hints.HINT, "budget") else budget
    with mock.patch.object(hints, "HINT", small):
        return hints.hint(seat, seed)
