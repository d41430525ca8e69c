"""Oh Hell: count your likely winners, take tricks until the bid is made, and then duck."""

from .pack import ACE, PACK, by_card, length, read


def choose(glance):
    hand, trump = read(glance.hand), glance.variables["trump"]
    if glance.view["phase"] == "Bidding":
        tricks = sum(chance_to_win(card, hand, trump, glance.players) for card in hand)
        tricks += max(len(hand) - 7, 0) / 7  # in a long hand, small cards come good
        return min(glance.moves, key=lambda move: abs(move.value - tricks))
    moves, trick = by_card(glance.moves), read(glance.cards("trick"))
    wanted = glance.variables["bid"][glance.me] - glance.variables["tricks"][glance.me]
    gone = {*hand, *trick, *read(glance.cards("won") + glance.cards("upcard"))}

    def height(card):
        above = sum(c.suit == card.suit and c > card and c not in gone for c in PACK)
        return 7 * (card.suit == trump) - above + card.rank / 100

    def power(card):
        return card.rank + (40 if card.suit == trump else 20 * (card.suit == trick[0].suit))

    cards = sorted(moves, key=height)
    if not trick:
        bosses = [card for card in cards if card.suit != trump and height(card) > 0]
        return moves[cards[0] if wanted == 0 else (bosses or cards)[-1]]
    winners = [card for card in cards if power(card) > max(map(power, trick))]
    losers = [card for card in cards if card not in winners]
    last = len(trick) == glance.players - 1
    if wanted == 0:
        return moves[losers[-1] if losers else cards[-1 if last else 0]]
    sure = sum(height(card) > 4 for card in hand)  # high trumps
    if 0 < wanted <= sure and losers:
        return moves[losers[-1]]
    if winners:  # once the bid is lost, every trick is still a point
        return moves[winners[0 if last or winners[0].suit != trick[0].suit else -1]]
    return moves[cards[0]]


def chance_to_win(card, hand, trump, players):
    dealt = len(hand) * (players - 1) / (51 - len(hand))  # the share of unseen cards that is held
    above = ACE - card.rank - sum(own.suit == card.suit and own > card for own in hand)
    guards = sum(own.suit == card.suit and own < card for own in hand)
    on_top = (1 - dealt * (0.6 if guards >= above else 0.85)) ** above
    if card.suit == trump:
        return max(on_top, 0.4 + 0.1 * max(length(hand, trump) - len(hand) / 4, 0))
    return on_top * min(0.3 + 0.06 * len(hand), 0.9) * (0.75 if length(hand, card.suit) > 4 else 1)
