# yaml-language-server: $schema=../../schemas/ruleset.schema.json
tabletop: 1
name: Picnic
about: A pick-and-pass draft. Keep one card, and pass the rest on.
players: 2-5
rules: |
  Everyone picks a card at the same time, lays it on their blanket, and passes the rest of the hand
  to the next player. When the hands are empty the blankets are scored as the cards say, and cleared.
  Cakes are kept to the end. After three rounds, most points wins.

traits:
  food: [fruit, bread, cheese, berries, lemonade, cake]
  size: {values: number, default: 1}
look:
  color: food
  corner: size
  palette: {fruit: green, bread: brown, cheese: yellow, berries: purple, lemonade: teal, cake: pink}
cards:
  - {every: {size: 1-3}, name: "Fruit Bowl {size}", food: fruit, copies: 7, text: "+{size}."}
  - {every: {size: 1-3}, name: "Lemonade {size}", food: lemonade, copies: 8,
     text: "+6 for the most lemonade, shared if tied."}
  - {name: Bread, food: bread, copies: 14, text: +5 for each two.}
  - {name: Cheese, food: cheese, copies: 14, text: +10 for each three.}
  - {name: Berries, food: berries, copies: 14, text: "1, 3, 6, 10 or 15 for one to five."}
  - {name: Cake, food: cake, copies: 10, text: "At the end, +8 for the most cakes, shared if tied."}

zones:
  deck:     {seen_by: nobody, starts_with: cards}
  hand:     {per: player, seen_by: owner}
  blanket:  {per: player, seen_by: everyone}
  cake_tin: {per: player, seen_by: everyone, layout: pile}
  eaten:    {seen_by: everyone, layout: pile}
variables:
  points: {per: player}
terms:
  amount(who, kind): sum(c.size for c in who.blanket + who.cake_tin if c.food == kind)
  most(kind): max(amount(p, kind) for p in players)
  majority(kind, prize): >
    prize // count(amount(p, kind) == most(kind) for p in players)
    if 0 < amount(you, kind) == most(kind) else 0
  sets: >
    amount(you, bread) // 2 * 5 + amount(you, cheese) // 3 * 10
    + nth([1, 3, 6, 10, 15], min(amount(you, berries), 5))

setup:
  - shuffle: deck

play:
  - repeat: 3
    do:
      - {draw: 11 - player_count, from: deck, to: hand, by: everyone}
      - repeat:
          - together: {choose: 1, from: hand, to: blanket, ask: Keep a card}
          - {pass_on: hand, to: next_player, log: The hands were passed on}
        until: not hand
      - by: everyone
        do:
          - recap: "{you:'s} blanket"
          - {show: blanket, log: false}
          - say: "{amount(you, fruit)} for fruit, {sets} for bread, cheese or berries,
              and {majority(lemonade, 6)} of the 6 for the most lemonade"
          - add: {points: "amount(you, fruit) + sets + majority(lemonade, 6)"}
      - {move: c for c in blanket if c.food == cake, to: cake_tin, by: everyone, log: false}
      - {move: players.blanket, to: eaten, log: false}

score:
  Blankets: points
  Most cakes: majority(cake, 8)
