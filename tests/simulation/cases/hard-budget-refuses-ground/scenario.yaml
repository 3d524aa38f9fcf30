# Not even the ground fits. The first update ends both waits and the settle, and the other nine are void time.
format: farfield-scenario/1
tick: 100 ms
steps:
  - settle
  - wait: 900 ms
  - snapshot: refused
