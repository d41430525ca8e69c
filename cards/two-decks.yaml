# yaml-language-server: $schema=../schemas/cards.schema.json
tabletop: 1
name: Two standard decks
about: Two of each of the 52 French-suited cards, with aces high.

traits:
  rank: [2, 3, 4, 5, 6, 7, 8, 9, 10, J, Q, K, A]
  suit: [clubs, diamonds, hearts, spades]
look:
  corner: rank
  symbol: {shape: suit, color: suit}
  palette: {clubs: black, diamonds: red, hearts: red, spades: black}
  shapes: {clubs: club, diamonds: diamond, hearts: heart, spades: spade}

cards:
  - {name: "{rank} of {suit}", every: {suit: all, rank: all}, copies: 2}
