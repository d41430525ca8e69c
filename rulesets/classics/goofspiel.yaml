tabletop: 1
name: Goofspiel
about: Everyone holds the same cards. Bid them in secret for one prize after another.
players: 2-10
rules: |
  A prize is turned up, and everyone bids one card for it at the same time. The highest bid takes
  it; after a tie nobody does. Each card is bid once. The most points in prizes wins.
options:
  suit_length: {default: 13, range: 1-30, about: The cards in each hand and the number of prizes.}
  prize_order: [random, ascending, descending]
  carry_over: {default: false, about: A tied prize stays for the next winner.}
traits: {value: number}
look: {corner: value}
cards: [{name: "{suit} {value}", where: value <= suit_length,
         every: {suit: [Oak, Elm, Ash, Fir, Yew, Bay, Fig, Ivy, Sun, Moon, Gold], value: 1-30}}]
zones:
  deck:  {seen_by: nobody}
  prize: {seen_by: everyone}
  bids:  {seen_by: everyone}
  hand:  {per: player, seen_by: everyone, layout: hand}
  won:   {per: player, seen_by: everyone}
setup:   # the cards lie in the box suit by suit, with Gold on top
  - {draw: suit_length, from: box, to: deck, log: false}
  - {draw: suit_length, from: box, to: hand, by: everyone, log: "{you} holds 1 to {suit_length}"}
  - {shuffle: deck, if: prize_order == random}
  - {sort: deck, lowest_first: card.value, if: prize_order == descending}
play:
  - repeat: suit_length
    do:
      - {draw: 1, from: deck, to: prize, log: "The prize is {top(prize)}"}
      - together: {choose: 1, from: hand, to: bids, ask: "Bid for {sum(prize.value):point|points}"}
      - let: {best: (bid for bid in bids if bid.value == max(bids.value))}
      - recap: The bids for {sum(prize.value):point|points}
      - {show: bids, log: false}
      - {say: The highest bids are tied, if: count(best) > 1}
      - {move: prize, to: won, by: best.played_by, if: count(best) == 1, log: "{you} won the prize"}
      - {move: bids if carry_over else bids + prize, to: box, log: false}
score: sum(won.value)
