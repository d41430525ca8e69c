# yaml-language-server: $schema=../../schemas/scenarios.schema.json
# Each expected number is worked out from the card's text, as its comment shows.
tabletop: 1
game: draft
cards: [base, plain.yaml]
scenarios:
  - name: Envoy looks at the next player alone
    position:
      phase: scoring
      zones:
        play_area:
          0: [Envoy, red 1]
          1: [red 2, blue 1, red 3]
          2: [red 4]
    expect: {points: {Envoy: {Abilities: 4}}}  # 2 x 2 cards

  - name: Tollkeeper counts the next hand
    position:
      phase: scoring
      zones:
        play_area: {0: [Tollkeeper]}
        hand: {0: [red 1], 1: [red 2, red 3]}
    expect: {points: {Tollkeeper: {Abilities: 4}}}  # 2 x 2 cards

  - name: Duelist beats the card opposite
    position:
      phase: scoring
      zones:
        play_area:
          0: [red 1, {name: Duelist, value: 4}]
          1: [red 9, blue 3, red 8]
    expect: {points: {Duelist: {Abilities: 3}}}  # once

  - name: Duelist draws with the card opposite
    position:
      phase: scoring
      zones:
        play_area:
          0: [red 1, {name: Duelist, value: 4}]
          1: [red 0, blue 4]
    expect: {points: {Duelist: {Abilities: 0}}}

  - name: Duelist has nobody opposite
    position:
      phase: scoring
      zones:
        play_area:
          0: [red 1, {name: Duelist, value: 4}]
          1: [red 0]
    expect: {points: {Duelist: {Abilities: 0}}}

  - name: Rival envies yellow
    position:
      phase: scoring
      zones:
        play_area:
          0: [Rival, yellow 1]
          1: [yellow 2, red 1, yellow 3]
    expect: {points: {Rival: {Abilities: -4}}}  # -2 x 2 cards

  - name: Flatterer takes the best value
    position:
      phase: scoring
      zones:
        play_area:
          0: [Flatterer, red 9]
          1: [red 2, blue 7, white 4]
    expect: {points: {Flatterer: {Abilities: 7}}}  # the highest of 2, 7 and 4

  - name: Debtor is behind
    position:
      phase: scoring
      zones:
        play_area:
          0: [{name: Debtor, value: 3}, red 1]
          1: [red 5]
    expect: {points: {Debtor: {Abilities: 4}}}  # once

  - name: Debtor is level
    position:
      phase: scoring
      zones:
        play_area:
          0: [{name: Debtor, value: 3}, red 2]
          1: [red 5]
    expect: {points: {Debtor: {Abilities: 0}}}

  - name: Eavesdropper counts their concealed cards
    position:
      phase: scoring
      zones:
        play_area:
          0: [Eavesdropper, {name: red 1, concealed: true}]
          1: [{name: red 2, concealed: true}, red 3, {name: red 4, concealed: true}]
    expect: {points: {Eavesdropper: {Abilities: 2}}}  # 1 x 2 cards

  - name: Admiral has the larger fleet
    position:
      phase: scoring
      zones:
        play_area:
          0: [Admiral, blue 1]
          1: [blue 2, red 1]
    expect: {points: {Admiral: {Abilities: 4}}}  # once

  - name: Admiral has an equal fleet
    position:
      phase: scoring
      zones:
        play_area:
          0: [Admiral]
          1: [blue 2]
    expect: {points: {Admiral: {Abilities: 0}}}

  - name: Smuggler goes unseen
    position:
      phase: scoring
      zones:
        play_area:
          0: [Smuggler, white 1]
          1: [red 1]
    expect: {points: {Smuggler: {Abilities: 6}}}  # once

  - name: Smuggler is seen
    position:
      phase: scoring
      zones:
        play_area:
          0: [Smuggler]
          1: [red 1, white 1]
    expect: {points: {Smuggler: {Abilities: 0}}}
