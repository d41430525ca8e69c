tabletop: 1
name: Euchre
about: Name trump, and take three tricks of five with your partner, or go it alone.
players: 4
teams: 2
first_player: random
rules: |
  Everyone gets five cards, and one more is turned up. In turn, pass or order it up: its suit is
  trump, and the dealer takes it and discards. If all pass, each may name another suit, and the
  dealer must. Whoever made trump may go alone, without their partner.
  The jack of trumps is highest. Next is the other jack of its color, which counts as a trump.
  Follow suit if you can. The makers win 1 point for three or four tricks, and 2 for all five, or
  4 if alone. With fewer than three, the defenders win 2. What one team wins, the other loses.
options:
  play_to: {default: 0, range: 0-100, about: Deal until a team has this many. 0 is one deal.}
  losers_pay: {default: true, about: "What one team wins, the other loses."}
  stick_the_dealer: {default: true, about: The dealer cannot pass a second time.}
  keep_upcard: {default: true, about: The dealer cannot discard the card that was ordered up.}
  lone_defender: {default: false, about: "A defender may go alone too, to win 4."}
presets:
  usual: {about: Deal until a team has 10 points., play_to: 10, losers_pay: false,
          keep_upcard: false}

include: tricks
cards: standard
zones:
  deck:     {seen_by: nobody, starts_with: card.rank >= 9}
  hand:     {per: player, seen_by: owner, sorted_by: [suit_of(card), rank_of(card)]}
  upcard:   {seen_by: everyone}
  discards: {per: player, seen_by: owner, layout: pile}
variables:
  trump: {holds: suit}
  maker: {holds: player}
  points: {per: team}
terms:
  dealer: first_player.previous_player
  is_red(a_suit): a_suit in [diamonds, hearts]
  is_bower(card): trump and card.rank == J and is_red(card.suit) == is_red(trump)
  suit_of(card): trump if is_bower(card) else card.suit
  rank_of(card): 20 + (card.suit == trump) if is_bower(card) else order(card.rank)
  is_trump(card): suit_of(card) == trump
readouts:
  dealer: dealer
procedures:
  win(amount):
    - add: {points: amount}
    - {subtract: {points: amount}, by: first(opponents), if: losers_pay}
  offer_to_go_alone:
    - {may: Go alone, pass: Play with partner,
       do: [{say: "{partner} sits out"}, {eliminate: partner, log: false}]}

play:
  - repeat:
      - shuffle: deck
      - {do: {draw: 5, from: deck, to: hand, by: everyone}, log: "{dealer} dealt five cards each"}
      - {draw: 1, from: deck, to: upcard, as: turned, by: dealer, log: "{you} turned up {turned}"}
      - phase: Making trump
        do:
          - by: everyone
            may: Order it up
            pass: Pass
            do:
              - set: {maker: you, trump: turned.suit}
              - by: dealer
                do:
                  - {move: upcard, to: hand, if: not keep_upcard, log: "{you} picked up {turned}"}
                  - {choose: 1, from: hand, to: discards, ask: Discard a card}
                  - {move: upcard, to: hand, if: upcard, log: "{you} picked up {turned}"}
              - end: Making trump
          - by: everyone
            ask: Name trump
            either:
              - {choose: 1, from: suit, where: suit != turned.suit, as: trump,
                 do: [{set: {maker: you}}, {end: Making trump}]}
              - {option: Pass, if: you != dealer or not stick_the_dealer}
      - phase: Tricks
        if: maker
        do:
          - {do: offer_to_go_alone, by: maker}
          - {do: offer_to_go_alone, by: everyone, if: lone_defender and you in maker.opponents}
          - give_turn: first(everyone)
          - {repeat: 5, do: play_trick}
          - let: {made: sum(maker.team.tricks), defender: first(maker.opponents)}
          - recap: End of the deal
          - say: "{maker:'s} team named trump, needed 3 tricks, and took {made}"
          - {win: 4 if defender.partner.out else 2, by: defender, if: made < 3}
          - {win: 1 if made < 5 else 4 if partner.out else 2, by: maker, if: made >= 3}
      - {end: game, if: max(players.points) >= play_to}
      - log: false
        do:
          - restore: all_players
          - {move: upcard + everyone.hand + everyone.discards + everyone.won, to: deck}
          - set: {everyone.tricks: 0, maker: none, trump: none, first_player: first_player.next_player}
score: points
