# Cards for testing the draft's moments. Between them they move cards every way there is.
tabletop: 1
name: Unruly
for: draft
cards:
  - {name: Plain, color: red, value: 1, copies: 8}
  - {name: Gem, color: yellow, value: 2, copies: 3, ability: {text: "+5.", bonus: 5}}
  - {name: Echo, color: black, value: 0, ability: {echo: left}}
  - {name: Fog, color: black, value: 0, copies: 2, ability: {text: Blanks its neighbors., blanks: adjacent(this)}}
  - name: Frost
    color: blue
    value: 0
    ability: {text: Blanks your yellow cards., blanks: c for c in play_area if c.color == yellow}
  - name: Mimic
    color: black
    value: 0
    copies: 3
    ability: {text: Copies the card on its left., copies_ability: c for c in adjacent(this) if position(c) < position(this)}
  - name: Critic
    color: blue
    value: 0
    ability: {text: "+1 for each of your cards with no ability.", bonus: count(c for c in play_area if not c.ability)}
  - name: Herald
    color: white
    value: 1
    copies: 3
    ability: {text: "Offered: draw a card.", when: offered, do: {draw: 1, from: deck, to: hand}}
  - name: Runaway
    color: white
    value: 1
    copies: 2
    ability: {text: "Offered: take the offer back.", when: offered, do: {move: offer, to: hand, face: same}}
  - name: Scout
    color: yellow
    value: 1
    copies: 3
    ability: {text: "Gained: draw a card.", when: gained, do: {draw: 1, from: deck, to: hand}}
  - name: Spyglass
    color: blue
    value: 1
    ability: {text: "Gained: an extra peek.", when: gained, do: {add: {extra_peeks: 1}}}
  - name: Blindfold
    color: blue
    value: 1
    ability: {text: "Gained: the next player has 3 peeks fewer.", when: gained, do: {add: {next_player.extra_peeks: -3}}}
  - name: Thief
    color: red
    value: 1
    copies: 2
    ability: {text: "Gained: steal a card.", when: gained, do: {draw: 1, from: next_player.hand, to: hand, pick: random}}
  - name: Arsonist
    color: red
    value: 1
    ability: {text: "Gained: discard your hand.", when: gained, do: {move: hand, to: discards}}
  - name: Recall
    color: white
    value: 1
    copies: 2
    ability:
      text: "Gained: take one of your other cards back."
      when: gained
      do: {choose: 1, from: play_area, where: card != this, to: hand}
  - name: Banisher
    color: black
    value: 1
    ability:
      text: "Gained: put the next player's last card on the deck."
      when: gained
      do: {move: last(next_player.play_area), to: deck, face: same}
  - name: Juggler
    color: yellow
    value: 1
    copies: 2
    ability:
      text: "Gained: swap your first card with one in your hand."
      when: gained
      do: {choose: 1, from: hand, do: {swap: card, with: first(play_area)}}
  - name: Wrecker
    color: red
    value: 1
    copies: 2
    ability:
      text: "Gained: discard one of the next player's cards."
      when: gained
      do: {choose: 1, from: next_player.play_area, to: next_player.discards, face: up}
  - name: Eraser
    color: white
    value: 1
    ability:
      text: "Gained: one of the next player's cards loses its ability."
      when: gained
      do: {choose: 1, from: next_player.play_area, do: {set: {card.ability: none}}}
  - name: Ambush
    color: black
    value: 1
    copies: 3
    ability: {text: "Revealed: draw a card.", when: revealed, do: {draw: 1, from: deck, to: hand}}
  - name: Gift
    color: blue
    value: -1
    ability: {text: "Revealed: give this away.", when: revealed, do: {move: this, to: next_player.play_area, face: up}}
  - name: Phoenix
    color: red
    value: 3
    copies: 3
    ability: {text: "Discarded: put this into play.", when: discarded, do: {move: this, to: play_area, face: up}}
  - name: Taxman
    color: white
    value: 1
    copies: 2
    ability:
      text: "Before Scoring: the next player discards a card."
      when: before_scoring
      do: {choose: 1, from: hand, to: discards, by: next_player}
  - name: Parrot
    color: white
    value: 1
    ability: {copy: neighbors}
  - name: Showoff
    color: yellow
    value: 1
    ability:
      - {text: "Offered: turn the offer up.", when: offered, do: {reveal: offer}}
      - {text: "Gained: +1 value.", when: gained, do: {add: {this.value: 1}}}
