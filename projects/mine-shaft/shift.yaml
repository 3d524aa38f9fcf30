# The miner walks past the lift while the cart rolls. The cart's margin holds the cell that it has just left.
format: farfield-scenario/1
storage: sata-ssd
limits: {void_time: 0 s}
steps:
  - settle
  - travel: {name: miner, speed: 30, through: [[368, 176, 0], [700, 208, 0]]}
  - travel: {name: cart, speed: 8, through: [[720, 80, 0]]}
  - settle
  - snapshot: end-of-shift
