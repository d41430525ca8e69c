tabletop: 2
name: Skyrockets
about: Fire five colours of rockets in order, together. You see every hand but your own.
players: 2-5
teams: 1
rules: |
  Together, fire the rockets of each colour in order from 1 to 5. On your turn do one thing:
  - Fire a card. If it is not the next of its colour it is lost, and so is a fuse. Firing a 5 wins
    a hint back.
  - Discard a card to win a hint back. You cannot while the team has all eight.
  - Spend a hint to point out every card of one colour, or of one height, in another player's hand.
    They must hold at least one.
  Replace a card that you fire or discard. When the deck is empty everyone has one more turn.
  Each colour has three 1s, one 5, and two of the rest. The team scores a point for each rocket
  fired, but nothing at all if the third fuse is lost. You all win with 18 points or more.
options:
  goal: {default: 18, range: 1-25, about: How many points the team needs to win.}

traits:
  color: [red, yellow, green, white, blue]
  height: [1, 2, 3, 4, 5]
look:
  corner: height
  symbol: {shape: color, color: color}
  palette: {red: red, yellow: yellow, green: green, white: silver, blue: blue}
  shapes: {red: star, yellow: circle, green: triangle, white: diamond, blue: hexagon}
cards:
  - every: {color: all, height: all}
    name: "{color} {height}"
    copies: 3 if height == 1 else 1 if height == 5 else 2
zones:
  deck:     {seen_by: nobody, starts_with: cards}
  hand:     {per: player, seen_by: others, order: open}
  display:  {one_for_each: color, seen_by: everyone, layout: pile}
  discards: {seen_by: everyone}
variables:
  hints: 8
  fuses: 3
  last_turns: {shown: false}
  told_color:  {per: card, holds: color}
  told_height: {per: card, holds: height}
procedures:
  fire(rocket):
    - {reveal: rocket, log: false}
    - if: order(rocket.height) == count(display[rocket.color]) + 1
      do:
        - {move: rocket, to: "display[rocket.color]", log: "{you} fired {rocket}"}
        - {add: {hints: 1}, if: rocket.height == 5 and hints < 8}
      else:
        - {move: rocket, to: discards, log: "{you} fired {rocket} out of order, and lost it"}
        - subtract: {fuses: 1}
  hint(friend):
    ask: What do you point out to {friend}?
    either:
      - choose: 1
        label: Colour
        from: color
        where: color in friend.hand.color
        log: "{you} pointed out {count(c.color == color for c in friend.hand):card|cards}
          to {friend} as {color}"
        do:
          - {tell: friend.hand, whether: card.color == color}
          - set: {(c for c in friend.hand if c.color == color).told_color: color}
            log: false
      - choose: 1
        label: Height
        from: height
        where: height in friend.hand.height
        log: "{you} pointed out {count(c.height == height for c in friend.hand):card|cards}
          to {friend} as height {height}"
        do:
          - {tell: friend.hand, whether: card.height == height}
          - set: {(c for c in friend.hand if c.height == height).told_height: height}
            log: false

setup:
  - shuffle: deck
  - {draw: 5 if player_count < 4 else 4, from: deck, to: hand, by: everyone}
play:
  - take_turns: clockwise
    until: last_turns == player_count
    do:
      - {add: {last_turns: 1}, if: not deck}
      - ask: Fire, discard or give a hint?
        either:
          - {choose: 1, label: Fire, from: hand, log: false, do: {fire: card}}
          - choose: 1
            label: Discard
            from: hand
            if: hints < 8
            to: discards
            do: {add: {hints: 1}}
          - choose: 1
            label: Hint to
            from: others
            if: hints > 0
            log: false
            do:
              - {subtract: {hints: 1}, log: false}
              - hint: player
              - say: That leaves {hints:hint|hints}
              - end: turn
      - {say: The last fuse has burnt, if: fuses == 0}
      - {end: game, if: fuses == 0 or count(display) == 25}
      - {draw: 1, from: deck, to: hand}
score:
  Rockets: count(display) if fuses else 0
winner: score >= goal
