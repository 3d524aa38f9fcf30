# The priorities are 3, 0 + 2 of the grouping, and 1. The keep-alive's -1 makes it last, and not urgent.
format: farfield-scenario/1
tick: 10 ms
storage: {latency: 1 s}
steps:
  - add_users: {grouping: land, lod: 1, rows: 1, columns: 1, priority: 1}
  - add_users: {grouping: music, lod: 1, rows: 1, columns: 1, priority: 0}
  - add_users: {grouping: land, lod: 1, rows: 1, columns: 2, priority: 3}
  - wait: 1500 ms
  - snapshot: one
  - wait: 1 s
  - snapshot: two
  - wait: 1 s
  - snapshot: three
