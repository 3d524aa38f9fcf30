# The hero crosses the square, enters the inn, goes down to the cellar and comes out again.
# The taproom loads at the door, and the cellar shows without a load.
format: farfield-scenario/1
storage: hdd
limits: {void_time: 0 s, worst_frame_time: 4 ms}
steps:
  - settle
  - snapshot: outside
  - travel: {name: hero, speed: 5, through: [[384, 0, 424]]}
  - settle
  - snapshot: taproom
  - travel: {name: hero, speed: 3, through: [[384, 0, 436]]}
  - settle
  - snapshot: cellar
  - travel: {name: hero, speed: 5, through: [[384, 0, 384]]}
  - settle
  - snapshot: outside-again
