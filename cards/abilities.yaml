# yaml-language-server: $schema=../schemas/library.schema.json
tabletop: 1
name: Named abilities
about: The draft's abilities. A card fills in the blanks, and its text is written for it.
for: draft

# The draft's own words. Its traits, zones and moments give sentences the rest.
phrases:
  concealed:
    is: card.concealed
    also:
      - hidden
      - "[gained|taken|offered] (concealed|face down)"
      - (concealed|face down) (when (gained|you (gained|got|took) it)|(at|before|until) the [final] (reveal|flip))
      - (concealed|face down) when (the last (turn|offer)|the offers|play) (ended|ends)
  revealed:
    is: not card.concealed
    also:
      - "[gained|taken|offered] (revealed|face up)"
      - (revealed|face up) (when (gained|you (gained|got|took) it)|before the [final] (reveal|flip))
  taken: {is: card.fate == taken, also: (taken|chosen) from an offer}
  left over: {is: card.fate != taken, also: turned down | declined | rejected | refused}
  spent on a peek: {is: card.fate == peek, also: "to peek [at a [concealed] card] | (for|to pay for) a peek"}
  you took this card:
    if: this.fate == taken
    also: "you (took|chose|picked) (this [card]|it) [from (an|another player's|an opponent's) offer]"
  you offered this card:
    if: this.fate != taken
    also: "you offered (this [card]|it) [and (kept it|got it back|it (came back [to you]|was not taken))]"

  when gained:
    moment: gained
    also:
      - (when|if|as soon as) you (get|take|receive|acquire) (this [card|one]|it)
      - when [this [card] is] received | (on|upon) receiving this [card]
      - when this [card] enters (play|your play area|your row)
  when given away:
    moment: given_away
    also:
      - (when|whenever|if) you offer this [card] and (it is (taken|chosen)|(your opponent|the (next|other) player|they) (takes|take|chooses) it)
      - (when|if) ((an|your) opponent|another player|the next player|someone) takes this [card] [from your offer|from you]
  when you offer this card and keep it:
    means: when you gain this card left over
    also: (when|whenever|if) you offer this [card] and (keep it|get it back|end up with it [yourself]|it is not (taken|chosen))
  when revealed:
    moment: revealed
    also: "(when|once) [(this [card]|it) (is|gets)] (turned|flipped) [face up|up|over]"
  when discarded: {moment: discarded, also: "if (this [card]|it) is discarded | (when|if) (this [card]|it) is discarded by you"}
  before scoring:
    moment: before_scoring
    also: [pre scoring, pre score, before you score, before final scoring, "at [the] end of [the] game"]

  the discard pile: {means: any discard pile, also: the (discard|discards)}

  extra peek: {number: extra_peeks, also: [peek, additional peek, more peek]}
  time you peeked: {number: peeks_made, also: "peek you (used|made|have used) | times you peeked | time you have peeked"}
  unused peek: {number: "max(0, 2 + extra_peeks - peeks_made)", also: "(peek|peeks) you (did not use|have left|have not used)"}
  you never peeked: {if: peeks_made == 0, also: "you (did not|have not|never) (peek|peeked) | you used no peeks | you used neither peek"}
  you peeked: {if: peeks_made > 0, also: "you [have] peeked [at least once] | you used a peek"}
  the next player cannot peek this turn:
    do: [{set: {peek_barred: true}}, {say: "{next_player} cannot peek at this offer"}]
    also: "(the next player|your opponent|the other player|they|it|this offer) (cannot|may not) (peek|be peeked at) [this turn|at this offer]"

  reveal {card}:
    do: [{reveal: card}, {set: {card.concealed: false}}]
    also: ["reveals {card}", "(turn|turns|flip|flips) {card} [face] up", "(turn|turns|flip|flips) (over|up|face up) {card}"]
  conceal {card}:
    do: [{conceal: card}, {set: {card.concealed: true}}]
    also: ["conceals {card}", "(turn|turns|flip|flips) {card} [face] down"]

