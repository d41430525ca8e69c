tabletop: 1
name: Leduc Poker
about: A tiny hold'em. One card each, one on the board, and two rounds of betting.
players: 2-10
rules: |
  The deck has two suits, and one rank more than there are players. Everyone pays 1 chip and gets
  a card. Bet in steps of 2; then a card is turned up on the board; then bet in steps of 4.
  A round allows one bet and one raise. A pair with the board wins the pot, or else the highest
  card; equal hands share it. Your score is the chips you won or lost.
options:
  ante: {default: 1, range: 1-1000, about: What everyone pays to be dealt in.}
  small_bet: {default: 2, range: 1-1000, about: "The first round's bet, doubled in the second."}
  raise_limit: {default: 2, range: 1-10, about: "Raises in a round, counting the first bet."}

include: betting
traits:
  rank: [3, 4, 5, 6, 7, 8, 9, 10, J, Q, K]
  suit: [hearts, spades]
look:
  corner: rank
  symbol: {shape: suit, color: suit}
  palette: {hearts: red, spades: black}
  shapes: {hearts: heart, spades: spade}
cards:
  - {name: "{rank} of {suit}", every: {rank: all, suit: all}}
zones:
  deck:  {seen_by: nobody, starts_with: order(K) - order(card.rank) <= player_count}
  board: {seen_by: everyone}
terms:
  strength(player): sum(order(c.rank) + 100 * (c.rank in board.rank) for c in player.hand)

setup:
  - shuffle: deck
  - {draw: 1, from: deck, to: hand, by: everyone}
play:
  - post_ante: ante
  - phase: First round
  - {betting_round: small_bet, raises: raise_limit}
  - phase: Second round
    if: count(players) > 1
    do:
      - {draw: 1, from: deck, to: board, log: "The board is {top(board)}"}
      - {betting_round: 2 * small_bet, raises: raise_limit}
  - showdown
score: chips - bet
