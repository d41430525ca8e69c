"""Setting a table, sitting at it, playing, and what is left afterwards."""

import json
import time

import pytest

from support import server_games
from support.server_games import written
from support.servers import play_out, served
from tabletop.match import saves
from tabletop.server.catalog import CatalogEntry


def names(person):
    return [occupant["name"] for occupant in person.catch_up().last["seats"]["seats"]]


def test_friends_join_by_link_and_bots_fill_the_rest(site):
    ann = site.visit(**site.ask_for_table("draft", ["human", "human", "random"]).json())
    bob = site.visit(ann.table).sit("ann")
    assert names(ann) == ["Ann", "ann 2", "", "Random bot"]
    bob.send(type="deal", bot="random")
    assert bob.until("view")["view"]["seat"] == 1
    assert names(ann) == ["Ann", "ann 2", "Random bot 2", "Random bot"]
    late = site.visit(ann.table)
    late.send(type="sit", name="Cy")
    assert late.until("refused")["reason"] == "every seat is taken"


def test_the_chosen_cards_and_options_are_played_with(site):
    sets = site.http.get("api/games/draft").json()["card_sets"]
    assert sets == ["The game's own", "expansion", "small"]
    ann, _ = site.deal("draft", cards="small", options={"adjacency": "row"})
    assert ann.last["game"]["game"]["options"][0]["value"] == "row"
    assert sum(len(zone["cards"]) for zone in ann.view["zones"]) < 60


@pytest.mark.parametrize(
    ("wish", "status", "reason"),
    [
        ({"game": "../rulesets/draft.yaml"}, 404, "no such game"),
        ({"cards": "cards/base.yaml"}, 400, "choose cards from"),
        ({"options": {"adjacency": "diagonal"}}, 400, "one of: sequence, row"),
        ({"options": {"adjacency": ["row"]}}, 400, "an option is a word"),
        ({"options": {"colour": 1}}, 400, 'no option "colour"'),
        ({"others": []}, 400, "is for 2, 3, 4, 5, 6 players"),
        ({"others": ["search:seconds=1000"]}, 400, "choose a bot from"),
        ({"others": [{}]}, 400, "choose a bot from"),
        ({"name": " \u200b "}, 400, "give a name"),
        ({"name": "x" * 25}, 400, "1 to 24 characters"),
        ({"name": 7}, 400, '"name" must be text'),
        ({"name": "x" * 5000}, 413, "at most 4096 bytes"),
    ],
)
def test_a_bad_wish_is_refused_with_its_reason(site, wish, status, reason):
    answer = site.ask_for_table(**{"game": "draft", **wish})
    assert (answer.status_code, reason in answer.json()["reason"]) == (status, True), answer.text


def test_a_stale_repeated_or_foreign_move_changes_nothing(site):
    people = site.deal("draft")
    mover, other = sorted(people, key=lambda person: not person.moves)
    first = {"type": "move", "turn": 0, "key": mover.moves[0]["key"]}
    assert mover.play() == {"type": "done", "turn": 0}
    before = mover.catch_up().last["view"]
    assert first["key"] in [move["key"] for move in mover.moves]  # so only its turn tells it apart
    for sender, message, reason in [
        (mover, first, "moved on"),
        (mover, first | {"turn": 1, "key": "nonsense"}, "not open"),
        (other, first, "'s move"),
        (site.visit(mover.table), first, "watching"),
        (site.visit(mover.table, "not a token"), first, "watching"),
    ]:
        sender.send(**message)
        assert reason in sender.until("refused", "done")["reason"]
    assert mover.catch_up().last["view"] is before


@pytest.mark.parametrize(
    "text",
    ["", "[]", "{", "[" * 4000, b"\xff", '{"type": 1}', '{"type": "undo"}', '{"type": "move"}',
     '{"type": "move", "turn": true, "key": ""}', '{"type": "sit", "name": "\\ud800"}',
     '{"type": "move", "turn": 0, "key": "", "reaction_ms": NaN}', '{"type": "rematch"}',
     '{"type": "deal"}'],
    ids=lambda text: ascii(text[:30]),
)  # fmt: skip
def test_nonsense_is_refused_and_the_table_goes_on(site, text):
    people = site.deal("draft")
    people[0].socket.send(text)
    assert people[0].until("refused", "closed")["type"] == "refused"
    assert next(person for person in people if person.moves).play()["type"] == "done"
    assert not site.reports


