# yaml-language-server: $schema=../schemas/cards.schema.json
tabletop: 1
name: Standard deck
about: The 52 French-suited cards. Ranks compare in the order listed, so aces are high.

traits:
  rank: [2, 3, 4, 5, 6, 7, 8, 9, 10, J, Q, K, A]
  suit: [clubs, diamonds, hearts, spades]
look:
  corner: rank
  symbol: {shape: suit, color: suit}
  palette: {clubs: black, diamonds: red, hearts: red, spades: black}
  shapes: {clubs: club, diamonds: diamond, hearts: heart, spades: spade}

cards:
  - {name: "{rank} of {suit}", every: {suit: all, rank: all}}
