tabletop: 1
name: T
cards: standard
players: 2
zones: {deck: {seen_by: nobody, starts_with: cards}, hand: {per: player, seen_by: owner}, bin: {seen_by: everyone, layout: pile}}
terms: {wood: sum(order(c.rank) for c in hand)}
setup: [{shuffle: deck}, {deal: 7, from: deck, to: hand}]
play:
  - take_turns: clockwise
    until: not deck
    do:
      - {draw: 1, from: deck, to: hand}
      - {choose: 1, from: hand, to: bin}
      - {may: Knock, if: wood < 40, do: {say: knock}}
score: -wood
