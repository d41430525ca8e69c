"""The full-screen table, with a fake clock."""

import random

import pytest

import tabletop
from support.battery_checks import GAMES, load, played
from support.terminal_driver import Player, in_words
from support.tiny_games import tiny
from tabletop.faces import card_of
from tabletop_cli.faces import draw, ladder
from tabletop_cli.terminal.canvas import Canvas, inked, rows_of


def my_turn(name, players, moves=0):
    state, chance = played(load(name), players, 1, moves), random.Random(1)
    while not state.over and 0 not in state.waiting:
        state.play(state.waiting[0], chance.choice(state.moves(state.waiting[0])))
    return state


def racing(*seats, **options):
    player = Player(tabletop.load("inside-out", options=options).start(len(seats), 1), seats)
    player.lift_curtain()
    return player


def hits(player):
    return [(seat, key.rpartition(".")[2]) for seat, key in player.state.record()["moves"]]


@pytest.mark.parametrize("name", GAMES)
def test_every_move_of_every_game_can_be_reached_on_a_small_screen(name):
    for moves in (0, 7, 30):
        state = my_turn(name, load(name).players[-1], moves)
        player = Player(state)
        player.table.turn_to(None)
        frame = player.table.draw()
        reached = {move for focusable in frame.focusables for move in focusable.moves}
        stacked = {
            place
            for focusable in frame.focusables
            if focusable.item
            for place in focusable.item.places[1:]
        }
        assert all(move in reached or move.target in stacked for move in state.moves(0))
        assert {len(row) for row in frame.canvas.rows} == {80} and len(frame.canvas.rows) == 24


@pytest.mark.parametrize("name", ["draft", "inside-out", "hearts", "beacons"])
def test_a_card_fills_each_rung_of_its_ladder(name):
    game = load(name)
    for size in ladder(game.look, game.cards):
        for card in (card_of(game.cards[0]), {"face_up": False}, None):
            rows = rows_of(draw(game.look, card, size))
            assert ({len(row) for row in rows}, len(rows)) == ({size[0]}, size[1])


def test_six_players_of_the_draft_fit_80_by_24():
    state, chance = load("draft").start(6, 1), random.Random(1)
    while not state.over:
        seat = state.waiting[0]
        if seat == 0:
            screen = Player(state).screen
            assert "PgDn" not in screen and all(name in screen for name in state.names)
        state.play(seat, chance.choice(state.moves(seat)))


@pytest.mark.parametrize("people", [1, 6])
def test_all_75_discs_fit_80_by_24(people):
    state = load("inside-out").start(6, 1)
    for _ in range(71 * 6):
        state.play(state.waiting[0], state.moves(state.waiting[0])[-1])
    player = Player(state, ["human"] * people + ["random"] * (6 - people))
    player.lift_curtain()
    discs = [draw(state.game.look, card_of(d), "chip").plain.strip() for d in state.game.cards]
    assert len(set(discs)) == 75 and all(disc in player.screen for disc in discs)


def test_more_room_gives_larger_cards():
    def height(size):
        return Player(my_turn("draft", 2), size=size).table.frame.focusables[-3].height

    assert height((80, 24)) < height((160, 50))


@pytest.mark.parametrize("size", [(30, 10), (200, 12), (31, 70)])
def test_a_cramped_screen_scrolls_to_the_cursor(size):
    player = Player(my_turn("draft", 6, 30), size=size)
    for key in ["up"] * 8 + ["tab"] * 3:
        player.press(key)
        assert player.table.focusable.name in [
            focusable.name for focusable in player.table.draw().clicks
        ]


def test_keys_and_the_mouse_choose_the_card_pointed_at():
    state = load("draft").start(2, 2)
    seats = ["human" if seat in state.waiting else "random" for seat in range(2)]
    typing, clicking = Player(state.copy(), seats), Player(state.copy(), seats)
    typing.press("3")
    card = typing.table.focusable.item.card
    assert card["text"][:30] in typing.screen
    typing.press("enter", "1", "enter", "enter")
    clicking.click_on(card["name"][:8])
    clicking.click_on(
        next(one for one in clicking.table.frame.focusables if one.key == "1").item.card["name"][:8]
    )
    clicking.confirm()
    assert typing.state.record() == clicking.state.record()
    (offer,) = (zone for zone in typing.state.view(None)["zones"] if zone["name"] == "offer")
    assert [each.get("name") for each in offer["cards"]] == [card["name"], None]


def test_a_card_with_two_uses_asks_which_and_shows_its_marks():
    state = load("beacons").start(2, 1)
    while state.view(0)["variables"]["signals"] > 6 or state.waiting != [0]:
        state.play(state.waiting[0], state.moves(state.waiting[0])[-1])
    player = Player(state)
    marked = next(s for s in player.table.frame.focusables if s.moves and "marks" in s.item.card)
    mark = str(*marked.item.card["marks"].values())
    assert mark in "".join(player.screen.splitlines()[marked.y + marked.height])
    assert "signals 6" in player.screen
    player.press("1", "enter")
    assert "1) Build with" in player.screen and "2) Discard" in player.screen
    player.press("2", "enter")
    assert player.state.view(0)["variables"]["signals"] == 7


def test_a_full_trick_stays_in_sight_until_it_is_dismissed():
    state = tabletop.load("hearts", options={"passing": "never"}).start(4, 1)
    for _ in range(3):
        state.play(state.waiting[0], state.moves(state.waiting[0])[0])
    player = Player(state, ["human" if seat in state.waiting else "random" for seat in range(4)])
    player.press("enter", "enter")
    player.wait(60)
    assert len(player.state.record()["moves"]) == 4
    (screen,) = player.read_recaps()
    assert "took the trick" in screen and all(who in screen for who in ("You", "2♣"))
    assert player.table.scene().recap is None


