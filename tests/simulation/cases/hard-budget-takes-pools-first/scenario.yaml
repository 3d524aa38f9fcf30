# As the budget is lowered, the pooled set goes first and the preloaded one second. The ground stays.
format: farfield-scenario/1
tick: 10 ms
steps:
  - preload_region: far
  - settle
  - move: {name: a, to: [150, 0, 50]}
  - settle
  - snapshot: all
  - set_budget: {memory: 2000, hard: true}
  - settle
  - snapshot: no-pool
  - set_budget: {memory: 1000}
  - settle
  - snapshot: no-preload
