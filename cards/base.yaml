# yaml-language-server: $schema=../schemas/cards.schema.json
tabletop: 1
for: draft
cards:
  - {name: Lamplighter, color: yellow, value: 3, copies: 12, ability: {gain: 2, per: white, among: neighbors}}
  - {name: Envoy, color: blue, value: 2, copies: 12, ability: {gain: 1, per: red, among: theirs}}
  - name: Summit
    color: red
    value: 5
    copies: 12
    ability:
      text: +4 if no card of yours has a higher value.
      bonus: 4 if this.value == max(play_area.value) else 0
  - name: Usher
    color: white
    value: 2
    copies: 6
    ability:
      text: "Before Scoring: you may swap two of your cards."
      when: before_scoring
      do:
        - may: Swap two cards
          do:
            - {choose: 2, from: play_area, as: pair}
            - swap: pair
  - name: Mimic
    color: white
    value: 2
    copies: 6
    ability:
      text: "Before Scoring: copy a Before Scoring ability."
      when: before_scoring
      do: {copy: players.play_area}
  - name: Hermit
    color: black
    value: 1
    copies: 12
    ability: {text: +3 if gained concealed., bonus: 3 if this.concealed else 0}
