# yaml-language-server: $schema=../../schemas/ruleset.schema.json
tabletop: 2
name: Rummy
about: Draw, lay down sets and runs, and be the first with an empty hand.
players: 2-6
first_player: random
rules: |
  Draw from the deck or the discards, meld if you can, and discard. A meld is three cards of a rank,
  or three in a row of one suit with aces low. Once a meld is down, anyone may add to it.
  A card taken from the discards cannot be thrown back in that turn, unless it is your last.
  The deal ends when a hand is empty, or the deck is. Cards left in hand count against you: aces 1,
  pictures 10, the rest their number. Fewest points wins.

options:
  deals: {default: 1, range: 1-20, about: How many deals are played.}
presets:
  usual: {about: Three deals., deals: 3}
cards: standard

zones:
  deck:     {seen_by: nobody, starts_with: cards}
  discards: {seen_by: everyone, layout: pile}
  meld:     {count: 17, seen_by: everyone}  # as many as a deck can make
  hand:     {per: player, seen_by: owner, sorted_by: [card.suit, pips(card)]}
variables:
  points: {per: player}
terms:
  pips(c): 1 if c.rank == A else order(c.rank) + 1
  melds_in(cards): sets(cards.rank, 3) + runs((pips(c) for c in cards), 3, cards.suit)
  completes(new, begun): any(count(m) == 3 and new in m and all(c in m for c in begun)
    for m in melds_in(begun + hand))
  extends(new, cards): all(c.rank == new.rank for c in cards)
    or all(c.suit == new.suit for c in cards) and any(abs(pips(c) - pips(new)) == 1 for c in cards)

procedures:
  tidy(cards): {sort: cards, lowest_first: pips(card)}
  finish_meld(begun):
    - {choose: 2, ask: Meld it with, from: hand, where: "completes(card, begun)", to: begun,
       log: "{you} added {card}"}
    - tidy: begun
  add_to(cards):
    - {choose: 1, ask: Add which card?, from: hand, where: "extends(card, cards)", to: cards}
    - tidy: cards

play:
  - repeat: deals
    as: deal
    do:
      - {move: discards + meld + players.hand, to: deck, log: false}
      - shuffle: deck
      - {draw: 10 if player_count == 2 else 7 if player_count < 5 else 6, from: deck, to: hand,
         by: everyone}
      - {draw: 1, from: deck, to: discards, log: "{top(discards)} was turned up"}
      - take_turns: clockwise
        until: not deck or any(not p.hand for p in players)
        do:
          - either:
              - {option: Draw from the deck, do: {draw: 1, from: deck, to: hand}}
              - {option: "Take {top(discards)}", do: {draw: 1, from: discards, to: hand, face: up}}
          - while: hand
            repeat:
              either:
                - {choose: 1, label: Meld, from: c for m in melds_in(hand) for c in m,
                   to: first(z for z in meld if not z), log: "{you} began a meld with {card}",
                   do: {finish_meld: zone_of(card)}}
                - {choose: 1, label: Add to, from: meld,
                   where: "zone and any(extends(c, zone) for c in hand)", log: false, do: {add_to: zone}}
                - {choose: 1, label: Discard, from: hand, to: discards,
                   where: not card.face_up or count(hand) == 1, do: {end: rounds}}
          - conceal: hand  # a card that was taken lay face up until now
      - {say: The deck has run out, if: not deck}
      - by: everyone
        do:
          - recap: "{you} has {count(hand):card|cards} left"
          - reveal: hand
          - add: {points: "sum(min(pips(c), 10) for c in hand)"}
            log: "{you} has {points:penalty point|penalty points} in all"

score:
  Cards left in hand: points
winner: lowest
