"""Worlds in games of ordinary size, whose rules hold a secret across decisions."""

import random
from pathlib import Path

import pytest

import tabletop
from support.battery_checks import GAMES, load, step, told
from support.tiny_games import laid, names_in, pick, tiny
from tabletop import ir
from tabletop.backends.python.machine import Machine
from tabletop.checking.trial_games import try_out
from tabletop.engine import imagining
from tabletop.engine.game import referee_of
from tabletop.engine.knowledge import flat_rules, traced_effects, traced_expressions
from tabletop.engine.knowledge.tracking import Knowledge
from tabletop.match.replays import replay_steps

RULES = Path(__file__).with_name("held_secrets")
WAIT = "{choose: 1, from: 1-2}"


def game_of(name):
    return tabletop.load(RULES / f"{name}.yaml")


def after(game, moves, seed=1):
    state, chance = game.start(seed=seed), random.Random(seed)
    for _ in range(moves):
        step(state, chance)
    return state


def lost_seats(state):
    return [seat for seat in range(state.players) if referee_of(state).imagination(seat).lost]


def ranks(state, zone, owner):
    found = (z for z in state.view("all")["zones"] if (z["name"], z["owner"]) == (zone, owner))
    return [card["rank"] for card in next(found)["cards"]]


@pytest.mark.parametrize("name", GAMES)
def test_a_bundled_game_is_traced_as_it_is_played_and_needs_no_replay(name):
    game, chance = load(name), random.Random(0)
    state = game.start(game.players[:2][-1], seed=3)
    for _ in range(80):
        now, real = referee_of(state).history.trace().now, referee_of(state).machine
        traced = now.tracer.machine
        assert (traced.zones, traced.flags, traced.memory) == (real.zones, real.flags, real.memory)
        if state.over:
            break
        assert traced.stack == real.stack and not now.unsure
        step(state, chance)


@pytest.mark.parametrize(("source", "lost"), [("row", []), ("deck", [1])])
def test_a_card_that_all_saw_go_into_a_hand_still_has_its_price(tmp_path, source, lost):
    paid = f"[{{let: {{due: card.value}}}}, {WAIT}, {{add: {{n: due}}}}]"
    taking = (
        f"{{for_each: top({source}), as: card, do: [{{move: card, to: hand}}, {{do: {paid}}}]}}"
    )
    dealing = "{shuffle: deck}, {deal: 2, from: deck, to: hand}, {draw: 1, from: deck, to: row}"
    state = tiny(tmp_path, f"play: [{dealing}, {taking}]").start(2, seed=1)
    assert lost_seats(state) == lost


def test_the_tracer_knows_every_operation_and_effect_of_play():
    only_in_c = {"blend", "draw", "empty", "arrive", "watched"}
    only_in_scoring = {"score", "score_line"}
    only_in_questions = {"offered", "offer", "lacks", "score_item"}
    exempt = only_in_c | only_in_scoring | only_in_questions | {"and", "or", "select", "finish"}
    operations = {name for name, op in ir.OPERATIONS.items() if not op.evaluate} - exempt
    assert operations == traced_expressions.READINGS.keys()
    effects = ir.EFFECTS.keys() - exempt - set(flat_rules.IDLE)
    assert not [name for name in effects if not hasattr(traced_effects.Effects, name)]


@pytest.mark.parametrize(
    ("name", "moves"),
    [
        ("aces-counted-at-the-deal", 25),
        ("knock-if-low", 20),
        ("secret-points", 20),
        ("declared-totals", 15),
        ("lie-or-not", 24),
    ],
)
def test_a_world_agrees_replays_and_plays_on(name, moves):
    state = after(game_of(name), moves)
    for seat in range(state.players):
        world = state.resample(seat, 5)
        assert told(world, seat) == told(state, seat)
        assert world.view("all") != state.view("all")
        assert tabletop.replay(world.record()).view("all") == world.view("all")
        chance = random.Random(0)
        while not world.over:
            step(world, chance)


def test_a_count_made_at_the_deal_is_that_of_the_imagined_hand():
    state, counts = after(game_of("aces-counted-at-the-deal"), 9), set()
    assert lost_seats(state) == [1, 2, 3]
    for seed in range(8):
        world, chance = state.resample(1, seed), random.Random(0)
        aces = ranks(next(replay_steps(world.record())), "hand", 0).count("A")
        while not world.over:
            step(world, chance)
        assert sum(world.view("all")["variables"]["points"]) == aces
        counts.add(aces)
    assert len(counts) > 1


