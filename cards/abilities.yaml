# yaml-language-server: $schema=../schemas/library.schema.json
tabletop: 1
name: Named abilities
for: draft

places:
  yours:     {is: play_area, text: "{per} card you have"}
  theirs:    {is: next_player.play_area, text: "{per} card the next player has"}
  neighbors: {is: adjacent(this), text: "adjacent {per} card"}

abilities:
  gain:
    takes: {gain: number, per: color, among: place}
    text: "{gain:+} for each {among}."
    bonus: gain * count(c for c in among if c.color == per)
