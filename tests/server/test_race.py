"""The quicker hand wins the card, and not the quicker connection."""

import json
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

import tabletop
from support import server_games
from support.server_games import written
from support.servers import Client, served
from support.slow_proxy import slow_line
from tabletop.server.connection import HEAD_START, WINDOW

ROUNDS = 5


@pytest.fixture
def track(tmp_path):
    with served(tmp_path, written(tmp_path, server_games.RACE), interval=0.3) as site:
        yield site


def race(person, takes, claims, rounds):
    """Hit after `takes` seconds in every round. Gives each round's result and start."""
    results = []
    while len(results) < rounds:
        message = person.until("view")
        if message["moves"] and message["turn"] == len(results):
            seen = time.monotonic()
            time.sleep(takes)
            person.move(reaction_ms=claims)
            if not (won := person.until("done", "refused")["type"] == "done"):
                assert "got there first" in person.last["refused"]["reason"]
                assert person.play(-1)["type"] == "done"
            results.append((won, seen))
    return results


def contest(site, near_hand, far_hand, *, up, down, rounds=ROUNDS, stalls=0):
    """Whether the far player won each round, and how much later they saw it."""
    near, seated = site.gather("small")
    seated.socket.close()
    with slow_line(site.port, up=up, down=down) as port, ThreadPoolExecutor() as pool:
        far = Client(port, seated.table, seated.token)
        site.clients.append(far)
        for _ in range(3):
            word = far.until("ping")["word"]
            time.sleep(stalls)
            far.send(type="pong", word=word)
        near.send(type="deal")
        hands = [
            pool.submit(race, *hand, rounds) for hand in [(near, *near_hand), (far, *far_hand)]
        ]
        pairs = list(zip(*(hand.result() for hand in hands), strict=True))
    assert all(ours[0] != theirs[0] for ours, theirs in pairs)
    return [theirs[0] for _, theirs in pairs], [theirs[1] - ours[1] for ours, theirs in pairs]


@pytest.mark.parametrize(("up", "down"), [(0.075, 0.075), (0.15, 0), (0, 0.15), (0.15, 0.15)])
def test_a_far_player_who_reacts_50_ms_sooner_wins(track, up, down):
    won, _ = contest(track, (0.25, 250), (0.2, 200), up=up, down=down)
    assert sum(won) >= ROUNDS - 1  # a busy machine can add a delay of its own


def test_a_far_player_who_reacts_50_ms_later_loses(track):
    won, _ = contest(track, (0.2, 200), (0.25, 250), up=0.075, down=0.075)
    assert sum(won) <= 1


def test_without_its_reaction_time_the_far_hit_comes_second(track):
    won, _ = contest(track, (0.25, None), (0.2, None), up=0.15, down=0.15, rounds=3)
    assert sum(won) <= 1


def test_a_liar_gains_no_more_than_the_bound(track):
    # Slow answers to pings earn the whole head start, and the claim is of no time at all.
    slower = 0.1 + WINDOW + HEAD_START + 0.05
    won, _ = contest(track, (0.1, 100), (slower, 0), up=0, down=0, rounds=3, stalls=0.4)
    assert sum(won) <= 1


def test_a_far_player_is_sent_the_round_first(track):
    _, later = contest(track, (0, 0), (0.05, 50), up=0.12, down=0.12)
    assert sorted(map(abs, later))[ROUNDS // 2] < 0.06


def test_the_rest_between_rounds_tells_nothing_of_the_next_card(track):
    ann, bob = track.deal("small")
    ann.move(reaction_ms=10)
    bob.move(-1)
    interval = ann.until("interval")
    assert "You were right" in [entry["text"] for entry in interval["log"]]
    early = len(ann.heard)
    while ann.last["view"]["turn"] == 0:
        ann.until("view")
    (card,) = [face["name"] for face in ann.last["view"]["faces"].values()]
    assert json.dumps(card) not in "".join(ann.heard[:early])


def test_a_hit_before_the_round_opens_is_refused(tmp_path):
    with served(tmp_path, written(tmp_path, server_games.RACE), interval=30) as site:
        ann, _ = site.gather("small")
        ann.send(type="deal")
        ann.until("interval")
        key = tabletop.load(tmp_path / "small.yaml").start().moves(0)[0].key
        ann.send(type="move", turn=0, key=key, reaction_ms=0)
        assert "too early" in ann.until("refused", "done")["reason"]
        assert "view" not in site.visit(ann.table).catch_up().last


def test_the_clock_passes_for_those_who_wait_but_not_at_an_empty_table(tmp_path):
    path = written(tmp_path, server_games.RACE.replace("seconds: 30", "seconds: 1"))
    with served(tmp_path, path) as site:
        ann, bob = site.deal("small")
        while ann.last["view"]["turn"] == 0:
            ann.until("view")
        onlooker = site.visit(ann.table)
        for person in (ann, bob):
            person.socket.close()
        while any(occupant["here"] for occupant in onlooker.until("seats")["seats"]):
            pass
        time.sleep(HEAD_START)
        before = onlooker.catch_up().view
        time.sleep(1.5)
        assert onlooker.catch_up().view == before
        assert site.visit(ann.table, ann.token).until("view")["view"]["zones"] == before["zones"]
