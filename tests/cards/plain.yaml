tabletop: 1
about: Cards with no ability, such as "red 3", so that tuning one real card breaks no other's test.
for: draft
cards:
  - {name: "{color} {value}", every: {color: all, value: 0-9}, copies: 2}
