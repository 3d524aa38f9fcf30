# A set of 7 ms with two objects of 1 ms is attached although it is over the 5 ms, and breaks the limit.
format: farfield-scenario/1
tick: 10 ms
limits: {worst_frame_time: 5 ms}
steps:
  - add_users: {grouping: land, lod: 1, rows: 1, columns: 1}
  - settle
  - snapshot: done
