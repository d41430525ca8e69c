# The draft as it was released with one moment. With the base set, the bundled one plays as this does.
tabletop: 1
name: Draft
about: Offer two cards, one of them face down. You get the one that is left.
players: 2-6
first_player: random
rules: |
  On your turn, offer the next player two cards from your hand: one face up, one face down.
  They take one, and you get the other. Twice in a game they may first discard a card to peek.
  When everyone has 6 cards in play, all are revealed, and each player resolves their
  "Before Scoring" cards. You score your cards' values and abilities, and 1 for each card in hand.

options:
  adjacency: [sequence, row]   # with `row`, cards gained face up move to the front at the reveal

traits:
  color: [black, white, yellow, red, blue]
  value: number
look:
  color: color
  corner: value
  palette: {black: "#22252e", white: "#f1ede2", yellow: "#f5c518", red: "#d62f3a", blue: "#2671d9"}
include: ../../cards/abilities.yaml
cards: ../../cards/base.yaml

zones:
  deck:      {seen_by: nobody, starts_with: cards}
  hand:      {per: player, seen_by: owner}
  offer:     {seen_by: nobody, layout: row}            # a face-up card is seen by all, anywhere
  play_area: {per: player, seen_by: owner, layout: two_rows}
  discards:  {per: player, seen_by: owner, layout: pile}
variables:
  concealed: {per: card, start: false}                 # whether it was gained face down

setup:
  - shuffle: deck
  - {deal: 8, from: deck, to: hand}

play:
  - phase: Offers
  - take_turns: clockwise
    until: all(count(p.play_area) >= 6 for p in players)
    do:
      - {choose: 1, from: hand, to: offer, face: up, ask: Offer a card face up}
      - {choose: 1, from: hand, to: offer, face: down, as: hidden, ask: Offer a card face down}
      - set: {hidden.concealed: true}
      - peek: hidden
      - by: next_player
        do:
          - may: Discard a card to peek
            if: hand
            limit: 2 per game
            do:
              - {choose: 1, from: hand, to: discards, ask: Discard a card}
              - peek: hidden
          - {choose: 1, from: offer, to: play_area, face: same, ask: Take a card}
      - {move: offer, to: play_area, face: same}
  - phase: Before Scoring
  - {reveal: play_area, by: everyone}
  - {sort: play_area, lowest_first: card.concealed, by: everyone, if: adjacency == row}
  - {resolve: before_scoring, from: play_area, order: any, by: everyone}

score:
  Card values: sum(play_area.value)
  Abilities: sum(play_area.bonus)
  Cards in hand: count(hand)
winner: highest
