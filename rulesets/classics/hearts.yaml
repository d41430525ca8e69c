tabletop: 1
name: Hearts
about: Duck the hearts and the queen of spades, or take them all and shoot the moon.
players: 4
rules: |
  Pass three cards, if this deal has a pass. The 2 of clubs leads. Follow suit if you can; the
  highest card of the suit led takes the trick and leads next. Unless you hold nothing else, play
  no penalty card to the first trick, and lead no heart until a penalty card has been played.
  Each heart you take costs 1 point, and the queen of spades 13. Take all fourteen and everyone
  else gets the 26 instead. The lowest score wins.
options:
  play_to: {default: 0, range: 0-500, about: Deal until someone has this many. 0 is one deal.}
  passing: [random, rotating, never]
  safe_first_trick: {default: true, about: No penalty cards on the first trick.}
  must_break_hearts: {default: true, about: Hearts cannot be led until they are broken.}
  queen_breaks_hearts: {default: true, about: The queen of spades breaks hearts too.}
  jack_bonus: {default: false, about: The jack of diamonds takes 10 points off.}
presets:
  usual: {about: "Play to 100, passing left, right, across and then not at all.", play_to: 100,
          passing: rotating}

include: tricks
cards: standard
zones:
  deck: {seen_by: nobody, starts_with: cards}
variables:
  points: {per: player}
  pass_to: {holds: [nowhere, left, right, across], start: nowhere}
  hearts_broken: false
terms:
  penalty(card): 1 if card.suit == hearts else 13 if card.name == "Q of spades" else 0
  breaks_hearts(card): card.suit == hearts or queen_breaks_hearts and penalty(card) > 0
  first_trick: count(hand) == 13
  may_lead(card): card.name == "2 of clubs" if first_trick
    else card.suit != hearts or hearts_broken or not must_break_hearts
  may_discard(card): not (safe_first_trick and first_trick and penalty(card) > 0)
  receiver: next_player if pass_to == left else previous_player if pass_to == right
    else next_player.next_player
procedures:
  score_trick:
    - add: {points: sum(penalty(c) for c in trick)}
      if: any(penalty(c) > 0 for c in trick)
      log: "The trick costs {you} {sum(penalty(c) for c in trick):point|points}, for {points} in all"
    - {subtract: {points: 10}, if: jack_bonus and "J of diamonds" in trick.name}
    - {set: {hearts_broken: true}, if: not hearts_broken and any(breaks_hearts(c) for c in trick),
       log: Hearts may be led from now on}

play:
  - repeat:
      - log: Everyone was dealt 13 cards. This time, cards are passed {pass_to}
        do:
          - {roll: "[nowhere, left, across, right]", as: pass_to, if: passing == random}
          - {set: {pass_to: "shift(pass_to, 1)"}, if: passing == rotating}
          - shuffle: deck
          - {draw: 13, from: deck, to: hand, by: everyone}
      - phase: Passing
        if: pass_to != nowhere
        do:
          together: {choose: 3, from: hand, to: receiver.hand, ask: "Pass 3 cards to {receiver}"}
      - phase: Tricks
      - {tell: hand, whether: card.name == "2 of clubs", by: everyone}
      - {give_turn: you, by: everyone, if: '"2 of clubs" in hand.name'}
      - {repeat: 13, do: play_trick}
      - recap: End of the deal
      - {by: everyone, say: "{you} took {sum(penalty(c) for c in won):penalty point|penalty points}"}
      - by: everyone
        if: sum(penalty(c) for c in won) == 26
        do: [{say: "{you} shot the moon"}, {add: {points: -26, others.points: 26}}]
      - {end: game, if: play_to == 0 or max(players.points) >= play_to}
      - {move: won, to: deck, by: everyone, log: false}
      - {set: {everyone.tricks: 0, hearts_broken: false}, log: false}
score: points
winner: lowest
