# yaml-language-server: $schema=../../schemas/ruleset.schema.json
tabletop: 2
name: Gin Rummy
about: Gather sets and runs in secret, and knock when little is left over.
players: 2
rules: |
  A meld is three or four cards of a rank, or three to five in a row of one suit, with aces low.
  A longer run is two melds. Cards in no meld are deadwood: aces 1, pictures 10, the rest their
  number. Each player is offered the first upcard. After that, take the upcard or draw, and discard.
  If your discard leaves 10 or less in deadwood you may knock, and lay down your melds. The other
  player lays off cards on them, and then lays down melds too. You score what you have less in
  deadwood. If you have more you are undercut, and they score the difference and 25. No deadwood is
  gin: it scores 25 more, and nothing is laid off on it.
  The last two cards are never drawn: knock with the upcard, or nobody scores. Nobody scores either
  if both players throw the upcard straight back, or at the 50th upcard taken after the first turn.

options:
  knock_with: {default: 10, range: 0-10, about: The most deadwood that a knocker may have.}
  oklahoma: {default: false, about: "The first upcard sets that limit, and an ace calls for gin."}
  gin_bonus: {default: 25, range: 0-100, about: For knocking with no deadwood.}
  undercut_bonus: {default: 25, range: 0-100, about: For having less deadwood than the knocker.}
  tie_undercuts: {default: false, about: As much deadwood as the knocker is an undercut too.}
  throw_back: {default: true, about: The upcard may be discarded in the turn that it is taken.}
presets:
  usual: {about: "The upcard cannot be thrown back, and a tie is an undercut.", throw_back: false,
          tie_undercuts: true}

cards: standard
zones:
  deck:     {seen_by: nobody, starts_with: cards}
  discards: {seen_by: everyone, layout: pile}
  hand:     {per: player, seen_by: owner, sorted_by: [card.suit, pips(card)]}
  spread:   {per: player, seen_by: everyone, called: open hand}  # where a hand goes after a knock
  meld:     {per: player, count: 3, seen_by: everyone}
variables:
  points: {per: player}
  knock_limit: 0
  knocker: {holds: player}
  upcards_taken: {start: 0, shown: false}
  thrown_back: {start: 0, shown: false}
terms:
  upcard: top(discards)
  defender: knocker.next_player
  pips(c): 1 if c.rank == A else order(c.rank) + 1
  worth(cards): sum(min(pips(c), 10) for c in cards)
  melds_in(cards): sets(cards.rank, 3) + runs((pips(c) for c in cards), 3, cards.suit)
  is_set(cards): all(c.rank == first(cards).rank for c in cards)
  is_run(cards): all(c.suit == first(cards).suit for c in cards)
    and longest_run(pips(c) for c in cards) == count(cards)
  is_meld(cards): count(cards) >= 3 and (is_set(cards) or is_run(cards))
  deadwood(cards): worth(cards)
    - sum(worth(m) for m in best_split(worth(m) for m in melds_in(cards)))
  knocks(spare, cards): (throw_back or not spare.face_up)
    and deadwood(c for c in cards if c != spare) <= knock_limit
  # No discard saves more than 10, which settles most hands at once.
  can_knock(cards): deadwood(cards) <= knock_limit + 10 and any(knocks(c, cards) for c in cards)
  # A card that fits both a set and a run goes on the run, where more can follow it.
  meld_for(c): highest(is_run(m) for m in knocker.meld if is_meld(m + [c]))
readouts:
  deadwood: {per: player, is: deadwood(hand), if: hand}

procedures:
  take_upcard: {draw: 1, from: discards, to: hand, face: up}  # and so it stays for this turn
  knock: [{set: {knocker: you}, log: false}, {end: turns}]
  lay_off:
    - phase: Laying off
    - {choose: any, ask: Lay off cards, label: Lay off, from: spread, where: meld_for(card),
       to: meld_for(card)}
    - {for_each: knocker.meld, do: {sort: zone, lowest_first: pips(card)}}
  lay_down(most_left):
    - phase: Melding
    - for_each: meld
      do:
        - let: {melding: c for m in melds_in(spread) for c in m}
        - choose: 3-5
          ask: Pick the cards of a meld
          from: spread
          where: card in melding
          such_that: is_meld(chosen) and deadwood(c for c in spread if c not in chosen) <= most_left
          optional: worth(spread) <= most_left
          to: zone
          log: "{you} melded {card}"
        - {end: lay_down, if: not zone}
        - {sort: zone, lowest_first: pips(card)}

setup:
  - shuffle: deck
  - {draw: 10, from: deck, to: hand, by: everyone}
  - {draw: 1, from: deck, to: discards, log: "The upcard is {upcard}"}
  - set: {knock_limit: knock_with if not oklahoma else 0 if upcard.rank == A else worth(discards)}
    log: A player may knock with {knock_limit} or less in deadwood

play:
  - phase: First upcard
  - take_turns: clockwise
    rounds: 1
    do: {may: "Take {upcard}", pass: Pass, do: [take_upcard, {give_turn: you}, {end: turns}]}
  - {draw: 1, from: deck, to: hand, if: discards, as: drawn, log: "{you} drew {drawn} from the deck"}

  - phase: Play
  - take_turns: clockwise
    do:
      - if: count(deck) == 2
        either:
          - {option: Pass, do: [{say: "Two cards are left and nobody has knocked, so nobody scores"}, {end: game}]}
          - option: "Knock with {upcard}"
            if: can_knock(hand + [upcard])
            do: [take_upcard, knock]
      - if: turn > 1
        either:
          - {option: Draw from the deck, do: {draw: 1, from: deck, to: hand}}
          - option: "Take {upcard}"
            do: [{add: {upcards_taken: 1}}, {end: game, if: upcards_taken == 50}, take_upcard]
      - either:
          - {choose: 1, label: Discard, from: hand, where: not card.face_up, to: discards,
             do: {set: {thrown_back: 0}}}
          - {choose: 1, label: Throw back, if: throw_back, from: hand, where: card.face_up,
             to: discards, do: {add: {thrown_back: 1}}}
          - {option: Knock, if: can_knock(hand), do: knock}
      - conceal: hand
      - {end: game, if: thrown_back == 2}

  - phase: Knock
  - {by: knocker, choose: 1, label: Discard, from: hand, where: "knocks(card, hand)", to: discards}
  - by: [knocker, defender]
    do:
      - {move: hand, to: spread, log: "{you:'s} hand was laid open"}
      - {sort: spread, lowest_first: pips(card)}
      - {if: you == defender and knocker.spread, do: lay_off}
      - lay_down: knock_limit if you == knocker else worth(spread)
  - let: {lead: worth(defender.spread) - worth(knocker.spread)}
  - by: [knocker, defender]
    do: [{recap: "{you} has {worth(spread)} in deadwood"}, {show: spread, log: false}]
  - if: not knocker.spread
    do: [{say: "{knocker} has gin"}, {add: {knocker.points: lead + gin_bonus}}]
    else:
      if: lead < 0 or lead == 0 and tie_undercuts
      do: [{say: "{defender} undercuts"}, {add: {defender.points: undercut_bonus - lead}}]
      else: {add: {knocker.points: lead}}

score: points
