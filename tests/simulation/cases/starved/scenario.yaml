# Column 20 waits 15 s while later sets of a higher priority load, and is reported once.
format: farfield-scenario/1
tick: 10 ms
storage: {latency: 1 s}
steps:
  - add_users: {grouping: land, lod: 1, rows: 1, columns: 1, priority: 1}
  - add_users: {grouping: land, lod: 1, rows: 1, columns: 20}
  - wait: 500 ms
  - add_users: {grouping: land, lod: 1, rows: 1, columns: 2..9, priority: 1}
  - wait: 7 s
  - add_users: {grouping: land, lod: 1, rows: 1, columns: 10..15, priority: 1}
  - settle
