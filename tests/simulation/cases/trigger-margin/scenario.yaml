# A trigger loads its region from the edge of its box until the player leaves the margin, or teleports into it. The game
# cannot unload it meanwhile.
format: farfield-scenario/1
tick: 10 ms
steps:
  - move: {name: a, to: [150, 5, 50]}
  - settle
  - snapshot: above
  - move: {name: a, to: [200, 0, 50]}
  - settle
  - snapshot: on-the-edge
  - move: {name: a, to: [210, 0, 50]}
  - settle
  - snapshot: in-the-margin
  - unload_region: inn
  - settle
  - snapshot: game-unloads
  - move: {name: a, to: [211, 0, 50]}
  - settle
  - snapshot: out
  - move: {name: a, to: [205, 0, 50]}
  - settle
  - snapshot: not-yet
  - move: {name: a, to: [150, 0, 50]}
  - settle
  - snapshot: in-again
  - teleport: {name: a, to: [205, 0, 50]}
  - settle
  - snapshot: teleported