# Each place has the same wordings, so that any place fits any ability.
# `also` lists what people write instead. It picks the sentences that an error offers.
places:
  yours:
    is: play_area
    also: [you have, you own, you control, you played, in your row, in your play area, in your tableau, of yours, your own, your cards, your row]
    text:
      each: "{per} card you have"
      card: card you have
      other: other card you have
      one: one of your cards
      all: your cards
  theirs:
    is: next_player.play_area
    also: [your opponent has, your opponent owns, in your opponent's row, your opponent, opponent, the other player has,
      the other player, your rival, in the next player's row, the next player has, next player, they have, their]
    text:
      each: "{per} card the next player has"
      card: card the next player has
      other: card the next player has
      one: one of the next player's cards
      all: the next player's cards
  neighbors:
    is: adjacent(this)
    also: [next to this one, next to this card, next to this, next to it, next to, beside this one, beside this card, beside,
      on either side of this one, on either side, touching, neighboring, neighbouring, neighbor, neighbour, adjacent to this one,
      adjacent to this card, adjacent]
    text:
      each: adjacent {per} card
      card: adjacent card
      other: adjacent card
      one: an adjacent card
      all: the adjacent cards
  left:
    is: before(this)
    also: [to its left, on its left, to the left, left of, before this one, before this card, before it]
    text:
      each: "{per} card to the left of this one"
      card: card to the left of this one
      other: card to the left of this one
      one: a card to the left of this one
      all: the cards to the left of this one
  right:
    is: after(this)
    also: [to its right, on its right, to the right, right of, after this one, after this card, after it]
    text:
      each: "{per} card to the right of this one"
      card: card to the right of this one
      other: card to the right of this one
      one: a card to the right of this one
      all: the cards to the right of this one
  in_play:
    is: players.play_area
    also: [on the table, in any row, in all rows, anyone has, any player has, all players have, everyone has, anywhere]
    text:
      each: "{per} card in play"
      card: card in play
      other: other card in play
      one: any card in play
      all: all the cards in play

abilities:
  gain:
    # Colors
    - takes: {gain: number, per: color, among: place}
      text: "{gain:+} for each {among}."
      bonus: gain * count(c for c in among if c.color == per)
    - takes: {gain: number, without: color, among: place}
      also: {"no": [none, not, without]}
      text: "{gain:+} if no {among:card} is {without}."
      bonus: 0 if any(c.color == without for c in among) else gain
    - takes: {gain: number, at_least: number, of: color, among: place}
      text: "{gain:+} if {among:all} include {at_least} or more {of} cards."
      bonus: gain if count(c for c in among if c.color == of) >= at_least else 0
    - takes: {gain: number, per_pair: color, paired_with: color, among: place}
      text: "{gain:+} for each separate pair of {per_pair:a} card and {paired_with:a} card among {among:all}."
      bonus: >-
        gain * (count(c for c in among if c.color == per_pair) // 2 if per_pair == paired_with else
        min(count(c for c in among if c.color == per_pair), count(c for c in among if c.color == paired_with)))

    # Colors or values
    - takes: {gain: number, per_different: trait, among: place}
      also: {different: [distinct, unique]}
      text: "{gain:+} for each different {per_different} among {among:all}."
      bonus: gain * count(distinct(among.per_different))
    - takes: {gain: number, per_same: trait, among: place}
      text: "{gain:+} for each {among:other} with the same {per_same} as this card."
      bonus: gain * count(c for c in among if c != this and c.per_same == this.per_same)
    - takes: {gain: number, per_commonest: trait, among: place}
      text: "{gain:+} for each card in the largest group of one {per_commonest} among {among:all}."
      bonus: gain * max(count(d for d in among if d.per_commonest == c.per_commonest) for c in among)
    - takes: {gain: number, all_different: trait, among: place}
      text: "{gain:+} if no {all_different} appears twice among {among:all}."
      bonus: gain if count(distinct(among.all_different)) == count(among) else 0

    # Values
    - takes: {gain: number, per_value_from: number, among: place}
      text: "{gain:+} for each {among:card} with a value of {per_value_from} or more."
      bonus: gain * count(c for c in among if c.value >= per_value_from)
    - takes: {gain: number, per_value_up_to: number, among: place}
      text: "{gain:+} for each {among:card} with a value of {per_value_up_to} or less."
      bonus: gain * count(c for c in among if c.value <= per_value_up_to)
    - takes: {gain: number, per_parity: [odd, even], among: place}
      text: "{gain:+} for each {among:card} with {per_parity:a} value."
      bonus: gain * count(c for c in among if c.value % 2 == (1 if per_parity == "odd" else 0))
    - takes: {gain: number, per_value: [higher, lower], among: place}
      text: "{gain:+} for each {among:card} with {per_value:a} value than this card."
      bonus: gain * count(c for c in among if (c.value > this.value if per_value == "higher" else c.value < this.value))
    - takes: {gain: number, without_value: [higher, lower], among: place}
      text: "{gain:+} if no {among:card} has {without_value:a} value than this card."
      bonus: 0 if any((c.value > this.value if without_value == "higher" else c.value < this.value) for c in among) else gain
    - takes: {gain: number, total_from: number, among: place}
      text: "{gain:+} if the values of {among:all} total {total_from} or more."
      bonus: gain if sum(among.value) >= total_from else 0
    - takes: {gain: number, total_up_to: number, among: place}
      text: "{gain:+} if the values of {among:all} total {total_up_to} or less."
      bonus: gain if sum(among.value) <= total_up_to else 0

    # The next player
    - takes: {gain: number, having: [more, fewer], of: color}
      also: {more: the most, fewer: [the fewest, less], the next player: [your opponent, the other player]}
      text: "{gain:+} if you have {having} {of} cards than the next player."
      bonus: >-
        gain if (count(c for c in play_area if c.color == of) - count(c for c in next_player.play_area if c.color == of))
        * (1 if having == "more" else -1) > 0 else 0
    - takes: {gain: number, total: [higher, lower]}
      also: {the next player: [your opponent, the other player]}
      text: "{gain:+} if your cards have {total:a} total value than the next player's."
      bonus: gain if (sum(play_area.value) - sum(next_player.play_area.value)) * (1 if total == "higher" else -1) > 0 else 0
    - takes: {gain: number, facing: [higher, lower]}
      text: "{gain:+} if the next player's card in the same position has {facing:a} value than this card."
      bonus: >-
        gain if any(position(c) == position(this) and (c.value > this.value if facing == "higher" else c.value < this.value)
        for c in next_player.play_area) else 0
    - takes: {gain: number, per_card_in: [your hand, the next player's hand]}
      also: {the next player's: [your opponent, the other player, their], in your hand: you hold}
      text: "{gain:+} for each card in {per_card_in}."
      bonus: gain * (count(hand) if per_card_in == "your hand" else count(next_player.hand))

    # Position
    - takes: {gain: number, gained: [concealed, revealed]}
      also: {gained concealed: [face down, facedown, hidden], gained revealed: [face up, faceup, visible]}
      text: "{gain:+} if this card was gained {gained}."
      bonus: gain if this.concealed == (gained == "concealed") else 0
    - takes: {gain: number, per_gained: [concealed, revealed], among: place}
      also: {gained concealed: [face down, facedown, hidden], gained revealed: [face up, faceup, visible]}
      text: "{gain:+} for each {among:card} that was gained {per_gained}."
      bonus: gain * count(c for c in among if c.concealed == (per_gained == "concealed"))
    - takes: {gain: number, placed: [first, last, first or last]}
      also:
        first or last: [at either end, on either end, at an end, at one end, on an end, on the edge]
        first: [leftmost, at the left end, at the start]
        last: [rightmost, at the right end, at the end]
        in its row: [of your row, in your row, of the row]
      text: "{gain:+} if this card is {placed} in its row."
      bonus: gain if (placed != "last" and count(before(this)) == 0) or (placed != "first" and count(after(this)) == 0) else 0
    - takes: {gain: number, per_card: place}
      text: "{gain:+} for each {per_card:card}."
      bonus: gain * count(per_card)

  add_value:
    takes: {add_value: [highest, lowest], among: place}
    text: Add the {add_value} value among {among:all} to your score.
    bonus: max(among.value) if add_value == "highest" else min(among.value)
  subtract_value:
    takes: {subtract_value: [highest, lowest], among: place}
    text: Subtract the {subtract_value} value among {among:all} from your score.
    bonus: -(max(among.value) if subtract_value == "highest" else min(among.value))
  echo:
    takes: {echo: [left, right]}
    text: This card also scores what the ability of the adjacent card on its {echo} scores.
    bonus: sum(c.bonus for c in adjacent(this) if (position(c) < position(this)) == (echo == "left"))

  # Before Scoring. A card with two of these can discard itself with the first, hence each `if`.
  swap:
    - takes: {swap: place}
      also: {swap: [switch, exchange]}
      text: "Before Scoring: you may swap two of {swap:all}."
      when: before_scoring
      if: this in players.play_area and count(swap) >= 2
      do:
        - may: Swap two cards
          do:
            - {choose: 2, from: swap, as: pair, ask: Choose a card to swap}
            - swap: pair
    - takes: {swap: place, against: place}
      also: {swap: [switch, exchange, trade]}
      text: "Before Scoring: you may swap {swap:one} with {against:one}."
      when: before_scoring
      if: this in players.play_area
      do:
        - choose: 1
          from: swap
          where: any(c != card for c in against)
          optional: true
          as: given
          ask: Swap which card?
          do:
            - choose: 1
              from: against
              where: card != given
              ask: Swap {given} with which card?
              do: {swap: given, with: card}
  move:
    takes: {move: place}
    text: "Before Scoring: you may move {move:one} to any position in its row."
    when: before_scoring
    if: this in players.play_area
    do:
      - choose: 1
        from: move
        optional: true
        as: moved
        ask: Move which card?
        do:
          - choose: 1
            from: numbers(1, count(moved.owner.play_area))
            label: Position
            ask: Move {moved} to which position, counting from the left?
            do: {move: moved, to: moved.owner.play_area, at: number, face: up}
  recolor:
    - takes: {recolor: place}
      text: "Before Scoring: you may change the color of {recolor:one}."
      when: before_scoring
      if: this in players.play_area
      do:
        - choose: 1
          from: recolor
          optional: true
          as: dyed
          ask: Change the color of which card?
          do:
            - {choose: 1, from: color, as: dye, ask: "Which color does {dyed} become?"}
            - set: {dyed.color: dye}
    - takes: {recolor: place, to: color}
      text: "Before Scoring: you may turn {recolor:one} {to}."
      when: before_scoring
      if: this in players.play_area
      do:
        - {choose: 1, from: recolor, optional: true, ask: "Turn which card {to}?", do: {set: {card.color: to}}}
  recolor_all:
    takes: {recolor_all: place, to: color}
    text: "Before Scoring: {recolor_all:all} become {to}."
    when: before_scoring
    if: this in players.play_area
    do: {set: {recolor_all.color: to}}
  change_value:
    takes: {change_value: number, of: place}
    text: "Before Scoring: change the value of {of:one} by {change_value:+}."
    when: before_scoring
    if: this in players.play_area
    do:
      - choose: 1
        from: of
        ask: Change the value of which card by {change_value:+}?
        do: {add: {card.value: change_value}}
  set_value:
    takes: {set_value: number, of: place}
    text: "Before Scoring: you may set the value of {of:one} to {set_value}."
    when: before_scoring
    if: this in players.play_area
    do:
      - choose: 1
        from: of
        optional: true
        ask: Set the value of which card to {set_value}?
        do: {set: {card.value: set_value}}
  discard:
    takes: {discard: place}
    also: {discard: [remove, destroy]}
    text: "Before Scoring: you may discard {discard:one}."
    when: before_scoring
    if: this in players.play_area
    do:
      - choose: 1
        from: discard
        optional: true
        ask: Discard which card?
        do: {move: card, to: card.owner.discards, face: up}
  must_discard:
    takes: {must_discard: place}
    text: "Before Scoring: discard {must_discard:one}."
    when: before_scoring
    if: this in players.play_area
    do:
      - {choose: 1, from: must_discard, ask: "Discard which card?", do: {move: card, to: card.owner.discards, face: up}}
  give:
    takes: {give: place}
    text: "Before Scoring: you may move {give:one} to the end of the next player's row."
    when: before_scoring
    if: this in players.play_area
    do:
      - {choose: 1, from: give, optional: true, to: next_player.play_area, face: up, ask: "Give which card?"}
  replace:
    takes: {replace: place}
    text: "Before Scoring: you may discard {replace:one} to put a card from your hand in its place."
    when: before_scoring
    if: this in players.play_area and count(hand) > 0
    do:
      - choose: 1
        from: replace
        optional: true
        as: old
        ask: Replace which card?
        do:
          - {choose: 1, from: hand, to: old.owner.play_area, at: position(old), face: up, ask: "Put which card in its place?"}
          - {move: old, to: old.owner.discards, face: up}
  copy:
    takes: {copy: place}
    text: "Before Scoring: use the Before Scoring ability of {copy:one} as if it were on this card."
    when: before_scoring
    if: this in players.play_area
    do: {copy: copy, ask: "Use the ability of which card?"}
