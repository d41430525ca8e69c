tabletop: 1
name: Kuhn Poker
about: The smallest poker. One card each, one bet, and room to bluff.
credit: Harold W. Kuhn, 1950
players: 2-10
rules: |
  The deck has one card more than there are players. Everyone pays 1 chip and gets a card.
  In turn, check or bet 1 more. After a bet, each of the others calls it or folds.
  The highest card still in takes the pot. Your score is the chips you won or lost.

include: betting
traits:
  rank: [3, 4, 5, 6, 7, 8, 9, 10, Jack, Queen, King]
look: {corner: rank}
cards:
  - {name: "{rank}", every: {rank: all}}
zones:
  deck: {seen_by: nobody, starts_with: order(King) - order(card.rank) <= player_count}
terms:
  strength(player): order(top(player.hand).rank)

setup:
  - shuffle: deck
  - {draw: 1, from: deck, to: hand, by: everyone}
play:
  - post_ante: 1
  - {betting_round: 1, raises: 1}
  - showdown
score: chips - bet
