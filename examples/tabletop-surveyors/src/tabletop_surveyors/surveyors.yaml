tabletop: 1
name: Surveyors
about: Twenty-six cards that reward values rising along your row.
for: draft
plugins: surveyors
cards:
  - {name: Surveyor, color: black, value: 1, copies: 4, ability: {longest_run: value, points: 2}}
  - {name: Mapmaker, color: black, value: 3, copies: 4, ability: {longest_run: value, points: 1}}
  - {name: Landslide, color: red, value: 7, copies: 2, ability: {longest_run: value, points: -2}}
  - {name: Leveller, color: white, value: 2, copies: 4, ability: {nudge: yours}}
  - {name: Digger, color: white, value: 4, copies: 2, ability: {nudge: neighbors, up_to: 2}}
  - {name: Climber, color: blue, value: 3, copies: 2, ability: {raise_peak: 2}}
  # The draft's own abilities work beside the plugin's.
  - {name: Flag, color: yellow, value: 2, copies: 4, ability: {gain: 2, per: black, among: neighbors}}
  - {name: Lookout, color: blue, value: 4, copies: 4, ability: {gain: 1, per: white, among: theirs}}
