# yaml-language-server: $schema=../../schemas/ruleset.schema.json
tabletop: 1
name: Beacons
about: Build four towers together. You see every hand but your own.
players: 2-5
teams: 1
rules: |
  Together, build a tower of each colour from 1 up to 5. On your turn do one thing: spend a signal to
  mark all of one colour or one height in another player's hand; discard a card to win a signal back;
  or build with a card. A card that does not fit is a slip, and the third slip ends the game.
  When the deck is empty everyone has one more turn. You all win with 14 cards built or more.

options:
  goal: {default: 14, range: 1-20, about: How many cards must be built to win.}
traits:
  color: [red, yellow, green, blue]
  height: [1, 2, 3, 4, 5]
look:
  color: color
  corner: height
  palette: {red: red, yellow: yellow, green: green, blue: blue}
cards:
  - every: {color: all, height: all}
    name: "{color} {height}"
    copies: 3 if height == 1 else 1 if height == 5 else 2

zones:
  deck:     {seen_by: nobody, starts_with: cards}
  hand:     {per: player, seen_by: others}
  towers:   {seen_by: everyone, layout: grid}
  discards: {seen_by: everyone, layout: pile}
variables:
  signals: 8
  slips: 0
  last_turns: {shown: false}
  told_color:  {per: card, holds: color}
  told_height: {per: card, holds: height}
terms:
  fits(c): order(c.height) == count(t.color == c.color for t in towers) + 1

setup:
  - shuffle: deck
  - {draw: 5 if player_count < 4 else 4, from: deck, to: hand, by: everyone}

play:
  - take_turns: clockwise
    until: slips == 3 or count(towers) == 20 or last_turns == player_count
    do:
      - {add: {last_turns: 1}, if: not deck}
      - either:
          - choose: 1
            label: Build with
            from: hand
            log: false
            do:
              - {reveal: card, log: false}
              - if: fits(card)
                do:
                  - {move: card, to: towers, log: "{you} built with {card}"}
                  - {sort: towers, lowest_first: card.color}
                else:
                  - {move: card, to: discards, log: "{you} tried {card}, which does not fit"}
                  - {add: {slips: 1}, log: "That is slip {slips} of 3"}
              - {draw: 1, from: deck, to: hand}
          - choose: 1
            label: Discard
            from: hand
            to: discards
            if: signals < 8
            do: [{add: {signals: 1}}, {draw: 1, from: deck, to: hand}]
          - choose: 1
            label: Signal to
            from: p for p in others if p.hand
            if: signals > 0
            do:
              - {subtract: {signals: 1}, log: "That leaves {signals:signal|signals}"}
              - either:
                  - choose: 1
                    label: Colour
                    from: color
                    where: color in player.hand.color
                    log: "{you} marked {count(c.color == color for c in player.hand):card|cards}
                      as {color}"
                    do:
                      - {tell: player.hand, whether: card.color == color}
                      - set: {(c for c in player.hand if c.color == color).told_color: color}
                        log: false
                  - choose: 1
                    label: Height
                    from: height
                    where: height in player.hand.height
                    log: "{you} marked {count(c.height == height for c in player.hand):card|cards}
                      as height {height}"
                    do:
                      - {tell: player.hand, whether: card.height == height}
                      - set: {(c for c in player.hand if c.height == height).told_height: height}
                        log: false
  - {say: The third slip ends the game, if: slips == 3}

score:
  Cards built: count(towers)
winner: score >= goal
