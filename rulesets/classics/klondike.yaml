tabletop: 2
name: Klondike
about: The classic patience. Build the four suits from ace to king.
players: 1
rules: |
  Put all the cards up on the foundations, each suit in order from its ace. You can put up the last
  card of a column, or the top card of the waste.
  On the columns, build down in alternating colours. Move any face-up card there, with those that
  lie on it; or the top card of the waste, or of an unfinished foundation. Only a king fills a
  space. A face-down card is turned up when it is uncovered.
  Turn the stock onto the waste three cards at a time. When it runs out, turn the waste over to go
  through it again, or give up. You score a point for each card put up.
options:
  turn_up: {default: 3, range: 1-3, about: How many cards of the stock are turned at a time.}
  open_stock:
    default: false
    about: The whole stock starts in the waste, where the first of every three cards can be played.
  move_limit:
    default: 0
    range: 0-1000
    about: End after so many moves and cards uncovered. 0 is no limit.
max_moves: 800

cards: standard
traits:
  rank: [A, 2, 3, 4, 5, 6, 7, 8, 9, 10, J, Q, K]
zones:
  stock:      {seen_by: nobody, starts_with: cards}
  waste:      {seen_by: everyone, layout: pile}
  foundation: {one_for_each: suit, seen_by: everyone, layout: pile}
  column:     {count: 7, seen_by: nobody, layout: row}
variables:
  moves: {shown: false}
terms:
  is_red(c): c.suit in [hearts, diamonds]
  goes_up(c): order(c.rank) == count(foundation[c.suit]) + 1
  fits(c, under): order(under.rank) == order(c.rank) + 1 and is_red(c) != is_red(under)
  ends: last(z) for z in column if z
  spaces: z for z in column if not z
  free: (c for c in waste if position(c) % 3 == 1) if open_stock else [top(waste)]
  showing: c for z in column for c in z if c.face_up
procedures:
  carry(moved, place):
    - {say: "{you} took {moved} back off its foundation", if: moved in foundation}
    - {move: "[moved] + (c for c in after(moved) if moved in column)", to: place, face: up,
       log: "{you} moved {moved} to {zone_of(moved)}"}
    - {say: "{count(after(moved)):card|cards} went with it", if: after(moved)}
    - add: {moves: 1}

setup:
  - shuffle: stock
  - {for_each: 1-7,
     do: {draw: number, from: stock, to: "column[number]"}, log: Seven columns were dealt}
  - reveal: ends
  - {draw: count(stock), from: stock, to: waste, if: open_stock}
play:
  - repeat:
      - let: {so_far: moves, exposed: ends}
      - ask: What do you move?
        either:
          - choose: 1
            label: Put up
            from: exposed + free
            where: goes_up(card)
            to: foundation[card.suit]
            do: {add: {moves: 1}}
          - choose: 1
            label: Move
            from: showing + free + (top(f) for f in foundation if f)
            where: any(fits(card, e) for e in exposed)
            as: moved
            log: false
            do:
              choose: 1
              ask: Where does {moved} go?
              label: Onto
              from: exposed
              where: fits(moved, card)
              log: false
              do: {carry: moved, place: zone_of(card)}
          - choose: 1
            label: Fill a space with
            if: spaces
            from: (c for c in showing if before(c)) + free
            where: card.rank == K
            log: false
            do: {carry: card, place: first(spaces)}
          - option: Turn the stock
            if: stock
            log: false
            do:
              - {draw: turn_up, from: stock, to: waste, log: "{you} turned up {top(waste)} from the stock"}
              - add: {moves: 1}
          - option: Turn the waste over
            if: waste and not stock and not open_stock
            do: [{draw: count(waste), from: waste, to: stock, log: false}, {add: {moves: 1}}]
          - {option: Give up, if: not stock and not open_stock}
      - {end: game, if: moves == so_far}
      - {for_each: c for c in ends if not c.face_up, do: [{reveal: card}, {add: {moves: 1}}]}
    until: count(foundation) == 52 or move_limit and moves >= move_limit
score:
  Cards put up: count(foundation)
winner: score == 52
