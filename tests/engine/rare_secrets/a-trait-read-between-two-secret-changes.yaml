tabletop: 1
name: A trait read between two secret changes
players: 2
traits: {value: number}
cards: [{every: {value: 1-4}, name: "Card {value}"}, {name: Pot, value: 5}]
zones:
  deck: {seen_by: nobody, starts_with: cards}
  table: {seen_by: everyone}
  hand: {per: player, seen_by: owner}
variables: {points: {per: player}}
setup: [{move: c for c in deck if c.value == 5, to: table}, {shuffle: deck}, {deal: 1, from: deck, to: hand}]
play:
  - {add: {top(table).value: 1}, if: top(next_player.hand).value > 2}
  - let: {half: top(table).value}
  - {add: {top(table).value: 1}, if: top(next_player.hand).value <= 2}
  - {choose: 1, from: 0-1, do: {add: {points: 1}, if: number == half - 5}}
score: points
