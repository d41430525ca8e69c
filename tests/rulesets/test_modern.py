"""The mechanism that each modern game is there to show."""

from support.battery_checks import load
from support.tiny_games import labels, names_in, pick


def arranged(game, players=2, **zones):
    variables = zones.pop("variables", {})
    return load(game).start(players, seed=1, position={"zones": zones, "variables": variables})


def do(state, *wanted):
    for start in wanted:
        seat = state.waiting[0]
        state.play(seat, next(move for move in state.moves(seat) if move.label.startswith(start)))


def dealt(game, players, cards):
    """Start a game in which chance gives these, and then whatever comes first."""
    state, cards = load(game).start(players, chance=True), list(cards)
    while outcomes := state.outcomes():
        state.happen(cards.pop(0) if cards else outcomes[0])
    return state


def test_market_day_buys_into_the_discards_and_reshuffles_them():
    state = arranged(
        "market-day", hand={0: ["Shilling", "Penny"]}, market=["Rag Picker", "Orchard"]
    )
    do(state, "Play Shilling", "Play Penny")
    assert [label.split(" (")[0] for label in labels(state)] == ["Buy Rag Picker", "End your turn"]
    do(state, "Buy", "End")
    assert sorted(names_in(state, "hand", 0)) == ["Penny", "Rag Picker", "Shilling"]


def test_market_day_asks_everyone_to_react_and_spares_those_who_do():
    hands = {0: ["Pickpocket"], 1: ["Watchdog"], 2: ["Penny", "Orchard"]}
    state = arranged("market-day", 3, hand=hands, market=["Orchard"])
    do(state, "Play Pickpocket", "Watchdog")
    assert (state.waiting, labels(state)) == ([2], ["Pass"])
    do(state, "Pass", "Orchard")
    assert [names_in(state, "hand", seat) for seat in (1, 2)] == [["Watchdog"], ["Penny"]]


def test_picnic_rotates_hands_and_scores_sets_and_majorities():
    blankets = {
        0: ["Bread"] * 3 + ["Lemonade 3", "Cake"],
        1: ["Cheese"] * 3 + ["Lemonade 1", "Lemonade 2", "Berries"],
    }
    used = [name for cards in blankets.values() for name in cards]
    box = [
        d.name
        for d in load("picnic").cards
        for _ in range(d.copies - used.count(d.name) - 2 * ("Fruit" in d.name))
    ]
    hands = {
        0: ["Fruit Bowl 1", "Fruit Bowl 2", "Fruit Bowl 3"],
        1: ["Fruit Bowl 1", "Fruit Bowl 2", "Fruit Bowl 3"],
    }
    state = arranged("picnic", blanket=blankets, hand=hands, box=box)
    pick(state, "Fruit Bowl 3", "Fruit Bowl 1")
    assert labels(state, 0) == ["Fruit Bowl 2", "Fruit Bowl 3"]
    pick(state, "Fruit Bowl 3", "Fruit Bowl 2", "Fruit Bowl 1", "Fruit Bowl 2")
    assert state.scores == [(3 + 3 + 1) + 5 + 3 + 8, (1 + 2 + 2) + 10 + 3 + 1]


def test_whispers_shows_a_private_look_to_the_looker_alone():
    state = dealt("whispers", 3, [0, "Gossip", "Eavesdropper", "Heir", "Duellist", "Chaperone"])
    pick(state, "Eavesdropper", 1)
    assert ["Heir" in str(state.log(seat)) for seat in (0, 2)] == [True, False]


def test_whispers_cannot_target_a_safe_player_and_knocks_out_a_guessed_one():
    state = dealt("whispers", 3, [0, "Heckler", "Chaperone", "Gossip", "Heir", "Dowager"])
    pick(state, "Chaperone")
    state.happen("Gossip")
    pick(state, "Gossip")
    assert labels(state) == ["Player 3"]
    pick(state, 2, 8)
    assert state.view(0)["out"] == [2]


def test_skirmish_counts_lasting_boosts_and_fires_triggers_as_units_fall():
    field = {0: ["Recruit", "War Drum", "Carrion Crow"], 1: ["Pikeman"]}
    state = arranged("skirmish", field=field)
    do(state, "Strike with Recruit", "Pikeman")  # 1 + 1 against 2 health; 3 back against 2
    assert [names_in(state, "fallen", seat) for seat in (0, 1)] == [["Recruit"], ["Pikeman"]]
    do(state, "Strike with Carrion Crow")  # 1, +1 for the drum, +2 for the two that fell
    assert state.scores == [15, 11]


def test_beacons_hides_only_your_own_hand_and_a_signal_marks_it():
    state = arranged("beacons", hand={0: ["red 2"], 1: ["red 1", "blue 1"]})
    assert [names_in(state, "hand", 0, seat) for seat in (0, 1, None)] == [["?"], ["red 2"], ["?"]]
    do(state, "Signal", "Colour red")
    hand = next(
        z["cards"] for z in state.view(1)["zones"] if (z["name"], z["owner"]) == ("hand", 1)
    )
    assert hand == [{"face_up": False, "marks": {"told_color": "red"}}, {"face_up": False}]
    assert {names_in(state.resample(1, seed), "hand", 1)[0].split()[0] for seed in range(20)} == {
        "red"
    }
    do(state, "Build", "Build")
    assert names_in(state, "towers") == ["red 1", "red 2"] and state.scores == [2, 2]
