tabletop: 1
name: A read before an open change that may be none
players: 2
traits: {value: number}
cards: [{every: {value: 1-4}, name: "Card {value}"}]
zones:
  deck: {seen_by: nobody, starts_with: cards}
  hand: {per: player, seen_by: owner}
variables: {points: {per: player}, pot: {}}
setup: [{shuffle: deck}, {deal: 1, from: deck, to: hand}]
play:
  - {add: {pot: 1}, if: top(next_player.hand).value > 2}
  - let: {half: pot}
  - set: {pot: 1}
  - {choose: 1, from: 0-1, do: {add: {points: 1}, if: number == half}}
score: points
