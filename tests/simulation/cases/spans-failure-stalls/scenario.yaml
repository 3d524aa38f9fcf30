# With this seed, only the loads of cell 2,2 fail. The coarse set stays, the other three stay in memory, and it settles.
# The ground is coarse for the 0.34 s of the three attempts, and for the second after them.
format: farfield-scenario/1
tick: 10 ms
storage: {fail: {rate: 0.5, seed: 19}}
steps:
  - settle
  - set_blueprint: {name: p, grouping: land, blueprint: near}
  - settle
  - wait: 1 s
  - snapshot: stalled
