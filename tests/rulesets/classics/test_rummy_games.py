"""Stories of Rummy, and of what OpenSpiel cannot referee in Gin Rummy."""

import pytest

from support.stacked_decks import Stacked, cards_in, spelt

THEIRS = "Ah 2h 3h 4h 5h 6h 7d 8h 9h Qh"


def offered(table, label):
    moves = table.state.moves(table.state.waiting[0])
    return {move.value for move in moves if move.label.startswith(label)}


def cards(words):
    return set(map(spelt, words.split()))


def do(table, label, word):
    seat = table.state.waiting[0]
    moves = table.state.moves(seat)
    [move] = [m for m in moves if m.label.startswith(label) and m.value == spelt(word)]
    table.state.play(seat, move)
    return table


def meld(table, words):
    first, *rest = words.split()
    return do(table, "Meld", first).play(*rest)


def melded(table, number):
    return [card["name"] for card in cards_in(table.state, f"meld[{number}]")]


def rummy(mine, upcard):
    """The first player has taken the upcard."""
    return Stacked("rummy", 2).deal(0, mine, THEIRS, upcard).play(f"Take {spelt(upcard)}")


def test_a_player_picks_which_cards_make_a_meld():
    table = rummy("7c 7h 7s 5c 6c 8c Kh Ks 2d 9d", "Jd")
    assert offered(table, "Meld") == cards("7c 7h 7s 5c 6c 8c")
    assert set(do(table, "Meld", "7c").moves()) == cards("7h 7s 5c 6c 8c")
    assert set(table.play("6c").moves()) == cards("5c 8c")
    assert melded(table.play("8c"), 1) == ["6 of clubs", "7 of clubs", "8 of clubs"]
    assert not offered(table, "Meld")


@pytest.mark.parametrize(("onto", "then"), [("meld[1]", {"meld[1]"}), ("meld[2]", set())])
def test_a_card_that_fits_two_melds_extends_only_the_one_that_is_picked(onto, then):
    table = rummy("7c 8c 9c 10h 10s 10d 10c Jc Ks 2d", "4d")
    meld(meld(table, "7c 8c 9c"), "10h 10s 10d")
    assert offered(table, "Add to") == {"meld[1]", "meld[2]"}
    assert set(table.play(onto).moves()) == cards("10c")
    assert offered(table.play("10c"), "Add to") == then  # the jack needs the ten in the run


def test_anyone_adds_to_a_meld_and_aces_are_low():
    table = rummy("7c 7h 7s Ac Kc Qc 2d 4d 6d 8d", "9s")
    assert offered(table, "Meld") == cards("7c 7h 7s")
    do(meld(table, "7c 7h 7s"), "Discard", "Kc").play("Take K of clubs", "meld[1]", "7d")
    assert len(melded(table, 1)) == 4
    assert melded(meld(table, "3h Ah 2h"), 2) == ["A of hearts", "2 of hearts", "3 of hearts"]


def test_the_card_just_taken_cannot_be_thrown_back_until_a_later_turn():
    table = rummy("7c 7h 7s Ac Kc Qc 2d 4d 6d 8d", "9s")
    assert offered(table, "Discard") == cards("7c 7h 7s Ac Kc Qc 2d 4d 6d 8d")
    do(table, "Discard", "Kc").play("Draw from the deck").deal("Js")
    do(table, "Discard", "Js").play("Take J of spades")
    assert offered(table, "Discard") == cards("7c 7h 7s Ac 9s Qc 2d 4d 6d 8d")


def test_the_card_just_taken_goes_out_as_the_last_and_what_is_left_counts():
    table = rummy("Ac 2c 3c 4c 5c 6c 7c Kh Ks Kd", "9s")
    meld(meld(meld(table, "Kh Ks Kd"), "Ac 2c 3c"), "5c 6c 7c").play("meld[2]", "4c", "9s")
    assert (table.state.scores, table.state.winners) == ([0, 45 + 10], [0])


def gin(mine, theirs, upcard):
    table = Stacked("gin-rummy", knock_with=5, throw_back=False, tie_undercuts=True)
    return table.deal(mine, theirs, upcard).play(f"Take {spelt(upcard)}")


def lay_down(table, *melds):
    for words in melds:
        table.play(*words.split())


def test_in_gin_a_knock_cannot_throw_back_the_upcard_or_exceed_the_limit():
    table = gin("Ac 2c 3c Kh Ks Kd 9c 9s 9d 2d", THEIRS, "6s")  # it would leave 2, or else 6
    assert set(table.moves()) == cards("Ac 2c 3c Kh Ks Kd 9c 9s 9d 2d")


def test_in_gin_equal_deadwood_can_be_an_undercut():
    table = gin("Ac 2c 3c Kh Ks Kd 9c 9s Jd 4d", "Ah 2h 3h 7c 7d 7s Qh Qs Qd 4s", "9d")
    lay_down(table.play("Knock", "Jd"), "Ac 2c 3c", "Kh Ks Kd", "9c 9s 9d")
    lay_down(table, "Ah 2h 3h", "7c 7d 7s", "Qh Qs Qd")
    assert (table.state.over, table.state.scores) == (True, [0, 25])


def test_in_gin_any_number_of_cards_are_laid_off_at_one_end_of_a_run():
    table = gin("Ac 2c 3c Kh Ks Kd 9h 9s Jd 4d", "4c 5c 6c 7c 2s 4s 6s 8s 10s Qs", "9d")
    lay_down(table.play("Knock", "Jd"), "Ac 2c 3c", "Kh Ks Kd", "9h 9s 9d")
    assert table.play("4c", "5c", "6c", "7c").state.scores == [40 - 4, 0]
