"""Resources, costs and dice."""

import pytest

from support.tiny_games import fails, labels, names_in, pick, refused, sayings, tiny, told
from tabletop.faces.card_content import card_of, spoken

ECONOMY = """
resources: {clay: {start: 2}, wood: {start: 1, supply: 3}, ore: }
traits: {cost: resources}
cards:
  - {name: Hut, cost: 2 clay}
  - {name: Mill, cost: "1 Clay, 2 wood"}
  - {name: Shrine, cost: {wood: 1}}
  - {name: Well}
zones: {deck: {seen_by: everyone, starts_with: cards}}
"""


def holdings(state, seat=0):
    return [state.view("all")["variables"][name][seat] for name in ("clay", "wood", "ore")]


def test_only_what_a_player_can_afford_is_offered_and_it_is_paid_for(tmp_path):
    play = "play: [{choose: any, from: deck, pay: card.cost, to: won}]"
    state = tiny(tmp_path, ECONOMY + play).start(2)
    assert [move.value for move in state.moves(0)] == ["Hut", "Shrine", "Well", "Done"]
    pick(state, "Hut", "Shrine")
    assert holdings(state) == [0, 0, 0]
    assert state.view(1)["variables"]["wood_supply"] == 4
    assert names_in(state, "won", 0) == ["Hut", "Shrine"]


def test_a_cost_is_shown_as_one_field(tmp_path):
    costs = [design.traits["cost"] for design in tiny(tmp_path, ECONOMY).cards]
    assert costs == ["2 clay", "1 clay, 2 wood", "1 wood", "nothing"]
    game = tiny(tmp_path, ECONOMY)
    assert spoken(game.ruleset.look, card_of(game.cards[0])) == "Hut, cost 2 clay"


@pytest.mark.parametrize(
    "cost",
    [
        "2 wood, 1 clay",
        "clay + 2x Wood",
        "1 clay and 2 woods",
        "Wood: 2; Clay: 1",
        "wood,wood,clay",
    ],
)
def test_a_cost_is_read_as_people_write_it(tmp_path, cost):
    rules = "resources: [clay, wood]\ntraits: {cost: resources}\n"
    rules += f'cards: [{{name: A, cost: "{cost}"}}]'
    assert tiny(tmp_path, rules).cards[0].traits["cost"] == "1 clay, 2 wood"


@pytest.mark.parametrize(
    ("step", "after"),
    [
        ("{gain: 2 ore + 1 clay}", [3, 1, 2]),
        ("{gain: ore}", [2, 1, 1]),
        ("{gain: {ore: count(deck)}}", [2, 1, 4]),
        ("{gain: 9, of: wood}", [2, 4, 0]),
        ("{gain: 5 clay, from: next_player}", [4, 1, 0]),
        ("{gain: first(deck).cost}", [4, 1, 0]),
        ("{pay: 1 clay, to: next_player}", [1, 1, 0]),
        ('{pay: "nth(deck, 2).cost[r] - 1 for r in resource"}', [2, 0, 0]),
        ('{pay: 1, of: "highest(you[r] for r in resource)"}', [1, 1, 0]),
        ('{gain: "sum(nth(deck, 2).cost)", of: ore}', [2, 1, 3]),
        ('{gain: ore, if: "affords(you, first(deck).cost)"}', [2, 1, 1]),
        ('{gain: ore, if: "affords(you, nth(deck, 2).cost)"}', [2, 1, 0]),
    ],
)
def test_gaining_and_paying(tmp_path, step, after):
    assert holdings(tiny(tmp_path, f"{ECONOMY}play: [{step}]").start(2)) == after


def test_a_player_picks_which_to_gain_or_pay_among_those_that_there_are(tmp_path):
    play = "play: [{gain: 3 wood}, {gain: 1, of: any}, {pay: 2, of: any}]"
    state = tiny(tmp_path, ECONOMY + play).start(2)
    assert labels(state) == ["clay", "ore"]
    pick(state, "clay")
    assert labels(state) == ["clay", "wood"]
    pick(state, "wood", "wood")
    assert holdings(state) == [3, 2, 0]


