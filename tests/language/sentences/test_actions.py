"""What sentences do in the draft. The card with the sentence is a red 3 called "Card 0"."""

import pytest

from support.sentences import draft_with, ending
from support.told_alike import told
from tabletop.testing import position

THIS = "Card 0"


@pytest.fixture
def act(tmp_path):
    """A table at Before Scoring, at which the sentence has begun."""

    def start(sentence, *rows, **zones):
        game = draft_with(tmp_path, [f"Before Scoring: {sentence}"])
        return ending(game, *(rows or [[THIS]]), phase="Before Scoring", **zones)

    return start


def test_what_follows_if_you_do_needs_a_card_to_be_discarded(act):
    sentence = "you may discard a card. If you do, score 4 points."
    assert act(sentence, hand={0: ["red 1"]}).play("red 1").state.scores[0] == 3 + 4
    assert act(sentence, hand={0: ["red 1"]}).play("Pass").state.scores[0] == 3 + 1
    assert act(sentence, hand={0: []}).state.scores[0] == 3


def test_two_cards_must_be_there_to_be_paid(act):
    sentence = "you may discard two cards to score 9."
    assert act(sentence, hand={0: ["red 1"]}).state.scores[0] == 3 + 1
    table = act(sentence, hand={0: ["red 1", "red 2"]}).play(
        "Discard 2 cards in your hand", "red 1", "red 2"
    )
    assert table.state.scores[0] == 3 + 9


def test_it_is_the_card_that_was_chosen(act):
    table = act("choose an adjacent card. It becomes blue.", ["red 1", THIS, "red 2"]).play("red 2")
    assert [face["color"] for face in table.faces("play_area", 0)] == ["red", "red", "blue"]


def test_a_chosen_color_is_remembered(act):
    sentence = "choose a color. Score 2 for each card of that color."
    assert act(sentence, ["blue 1", THIS, "blue 2"]).play("blue").state.scores[0] == 6 + 2 * 2


def test_cards_that_are_not_kept_are_discarded(act):
    deck = ["white 9", "red 1", "red 2", "red 4"]
    looking = "look at the top 3 cards of the deck. Keep one and discard the rest."
    for sentence in ("draw 3 cards and keep 1.", looking):
        table = act(sentence, deck=deck, hand={0: ["blue 1"]})
        assert sorted(move[:5] for move in table.moves()) == ["red 1", "red 2", "red 4"]
        assert table.play("red 2").cards("hand", 0) == ["blue 1", "red 2"]
        assert sorted(table.cards("discards", 0)) == ["red 1", "red 4"]


def test_as_many_are_drawn_as_were_discarded(act):
    table = act("discard your hand and draw that many cards.", hand={0: ["red 1", "red 2"]})
    assert len(table.cards("hand", 0)) == 2
    assert table.cards("discards", 0) == ["red 1", "red 2"]


def test_a_replacement_takes_the_card_s_place(act):
    for sentence in (
        "replace this card with the top card of the deck.",
        "discard this card and replace it with the top card of the deck.",
        "discard this and put the top card of the deck in its place.",
    ):
        table = act(sentence, ["red 1", THIS, "red 2"], deck=["blue 9"])
        assert table.seen_by(1, "play_area", 0) == ["red 1", "blue 9", "red 2"]
        assert table.cards("discards", 0) == [THIS]


def test_each_player_picks_among_their_own_equal_highest(act):
    rows = [THIS, "red 5", "blue 5"], ["red 1", "red 7"]
    table = act("each player discards their highest card in play.", *rows)
    assert [move.split(" (")[0] for move in table.moves()] == ["red 5", "blue 5"]
    table.play("blue 5", "red 7")
    assert table.state.scores == [3 + 5, 1]


def test_cards_that_everyone_passes_are_picked_at_once(act):
    hands = {0: ["red 1"], 1: ["red 2"], 2: ["red 4"]}
    table = act(
        "each player passes a card from their hand to the left.", [THIS], [], [], hand=hands
    )
    assert table.state.waiting == [0, 1, 2]
    table.play("red 1", "red 2", "red 4")
    assert [table.cards("hand", seat) for seat in range(3)] == [["red 4"], ["red 1"], ["red 2"]]


def test_you_is_still_the_card_s_player_while_another_acts(act):
    table = act("the next player gives you a card from their hand.", hand={0: [], 1: ["red 1"]})
    assert table.state.waiting == [1]
    assert table.play("red 1").cards("hand", 0) == ["red 1"]


def test_a_row_can_be_put_in_any_order(act):
    table = act("rearrange your row.", ["red 1", THIS, "red 2"]).play("red 2", "red 1", THIS)
    assert table.cards("play_area", 0) == ["red 2", "red 1", THIS]
    assert act("reverse your row.", ["red 1", THIS]).cards("play_area", 0) == [THIS, "red 1"]


