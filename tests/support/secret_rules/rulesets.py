"""Whole rulesets: a few cards, one or two episodes, and a score that depends on every secret."""

import json
import random

import yaml

from support.secret_rules import hobby, plugin_calls, steps, table_talk  # noqa: F401 - it adds its writer
from support.secret_rules.expressions import FUNCTIONS, Author

TOPICS = [*steps.VERBS, *steps.HOLDERS]
_MIXING = ("shuffle", "cut", "sort", "search")  # no zone with gaps allows these

# Players, cards, and how many each zone is dealt. At least one card stays in the deck.
TABLES = [
    (2, 5, {"hand": 1, "pile": 1}),
    (2, 6, {"hand": 2}),
    (2, 6, {"hand": 2}),
    (2, 6, {"row": 2}),
    (2, 7, {"hand": 2, "pile": 1}),
    (2, 6, {"hand": 1, "row": 1}),
    (3, 5, {"hand": 1}),
    (3, 7, {"hand": 2}),
]
VARIABLES = {
    "points": {"per": "player"},
    "unseen_points": {"per": "player", "seen_by": "nobody"},
    "tally": {"per": "player", "seen_by": "nobody"},
    "secret": {"per": "player", "seen_by": "owner", "range": "0-2"},
    "unranged": {"per": "player", "seen_by": "owner"},
    "unshown": {"start": 0, "shown": False},
    "pot": {"start": 0},
    "flag": {"start": 0},
    "mark": {"per": "card"},
    "pips": {"per": "card", "seen_by": "owner", "range": "0-2"},
    "kept": {"holds": "card"},
    "secret_card": {"per": "player", "seen_by": "owner", "holds": "card"},
    "unshown_card": {"holds": "card", "shown": False},
}


def topic(seed):
    """A verb or holder, and a function, for a ruleset. Counting up goes through them all."""
    return TOPICS[seed % len(TOPICS)], list(FUNCTIONS)[seed % len(FUNCTIONS)]


def ruleset(seed, about=None):
    """A ruleset as plain data, which uses the two words that it is `about`, or else its topic."""
    word, function = about or topic(seed)
    rng = random.Random(f"{seed} {word} {function}")
    players, cards, dealt = rng.choice(TABLES)
    a = Author(rng, ["deck", *dealt, *(zone for zone in dealt if zone != "pile")])
    episodes = [steps.episode(a, word)]
    if a.chance(0.4):
        episodes.insert(a.pick(0, 1), steps.episode(a, a.pick(*TOPICS)))
    play = [step for episode in episodes for step in episode]
    called = a.call(function)
    if a.chance(0.4):
        play, called = [{"let": {"called": called}}, *play], "called"
    play += [*steps.held(a, called), {"may": "Finish", "do": [steps.scored(1)]}]
    play += [{"resolve": "noon", "from": "table"}] if "noon" in a.moments else []
    designs = _cards(a, cards)
    text = json.dumps([play, a.triggers, designs])
    variables = {name: kind for name, kind in VARIABLES.items() if name in text or "points" in name}
    rules = {
        "tabletop": 1,
        "name": f"Secrets {seed}: {word}, {function}",
        "players": players,
        "traits": {"suit": ["red", "blue"], "value": "number"},
        "cards": designs,
        "zones": _zones(a, mixed=any(f'"{verb}"' in text for verb in _MIXING)),
        "variables": variables,
        "terms": {"anywhere": "deck + pile + all_players.hand + all_players.row + table"},
        "triggers": a.triggers,
        "setup": [
            {"shuffle": "deck"},
            *(
                {"draw" if zone == "pile" else "deal": count, "from": "deck", "to": zone}
                for zone, count in dealt.items()
            ),
        ],
        "play": play,
        "score": _score(variables),
    }
    hobby.table(a, rules, text)
    table_talk.add(a, rules)
    return rules | ({"plugins": a.plugins} if a.plugins else {})


def as_yaml(rules):
    unshared = json.loads(json.dumps(rules))  # or YAML would use anchors
    return yaml.safe_dump(unshared, sort_keys=False, default_flow_style=None, width=200)


def _cards(a, count):
    copies = a.pick([], [], [2], [2, 2], [3])
    copies += [1] * (count - sum(copies))
    a.rng.shuffle(copies)
    abilities = [*steps.abilities(a), []] if a.moments else [[]]
    abilities[1:1] = ([one] for one in a.overrides)
    # A view tells a changed ability by its text alone.
    abilities = [[one | {"text": f"Way {n}."} for one in own] for n, own in enumerate(abilities)]
    return [
        {"name": f"Card {n}", "suit": ("red", "blue")[n % 2], "value": n}
        | ({"copies": many} if many > 1 else {})
        | ({"ability": own} if own else {})
        for n, many in enumerate(copies, 1)
        for own in [abilities[(n - 1) % len(abilities)]]
    ]


def _zones(a, mixed):
    row = {"per": "player", "seen_by": a.pick("owner", "owner", "others"), "layout": "row"}
    return {
        "deck": {"seen_by": "nobody", "starts_with": "cards"} | a.some({"refill_from": "pile"}),
        "hand": {"per": "player", "seen_by": "owner"},
        "row": row | ({"gaps": True} if a.chance(0.2) and not mixed else {}),
        "pile": {"seen_by": "nobody"},
        "table": {"seen_by": "everyone"},
    }


def _score(variables):
    lines = {
        "Guesses": "200 * (points + unseen_points)",
        "Cards": "sum(c.value * position(c) for c in hand + row + pile)",
        "Played": "sum(c.value for c in anywhere if c.played_by == you)",
    }
    for name, kind in variables.items():
        if kind.get("holds") == "card":
            lines[name] = steps.worth(name)
        elif kind.get("per") == "card":
            lines[name] = f"sum(c.{name} * c.value for c in anywhere)"
        elif "points" not in name:
            lines[name] = name
    return lines
