"""Rummy: take the discard only to use it, lay down at once, and throw high cards with no future."""

from .melds import arrange, burden, is_meld, loose
from .pack import by_card, read


def choose(glance):
    hand, discards = read(glance.hand), read(glance.cards("discards"))
    table = [read(meld) for meld in glance.zones("meld") if meld]
    if draw := glance.offer("Draw"):
        top = discards[-1]
        useful = top not in loose([*hand, top]) or any(is_meld([*meld, top]) for meld in table)
        return glance.offer("Take") if useful else draw
    if glance.prompt == "Meld it with":
        begun = min(table, key=len)
        meld = next(meld for meld in arrange(hand + begun)[1] if begun[0] in meld)
        return by_card(glance.moves)[meld[len(begun)]]
    if glance.prompt.startswith("Add"):
        return glance.moves[0]
    if melds := arrange(hand)[1]:
        return by_card(glance.offers("Meld"))[melds[0][0]]
    if add := glance.offer("Add to"):
        return add
    moves, gone = by_card(glance.offers("Discard")), discards + read(glance.cards("meld"))
    hope = 0.015 * len(glance.cards("hand", glance.next))  # less, as they near going out
    return moves[min(moves, key=lambda card: burden(hand, card, gone, hope))]
