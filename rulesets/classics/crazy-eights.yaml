tabletop: 1
name: Crazy Eights
about: Match the rank or the suit, and be the first with no cards. Eights are wild.
players: 2-12
first_player: random
rules: |
  Play a card of the top card's rank or of the suit to follow, or play an eight and name a suit.
  You may draw first, up to 5 cards, and pass once you can draw no more. The game ends when someone
  has no cards, or everyone keeps passing. Each card left in your hand costs you: an eight 50, a
  picture 10, and others 2 to 37, or their face value (aces 1) with that option.
options:
  penalties: {default: openspiel, values: [openspiel, face_value], about: What cards left cost.}
  draw_limit: {default: 5, range: 1-104, about: The most cards that you can draw in a turn.}
  max_plays: {default: 100, range: 1-2000, about: The game ends when this many cards were played.}
  reshuffle: {default: false, about: The discards become a new deck when it runs out.}
  action_cards: {default: false, about: "A queen skips, an ace reverses, a 2 gives two cards."}
presets:
  usual: {about: "Cards cost their face value, and the deck never runs out.",
          penalties: face_value, reshuffle: true, max_plays: 2000}
cards: two-decks
zones:
  deck:     {seen_by: nobody, starts_with: player_count > 5 or card.name not in deck.name}
  discards: {seen_by: everyone, layout: pile}
  hand:     {per: player, seen_by: owner}
variables: {suit_to_follow: {holds: suit}, plays: {shown: false}, passes: {shown: false}}
terms:
  playable(card): card.rank == 8 or card.suit == suit_to_follow or card.rank == top(discards).rank
  cost(card): 50 if card.rank == 8 else 1 if card.rank == A and penalties == face_value
    else 10 if card.rank > 10 else order(card.rank) + 1 if penalties == face_value
    else 4 * order(card.rank) + order(card.suit) - 3
procedures:
  count_up:
    - say: An eight costs 50, a picture or an ace 10, and any other card 2 to 37, by rank and suit
      if: penalties != face_value
    - by: everyone
      if: hand
      do:
        - recap: "{you:'s} cards cost {sum(cost(c) for c in hand)}"
        - {show: hand, log: false}
  follow_up(card):
    - set: {plays: plays + 1, passes: 0, suit_to_follow: card.suit}
      log: false
    - {say: "{you} is out of cards", if: not hand}
    - {if: not hand or plays == max_plays, do: [count_up, {end: game}]}
    - {choose: 1, from: suit, as: suit_to_follow, ask: Name a suit, if: card.rank == 8}
    - {skip: next_player, if: action_cards and card.rank == Q}
    - {do: reverse, if: action_cards and card.rank == A}
    - {draw: 2, from: deck, to: hand, by: next_player, if: action_cards and card.rank == 2}

setup:
  - shuffle: deck
  - {draw: 7 if player_count == 2 else 5, from: deck, to: hand, by: everyone}
  - repeat:
      - {draw: 1, from: deck, to: discards, log: "{top(discards)} was turned up"}
      - {if: top(discards).rank == 8, do: [{move: discards, to: deck}, {shuffle: deck}]}
    until: discards
  - {set: {suit_to_follow: top(discards).suit}, log: false}
play:
  - take_turns: clockwise
    until: passes > player_count
    do:
      repeat:
        - if: reshuffle and not deck and count(discards) > 1
          do: [{move: before(top(discards)), to: deck}, {shuffle: deck}]
          log: The discards were shuffled to make a new deck
        - let: {can_draw: deck and round <= draw_limit}
        - ask: Play {suit_to_follow} or any {top(discards).rank}. Eights are wild
          either:
            - {choose: 1, from: hand, where: playable(card), to: discards,
               log: "{you} played {card}", do: [{follow_up: card}, {end: turn}]}
            - {option: Draw, if: can_draw, do: {draw: 1, from: deck, to: hand}}
            - {option: Pass, if: not can_draw,
               do: [{set: {passes: 0 if deck else passes + 1}}, {end: turn}]}
  - say: The deck is empty, and everyone has passed
  - count_up
score: -sum(cost(c) for c in hand)
