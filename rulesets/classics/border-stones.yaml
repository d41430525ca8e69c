# yaml-language-server: $schema=../../schemas/ruleset.schema.json
tabletop: 2
name: Border Stones
about: Lay stones on a field of nine squares, and capture the weaker ones beside them.
players: 2
first_player: random
rules: |
  You have five stones, each with a number on its north, east, south and west side.
  On your turn lay one on an empty square, where it takes your colour. It captures each stone
  next to it whose facing side has a lower number. A captured stone takes your colour too.
  When the field is full, you score 1 for each stone of your colour and 1 for a stone still in hand.

traits:
  clan: {values: [unclaimed, amber, jade], default: unclaimed}
  north: number
  east: number
  south: number
  west: number
look:
  color: clan
  palette:
    unclaimed: silver
    amber: {color: orange, letter: A}
    jade: {color: teal, letter: J}
cards:
  - name: "Stone {north}{east}"
    every: {north: 1-4, east: 1-4}
    south: 6 - north
    west: 6 - east

zones:
  bag:   {seen_by: nobody, starts_with: cards}
  hand:  {per: player, seen_by: owner}
  field: {grid: 3x3, seen_by: everyone}
variables:
  colour: {per: player, holds: clan}

setup:
  - {set: {colour: amber, next_player.colour: jade}, log: "{you} has amber, and {next_player} has jade"}
  - shuffle: bag
  - {deal: 5, from: bag, to: hand}

play:
  - take_turns: clockwise
    until: not empty(field)
    do:
      - {choose: 1, from: empty(field), as: spot, ask: Pick a square for your next stone, log: false}
      - {choose: 1, from: hand, as: stone, to: spot, ask: "Which stone goes on {spot}?",
         log: "{you} laid {stone} on {spot}"}
      - {set: {stone.clan: colour}, log: false}
      - for_each: [north, east, south, west]
        do:
          for_each: adjacent(stone, direction)
          as: rival
          do:
            if: rival.clan != colour and stone[direction] > rival[opposite(direction)]
            set: {rival.clan: colour}
            log: "{you} captured {rival} to its {direction},
              by {stone[direction]} to {rival[opposite(direction)]}"

score:
  On the field: count(c for c in field if c.clan == colour)
  In hand: count(hand)
