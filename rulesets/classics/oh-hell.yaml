tabletop: 1
name: Oh Hell
about: Say how many tricks you will take, then take exactly that many.
players: 3-7
first_player: random
rules: |
  After the deal a card is turned up, and its suit is trump. Each player bids the tricks they will
  take. The dealer bids last, and may not make the bids add up to the number of tricks.
  Follow suit if you can. The highest trump, or else the highest card of the suit led, takes the
  trick and leads next. You score 1 for each trick, and 10 more for taking exactly your bid.
options:
  hand_size: {default: 0, range: 0-17, about: "Cards each, if the deck allows. 0 is at random."}
  countdown: {default: false, about: "Deal again with a card fewer each time, down to one."}
  hook: {default: true, about: The dealer may not make the bids add up.}
  missed_bid:
    default: tricks
    values: [tricks, nothing, penalty]
    about: A missed bid scores its tricks, nothing, or -1 for each trick over or under.

include: tricks
cards: standard
zones:
  deck:   {seen_by: nobody, starts_with: cards}
  upcard: {seen_by: everyone}
variables:
  cards_each: 0
  trump: {holds: suit}
  bid: {per: player}
  points: {per: player}
terms:
  is_trump(card): card.suit == trump
  most_cards: 51 // player_count
  dealer: first_player.previous_player
  earned: tricks + 10 if tricks == bid else tricks if missed_bid == "tricks"
    else -abs(tricks - bid) if missed_bid == penalty else 0

play:
  - if: hand_size == 0
    do: {roll: "numbers(1, most_cards)", as: cards_each}
    else: {set: {cards_each: "min(hand_size, most_cards)"}}
  - repeat:
      - phase: Bidding
      - shuffle: deck
      - {draw: cards_each, from: deck, to: hand, by: everyone}
      - {draw: 1, from: deck, to: upcard, by: dealer}
      - set: {trump: top(upcard).suit}
      - choose: 1
        by: everyone
        from: numbers(0, cards_each)
        where: not (hook and you == dealer and sum(others.bid) + number == cards_each)
        as: bid
        ask: How many tricks will you take, with {trump} as trump?
      - phase: Tricks
      - give_turn: first_player
      - {repeat: cards_each, do: play_trick}
      - {add: {points: earned}, by: everyone}
      - {end: game, if: not countdown or cards_each == 1}
      - {move: upcard + everyone.won, to: deck, by: first_player}
      - set: {everyone.tricks: 0, everyone.bid: 0}
      - set: {cards_each: cards_each - 1, first_player: first_player.next_player}
score: points
