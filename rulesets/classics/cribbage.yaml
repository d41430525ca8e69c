tabletop: 1
name: Cribbage
about: Peg your way to 121 with fifteens, pairs and runs.
players: 2-4
rules: |
  Keep four cards and give the rest to the dealer's crib. A starter is turned up; a jack scores 2
  for the dealer. Aces count 1 and picture cards 10. Four players are two partnerships.
  The play: lay cards in turn, adding them up, never past 31. Say go if you cannot. Making 15 scores
  2; the last two, three or four cards alike 2, 6 or 12; a run of the last three or more its length.
  The last card scores 1, or 2 at 31, and the count starts again.
  The show: each hand, and the crib, counts with the starter. Every fifteen and every pair scores 2,
  every run its length, a flush 4, or 5 with the starter, and the jack of the starter's suit 1.
  Reach 121 to win.
options:
  play_to: {default: 121, range: 1-1000, about: The score that wins.}
  count_out:
    default: false
    about: The game stops at the winning point. Otherwise every hand of a show is counted.
  short_crib_flush: {default: true, about: A flush in the crib counts without the starter.}
presets:
  usual: {about: "The first to reach the post wins, and a flush in the crib needs the starter.",
          count_out: true, short_crib_flush: false}

traits:
  rank: [A, 2, 3, 4, 5, 6, 7, 8, 9, 10, J, Q, K]   # aces are low
cards: standard
zones:
  deck:    {seen_by: nobody, starts_with: cards}
  starter: {seen_by: everyone}
  crib:    {seen_by: nobody, layout: hand}
  pile:    {seen_by: everyone}
  hand:    {per: player, seen_by: owner, sorted_by: card.rank}
  played:  {per: player, seen_by: everyone}
variables:
  dealer: {holds: player}
  points: {per: player}
  total: 0
  said_go: {per: player, start: false, shown: false}
  reason: {holds: [heels, fifteens, pairs, runs, go, thirty_one, flush, nob], shown: false}
terms:
  pips(card): min(order(card.rank), 10)
  is_run(cards): longest_run(cards.rank) == count(cards)
  someone_is_out: max(players.points) >= play_to
  side: (seat - 1) % 2 if player_count == 4 else seat

procedures:
  peg(amount, why):
    - {end: peg, if: amount == 0}
    - {add: {points: amount}, log: "{you} pegged {amount} for {why}, and has {points}"}
    - {add: {next_player.next_player.points: amount}, if: player_count == 4, log: false}
    - {end: game, if: count_out and points >= play_to}

  lay(card):
    - {add: {total: pips(card)}, log: false}
    - {peg: 2, why: fifteens, if: total == 15}
    - let: {alike: count(all(later.rank == c.rank for later in after(c)) for c in pile)}
    - {peg: alike * (alike - 1), why: pairs}
    - let: {run: "max(count(after(c)) + 1 for c in pile if is_run([c, after(c)]))"}
    - {peg: run, why: runs, if: run >= 3}

  count_to_31:
    - take_turns: clockwise
      until: total == 31 or all(p.said_go or not p.hand for p in players)
      do:
        - {end: turn, if: said_go or not hand}
        - {choose: 1, from: hand, where: total + pips(card) <= 31, to: pile, as: laid, pass: Go,
           ask: "The count is {total}. Lay a card", log: "{you} laid {card}: the count is {total + pips(card)}"}
        - {lay: laid, if: laid, else: {set: {said_go: true}}}
        - {end: game, if: someone_is_out and total < 31}
    - by: top(pile).played_by
      do:
        - {peg: 2, why: thirty_one, if: total == 31, else: {peg: 1, why: go}}
        - give_turn: next_player
    - {move: c for c in pile if c.played_by == you, to: played, by: everyone, log: false}
    - {set: {total: 0, everyone.said_go: false}, log: false}

  count_hand(four, short_flush):
    - let: {five: four + starter, so_far: points}
    - {show: five, log: false}
    - let: {run: longest_run(five.rank)}
    - peg: 2 * count(sum(some) == 15 for some in combinations(pips(c) for c in five))
      why: fifteens
    - peg: 2 * count(first(two) == last(two) for two in combinations(five.rank, 2))
      why: pairs
    - peg: run * count(is_run(some) for some in combinations(five, run))
      why: runs
      if: run >= 3
    - peg: 5 if most_alike(five.suit) == 5 else 4 if short_flush and most_alike(four.suit) == 4
        else 0
      why: flush
    - {peg: count(c.rank == J and c.suit in starter.suit for c in four), why: nob}
    - say: That makes {points - so_far}

play:
  - repeat:
      - phase: The crib
      - set: {dealer: dealer.next_player if dealer else first_player}
      - {set: {first_player: dealer.next_player}, log: false}
      - shuffle: deck
      - {draw: 6 if player_count == 2 else 5, from: deck, to: hand, by: everyone}
      - {draw: 1, from: deck, to: crib, by: dealer, if: player_count == 3}
      - together: {choose: 2 if player_count == 2 else 1, from: hand, to: crib,
                   ask: "Give to the crib, which goes to {dealer}"}
      - phase: The play
      - {draw: 1, from: deck, to: starter, by: dealer, log: "The starter is {top(starter)}"}
      - {peg: 2, why: heels, by: dealer, if: J in starter.rank}
      - give_turn: first_player
      - {repeat: count_to_31, while: everyone.hand and not someone_is_out}
      - {end: game, if: everyone.hand}
      - phase: The show
      - {by: everyone, do: [{recap: "{you:'s} hand"}, {count_hand: played, short_flush: true}]}
      - by: dealer
        do:
          - {reveal: crib, log: false}
          - recap: "{you:'s} crib"
          - {count_hand: crib, short_flush: short_crib_flush}
      - {end: game, if: someone_is_out}
      - {move: starter + crib + everyone.played, to: deck, by: first_player, log: false}
score: points
winner: score >= play_to
tie_break: -side   # if one show takes several past the post, the first seat wins
