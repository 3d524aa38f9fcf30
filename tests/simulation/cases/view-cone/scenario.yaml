# Outside the cone the ring of 4 is 2. Turning by 14 degrees changes nothing. At 15, the cone starts 10 degrees off the
# row, and so touches column 8 (up to 11.3) but not column 9 (up to 8.1). Travel turns the player.
format: farfield-scenario/1
tick: 10 ms
steps:
  - settle
  - snapshot: east
  - turn: {name: a, heading: 104}
  - settle
  - snapshot: glance
  - turn: {name: a, heading: 105}
  - settle
  - snapshot: turned
  - travel: {name: a, speed: 10, through: [[440, 0, 50]]}
  - settle
  - snapshot: west