def test_hint_undo_and_rules():
    player = Player(my_turn("reversi", 2))
    before = player.state.record()
    player.press("H")
    assert f"Hint: {player.table.focusable.moves[0].label}" in player.screen
    player.press("tab", "enter")
    assert player.state.record() != before
    player.press("u")
    assert player.state.record() == before and "Taken back" in player.screen
    player.press("?")
    assert player.state.game.about[:50] in player.screen


def test_the_screen_is_handed_over_and_a_double_enter_does_not_lift_the_curtain():
    player = Player(load("draft").start(2, 1), ["human", "human"])
    player.lift_curtain()
    player.press("enter", "enter", "enter")
    assert "Pass the keyboard" in player.screen
    assert not any(design.name in player.screen for design in player.state.game.cards)
    player.lift_curtain()
    assert "peek?" in player.screen


def test_each_racer_has_keys_and_every_refusal_is_told():
    player = racing("human", "human", "human")
    player.press("s", "d", "k")  # the first points one further, where the second points already
    assert "Player 2: Player 1 got there first" in player.screen
    player.press("d")
    assert "already chosen" in player.screen
    player.press("h", "k", "4", "d")
    assert hits(player)[:2] == [(0, "1"), (1, "0")] and len(hits(player)) == 3
    assert "Too late" in player.screen


def test_a_hit_counts_from_when_the_key_arrived():
    player = racing("human", "random")  # the bot's hand lands after about a second
    player.wait(0.7)
    arrived, player.now = player.now, player.now + 0.5
    player.table.key("2", arrived)
    assert [seat for seat, _ in hits(player)] == [0, 1]


def test_the_clock_passes_for_you_but_stands_behind_a_page():
    player = racing("human", "human", round_seconds=5)
    player.press("?")
    player.wait(60)
    player.press("escape")
    player.wait(4.9)
    assert not hits(player)
    player.wait(0.2)
    assert len(hits(player)) == 2
    (match,) = (z["cards"] for z in player.state.view(None)["zones"] if z["name"] == "match")
    assert match[0]["name"] not in player.screen  # no head start on the next round


def test_a_hundred_numbers_leave_the_table_whole_and_names_stay_text(tmp_path):
    (path := tmp_path / "bids.yaml").write_text(
        "tabletop: 1\nname: Bids\nplayers: 2-12\n"
        "cards: [{name: '[b]Lot[/b]', copies: 40, text: Bid on it.}]\n"
        "zones: {supply: {seen_by: everyone, starts_with: cards}}\n"
        "variables: {bid: {per: player}}\n"
        "play: [{choose: 1, from: 'numbers(1, 120)', do: {set: {bid: number}}}]\nscore: bid\n"
    )
    player = Player(tabletop.load(path).start(12, 1))
    assert "[b]Lot[/b]" in player.screen and "×40" in player.screen and "PgDn" not in player.screen
    player.press("1", "1", "7", "enter")
    assert player.state.scores[0] == 117


def test_a_trump_card_under_the_deck_is_shown_and_named_once(tmp_path):
    (path := tmp_path / "trumps.yaml").write_text(
        "tabletop: 1\nname: Trumps\nplayers: 2\n"
        "traits: {suit: [cups, swords], rank: [4, 5], cost: number}\n"
        "cards: [{name: 5 of swords, suit: swords, rank: 5, cost: 5, copies: 4}]\n"
        "zones: {deck: {seen_by: nobody, starts_with: cards}}\n"
        "play: [{reveal: bottom(deck)}, {choose: 1, from: 'numbers(1, 2)'}]\nscore: 0\n"
    )
    state = tabletop.load(path).start(2, 1)
    assert "5 of swords" in Player(state).screen
    said = in_words(state)
    assert "  - at the bottom: 5 of swords, cost 5" in said


def test_a_wide_character_is_never_cut_in_half():
    canvas = Canvas(5, 1)
    canvas.put(0, 0, inked("竜の巣"))
    canvas.put(1, 0, inked("\x1b"))
    assert str(canvas) == " \ufffdの"


def test_a_held_enter_answers_nothing():
    player = Player(tabletop.load("reversi").start(2, 1), ["human", "human"])
    player.press("enter")
    player.wait(0.5)  # the first repeat comes late
    player.press(*["enter"] * 40, held=True)
    assert len(player.state.record()["moves"]) <= 1


def test_a_double_click_answers_one_question(tmp_path):
    player = Player(
        tiny(tmp_path, "play: [{repeat: 3, do: [{may: Go, do: {roll: 1-6, as: n}}]}]").start(2, 1)
    )
    player.click_on("1) Yes")
    player.wait(0.15)
    player.click_on("1) Yes")
    assert len(player.state.record()["moves"]) == 1


@pytest.mark.parametrize(("typed", "bet"), [("10", 10), ("4", 4), ("45", 0), ("1", 0)])
def test_a_number_is_typed_as_itself(tmp_path, typed, bet):
    rules = "play: [{choose: 1, from: 4-20, do: {set: {points: number}}}]"
    player = Player(tiny(tmp_path, rules).start(2, 1))
    player.press(*typed, "enter")
    assert player.state.view(0)["variables"]["points"][0] == bet


@pytest.mark.parametrize("players", [2, 4, 6])
def test_an_offered_card_shows_its_text_and_the_deck_stays_small(players):
    state = my_turn("draft", players, 4 * players)
    while state.view(seat := state.waiting[0])["prompt"] != "Take a card" or seat:
        state.play(seat, state.moves(seat)[-1])
    drawn = {
        f.zone_model.title: f
        for f in Player(state, size=(120, 40)).table.frame.focusables
        if f.item
    }
    assert drawn["offer"].height >= 8 > 3 >= drawn["deck"].height
