"""Seats that change hands, and picks that are not yet moves."""

import pytest

from support import server_games
from support.server_games import written
from support.servers import play_out, served


@pytest.fixture
def small(tmp_path):
    with served(tmp_path, written(tmp_path, server_games.ONE_CARD), "beacons", away=0) as site:
        yield site


def leave(person, witness):
    seat = person.catch_up().last["seats"]["seat"]
    person.socket.close()
    while witness.catch_up().last["seats"]["seats"][seat]["here"]:
        pass


def answer(person, **message):
    """The reason for a refusal, or None."""
    person.catch_up().last.pop("refused")
    person.send(**message)
    person.send(type="ping")
    person.until("ping")
    return person.last.get("refused", {}).get("reason")


def hand_of(person, seat):
    zone = next(z for z in person.view["zones"] if (z["name"], z["owner"]) == ("hand", seat))
    return [card.get("face") for card in zone["cards"]]


def test_only_a_player_can_give_a_seat_away_and_only_an_absent_one(small):
    ann, bob = small.deal("small")
    assert "cannot be given away" in answer(ann, type="vacate", seat=1, to="human")
    assert "no such seat" in answer(ann, type="vacate", seat=-1, to="random")
    leave(bob, ann)
    assert "only a player" in answer(small.visit(ann.table), type="vacate", seat=1, to="human")
    assert "taken" in answer(small.visit(ann.table), type="sit", name="Eve")
    assert answer(ann, type="vacate", seat=1, to="random") is None
    play_out([ann])
    assert ann.view["result"]


def test_a_short_absence_loses_no_seat(tmp_path):
    with served(tmp_path, written(tmp_path, server_games.ONE_CARD), away=600) as site:
        ann, bob = site.deal("small")
        leave(bob, ann)
        assert "cannot be given away" in answer(ann, type="vacate", seat=1, to="random")


def friend_in(site, host, seat):
    assert answer(host, type="vacate", seat=seat, to="human") is None
    friend = site.visit(host.table, site.visit(host.table).sit("Cy").token)
    friend.until("view")
    return friend


def test_a_friend_plays_until_the_owner_comes_back_even_after_a_restart(tmp_path):
    path = written(tmp_path, server_games.ONE_CARD)
    with served(tmp_path, path, away=0) as site:
        ann, bob = site.deal("small")
        cards = hand_of(bob, 1)
        leave(bob, ann)
        cy = friend_in(site, ann, 1)
        assert hand_of(cy, 1) == cards and not any(hand_of(cy, 0))
        assert not [entry for entry in cy.last["view"]["log"] if "Card" in entry["text"]]
    with served(tmp_path, path) as site:
        cy = site.visit(cy.table, cy.token)
        assert cy.until("view")["view"]["seat"] == 1
        bob = site.visit(bob.table, bob.token)
        assert bob.until("view")["view"]["seat"] == 1
        assert cy.until("closed")["reason"] == "Bob has come back"
        assert site.visit(cy.table, cy.token).until("view")["view"]["seat"] is None


def test_a_seat_that_sees_others_cards_can_go_only_to_a_bot(small):
    ann, bob = small.deal("beacons")
    leave(bob, ann)
    assert "only a bot" in answer(ann, type="vacate", seat=1, to="human")
    assert answer(ann, type="vacate", seat=1, to="random") is None
    assert not any(hand_of(ann, 0))


def test_before_the_deal_a_seat_is_left_or_freed_for_good(small):
    ann, bob, cy = small.gather("small", ["human"] * 2)
    assert answer(bob, type="vacate", seat=1, to="human") is None
    leave(cy, ann)
    assert answer(ann, type="vacate", seat=2, to="human") is None
    assert [seat["open"] for seat in ann.last["seats"]["seats"]] == [False, True, True]
    assert small.visit(cy.table, cy.token).until("seats")["seat"] is None


def test_picks_are_told_to_nobody_until_they_are_confirmed(tmp_path):
    with served(tmp_path, written(tmp_path, server_games.SEALED)) as site:
        ann, bob = site.deal("small")
        heard = len(bob.catch_up().heard)
        ann.send(type="pick", turn=0, key=ann.moves[0]["key"])
        ann.send(type="pick", turn=0, key=ann.until("gesture")["moves"][0]["key"])
        picks = ann.until("gesture")["picks"]
        assert picks["complete"] and len(bob.catch_up().heard) == heard
        ann.send(type="confirm", turn=0, keys=picks["keys"])
        assert ann.until("done", "refused")["type"] == "done"
        assert "too late" in answer(ann, type="confirm", turn=0, keys=picks["keys"])
        assert "choose again" in answer(bob, type="confirm", turn=0, keys=[[], 1])
