# yaml-language-server: $schema=../../schemas/scenarios.schema.json
# Each expected number is worked out from the card's text, as its comment shows.
tabletop: 1
game: draft
cards: [base, plain.yaml]
scenarios:
  - name: Stowaway gained concealed
    position:
      phase: scoring
      zones:
        play_area: {0: [{name: Stowaway, concealed: true}]}
    expect: {points: {Stowaway: {Abilities: 6}}}  # once

  - name: Stowaway gained revealed
    position:
      phase: scoring
      zones:
        play_area: {0: [Stowaway, {name: red 1, concealed: true}]}
    expect: {points: {Stowaway: {Abilities: 0}}}

  - name: Trapdoor gained concealed
    position:
      phase: scoring
      zones:
        play_area: {0: [{name: Trapdoor, concealed: true}]}
    expect: {points: {Trapdoor: {Abilities: -9}}}  # once

  - name: Trapdoor gained revealed
    position:
      phase: scoring
      zones:
        play_area: {0: [Trapdoor, {name: red 1, concealed: true}]}
    expect: {points: {Trapdoor: {Abilities: 0}}}

  - name: Conspirator counts concealed neighbors
    position:
      phase: scoring
      zones:
        play_area: {0: [{name: red 1, concealed: true}, red 2, {name: Conspirator, concealed: true}, {name: red 3, concealed: true}]}
    expect: {points: {Conspirator: {Abilities: 3}}}  # 3 x 1 card

  - name: Gatekeeper at the end
    position:
      phase: scoring
      zones:
        play_area: {0: [red 1, red 2, Gatekeeper]}
    expect: {points: {Gatekeeper: {Abilities: 5}}}  # once

  - name: Gatekeeper in the middle
    position:
      phase: scoring
      zones:
        play_area: {0: [red 1, Gatekeeper, red 2]}
    expect: {points: {Gatekeeper: {Abilities: 0}}}

  - name: Keystone at the start
    position:
      phase: scoring
      zones:
        play_area: {0: [Keystone, red 1, red 2]}
    expect: {points: {Keystone: {Abilities: -6}}}  # once

  - name: Keystone in the middle
    position:
      phase: scoring
      zones:
        play_area: {0: [red 1, Keystone, red 2]}
    expect: {points: {Keystone: {Abilities: 0}}}

  - name: Straggler counts to its left
    position:
      phase: scoring
      zones:
        play_area: {0: [red 1, red 2, red 3, Straggler, red 4]}
    expect: {points: {Straggler: {Abilities: 3}}}  # 1 x 3 cards

  - name: Pathfinder counts to its right
    position:
      phase: scoring
      zones:
        play_area: {0: [red 1, Pathfinder, red 2, red 3]}
    expect: {points: {Pathfinder: {Abilities: 2}}}  # 1 x 2 cards

  - name: Watchman minds concealed cards
    position:
      phase: scoring
      zones:
        play_area: {0: [{name: red 1, concealed: true}, {name: Watchman, concealed: true}, red 2]}
    expect: {points: {Watchman: {Abilities: -2}}}  # -1 x 2 cards

  - name: Shadow repeats the ability on its left
    position:
      phase: scoring
      zones:
        play_area: {0: [red 7, Tyrant, {name: Shadow, value: 1}, red 9]}
    expect: {points: {Shadow: {Abilities: -7}}}  # what Tyrant scores: the higher of 7 and 1

  - name: Shadow has nothing on its left
    position:
      phase: scoring
      zones:
        play_area: {0: [{name: Shadow, value: 1}, Tyrant, red 7]}
    expect: {points: {Shadow: {Abilities: 0}}}
