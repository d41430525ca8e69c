tabletop: 1
name: No Repeats
about: Each player lays a row alone, and never one sign twice running. The signs are alike.
players: 2
traits:
  sign: [sun, moon, star, wave, hill, leaf]
cards:
  - {name: Sun, sign: sun, copies: 6, text: Sets grow in worth.}
  - {name: Moon, sign: moon, copies: 6, text: Sets grow in worth.}
  - {name: Star, sign: star, copies: 6, text: Sets grow in worth.}
  - {name: Wave, sign: wave, copies: 6, text: Sets grow in worth.}
  - {name: Hill, sign: hill, copies: 6, text: Sets grow in worth.}
  - {name: Leaf, sign: leaf, copies: 6, text: Sets grow in worth.}
zones:
  deck: {seen_by: nobody, starts_with: cards}
  hand: {per: player, seen_by: owner}
  row:  {per: player, seen_by: owner}
setup:
  - shuffle: deck
  - {deal: 9, from: deck, to: hand}
play:
  - take_turns: clockwise
    rounds: 6
    do:
      - {choose: 1, from: hand, where: not row or card.sign != top(row).sign, to: row, ask: Lay a card}
score:
  Sets: sum(count(other.sign == c.sign for other in row) for c in row)
