# Fine sets stay until the coarse one that replaces them is attached. Pools keep both cells and blocks.
format: farfield-scenario/1
tick: 10 ms
storage: {latency: 1 s}
steps:
  - settle
  - set_blueprint: {name: p, grouping: land, blueprint: far}
  - wait: 500 ms
  - snapshot: waiting
  - settle
  - snapshot: merged
  - set_blueprint: {name: p, grouping: land, blueprint: near}
  - settle
  - snapshot: split again
