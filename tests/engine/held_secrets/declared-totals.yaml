tabletop: 1
name: T
cards: standard
players: 2
zones: {deck: {seen_by: nobody, starts_with: cards}, hand: {per: player, seen_by: owner}, bin: {seen_by: everyone, layout: pile}}
variables: {points: {per: player}}
setup: [{shuffle: deck}, {deal: 10, from: deck, to: hand}]
play:
  - let: {best: "max(order(c.rank) for c in next_player.hand)"}
  - take_turns: clockwise
    until: not deck
    do:
      - say: "{you} holds {sum(order(c.rank) for c in hand)}"
      - {draw: 1, from: deck, to: hand}
      - {choose: 1, from: hand, to: bin}
  - add: {points: best}
score: points
