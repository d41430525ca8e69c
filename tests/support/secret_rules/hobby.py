"""Secrets on grids, in families of zones, in resources, and while others respond.

`table` adds to a ruleset only what its steps name.
"""

from support.secret_rules.steps import HOLDERS, VERBS, guess, held, scored, worth, writes

GRIDS = [{"grid": "2x2"}, {"grid": "3x1"}, {"grid": [1, 2, 1], "shape": "hex"}]
_HOLDING = ("board", "lane", "field", "attached", "chain")


def table(a, rules, text):
    """Add the zones, resources and traits that this text uses."""
    zones, shown = rules["zones"], a.pick("nobody", "nobody", "everyone")
    if "board" in text or "direction" in text:
        zones["board"] = {"seen_by": shown} | a.pick(*GRIDS)
        first = {"draw": 1, "from": "deck", "to": "board", "face": "down"}
        rules["setup"] += [{"do": [first], "if": "count(deck) > 1"}] * 2
    if "lane" in text:
        zones["lane"] = {"count": 2, "seen_by": shown}
    if "field" in text:
        zones["field"] = {"seen_by": "everyone", "attachments": True}
    if "chain" in text:
        zones["chain"] = {"seen_by": "everyone"}
    if any(word in text for word in ("cost", "gold", "want", '"gain"', '"pay"')):
        gold = {"start": 1, "seen_by": "owner"} | a.some({"range": "0-60"})
        rules["resources"] = {"gold": gold, "wood": {"start": 1} | a.some({"supply": 2})}
        rules["traits"]["cost"] = "resources"
        for card in rules["cards"]:
            card["cost"] = ("1 gold", "1 wood", "1 gold, 1 wood")[card["value"] % 3]
        rules["score"]["Wealth"] = "gold + 3 * wood"
    if "want" in text:
        want = {"per": "player", "one_for_each": "resource", "seen_by": "owner"}
        rules["variables"]["want"] = want | a.some({"range": "0-60"})
        rules["score"]["Wants"] = "want[gold] + 3 * want[wood]"
    used = [name for name in _HOLDING if name in zones or (name == "attached" and "field" in zones)]
    rules["terms"]["anywhere"] += "".join(f" + {name}" for name in used)
    if used:
        rules["score"]["Laid"] = f"sum(c.value * position(c) for c in {' + '.join(used)} + table)"


@writes(VERBS, "gain", "pay")
def _trade(a, verb):
    other = a.some({"from" if verb == "gain" else "to": a.player()})
    cost = a.pick("<card>.cost")
    step = a.pick({verb: a.small(), "of": "any"}, {verb: cost}, {verb: {"gold": a.small()}})
    if verb == "pay" and "of" not in step:
        step = {"pay": cost, "if": f"affords(you, {cost})"}
    return [step | other, *held(a, "gold")]


@writes(HOLDERS, "price")
def _price(a, word):
    card = {"choose": 1, "from": a.own(), "pay": "card.cost", "to": a.place()}
    option = {"may": "Spend", "pay": "1 gold", "do": [scored(1)]}
    return [{"gain": a.small(), "of": "gold"}, a.pick(card, option), *held(a, "gold")]


@writes(HOLDERS, "family")
def _family(a, word):
    one = a.pick("want[nth(resource, 1 + <small> % 2)]", "want[lowest(want)]")
    step = a.pick(
        {"choose": 1, "from": "0-2", "as": one},
        {"roll": "1-2", "as": one},
        {"add": {"want": a.pick("<card>.cost")}},
    )
    return [step, *held(a, "(sum(all_players.want) + you[r] for r in resource)[wood]")]


@writes(VERBS, "attach")
def _attach(a, verb):
    host = {"draw": 1, "from": a.zone(), "to": "field", "face": a.pick("up", "down")}
    hosted = a.pick("first(field)", "highest(field.value)")
    step = {"attach": a.pick("top(<own>)", "highest(<own>.value)"), "to": hosted, "if": "field"}
    gone = a.pick([], [{"move": "first(field)", "to": a.place()}])
    step |= {"face": a.pick("up", "down")}
    return [host, host, step, *held(a, "sum(field.attachments.value)"), *gone]