def test_an_option_with_a_price_is_offered_only_to_one_who_can_pay(tmp_path):
    play = """
play:
  - repeat: 2
    do: {either: [{option: Trade, pay: 2 clay, do: {gain: ore}}, {option: Rest}]}
"""
    state = tiny(tmp_path, ECONOMY + play).start(2)
    pick(state, "Trade")
    assert (labels(state), holdings(state)) == (["Rest"], [0, 1, 1])


def test_secret_holdings_do_not_decide_whether_a_player_is_asked(tmp_path):
    rules = """
resources: {gold: {seen_by: owner, range: 0-9}}
play: [{may: Bribe, pay: 1 gold, do: {add: {n: 1}}}]
"""
    assert labels(tiny(tmp_path, rules).start(2)) == ["No"]


def test_one_ability_serves_every_resource(tmp_path):
    rules = """
resources: [clay, wood]
traits: {}
abilities:
  makes: {takes: {makes: number, of: resource}, text: "Gain {makes} {of}.", when: work,
          do: {gain: makes, of: of}}
cards: [{name: Pit, ability: Gain 2 clay.}, {name: Copse, ability: Gain 3 wood.}]
play: [{resolve: work, from: deck}, {say: "{clay} and {wood}"}]
"""
    assert told(tmp_path, rules) == ["2 and 3"]


@pytest.mark.parametrize(
    ("sections", "message"),
    [
        (
            ECONOMY.replace("2 clay}", "2 cly}"),
            'no resource is called "cly" | did you mean "clay"?',
        ),
        (ECONOMY.replace("2 clay}", "2}"), '"2" is not an amount of a resource'),
        (ECONOMY + "play: [{pay: 2 gold}]", 'no resource is called "gold"'),
        (ECONOMY + "play: [{pay: 2}]", "where resources are needed"),
        (ECONOMY + "play: [{add: {wood: 1}}]", "limited supply"),
        ("play: [{gain: 2 wood}]", "this game has no resources"),
    ],
)
def test_a_mistake_about_resources_is_refused_once(tmp_path, sections, message):
    (problem,) = refused(tmp_path, sections)
    assert message in problem


def test_paying_what_one_lacks_fails_in_play(tmp_path):
    assert fails(tmp_path, ECONOMY + "play: [{pay: 1 ore}]") == "the player cannot pay this"


def test_a_trait_that_is_refused_does_not_blame_the_keys_of_cards(tmp_path):
    rules = """
traits: {cost: {clay: number, wood: number}}
cards: [{name: Pit, cost: {wood: 2}, copies: 10}]
"""
    (problem,) = refused(tmp_path, rules)
    assert "write `cost: resources`, and `resources: [clay, wood]`" in problem
    misdeclared = refused(tmp_path, rules.replace("{clay: number, wood: number}", "{vals: 3}"))
    assert not any("copies" in problem for problem in misdeclared)


def test_dice_are_rolled_kept_rerolled_and_hidden(tmp_path):
    game = tiny(
        tmp_path,
        """
traits: {}
cards: [{name: Die, copies: 3 per player}]
zones: {hand: {per: player, seen_by: owner, starts_with: cards}, deck: {seen_by: nobody}}
variables: {pips: {per: card, seen_by: owner, range: 1-6}}
play:
  - {roll: [6], as: hand.pips}
  - {choose: 1, from: hand, to: row}
  - {roll: 1-2, as: hand.pips}
  - say: "{sum(row.pips)}"
""",
    )
    state = game.start(2, seed=1)
    pick(state, "Die")

    def pips(viewer):
        hand = next(
            z for z in state.view(viewer)["zones"] if (z["name"], z["owner"]) == ("hand", 0)
        )
        return [card.get("marks", {}).get("pips") for card in hand["cards"]]

    assert sayings(state) == ["6"]
    assert set(pips(0)) <= {1, 2}
    assert pips(1) == [None, None]


