"""Abilities that blank or copy others, and a card's `ability` as a value."""

import pytest

from support.tiny_games import labels, laid, pick, refused, said, sayings, tiny
from support.told_alike import told
from tabletop.checking.lints import lint
from tabletop.checking.unused import unused_problems
from tabletop.lab.experiments.ability_firing import ability_fired
from tabletop.lab.experiments.transcript import transcribe

CARDS = """
cards:
  - {name: Plain, color: red, value: 1, copies: 4}
  - {name: Gem, color: red, value: 2, copies: 2, ability: {text: Scores., bonus: this.value + 3}}
  - {name: Bell, color: blue, value: 3, copies: 2,
     ability: {text: Rings., when: dawn, do: {say: "{this} rang"}}}
  - {name: Fog, color: blue, value: 4, copies: 2,
     ability: {text: Fogs., blanks: adjacent(this), bonus: 1}}
  - {name: Mimic, color: blue, value: 10, copies: 2,
     ability: {text: Mimics., copies_ability: before(this)}}
"""
# Only where some step could turn a card down does the engine allow for one in the row.
DAWN = "[{conceal: row, if: false}, {resolve: dawn, from: row}]"


def game_of(folder, play=DAWN, *cards, score="sum(row.bonus)", more=""):
    own = "".join(f"  - {{name: Own, color: red, value: 0, ability: {card}}}\n" for card in cards)
    return tiny(folder, f"{CARDS}{own}play: {play}\nscore: {score}\n{more}")


def down(name):
    return {"name": name, "face_up": False}


@pytest.mark.parametrize(
    ("row", "points"),
    [
        (["Gem", "Fog", "Plain", "Gem"], 0 + 1 + 5),
        (["Gem", "Mimic"], 5 + 13),  # `this` is the copier
        (["Mimic", "Mimic"], 0),
        (["Gem", "Fog", "Fog", "Gem"], 0),  # each Fog loses its bonus, and still blanks
        (["Gem", "Fog", "Plain", "Mimic"], 0 + 1 + 13),  # copies are settled first
        (["Fog", "Plain", "Mimic", "Gem"], 1 + 1 + 0),  # so a copy can blank
        (["Gem", "Mimic", "Fog"], 5 + 0 + 1),
        ([down("Gem"), down("Fog")], 1),
        ([down("Gem"), down("Mimic")], 5 + 13),
    ],
)
def test_a_formula_is_that_of_the_ability_in_force(tmp_path, row, points):
    assert laid(game_of(tmp_path), row=row).scores[0] == points


@pytest.mark.parametrize(
    ("row", "rang"),
    [
        (["Bell", "Mimic"], ["Bell rang", "Mimic rang"]),
        (["Bell", "Fog"], []),
        (["Bell", down("Fog")], ["Bell rang"]),
        ([down("Bell"), "Mimic"], ["Bell rang"]),
    ],
)
def test_at_a_moment_only_cards_that_all_see_blank_or_are_copied(tmp_path, row, rang):
    assert sayings(laid(game_of(tmp_path), row=row)) == rang


def test_at_a_moment_a_condition_that_reads_a_hidden_card_does_not_hold(tmp_path):
    game = game_of(tmp_path, DAWN, "{text: If., blanks: c for c in row if sum(row.value) > 0}")
    assert sayings(laid(game, row=["Own", "Bell", "Plain"])) == []
    assert sayings(laid(game, row=["Own", "Bell", down("Plain")])) == ["Bell rang"]


@pytest.mark.parametrize(
    "cards",
    [
        "c for c in row + won if c != this and c.color == blue",
        "c for c in (d for d in row if d.value == 3) if position(c) > 1",
        "blues",
        "highest(c.value for c in row if c.face_up)",
    ],
)
def test_a_hidden_card_beside_the_blanked_one_makes_no_difference(tmp_path, cards):
    terms = "terms: {blues: c for c in row if c.color == blue}"
    game = game_of(tmp_path, DAWN, f'{{text: Blanks., blanks: "{cards}"}}', more=terms)
    assert sayings(laid(game, row=[down("Plain"), "Own", "Bell"])) == []


