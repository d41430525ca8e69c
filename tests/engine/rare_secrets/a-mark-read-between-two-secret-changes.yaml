tabletop: 1
name: A mark read between two secret changes
players: 2
traits: {value: number}
cards: [{every: {value: 1-4}, name: "Card {value}"}]
zones:
  deck: {seen_by: nobody, starts_with: cards}
  table: {seen_by: everyone}
  hand: {per: player, seen_by: owner}
variables: {points: {per: player}, mark: {per: card}}
setup: [{shuffle: deck}, {deal: 1, from: deck, to: hand}, {move: top(deck), to: table}]
play:
  - {add: {top(table).mark: 1}, if: top(next_player.hand).value > 2}
  - let: {half: top(table).mark}
  - {add: {top(table).mark: 1}, if: top(next_player.hand).value <= 2}
  - {choose: 1, from: 0-1, do: {add: {points: 1}, if: number == half}}
score: points