def test_taking_any_resource_does_not_list_what_another_player_holds_in_secret(tmp_path):
    rules = """
resources: {gold: {seen_by: owner, start: 1}, gems: {seen_by: owner}}
play: [{gain: 1, of: any, from: next_player}]
"""
    assert labels(tiny(tmp_path, rules).start(2)) == ["gold", "gems"]


def test_a_trade_is_picked_with_repeats_said_and_paid(tmp_path):
    play = """
play:
  - {choose: 1-3, from: "[clay, wood]", repeats: true, as: offer,
     where: "count(r == resource for r in chosen) < you[resource]"}
  - say: "On offer: {offer}; kept: {you[r] - count(o == r for o in offer) for r in resource}"
  - {pay: offer, to: next_player}
"""
    state = tiny(tmp_path, ECONOMY + play).start(2)
    pick(state, "clay", "clay")
    assert labels(state) == ["wood", "Done"]
    pick(state, "wood")
    assert sayings(state) == ["On offer: 2 clay, 1 wood; kept: nothing"]
    assert holdings(state, 1) == [4, 2, 0]


def test_a_pick_does_not_hide_the_list_of_resources(tmp_path):
    play = 'play: [{choose: 1, from: resource, pay: "2 * (r == resource) for r in resource"}]'
    assert labels(tiny(tmp_path, ECONOMY + play).start(2)) == ["clay"]


def test_two_dice_add_up_with_their_true_odds(tmp_path):
    game = tiny(tmp_path, "play: [{roll: 2d2, as: n}]")
    totals = [game.start(2, seed=seed).view(0)["variables"]["n"] for seed in range(400)]
    assert set(totals) == {2, 3, 4}
    assert 160 < totals.count(3) < 240


def test_a_wild_resource_makes_up_what_a_player_lacks(tmp_path):
    rules = ECONOMY.replace("ore: }", "ore: {start: 1, wild: true}}")
    state = tiny(tmp_path, rules + "play: [{choose: any, from: deck, pay: card.cost}]").start(2)
    pick(state, "Mill")
    assert holdings(state) == [1, 0, 0]
    assert [move.value for move in state.moves(0)] == ["Well", "Done"]


def test_goods_pile_up_on_a_card(tmp_path):
    play = """
variables: {heap: {per: card, one_for_each: resource}}
terms: {goods: [clay, ore]}
play:
  - {for_each: goods, do: {add: {"deck.heap[resource]": 2}}}
  - {gain: top(deck).heap}
  - set: {top(deck).heap: 0}
  - say: "{you[r] for r in resource}; {sum(deck.heap)}"
"""
    assert told(tmp_path, ECONOMY + play) == ["4 clay, 1 wood, 2 ore; 12"]


HEAP = "variables: {heap: {per: card, one_for_each: resource, start: 1}}\n"


@pytest.mark.parametrize(
    ("step", "heap"),
    [
        ("add: {mill.heap: mill.cost}", "2 3 1"),
        ("subtract: {mill.heap: mill.cost}", "0 -1 1"),
        ("set: {mill.heap: mill.cost}", "1 2 0"),
        ("add: {deck.heap: 2 wood + 1 ore}", "1 3 2"),
        ("add: {mill.heap: first(deck).heap}", "2 2 2"),
        ('add: {mill.heap: "mill.cost[r] - 1 for r in resource"}', "1 2 0"),
        ("add: {mill.heap: last(resource)}", "1 1 2"),
        ("add: {mill.heap: clay}", "3 3 3"),  # the player's 2 clay are a number
    ],
)
def test_a_heap_changes_by_whole_amounts(tmp_path, step, heap):
    said = " ".join(f"{{mill.heap[{kind}]}}" for kind in ("clay", "wood", "ore"))
    play = f'terms: {{mill: "nth(deck, 2)"}}\nplay: [{{{step}}}, {{say: "{said}"}}]'
    assert told(tmp_path, ECONOMY + HEAP + play) == [heap]


