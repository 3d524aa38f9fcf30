# Four cells of 4000 bytes do not fit in 10000. The two farthest get the LOD of 1000, until the budget is raised.
format: farfield-scenario/1
tick: 10 ms
steps:
  - wait: 1 s
  - snapshot: tight
  - set_budget: {memory: 30000}
  - settle
  - snapshot: roomy
