tabletop: 1
name: T
cards: standard
players: 4
include: tricks
zones: {deck: {seen_by: nobody, starts_with: cards}}
variables: {points: {per: player}}
play:
  - shuffle: deck
  - {draw: 13, from: deck, to: hand, by: everyone}
  - let: {aces: count(c.rank == A for c in hand)}
  - {repeat: 13, do: play_trick}
  - add: {points: aces}
score: tricks + points
