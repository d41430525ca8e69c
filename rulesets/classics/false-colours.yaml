# yaml-language-server: $schema=../../schemas/ruleset.schema.json
tabletop: 2
name: False Colours
about: Claim any crew you like, and hope that nobody calls your bluff.
players: 2-6
first_player: random
rules: |
  You have two secret crew and 2 coins. On your turn do one thing. Anyone can fish for 1 coin, or
  pay 7 for a broadside, which costs a rival one crew; with 10 coins you must. For anything else
  you claim to have the crew for it, truly or not:
  A Trader gains 3 coins. A Pilot draws two crew and puts any two back.
  A Raider takes 2 coins from a rival, who can block by claiming a Raider or a Pilot.
  A Gunner pays 3 coins to cost a rival one crew, who can block by claiming a Shipwright.
  Any other player can challenge a claim or a block. If you then show that crew, you swap it for a
  new one and the challenger loses a crew. If not, you lose a crew and your claim fails.
  Lost crew lie face up. The last player with any crew wins.

resources:
  coins: {start: 2}
traits:
  role: [Trader, Pilot, Raider, Gunner, Shipwright]
look:
  template: poster
  icons: {coin: coin}
  keywords: [Blocks]
  fonts: {title: serif}
  back: {color: "#14303f", icon: skull, text: False Colours}
  color: role
  palette:
    Trader: {color: yellow, letter: T}
    Pilot: {color: teal, letter: P}
    Raider: {color: red, letter: R}
    Gunner: {color: black, letter: G}
    Shipwright: {color: brown, letter: S}
cards:
  - {name: Trader, art: art/false-colours/trader.svg,
     role: Trader, copies: 3, text: Gain 3 coins.}
  - {name: Pilot, art: art/false-colours/pilot.svg,
     role: Pilot, copies: 3, text: Draw two crew and put two back. Blocks a Raider.}
  - {name: Raider, art: art/false-colours/raider.svg,
     role: Raider, copies: 3, text: Take 2 coins from a rival. Blocks a Raider.}
  - {name: Gunner, art: art/false-colours/gunner.svg,
     role: Gunner, copies: 3, text: "Pay 3 coins: a rival loses one crew."}
  - {name: Shipwright, art: art/false-colours/shipwright.svg,
     role: Shipwright, copies: 3, text: Blocks a Gunner.}

zones:
  port: {seen_by: nobody, starts_with: cards}
  crew: {per: player, seen_by: owner}
  lost: {per: player, seen_by: everyone, called: lost crew}
variables:
  exposed: {start: false, shown: false}      # whether the last claim was found out

procedures:
  lose_crew:
    - {choose: 1, from: crew, to: lost, ask: Lose one of your crew, log: "{you} lost a {card}"}
    - {eliminate: you, if: not crew and not out}
    - {end: game, if: count(players) == 1}
  claim(claimed):
    - set: {exposed: false}
    - propose: "{you} claimed a {claimed}"
      ask: "{proposer} claims a {claimed}. Do you believe it?"
      pass: Believe it
      answers:
        option: Challenge
        do:
          - set: {exposed: true}
          - {by: proposer, choose: 1, from: crew, where: card.role == claimed, optional: true,
             label: Show, ask: "Show a {claimed}?", pass: Give in, log: false, do: {prove: card}}
          - {by: proposer if exposed else you, do: lose_crew}
  prove(proof):
    - set: {exposed: false}
    - recap: "{you} told the truth"
    - {show: proof, log: false}
    - do: [{move: proof, to: port}, {shuffle: port}]
      log: "{you} shuffled that crew back into the port"
    - {draw: 1, from: port, to: crew}
  act_as(claimed): [{claim: claimed}, {end: turn, if: exposed}]
  block_as(claimed): [{claim: claimed}, {end: turn, if: not exposed}]
  broadside:
    - pay: 7 coins
    - {choose: 1, from: others, ask: "Fire on whom?", log: "{you} fired on {player}",
       do: {by: player, do: lose_crew}}

setup:
  - shuffle: port
  - {deal: 2, from: port, to: crew}

play:
  - take_turns: clockwise
    do:
      - {if: coins >= 10, do: [broadside, {end: turn}]}
      - ask: "What do you do?"
        either:
          - {option: Fish for 1 coin, do: {gain: 1 coins}}
          - {option: Pay 7 for a broadside, if: coins >= 7, do: broadside}
          - {option: "As a Trader, gain 3 coins", log: "{you} wants to trade for 3 coins",
             do: [{act_as: Trader}, {gain: 3 coins}]}
          - option: "As a Pilot, change your crew"
            log: "{you} wants to change crew"
            do:
              - act_as: Pilot
              - {draw: 2, from: port, to: crew}
              - {choose: 2, from: crew, to: port, ask: Put two back}
              - shuffle: port
          - option: "As a Raider, take 2 coins"
            log: false
            do:
              - {choose: 1, from: others, as: victim, ask: "Rob whom?",
                 log: "{you} wants to rob {victim}"}
              - act_as: Raider
              - {by: victim, if: not out, choose: 1, from: [Raider, Pilot], optional: true,
                 label: Block as a, ask: "Block the raid?", pass: Allow it, do: {block_as: role}}
              - {gain: 2 coins, from: victim}
          - option: "As a Gunner, pay 3 to fire"
            log: false
            pay: 3 coins
            do:
              - {choose: 1, from: others, as: victim, ask: "Fire on whom?",
                 log: "{you} wants to fire on {victim}"}
              - act_as: Gunner
              - {by: victim, if: not out, may: Block as a Shipwright, pass: Allow it,
                 do: {block_as: Shipwright}}
              - {by: victim, do: lose_crew}

score:
  Crew: count(crew)
