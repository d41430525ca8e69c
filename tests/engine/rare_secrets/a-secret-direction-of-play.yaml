tabletop: 1
name: A secret direction of play
players: 3
traits:
  suit: [red, blue]
  value: number
cards:
- {name: Card 1, suit: blue, value: 1, copies: 2}
- {name: Card 2, suit: red, value: 2}
- {name: Card 3, suit: blue, value: 3}
- {name: Card 4, suit: red, value: 4}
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
setup:
- {shuffle: deck}
- {deal: 1, from: deck, to: hand}
play:
- take_turns: clockwise
  until: turn > 2
  do:
  - {reverse: null, if: count((c for c in hand if c.value % 2 == 0)) > 0}
  - choose: 1
    from: 0-1
    as: x1
    do:
    - add: {points: 1}
      if: x1 == (next_player.seat) % 2
  - set: {tally: (tally * 7 + next_player.seat) % 101}
- choose: 1
  from: 0-1
  as: x2
  do:
  - add: {points: 1}
    if: x2 == (sum(before(first(deck + anywhere)).value)) % 2
  by: next_player
- set: {tally: (tally * 7 + sum(before(first(deck + anywhere)).value)) % 101}
- may: Finish
  do:
  - set: {tally: (tally * 7 + 1) % 101}
score: {Guesses: 200 * (points + unseen_points), Cards: sum(c.value * position(c) for c in hand + row + pile), Played: sum(c.value for c in anywhere if c.played_by == you), tally: tally}
