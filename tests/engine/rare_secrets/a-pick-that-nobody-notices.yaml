tabletop: 1
name: A pick that nobody notices
players: 2
traits:
  suit: [red, blue]
  value: number
cards:
- name: Card 1
  suit: blue
  value: 1
  ability:
  - text: Acts.
    when: dawn
    do:
    - set: {tally: '(tally * 7 + this.value + sum(c.value + 3 * position(c) for c in [that])) % 101'}
- name: Card 2
  suit: red
  value: 2
  ability:
  - text: Acts.
    when: dawn
    do:
    - choose: 1
      from: 0-1
      as: x2
      do:
      - add: {unseen_points: 1}
        if: x2 == (this.value) % 2
    - set: {tally: (tally * 7 + this.value) % 101}
- {name: Card 3, suit: blue, value: 3}
- name: Card 4
  suit: red
  value: 4
  ability:
  - text: Acts.
    when: dawn
    do:
    - set: {tally: '(tally * 7 + this.value + sum(c.value + 3 * position(c) for c in [that])) % 101'}
- name: Card 5
  suit: blue
  value: 5
  ability:
  - text: Acts.
    when: dawn
    do:
    - choose: 1
      from: 0-1
      as: x2
      do:
      - add: {unseen_points: 1}
        if: x2 == (this.value) % 2
    - set: {tally: (tally * 7 + this.value) % 101}
- {name: Card 6, suit: red, value: 6}
zones:
  deck: {seen_by: nobody, starts_with: cards}
  hand: {per: player, seen_by: owner}
  row: {per: player, seen_by: owner, layout: row}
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
- {deal: 2, from: deck, to: hand}
play:
- do:
  - {peek: next_player.hand}
  - set: {secret: count((c for c in hand if c.value < 3)) % 3}
  by: (you if top(deck.value) > 2 else next_player)
- {resolve: dawn, from: (c for c in next_player.hand if c.suit == red), order: any, about: last(anywhere + next_player.hand)}
- choose: 1
  from: 0-1
  as: x1
  do:
  - add: {unseen_points: 1}
    if: x1 == (sum(sum(zone_of(c).value) for c in all_players.hand if c.value > 2)) % 2
  by: next_player
- set: {tally: (tally * 7 + sum(sum(zone_of(c).value) for c in all_players.hand if c.value > 2)) % 101}
- may: Finish
  do:
  - set: {tally: (tally * 7 + 1) % 101}
score: {Guesses: 200 * (points + unseen_points), Cards: sum(c.value * position(c) for c in hand + row + pile), Played: sum(c.value for c in anywhere if c.played_by == you), tally: tally, secret: secret}
