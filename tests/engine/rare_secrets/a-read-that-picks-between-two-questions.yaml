tabletop: 1
name: A read that picks between two questions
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
  - if: pot == 1
    do: {either: [{option: High, do: {add: {points: 1}}}, {option: Low}]}
    else:
      - add: {pot: 1}
      - either: [{option: High}, {option: Low, do: {add: {points: 1}}}]
score: points
