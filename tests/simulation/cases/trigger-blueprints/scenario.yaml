# Triggers replace the player's blueprint, and the last in the file wins. One for another player does nothing.
format: farfield-scenario/1
tick: 10 ms
steps:
  - settle
  - snapshot: hill
  - move: {name: a, to: [450, 0, 50]}
  - settle
  - snapshot: cave
  - move: {name: a, to: [750, 0, 50]}
  - settle
  - snapshot: outside