def test_a_value_held_for_too_long_to_replay_is_made_up_where_it_arose(monkeypatch):
    monkeypatch.setattr(imagining, "SHORT", 10)
    state = after(game_of("aces-counted-at-the-deal"), 40)
    totals = set()
    for seed in range(10):
        world, chance = state.resample(1, seed), random.Random(0)
        assert told(world, 1) == told(state, 1) and not world.record()["moves"]
        while not world.over:
            step(world, chance)
        totals.add(sum(world.view("all")["variables"]["points"]))
    assert len(totals) > 1 and totals <= {0, 1, 2, 3, 4}


def test_a_secret_of_one_turn_is_replayed_from_that_turn():
    state, chance = after(game_of("lie-or-not"), 100), random.Random(0)
    while not lost_seats(state):
        step(state, chance)
    assert 0 < len(state.resample(lost_seats(state)[0], 1).record()["moves"]) <= 4


def test_a_replay_reads_only_the_events_since_the_last_one(monkeypatch):
    state, chance, read = after(game_of("lie-or-not"), 100), random.Random(0), []
    while 0 not in lost_seats(state):
        step(state, chance)
    state.copy().resample(0, 1)
    while 0 in lost_seats(state):
        step(state, chance)
    while 0 not in lost_seats(state):
        step(state, chance)
    afresh, catch_up = tabletop.replay(state.record()).resample(0, 1), Knowledge.catch_up
    monkeypatch.setattr(
        Knowledge, "catch_up", lambda *args: read.extend(args[1]) or catch_up(*args)
    )
    assert state.copy().resample(0, 1).view("all") == afresh.view("all")
    assert 0 < len(read) < referee_of(state).history.count / 4


SECRETLY = "if: top(next_player.hand).value > 2"


@pytest.mark.parametrize(
    ("before", "then", "lost"),
    [
        (f"{{add: {{points: 1}}, {SECRETLY}}}", "{say: Next}", False),
        (f"{{add: {{points: 1}}, {SECRETLY}}}", f"{{add: {{points: 1}}, {SECRETLY}}}", True),
        ("{add: {points: 1}}", f"{{add: {{points: 1}}, {SECRETLY}}}", False),
        (f"{{set: {{points: 1}}, {SECRETLY}}}", "{set: {points: 0}}", False),
        (f"{{set: {{points: 1}}, {SECRETLY}}}", "{set: {points: 1}}", True),
    ],
)
def test_a_read_is_a_secret_only_between_writes_that_log_alike(before, then, lost, tmp_path):
    steps = f"[{before}, {{let: {{kept: points}}}}, {then}, {WAIT}, {{set: {{points: kept}}}}]"
    game = tiny(tmp_path, f"play: {steps}")
    for card in "red 1", "red 4":
        assert lost_seats(laid(game, hand={1: [card]})) == [0] * lost


@pytest.mark.parametrize(
    ("test", "otherwise", "lost"),
    [
        ("points == 1", f"[{{add: {{points: 1}}}}, {WAIT}]", True),
        ("points == 1", f"[{WAIT}, {{add: {{points: 1}}}}]", False),
        ("points == 1", "[{may: Go, do: {say: Gone}}, {add: {points: 1}}]", False),
        ("points == 1", "[{choose: 1, from: row}, {add: {points: 1}}]", True),  # it can be skipped
        ("n == 0", f"[{{add: {{points: 1}}}}, {WAIT}]", False),  # the read has no say in the way
    ],
)
def test_a_way_not_taken_counts_if_it_writes_before_it_asks(test, otherwise, lost, tmp_path):
    before = f"{{add: {{points: 1}}, {SECRETLY}}}, {{let: {{kept: points}}}}"
    fork = f"{{if: {test}, do: {WAIT}, else: {otherwise}}}"
    game = tiny(tmp_path, f"play: [{before}, {fork}, {{set: {{n: kept}}}}]")
    assert lost_seats(laid(game, hand={1: ["red 4"]})) == [0] * lost


def test_a_roll_in_plain_view_is_logged_even_if_it_changes_nothing_and_so_is_no_secret(tmp_path):
    turn = f"[{{roll: [0, 0], as: n}}, {{if: n == 0, do: {WAIT}}}]"
    state = tiny(tmp_path, f"play: [{{take_turns: clockwise, do: {turn}}}]").start(2, seed=1)
    assert [entry["text"] for entry in state.log(1)] == ["The n is now 0"]
    assert lost_seats(state) == []


