# yaml-language-server: $schema=../../schemas/ruleset.schema.json
tabletop: 1
name: Whispers
about: Sixteen cards of deduction. Hold one, draw one, play one.
players: 2-4
first_player: random
rules: |
  You hold one card. On your turn draw another, play one of the two, and do what it says.
  A round goes to the last player in, or to the highest card held when the deck runs out.
  The first to win three rounds wins.

options:
  rounds_to_win: {default: 3, range: 1-10}
traits:
  rank: number
look: {corner: rank}

zones:
  deck:   {seen_by: nobody, starts_with: cards}
  aside:  {seen_by: nobody}
  hand:   {per: player, seen_by: owner}
  played: {per: player, seen_by: everyone}
variables:
  rounds_won: {per: player}
  safe: {per: player, start: false}
terms:
  rivals: p for p in others if not p.safe
procedures:
  knock_out(loser):
    - {move: loser.hand, to: loser.played, log: "{loser} laid down {top(loser.played)}"}
    - eliminate: loser

cards:
  - name: Gossip
    rank: 1
    copies: 5
    ability:
      text: Name a rank from 2 to 8 and a rival. If they hold it, they are out.
      when: played
      do:
        - choose: 1
          from: rivals
          log: false
          do:
            - {choose: 1, from: 2-8, as: guess, label: Rank, ask: "What does {player} hold?",
               log: "{you} guessed that {player} holds a rank {guess}"}
            - {tell: player.hand, whether: card.rank == guess}
            - if: guess in player.hand.rank
              do: [{say: The guess was right}, {knock_out: player}]
              else: {say: The guess was wrong}
  - name: Eavesdropper
    rank: 2
    copies: 2
    ability:
      text: Look at a rival's card.
      when: played
      do: {choose: 1, from: rivals, do: {show: player.hand, to: you}}
  - name: Duellist
    rank: 3
    copies: 2
    ability:
      text: Compare cards with a rival in private. The lower is out.
      when: played
      do:
        - choose: 1
          from: rivals
          do:
            - say: They compare cards in private, and the lower is out
            - {show: hand + player.hand, to: [you, player]}
            - if: max(hand.rank) != max(player.hand.rank)
              knock_out: lowest(max(p.hand.rank) for p in [you, player])
  - name: Chaperone
    rank: 4
    copies: 2
    ability: {text: You are safe until your next turn., when: played, do: {set: {safe: true}}}
  - name: Heckler
    rank: 5
    copies: 2
    ability:
      text: You or a rival discards their card and draws another.
      when: played
      do:
        - {choose: 1, from: "[you] + rivals", as: victim}
        - {move: victim.hand, to: victim.played, log: "{victim} discarded {top(victim.played)}"}
        - {eliminate: victim, if: top(victim.played).name == Heir}
        - {draw: 1, from: deck if deck else aside, to: victim.hand, if: not victim.out}
  - name: Matchmaker
    rank: 6
    ability:
      text: Trade cards with a rival.
      when: played
      do: {choose: 1, from: rivals, do: {swap: hand + player.hand}}
  - {name: Dowager, rank: 7, text: You must play this if your other card is a 5 or a 6.}
  - name: Heir
    rank: 8
    ability: {text: "If you play or discard this, you are out.", when: played,
              do: [{say: Whoever plays the Heir is out}, {knock_out: you}]}

play:
  - repeat:
      - log: A new round begins, with one card set aside
        do:
          - restore: all_players
          - set: {everyone.safe: false}
          - {move: aside + players.hand + players.played, to: deck}
          - shuffle: deck
          - {draw: 1, from: deck, to: aside}
      - {draw: 1, from: deck, to: hand, by: everyone}
      - take_turns: clockwise
        until: count(players) == 1 or not deck
        do:
          - set: {safe: false}
          - {draw: 1, from: deck, to: hand}
          - choose: 1
            from: hand
            where: card.rank not in [5, 6] or 7 not in hand.rank
            to: played
            ask: Play a card
            do: {resolve: played, from: card}
      - recap: End of the round
      - {reveal: hand, by: everyone}
      - {add: {rounds_won: 1}, by: everyone, if: max(hand.rank) == max(players.hand.rank)}
    until: max(all_players.rounds_won) >= rounds_to_win

score:
  Rounds won: rounds_won
