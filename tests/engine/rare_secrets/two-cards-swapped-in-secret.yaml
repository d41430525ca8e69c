tabletop: 1
name: Two cards swapped in secret
players: 3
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
- {name: Card 7, suit: blue, value: 7}
zones:
  deck: {seen_by: nobody, starts_with: cards, refill_from: pile}
  hand: {per: player, seen_by: owner}
  row: {per: player, seen_by: owner, layout: row, gaps: true}
  pile: {seen_by: nobody}
  table: {seen_by: everyone}
variables:
  points: {per: player}
  unseen_points: {per: player, seen_by: nobody}
  tally: {per: player, seen_by: nobody}
terms: {anywhere: deck + pile + all_players.hand + all_players.row + table}
setup:
- {shuffle: deck}
- {deal: 2, from: deck, to: hand}
play:
- {swap: first((c for c in hand if c.value > 2) + anywhere), with: highest(anywhere.value)}
- choose: 1
  from: 0-1
  as: x1
  do:
  - add: {unseen_points: 1}
    if: x1 == (last(hand.value)) % 2
  by: next_player
- set: {tally: (tally * 7 + last(hand.value)) % 101}
- may: Finish
  do:
  - set: {tally: (tally * 7 + 1) % 101}
score: {Guesses: 200 * (points + unseen_points), Cards: sum(c.value * position(c) for c in hand + row + pile), Played: sum(c.value for c in anywhere if c.played_by == you), tally: tally}