def test_a_token_leads_back_to_the_seat_with_the_whole_log(site):
    ann, bob = site.deal("draft")
    play_out([ann, bob], 5)
    bob.socket.close()
    while ann.until("seats")["seats"][1]["here"]:
        pass
    again = site.visit(bob.table, bob.token).until("view")
    told = [entry for text in bob.heard for entry in json.loads(text).get("log", ())]
    assert (again["view"], again["moves"], again["log"]) == (bob.view, bob.moves, told)


def test_a_finished_game_is_saved_replayed_and_played_again(site):
    ann, bob = site.deal("draft", ["human", "random"])
    path = f"api/tables/{ann.table}"
    assert [site.http.get(f"{path}/{part}").status_code for part in ("save", "replay")] == [403] * 2
    play_out([ann, bob])
    scores = ann.view["result"]["scores"]
    assert [row["total"] for row in ann.last["view"]["sheet"]] == scores

    save = saves.loads(site.http.get(f"{path}/save").content)
    assert (save.state().scores, save.seats) == (scores, ("human", "human", "random"))
    assert saves.read_save(site.registry.context.settings.games / f"{ann.table}.json") == save
    frames = site.http.get(f"{path}/replay?seat=1").json()["frames"]
    assert len(frames) == len(save.record["moves"]) + 1 and frames[-1]["view"] == bob.view
    assert site.http.get(f"{path}/replay?seat=1&start=7").json()["frames"] == frames[7:]
    assert site.http.get(f"{path}/replay?seat=9").status_code == 400

    for person in (ann, bob):
        person.send(type="rematch")
    (next_table,) = {person.catch_up().last["seats"]["rematch"] for person in (ann, bob)}
    seats = site.visit(next_table, bob.token).until("seats")
    assert (seats["seat"], seats["dealt"]) == (1, False)


def test_edits_reach_new_tables_and_running_ones_keep_their_rules(tmp_path):
    path = written(tmp_path, server_games.ONE_CARD)
    with served(tmp_path, path) as site:
        old, _ = site.deal("small")
        written(tmp_path, server_games.ONE_CARD.replace("from: hand", "from: hnad"))
        refusal = site.ask_for_table("small").json()["reason"]
        assert 'did you mean "hand"' in refusal and str(tmp_path) not in refusal
        written(tmp_path, server_games.ONE_CARD.replace("draw: 3", "draw: 5"))
        new, _ = site.deal("small")
    with served(tmp_path, path) as site:
        hands = [len(site.visit(p.table, p.token).until("view")["moves"]) for p in (old, new)]
    assert hands == [3, 5]


def test_a_card_shows_its_art_but_no_file_outside_its_folder(tmp_path):
    (folder := tmp_path / "game").mkdir()
    for path in (folder / "fox.png", tmp_path / "private.png"):
        path.write_bytes(path.name.encode())
    cards = folder / "cards.yaml"
    cards.write_text(
        "tabletop: 1\ncards:\n  - {name: Owl, value: 1, copies: 6, art: ../private.png}\n"
        "  - {name: Fox, value: 2, copies: 6, art: fox.png}\n"
    )
    with served(
        tmp_path, CatalogEntry(str(written(folder, server_games.ONE_CARD)), [str(cards)])
    ) as site:
        owl, fox = site.http.get("api/games/small").json()["samples"].values()
        assert (owl["art"], site.http.get(fox["art"]).content) == (None, b"fox.png")


_SLOW_BOT = """
import pathlib, time, tabletop
TABLETOP_API = 1

class Slow(tabletop.Bot):
    def __init__(self, seed):
        pass

    def choose(self, seat):
        here = pathlib.Path(__file__).parent
        (here / "thinking").touch()
        end = time.monotonic() + 50
        while not (here / "enough").exists() and time.monotonic() < end:
            time.sleep(0.01)
        return seat.moves()[0]

@tabletop.hookimpl
def tabletop_bots():
    return [tabletop.BotKind("slow", Slow, "Thinks until it is told to stop.")]
"""


def test_a_thinking_bot_holds_up_no_other_table(tmp_path):
    (plugin := tmp_path / "slow.py").write_text(_SLOW_BOT)
    with served(tmp_path, written(tmp_path, server_games.ONE_CARD), plugins=[plugin]) as site:
        (waiting,) = site.deal("small", ["slow"])
        waiting.play()
        for _ in range(600):
            if not (tmp_path / "thinking").exists():
                time.sleep(0.1)
        (busy,) = site.deal("small", ["random"])
        play_out([busy])
        assert busy.view["result"] and not waiting.catch_up().view["result"]
        (tmp_path / "enough").touch()
        assert waiting.until("view")["view"]["result"]
