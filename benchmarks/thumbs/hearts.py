"""Hearts: pass danger, smoke out the queen, duck as high as you can, and unload when void."""

from .pack import PACK, QUEEN, Card, by_card, length, read

LADY = Card(QUEEN, "spades")


def choose(glance):
    moves, hand, trick = by_card(glance.moves), read(glance.hand), read(glance.cards("trick"))
    gone = {*hand, *trick, *read(glance.cards("won"))}
    out = [card for card in PACK if card not in gone]
    if glance.view["phase"] == "Passing":
        return moves[max(moves, key=lambda card: to_pass(card, hand))]
    if not trick:
        return moves[min(moves, key=lambda card: risk_of_leading(card, hand, out))]
    if length(moves, trick[0].suit):
        return moves[follow(list(moves), trick, out)]
    return moves[max(moves, key=lambda card: to_unload(card, hand, out))]


def to_pass(card, hand):
    if card.suit == "spades":  # low spades guard the high ones
        return 30 - card.rank / 10 if card >= LADY and length(hand, "spades") < 5 else 0
    return card.rank + 2 * (card.suit == "hearts") - length(hand, card.suit)


def risk_of_leading(card, hand, out):
    rivals = [other for other in out if other.suit == card.suit]
    risk = (sum(other < card for other in rivals) + 0.3) / (len(rivals) + 0.3)
    if card.suit == "spades" and (LADY in out or LADY in hand):
        exposed = any(own.suit == "spades" and own >= LADY for own in hand)
        return 3 if card >= LADY else risk + 0.5 if exposed else risk - 1
    return risk + length(hand, card.suit) / 20


def follow(cards, trick, out):
    suit = trick[0].suit
    best = max(card for card in trick if card.suit == suit)
    under = [card for card in cards if card < best]
    if LADY in under:
        return LADY
    cards = [card for card in cards if card != LADY]
    clean = not any(card == LADY or card.suit == "hearts" for card in trick)
    fresh = length(out, suit) >= 7 and not (suit == "spades" and LADY in out)
    if clean and (len(trick) == 3 or fresh or len(out) > 35):
        return max(cards)  # a harmless trick is the time to spend a high card
    return max(under) if under else max(cards) if len(trick) == 3 else min(cards)


def to_unload(card, hand, out):
    if card == LADY or (card.suit == "spades" and card > LADY and LADY in out):
        return 100 - card.rank
    guard = card.suit == "spades" and LADY in out
    return card.rank + 3 * (card.suit == "hearts") - length(hand, card.suit) / 2 - 3 * guard
