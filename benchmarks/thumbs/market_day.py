"""Market Day: play everything, buy income early and land late, and thin out the starting cards."""

from itertools import combinations

TURNS = 12
# About how many coins a card adds to a hand, over the average card that it displaces.
INCOME = {
    "Shilling": 1.1,
    "Sovereign": 2.1,
    "Errand Runner": 1,
    "Carter": 1.9,
    "Rag Picker": 0.5,
    "Pickpocket": 1.4,
    "Watchdog": 0.1,
}


def choose(glance):
    cards = [move for move in glance.moves if move.kind == "card"]
    if glance.prompt.startswith("You are attacked"):
        return cards[0]
    if glance.prompt.startswith("Discard"):
        return min(cards, key=lambda move: INCOME.get(move.value, glance.card(move)["coins"] - 1))
    if plays := glance.offers("Play"):  # draw first, and thin while there is still a choice
        return max(plays, key=lambda m: ("Draw" in glance.card(m)["text"], m.value == "Rag Picker"))
    ended = (e for e in glance.log() if e["seat"] == glance.me and "ended your turn" in e["text"])
    left = TURNS - 1 - sum(1 for _ in ended)
    if glance.prompt.startswith("Remove"):
        spare = [move for move in cards if move.value == "Allotment" and left >= 6]
        return spare[0] if spare else glance.offer("Pass")

    def worth(move):
        uses = max(left - 1, 0) / 3  # a card comes round about every third turn
        return glance.card(move)["points"] + uses * INCOME.get(move.value, -0.8)

    baskets = [
        basket
        for size in (1, 2, 3)
        for basket in combinations([move for move in glance.offers("Buy") if worth(move) > 0], size)
        if sum(glance.card(move)["cost"] for move in basket) <= glance.variables["purse"]
    ]
    if not baskets:
        return glance.offer("End")
    return max(max(baskets, key=lambda basket: sum(map(worth, basket))), key=worth)
