# yaml-language-server: $schema=../../schemas/ruleset.schema.json
tabletop: 2
name: Grove
about: Grow a land of your own, card by card, and join like to like. Also for one player.
players: 1-4
first_player: random
rules: |
  You start with one card of land. On your turn take one of the three cards on offer, and lay it
  edge to edge with your land, which must fit within four columns and four rows.
  Cards of one terrain that are joined by their edges make a patch. After eight turns each, every
  patch scores its number of cards times its number of nests. The highest score wins.
  Playing alone, you win by scoring 45 or more.

options:
  solo_goal: {default: 45, range: 1-200, about: The score that wins a game for one.}
traits:
  terrain: [wood, marsh, field]
  nests: number
look:
  color: terrain
  corner: nests
  palette: {wood: green, marsh: blue, field: yellow}
cards:
  - {name: "{terrain} {nests}", every: {terrain: all, nests: 0-2}, copies: 5}

zones:
  deck:  {seen_by: nobody, starts_with: cards}
  offer: {seen_by: everyone}
  land:  {per: player, seen_by: everyone, grid: 4x4, grows: true}
terms:
  worth(who): sum(count(patch) * sum(patch.nests) for patch in regions(who.land.terrain))
  to_reach: solo_goal if player_count == 1 else max(worth(p) for p in players)

setup:
  - shuffle: deck
  - {deal: 1, from: deck, to: land, log: false}
  - {by: everyone, say: "{you:'s} land begins with {first(land)}"}
  - {draw: 3, from: deck, to: offer}

play:
  - take_turns: clockwise
    rounds: 8
    do:
      - {choose: 1, from: offer, as: taken, ask: Take a card, log: false}
      - {choose: 1, from: empty(land), ask: "Where does {taken} go?", log: false,
         do: {move: taken, to: square, log: "{you} laid {taken} on {square}"}}
      - {draw: 1, from: deck, to: offer, log: "{top(offer)} joined the offer"}
  - by: everyone
    do:
      - recap: "{you:'s} land"
      - for_each: regions(land.terrain)
        as: patch
        do:
          say: A {first(patch).terrain} of {count(patch):card|cards} with {sum(patch.nests):nest|nests}
            scores {count(patch) * sum(patch.nests)}
          if: sum(patch.nests) > 0

score:
  Patches: worth(you)
winner: score >= to_reach
