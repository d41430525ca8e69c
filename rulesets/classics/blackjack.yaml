tabletop: 1
name: Blackjack
about: Get closer to 21 than the dealer, without going over.
players: 1-7
rules: |
  Number cards count their number, picture cards 10, and an ace 1 or 11. Hit to take a card, as
  often as you like, or stand. Over 21 you lose. Then the dealer draws to 17 or more.
  You win your stake if you are higher or the dealer is over 21, and lose it if you are lower.
options:
  stake: {default: 1, range: 1-1000, about: What everyone bets on a hand.}
  deals: {default: 1, range: 1-100, about: How many hands are played.}
  naturals: {default: false, about: "21 in two cards is best, and pays 3 to 2, rounded down."}
  doubling: {default: false, about: "On two cards you may double your bet, for exactly one more."}
  hit_soft_17: {default: false, about: The dealer draws to a 17 that counts an ace as 11.}

cards: standard
zones:
  deck:   {seen_by: nobody, starts_with: cards}
  dealer: {seen_by: nobody, layout: row}
  hand:   {per: player, seen_by: everyone}
variables:
  chips: {per: player}
  bet: {per: player}
terms:
  hard_total(cards): sum(1 if c.rank == A else min(order(c.rank) + 1, 10) for c in cards)
  is_soft(cards): A in cards.rank and hard_total(cards) <= 11
  total(cards): hard_total(cards) + 10 * is_soft(cards)
  is_natural(cards): naturals and count(cards) == 2 and total(cards) == 21
  strength(cards): 22 if is_natural(cards) else total(cards) if total(cards) <= 21 else 0
  winnings: -bet if total(hand) > 21 or strength(hand) < strength(dealer)
    else 0 if strength(hand) == strength(dealer) else bet * 3 // 2 if is_natural(hand) else bet
procedures:
  hit: {draw: 1, from: deck, to: hand}

play:
  - repeat: deals
    do:
      - {move: dealer + everyone.hand, to: deck}
      - shuffle: deck
      - {by: everyone, do: [{set: {bet: stake}}, hit, hit]}
      - {draw: 1, from: deck, to: dealer}
      - {draw: 1, from: deck, to: dealer, face: up}
      - by: everyone
        while: total(hand) <= 21 and not is_natural(hand)
        repeat:
          ask: You have {total(hand)}, and the dealer shows {top(dealer)}
          either:
            - {option: Hit, do: hit}
            - {option: Stand, do: {end: rounds}}
            - {option: Double, if: doubling and count(hand) == 2,
               do: [{add: {bet: stake}}, hit, {end: rounds}]}
      - reveal: dealer
      - if: any(total(p.hand) <= 21 for p in players)
        while: total(dealer) < 17 or hit_soft_17 and total(dealer) == 17 and is_soft(dealer)
        repeat: {draw: 1, from: deck, to: dealer, face: up}
      - say: The dealer has {total(dealer)}
      - {add: {chips: winnings}, by: everyone}
score: chips
winner: score > 0
