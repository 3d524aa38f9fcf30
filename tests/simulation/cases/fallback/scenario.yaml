# Nobody asks for LOD 3, but it loads first and stands in. So the ground wait is one load, and the full wait two.
format: farfield-scenario/1
tick: 10 ms
storage: {latency: 1 s}
steps:
  - wait: 1500 ms
  - snapshot: stand-in
  - settle
  - snapshot: done
