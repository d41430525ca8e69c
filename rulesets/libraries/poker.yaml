tabletop: 1
name: Poker hands
about: "`poker_hand(cards)` is higher for a better hand, taking the best five. Aces must be high."

terms:
  poker_hand(cards): max(10000000 * poker_class(five) + poker_kickers(five)
    for five in combinations(cards, min(count(cards), 5)))

  # From 0 for a high card to 8 for a straight flush.
  poker_class(five): 8 if is_straight(five) and is_flush(five)
    else 7 if most_alike(five.rank) == 4
    else 6 if most_alike(five.rank) == 3 and paired_cards(five) == 2
    else 5 if is_flush(five)
    else 4 if is_straight(five)
    else 3 if most_alike(five.rank) == 3
    else paired_cards(five) // 2
  is_flush(five): most_alike(five.suit) == 5
  is_straight(five): longest_run(five.rank) == 5 or is_ace_to_five(five)
  is_ace_to_five(five): A in five.rank and longest_run(c.rank for c in five if c.rank <= 5) == 4
  paired_cards(five): count(of_its_rank(c, five) == 2 for c in five)
  of_its_rank(card, five): count(c.rank == card.rank for c in five)

  # Within a class, larger sets are compared first, and then higher ranks.
  poker_kickers(five): 0 if is_ace_to_five(five) else sum(
    order(c.rank) * nth([1, 14, 196, 2744, 38416], kicker_place(c, five)) for c in five)
  kicker_place(card, five): count(kicker_key(c, five) <= kicker_key(card, five) for c in five)
  kicker_key(card, five): 20 * of_its_rank(card, five) + order(card.rank)
