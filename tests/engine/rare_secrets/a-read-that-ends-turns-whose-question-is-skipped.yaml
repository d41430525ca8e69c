tabletop: 1
name: A read that ends turns whose question is skipped
players: 2
traits: {value: number}
cards: [{every: {value: 1-4}, name: "Card {value}"}]
zones:
  deck: {seen_by: nobody, starts_with: cards}
  hand: {per: player, seen_by: owner}
variables: {points: {per: player}, pot: {}, ran: {shown: false}}
setup: [{shuffle: deck}, {deal: 1, from: deck, to: hand}]
play:
  - {add: {pot: 1}, if: top(next_player.hand).value > 2}
  - repeat: [{choose: 1, from: box}, {add: {pot: 1}}, {set: {ran: 1}}]
    while: pot == 0
  - {choose: 1, from: 0-1, do: {add: {points: 1}, if: number == ran}}
score: points
