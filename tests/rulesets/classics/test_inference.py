"""What the play gives away is kept in every world that a seat imagines, and nothing else is."""

from support.stacked_decks import SUITS, Stacked, cards_in

RANKS = [*map(str, range(2, 11)), "J", "Q", "K", "A"]


def imagined(table, seat, owner, trait):
    """The values of a trait in someone's hand, in each of many worlds."""
    worlds = (table.state.resample(seat, seed) for seed in range(40))
    return [[card[trait] for card in cards_in(world, "hand", owner)] for world in worlds]


def test_a_player_who_did_not_follow_suit_has_none_of_it():
    table = Stacked("oh-hell", hand_size=3).deal(0, "2c 3c 4c  2d 3d 4d  5c 6c 7c  2h")
    table.play(0, 0, 0, "2c", "2d")
    suits = {suit for hand in imagined(table, 0, 1, "suit") for suit in hand}
    assert suits == {"diamonds", "hearts", "spades"}


def test_the_left_bower_may_be_held_by_one_who_has_none_of_its_printed_suit():
    table = Stacked("euchre").deal(0, "Ad Kd Ah Kh Qh  9c 10c Jc Qc Kc  9s 10s Js Qs Ks")
    table.deal("9d 10d Qd Ac As  9h").play("Order it up", "Ac", "Play with partner", "Ad", "9c")
    names = {name for hand in imagined(table, 0, 1, "name") for name in hand}
    assert {name for name in names if name.endswith("diamonds")} == {"J of diamonds"}


def test_the_leader_in_hearts_holds_the_two_of_clubs():
    suits = [" ".join(rank + suit for rank in RANKS) for suit in reversed(SUITS)]
    table = Stacked("hearts", passing="never").deal(*suits)
    assert all("2 of clubs" in hand for hand in imagined(table, 0, 3, "name"))


def test_asking_shows_a_rank_and_go_fish_shows_its_lack():
    table = Stacked("go-fish", 3).deal("2 3 4 5 6  7 8 9 10 J  7 8 9 Q K").play(1, "2").deal("A")
    assert all("2" in hand for hand in imagined(table, 2, 0, "rank"))
    assert all("2" not in hand for hand in imagined(table, 2, 1, "rank"))
    assert not all("3" in hand for hand in imagined(table, 2, 0, "rank"))


def test_cards_handed_over_in_go_fish_are_followed_by_onlookers():
    table = Stacked("go-fish", 3).deal("2 3 4 5 6  2 2 9 10 J  7 8 9 Q K").play(1, "2")
    assert all(hand.count("2") >= 3 for hand in imagined(table, 2, 0, "rank"))


def test_a_go_in_cribbage_shows_that_no_card_fits():
    table = Stacked("cribbage").deal("Qc Qd 5c 9d 6h 8h  Kc Kd 10c 10d 2h 4h")
    table.play("2h", "4h", "6h", "8h").deal("7s").play("Qc", "Kc", "5c", "Go")
    ranks = {rank for hand in imagined(table, 1, 0, "rank") for rank in hand}
    assert ranks == {"7", "8", "9", "10", "J", "Q", "K"}  # the count is 25
