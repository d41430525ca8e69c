tabletop: 1
name: Klondike
about: Build the four suits from ace to king.
players: 1
rules: |
  Build down in alternating colours on seven columns, moving any face-up part of a column. Only a
  king fills a space. Build each suit up from its ace on the foundations; a card may come back.
  Turn the stock three at a time, as often as you like.
options:
  turn_up: {default: 3, range: 1-3, about: Cards turned at a time.}
max_moves: 200
traits:
  rank: [A, 2, 3, 4, 5, 6, 7, 8, 9, 10, J, Q, K]
cards: standard
zones:
  stock: {seen_by: nobody, starts_with: cards}
  waste: {seen_by: everyone, layout: pile}
  foundations: {seen_by: everyone, layout: grid}
  c1: {seen_by: nobody, layout: row}
  c2: {seen_by: nobody, layout: row}
  c3: {seen_by: nobody, layout: row}
  c4: {seen_by: nobody, layout: row}
  c5: {seen_by: nobody, layout: row}
  c6: {seen_by: nobody, layout: row}
  c7: {seen_by: nobody, layout: row}
terms:
  columns: "[c1, c2, c3, c4, c5, c6, c7]"
  ends: last(z) for z in columns if z
  is_red(c): c.suit in [hearts, diamonds]
  height(s): count(c.suit == s for c in foundations)
  goes_up(c): order(c.rank) == height(c.suit) + 1
  fits(c, under): order(under.rank) == order(c.rank) + 1 and is_red(c) != is_red(under)
  movable: (c for c in c1 + c2 + c3 + c4 + c5 + c6 + c7 if c.face_up) + [top(waste)]
    + (c for c in foundations if order(c.rank) == height(c.suit))
  with_tail(c): "[c] if c in foundations else [c] + after(c)"
setup:
  - shuffle: stock
  - for_each: columns
    do: {draw: count(ends) + 1, from: stock, to: zone}
play:
  - repeat:
      - reveal: c for c in ends if not c.face_up
      - either:
          - {choose: 1, label: Put up, from: "ends + [top(waste)]", where: goes_up(card), to: foundations}
          - choose: 1
            label: Move
            from: movable
            where: any(fits(card, e) for e in ends)
            as: moved
            do:
              - {choose: 1, from: ends, where: "fits(moved, card)", as: target, label: Onto}
              - for_each: columns
                do: {move: with_tail(moved), to: zone, face: up, if: target in zone}
          - choose: 1
            label: Fill a space with
            from: movable
            where: card.rank == K and count(ends) < 7
            as: king
            do:
              - let: {tail: with_tail(king)}
              - phase: Filling
                do: {for_each: columns, do: {if: not zone, do: [{move: tail, to: zone, face: up}, {end: Filling}]}}
          - {option: Turn the stock, if: stock, do: {draw: turn_up, from: stock, to: waste}}
          - {option: Turn the waste over, if: waste and not stock, do: {draw: count(waste), from: waste, to: stock}}
          - {option: Wait, if: not stock and not waste}
    until: count(foundations) == 52
score: count(foundations)
winner: score == 52
