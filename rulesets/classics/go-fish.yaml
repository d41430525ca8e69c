tabletop: 1
name: Go Fish
about: Ask for the ranks you hold, remember who asked for what, and collect books of four.
players: 2-10
rules: |
  Ask a player for a rank that you hold. If they have any, you get them all and go again. If not,
  draw from the pond, and go again only if you drew that rank. With no cards, draw one before you
  ask. Four of a rank are laid down as a book. When all are down, the most books wins.
options:
  top_up: {default: true, about: A book that is dealt to you is replaced.}
  sudden_end: {default: false, about: The game ends when a book empties someone's hand.}
presets:
  usual: {about: A book that is dealt to you is not replaced., top_up: false}
traits: {rank: [2, 3, 4, 5, 6, 7, 8, 9, 10, J, Q, K, A]}
look: {corner: rank}
cards: [{name: "{rank}", every: {rank: all}, copies: 4}]
zones:
  pond:  {seen_by: nobody, starts_with: cards}
  hand:  {per: player, seen_by: owner}
  books: {per: player, seen_by: everyone, layout: pile}
terms:
  hand_size: 7 if player_count == 2 else 5
  held(player, wanted): c for c in player.hand if c.rank == wanted
procedures:
  lay_book(wanted):
    if: count(held(you, wanted)) == 4
    do:
      - {move: "held(you, wanted)", to: books, log: "{you} laid down the book of {wanted}s"}
      - {end: game, if: sudden_end and not hand}
play:
  - shuffle: pond
  - by: everyone
    repeat:
      - {draw: 1, from: pond, to: hand, as: dealt}
      - let: {deal_over: not pond or seat == player_count and count(hand) == hand_size}
      - {lay_book: dealt.rank, if: dealt}
      - {end: rounds, if: deal_over or (count(hand) if top_up else round) == hand_size}
  - take_turns: clockwise
    until: not pond and count(p for p in players if p.hand) < 2
    do:
      - {draw: 1, from: pond, to: hand, if: not hand}
      - {end: turn, if: not hand or not others.hand}
      - {choose: 1, from: others, where: player.hand, as: who, ask: Ask whom, if: player_count > 2,
         log: false}
      - let: {target: who if who else next_player}
      - {choose: 1, from: rank, where: rank in hand.rank, as: wanted, ask: "Ask {target} for",
         log: "{you} asked {target} for {wanted}s"}
      - {show: "first(held(you, wanted))", log: false}
      - if: held(target, wanted)
        do:
          - let: {handed: "count(held(target, wanted))"}
          - {move: "held(target, wanted)", to: hand, face: up,
             log: "{target} handed over {handed:card|cards}, and {you} goes again"}
          - conceal: hand
          - give_turn: you
        else:
          - {say: "{target} had none: go fish", if: pond,
             else: {say: "{target} had none, and the pond is empty"}}
          - {draw: 1, from: pond, to: hand, as: catch}
          - {if: catch and catch.rank == wanted, do: [{show: catch, log: false}, {give_turn: you}],
             log: "{you} drew the very card, and goes again"}
          - {lay_book: catch.rank, if: catch}
      - {tell: target.hand, whether: card.rank == wanted}
      - lay_book: wanted
score: {Books: count(books) // 4}
