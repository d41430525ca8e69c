# yaml-language-server: $schema=../schemas/cards.schema.json
tabletop: 1
name: Harbor
about: Twenty-five cards for 2 or 3 players. Play it alone, or add it to the base set.
for: draft
cards:
  - {name: Anchor, color: red, value: 1, copies: 2, ability: {gain: 5, without_value: lower, among: yours}}
  - {name: Galleon, color: red, value: 6, copies: 2, ability: {gain: -4, total_from: 23, among: yours}}
  - {name: Tide Table, color: red, value: 2, ability: {gain: 1, per_parity: even, among: yours}}

  - {name: Beacon, color: yellow, value: 3, copies: 2, ability: {gain: 2, per: blue, among: yours}}
  - {name: Bunting, color: yellow, value: 2, copies: 2, ability: {gain: 4, all_different: color, among: neighbors}}
  - {name: Powder Keg, color: yellow, value: 8, ability: {gain: -3, per: red, among: yours}}

  - {name: Ferry, color: blue, value: 3, copies: 2, ability: {gain: 2, per: black, among: theirs}}
  - {name: Tugboat, color: blue, value: 2, copies: 2, ability: {gain: 4, facing: higher}}
  - {name: Salvager, color: blue, value: 4, ability: {add_value: lowest, among: theirs}}

  - {name: Figurehead, color: black, value: 4, copies: 2, ability: {gain: 4, placed: first}}
  - {name: Reef, color: black, value: 7, copies: 2, ability: {gain: -8, gained: concealed}}
  - {name: Contraband, color: black, value: 1, ability: {gain: 8, gained: concealed}}

  - {name: Deckhand, color: white, value: 4, copies: 2, ability: {recolor: neighbors, to: blue}}
  - {name: Appraiser, color: white, value: 1, copies: 2, ability: {set_value: 4, of: neighbors}}
  - {name: Castaway, color: white, value: 4, ability: {give: neighbors}}