def test_blanking_reaches_only_zones_of_the_same_name(tmp_path):
    all_of_them = "{text: All., blanks: row + players.won}"
    game = game_of(tmp_path, DAWN, all_of_them, score="sum((row + won).bonus)")
    assert laid(game, row=["Gem"], won={0: ["Own"], 1: ["Gem"]}).scores == [5, 5]


def test_the_zones_of_a_family_have_one_name(tmp_path):
    lanes = "zones: {lane: {count: 2, seen_by: everyone}}"
    game = game_of(
        tmp_path, DAWN, "{text: All., blanks: lane}", score="sum(lane.bonus)", more=lanes
    )
    assert laid(game, **{"lane[1]": ["Own"], "lane[2]": ["Gem"]}).scores[0] == 0


def test_cards_in_a_shuffled_zone_have_their_own_abilities(tmp_path):
    game = game_of(tmp_path, score="sum(deck.bonus)", more="setup: {shuffle: deck}")
    assert game.start(2, seed=1).scores[0] == 2 * 5 + 2 * 1


def test_inside_these_keys_cards_have_their_own_abilities(tmp_path):
    game = game_of(tmp_path, DAWN, "{text: Envies., blanks: c for c in row if c.bonus > 2}")
    assert laid(game, row=["Gem", "Own", "Mimic"]).scores[0] == 0 + 13


def test_a_blanked_card_has_nothing_to_copy(tmp_path):
    game = game_of(tmp_path, DAWN, "{text: Repeats., when: dawn, do: {copy: row}}")
    assert sayings(laid(game, row=["Own", "Bell"])) == ["Own rang", "Bell rang"]
    assert sayings(laid(game, row=["Own", "Bell", "Fog"])) == []


def test_a_copier_needs_and_picks_the_target_of_what_it_copies(tmp_path):
    play = """
      - {choose: 1, from: row, able_to: cast, as: picked}
      - {resolve: cast, from: picked}
      - {resolve: dawn, from: won}"""
    game = game_of(tmp_path, play, '{text: Aims., when: cast, target: hand, do: {say: "{target}"}}')
    assert labels(laid(game, row=["Own", "Mimic", "Plain"])) == ["Plain (row, 3)"]
    state = laid(game, row=["Own", "Mimic"], hand={0: ["Gem"]})
    pick(state, "Mimic", "Gem")
    assert sayings(state) == ["Gem"]


def test_hidden_copiers_are_allowed_for_in_the_questions(tmp_path):
    game = game_of(tmp_path, "[{resolve: dawn, from: row, order: any}]")
    state, asked = laid(game, row=[down("Plain")] * 4), 0
    while not state.over:
        state.play(0, state.moves(0)[0])
        asked += 1
    assert asked == 3  # two Bells and two Mimics; the last turn needs no question


def test_a_question_is_not_skipped_because_of_a_hidden_blanker(tmp_path):
    play = (
        "[{choose: 1, from: c for c in row if c.face_up and c.bonus}, {resolve: dawn, from: won}]"
    )
    game = game_of(tmp_path, play)
    assert labels(laid(game, row=["Gem", down("Fog")])) == ["Pass"]
    assert laid(game, row=["Plain"]).over


@pytest.mark.parametrize(
    "ability",
    [
        "{text: Both., copies_ability: row, bonus: 1}",
        "{text: Both., copies_ability: row, blanks: row}",
        "[{text: One., bonus: 1}, {text: Two., copies_ability: row}]",
    ],
)
def test_a_copier_has_no_other_ability(tmp_path, ability):
    assert refused(tmp_path, f"cards: [{{name: A, color: red, value: 1, ability: {ability}}}]") == [
        "a card that copies a whole ability can have no other | put the rest on another card"
    ]


