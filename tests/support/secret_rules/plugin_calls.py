"""Secrets that pass through a plugin's functions, which are in `reading_plugin.py`."""

from pathlib import Path

from support.secret_rules.steps import HOLDERS, held, worth, writes

PLUGIN = Path(__file__).with_name("reading_plugin.py")


def plugins_for(text):
    """The files to load with a ruleset."""
    return [PLUGIN] if PLUGIN.stem in text else []


def _cards(a):
    return a.pick("high_ones(<zone>)", "own_high()", "in_play()", "best()", "leftmost()")


def _named(a):
    name = a.new_name()
    value, use = a.pick(
        (_cards(a), worth(name)),
        (_cards(a), f"count([{name}])"),
        ("owners(all_players.<own>)", f"sum({name}.seat)"),
        ("richest()", f"{name}.seat"),
        ("odd_values()", f"first({name}) + count({name})"),
        ("fuller()", worth(name)),
        ("lies_in(<card>)", f"count({name})"),
        ("slot_of(<card>)", name),
    )
    return [{"let": {name: a.pick(value)}}, *held(a, use)]


def _acted_on(a):
    name = a.new_name()
    cards = a.pick("high_ones(<own>)", "own_high()", "in_play()")
    return a.pick(
        [{"choose": 1, "from": cards, "as": name, "to": a.place()}, *held(a, worth(name))],
        [{"move": _cards(a), "to": a.place()}],
        [{a.pick("reveal", "peek"): _cards(a)}],
        [{"for_each": cards, "as": name, "do": held(a, f"{name}.value")}],
        [{"draw": 1, "from": "fuller()", "to": a.place()}],
    )


def _through_the_table(a):
    """Only the function reads what is kept, and its result is held."""
    name, variable = a.new_name(), a.pick("kept", "secret_card", "unshown_card")
    keep, call = a.pick(
        ({"set": {variable: a.card()}}, f"where_{variable}()"),
        ({"set": {"secret_card": a.card()}}, worth("held_card()")),
        ({"set": {f"{a.card()}.mark": 1}}, "first_mark()"),
        ({"set": {"unshown": a.small()}}, "get_unshown()"),
    )
    return [keep, *a.pick([{"let": {name: call}}, *held(a, name)], held(a, call))]


@writes(HOLDERS, "plugin")
def _plugin(a, word):
    a.plugins = PLUGIN.stem
    return a.rng.choice([_named, _acted_on, _through_the_table])(a)
