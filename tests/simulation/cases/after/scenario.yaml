# The land is ready at 1.01 s, but the cell whose collision is wanted waits for it until 1.51 s.
format: farfield-scenario/1
tick: 10 ms
storage: {latency: 1 s}
steps:
  - add_users: {grouping: land, lod: 1, rows: 1, columns: 1}
  - add_users: {grouping: land, lod: 1, rows: 1, columns: 5}
  - wait: 500 ms
  - add_users: {grouping: collision, lod: 1, rows: 1, columns: 1}
  - wait: 1 s
  - snapshot: waiting
  - wait: 10 ms
  - snapshot: both
