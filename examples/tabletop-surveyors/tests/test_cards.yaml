tabletop: 1
game: draft
cards: surveyors
scenarios:
  - name: A run must rise, and by exactly 1
    position:
      phase: scoring
      zones:
        play_area: {0: [Lookout, Mapmaker, Digger, Landslide]}  # values 4, 3, 4, 7
    expect:
      points: {Mapmaker: 5, Landslide: 3}  # a run of 2: 3 + 1 x 2, and 7 - 2 x 2

  - name: Digger changes a neighbor by up to 2
    position:
      phase: Before Scoring
      zones:
        play_area: {0: [Digger, Landslide]}
    moves:
      - Landslide
      - expect: {moves: [-2, -1, 1, 2]}
      - -2
    expect:
      points: {Landslide: 1}  # 5 - 2 x 2

  - name: Climber raises only a peak
    position:
      phase: Before Scoring
      zones:
        play_area: {0: [Climber, Surveyor, Flag, Lookout]}  # values 3, 1, 2, 4
    moves:
      - expect: {moves: [Climber, Lookout]}
      - Lookout
    expect:
      points: {Lookout: 6}
