# yaml-language-server: $schema=../../schemas/ruleset.schema.json
tabletop: 1
name: Market Day
about: A deck-builder. Buy better cards, and shuffle them into your own deck.
players: 2-4
first_player: random
rules: |
  Play cards from your hand for their coins and abilities, and spend the coins at the market.
  What you buy goes to your discards, which become your deck when that runs out.
  When you are attacked you may show a guard from your hand, and the attack misses you.
  After 12 turns each, or when the market is sold out, the most points on all your cards wins.

traits:
  kind: [money, helper, attack, guard, land]
  cost: number
  coins: {values: number, default: 0}
  points: {values: number, default: 0}
look:
  color: kind
  corner: cost
  palette: {money: yellow, helper: white, attack: red, guard: blue, land: green}

zones:
  starters:  {seen_by: everyone, layout: pile, starts_with: card.cost == 0}
  supply:    {seen_by: nobody, starts_with: cards}
  market:    {seen_by: everyone}
  deck:      {per: player, seen_by: nobody, refill_from: discards}
  hand:      {per: player, seen_by: owner}
  in_play:   {per: player, seen_by: everyone}
  discards:  {per: player, seen_by: everyone, layout: pile}
variables:
  purse: 0
terms:
  owned: deck + hand + in_play + discards
procedures:
  attack_for(count):
    - by: others
      do:
        - {choose: 1, from: hand, where: card.kind == guard, optional: true, as: shield,
           ask: "You are attacked. Show a guard?", log: false, do: {show: card}}
        - {choose: count, from: hand, to: discards, if: not shield, ask: Discard a card,
           log: "{you} showed no guard, and discarded {card}"}

abilities:
  draws:
    takes: {draws: number}
    text: Draw {draws:card|cards}.
    when: played
    do: {draw: draws, from: deck, to: hand}
  attacks:
    takes: {attacks: number}
    text: Each other player discards {attacks:card|cards}.
    when: played
    do: {attack_for: attacks}
  thins:
    text: You may remove a card in your hand from the game.
    when: played
    do: {choose: 1, from: hand, optional: true, to: box, face: up, ask: Remove a card}

cards:
  - {name: Penny, kind: money, cost: 0, coins: 1, copies: 28}
  - {name: Allotment, kind: land, cost: 0, points: 1, copies: 12}
  - {name: Shilling, kind: money, cost: 3, coins: 2, copies: 8}
  - {name: Sovereign, kind: money, cost: 6, coins: 3, points: 1, copies: 5}
  - {name: Errand Runner, kind: helper, cost: 2, coins: 1, copies: 5, ability: {draws: 1}}
  - {name: Carter, kind: helper, cost: 4, copies: 5, ability: {draws: 3}}
  - {name: Rag Picker, kind: helper, cost: 3, coins: 1, copies: 4, ability: thins}
  - {name: Pickpocket, kind: attack, cost: 4, coins: 2, copies: 5, ability: {attacks: 1}}
  - {name: Watchdog, kind: guard, cost: 2, coins: 1, points: 1, copies: 4,
     text: Show this when you are attacked to be spared.}
  - {name: Orchard, kind: land, cost: 4, points: 3, copies: 6}
  - {name: Manor Farm, kind: land, cost: 7, points: 7, copies: 5}

setup:
  - by: everyone
    do:
      - log: "{you} starts with a deck of 7 Pennies and 3 Allotments"
        do:
          - {draw: 7, from: starters, where: card.name == Penny, to: deck}
          - {draw: 3, from: starters, where: card.name == Allotment, to: deck}
          - shuffle: deck
      - {draw: 5, from: deck, to: hand}
  - {move: starters, to: box, log: false}
  - shuffle: supply
  - {draw: 5, from: supply, to: market}

play:
  - take_turns: clockwise
    rounds: 12
    until: not market
    do:
      - repeat:
          - either:
              - choose: 1
                label: Play
                from: hand
                where: card.kind != land
                to: in_play
                log: "{you} played {card}, for a purse of {purse + card.coins}"
                do: [{add: {purse: card.coins}, log: false}, {resolve: played, from: card}]
              - choose: 1
                label: Buy
                from: market
                where: card.cost <= purse
                to: discards
                log: "{you} bought {card} for {card.cost}"
                do:
                  - {subtract: {purse: card.cost}, log: false}
                  - {draw: 1, from: supply, to: market, if: supply, log: "{last(market)} joined the market"}
              - {option: End your turn, do: {end: rounds}}
      - {move: in_play + hand, to: discards, log: false}
      - {set: {purse: 0}, log: false}
      - {draw: 5, from: deck, to: hand}
  - {say: That was the last round, if: market, else: {say: The market is sold out}}

score:
  Cards: sum(c.points for c in owned if c.points > 0)
