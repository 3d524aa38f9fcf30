# Five sets are released two at a time, and settle waits for the last.
format: farfield-scenario/1
tick: 10 ms
steps:
  - add_users: {grouping: land, lod: 1, rows: 1, columns: 1..5}
  - settle
  - remove_users: {grouping: land, lod: 1, rows: 1, columns: 1..5}
  - wait: 10 ms
  - snapshot: first
  - settle
  - snapshot: settled
