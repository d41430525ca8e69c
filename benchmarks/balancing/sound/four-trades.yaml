tabletop: 1
name: Four Trades
about: The stall is stocked afresh for each turn, and the four trades are alike.
players: 2
traits:
  trade: [salt, silk, spice, tea]
  cost: number
cards:
  - {name: Salt, trade: salt, cost: 3, copies: 12, text: Sets grow in worth.}
  - {name: Silk, trade: silk, cost: 3, copies: 12, text: Sets grow in worth.}
  - {name: Spice, trade: spice, cost: 3, copies: 12, text: Sets grow in worth.}
  - {name: Tea, trade: tea, cost: 3, copies: 12, text: Sets grow in worth.}
zones:
  deck:   {seen_by: nobody, starts_with: cards}
  coming: {per: player, seen_by: nobody}
  stall:  {seen_by: everyone}
  bought: {per: player, seen_by: owner}
variables:
  purse: {per: player}
setup:
  - shuffle: deck
  - {deal: 16, from: deck, to: coming}
play:
  - take_turns: clockwise
    rounds: 8
    do:
      - add: {purse: 2}
      - {draw: 2, from: coming, to: stall}
      - {choose: 1, from: stall, where: card.cost <= purse, optional: true, to: bought, ask: Buy,
         do: {subtract: {purse: card.cost}}}
      - {move: stall, to: box}
score:
  Sets: sum(count(other.trade == c.trade for other in bought) for c in bought)
