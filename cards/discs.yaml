# yaml-language-server: $schema=../schemas/cards.schema.json
tabletop: 1
name: Discs
about: 75 discs, each with one symbol inside another.
for: [inside-out, inside-out-memory]

traits:
  inside_color:  [red, yellow, green, blue, purple]
  inside_shape:  [circle, square, triangle, star, heart]
  outside_color: [red, yellow, green, blue, purple]
  outside_shape: [circle, square, triangle, star, heart]
look:
  outline: disc
  symbol:
    - {shape: outside_shape, color: outside_color}
    - {shape: inside_shape, color: inside_color}
  palette: {red: "#d62f3a", yellow: "#f5c518", green: "#14996b", blue: "#2671d9", purple: "#8e3fa8"}
  shapes: {circle: circle, square: square, triangle: triangle, star: star, heart: heart}
terms:
  fits(a, b): a.inside_color == b.outside_color or a.inside_shape == b.outside_shape
  matches(a, b): fits(a, b) and fits(b, a)

# Each of the 25 symbols is inside three others: those 1 and 1, 2 and 4, and 3 and 4 places on in
# colour and shape. With these steps every disc has exactly 12 matches, so none is luckier.
cards:
  - every: {inside_color: all, inside_shape: all, step: 1-3}
    name: "{inside_color} {inside_shape} in {outside_color} {outside_shape}"
    outside_color: shift(inside_color, step)
    outside_shape: shift(inside_shape, 1 if step == 1 else 4)
