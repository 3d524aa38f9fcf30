# The land stays until both ruins have loaded, one after the other. Then all four sets change in one update.
format: farfield-scenario/1
tick: 10 ms
storage: {latency: 1 s}
steps:
  - settle
  - snapshot: whole
  - set_switch: {name: village, to: ruined}
  - wait: 2 s
  - snapshot: loading
  - wait: 10 ms
  - snapshot: ruined
