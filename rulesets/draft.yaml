# yaml-language-server: $schema=../schemas/ruleset.schema.json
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
include: ../cards/abilities.yaml
cards: ../cards/base.yaml

zones:
  deck:      {seen_by: nobody, starts_with: cards}
  hand:      {per: player, seen_by: owner}
  offer:     {seen_by: nobody, layout: row}            # a face-up card is seen by all, anywhere
  play_area: {per: player, seen_by: owner, layout: two_rows}
  discards:  {per: player, seen_by: owner, layout: pile}
variables:
  concealed: {per: card, start: false}                 # whether it was gained face down
  fate: {per: card, holds: [taken, peek], shown: false}  # taken from an offer, or paid for a peek
  peeks_made: {per: player, shown: false}
  extra_peeks: {per: player, shown: false}             # abilities can add to it, or take away
  peek_barred: {start: false, shown: false}            # for this offer
  all_turned_up: {start: false, shown: false}
terms:
  peeks_left: max(0, 2 + extra_peeks - peeks_made)
readouts:
  peeks left: {per: player, is: peeks_left, if: not all_turned_up}

# Abilities can move cards anywhere.
triggers:
  - enters: [hand, deck]
    do:
      - {set: {card.concealed: false}, log: false}
      - {conceal: card, if: card.face_up}
  - enters: hand     # all of it, as the others may not know which of its cards is the new one
    do: {stop_waiting: [offered, given_away, gained, discarded], from: hand}
  - enters: [deck, discards]
    do: {stop_waiting: [offered, given_away, gained, discarded], from: card}
  - {leaves: [play_area, discards], do: {set: {card.fate: none}}}
  - enters: discards
    do:
      - {resolve: discarded, from: card, waits: true}
      - {resolve_waiting: discarded, from: card, if: all_turned_up}

setup:
  - shuffle: deck
  - {deal: 8, from: deck, to: hand, log: Everyone was dealt 8 cards}

play:
  - phase: Offers
  - take_turns: clockwise
    rounds: 3
    until: all(count(p.play_area) >= 6 for p in players)
    do:
      - {choose: 1, from: hand, to: offer, face: up, ask: Offer a card face up,
         log: "{you} offered {card} face up to {next_player}"}
      - {choose: 1, from: hand, to: offer, face: down, as: hidden, ask: Offer a card face down,
         log: "{you} offered {card} face down to {next_player}"}
      - set: {hidden.concealed: true}
      - peek: hidden
      - set: {peek_barred: false}
      - {resolve: offered, from: offer, waits: true}
      - by: next_player
        do:
          - may: Discard a card to peek
            if: hand and peeks_made < 2 + extra_peeks and hidden in offer and not peek_barred
            log: false
            do:
              - add: {peeks_made: 1}
              - {choose: 1, from: hand, to: discards, ask: Discard a card, do: {set: {card.fate: peek}},
                 log: "{you} discarded {card} to peek, and has {peeks_left:peek|peeks} left"}
              - {peek: hidden, log: "{you} saw {hidden}"}
          - {choose: 1, from: offer, to: play_area, face: same, as: took, ask: Take a card,
             log: "{you} took {card} from the offer", do: {set: {took.fate: taken}}}
      - let: {kept: top(offer)}
      - {move: offer, to: play_area, face: same, log: "{you} was left with {kept}"}
      - {resolve: given_away, from: "c for c in [took] if c in next_player.play_area", waits: true}
      - {resolve: gained, from: "c for c in [took, kept] if c in play_area", by: [next_player, you], waits: true}
  - phase: Before Scoring
  - {reveal: play_area, by: everyone}
  - {sort: play_area, lowest_first: card.concealed, by: everyone, if: adjacency == row}
  - set: {all_turned_up: true}
  - {resolve_waiting: [offered, given_away, gained, discarded], from: players.play_area + players.discards}
  - {resolve: revealed, from: c for c in play_area if c.concealed, by: everyone}
  - {resolve: before_scoring, from: play_area, order: any, by: everyone}

score:
  Card values: sum(play_area.value)
  Abilities: sum(play_area.bonus)
  Cards in hand: count(hand)
winner: highest
