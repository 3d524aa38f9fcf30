# Columns start 50, 150, 250 m away and so on. Each scale multiplies the range of 250 m, and not the last one.
format: farfield-scenario/1
tick: 10 ms
steps:
  - settle
  - snapshot: whole
  - set_range_scale: 0.5
  - settle
  - snapshot: half
  - set_range_scale: 2
  - settle
  - snapshot: double
