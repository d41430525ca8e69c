tabletop: 1
name: T
cards: standard
players: 3
zones: {deck: {seen_by: nobody, starts_with: cards}, hand: {per: player, seen_by: owner}, pile: {seen_by: nobody}}
setup: [{shuffle: deck}, {deal: all, from: deck, to: hand}]
play:
  - take_turns: clockwise
    rounds: 20
    do:
      - {choose: 1, from: rank, as: claim}
      - {choose: 1-3, from: hand, to: pile, as: laid}
      - let: {lie: any(c.rank != claim for c in laid)}
      - {by: next_player, may: Challenge, do: [{show: laid}, {move: pile, to: previous_player.hand, if: lie, else: {move: pile, to: hand}}]}
score: -count(hand)
