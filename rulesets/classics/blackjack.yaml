tabletop: 2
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
  dealer_peeks: {default: false, about: "With 21 in two cards the dealer shows, and nobody plays."}
  splitting:
    default: false
    about: Once a deal, two cards that count the same may become two hands, each with your stake.
      Split aces get one card each, and a split hand is never a natural.
  insurance:
    default: false
    about: Against an ace you may bet half your stake, rounded up, that the dealer has 21 in two
      cards. It pays 2 to 1.
presets:
  usual: {about: "Ten hands, as in a casino.", deals: 10, stake: 10, naturals: true, doubling: true,
          splitting: true, insurance: true, dealer_peeks: true}

cards: standard
zones:
  deck:   {seen_by: nobody, starts_with: cards}
  dealer: {seen_by: nobody, layout: row}
  hand:   {per: player, seen_by: everyone}
  split:  {per: player, seen_by: everyone, called: second hand}
variables:
  chips: {per: player}
  bet: {per: player}
  split_bet: {per: player, shown: false}
  side_bet: {per: player, shown: false}
terms:
  pips(c): 1 if c.rank == A else min(order(c.rank) + 1, 10)
  hard_total(cards): sum(pips(c) for c in cards)
  is_soft(cards): A in cards.rank and hard_total(cards) <= 11
  total(cards): hard_total(cards) + 10 * is_soft(cards)
  is_two_card_21(cards): count(cards) == 2 and total(cards) == 21
  is_natural(cards): naturals and is_two_card_21(cards) and (cards == dealer or not split)
  strength(cards): 22 if is_natural(cards) else total(cards) if total(cards) <= 21 else 0
  winnings(cards, wager): -wager if total(cards) > 21 or strength(cards) < strength(dealer)
    else 0 if strength(cards) == strength(dealer)
    else wager * 3 // 2 if is_natural(cards) else wager
  can_split: splitting and not split and count(hand) == 2 and count(deck) >= 2
    and pips(first(hand)) == pips(last(hand))
  has_split_aces: split and first(split).rank == A
  dealer_hits: total(dealer) < 17 or hit_soft_17 and total(dealer) == 17 and is_soft(dealer)
  makes_21(c): total([c, top(dealer)]) == 21
readouts:
  total: {per: player, is: total(hand), if: hand}
  second total: {per: player, is: total(split), if: split}
procedures:
  hit(cards): {draw: 1, from: deck, to: cards}
  play_out(cards):
    while: total(cards) <= 21 and not is_natural(cards) and not has_split_aces and deck
    repeat:
      ask: You have {total(cards)}, and the dealer shows {top(dealer)}
      either:
        - {option: Hit, do: {hit: cards}}
        - {option: Stand, do: {end: rounds}}
        - option: Double
          if: doubling and count(cards) == 2
          do:
            - {add: {bet: stake}, if: cards == hand, else: {add: {split_bet: stake}}}
            - hit: cards
            - end: rounds
        - option: Split
          if: can_split
          do: [{move: top(hand), to: split}, {set: {split_bet: stake}}, {hit: hand}, {hit: split}]

play:
  - repeat: deals
    as: deal
    do:
      - {move: dealer + everyone.hand + everyone.split, to: deck, log: false}
      - shuffle: deck
      - by: everyone
        do:
          - {set: {bet: stake, split_bet: 0, side_bet: 0}, log: "{you} bet {stake:chip|chips}"}
          - {draw: 2, from: deck, to: hand}
      - {draw: 1, from: deck, to: dealer, log: false}
      - {draw: 1, from: deck, to: dealer, face: up, log: "The dealer shows {top(dealer)}"}
      - {by: everyone, if: insurance and top(dealer).rank == A, may: Take insurance,
         do: {set: {side_bet: (stake + 1) // 2}}}
      - if: dealer_peeks and (top(dealer).rank == A or pips(top(dealer)) == 10)
        do:
          - say: The dealer peeks
          - {tell: bottom(dealer), whether: makes_21(card)}
          - {reveal: dealer, if: is_two_card_21(dealer)}
      - if: not bottom(dealer).face_up
        do: {by: everyone, do: [{play_out: hand}, {play_out: split, if: split}]}
      - {reveal: dealer, log: "The dealer turned up {bottom(dealer)}"}
      - if: any(total(p.hand) <= 21 or p.split and total(p.split) <= 21 for p in players)
        while: deck and dealer_hits
        repeat: {draw: 1, from: deck, to: dealer, face: up, log: "The dealer drew {top(dealer)}"}
      - recap: The dealer has {total(dealer)}
      - {show: dealer, log: false}
      - by: everyone
        do:
          - recap: "{you} has {total(hand)}"
          - {show: hand + split, log: false}
          - {say: "The second hand has {total(split)}", if: split}
          - add:
              chips: winnings(hand, bet) + winnings(split, split_bet)
                + (2 * side_bet if is_two_card_21(dealer) else -side_bet)
score: chips
winner: score > 0
