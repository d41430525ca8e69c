# yaml-language-server: $schema=../../schemas/scenarios.schema.json
# Each expected number is worked out from the card's text and the rulings, as its comment shows.
tabletop: 1
game: draft
cards: [expansion, plain.yaml]
scenarios:
  - name: Tightrope Walker counts a run wherever it lies
    position:
      phase: scoring
      zones:
        play_area: {0: [red 2, Tightrope Walker, blue 8, white 3, black 3, red 9]}
    expect: {points: {Tightrope Walker: {Abilities: 3}}}  # the run 2, 3, 4

  - name: Tightrope Walker is a run by itself
    position:
      phase: scoring
      zones:
        play_area: {0: [Tightrope Walker, red 2, red 6]}
    expect: {points: {Tightrope Walker: {Abilities: 1}}}

  - name: Strongman has no rival
    position:
      phase: scoring
      zones:
        play_area: {0: [Strongman, red 5], 1: [red 9]}
    expect: {points: {Strongman: 8}}

  - name: Strongman is shown up
    position:
      phase: scoring
      zones:
        play_area: {0: [Strongman, red 6]}
    expect: {points: {Strongman: 0}}

  - name: Tumblers put no card in two pairs
    position:
      phase: scoring
      zones:
        play_area: {0: [Tumblers, red 5, blue 5, white 5, red 7, black 7]}
    expect: {points: {Tumblers: {Abilities: 6}}}  # 3 x 2 pairs

  - name: Tumblers find no pair
    position:
      phase: scoring
      zones:
        play_area: {0: [Tumblers, red 5, red 7]}
    expect: {points: {Tumblers: {Abilities: 0}}}

  - name: Oddity between odd cards
    position:
      phase: scoring
      zones:
        play_area: {0: [red 1, Oddity, blue 7]}
    expect: {points: {Oddity: {Abilities: 5}}}

  - name: Oddity between even cards
    position:
      phase: scoring
      zones:
        play_area: {0: [red 0, Oddity, blue 4]}
    expect: {points: {Oddity: {Abilities: 5}}}

  - name: Oddity between an odd card and an even one
    position:
      phase: scoring
      zones:
        play_area: {0: [red 1, Oddity, blue 4]}
    expect: {points: {Oddity: {Abilities: 0}}}

  - name: Oddity at the end of the row
    position:
      phase: scoring
      zones:
        play_area: {0: [red 1, blue 7, Oddity]}
    expect: {points: {Oddity: {Abilities: 0}}}

  - name: Weight Guesser scores at once for whoever gains it
    position:
      zones:
        hand: {0: [Weight Guesser, black 9], 1: [red 1, red 2]}
        play_area: {0: [red 7], 1: [{name: red 4, face_up: true}, {name: blue 9, face_up: true}, {name: red 3, face_up: true}]}
    moves: [Weight Guesser, black 9, No, Weight Guesser]
    expect: {variables: {points_earned: {0: 0, 1: 4}}}  # 2 x 2 cards

  - name: Weight Guesser waits while it is concealed
    position:
      zones:
        hand: {0: [Weight Guesser, black 9], 1: [red 1, red 2]}
        play_area: {1: [{name: red 4, face_up: true}]}
    moves: [black 9, Weight Guesser, No, Weight Guesser]
    expect: {variables: {points_earned: {0: 0, 1: 0}}}

  - name: Weight Guesser that waited counts the row as it ends
    position:
      zones:
        hand: {0: [Weight Guesser, black 9]}
        play_area: {0: [white 0, white 0, white 1, white 1, black 0], 1: [red 0, red 0, blue 0, red 4, {name: red 5, concealed: true}]}
    moves: [black 9, Weight Guesser, Weight Guesser]
    expect:
      over: true
      variables: {points_earned: {0: 0, 1: 4}}  # 2 x 2 cards

  - name: Harlequin in five colors
    position:
      phase: scoring
      zones:
        play_area: {0: [Harlequin, red 1, blue 1, black 1, white 1]}
    expect: {points: {Harlequin: {Abilities: 6}}}

  - name: Harlequin in four colors
    position:
      phase: scoring
      zones:
        play_area: {0: [Harlequin, red 1, blue 1, black 1, red 2]}
    expect: {points: {Harlequin: {Abilities: 3}}}

  - name: Harlequin in two colors
    position:
      phase: scoring
      zones:
        play_area: {0: [Harlequin, red 1, yellow 1]}
    expect: {points: {Harlequin: {Abilities: 0}}}

  - name: Ringmaster has the most yellow
    position:
      phase: scoring
      zones:
        play_area: {0: [Ringmaster, yellow 1], 1: [yellow 2]}
    expect: {points: {Ringmaster: {Abilities: 6}}}  # 2 against 1

  - name: Ringmaster only ties
    position:
      phase: scoring
      zones:
        play_area: {0: [Ringmaster, red 1], 1: [yellow 2]}
    expect: {points: {Ringmaster: {Abilities: 0}}}

  - name: Fire Eater beside red, with one blue card
    position:
      phase: scoring
      zones:
        play_area: {0: [red 1, Fire Eater, blue 1]}
    expect: {points: {Fire Eater: {Abilities: 4}}}

  - name: Fire Eater is put out by two blue cards
    position:
      phase: scoring
      zones:
        play_area: {0: [red 1, Fire Eater, blue 1, blue 2]}
    expect: {points: {Fire Eater: {Abilities: 0}}}

  - name: Fire Eater is too far from the red card
    position:
      phase: scoring
      zones:
        play_area: {0: [red 1, white 1, Fire Eater]}
    expect: {points: {Fire Eater: {Abilities: 0}}}

  - name: Balloon Seller counts red, blue and white
    position:
      phase: scoring
      zones:
        play_area: {0: [Balloon Seller, red 1, blue 1, white 1, black 1, yellow 1]}
    expect: {points: {Balloon Seller: {Abilities: 6}}}  # 2 x 3 cards

  - name: Balloon Seller among yellow and black
    position:
      phase: scoring
      zones:
        play_area: {0: [Balloon Seller, black 1, yellow 1]}
    expect: {points: {Balloon Seller: {Abilities: 0}}}

  - name: Confetti Cannon pays for a peek, and fires at the end
    position:
      zones:
        hand: {0: [red 1, yellow 1], 1: [Confetti Cannon, white 9]}
        play_area: {0: [white 0, white 0, white 1, white 1, black 0], 1: [red 0, red 0, blue 0, blue 0, black 0]}
    moves:
      - red 1
      - yellow 1
      - Discard a card to peek
      - Confetti Cannon
      - {expect: {variables: {points_earned: {1: 0}}}}
      - yellow 1
    expect:
      over: true
      variables: {points_earned: {0: 0, 1: 3}}  # 4 colors, but 3 at most

  - name: Confetti Cannon does not fire in play
    position:
      phase: Before Scoring
      zones:
        play_area: {0: [{name: Confetti Cannon, value: 3}, red 1]}
    expect: {scores: [4, 0]}

  - name: Barker forbids the peek
    position:
      zones:
        hand: {0: [Barker, red 1], 1: [red 2, red 3, red 4]}
    moves: [Barker, red 1, {refused: Discard a card to peek}, Barker]
    expect: {variables: {points_earned: {0: 1, 1: 0}}}

  - name: Barker is silent while it is concealed
    position:
      zones:
        hand: {0: [Barker, red 1], 1: [red 2, red 3, red 4]}
    moves: [red 1, Barker]
    expect:
      moves: [Discard a card to peek, No]
      variables: {points_earned: {0: 0}}

  - name: Free Ticket pays its offerer
    position:
      zones:
        hand: {0: [Free Ticket, red 1], 1: [red 2, red 3]}
    moves: [Free Ticket, red 1, No, Free Ticket]
    expect: {variables: {points_earned: {0: 3, 1: 0}}}

  - name: Free Ticket is turned down
    position:
      zones:
        hand: {0: [Free Ticket, red 1], 1: [red 2, red 3]}
    moves: [Free Ticket, red 1, No, red 1]
    expect: {variables: {points_earned: {0: 0, 1: 0}}}

  - name: Pickpocket robs the player after the one who gains it
    position:
      zones:
        hand: {0: [Pickpocket, red 1, blue 7], 1: [red 2, red 3]}
    moves: [Pickpocket, red 1, No, Pickpocket]
    expect: {zones: {hand: {0: [], 1: [red 2, red 3, blue 7]}}}

  - name: Pickpocket finds an empty pocket
    position:
      zones:
        hand: {0: [Pickpocket, red 1], 1: [red 2, red 3]}
    moves: [Pickpocket, red 1, No, Pickpocket]
    expect: {zones: {hand: {0: [], 1: [red 2, red 3]}}}

  - name: Dunk Tank soaks only the next player
    position:
      phase: scoring
      zones:
        play_area: {0: [Dunk Tank], 1: [{name: red 5, concealed: true}, {name: red 4, concealed: true}, red 1], 2: [{name: blue 5, concealed: true}]}
    expect: {scores: [4, 8, 5]}  # 10 - 2 concealed cards

  - name: Dunk Tank misses
    position:
      phase: scoring
      zones:
        play_area: {0: [Dunk Tank, {name: red 1, concealed: true}], 1: [red 5]}
    expect: {scores: [5, 5]}

  - name: Poor Relation has the smaller hand
    position:
      phase: scoring
      zones:
        play_area: {0: [Poor Relation]}
        hand: {0: [red 1], 1: [red 2, red 3]}
    expect: {points: {Poor Relation: {Abilities: 5}}}

  - name: Poor Relation has as many cards
    position:
      phase: scoring
      zones:
        play_area: {0: [Poor Relation]}
        hand: {0: [red 1], 1: [red 2]}
    expect: {points: {Poor Relation: {Abilities: 0}}}

  - name: Jack-in-the-Box springs open
    position:
      phase: Before Scoring
      zones:
        play_area: {0: [red 1, {name: Jack-in-the-Box, concealed: true}, blue 4, white 5]}
    expect: {points: {red 1: 3, blue 4: 6, white 5: 5}}

  - name: Jack-in-the-Box was open all along
    position:
      phase: Before Scoring
      zones:
        play_area: {0: [red 1, Jack-in-the-Box, blue 4]}
    expect: {points: {red 1: 1, blue 4: 4}}

  - name: Hall of Mirrors uses the copy from where it lies
    position:
      phase: scoring
      zones:
        play_area: {0: [Oddity, Hall of Mirrors, red 1]}
    expect: {points: {Hall of Mirrors: {Abilities: 5}}}  # between Oddity, a 3, and a 1

  - name: Hall of Mirrors has nothing to its left
    position:
      phase: scoring
      zones:
        play_area: {0: [Hall of Mirrors, Balloon Seller, red 1]}
    expect: {points: {Hall of Mirrors: {Abilities: 0}}}

  - name: Mime silences its neighbors, for good and ill
    position:
      phase: scoring
      zones:
        play_area: {0: [Balloon Seller, Mime, Strongman, Ringmaster, red 6]}
    expect:
      points:
        Balloon Seller: {Abilities: 0}
        Strongman: 8  # despite the red 6
        Ringmaster: {Abilities: 6}  # out of reach

  - name: Knife Thrower sees both neighbors
    position:
      phase: scoring
      zones:
        play_area: {0: [red 1, Knife Thrower, red 2]}
    expect: {points: {Knife Thrower: {Abilities: 6}}}

  - name: Knife Thrower beside a concealed card
    position:
      phase: scoring
      zones:
        play_area: {0: [red 1, Knife Thrower, {name: red 2, concealed: true}]}
    expect: {points: {Knife Thrower: {Abilities: -1}}}

  - name: Knife Thrower at the end of the row
    position:
      phase: scoring
      zones:
        play_area: {0: [red 1, Knife Thrower]}
    expect: {points: {Knife Thrower: {Abilities: -1}}}

  - name: Ghost Train counts the other concealed cards
    position:
      phase: scoring
      zones:
        play_area: {0: [{name: Ghost Train, concealed: true}, {name: red 1, concealed: true}, red 2, {name: red 3, concealed: true}]}
    expect: {points: {Ghost Train: {Abilities: 4}}}  # 2 x 2 cards

  - name: Ghost Train does not count itself
    position:
      phase: scoring
      zones:
        play_area: {0: [{name: Ghost Train, concealed: true}, red 1]}
    expect: {points: {Ghost Train: {Abilities: 0}}}

  - name: Fortune Teller draws two and discards one
    position:
      phase: Before Scoring
      zones:
        play_area: {0: [Fortune Teller]}
        hand: {0: [red 1]}
        deck: [blue 2, blue 3]
    moves: [red 1]
    expect:
      over: true
      zones: {hand: {0: [blue 2, blue 3]}, discards: {0: [red 1]}}

  - name: Fortune Teller sets off a Confetti Cannon
    position:
      phase: Before Scoring
      zones:
        play_area: {0: [Fortune Teller, red 1]}
        hand: {0: [Confetti Cannon]}
        deck: [blue 2, blue 3]
    moves: [Confetti Cannon]
    expect: {variables: {points_earned: {0: 2}}}  # white and red

  - name: Conjurer changes one card for another
    position:
      phase: Before Scoring
      zones:
        play_area: {0: [red 1, Conjurer, red 2]}
        hand: {0: [blue 9, blue 8]}
    moves: [{refused: Conjurer}, red 1, blue 9]
    expect: {zones: {play_area: {0: [Conjurer, red 2, blue 9]}, hand: {0: [blue 8]}}}

  - name: Conjurer plays nothing without a discard
    position:
      phase: Before Scoring
      zones:
        play_area: {0: [red 1, Conjurer, red 2]}
        hand: {0: [blue 9, blue 8]}
    moves: [Pass]
    expect: {over: true, zones: {play_area: {0: [red 1, Conjurer, red 2]}}}

  - name: Face Painter paints both neighbors
    position:
      phase: Before Scoring
      zones:
        play_area: {0: [red 1, Face Painter, black 2, red 3]}
    moves: [blue]
    expect:
      zones:
        play_area:
          0:
            - {name: red 1, color: blue}
            - {name: Face Painter, color: white}
            - {name: black 2, color: blue}
            - {name: red 3, color: red}

  - name: Stage Hook ends an act
    position:
      phase: Before Scoring
      zones:
        play_area: {0: [Stage Hook], 1: [Balloon Seller, red 1]}
    moves: [Balloon Seller]
    expect: {points: {Balloon Seller: {Abilities: 0}}}

  - name: Stage Hook may let the show go on
    position:
      phase: Before Scoring
      zones:
        play_area: {0: [Stage Hook], 1: [Balloon Seller, red 1]}
    moves: [Pass]
    expect: {points: {Balloon Seller: {Abilities: 2}}}  # 2 x 1 card

  - name: Lucky Dip puts the new card at the end
    position:
      phase: Before Scoring
      zones:
        play_area: {0: [red 1, Lucky Dip]}
        deck: [blue 9]
    moves: [red 1]
    expect: {zones: {play_area: {0: [Lucky Dip, blue 9]}, discards: {0: [red 1]}}}

  - name: Lucky Dip may be passed by
    position:
      phase: Before Scoring
      zones:
        play_area: {0: [red 1, Lucky Dip]}
        deck: [blue 9]
    moves: [Pass]
    expect: {over: true, zones: {play_area: {0: [red 1, Lucky Dip]}}}
