# yaml-language-server: $schema=../../schemas/ruleset.schema.json
tabletop: 1
name: Skirmish
about: A duel of units that stay in play, grow, and strengthen each other.
players: 2
first_player: random
rules: |
  Each turn you draw a card and get one more energy than last turn, up to 8. Spend it on cards.
  A unit that began your turn in play can strike once: at an enemy unit, which strikes back, or at
  the enemy if they have no units. Wounds stay. Bring the enemy from 15 life to 0, or have more
  life after 15 turns each.

traits:
  kind: [unit, banner, spell]
  cost: number
  attack: {values: number, default: 0}
  health: {values: number, default: 0}
look:
  color: kind
  corner: cost
  palette: {unit: green, banner: yellow, spell: purple}
formulas: boost(unit)          # a lasting change that a card in play makes to a unit's strength

zones:
  deck:   {seen_by: nobody, starts_with: cards}
  hand:   {per: player, seen_by: owner}
  field:  {per: player, seen_by: everyone}
  fallen: {per: player, seen_by: everyone, layout: pile}
variables:
  life:   {per: player, start: 15}
  energy: 0
  wounds: {per: card}
  growth: {per: card}
  ready:  {per: card, start: false}
terms:
  enemy: next_player
  units(who): c for c in who.field if c.kind == unit
  strength(u): max(0, u.attack + u.growth + sum(boost(c, u) for c in players.field))
readouts:
  strength: {per: card, is: strength(card), if: card in players.field and card.kind == unit
    and strength(card) != card.attack}

triggers:
  - {enters: field, do: {resolve: arrives, from: card}}
  - changes: wounds
    if: card.wounds >= card.health and card in card.owner.field
    do: [{say: "{card.owner:'s} {card} fell"}, {move: card, to: card.owner.fallen, log: false}]
  - leaves: field
    do:
      - {resolve: falls, from: card}
      - {resolve: another_falls, from: field, about: card, by: everyone}
  - {changes: life, if: life <= 0, do: {end: game}}

abilities:
  hurls:
    takes: {hurls: number}
    text: Give an enemy unit {hurls:wound|wounds}.
    when: arrives
    do: {choose: 1, from: units(enemy), ask: Wound a unit, do: {add: {card.wounds: hurls}}}

cards:
  - {name: Recruit, kind: unit, cost: 1, attack: 1, health: 2, copies: 6}
  - {name: Pikeman, kind: unit, cost: 2, attack: 3, health: 2, copies: 6}
  - {name: Ox Rider, kind: unit, cost: 5, attack: 5, health: 6, copies: 4}
  - {name: Slinger, kind: unit, cost: 3, attack: 2, health: 2, copies: 4, ability: {hurls: 1}}
  - {name: Rockfall, kind: spell, cost: 3, copies: 5, ability: {hurls: 4}}
  - {name: Sapling, kind: unit, cost: 2, attack: 0, health: 4, copies: 4, ability: {
      text: Grows by 1 as your turn begins., when: dawn, do: {add: {this.growth: 1}}}}
  - {name: Carrion Crow, kind: unit, cost: 2, attack: 1, health: 3, copies: 4, ability: {
      text: Grows by 1 when another unit falls., when: another_falls, if: that.kind == unit,
      do: {add: {this.growth: 1}}}}
  - {name: Powder Cart, kind: unit, cost: 3, attack: 1, health: 1, copies: 3, ability: {
      text: "When it falls, give every unit 2 wounds.", when: falls,
      do: {add: {units(you).wounds: 2, units(enemy).wounds: 2}}}}
  - {name: War Drum, kind: banner, cost: 3, copies: 3, ability: {
      text: Your units have +1 strength., boost: 1 if unit.owner == you else 0}}
  - {name: Thick Fog, kind: banner, cost: 4, copies: 3, ability: {
      text: Enemy units have -1 strength., boost: -1 if unit.owner != you else 0}}

setup:
  - shuffle: deck
  - {draw: 4, from: deck, to: hand, by: everyone}

play:
  - take_turns: clockwise
    rounds: 15
    do:
      - set: {energy: "min((turn + 1) // 2, 8)", units(you).ready: true}
        log: "{you} has {energy} energy"
      - {draw: 1, from: deck, to: hand}
      - {resolve: dawn, from: field}
      - repeat:
          - either:
              - choose: 1
                label: Play
                from: hand
                where: card.cost <= energy
                do:
                  - {subtract: {energy: card.cost}, log: false}
                  - {move: card, to: field}
                  - {move: card, to: fallen, if: card.kind == spell, log: false}
              - choose: 1
                label: Strike with
                from: field
                where: card.ready
                as: striker
                do:
                  - {set: {striker.ready: false}, log: false}
                  - {choose: 1, from: units(enemy), as: target, ask: Strike which unit,
                     log: "It fought {enemy:'s} {target}, {strength(striker)} against {strength(target)}"}
                  - if: target
                    do:
                      - let: {blow: strength(striker), answer: strength(target)}
                      - add: {target.wounds: blow, striker.wounds: answer}
                    else: {subtract: {enemy.life: strength(striker)}}
              - {option: End your turn, do: {end: turn}}

score:
  Life: life
