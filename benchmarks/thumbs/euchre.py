"""Euchre: bid on three trumps or so, draw trumps as maker, cash aces, and trust your partner."""

from .pack import ACE, JACK, PACK, by_card, named, read

RED = ("diamonds", "hearts")


def suit_of(card, trump):
    return trump if card.rank == JACK and (card.suit in RED) == (trump in RED) else card.suit


def power(card, trump, led=None):
    if suit_of(card, trump) == trump:
        return 40 + (15 + (card.suit == trump) if card.rank == JACK else card.rank)
    return card.rank + 20 * (card.suit == led)


def tricks_in(hand, trump):
    """About how many tricks the cards take by themselves."""
    worth = {56: 1, 55: 0.8, 54: 0.7, 53: 0.55, 52: 0.5, 50: 0.45, 49: 0.45, ACE: 0.5, 13: 0.1}
    suits = {suit_of(card, trump) for card in hand}
    ruffs = 0.15 * (4 - len(suits)) * (trump in suits)
    return sum(worth.get(power(card, trump), 0) for card in hand) + ruffs


def without(hand, card):
    return [other for other in hand if other != card]


def choose(glance):
    hand, trump = read(glance.hand), glance.variables["trump"]
    if order := glance.offer("Order"):
        [up] = read(glance.cards("upcard"))
        dealer = next(entry["seat"] for entry in reversed(glance.log()) if "cards" in entry)
        if dealer == glance.me:
            tricks = max(tricks_in([up, *without(hand, card)], up.suit) for card in hand)
        else:
            gift = tricks_in([up], up.suit) - 0.45
            tricks = tricks_in(hand, up.suit) + gift * (0.7 if dealer % 2 == glance.me % 2 else -1)
        return order if tricks >= 2.2 else glance.offer("Pass")
    if glance.prompt == "Name trump":
        suit = max(
            (m.value for m in glance.moves if m.kind == "word"), key=lambda s: tricks_in(hand, s)
        )
        return (tricks_in(hand, suit) < 2.1 and glance.offer("Pass")) or glance.valued(suit)
    if alone := glance.offer("Go alone"):
        return alone if tricks_in(hand, trump) >= 3.3 else glance.offer("Play with")
    if glance.prompt.startswith("Discard"):
        hand += read(glance.cards("upcard"))
        moves = sorted(glance.moves, key=lambda move: power(named(move.value), trump))
        return max(moves, key=lambda move: tricks_in(without(hand, named(move.value)), trump))
    moves = by_card(glance.moves)
    return moves[play(glance, sorted(moves, key=lambda card: power(card, trump)), trump)]


def play(glance, cards, trump):
    trick = read(glance.cards("trick"))
    gone = {*read(glance.hand), *trick, *read(glance.cards("won"))}
    out = [card for card in PACK if card.rank >= 9 and card not in gone]

    def is_boss(card):
        rivals = (other for other in out if suit_of(other, trump) == suit_of(card, trump))
        return all(power(other, trump) < power(card, trump) for other in rivals)

    if not trick:
        trumps = [card for card in cards if suit_of(card, trump) == trump]
        makers = glance.variables["maker"] % 2 == glance.me % 2
        if makers and trumps and (is_boss(trumps[-1]) or len(trumps) >= 3):
            return trumps[-1] if is_boss(trumps[-1]) else trumps[0]
        return next((c for c in cards[::-1] if c not in trumps and is_boss(c)), cards[0])
    led = suit_of(trick[0], trump)
    others = [s % 4 for s in range(glance.me + 1, glance.me + 4) if s % 4 not in glance.view["out"]]
    best = max(trick, key=lambda card: power(card, trump, led))
    ours = others[trick.index(best) - len(trick)] % 2 == glance.me % 2
    last = len(trick) == len(others)
    winners = [card for card in cards if power(card, trump, led) > power(best, trump, led)]
    if not winners or (ours and (last or is_boss(best) or suit_of(best, trump) == trump != led)):
        return cards[0]
    return (
        winners[0]
        if last or suit_of(winners[0], trump) != led
        else next(filter(is_boss, winners), winners[0])
    )
