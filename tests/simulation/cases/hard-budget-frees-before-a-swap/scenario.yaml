# 4500 bytes hold either LOD, and not both. So the old set is freed before the new one loads.
format: farfield-scenario/1
tick: 10 ms
storage: {latency: 1 s}
steps:
  - add_users: {grouping: land, lod: 2, rows: 1, columns: 1}
  - settle
  - add_users: {grouping: land, lod: 1, rows: 1, columns: 1}
  - wait: 500 ms
  - snapshot: between
  - settle
  - snapshot: done
