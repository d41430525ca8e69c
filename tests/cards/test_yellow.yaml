# yaml-language-server: $schema=../../schemas/scenarios.schema.json
# Each expected number is worked out from the card's text, as its comment shows.
tabletop: 1
game: draft
cards: [base, plain.yaml]
scenarios:
  - name: Lamplighter between two white cards
    position:
      phase: scoring
      zones:
        play_area: {0: [white 1, white 2, Lamplighter, white 3]}
    expect: {points: {Lamplighter: {Abilities: 4}}}  # 2 x 2 cards

  - name: Lamplighter does not see round the end of the row
    position:
      phase: scoring
      zones:
        play_area: {0: [Lamplighter, red 1, white 2]}
    expect: {points: {Lamplighter: {Abilities: 0}}}

  - name: Florist counts each color once
    position:
      phase: scoring
      zones:
        play_area: {0: [Florist, red 1, red 2, blue 3]}
    expect: {points: {Florist: {Abilities: 3}}}  # 1 x yellow, red and blue

  - name: Beekeeper counts itself
    position:
      phase: scoring
      zones:
        play_area:
          0: [yellow 1, red 2, Beekeeper]
          1: [yellow 3]
        hand: {0: [yellow 4]}
    expect: {points: {Beekeeper: {Abilities: 4}}}  # 2 x 2 cards

  - name: Sundial with no black card
    position:
      phase: scoring
      zones:
        play_area:
          0: [Sundial, red 1]
          1: [black 1]
    expect: {points: {Sundial: {Abilities: 6}}}  # once

  - name: Sundial in the shade
    position:
      phase: scoring
      zones:
        play_area: {0: [Sundial, red 1, black 1]}
    expect: {points: {Sundial: {Abilities: 0}}}

  - name: Matchmaker uses a card in one pair only
    position:
      phase: scoring
      zones:
        play_area: {0: [red 1, red 2, red 3, Matchmaker, blue 1, blue 2]}
    expect: {points: {Matchmaker: {Abilities: 8}}}  # 4 x 2 pairs

  - name: Shepherd counts the largest flock
    position:
      phase: scoring
      zones:
        play_area: {0: [Shepherd, yellow 1, red 1, red 2, red 3, blue 1]}
    expect: {points: {Shepherd: {Abilities: 6}}}  # 2 x 3 red cards

  - name: Scarecrow minds black cards
    position:
      phase: scoring
      zones:
        play_area: {0: [black 1, red 1, Scarecrow, black 2]}
    expect: {points: {Scarecrow: {Abilities: -6}}}  # -3 x 2 cards

  - name: Goldsmith has enough gold
    position:
      phase: scoring
      zones:
        play_area: {0: [Goldsmith, yellow 1, yellow 2, yellow 3]}
    expect: {points: {Goldsmith: {Abilities: 7}}}  # once

  - name: Goldsmith has too little
    position:
      phase: scoring
      zones:
        play_area: {0: [Goldsmith, red 1]}
    expect: {points: {Goldsmith: {Abilities: 0}}}

  - name: Haystack burns only beside red
    position:
      phase: scoring
      zones:
        play_area: {0: [red 1, blue 1, Haystack, red 2]}
    expect: {points: {Haystack: {Abilities: -5}}}  # -5 x 1 card
