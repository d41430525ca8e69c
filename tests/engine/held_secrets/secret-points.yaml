tabletop: 1
name: T
cards: standard
players: 3
zones: {deck: {seen_by: nobody, starts_with: cards}, hand: {per: player, seen_by: owner}, bank: {per: player, seen_by: owner, layout: pile}, bin: {seen_by: everyone, layout: pile}}
variables: {vp: {per: player, seen_by: owner}, pick: {per: player, seen_by: owner, holds: suit}}
setup: [{shuffle: deck}, {deal: 5, from: deck, to: hand}, {choose: 1, from: suit, as: pick, by: everyone}]
play:
  - take_turns: clockwise
    until: not deck or vp > 60
    do:
      - {draw: 1, from: deck, to: hand, as: new}
      - either:
          - {choose: 1, label: Bank, from: hand, to: bank, do: {add: {vp: order(card.rank) + 5 * (card.suit == pick)}}}
          - {choose: 1, label: Bin, from: hand, to: bin, do: {add: {vp: 2}, if: card == new}}
score: vp
