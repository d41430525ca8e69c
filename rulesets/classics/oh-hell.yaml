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
presets:
  usual: {about: "Seven deals, from seven cards each down to one.", hand_size: 7, countdown: true}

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
readouts:
  dealer: dealer

play:
  - if: hand_size == 0
    do: {roll: "numbers(1, most_cards)", as: cards_each, log: false}
    else: {set: {cards_each: "min(hand_size, most_cards)"}, log: false}
  - repeat:
      - phase: Bidding
      - shuffle: deck
      - do: {draw: cards_each, from: deck, to: hand, by: everyone}
        log: "{dealer} dealt {cards_each:card|cards} each"
      - {draw: 1, from: deck, to: upcard, by: dealer, log: "{you} turned up {top(upcard)}"}
      - set: {trump: top(upcard).suit}
      - choose: 1
        by: everyone
        from: numbers(0, cards_each)
        where: not (hook and you == dealer and sum(others.bid) + number == cards_each)
        as: bid
        ask: How many tricks will you take, with {trump} as trump?
        log: "{you} bid {number}"
      - phase: Tricks
      - give_turn: first_player
      - {repeat: cards_each, do: play_trick}
      - recap: End of the deal
      - {add: {points: earned}, by: everyone, log: "{you} bid {bid} and took {tricks}, for {earned:+}"}
      - {end: game, if: not countdown or cards_each == 1}
      - {move: upcard + everyone.won, to: deck, by: first_player, log: false}
      - {set: {everyone.tricks: 0, everyone.bid: 0}, log: false}
      - {set: {cards_each: cards_each - 1, first_player: first_player.next_player}, log: false}
score: points
