"""A plugin whose functions read secrets in every way, and give every kind of result."""

from tabletop import Function, hookimpl

TABLETOP_API = 1
ZONES = ("hand", "row", "pile", "table")  # not the deck, whose cards have no order yet


def everything(table):
    seats = (table.you, (table.you + 1) % table.players)
    zones = [table.zone(name, seat) for seat in seats for name in ZONES]
    return list(dict.fromkeys(card for zone in zones for card in zone))


def high_ones(table, cards):
    return [card for card in dict.fromkeys(cards) if card.value > 2]


def owners(table, cards):
    return sorted({card.owner for card in cards if card.value > 2} - {None})


def richest(table):
    def worth(seat):
        return sum(card.value for name in ("hand", "row") for card in table.zone(name, seat))

    return max(range(table.players), key=worth)


def odd_values(table):
    return [card.value for card in everything(table) if card.value % 2]


def where_held(name):
    def run(table):
        card = table.variable(name)
        return card.position + 3 * len(card.zone) + 7 * (card.owner == table.you) if card else 0

    return run


@hookimpl
def tabletop_functions():
    return [
        Function("high_ones", ("cards",), high_ones, "cards"),
        Function("own_high", (), lambda t: high_ones(t, t.zone("hand") + t.zone("row")), "cards"),
        Function("in_play", (), everything, "cards"),
        Function("best", (), lambda t: max(everything(t), key=lambda c: c.value), "card"),
        Function("leftmost", (), lambda t: everything(t)[0], "card"),
        Function("held_card", (), lambda t: t.variable("secret_card"), "card"),
        Function("owners", ("cards",), owners, "players"),
        Function("richest", (), richest, "player"),
        Function("lies_in", ("card",), lambda t, card: card.zone, "zone"),
        Function("fuller", (), lambda t: t.zone("hand", richest(t)), "zone"),
        Function("odd_values", (), odd_values, "numbers"),
        Function("slot_of", ("card",), lambda t, card: card.position),
        Function("where_secret_card", (), where_held("secret_card")),
        Function("where_unshown_card", (), where_held("unshown_card")),
        Function("where_kept", (), where_held("kept")),
        Function("first_mark", (), lambda t: everything(t)[0].mark),
        Function("get_unshown", (), lambda t: t.variable("unshown")),
    ]
