tabletop: 1
name: A read that decides whose value changes
players: 2
traits: {value: number}
cards: [{every: {value: 1-4}, name: "Card {value}"}]
zones:
  deck: {seen_by: nobody, starts_with: cards}
  hand: {per: player, seen_by: owner}
variables: {points: {per: player}, coins: {per: player}}
setup: [{shuffle: deck}, {deal: 1, from: deck, to: hand}, {set: {next_player.coins: 1}}]
play:
  - do:
      - {add: {coins: 1}, if: top(next_player.hand).value > 2}
      - let: {half: coins}
      - let: {poor: you if half == 0 else next_player}
      - set: {poor.coins: 1}
      - {choose: 1, from: 0-1, do: {add: {points: 1}, if: number == half}}
score: points
