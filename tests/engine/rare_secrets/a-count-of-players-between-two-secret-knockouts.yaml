tabletop: 1
name: A count of players between two secret knockouts
players: 3
traits: {value: number}
cards: [{every: {value: 1-4}, name: "Card {value}"}]
zones:
  deck: {seen_by: nobody, starts_with: cards}
  hand: {per: player, seen_by: owner}
variables: {points: {per: player}}
setup: [{shuffle: deck}, {deal: 1, from: deck, to: hand}]
play:
  - {eliminate: previous_player, if: top(next_player.hand).value > 2}
  - let: {half: count(players) % 2}
  - {eliminate: previous_player, if: top(next_player.hand).value <= 2}
  - {choose: 1, from: 0-1, do: {add: {points: 1}, if: number == half}}
score: points
