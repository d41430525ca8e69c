tabletop: 1
name: A card turned up and down in a pile
players: 2
traits:
  suit: [red, blue]
  value: number
cards:
- {name: Card 1, suit: blue, value: 1}
- {name: Card 2, suit: red, value: 2}
- {name: Card 3, suit: blue, value: 3, copies: 3}
- {name: Card 4, suit: red, value: 4}
zones:
  deck: {seen_by: nobody, starts_with: cards}
  hand: {per: player, seen_by: owner}
  row: {per: player, seen_by: others, layout: row}
  pile: {seen_by: nobody}
  table: {seen_by: everyone}
variables:
  points: {per: player}
  unseen_points: {per: player, seen_by: nobody}
  tally: {per: player, seen_by: nobody}
terms: {anywhere: deck + pile + all_players.hand + all_players.row + table}
setup:
- {shuffle: deck}
- {deal: 2, from: deck, to: row}
play:
- let: {called: min(row.value)}
- let: {x1: first((c for c in deck if c.value < 3) + anywhere)}
- {reveal: x1}
- set: {x1.value: 9}
- {conceal: x1}
- choose: 1
  from: 0-1
  as: x2
  do:
  - add: {unseen_points: 1}
    if: x2 == (x1.value) % 2
  by: next_player
- set: {tally: (tally * 7 + x1.value) % 101}
- choose: 1
  from: 0-1
  as: x3
  do:
  - add: {unseen_points: 1}
    if: x3 == (called) % 2
  by: next_player
- set: {tally: (tally * 7 + called) % 101}
- may: Finish
  do:
  - set: {tally: (tally * 7 + 1) % 101}
score: {Guesses: 200 * (points + unseen_points), Cards: sum(c.value * position(c) for c in hand + row + pile), Played: sum(c.value for c in anywhere if c.played_by == you), tally: tally}
