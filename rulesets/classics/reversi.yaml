tabletop: 2
name: Reversi
about: Trap lines of discs between two of your own, and turn them to your colour.
players: 2
rules: |
  Black goes first. Put a disc of your colour on an empty square so that it traps a line: one or
  more discs of the other colour that run from it, straight or diagonally, to another disc of
  yours. Every line that you trap turns to your colour. If you can trap nothing you miss your turn.
  When neither player can move, whoever has more discs wins.

traits:
  color: [black, white]
look:
  outline: disc
  color: color
  palette: {black: black, white: white}
cards:
  - {name: Disc, color: black, copies: 64}
zones:
  board: {grid: 8x8, seen_by: everyone}
  spare: {seen_by: everyone, layout: pile, starts_with: cards, called: spare discs}
variables:
  side: {per: player, holds: color}
  passes: {shown: false}
terms:
  traps(s, d): any(c.color != side for c in adjacent(s, d)) and side in line(s, d).color
procedures:
  place(spot):
    - {draw: 1, from: spare, to: spot, as: disc, log: false}
    - {set: {disc.color: side}, log: false}

setup:
  - {set: {side: black, next_player.side: white}, log: "{you} has black, and {next_player} has white"}
  - {for_each: "[board[e4], board[d5]]", do: {place: square}}
  - {for_each: "[board[d4], board[e5]]", do: {place: square}, by: next_player}
play:
  - take_turns: clockwise
    until: passes == 2
    do:
      - choose: 1
        from: empty(board)
        where: adjacent(square, direction) and any(traps(square, d) for d in direction)
        ask: Where do you put a {side} disc?
        log: false
        do:
          - place: square
          - let: {had: count(c.color == side for c in board)}
          - for_each: d for d in direction if traps(square, d)
            do:
              for_each: line(square, direction)
              do: [{end: for_each, if: card.color == side}, {set: {card.color: side}, log: false}]
          - say: "{you} played {square}, and turned {count(c.color == side for c in board) - had:disc|discs}"
          - set: {passes: 0}
          - end: turn
      - add: {passes: 1}
      - {say: "{you} cannot move", if: empty(board)}
score:
  Discs: count(c.color == side for c in board)