@pytest.mark.parametrize("key", ["blanks", "copies_ability"])
def test_the_keys_need_cards_unless_the_game_has_such_a_formula(tmp_path, key):
    cards = f"cards: [{{name: A, color: red, value: 1, ability: {{text: Odd., {key}: 2 + 1}}}}]\n"
    assert refused(tmp_path, cards) == ["this is a number, where a card or several are needed | "]
    game = tiny(tmp_path, f"{cards}formulas: [{key}]\nscore: sum(deck.{key})")
    assert game.start(2, seed=1).scores == [3, 3]


def test_an_ability_is_a_condition_and_acts_at_names_its_moment(tmp_path):
    play = """
      - for_each: row
        do:
          - let: {has: 1 if card.ability else 0, lacks: card.ability == none}
          - say: "{card} {has} {0 + acts_at(card, dawn)} {0 + lacks}"
      - {resolve: dawn, from: won}"""
    state = laid(game_of(tmp_path, play), row=["Bell", "Mimic", "Gem", "Plain", "Bell", "Fog"])
    assert sayings(state) == [
        *("Bell 1 1 0", "Mimic 1 1 0", "Gem 1 0 0", "Plain 0 0 1", "Bell 0 0 1", "Fog 1 0 0")
    ]


def test_in_the_score_hidden_cards_count_for_those_too(tmp_path):
    game = game_of(tmp_path, score="count(c for c in row if acts_at(c, dawn) or not c.ability)")
    assert laid(game, row=[*map(down, ["Bell", "Mimic", "Gem", "Gem", "Fog"])]).scores[0] == 3


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ("acts_at(top(row), dwan)", 'the rules never resolve "dwan" | did you mean "dawn"?'),
        ("acts_at(top(row))", "acts_at takes a card and a moment's name | as in acts_at(card, "),
        ("acts_at(row, dawn)", "this is a zone, where a card is needed"),
    ],
)
def test_mistakes_in_acts_at(tmp_path, call, message):
    (found,) = refused(tmp_path, f"{CARDS}play: {DAWN}\nscore: {call}")
    assert found.startswith(message)


def test_an_ability_can_be_taken_away_or_handed_on(tmp_path):
    play = """
      - set: {last(row).ability: first(row).ability, first(row).ability: none}
      - {resolve: dawn, from: row}"""
    state = laid(game_of(tmp_path, play), row=["Bell", "Gem"])
    assert said(state, 1)[:2] == ["Gem has a new ability", "Bell lost its ability"]
    assert sayings(state) == ["Gem rang"]
    assert [card["text"] for card in state.view(1)["zones"][3]["cards"]] == ["", "Rings."]
    assert state.scores[0] == 0


def test_others_are_not_told_whether_a_hidden_card_had_an_ability_to_lose(tmp_path):
    play = "[{set: {hand.ability: none}}, {may: Go on, do: {resolve: dawn, from: row}}]"
    gem, plain = (laid(game_of(tmp_path, play), hand={0: [name]}) for name in ("Gem", "Plain"))
    assert said(gem, 0) == ["Gem lost its ability"]
    assert told(gem, 1) == told(plain, 1)
    assert gem.resample(1, 3).view("all") == plain.resample(1, 3).view("all")


def test_these_abilities_are_not_called_idle(tmp_path):
    game = game_of(tmp_path, DAWN, "{text: Only., blanks: adjacent(this)}")
    assert not [problem for problem in lint(game.ruleset) if problem.code == "idle-ability"]


def test_check_reads_the_keys_of_an_ability_that_no_card_has(tmp_path):
    game = game_of(tmp_path, more="abilities: {mute: {text: Mutes., blanks: rwo}}")
    (problem,) = unused_problems(game.ruleset.symbols, {game.ruleset.root.span.file})
    assert problem.message == 'nothing is called "rwo"'


def test_a_blanker_fires_only_if_it_changes_something(tmp_path):
    game = game_of(tmp_path, DAWN, "{text: Only., blanks: adjacent(this)}")
    own = game.code(2).card_names.index("Own")
    played = (transcribe(laid(game, row=["Own", name])) for name in ("Gem", "Plain"))
    assert [ability_fired(one, own) for one in played] == [True, False]
