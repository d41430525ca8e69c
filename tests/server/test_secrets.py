"""A page is sent what its seat may know, and nothing that depends on the rest."""

import json
import random
from collections import Counter

import pytest

import tabletop
from support import server_games
from support.server_games import written
from support.servers import served

SEED = 987654321987


def wire(person):
    """All that was sent, less what is random or a time."""
    messages = [json.loads(text) for text in person.heard]
    return [json.dumps(m | {"clock": None}) for m in messages if m["type"] != "ping"]


def twins(game, players, moves, viewer):
    """A game's record, and another with two cards swapped that the viewer never saw."""
    state, rng = game.start(players, SEED), random.Random(1)
    sights = [state.view(viewer)]
    for _ in range(moves):
        state.play(seat := state.waiting[0], rng.choice(state.moves(seat)))
        sights.append(state.view(viewer))
    record, seen = state.record(), json.dumps([sights, state.log(viewer)])
    dealt = [at for at, card in enumerate(record["chance"]) if isinstance(card, list)]
    unseen = [at for at in dealt if f'"{record["chance"][at][0]}"' not in seen]
    for _ in range(200):
        a, b = rng.sample(unseen, 2)
        twin = record | {"chance": record["chance"][:]}
        twin["chance"][a], twin["chance"][b] = record["chance"][b], record["chance"][a]
        try:
            other = tabletop.replay(twin)
        except tabletop.RecordError:
            continue  # the same moves are not open with the cards swapped
        if other.view("all") != state.view("all") and other.log(viewer) == state.log(viewer):
            return record, twin
    raise AssertionError("no two hidden cards can be swapped")


def overheard(site, name, record, viewer, monkeypatch):
    """Play a record through the server, and return what the viewer was sent."""

    def rigged(game, players, seed, names):
        cards = {game.ruleset.card_keys[n]: n for n in range(game.ruleset.symbols.card_count)}
        script = [cards[tuple(c)] if isinstance(c, list) else ~c for c in record["chance"]]
        return game.begin(tuple(names), record["start"], script)

    with monkeypatch.context() as patch:
        patch.setattr(tabletop.Game, "start", rigged)
        people = site.deal(name, ["human"] * (len(record["names"]) - 1))
    listener = site.visit(people[0].table) if viewer is None else people[viewer]
    listener.catch_up()
    made = Counter()
    for seat, key in record["moves"]:
        person, made[seat] = people[seat].catch_up(), made[seat] + 1
        if person.last["view"]["turn"] >= made[seat]:
            continue  # it was forced
        if person is listener and not person.last["view"].get("clock"):
            person.send(type="pick", turn=made[seat] - 1, key=key)
            if person.until("gesture", "done")["type"] == "done":
                continue
        assert person.play([move["key"] for move in person.moves].index(key))["type"] == "done"
    secrets = [str(SEED), *(person.token for person in people if person is not listener)]
    listener.catch_up()
    assert not [secret for secret in secrets if secret in "".join(listener.heard)]
    return [text.replace(listener.token or "\0", "") for text in wire(listener)]


@pytest.mark.parametrize("viewer", [1, None])
@pytest.mark.parametrize(
    ("name", "players", "moves"),
    [("draft", 3, 20), ("hearts", 4, 21), ("cribbage", 2, 15), ("whispers", 4, 1)],
)
def test_swapping_unseen_cards_changes_no_message(site, monkeypatch, name, players, moves, viewer):
    records = twins(tabletop.load(name), players, moves, viewer)
    first, second = (overheard(site, name, record, viewer, monkeypatch) for record in records)
    assert first == second and len(first) > 3


@pytest.mark.parametrize("viewer", [1, None])
def test_grids_families_and_attachments_tell_of_no_unseen_card(tmp_path, monkeypatch, viewer):
    path = written(tmp_path, server_games.PLACES)
    records = twins(tabletop.load(path), 2, 4, viewer)
    with served(tmp_path, path) as site:
        first, second = (overheard(site, "small", one, viewer, monkeypatch) for one in records)
    assert first == second
    assert all(f'"{key}":' in first[-1] for key in ("grid", "family", "host", "held_by"))


def test_a_hidden_roll_changes_only_its_owners_messages(site, monkeypatch):
    state = tabletop.load("liars-dice").start(2, SEED)
    state.play(seat := state.waiting[0], state.moves(seat)[0])
    record = state.record()
    roll, *rest = record["chance"]  # of the first player's first die
    twin = record | {"chance": [2 if roll == 1 else 1, *rest]}

    def differs(viewer):
        first, second = (
            overheard(site, "liars-dice", one, viewer, monkeypatch) for one in (record, twin)
        )
        return first != second

    assert [differs(viewer) for viewer in (0, 1, None)] == [True, False, False]


def test_the_swap_test_catches_a_leak(site, monkeypatch):
    honest = tabletop.State.view
    records = twins(tabletop.load("draft"), 3, 4, 1)
    monkeypatch.setattr(tabletop.State, "view", lambda state, seat: honest(state, "all"))
    first, second = (overheard(site, "draft", record, 1, monkeypatch) for record in records)
    assert first != second


def test_half_of_a_sealed_choice_sends_the_others_nothing(tmp_path):
    with served(tmp_path, written(tmp_path, server_games.SEALED)) as site:
        ann, bob = site.deal("small")
        others = [bob, site.visit(ann.table)]
        before = [wire(person.catch_up()) for person in others]
        assert ann.play()["type"] == "done"
        assert [wire(person.catch_up()) for person in others] == before
        assert site.visit(bob.table, bob.token).until("view") == bob.last["view"]


def test_a_mistake_in_play_is_shown_only_to_the_owner(tmp_path):
    with served(tmp_path, written(tmp_path, server_games.BROKEN)) as site:
        ann, bob = site.deal("small")
        reasons = [ann.play()["reason"], bob.until("closed")["reason"]]
        assert all("rules have a mistake" in text and "Card 7" not in text for text in reasons)
        assert "Card 7" in str(site.reports[0])
        assert site.visit(ann.table, ann.token).until("view")["view"] == ann.view


def test_a_memory_game_has_no_history_to_look_things_up_in(site):
    (ann,) = site.deal("inside-out-memory", ["random"], options={"show_seconds": 1})
    while not any(move["target"] for move in ann.moves):
        ann.until("view")
    again = site.visit(ann.table, ann.token).until("view")
    in_sight = {
        c["face"] for zone in again["view"]["zones"] for c in zone["cards"] if c and "face" in c
    }
    assert set(again["faces"]) == in_sight
    assert not [item for entry in again["log"] for item in entry.get("cards", ()) if item["name"]]
    assert site.http.get(f"api/tables/{ann.table}/replay").status_code == 403
