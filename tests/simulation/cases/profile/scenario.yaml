# The profile makes the ring of 3 one of 2. Its one slot loads the three cells in a second each, from its first tick.
format: farfield-scenario/1
tick: 10 ms
storage: nvme
steps:
  - settle
  - snapshot: done
