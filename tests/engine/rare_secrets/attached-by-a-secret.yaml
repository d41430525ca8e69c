tabletop: 1
name: 'Secrets 217: attach, order'
players: 2
traits:
  suit: [red, blue]
  value: number
cards:
- {name: Card 1, suit: blue, value: 1}
- {name: Card 2, suit: red, value: 2}
- {name: Card 3, suit: blue, value: 3}
- {name: Card 4, suit: red, value: 4}
- {name: Card 5, suit: blue, value: 5}
- {name: Card 6, suit: red, value: 6}
zones:
  deck: {seen_by: nobody, starts_with: cards, refill_from: pile}
  hand: {per: player, seen_by: owner}
  row: {per: player, seen_by: others, layout: row}
  pile: {seen_by: nobody}
  table: {seen_by: everyone}
  field: {seen_by: everyone, attachments: true}
variables:
  points: {per: player}
  unseen_points: {per: player, seen_by: nobody}
  tally: {per: player, seen_by: nobody}
terms: {anywhere: deck + pile + all_players.hand + all_players.row + table + field + attached}
triggers: []
setup:
- {shuffle: deck}
- {deal: 2, from: deck, to: hand}
play:
- {draw: 1, from: deck, to: field, face: down}
- {draw: 1, from: deck, to: field, face: down}
- {attach: highest(hand.value), to: first(field), if: field, face: down}
- choose: 1
  from: 0-1
  as: x1
  do:
  - add: {points: 1}
    if: x1 == (sum(field.attachments.value)) % 2
  by: next_player
- set: {tally: (tally * 7 + sum(field.attachments.value)) % 101}
- choose: 1
  from: 0-1
  as: x2
  do:
  - add: {points: 1}
    if: x2 == (order(highest(anywhere.value).suit)) % 2
- set: {tally: (tally * 7 + order(highest(anywhere.value).suit)) % 101}
- may: Finish
  do:
  - set: {tally: (tally * 7 + 1) % 101}
score: {Guesses: 200 * (points + unseen_points), Cards: sum(c.value * position(c) for c in hand + row + pile), Played: sum(c.value for c in anywhere if c.played_by == you), tally: tally, Laid: sum(c.value
    * position(c) for c in field + attached + table)}
