tabletop: 1
name: A change that may be no change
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
zones:
  deck: {seen_by: nobody, starts_with: cards}
  hand: {per: player, seen_by: owner}
  row: {per: player, seen_by: owner, layout: row, gaps: true}
  pile: {seen_by: nobody}
  table: {seen_by: everyone}
variables:
  points: {per: player}
  unseen_points: {per: player, seen_by: nobody}
  tally: {per: player, seen_by: nobody}
terms: {anywhere: deck + pile + all_players.hand + all_players.row + table}
triggers:
- changes: value
  do:
  - choose: 1
    from: 0-1
    as: x1
    do:
    - add: {points: 1}
      if: x1 == (old) % 2
  - set: {tally: (tally * 7 + old) % 101}
setup:
- {shuffle: deck}
- {deal: 1, from: deck, to: hand}
play:
- set: {first(hand + anywhere).value: 1 + sum(next_player.hand.value) % 3}
- add: {first(hand + anywhere).value: 1}
- choose: 1
  from: 0-1
  as: x2
  do:
  - add: {unseen_points: 1}
    if: x2 == (top(next_player.hand.value)) % 2
  by: next_player
- set: {tally: (tally * 7 + top(next_player.hand.value)) % 101}
- may: Finish
  do:
  - set: {tally: (tally * 7 + 1) % 101}
score: {Guesses: 200 * (points + unseen_points), Cards: sum(c.value * position(c) for c in hand + row + pile), Played: sum(c.value for c in anywhere if c.played_by == you), tally: tally}
