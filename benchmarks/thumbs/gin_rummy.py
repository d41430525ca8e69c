"""Gin Rummy: take the upcard for a meld, keep live pairs early, and knock as soon as you can."""

from .melds import arrange, burden, deadwood, loose
from .pack import by_card, read


def choose(glance):
    hand, discards, phase = read(glance.hand), read(glance.cards("discards")), glance.view["phase"]
    if knock := glance.offer("Knock"):
        return knock
    if take := glance.offer("Take"):
        more = [*hand, discards[-1]]
        left = min(deadwood(more, card) for card in hand)
        useful = discards[-1] not in loose(more) or left <= glance.variables["knock_limit"]
        return (
            take
            if useful and left < deadwood(hand)
            else glance.offer("Draw") or glance.offer("Pass")
        )
    if phase in ("Laying off", "Melding"):
        return lay_out(glance)
    moves = by_card(glance.offers("Discard"))
    hope = 0 if phase == "Knock" else len(glance.cards("deck")) / 300
    return moves[min(moves, key=lambda card: burden(hand, card, discards, hope))]


def lay_out(glance):
    spread, moves = read(glance.cards("spread", glance.me)), by_card(glance.moves)
    if glance.view["phase"] == "Laying off":
        wanted = [card for card in moves if deadwood(spread, card) < deadwood(spread)]
    else:
        wanted = [card for meld in arrange(spread)[1][:1] for card in meld if card in moves]
    return moves[wanted[0]] if wanted else glance.offer("Done")
