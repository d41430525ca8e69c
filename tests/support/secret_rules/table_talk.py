"""Words for the table that read secrets: a step's `log`, readouts, and the order of a hand."""

from support.secret_rules.expressions import Author

_WORDS = (False, "{you} did it", "{you} did it with {top(hand)}", "{count(pile):card|cards} left")
_SPOKEN_FOR = {"move", "draw", "choose", "set", "add", "may", "swap", "reveal", "do", "shuffle"}


def add(author, rules):
    a = Author(author.rng, author.dealt)
    if a.chance(0.5):
        _give_words(a, rules["play"])
    rules["readouts"] = {
        "mine": {"per": "player", "is": a.pick("sum(<own>.value)", "count(<sifted>)")},
        "all": {
            "is": a.pick("sum(<zone>.value)", "<secret_player>"),
            "if": a.pick("count(<sifted>) > 0"),
        },
        "own": {"per": "card", "is": a.pick("card.value + sum(<zone>.value)")},
    }
    for name, kind in rules["variables"].items():
        if "holds" not in kind and "per" not in kind and kind.get("shown", True):
            rules["readouts"][f"more {name}"] = f"{name} + 1"
    if a.chance(0.5):
        rules["zones"]["hand"]["sorted_by"] = [a.pick("card.value * count(<sifted>) % 3")]


def _give_words(a, steps):
    for step in steps if isinstance(steps, list) else [steps]:
        if not isinstance(step, dict):
            continue
        if _SPOKEN_FOR & {next(iter(step))} and a.chance(0.4):
            step["log"] = a.rng.choice(_WORDS)
        _give_words(a, step.get("do", []))
