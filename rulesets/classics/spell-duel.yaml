# yaml-language-server: $schema=../../schemas/ruleset.schema.json
tabletop: 2
name: Spell Duel
about: Summon creatures, arm them with charms, and answer spell with spell.
players: 2
first_player: random
rules: |
  You each have the same deck, and 12 life. As your turn starts you draw a card, and your mana is
  filled: to 1 in your first turn, 2 in your second, and so on up to 6. Cast what you can pay for.
  Mana that you keep can pay for instants in your rival's turn.
  A card that is cast waits on the stack, and can be answered with an instant. The last one cast
  happens first. A card whose target has gone does nothing.
  Each creature that began your turn in play can attack once. Your rival may block it with one that
  did not attack in their last turn; then each of you may cast an instant. Unblocked, it takes its
  power from their life. Blocked, the two wound each other by their power.
  A creature falls when its wounds reach its toughness, and its charms go with it. Wounds heal as
  the turn ends. Bring your rival to 0 life, or have more life after 12 turns each.

resources: [mana]
traits:
  cost: number
types:
  creature: {power: number, toughness: number}
  instant:
  charm: {shields: truth}
look:
  template: banner
  color: type
  corner: cost
  footer: []
  palette: {creature: "#35784a", instant: "#2f62b0", charm: "#d9a62e"}
  subtitle: type
  stats: [power, toughness]
  icons: {cost: mana, power: sword, toughness: shield}
  keywords: [Attach, Stop]
  back: {color: "#2b2352", icon: mana, text: Spell Duel}

zones:
  deck:  {per: player, seen_by: nobody, starts_with: cards}
  hand:  {per: player, seen_by: owner}
  field: {per: player, seen_by: everyone, attachments: true}
  stack: {seen_by: everyone}
  spent: {seen_by: everyone, layout: pile, called: spent pile}
variables:
  life:   {per: player, start: 12}
  wounds: {per: card}
  ready:  {per: card, start: false}
  tired:  {per: card, start: false}
terms:
  rival: next_player
  might(beast): beast.power + sum(beast.attachments.bonus)
  wards(beast): c for c in beast.attachments if c.shields
readouts:
  might: {per: card, is: might(card), if: card in players.field and might(card) != card.power}

triggers:
  - starts: turn
    do:
      - {set: {field.ready: true, field.tired: false}, log: false}
      - {draw: 1, from: deck, to: hand}
  - changes: wounds
    if: new > old and wards(card)
    instead: {move: first(wards(card)), to: spent}
  - {changes: wounds, if: card.wounds > old and card.wounds >= card.toughness,
     do: {move: card, to: spent, log: "{card} fell"}}
  - {changes: life, if: life <= 0, do: {end: game}}

procedures:
  cast(spell):
    - propose: spell
      stack: stack
      when: cast
      answers: {choose: 1, label: Cast, from: hand, where: card.type == instant, able_to: cast,
                pay: {mana: card.cost}}
      pass: Let it happen
      then: {move: card, to: field if card.type == creature else spent, if: card in stack,
             log: false}
  defend(attacker):
    - {choose: 1, from: field, where: not card.tired, optional: true, as: blocker,
       label: Block with, ask: "Block {attacker}?", pass: Do not block}
    - {by: "[rival, you]", choose: 1, label: Cast, from: hand, where: card.type == instant,
       able_to: cast, pay: {mana: card.cost}, optional: true, do: {cast: card},
       ask: "Cast an instant before {attacker} strikes?"}
    - {end: defend, if: attacker not in rival.field}
    - {subtract: {life: might(attacker)}, if: not blocker}
    - if: blocker in field
      do:
        - let: {blow: might(attacker), answer: might(blocker)}
        - {add: {blocker.wounds: blow, attacker.wounds: answer}, lasts: turn}

cards:
  - {name: Stoat, art: art/spell-duel/stoat.svg,
     type: creature, cost: 1, power: 1, toughness: 1, copies: 3 per player}
  - {name: Boar, art: art/spell-duel/boar.svg,
     type: creature, cost: 2, power: 2, toughness: 2, copies: 4 per player}
  - {name: Tortoise, art: art/spell-duel/tortoise.svg,
     type: creature, cost: 2, power: 1, toughness: 4, copies: 2 per player}
  - {name: Cave Bear, art: art/spell-duel/cave-bear.svg,
     type: creature, cost: 5, power: 4, toughness: 4, copies: 2 per player}
  - {name: Surge, art: art/spell-duel/surge.svg,
     type: instant, cost: 1, copies: 2 per player, ability: {
      text: A creature has +2 power and +2 toughness this turn., when: cast, target: players.field,
      do: {add: {target.power: 2, target.toughness: 2}, lasts: turn}}}
  - {name: Ember, art: art/spell-duel/ember.svg,
     type: instant, cost: 2, copies: 2 per player, ability: {
      text: Give a creature 2 wounds., when: cast, target: players.field,
      do: {add: {target.wounds: 2}, lasts: turn}}}
  - {name: Hush, art: art/spell-duel/hush.svg,
     type: instant, cost: 2, copies: 2 per player, ability: {
      text: Stop a card on the stack., when: cast, target: stack,
      do: {move: target, to: spent, log: "{target} was stopped"}}}
  - {name: Tusks, art: art/spell-duel/tusks.svg,
     type: charm, cost: 1, copies: 2 per player, ability: {
      text: Attach to your creature. It has +2 power., bonus: 2,
      when: cast, target: field,
      do: {attach: this, to: target, log: "{this} is now on {target}"}}}
  - {name: Bark Skin, art: art/spell-duel/bark-skin.svg,
     type: charm, cost: 1, shields: true, copies: 1 per player, ability: {
      text: "Attach to your creature. When it would be wounded, this is spent instead.",
      when: cast, target: field,
      do: {attach: this, to: target, log: "{this} is now on {target}"}}}

setup:
  - {shuffle: deck, by: everyone}
  - {deal: 4, from: deck, to: hand}

play:
  - take_turns: clockwise
    rounds: 12
    do:
      - {set: {mana: "min(6, (turn + 1) // 2)"}, log: "{you} has {mana} mana for this turn"}
      - repeat:
          - ask: Your turn
            either:
              - {choose: 1, label: Cast, from: hand, able_to: cast, pay: {mana: card.cost},
                 do: {cast: card}}
              - {choose: 1, label: Attack with, from: field, where: card.ready,
                 do: [{set: {card.ready: false, card.tired: true}, log: false}, {by: rival, defend: card}]}
              - {option: End your turn, do: {end: turn}}

score:
  Life: life
