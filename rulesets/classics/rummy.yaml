# yaml-language-server: $schema=../../schemas/ruleset.schema.json
tabletop: 1
name: Rummy
about: Draw, lay down sets and runs, and be the first with an empty hand.
players: 2-6
first_player: random
rules: |
  Draw from the deck or the discards, meld if you can, and discard. A meld is three cards of a rank,
  or three in a row of one suit with aces low. Once a meld is down, anyone may add to it.
  The deal ends when a hand is empty, or the deck is. Cards left in hand count against you: aces 1,
  pictures 10, the rest their number. Fewest points wins.

options:
  deals: {default: 1, range: 1-20, about: How many deals are played.}
cards: ../../cards/standard.yaml

zones:
  deck:     {seen_by: nobody, starts_with: cards}
  discards: {seen_by: everyone, layout: pile}
  sets:     {seen_by: everyone, layout: grid}
  runs:     {seen_by: everyone, layout: grid}
  hand:     {per: player, seen_by: owner}
variables:
  points: {per: player}
terms:
  pips(c): 1 if c.rank == A else order(c.rank) + 1
  above(low, steps): c for c in hand if c.suit == low.suit and pips(c) == pips(low) + steps
  extends_run(new): any(c.suit == new.suit and abs(pips(c) - pips(new)) == 1 for c in runs)

play:
  - repeat: deals
    do:
      - {move: discards + sets + runs + players.hand, to: deck}
      - shuffle: deck
      - {draw: 10 if player_count == 2 else 7 if player_count < 5 else 6, from: deck, to: hand,
         by: everyone}
      - {draw: 1, from: deck, to: discards}
      - take_turns: clockwise
        until: not deck or any(not p.hand for p in players)
        do:
          - either:
              - {option: Draw from the deck, do: {draw: 1, from: deck, to: hand}}
              - {option: "Take {top(discards)}", do: {draw: 1, from: discards, to: hand}}
          - repeat:
              - either:
                  - choose: 1
                    label: Meld three of
                    from: rank
                    where: count(c.rank == rank for c in hand) >= 3
                    do: {draw: 3, from: hand, where: card.rank == rank, to: sets}
                  - choose: 1
                    label: Meld a run from
                    from: hand
                    where: above(card, 1) and above(card, 2)
                    do: {move: "[card] + above(card, 1) + above(card, 2)", to: runs}
                  - {choose: 1, label: Add to a set, from: hand, where: card.rank in sets.rank, to: sets}
                  - {choose: 1, label: Add to a run, from: hand, where: extends_run(card), to: runs}
                  - {choose: 1, label: Discard, from: hand, to: discards, do: {end: turn}}
              - {sort: sets, lowest_first: pips(card)}
              - {sort: runs, lowest_first: 13 * order(card.suit) + pips(card)}
            while: hand
      - reveal: players.hand
      - {add: {points: "sum(min(pips(c), 10) for c in hand)"}, by: everyone}

score:
  Cards left in hand: points
winner: lowest
