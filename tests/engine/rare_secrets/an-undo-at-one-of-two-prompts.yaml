tabletop: 1
name: An undo at one of two prompts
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
variables:
  points: {per: player}
  unseen_points: {per: player, seen_by: nobody}
  tally: {per: player, seen_by: nobody}
  secret: {per: player, seen_by: owner, range: 0-2}
terms: {anywhere: deck + pile + all_players.hand + all_players.row + table}
setup:
- {shuffle: deck}
- {deal: 1, from: deck, to: hand}
- {deal: 1, from: deck, to: row}
play:
- let: {called: abs(last(anywhere + next_player.hand).value - 3)}
- do:
  - together:
    - {choose: 1, from: 0-2, as: secret}
    - choose: 1
      from: 0-1
      as: x10
      do:
      - add: {points: 1}
        if: x10 == (sum(all_players.secret)) % 2
      by: next_player
    - set: {tally: (tally * 7 + secret) % 101}
  if: sum(row.value) % 2 == 0
- do:
  - together:
    - {choose: 1, from: 0-2, as: secret}
    - choose: 1
      from: 0-1
      as: x4
      do:
      - add: {points: 1}
        if: x4 == (sum(all_players.secret)) % 2
      by: next_player
    - set: {tally: (tally * 7 + secret) % 101}
  by: next_player
- choose: 1
  from: 0-1
  as: x13
  do:
  - add: {unseen_points: 1}
    if: x13 == (called) % 2
  by: next_player
- set: {tally: (tally * 7 + called) % 101}
- may: Finish
  do:
  - set: {tally: (tally * 7 + 1) % 101}
score: {Guesses: 200 * (points + unseen_points), Cards: sum(c.value * position(c) for c in hand + row + pile), Played: sum(c.value for c in anywhere if c.played_by == you), tally: tally, secret: secret}
