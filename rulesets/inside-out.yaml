# yaml-language-server: $schema=../schemas/ruleset.schema.json
tabletop: 1
name: Inside Out
about: Race to put your hand on the disc that matches. For ages 5 and up.
credit: Designed by Maureen Hiron, © 2016. An unofficial implementation, with our own discs and art.
players: 2-6
rules: |
  Each round one disc is turned up, and everyone looks for its match on the table at once.
  Two discs match when the inside of each has the colour or the shape of the other's outside.
  Hit a match first and you win it; if nobody else found one, you win the turned-up disc too.
  Hit a wrong disc and you give one back. When the pile is empty, most discs wins.

options:
  round_seconds: {default: 10, range: 0-600, about: "How long a round lasts. With 0, it has no clock."}
cards: ../cards/discs.yaml

zones:
  pile:  {seen_by: nobody, starts_with: cards}
  match: {seen_by: everyone, called: match spot}
  table: {seen_by: everyone, layout: grid}
  won:   {per: player, seen_by: everyone, layout: pile, called: winnings}

setup:
  - shuffle: pile
  - say: Two discs match if the inside of each has the colour or shape of the other's outside
  - {draw: 3, from: pile, pick: random, to: table}

play:
  - repeat:
      - {draw: 1, from: pile, to: match, log: "The disc to match is {top(match)}"}
      - race: table
        ask: Hit a disc that matches
        seconds: round_seconds
        as: hit
        right_if: matches(hit, top(match))
        wrong: {draw: 1, from: won, to: pile, at: bottom, if: won, log: "{you} gave a disc back"}
        right:
          - {move: hit, to: won, log: "{you} won {hit}"}
          - {move: match, to: won, if: count(finders) == 1, log: "{you} alone was right, and won the new disc too"}
      - {move: match, to: table, if: match, log: The new disc joined the table}
      - {cut: pile, log: false}
    until: count(pile) == 0
    at_most: 300
  - say: The pile has run out

score:
  Discs: count(won)
winner: highest
