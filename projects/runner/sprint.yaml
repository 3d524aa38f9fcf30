# Three times round the track, streamed from a server whose answers take a second.
format: farfield-scenario/1
storage: {preset: network, latency: 1 s, throughput: 40 MB/s}
limits: {void_time: 0 s}
steps:
  - settle
  # A run-up, during which the look-ahead fills.
  - travel: {name: runner, speed: 60, through: [[748, 0, 192]]}
  - wait: 5 s
  - travel: {name: runner, speed: 130, through: [[9700, 0, 192]]}
  - settle
