tabletop: 1
about: Cards for the tests of the draft's rules, which tuning the base set leaves alone.
for: draft
cards:
  - {name: Lamp, color: yellow, value: 0, ability: {gain: 2, per: white, among: neighbors}}
  - {name: Spy, color: blue, value: 0, ability: {gain: 1, per: red, among: theirs}}
  - {name: Fan, color: yellow, value: 0, ability: {gain: 1, per: red, among: yours}}
  - {name: Trap, color: black, value: 1, ability: {gain: -5, gained: concealed}}
  - {name: Swapper, color: white, value: 0, ability: {swap: yours}}
  - {name: Trader, color: white, value: 0, ability: {swap: yours, against: theirs}}
  - {name: Dye, color: white, value: 0, ability: {recolor: in_play}}
  - {name: Coach, color: white, value: 0, ability: {change_value: 3, of: neighbors}}
  - {name: Critic, color: white, value: 0, ability: {change_value: -1, of: theirs}}
  - {name: Axe, color: white, value: 0, ability: {discard: in_play}}
  - {name: Giver, color: white, value: 0, ability: {give: yours}}
  - {name: Parrot, color: white, value: 0, ability: {copy: in_play}}
  - {name: Magpie, color: white, value: 0, ability: {copy: in_play}}
  - {name: Red Coach, color: red, value: 0, ability: {change_value: 3, of: neighbors}}
