"""Crazy Eights: play into your long suit, shed dear cards, and save eights for the end."""

from .pack import by_card, length, read


def choose(glance):
    hand = read(glance.hand)
    plain = [card for card in hand if card.rank != 8]
    if glance.prompt == "Name a suit":
        return max(
            glance.moves, key=lambda m: sum(20 + cost(c) for c in plain if c.suit == m.value)
        )
    moves = by_card(glance.moves)
    if not moves:
        return glance.moves[0]
    threatened = any(
        len(glance.cards("hand", s)) <= 2 for s in range(glance.players) if s != glance.me
    )

    def urge(card):
        if card.rank == 8:
            return 1000 if threatened and len(hand) > 2 else -1
        return cost(card) + (5 if threatened else 20) * length(plain, card.suit)

    return moves[max(moves, key=urge)]


def cost(card):
    return 10 if card.rank > 10 else 4 * card.rank - 5
