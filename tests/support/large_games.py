"""Rulesets of any size, each large in one way."""

TABLE = {
    "tabletop": 1,
    "name": "Large",
    "players": 2,
    "traits": {"value": "number"},
    "cards": [{"name": "Card {value}", "every": {"value": "1-20"}}],
    "zones": {
        "deck": {"seen_by": "nobody", "starts_with": "cards"},
        "hand": {"per": "player", "seen_by": "owner"},
        "row": {"per": "player", "seen_by": "everyone"},
    },
    "variables": {"pot": 0},
    "setup": [{"shuffle": "deck"}, {"deal": 6, "from": "deck", "to": "hand"}],
    "play": [{"choose": 1, "from": "hand", "to": "row", "by": "everyone"}],
    "score": "pot + sum(row.value)",
}


def _step(number):
    return {
        "choose": 1,
        "from": "hand",
        "where": f"any((card.value + c.value + pot) % {number + 2} for c in hand)",
        "as": "picked",
        "do": {"add": {"pot": f"picked.value * {number} + count(c.value > 3 for c in row)"}},
    }


def _sum_like(number):
    """A sum whose form, and not only whose numbers, no other number gives."""
    terms = "pot", "count(hand)", "count(deck)", "this.value"
    return " + ".join(terms[number >> shift & 3] for shift in range(0, 14, 2))


def _card(number, alike):
    amount = number if alike else _sum_like(number)
    if number % 2:
        gain = {"add": {"pot": f"(sum(row.bonus) + {amount}) % 100"}}
        ability = {"when": "scoring", "do": [_step(number), gain]}
    else:
        ability = {"bonus": f"count(c for c in row if c.value > {number % 9}) + {amount}"}
    return {"name": f"C{number}", "value": number % 9, "ability": {"text": "Does."} | ability}


def many_abilities(count, alike=False):
    """So many cards, no two with the same ability. Half ask a question, and read the other half."""
    play = [
        {"choose": 4, "from": "hand", "to": "row", "by": "everyone"},
        {"resolve": "scoring", "from": "row", "by": "everyone"},
    ]
    cards = [_card(number, alike) for number in range(count)]
    return TABLE | {"cards": cards, "play": play, "score": "pot + sum(row.bonus)"}


def alike_abilities(count):
    """The same, but the abilities differ only in their numbers."""
    return many_abilities(count, alike=True)


def long_play(count):
    """So many different questions, in one turn."""
    turns = {"take_turns": "clockwise", "rounds": 1, "do": list(map(_step, range(count)))}
    return TABLE | {"play": [turns]}


def long_lists(count):
    """So many lists of 20,000 large numbers, all kept over a question."""
    lists = {f"list{n}": f"pot + x * {n + 1} for x in numbers(1, 20000)" for n in range(count)}
    sums = [{"add": {"pot": f"max({name})"}} for name in lists]
    lets = [{"let": {name: items}} for name, items in lists.items()]
    return TABLE | {"play": [*lets, *TABLE["play"], *sums]}


def wide_table(count):
    """10,000 cards, and so many further zones for each of 12 players."""
    zones = {f"pile{n}": {"per": "player", "seen_by": "owner"} for n in range(count)}
    cards = [{"name": "Card {value}", "every": {"value": "1-20"}, "copies": 500}]
    return TABLE | {"players": 12, "cards": cards, "zones": TABLE["zones"] | zones}
