tabletop: 1
name: T
cards: standard
players: 2
zones: {deck: {seen_by: nobody, starts_with: cards}, hand: {per: player, seen_by: owner}}
variables: {points: {per: player}}
setup: [{shuffle: deck}, {deal: 10, from: deck, to: hand}]
play:
  - let: {code: "sum(order(c.rank) * 1000003 // (position(c) + 6) for c in next_player.hand)"}
  - {choose: 1, from: 1-2, ask: "The code is {code}. Pick"}
  - add: {points: code}
score: points
