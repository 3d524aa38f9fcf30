# A preloaded region is in memory and hidden. It is shown and hidden again without another load.
format: farfield-scenario/1
tick: 10 ms
storage: {latency: 1 s}
steps:
  - preload_region: scene
  - settle
  - snapshot: hidden
  - load_region: scene
  - wait: 10 ms
  - snapshot: shown
  - preload_region: scene
  - settle
  - snapshot: hidden-again
  - unload_region: scene
  - settle
  - snapshot: gone
