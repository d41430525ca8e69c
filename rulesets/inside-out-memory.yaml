# yaml-language-server: $schema=../schemas/ruleset.schema.json
tabletop: 1
name: Inside Out Memory
about: Remember the face-down discs, and turn up one that fits.
credit: Designed by Maureen Hiron, © 2016. An unofficial implementation, with our own discs and art.
players: 2-6
first_player: random
memory: true
rules: |
  Your turn starts with a look at the table. Then a new disc is turned up, and you turn up one more.
  A disc fits another when its inside has the colour or the shape of the other's outside.
  If they fit both ways, take both and go on. If they fit one way, take both and stop.
  If not, the new disc joins the table. When the pile is empty, most discs wins.

options:
  show_seconds: {default: 4, range: 1-600, about: How long discs are shown.}
cards: ../cards/discs.yaml

zones:
  pile:  {seen_by: nobody, starts_with: cards}
  match: {seen_by: everyone, called: match spot}
  table: {seen_by: nobody, layout: grid, gaps: true}
  won:   {per: player, seen_by: everyone, layout: pile, called: winnings}

setup:
  - shuffle: pile
  - say: A disc fits another if its inside has the colour or shape of the other's outside
  - {draw: 3, from: pile, to: table}

play:
  - {show: table, seconds: show_seconds, ask: Learn these discs, log: Everyone saw the discs}
  - take_turns: clockwise
    until: count(pile) == 0
    do:
      - {show: table, seconds: show_seconds, ask: Remember these discs, log: false}
      - repeat:
          - {draw: 1, from: pile, to: match, as: new, log: "{you} turned up a new disc"}
          - {choose: 1, from: table, as: old, ask: Turn up a disc that fits, log: false}
          - {show: old, seconds: show_seconds, ask: "Do they fit?",
             log: "{you} turned up a disc on the table, to fit it"}
          - if: fits(new, old) or fits(old, new)
            do:
              - {move: [old, new], to: won, log: false}
              - if: matches(new, old)
                say: "{you} found a double: each fits the other. {you} wins both discs and goes on"
                else: {say: "{you} found a single: one fits the other. {you} wins both discs"}
              - {draw: 3 - count(table), from: pile, to: table, as: fresh, log: false}
              - {show: fresh, seconds: show_seconds, ask: Remember the new disc, log: false}
              - {say: Everyone saw a disc fill the gap, if: fresh}
            else: {move: new, to: table,
                   log: "{you} had a miss: neither fits, so the new disc joins the table"}
          - end: turn
            if: not matches(new, old)
        until: count(pile) == 0
  - say: The pile has run out

score:
  Discs: count(won)
winner: highest
