tabletop: 2
name: Liar's Dice
about: Bid on everyone's dice, seeing only your own, until someone calls a bluff.
players: 2-6
rules: |
  Everyone rolls dice under a cup. In turn, bid that all the cups together hold at least so many
  of one face. Sixes are wild. A bid must be for more dice than the last, or for as many of a
  higher face. Instead of bidding you may call "Liar!", and the cups are lifted. If the last bid
  was true the bidder wins a point from you, and otherwise you win one from the bidder.
  With the option `knockout`, the loser gives up a die instead and opens a new round, and the
  last player with dice wins.
options:
  dice: {default: 5, range: 1-5, about: How many dice each player has.}
  knockout: {default: false, about: Play on until only one player has dice.}
presets:
  usual: {about: Play until only one player has dice., knockout: true}

look: {die: pips}
cards:
  - {name: Die, copies: 5 per player}
zones:
  cup: {per: player, seen_by: owner, starts_with: cards}
variables:
  pips: {per: card, seen_by: owner, range: 1-6}
  bid: 0
  face: 0
  bidder: {holds: player}
  points: {per: player}
terms:
  in_play: count(players.cup)
  least: bid if 0 < face and face < 6 else bid + 1
  matching(rolled): count(d.pips in [face, 6] for d in rolled)
procedures:
  lift_cups:
    - recap: "The cups are lifted. The bid is on {face}s, and 6s are wild"
    - {by: everyone, do: [{reveal: cup}, {say: "{you} had {matching(cup)} of them"}]}
    - let: {found: matching(players.cup)}
    - say: "That makes {found}, against a bid of {bid}"
    - let: {loser: you if found >= bid else bidder, victor: bidder if found >= bid else you}
    - if: knockout
      do:
        - {draw: 1, from: loser.cup, to: box, log: "{loser} lost a die"}
        - {eliminate: loser, if: not loser.cup}
        - give_turn: loser
      else: {add: {victor.points: 1, loser.points: -1}}

setup:
  - {draw: count(cup) - dice, from: cup, to: box, by: everyone}
play:
  - repeat:
      - {set: {bid: 0, face: 0, bidder: none}, log: false}
      - {by: everyone, do: [{conceal: cup}, {roll: 1-6, as: cup.pips}],
         log: "{you} rolled {count(cup):die|dice}"}
      - take_turns: clockwise
        do:
          ask: Bid on how many dice?
          either:
            - choose: 1
              label: Bid
              from: numbers(least, in_play)
              as: many
              log: false
              do:
                - choose: 1
                  ask: "{many} of which face?"
                  label: Face
                  from: numbers(face + 1 if many == bid else 1, 6)
                  as: face
                  log: "{you} bid {many:die|dice} showing {number}"
                - {set: {bid: many, bidder: you}, log: false}
            - {option: Liar!, if: bidder, do: {end: turns}}
      - {do: lift_cups, by: bidder.next_player}
    until: not knockout or count(players) == 1
score: count(cup) if knockout else points
