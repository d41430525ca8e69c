tabletop: 1
name: Charms
players: 2
plugins: counting
cards:
  - {name: Charm, copies: 3, ability: {text: Gain a point., when: dawn, do: {add: {points: 1}}}}
  - {name: Blank, copies: 5}
zones:
  deck: {seen_by: nobody, starts_with: cards}
  hand: {per: player, seen_by: owner}
variables: {points: {per: player, seen_by: owner, range: 0-9}}
setup: [{shuffle: deck}, {deal: 3, from: deck, to: hand}]
play:
  - {resolve: dawn, from: hand, order: any, by: everyone}
  - {by: everyone, may: Go on, do: {add: {points: 1}}}
  - {by: everyone, either: [{option: Boast, if: charms() > 1, do: {add: {points: 1}}}]}
  - {let: {rich: charms() > 0}}
  - {either: [{option: Boast again, if: rich, do: {add: {points: 1}}}]}
  - {resolve: dawn, from: hand, order: any, by: everyone}
score: points
