tabletop: 1
name: Tricks
about: "`play_trick` for cards with a `suit` and a `rank`. Redefine a term to change a rule."

zones:
  hand:  {per: player, seen_by: owner}
  trick: {seen_by: everyone}
  won:   {per: player, seen_by: everyone, layout: pile, called: won pile}
variables:
  tricks: {per: player}
terms:
  suit_of(card): card.suit
  rank_of(card): order(card.rank)       # below 1000
  is_trump(card): false
  must_follow: true
  may_lead(card): true                  # these two give way if you hold nothing else
  may_discard(card): true
  power(card, led): rank_of(card) + (2000 if is_trump(card) else 1000 * (suit_of(card) == led))

procedures:
  score_trick: []                       # the winner does this while the cards are still in `trick`
  play_trick:                           # the active player leads, and the winner becomes active
    - by: active
      do:
        - {choose: 1, from: hand, to: trick, prefer: may_lead(card), ask: Lead a card}
        - let: {led: suit_of(first(trick))}
        - choose: 1
          by: others
          from: hand
          to: trick
          prefer: [must_follow and suit_of(card) == led, may_discard(card)]
          ask: Follow with {led} if you can
        - by: highest(power(c, led) for c in trick).played_by
          do: [score_trick, {move: trick, to: won}, {add: {tricks: 1}}, {give_turn: you}]
