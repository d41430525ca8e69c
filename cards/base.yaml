# yaml-language-server: $schema=../schemas/cards.schema.json
tabletop: 1
name: Base set
about: Sixty cards for 2 to 6 players, twelve of each color.
for: draft
cards:
  # Red cares about values.
  - name: Summit
    color: red
    value: 5
    copies: 2
    ability:
      text: +4 if no card of yours has a higher value.
      bonus: 4 if this.value == max(play_area.value) else 0
  - {name: Underdog, color: red, value: 1, copies: 2, ability: {gain: 1, per_value: higher, among: yours}}
  - {name: Twin, color: red, value: 3, copies: 2, ability: {gain: 2, per_same: value, among: yours}}
  - {name: Giant, color: red, value: 9, ability: {gain: -2, per_value_up_to: 2, among: yours}}
  - {name: Tyrant, color: red, value: 9, ability: {subtract_value: highest, among: neighbors}}
  - {name: Pilgrim, color: red, value: 1, ability: {gain: 7, total_up_to: 18, among: yours}}
  - {name: Juggler, color: red, value: 1, ability: {gain: 1, per_parity: odd, among: yours}}
  - {name: Stonemason, color: red, value: 1, ability: {gain: 1, per_different: value, among: yours}}
  - {name: Squire, color: red, value: 3, ability: {gain: 4, per_value_from: 5, among: neighbors}}

  # Yellow cares about colors.
  - {name: Lamplighter, color: yellow, value: 3, copies: 2, ability: {gain: 2, per: white, among: neighbors}}
  - {name: Florist, color: yellow, value: 1, copies: 2, ability: {gain: 1, per_different: color, among: yours}}
  - {name: Beekeeper, color: yellow, value: 1, copies: 2, ability: {gain: 2, per: yellow, among: yours}}
  - {name: Sundial, color: yellow, value: 2, ability: {gain: 6, without: black, among: yours}}
  - {name: Matchmaker, color: yellow, value: 2, ability: {gain: 4, per_pair: red, paired_with: blue, among: yours}}
  - {name: Shepherd, color: yellow, value: 0, ability: {gain: 2, per_commonest: color, among: yours}}
  - {name: Scarecrow, color: yellow, value: 8, ability: {gain: -3, per: black, among: yours}}
  - {name: Goldsmith, color: yellow, value: 2, ability: {gain: 7, at_least: 3, of: yellow, among: yours}}
  - {name: Haystack, color: yellow, value: 7, ability: {gain: -5, per: red, among: neighbors}}

  # Blue cares about the next player.
  - {name: Envoy, color: blue, value: 3, copies: 2, ability: {gain: 2, per: red, among: theirs}}
  - {name: Tollkeeper, color: blue, value: 2, copies: 2, ability: {gain: 2, per_card_in: the next player's hand}}
  - {name: Duelist, color: blue, value: 4, copies: 2, ability: {gain: 3, facing: lower}}
  - {name: Rival, color: blue, value: 8, ability: {gain: -2, per: yellow, among: theirs}}
  - {name: Flatterer, color: blue, value: -1, ability: {add_value: highest, among: theirs}}
  - {name: Debtor, color: blue, value: 3, ability: {gain: 4, total: lower}}
  - {name: Eavesdropper, color: blue, value: 2, ability: {gain: 1, per_gained: concealed, among: theirs}}
  - {name: Admiral, color: blue, value: 3, ability: {gain: 4, having: more, of: blue}}
  - {name: Smuggler, color: blue, value: 3, ability: {gain: 6, without: white, among: theirs}}

  # Black cares about position.
  - {name: Stowaway, color: black, value: 1, copies: 2, ability: {gain: 6, gained: concealed}}
  - {name: Trapdoor, color: black, value: 7, copies: 2, ability: {gain: -9, gained: concealed}}
  - {name: Conspirator, color: black, value: 2, copies: 2, ability: {gain: 3, per_gained: concealed, among: neighbors}}
  - {name: Gatekeeper, color: black, value: 3, ability: {gain: 5, placed: first or last}}
  - {name: Keystone, color: black, value: 7, ability: {gain: -6, placed: first or last}}
  - {name: Straggler, color: black, value: 2, ability: {gain: 1, per_card: left}}
  - {name: Pathfinder, color: black, value: 3, ability: {gain: 1, per_card: right}}
  - {name: Watchman, color: black, value: 9, ability: {gain: -1, per_gained: concealed, among: yours}}
  - {name: Shadow, color: black, value: 4, ability: {echo: left}}

  # White acts Before Scoring.
  - {name: Usher, color: white, value: 3, copies: 2, ability: {swap: yours}}
  - {name: Dyer, color: white, value: 3, copies: 2, ability: {recolor: yours}}
  - {name: Porter, color: white, value: 3, ability: {move: yours}}
  - {name: Snowfall, color: white, value: 5, ability: {recolor_all: neighbors, to: white}}
  - {name: Tutor, color: white, value: 3, ability: {change_value: 3, of: neighbors}}
  - {name: Heckler, color: white, value: 3, ability: {change_value: -2, of: theirs}}
  - {name: Gardener, color: white, value: 6, ability: {discard: yours}}
  - {name: Peddler, color: white, value: 0, ability: {swap: neighbors, against: theirs}}
  - {name: Understudy, color: white, value: 3, ability: {replace: neighbors}}
  - {name: Mimic, color: white, value: 3, ability: {copy: in_play}}
