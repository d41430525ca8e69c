# yaml-language-server: $schema=../../schemas/scenarios.schema.json
# Each expected number is worked out from the card's text, as its comment shows.
tabletop: 1
game: draft
cards: [small, plain.yaml]
scenarios:
  - name: Anchor is the lowest
    position:
      phase: scoring
      zones:
        play_area: {0: [{name: Anchor, value: 1}, red 1, red 5]}
    expect: {points: {Anchor: {Abilities: 5}}}  # once

  - name: Anchor is not the lowest
    position:
      phase: scoring
      zones:
        play_area: {0: [{name: Anchor, value: 1}, red 0]}
    expect: {points: {Anchor: {Abilities: 0}}}

  - name: Galleon is overloaded
    position:
      phase: scoring
      zones:
        play_area: {0: [{name: Galleon, value: 6}, red 9, blue 9, white 9]}
    expect: {points: {Galleon: {Abilities: -4}}}  # once

  - name: Galleon floats
    position:
      phase: scoring
      zones:
        play_area: {0: [{name: Galleon, value: 6}, red 1]}
    expect: {points: {Galleon: {Abilities: 0}}}

  - name: Tide Table counts even values
    position:
      phase: scoring
      zones:
        play_area: {0: [{name: Tide Table, value: 2}, red 0, red 3, red 8]}
    expect: {points: {Tide Table: {Abilities: 3}}}  # 1 x 3 cards

  - name: Beacon counts blue
    position:
      phase: scoring
      zones:
        play_area: {0: [blue 1, red 1, Beacon, blue 2]}
    expect: {points: {Beacon: {Abilities: 4}}}  # 2 x 2 cards

  - name: Bunting between two colors
    position:
      phase: scoring
      zones:
        play_area: {0: [red 1, red 2, Bunting, blue 1]}
    expect: {points: {Bunting: {Abilities: 4}}}  # once

  - name: Bunting between two of a color
    position:
      phase: scoring
      zones:
        play_area: {0: [red 1, Bunting, red 2]}
    expect: {points: {Bunting: {Abilities: 0}}}

  - name: Powder Keg minds red
    position:
      phase: scoring
      zones:
        play_area: {0: [red 1, blue 1, Powder Keg, red 2]}
    expect: {points: {Powder Keg: {Abilities: -6}}}  # -3 x 2 cards

  - name: Ferry counts their black cards
    position:
      phase: scoring
      zones:
        play_area:
          0: [Ferry, black 1]
          1: [black 2, black 3]
    expect: {points: {Ferry: {Abilities: 4}}}  # 2 x 2 cards

  - name: Tugboat faces a larger card
    position:
      phase: scoring
      zones:
        play_area:
          0: [{name: Tugboat, value: 2}]
          1: [red 3, red 0]
    expect: {points: {Tugboat: {Abilities: 4}}}  # once

  - name: Salvager takes their lowest value
    position:
      phase: scoring
      zones:
        play_area:
          0: [Salvager, red 0]
          1: [red 6, red 2]
    expect: {points: {Salvager: {Abilities: 2}}}  # the lower of 6 and 2

  - name: Figurehead is first
    position:
      phase: scoring
      zones:
        play_area: {0: [Figurehead, red 1]}
    expect: {points: {Figurehead: {Abilities: 4}}}  # once

  - name: Figurehead is last
    position:
      phase: scoring
      zones:
        play_area: {0: [red 1, Figurehead]}
    expect: {points: {Figurehead: {Abilities: 0}}}

  - name: Reef gained concealed
    position:
      phase: scoring
      zones:
        play_area: {0: [{name: Reef, concealed: true}]}
    expect: {points: {Reef: {Abilities: -8}}}  # once

  - name: Contraband gained concealed
    position:
      phase: scoring
      zones:
        play_area: {0: [{name: Contraband, concealed: true}]}
    expect: {points: {Contraband: {Abilities: 8}}}  # once

  - name: Deckhand paints a neighbor
    position:
      phase: Before Scoring
      zones:
        play_area: {0: [{name: Deckhand, value: 4}, red 1, red 2]}
    moves:
      - {refused: red 2}
      - red 1
    expect:
      over: true
      zones: {play_area: {0: [Deckhand, {name: red 1, color: blue}, red 2]}}
      scores: [7, 0]

  - name: Appraiser sets a neighbor's value
    position:
      phase: Before Scoring
      zones:
        play_area: {0: [Appraiser, red 0]}
    moves: [red 0]
    expect:
      over: true
      points: {red 0: 4}

  - name: Castaway gives a neighbor away
    position:
      phase: Before Scoring
      zones:
        play_area:
          0: [red 1, {name: Castaway, value: 4}]
          1: [blue 2]
    moves: [red 1]
    expect:
      over: true
      zones: {play_area: {0: [Castaway], 1: [blue 2, red 1]}}
      scores: [4, 3]
