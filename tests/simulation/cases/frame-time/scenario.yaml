# In 5 ms an update attaches two sets of 2 ms, the nearest first, or detaches one of 3 ms.
format: farfield-scenario/1
tick: 10 ms
steps:
  - wait: 20 ms
  - snapshot: two
  - wait: 10 ms
  - snapshot: four
  - settle
  - remove: a
  - wait: 10 ms
  - snapshot: one-gone
  - settle
  - snapshot: all-gone