@pytest.mark.parametrize(
    ("step", "error"),
    [
        ("add: {n: top(deck).cost}", "this is an amount of resources, where a number is needed"),
        ('add: {"top(deck).heap[wood]": top(deck).cost}', "this is an amount of resources, where"),
        ("add: {top(deck).cost: top(deck).cost}", "an amount of resources | for goods that pile"),
        ("add: {top(deck).heap: 2 wod}", 'no resource is called "wod"'),
        ("add: {n: top(deck).name}", 'this is a value of "name", where a number is needed'),
    ],
)
def test_an_error_does_not_take_a_traits_name_for_a_noun(tmp_path, step, error):
    (message,) = refused(tmp_path, f"{ECONOMY}{HEAP}play: [{{{step}}}]")
    assert error in message


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("price(mill)[wood]", "1"),
        ("price(mill)[ore]", "-1"),
        ("sum(price(mill)[r] * you[r] for r in resource)", "1"),
        ("(5 for r in [clay, wood])[ore]", "0"),
    ],
)
def test_one_resource_of_a_price_that_a_term_works_out(tmp_path, expression, value):
    terms = 'terms: {mill: "nth(deck, 2)", price(c): "c.cost[r] - 1 for r in resource"}\n'
    assert told(tmp_path, f'{ECONOMY}{terms}play: [{{say: "{{{expression}}}"}}]') == [value]


def test_a_bribe_is_limited_to_what_a_payment_with_wilds_leaves(tmp_path):
    play = """
play:
  - let: {card: "nth(deck, 2)"}
  - choose: 1
    from: 0-9
    where: affords(you, (card.cost[r] + number * (r == ore) for r in resource))
"""
    state = tiny(tmp_path, ECONOMY.replace("ore: }", "ore: {start: 3, wild: true}}") + play).start(
        2
    )
    assert [move.value for move in state.moves(0)] == [0, 1, 2]  # one ore stands in for a wood


def wanting(step, seen_by="owner"):
    return f"""{ECONOMY}
variables: {{want: {{per: player, one_for_each: resource, seen_by: {seen_by}, range: 0-3}}}}
play: [{{for_each: [clay, ore], as: good, do: {step}}}]
"""


def wants(state, seat=0):
    variables = state.view("all")["variables"]
    return [variables[f"want[{kind}]"][seat] for kind in ("clay", "wood", "ore")]


@pytest.mark.parametrize(("seen_by", "is_secret"), [("owner", True), ("everyone", False)])
def test_a_pick_sets_one_variable_of_a_family_and_is_as_secret(tmp_path, seen_by, is_secret):
    game = tiny(tmp_path, wanting('{choose: 1, from: 0-3, as: "want[good]"}', seen_by))
    one, other = game.start(2), game.start(2)
    pick(one, 2, 3)
    pick(other, 1, 0)
    assert (wants(one), wants(other)) == ([2, 0, 3], [1, 0, 0])
    assert (one.log(1) == other.log(1)) == (one.view(1) == other.view(1)) == is_secret


def test_sealed_picks_set_each_players_own_variable_of_a_family(tmp_path):
    state = tiny(tmp_path, wanting('{together: {choose: 1, from: 0-3, as: "want[good]"}}')).start(2)
    pick(state, 1, 2, 3, 0)
    assert (wants(state, 0), wants(state, 1)) == ([1, 0, 3], [2, 0, 0])


def test_a_roll_for_a_secret_family_tells_neither_the_number_nor_which_it_set(tmp_path):
    state = tiny(tmp_path, wanting('{roll: [2], as: "want[good]"}')).start(2)
    assert wants(state) == [2, 0, 2]
    assert [entry["text"] for entry in state.log(1)] == ["Chance picked new want"] * 2


@pytest.mark.parametrize(
    ("name", "error"),
    [
        ("want[wod]", 'no resource is called "wod"'),
        ("next_player.want[good]", "only a variable of your own or of the game"),
        ("wish[good]", "cannot be a name"),
    ],
)
def test_what_a_pick_cannot_set(tmp_path, name, error):
    (message,) = refused(tmp_path, wanting(f'{{choose: 1, from: 0-3, as: "{name}"}}'))
    assert error in message