def test_values_are_exchanged(act):
    table = act("swap the values of two cards in play.", [THIS], ["red 9"]).play(THIS, "red 9")
    assert table.state.scores == [9, 3]


def test_a_change_of_value_is_seen_by_other_cards_only_at_a_moment(tmp_path):
    sentences = ["Before Scoring: its neighbors get +2.", "Its neighbors get +2."]
    game = draft_with(tmp_path, [*sentences, "+10 if you have a card worth 6 or more."])
    for card, total in (("Card 0", 3 + 7 + 13), ("Card 1", 5 + 5 + 3)):
        table = ending(game, [card, "red 5", "Card 2"], phase="Before Scoring")
        assert table.state.scores[0] == total


def test_a_card_can_take_points_from_others_unless_it_is_blank(tmp_path):
    sentences = [
        "Each opponent loses 2 points for each blue card they have.",
        "Blank its neighbors.",
    ]
    game, theirs = draft_with(tmp_path, sentences), (["blue 1", "blue 2"], ["red 1"])
    assert ending(game, [THIS, "blue 4"], *theirs).state.scores == [7, 3 - 4, 1]
    assert ending(game, [THIS, "Card 1"], *theirs).state.scores == [6, 3, 1]


def test_the_score_has_more_lines_only_with_cards_that_need_them(tmp_path):
    def lines(sentence):
        (mine, _) = ending(draft_with(tmp_path, [sentence]), [THIS]).state.score_sheet()
        return list(mine["lines"])[3:]

    assert lines("+2 for each red card.") == []
    assert lines("When gained, score 2.") == ["Earned in play"]
    assert lines("The next player loses 2.") == ["From others' cards"]


@pytest.mark.parametrize(
    "sentence",
    [
        "When offered, draw a card for each blue card you have.",
        "When offered, if the next player has a blue card, draw a card.",
        "When offered, discard a blue card in play.",
        "When offered, score points equal to the highest value in play.",
    ],
)
def test_an_action_tells_nothing_of_a_card_that_lies_face_down(tmp_path, sentence):
    game = draft_with(tmp_path, [sentence])

    def seen(mine, theirs, seat):
        rows = {0: [{"name": mine, "concealed": True}], 1: [{"name": theirs, "concealed": True}]}
        hands = {0: [THIS, "white 1"], 1: ["white 2", "white 3"]}
        zones = {"play_area": rows, "hand": hands, "deck": ["white 9"]}
        return told(position(game, zones, active=0).play(THIS, "white 1").state, seat)

    assert seen("blue 8", "red 1", 1) == seen("red 2", "red 1", 1)
    assert seen("red 2", "blue 8", 0) == seen("red 2", "red 1", 0)


def test_a_card_knows_whether_it_was_taken_or_paid_for_a_peek(tmp_path):
    sentences = ["+4 if you took this card.", "When you discard this to peek, score 5."]
    game = draft_with(tmp_path, [*sentences, "When you offer this and it is taken, score 1."])
    fill = {0: [f"black {n}" for n in range(5)], 1: [f"white {n}" for n in range(5)]}  # 10 each

    def scores(mine, *moves):
        zones = {"play_area": fill, "hand": {0: mine, 1: ["Card 1"]}}
        return position(game, zones, active=0).play(*mine, *moves).state.scores

    assert scores([THIS, "red 0"], "No", THIS) == [10, 10 + 3 + 4 + 1]
    assert scores([THIS, "red 0"], "Discard a card to peek", "Card 1", "red 0") == [10 + 3, 10 + 5]
    assert scores(["Card 2", "red 0"], "No", "Card 2") == [10 + 1, 10 + 3 + 1]


def test_a_hand_is_seen_only_by_the_player_who_looks_at_it(act):
    hands = {0: [], 1: ["blue 1", "blue 2"], 2: []}
    state = act("look at the next player's hand.", [THIS], [], [], hand=hands).state
    assert ["blue 2" in str(state.log(seat)) for seat in (0, 2)] == [True, False]
    sentence = "look at the next player's hand. Choose one of them and discard it."
    table = act(sentence, [THIS], [], [], hand=hands).play("blue 2")
    assert table.cards("hand", 1) == ["blue 1"]


def test_a_peek_can_be_barred_for_one_offer(tmp_path):
    game = draft_with(tmp_path, ["When you offer this card face up, the next player can't peek."])
    hands = {0: [THIS, "red 1", "red 2"], 1: ["blue 1", "blue 2", "blue 4"]}
    table = position(game, {"hand": hands}, active=0).play(THIS, "red 1")
    assert "Discard a card to peek" not in table.moves()
    assert "Discard a card to peek" in table.play(THIS, "blue 1", "blue 2").moves()