@writes(VERBS, "turn_order")
def _turn_order(a, verb):
    keys = a.pick(
        {"turn_order": a.player()},
        {"turn_order": "players", "lowest_first": a.pick("sum(player.<own>.value)")},
    )
    return [keys, {"take_turns": "in_order", "rounds": 1, "do": held(a, "next_player.seat")}]


@writes(VERBS, "propose")
def _propose(a, verb):
    if a.chance(0.4):
        doubt = {"option": "Doubt", "do": [{"end": "proposal", "if": a.truth()}]}
        return [{"propose": "{you} claims it", "answers": [doubt], "then": [scored(1)]}]
    a.moments.add("cast")
    answer = {"choose": 1, "from": a.own(), "where": a.fits()} | a.some({"able_to": "cast"})
    step = {"propose": a.pick("top(<own>)"), "stack": "chain", "when": "cast", "answers": [answer]}
    return [
        step | {"then": [scored("card.value"), {"move": "card", "to": a.pick("pile", "table")}]}
    ]


@writes(HOLDERS, "target")
def _target(a, word):
    a.moments.add("cast")
    picked = {
        "choose": 1,
        "from": a.own(),
        "able_to": "cast",
        "to": "table",
        "as": (name := a.new_name()),
    }
    return [picked, {"resolve": "cast", "from": name}]


@writes(HOLDERS, "square")
def _square(a, word):
    name = a.new_name()
    spot = a.pick("first(empty(board))", "nth(empty(board), 1 + <small> % count(empty(board)))")
    laid = {"move": a.pick("top(<own>)", "highest(<own>.value)"), "to": name, "face": "down"}
    picked = a.pick({"let": {name: spot}}, {"choose": 1, "from": "empty(board)", "as": name})
    steps = [picked, *held(a, f"{name}.column"), laid, *held(a, f"sum(adjacent({name}).value)")]
    return [{"do": steps, "if": "empty(board)"}]


@writes(HOLDERS, "zone")
def _zone(a, word):
    name = a.new_name()
    secretly = a.pick(
        "lane[1 + <small> % 2]", "zone_of(<card>)", "highest(sum(z.value) for z in lane)"
    )
    picked = a.pick({"let": {name: secretly}}, {"choose": 1, "from": "lane", "as": name})
    to = name if "zone_of" not in str(picked) else "pile"
    return [picked, *held(a, f"count({name})"), {"move": a.pick("top(<own>)"), "to": to}]


@writes(HOLDERS, "group")
def _group(a, word):
    name, groups = a.new_name(), a.pick("combinations(<zone>)", "regions(board.suit)")
    kept = {"let": {name: f"highest(sum(g.value) % 4 for g in {groups})"}}
    each = {"for_each": "regions(board.suit)", "as": name, "do": held(a, f"sum({name}.value)")}
    return a.pick([kept, *held(a, worth(name))], [each])


@writes(HOLDERS, "lasts")
def _lasts(a, word):
    name = a.pick("unranged", "unshown", "<card>.mark", "<card>.value")
    change = {
        a.pick("add", "set"): {name: f"1 + {a.small()}"},
        "lasts": a.pick("turn", "round", "until your next turn"),
    }
    return [{"take_turns": "clockwise", "until": "turn > 3", "do": [change, guess(a, a.number())]}]


@writes(HOLDERS, "instead")
def _instead(a, word):
    steps = a.pick([scored(1)], [{"move": "card", "to": "row"}], held(a, "card.value"))
    a.triggers.append({"enters": "pile", "if": a.fits(), "instead": steps})
    return [{"move": a.pick("top(<own>)"), "to": "pile"}]


@writes(HOLDERS, "dice")
def _dice(a, word):
    dice = a.pick("hand", "hand", "<zone>")
    kept = a.pick([], [{"choose": 1, "from": "hand", "to": a.place()}], [{"reveal": "top(hand)"}])
    return [{"roll": "1-2", "as": f"{dice}.pips"}, *kept, *held(a, "sum(anywhere.pips)")]
