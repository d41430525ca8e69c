tabletop: 1
name: Pass the Hand
about: A draft of five suits that score alike. All pick at once.
players: 2
traits:
  suit: [ash, birch, cedar, elm, fir]
cards:
  - {name: Ash, suit: ash, copies: 8, text: Sets grow in worth.}
  - {name: Birch, suit: birch, copies: 8, text: Sets grow in worth.}
  - {name: Cedar, suit: cedar, copies: 8, text: Sets grow in worth.}
  - {name: Elm, suit: elm, copies: 8, text: Sets grow in worth.}
  - {name: Fir, suit: fir, copies: 8, text: Sets grow in worth.}
zones:
  deck: {seen_by: nobody, starts_with: cards}
  hand: {per: player, seen_by: owner}
  kept: {per: player, seen_by: everyone}
setup:
  - shuffle: deck
  - {deal: 7, from: deck, to: hand}
play:
  - repeat: 6
    do:
      - together: {choose: 1, from: hand, to: kept, ask: Keep a card}
      - {pass_on: hand, to: next_player}
score:
  Sets: sum(count(other.suit == c.suit for other in kept) for c in kept)
