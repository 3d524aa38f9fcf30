# The last rows are a block that is cut short. A move within it loads nothing. Across the endless seam the player stands on
# nothing for 2 s, since an override of one cell gives that whole block 200 bytes to read.
format: farfield-scenario/1
tick: 10 ms
storage: {throughput: 100 B/s}
steps:
  - settle
  - move: {name: p, to: [350, 0, 450]}
  - settle
  - snapshot: within
  - move: {name: p, to: [-50, 0, 450]}
  - settle
  - snapshot: across
