tabletop: 1
name: A sealed option yet to be logged
players: 3
traits:
  suit: [red, blue]
  value: number
cards:
- {name: Card 1, suit: blue, value: 1}
- {name: Card 2, suit: red, value: 2}
- {name: Card 3, suit: blue, value: 3}
- {name: Card 4, suit: red, value: 4, copies: 2}
zones:
  deck: {seen_by: nobody, starts_with: cards, refill_from: pile}
  hand: {per: player, seen_by: owner}
  row: {per: player, seen_by: owner, layout: row}
  pile: {seen_by: nobody}
  table: {seen_by: everyone}
variables:
  points: {per: player}
  unseen_points: {per: player, seen_by: nobody}
  tally: {per: player, seen_by: nobody}
  mark: {per: card}
terms: {anywhere: deck + pile + all_players.hand + all_players.row + table}
setup:
- {shuffle: deck}
- {deal: 1, from: deck, to: hand}
play:
- do:
  - together:
    - either:
      - option: Go
        do:
        - choose: 1
          from: 0-1
          as: x5
          do:
          - add: {points: 1}
            if: x5 == (top(hand.value)) % 2
          by: next_player
        - set: {tally: (tally * 7 + top(hand.value)) % 101}
        limit: 1 per game
      - {option: Stay}
  by: next_player
- add: {deck.mark: sum(hand.value) % 3}
- choose: 1
  from: 0-1
  as: x7
  do:
  - add: {unseen_points: 1}
    if: x7 == (nth([4, 2, 6], highest(anywhere.value).value)) % 2
- set: {tally: '(tally * 7 + nth([4, 2, 6], highest(anywhere.value).value)) % 101'}
- may: Finish
  do:
  - set: {tally: (tally * 7 + 1) % 101}
score: {Guesses: 200 * (points + unseen_points), Cards: sum(c.value * position(c) for c in hand + row + pile), Played: sum(c.value for c in anywhere if c.played_by == you), tally: tally, mark: sum(c.mark
    * c.value for c in anywhere)}
