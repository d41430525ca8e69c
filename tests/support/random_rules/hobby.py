"""The words that need more of a table: grids, families, resources, attachments and responses.

Only some rulesets have that table, as the rest must show that games without it are right too.
"""

from dataclasses import replace

from support.random_rules.expressions import HOBBY_FUNCTIONS, RESOURCES
from support.random_rules.steps import digested, steps, writes

VERBS = ("attach", "gain", "pay", "propose", "turn_order")
WORDS = {*VERBS, *HOBBY_FUNCTIONS}
GRIDS = [
    {"grid": "3x3"},
    {"grid": "4x2", "per": "player"},
    {"grid": [2, 3, 2], "shape": "hex"},
    {"grid": "3x3", "grows": True},
    {"grid": "4x3", "grows": True, "shape": "hex", "per": "player"},
    {"grid": "13x11"},  # more squares than a byte holds, and than there are cards
]


def extend(a, rules):
    """Add that table to a ruleset, and steps to each turn that keep it in use."""
    rules["tabletop"] = a.pick(1, 2, 2)
    rules["resources"] = {"clay": {"start": 3}, "wood": {"start": 2, "supply": 9}}
    rules["resources"]["clay"]["wild"] = a.chance(0.4)
    rules["traits"] |= {"cost": "resources", "health": {"values": "number", "default": "none"}}
    rules["zones"] |= {
        "board": {"seen_by": "everyone"} | a.pick(*GRIDS),
        "yard": {"seen_by": "everyone"} | a.pick(*GRIDS),
        "lane": {"count": 3, "seen_by": "everyone", "attachments": True},
        "route": {"per": "player", "one_for_each": "suit", "seen_by": "everyone"},
        "chain": {"seen_by": "everyone"},
    }
    rules["zones"]["grid"]["gaps"] &= rules["tabletop"] == 1  # or a place that is taken is an error
    rules["variables"] |= {"post": {"holds": "square"}, "lead": {"holds": "lane"}}
    rules["variables"]["kept_of"] = {"per": "player", "one_for_each": "suit"}
    rules["variables"]["heap"] = {"per": "player", "one_for_each": "resource"}
    rules["setup"] += [{"draw": 1, "from": "deck", "to": to} for to in ("lane[1]", "yard")]
    for index, card in enumerate(rules["cards"]):
        card["cost"] = a.pick("1 clay", "1 wood", "2 clay, 1 wood", "free")
        card |= {"health": index} if index % 3 else {}
    rules["triggers"] += _triggers(replace(a, depth=0))
    rules |= a.pick({}, {"direction": "counterclockwise"})


def _triggers(a):
    period = {a.pick("starts", "ends"): a.pick("turn", "round"), "do": [digested(a.number())]}
    about = replace(a, card_names=("card",))
    move = {"enters": a.pick("route", "pile"), "if": "card.value > 6 and count(deck) % 2 == 0"}
    move["instead"] = [digested(about.number()), {"move": "card", "to": "row"}]
    change = {"changes": "pot", "if": "new < old", "instead": [{"set": {"pot": "new + 1"}}]}
    return [one for one in (period, move, change) if a.chance(0.5)]


def upkeep(a):
    place = {"choose": 1, "from": "empty(board)", "as": "post"}
    return [
        {"move": "first(board)", "to": "pile", "if": "count(board) > 4"},
        place | {"do": [{"draw": 1, "from": "deck", "to": "square"}]},
        {"choose": 1, "from": "lane", "as": "lead"},
        {"draw": 1, "from": "deck", "to": "lead"},
        {"move": "first(lead)", "to": "pile", "if": "count(lead) > 1"},
        {"add": {"kept_of[trump]": 1}},
        {"choose": 1, "from": "0-2", "as": "heap[lowest(heap)]"},
        {a.pick("add", "subtract", "set"): {"heap": a.pick("<card>.cost", "2 clay + 1 wood")}},
        {"gain": 1, "of": a.pick(*RESOURCES)},
    ]


def aimed(a):
    """An ability with a target."""
    a = replace(a, depth=0, card_names=("this",), exits=("ability",))
    kind, use = a.pick(
        ("players.row", "target.value"), ("chain", "target.value"), ("others", "target.seat")
    )
    return {"text": "Aims.", "when": "cast", "target": kind, "do": [digested(use), *steps(a)]}


@writes("gain", "pay", hobby=True)
def _trade(a, verb):
    other = {"from" if verb == "gain" else "to": a.player()} if a.chance(0.5) else {}
    cost = a.pick("<card>.cost")
    if a.chance(0.4):
        return [{verb: a.small(), "of": "any", "ask": "Which, {you}?"} | other]
    if verb == "pay":
        return [{"do": [{"pay": cost} | other], "if": f"affords(you, {cost})"}]
    amounts = a.pick(
        {"gain": cost},
        {"gain": {"clay": a.small(), "wood": 1}},
        {"gain": a.small(), "of": "lowest(you[r] for r in resource)"},
        {"gain": f"{cost}[r] - 1 for r in resource"},
    )
    return [amounts | other]


@writes("attach", hobby=True)
def _attach(a, verb):
    step = {"attach": a.pick("top(hand)", "top(row)", "top(attached)"), "to": "first(lane[1])"}
    step |= a.pick({}, {"face": a.pick("up", "down", "same")})
    filled = {"draw": 1, "from": "deck", "to": "lane[1]", "if": "not lane[1]"}
    return [
        {"do": [filled, {"do": [step], "if": "lane[1]"}]},
        digested("sum(lane.attachments.value)"),
    ]


@writes("turn_order", hobby=True)
def _turn_order(a, verb):
    key = a.pick({}, {"lowest_first": "player.coins"}, {"highest_first": "sum(player.hand.value)"})
    return [{"turn_order": a.players()} | key, digested("next_player.seat")]


@writes("propose", nests=True, hobby=True)
def _propose(a, verb):
    keys = {"to": a.players(), "ask": "Do you answer {proposer}?", "pass": "Let it be"}
    keys = {key: value for key, value in keys.items() if a.chance(0.6)}
    if a.chance(0.4):
        answers = [{"option": "Object", "do": steps(a.within(exits=("proposal",)))}]
        return [
            {"propose": "{you} claims it", "answers": answers, "then": steps(a.within())} | keys
        ]
    answers = [{"choose": 1, "from": "hand", "where": "card.value % 2 == 0", "able_to": "cast"}]
    then = [digested(a.within(card="card").number()), {"move": "card", "to": "pile"}]
    step = {"propose": "top(hand)", "stack": "chain", "when": "cast", "answers": answers}
    return [step | {"then": then} | keys]
