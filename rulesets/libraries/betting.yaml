tabletop: 1
name: Betting
about: Antes, limit betting and a showdown. Define `strength(player)`, and score `chips - bet`.

zones:
  hand: {per: player, seen_by: owner}
variables:
  chips: {per: player}                  # won or lost in the hands that are over
  bet: {per: player}                    # put into this hand's pot
  stake: {shown: false}                 # the bet that it takes to stay in
  raises_made: {shown: false}
  yet_to_speak: {shown: false}
terms:
  pot: sum(all_players.bet)
  to_call: stake - bet
readouts:
  pot: pot

procedures:
  post_ante(amount):
    - {set: {stake: amount, everyone.bet: amount}, log: "Everyone paid {amount:chip|chips} to play"}
  raise_by(amount):
    - add: {stake: amount, raises_made: 1}
    - {set: {bet: stake, yet_to_speak: count(others)}, log: "{you} has {bet:chip|chips} in the pot"}
  betting_round(size, raises):          # the first bet counts as one of the raises
    - set: {raises_made: 0, yet_to_speak: count(players)}
    - take_turns: clockwise
      starting_with: first_player
      until: yet_to_speak == 0 or count(players) == 1
      do:
        - subtract: {yet_to_speak: 1}
        - ask: The pot is {pot}, with {to_call} to call. Bets are {size:chip|chips}
          either:
            - {option: Fold, if: to_call > 0, do: {eliminate: you, log: false}}
            - {option: Check, if: to_call == 0}
            - {option: Call, if: to_call > 0,
               do: {set: {bet: stake}, log: "{you} has {bet:chip|chips} in the pot"}}
            - {option: Bet, if: raises_made == 0 < raises, do: {raise_by: size}}
            - {option: Raise, if: 0 < raises_made < raises, do: {raise_by: size}}
  showdown:                             # equal hands share; odd chips go to the first of them
    - recap: End of the hand
    - {reveal: hand, by: everyone, if: count(players) > 1}
    - let: {best: max(strength(p) for p in players), prize: pot}
    - let: {takers: (p for p in players if strength(p) == best)}
    - by: takers
      do:
        - let: {share: prize // count(takers) + (you == first(takers)) * (prize % count(takers))}
        - say: "{you} took {share:chip|chips}"
        - add: {chips: share - bet}
        - {set: {bet: 0}, log: false}
    - {by: all_players, do: [{subtract: {chips: bet}}, {set: {bet: 0}, log: false}]}
