# yaml-language-server: $schema=../../schemas/scenarios.schema.json
# Each expected number is worked out from the card's text, as its comment shows.
tabletop: 1
game: draft
cards: [base, plain.yaml]
scenarios:
  - name: Summit shares the top
    position:
      phase: scoring
      zones:
        play_area:
          0: [blue 2, {name: Summit, value: 5}, red 5]
          1: [red 9]
    expect: {points: {Summit: {Abilities: 4}}}  # once

  - name: Summit is overtopped
    position:
      phase: scoring
      zones:
        play_area: {0: [{name: Summit, value: 5}, blue 6]}
    expect: {points: {Summit: {Abilities: 0}}}

  - name: Underdog counts only higher values
    position:
      phase: scoring
      zones:
        play_area: {0: [red 2, {name: Underdog, value: 2}, blue 3, white 9, black 1, red 7]}
    expect: {points: {Underdog: {Abilities: 3}}}  # 1 x 3 cards

  - name: Twin does not count itself
    position:
      phase: scoring
      zones:
        play_area:
          0: [blue 3, {name: Twin, value: 3}, red 4, white 3]
          1: [red 3]
    expect: {points: {Twin: {Abilities: 4}}}  # 2 x 2 cards

  - name: Giant minds small cards
    position:
      phase: scoring
      zones:
        play_area: {0: [blue 0, {name: Giant, value: 8}, red 1, white 7]}
    expect: {points: {Giant: {Abilities: -4}}}  # -2 x 2 cards

  - name: Tyrant loses its greater neighbor's value
    position:
      phase: scoring
      zones:
        play_area: {0: [red 9, blue 2, Tyrant, white 6]}
    expect: {points: {Tyrant: {Abilities: -6}}}  # the higher of 2 and 6

  - name: Tyrant alone loses nothing
    position:
      phase: scoring
      zones:
        play_area: {0: [Tyrant]}
    expect: {points: {Tyrant: {Abilities: 0}}}

  - name: Pilgrim travels light
    position:
      phase: scoring
      zones:
        play_area: {0: [{name: Pilgrim, value: 2}, blue 1, red 3]}
    expect: {points: {Pilgrim: {Abilities: 7}}}  # once

  - name: Pilgrim is weighed down
    position:
      phase: scoring
      zones:
        play_area: {0: [{name: Pilgrim, value: 2}, blue 9, red 9, white 9, black 9]}
    expect: {points: {Pilgrim: {Abilities: 0}}}

  - name: Juggler counts odd values, its own too
    position:
      phase: scoring
      zones:
        play_area: {0: [{name: Juggler, value: 1}, blue 3, red 4, white 9, black 0]}
    expect: {points: {Juggler: {Abilities: 3}}}  # 1 x 3 cards

  - name: Stonemason counts each value once
    position:
      phase: scoring
      zones:
        play_area: {0: [{name: Stonemason, value: 1}, blue 1, red 4, white 4, black 7]}
    expect: {points: {Stonemason: {Abilities: 3}}}  # 1 x the values 1, 4 and 7

  - name: Squire serves a great neighbor
    position:
      phase: scoring
      zones:
        play_area: {0: [red 9, blue 1, Squire, white 8]}
    expect: {points: {Squire: {Abilities: 4}}}  # 4 x 1 card
