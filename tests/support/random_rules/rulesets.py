"""Whole rulesets: a table, cards and a course of play that keeps going, around random steps."""

import json
import random
from dataclasses import replace

from support.random_rules import hobby, steps
from support.random_rules.expressions import FUNCTIONS, SUITS, Author

TURNS = 16  # at least, unless a step ends the game
LISTED = 3  # how often a ruleset uses each verb that it is about


def ruleset(seed, about=(), *, risky=False):
    """A ruleset as plain data, for the one number of players that it names.

    It is sure to use the verbs, functions and hazards that it is `about`. If `risky`, it takes no
    care to avoid overflow, missing cards and abilities that never stop.
    """
    a = Author(random.Random(f"{seed} {' '.join(about)}"), risky)
    a = replace(a, hobby=bool(hobby.WORDS & set(about)) or (seed + len("".join(about))) % 2 == 1)
    players = a.pick(2, 3, 4, 6)
    turn = _turn(replace(a, number_names=("turn",), exits=("turn", "turns")), about)
    triggers = [_trigger(a) for _ in range(a.pick(0, 0, 1))]
    written = json.dumps([turn, triggers])
    rules = {
        "tabletop": 1,
        "name": "Made at random",
        "players": players,
        "teams": 3 if players % 3 == 0 else 2,
        "first_player": a.pick("first", "random"),
        "max_moves": a.pick(30, 400) if risky else 400,
        "options": {"stake": a.rng.randint(-2, 5)},
        "traits": {"suit": SUITS, "value": "number", "acts": "truth"},
        "cards": _cards(a, '"event"' in written or "acts_at" in written),
        "zones": _zones(a),
        "variables": _variables(),
        "terms": {"worth(c)": "c.value * 2 - order(c.suit)"},
        "formulas": ["boost(target)"],
        "triggers": triggers,
        "setup": [
            {"shuffle": "deck"},
            *({"draw": 3, "from": "deck", "to": to} for to in ("shelf", "grid", "pile")),
            {"deal": 3, "from": "deck", "to": "hand"},
        ],
        "play": [
            {
                "repeat": [{"restore": "all_players"}, _round(a, turn)],
                "until": f"turns_taken >= {TURNS}",
            }
        ],
        "score": {"Bonus": "sum(row.bonus)", "Other": a.number()},
        "winner": a.pick("highest", "lowest", "score > coins"),
        "tie_break": "coins",
    }
    if a.hobby:
        hobby.extend(a, rules)
    if '"cast"' in json.dumps(rules):
        for card in rules["cards"][4::3]:
            card["ability"] = [*card["ability"], hobby.aimed(a)]
    if {"acts_at", *steps.RESOLVING} & set(about) or a.chance(0.25):
        _override(replace(a, depth=1, card_names=("this",)), rules)
    if "acts_at" in json.dumps(rules):  # its moment must be one that the rules have
        rules["setup"].append({"resolve": "event", "from": "box"})
    return rules


def _override(a, rules):
    """Make some cards copy and some blank, and change an ability in each round."""
    copier, blanker = rules["cards"][5:7]
    copier["ability"] = [{"text": "Copies.", "copies_ability": a.pick("before(this)", "<cards>")}]
    blanked = a.pick("adjacent(this)", "$c for $c in players.row if <truth $c>", "<cards>")
    blanker["ability"] = [*blanker["ability"], {"text": "Blanks.", "blanks": blanked}]
    given = a.pick("none", "last(shelf).ability")
    rules["play"][0]["repeat"][1]["do"] += [
        {"set": {"first(row).ability": given}, "if": "turn == 2"},
        steps.digested("(sum(row.bonus) + count(c for c in row + hand if c.ability))"),
    ]


def _round(a, turn):
    return {"take_turns": a.pick("clockwise", "counterclockwise"), "rounds": 1, "do": turn}


def _turn(a, about):
    """Each turn has a real choice and keeps cards going round, whatever its other steps do."""
    parts = [steps.steps(a) for _ in range(2 if about else 5)]
    parts.append([steps.call(a, a.rng.choice(list(a.functions)))])
    if a.risky and a.chance(0.4):
        parts.append(steps.hazard(a, a.pick(*steps.HAZARDS)))
    for word in about:
        if word in FUNCTIONS:
            parts += ([steps.call(a, word)] for _ in range(2))
        elif word in steps.HAZARDS:
            parts.append(steps.hazard(a, word))
        else:
            times = 2 * LISTED if word == "choose" else LISTED  # it has the most keys
            parts += (steps.guarded(a, word) for _ in range(times))
    a.rng.shuffle(parts)
    return [
        {"add": {"turns_taken": 1}},
        {"draw": "4 - count(hand)", "from": "deck", "to": "hand"},
        {"choose": 1, "from": "hand", "to": "row", "optional": True},
        {"move": "first(row)", "to": "pile", "if": "count(row) > 3"},
        *(hobby.upkeep(a) if a.hobby else ()),
        *(step for part in parts for step in part),
    ]


def _trigger(a):
    """Unless it is risky, a trigger does not set itself off."""
    a = replace(a, depth=1, card_names=("card",))
    cause = a.pick({"enters": "row"}, {"leaves": "grid"}, {"leaves": "row"}, {"changes": "mark"})
    if a.risky:
        return cause | {"if": a.truth(), "do": steps.steps(a)}
    body = [{"set": {"busy": True}}, *steps.steps(a), {"set": {"busy": False}}]
    return cause | {"if": f"not busy and {a.truth()}", "do": body}


def _cards(a, resolves):
    formula = replace(a, depth=1, card_names=("this",))
    abilities = [
        {"text": "Scores.", "bonus": formula.number()},
        {"text": "Boosts.", "boost": formula.pick("target.value - <number>")},
    ]
    if resolves:
        bodies = [steps.acting(a), steps.copying(a)]
        abilities += ({"text": "Acts.", "when": "event", "do": body} for body in bodies)
    copies = a.pick(5, 5, 6, 17)  # from 128 cards on, C holds each in two bytes
    return [
        {
            "name": f"Card {index}",
            "suit": a.pick(*SUITS),
            "value": a.rng.randint(-2, 9),
            "acts": any("when" in ability for ability in own),
            "copies": copies,
            "ability": own,
        }
        for index in range(8)
        for own in [abilities[index % 5 : index % 5 + 1]]
    ]


def _zones(a):
    return {
        "deck": {"seen_by": "nobody", "starts_with": "cards", "refill_from": "pile"},
        "hand": {"per": "player", "seen_by": a.pick("owner", "owner", "team")},
        "row": {"per": "player", "seen_by": "everyone"},
        "grid": {"seen_by": "everyone", "gaps": a.chance(0.6)},
        "pile": {"seen_by": "everyone", "layout": "pile"},
        "pool": {"per": "team", "seen_by": a.pick("team", "others")},
        "shelf": {"seen_by": "everyone"},  # no step empties it, so there is always a card to read
    }


def _variables():
    return {
        "pot": 1,
        "flag": False,
        "coins": {"per": "player", "start": 2},
        "secret": {"per": "player", "seen_by": "owner"},
        "shared": {"per": "team", "range": "-1000-1000"},
        "mark": {"per": "card"},
        "kept": {"holds": "card"},
        "trump": {"holds": "suit", "start": "red"},
        "turns_taken": 0,
        "busy": False,
        "digest": {"start": 0, "shown": False},
    }
