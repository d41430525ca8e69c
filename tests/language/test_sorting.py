"""`sort` is stable, agrees on both back ends, and is quick for any number of cards."""

import pytest

from support.both_backends import play_both
from support.tiny_games import laid, names_in, tiny
from tabletop.backends.c.toolchain import compilers
from tabletop.engine.game import referee_of

WAIT = "{may: Go, do: {say: x}}"


def numbered(folder, cards, play):
    deck = f"cards: [{{every: {{value: 1-{cards}}}, name: 'c{{value}}', color: red}}]"
    return tiny(folder, f"{deck}\nplay: {play}")


@pytest.mark.parametrize(("way", "sign"), [("lowest_first", 1), ("highest_first", -1)])
def test_ten_thousand_cards_are_sorted_with_equal_ones_in_their_order(tmp_path, way, sign):
    sort = f"{{sort: deck, {way}: card.value * 7919 % 101}}"
    state = numbered(tmp_path, 10_000, f"[{sort}, {WAIT}]").start(2, seed=1)
    wanted = sorted(range(1, 10_001), key=lambda value: (sign * (value * 7919 % 101), value))
    assert names_in(state, "deck") == [f"c{value}" for value in wanted]
    assert referee_of(state).history.count < 10
    assert state.log(0) == []


@pytest.mark.skipif(not compilers(), reason="there is no C compiler")
@pytest.mark.parametrize("cards", [1, 2, 127, 128, 1000])
def test_both_back_ends_sort_alike_with_keys_of_every_width(tmp_path, cards):
    sorts = (
        f"{{sort: row, {way}: card.value * 7 % 13 * {scale} - 5}}, {WAIT}, {{shuffle: row}}"
        for way in ("lowest_first", "highest_first")
        for scale in (1, 1000, 10**6, 10**12)
    )
    game = numbered(tmp_path, cards, f"[{{move: deck, to: row}}, {', '.join(sorts)}]")
    assert play_both(game, 2, seed=1).moves == 8


def test_a_peek_ends_for_a_card_that_another_passes_even_if_it_keeps_its_place(tmp_path):
    play = f"[{{peek: deck}}, {{sort: deck, lowest_first: card.value}}, {WAIT}]"
    state = laid(numbered(tmp_path, 4, play), deck=["c3", "c2", "c1", "c4"])
    assert names_in(state, "deck", viewer=0) == ["?", "?", "?", "c4"]