def test_a_small_game_infers_from_what_was_said(tmp_path):
    steps = f'[{{say: "{{sum(next_player.hand.value)}}"}}, {WAIT}]'
    state = laid(tiny(tmp_path, f"play: {steps}"), hand={0: ["red 1"], 1: ["red 4", "blue 4"]})
    hands = {frozenset(names_in(state.resample(0, seed), "hand", 1)) for seed in range(10)}
    assert hands == {frozenset(["red 4", "blue 4"])}


def test_a_world_offers_the_moves_that_depend_on_hidden_cards(tmp_path, monkeypatch):
    monkeypatch.setattr(imagining, "FEW_CARDS", 0)
    steps = "[{choose: 1, from: 1-4, where: number in next_player.hand.value}]"
    state = laid(tiny(tmp_path, f"play: {steps}"), hand={1: ["red 2", "blue 3"]})
    assert all(state.resample(0, seed).moves(0) == state.moves(0) for seed in range(10))


def test_a_label_that_no_move_bears_tells_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(imagining, "FEW_CARDS", 0)
    unshown = '{choose: 1, from: won, label: "{top(next_player.hand).value}"}'
    game = tiny(tmp_path, f"play: [{{either: [{unshown}, {{option: Go}}]}}]")
    state = laid(game, hand={1: ["red 2"]})
    assert len({names_in(state.resample(0, seed), "hand", 1)[0][-1] for seed in range(20)}) > 1


def test_a_replay_from_a_position_has_a_record(tmp_path):
    steps = f"[{{let: {{total: sum(hand.value)}}}}, {WAIT}, {{set: {{points: total}}}}]"
    world = laid(tiny(tmp_path, f"play: {steps}"), hand={0: ["red 1"]}).resample(1, 2)
    pick(world, 1)
    assert tabletop.replay(world.record()).scores == world.scores


def test_a_game_that_rests_at_chance_is_replayed_too():
    state, chance = game_of("aces-counted-at-the-deal").start(chance=True), random.Random(0)
    while outcomes := state.outcomes():
        state.happen(chance.choice(outcomes))
    step(state, chance)
    world = state.resample(2, 0)
    assert told(world, 2) == told(state, 2) and ranks(world, "hand", 0) != ranks(state, "hand", 0)


def test_which_copy_was_picked_is_in_the_log(tmp_path):
    cards = "cards: [{name: Coin, color: red, value: 1, copies: 2}]"
    game = tiny(tmp_path, f"{cards}\nplay: [{{choose: 1, from: row, as: coin}}, {WAIT}]")
    for slot in (0, 1):
        state = laid(game, row=["Coin", "Coin"])
        state.play(0, state.moves(0)[slot])
        assert state.log(1)[-1]["which"][-1] == slot


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(imagining, "MOST_WORK", 100)
    monkeypatch.setattr(imagining, "SPARE_WORK", 100)


def test_a_secret_that_cannot_be_guessed_is_not_used(impatient):
    game = game_of("unguessable-code")
    state = game.start(seed=1)
    with pytest.raises(tabletop.PlayError) as raised:
        state.resample(0, 1)
    problem = raised.value.problem
    assert (problem.code, problem.span.line, raised.value.record) == ("unguessable", 9, None)
    bots = (tabletop.make_bot(game, "search", seed) for seed in range(8))
    assert {bot.choose(tabletop.Seat(state, 0)).value for bot in bots} == {1, 2}


def test_costly_rules_get_fewer_tries(tmp_path, monkeypatch):
    rules = (RULES / "unguessable-code.yaml").read_text("utf-8")
    costly = "play:\n  - {repeat: 20000, do: {add: {points: 0}}}\n"
    (tmp_path / "costly.yaml").write_text(rules.replace("play:\n", costly), "utf-8")
    state, runs, run = tabletop.load(tmp_path / "costly.yaml").start(seed=1), [], Machine.run
    monkeypatch.setattr(Machine, "run", lambda machine: runs.append(1) or run(machine))
    with pytest.raises(tabletop.PlayError):
        state.resample(0, 1)
    assert len(runs) < 40  # each costs 800 of some 15,000 tries


def test_check_warns_of_it_at_the_line(impatient):
    (warning,) = try_out(game_of("unguessable-code"), [2], 0).unguessable
    assert (warning.severity, warning.span.line) == ("warning", 9)
    assert not try_out(game_of("lie-or-not"), [3], 0, games=1).unguessable
