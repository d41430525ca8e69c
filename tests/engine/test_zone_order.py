"""A zone's `order` decides what players can track, and its `layout` only how it is drawn."""

import random

import pytest

import tabletop
from support.tiny_games import laid, pick, tiny
from tabletop.engine.game import referee_of

LAYOUTS = ("hand", "pile", "row", "two_rows", "grid")
USUAL = {"hand": "private", "pile": "stacked"}
PLAY = """
cards: [{every: {color: all, value: 1-3}, name: "{color} {value}", copies: 2}]
setup:
  - shuffle: deck
  - {draw: 3, from: deck, to: row}
  - {move: row, to: hand}
  - {deal: 2, from: deck, to: hand}
play:
  - take_turns: clockwise
    rounds: 1
    do:
      - {draw: 2, from: deck, to: hand}
      - {draw: 1, from: hand, to: deck}
      - reveal: nth(hand, 2)
      - {choose: 1, from: hand, to: deck}
      - {choose: 1, from: next_player.hand, to: won}
score: sum(c.value for c in won)
"""


def game_with(folder, keys):
    return tiny(folder, f"zones: {{hand: {{per: player, seen_by: owner, {keys}}}}}{PLAY}")


def all_but_the_drawing(game):
    """What each viewer is shown, told, offered and believes, and what a bot does, at each move."""
    found = []
    for seed in range(4):
        state, dice = game.start(2, seed), random.Random(seed)
        while not state.over:
            for viewer in 0, 1, None:
                view = state.view(viewer)
                view["zones"] = [zone | {"layout": None} for zone in view["zones"]]
                # The words suit the drawing: cards lie "on" a grid, and are "drawn" from a pile.
                log = [entry | {"text": None} for entry in state.log(viewer)]
                found += view, log
            found += [(state.moves(seat), referee_of(state).belief(seat)) for seat in (0, 1)]
            seat = state.waiting[0]
            bot = tabletop.make_bot(game, "greedy", seed)
            found.append(bot.choose(tabletop.Seat(state, seat)))
            state.play(seat, dice.choice(state.moves(seat)))
        found.append(state.record()["moves"])
    return found


@pytest.mark.parametrize("order", ["private", "stacked", "open"])
def test_with_an_order_the_layout_changes_only_the_drawing(tmp_path, order):
    games = [game_with(tmp_path, f"order: {order}, layout: {layout}") for layout in LAYOUTS]
    first, *others = map(all_but_the_drawing, games)
    assert [found == first for found in others] == [True] * 4
    assert tuple(game.start(2, 1).view(0)["zones"][1]["layout"] for game in games) == LAYOUTS


@pytest.mark.parametrize("order", ["private", "stacked", "open"])
def test_with_an_order_the_layout_changes_no_tensor(tmp_path, order):
    pytest.importorskip("numpy")
    from tabletop.research.observations import Observations

    games = [game_with(tmp_path, f"order: {order}, layout: {layout}") for layout in LAYOUTS]
    assert len({Observations(game, 2).of(game.start(2, 1), 0).tobytes() for game in games}) == 1


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_usual_order_follows_from_the_layout(tmp_path, layout):
    zones = game_with(tmp_path, f"layout: {layout}").ruleset.symbols.zones
    assert [zone.order for zone in zones if zone.name == "hand"] == [USUAL.get(layout, "open")]


@pytest.mark.parametrize(("order", "slot"), [("private", None), ("stacked", None), ("open", 1)])
def test_only_an_open_order_tells_where_a_card_came_from(tmp_path, order, slot):
    game = tiny(
        tmp_path,
        f"zones: {{hand: {{per: player, seen_by: owner, order: {order}}}}}\n"
        "play: [{choose: 1, from: hand, to: row}]",
    )
    pick(state := laid(game, hand={0: ["red 1", "red 2", "red 3"]}), "red 2")
    (moved,) = (entry for entry in state.log(1) if entry["event"] == "moved")
    assert moved["cards"][0]["from"] == ["hand", 0, slot]
