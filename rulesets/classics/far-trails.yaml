# yaml-language-server: $schema=../../schemas/ruleset.schema.json
tabletop: 2
name: Far Trails
about: Lay rising numbers along five trails. Each trail that you begin must repay its cost.
players: 2
first_player: random
rules: |
  On your turn play a card, then draw one. Play it to your route of its trail, where numbers must
  rise and pledges must come before any number; or leave it at that trail's camp.
  Draw from the deck, or take the top card of a camp, but not the one that you just left there.
  You can take from a camp only six times in the game.
  The game ends with the deck. Each route that you began scores its numbers less a toll of 10,
  and that again for each pledge on it. Eight or more cards on a route earn another 20.

options:
  toll: {default: 10, range: 0-50, about: What each route costs. At 20 only long routes pay.}
  camp_visits: {default: 6, range: 0-999, about: How often each player can take from a camp.}
traits:
  trail: [sand, ice, fern, lava, reef]
  value: number
look:
  color: trail
  corner: value
  palette: {sand: yellow, ice: white, fern: green, lava: red, reef: blue}
cards:
  - {name: "{trail} {value}", every: {trail: all, value: 2-10}}
  - {name: "{trail} pledge", every: {trail: all}, value: 0, copies: 3,
     text: "Its route counts once more, for gain or loss."}

zones:
  deck:  {seen_by: nobody, starts_with: cards}
  hand:  {per: player, seen_by: owner}
  route: {per: player, one_for_each: trail, seen_by: everyone}
  camp:  {one_for_each: trail, seen_by: everyone, layout: pile}
variables:
  visits: {per: player}
terms:
  pledges(way): count(c for c in way if c.value == 0)
readouts:
  camp visits left: {per: player, is: camp_visits - visits}
procedures:
  draw_any_but(played):
    - ask: Draw a card
      either:
        - {option: Draw from the deck, do: {draw: 1, from: deck, to: hand}}
        - {choose: 1, label: Take, from: top(z) for z in camp if z, where: card != played, to: hand,
           if: visits < camp_visits, do: {add: {visits: 1}, log: false}}

setup:
  - shuffle: deck
  - {deal: 8, from: deck, to: hand}

play:
  - take_turns: clockwise
    until: not deck
    do:
      ask: Play a card
      either:
        - {choose: 1, label: Travel with, from: hand, to: "route[card.trail]",
           where: "card.value >= max(route[card.trail].value)", log: "{you} travelled with {card}",
           do: {draw_any_but: card}}
        - {choose: 1, label: Leave, from: hand, to: "camp[card.trail]",
           log: "{you} left {card} at its camp", do: {draw_any_but: card}}
  - recap: The deck has run out. Each pledge multiplies a route's result
  - by: everyone
    for_each: way for way in route if way
    do:
      say: "{you:'s} {first(zone).trail} route: {sum(zone.value)} less {toll}, times {1 + pledges(zone)},
        is {(sum(zone.value) - toll) * (1 + pledges(zone))}"

score:
  Routes: sum((sum(way.value) - toll) * (1 + pledges(way)) for way in route if way)
  Long routes: 20 * count(way for way in route if count(way) >= 8)
