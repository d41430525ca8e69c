# yaml-language-server: $schema=../../schemas/ruleset.schema.json
tabletop: 2
name: Kiln and Quarry
about: Roll dice, gather clay, wood and ore from a supply that can run out, and build a town.
players: 2-4
first_player: random
rules: |
  On your turn roll two dice. Once, you may keep either or neither and roll the rest again.
  For each die, every player's sites with that number produce. Then your own workers produce.
  Take one resource of your choice, and then you may pay for one card in the market.
  There are only 15 of each resource: what the supply does not have, you do not get.
  The round in which someone reaches 14 points is the last, or else the 25th. Most points wins.

options:
  rerolls: {default: 1, range: 0-3, about: How often in a turn dice can be rolled again.}
  last_round: {default: 25, range: 1-100, about: The game ends after this round at the latest.}
resources:
  clay: {supply: 15}
  wood: {supply: 15}
  ore:  {supply: 15}
types:
  site:   {cost: resources, points: number, roll: number}
  worker: {cost: resources, points: number}
  wonder: {cost: resources, points: number}
  die:
look:
  template: parchment
  color: type
  corner: points
  die: pips
  palette: {site: green, worker: orange, wonder: purple, die: white}
  subtitle: type
  cost: cost
  stats: [roll, points]
  icons: {clay: clay, wood: wood, ore: stone}
  fonts: {title: serif, text: serif}
  back: {color: "#7a3b26", icon: clay, text: Kiln and Quarry}
  styles: {die: {template: token, emblem: die, subtitle: []}}

zones:
  tray:   {seen_by: everyone, starts_with: card.type == die}
  deck:   {seen_by: nobody, starts_with: cards}
  market: {seen_by: everyone}
  town:   {per: player, seen_by: everyone}
variables:
  pips: {per: card, range: 0-6}

abilities:
  gains:
    takes: {gains: number, of: resource}
    text: Gain {gains} {of}.
    when: produce
    do: {gain: gains, of: of}
  takes_toll:
    takes: {takes_toll: number, of: resource}
    text: Take {takes_toll} {of} from each other player.
    when: produce
    do: {for_each: others, do: {gain: takes_toll, of: of, from: player}}

cards:
  - {name: Die, type: die, copies: 2}
  - {name: Clay Pit, art: art/kiln/clay-pit.svg,
     type: site, copies: 5, cost: 2 wood, points: 0, roll: 3, ability: Gain 2 clay.}
  - {name: Coppice, art: art/kiln/coppice.svg,
     type: site, copies: 5, cost: 1 clay + 1 ore, points: 0, roll: 4,
     ability: Gain 2 wood.}
  - {name: Drift Mine, art: art/kiln/drift-mine.svg,
     type: site, copies: 5, cost: 1 clay + 2 wood, points: 0, roll: 5,
     ability: Gain 2 ore.}
  - {name: Toll Bridge, art: art/kiln/toll-bridge.svg,
     type: site, copies: 3, cost: 1 clay + 1 wood + 1 ore, points: 1, roll: 6,
     ability: Take 1 ore from each other player.}
  - {name: Charcoal Burner, art: art/kiln/charcoal-burner.svg,
     type: site, copies: 3, cost: 2 clay, points: 1, roll: 2,
     ability: Gain 1 wood.}
  - {name: Gold Seam, art: art/kiln/gold-seam.svg,
     type: site, copies: 2, cost: 1 clay, points: 1, roll: 1, ability: Gain 4 ore.}
  - {name: Potter, art: art/kiln/potter.svg,
     type: worker, copies: 3, cost: 3 clay, points: 2, ability: Gain 1 clay.}
  - {name: Smith, art: art/kiln/smith.svg,
     type: worker, copies: 3, cost: 1 wood + 3 ore, points: 2, ability: Gain 1 ore.}
  - {name: Chapel, art: art/kiln/chapel.svg,
     type: wonder, copies: 3, cost: 3 clay + 3 wood, points: 4}
  - {name: Bell Tower, art: art/kiln/bell-tower.svg,
     type: wonder, copies: 3, cost: 2 clay + 2 wood + 4 ore, points: 6}
  - {name: Folly, art: art/kiln/folly.svg,
     type: wonder, copies: 2, cost: 3 clay + 3 wood + 3 ore, points: 6}

setup:
  - shuffle: deck
  - {draw: 5, from: deck, to: market}

play:
  - repeat:
      - take_turns: clockwise
        rounds: 1
        do:
          - {roll: 1-6, as: tray.pips, log: "{you} rolled {first(tray).pips} and {last(tray).pips}"}
          - repeat: rerolls
            do:
              - {choose: any, from: tray, as: again, label: Reroll, pass: Keep the rest,
                 ask: "Which dice do you roll again?", log: false}
              - {end: rounds, if: not again}
              - {roll: 1-6, as: again.pips,
                 log: "{you} rolled again, and has {first(tray).pips} and {last(tray).pips}"}
          - for_each: tray
            as: thrown
            do: {resolve: produce, from: c for c in town if c.roll == thrown.pips, by: everyone}
          - {resolve: produce, from: c for c in town if c.type == worker}
          - say: "{you} may take one resource for the turn"
          - {gain: 1, of: any, ask: Take a resource}
          - {choose: 1, from: market, pay: card.cost, to: town, optional: true, ask: Build a card,
             pass: Build nothing,
             do: {draw: 1, from: deck, to: market, log: "{last(market)} joined the market"}}
    until: any(sum(p.town.points) >= 14 for p in players) or not market or round == last_round
  - {by: everyone, say: "{you:'s} town has 14 points or more", if: sum(town.points) >= 14}
  - say: That was the last round

score:
  Points: sum(town.points)
