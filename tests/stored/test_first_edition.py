"""Games that the first release stored, in which it skipped questions that a new game asks.

That release made the files in edition-1, from charms.yaml. Never rewrite them.
"""

import gzip
import json
import pickle
from pathlib import Path

import pytest

import tabletop
from support.servers import play_out, served
from tabletop import saves

FOLDER = Path(__file__).with_name("edition-1")
RULES, PLUGINS = FOLDER / "charms.yaml", [FOLDER / "counting.py"]
SAVES = json.loads(gzip.decompress((FOLDER / "saves.json.gz").read_bytes()))


def position(state):
    hands = [zone["cards"] for zone in state.view("all")["zones"] if zone["name"] == "hand"]
    return {
        "waiting": state.waiting,
        "over": state.over,
        "scores": state.scores,
        "hands": [sorted(card["name"] for card in hand) for hand in hands],
        "moves": [sorted(move.label for move in state.moves(seat)) for seat in range(2)],
    }


def test_a_save_from_any_move_opens_to_its_position_and_is_saved_the_same():
    for kept in SAVES:
        save = saves.loads(kept["save"])
        state = save.state(PLUGINS)
        assert position(state) == kept["position"]
        assert saves.dumps(state, save.seats) == kept["save"]
        assert position(tabletop.replay(state.record(), PLUGINS)) == kept["position"]
        assert position(pickle.loads(pickle.dumps(state))) == kept["position"]


def test_a_new_game_of_the_same_files_asks_more_and_opens_again():
    old, game = saves.loads(SAVES[0]["save"]).state(PLUGINS), tabletop.load(RULES, plugins=PLUGINS)
    assert old.game.fingerprint == game.fingerprint  # so reports add them up, and art is found
    for seed in range(8):
        state = game.start(seed=seed)
        while not state.over:
            state.play(state.waiting[0], state.moves(state.waiting[0])[0])
        # Each player orders three cards twice, goes on and may boast; the first may boast again.
        assert len(state.record()["moves"]) == 2 * (2 * 2 + 1 + 1) + 1
        assert position(tabletop.replay(state.record(), PLUGINS)) == position(state)


def test_editions_do_not_share_compiled_code():
    record = tabletop.load("draft").start(seed=1).record()
    new = tabletop.replay(record).game
    del record["game"]["edition"]
    assert tabletop.replay(record).game.source_key != new.source_key


@pytest.mark.parametrize(
    ("edition", "message"),
    [(99, "from a newer Tabletop"), *((bad, "game.edition") for bad in (0, "2", None, True))],
)
def test_an_unknown_edition_is_refused(edition, message):
    record = tabletop.load("kuhn-poker").start(seed=1).record()
    record["game"]["edition"] = edition
    with pytest.raises(tabletop.RecordError, match=message):
        tabletop.replay(record)


def test_old_and_new_tables_of_one_game_share_a_server(tmp_path):
    database = gzip.decompress((FOLDER / "tables.sqlite.gz").read_bytes())
    (tmp_path / "tables.sqlite").write_bytes(database)
    seats, results = json.loads((FOLDER / "seats.json").read_text()), {}
    with served(tmp_path, RULES, plugins=PLUGINS) as site:
        people = [site.visit(seat["table"], seat["token"]) for seat in seats]
        for seat, person in zip(seats, people, strict=True):
            assert person.until("view")["turn"] == seat["turn"]
            assert bool(person.view["result"]) == seat["over"]
            assert sorted(move["label"] for move in person.moves) == seat["moves"]
        people += site.deal("charms")
        for pair in zip(people[::2], people[1::2], strict=True):
            play_out(pair)
            results[pair[0].table, pair[0].token] = pair[0].view["result"]
    with served(tmp_path, RULES, plugins=PLUGINS) as site:
        for seat, result in results.items():
            assert result and site.visit(*seat).until("view")["view"]["result"] == result
