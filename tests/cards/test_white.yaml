# yaml-language-server: $schema=../../schemas/scenarios.schema.json
# Each outcome is worked out from the card's text. A value is set where the total depends on it.
tabletop: 1
game: draft
cards: [base, plain.yaml]
scenarios:
  - name: Usher swaps two cards
    position:
      phase: Before Scoring
      zones:
        play_area: {0: [{name: Usher, value: 2}, red 1, blue 4]}
    moves: [Swap two cards, Usher, blue 4]
    expect:
      over: true
      zones: {play_area: {0: [blue 4, red 1, Usher]}}
      scores: [7, 0]

  - name: Usher may do nothing
    position:
      phase: Before Scoring
      zones:
        play_area: {0: [{name: Usher, value: 2}, red 1]}
    moves: [No]
    expect:
      over: true
      zones: {play_area: {0: [Usher, red 1]}}
      scores: [3, 0]

  - name: Dyer changes a color
    position:
      phase: Before Scoring
      zones:
        play_area:
          0: [{name: Dyer, value: 3}, red 1]
          1: [blue 2]
    moves:
      - {refused: blue 2}
      - red 1
      - blue
    expect:
      over: true
      zones: {play_area: {0: [Dyer, {name: red 1, color: blue}]}}
      scores: [4, 2]

  - name: Porter moves a card to the right
    position:
      phase: Before Scoring
      zones:
        play_area: {0: [{name: Porter, value: 3}, red 1, red 2, red 3]}
    moves: [Porter, 3]
    expect:
      over: true
      zones: {play_area: {0: [red 1, red 2, Porter, red 3]}}
      scores: [9, 0]

  - name: Porter moves a card to the left
    position:
      phase: Before Scoring
      zones:
        play_area: {0: [{name: Porter, value: 3}, red 1, red 2, {name: red 3, concealed: true}]}
    moves: [red 3, 1]
    expect:
      over: true
      zones: {play_area: {0: [{name: red 3, concealed: true}, Porter, red 1, red 2]}}
      scores: [9, 0]

  - name: Snowfall whitens its neighbors without asking
    position:
      phase: Before Scoring
      zones:
        play_area: {0: [red 1, red 2, {name: Snowfall, value: 4}, blue 3]}
    expect:
      over: true
      zones: {play_area: {0: [{name: red 1, color: red}, {name: red 2, color: white}, Snowfall, {name: blue 3, color: white}]}}
      scores: [10, 0]

  - name: Tutor must raise a neighbor
    position:
      phase: Before Scoring
      zones:
        play_area: {0: [red 1, Tutor, red 2, red 3]}
    moves:
      - {expect: {moves: [red 1, red 2]}}
      - red 2
    expect:
      over: true
      points: {red 1: 1, red 2: 5}  # 2 + 3

  - name: Heckler must lower one of theirs
    position:
      phase: Before Scoring
      zones:
        play_area:
          0: [Heckler, red 5]
          1: [red 1, red 2]
    moves:
      - {expect: {moves: [red 1, red 2]}}
      - red 1
    expect:
      over: true
      points: {red 2: 2, red 1: -1}  # 1 - 2

  - name: Gardener discards a card, and the row closes up
    position:
      phase: Before Scoring
      zones:
        play_area: {0: [{name: Gardener, value: 4}, red 1, red 2]}
    moves: [red 1]
    expect:
      over: true
      zones: {play_area: {0: [Gardener, red 2]}, discards: {0: [red 1]}}
      scores: [6, 0]

  - name: Peddler trades a neighbor
    position:
      phase: Before Scoring
      zones:
        play_area:
          0: [red 1, {name: Peddler, value: 0}, red 2, red 3]
          1: [blue 4, blue 9]
    moves:
      - {expect: {moves: [red 1, red 2, Pass]}}
      - red 1
      - blue 9
    expect:
      over: true
      zones: {play_area: {0: [blue 9, Peddler, red 2, red 3], 1: [blue 4, red 1]}}
      scores: [14, 5]

  - name: Understudy replaces a neighbor from hand
    position:
      phase: Before Scoring
      zones:
        play_area: {0: [red 1, {name: Understudy, value: 3}, red 2]}
        hand: {0: [blue 9, blue 4]}
    moves: [red 1, blue 9]
    expect:
      over: true
      zones: {play_area: {0: [blue 9, Understudy, red 2]}, hand: {0: [blue 4]}, discards: {0: [red 1]}}
      scores: [15, 0]  # 9 + 3 + 2, and 1 in hand

  - name: Understudy has no hand to play from
    position:
      phase: Before Scoring
      zones:
        play_area: {0: [red 1, {name: Understudy, value: 3}]}
    expect:
      over: true
      scores: [4, 0]

  - name: Mimic uses another's ability from its own place
    position:
      phase: Before Scoring
      zones:
        play_area:
          0: [red 1, {name: Mimic, value: 2}, red 2, red 3]
          1: [{name: Understudy, value: 3}]
        hand: {0: [blue 9]}
    moves:
      - {expect: {waiting: [0], moves: [red 1, red 2, Pass]}}
      - red 2
      - blue 9
    expect:
      over: true
      zones: {play_area: {0: [red 1, Mimic, blue 9, red 3]}}
      scores: [15, 3]

  - name: Mimic has nothing to copy
    position:
      phase: Before Scoring
      zones:
        play_area: {0: [{name: Mimic, value: 2}, red 1]}
    expect:
      over: true
      scores: [3, 0]
