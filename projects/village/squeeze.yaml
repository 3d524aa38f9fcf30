# A cutscene takes memory away from streaming. The hard budget sheds far detail, and brings it back afterwards.
# Shorter ranges are the other way to make room.
format: farfield-scenario/1
storage: sata-ssd
limits: {void_time: 0 s}
steps:
  - settle
  - snapshot: roomy
  - set_budget: {memory: 160 MiB, hard: true}
  - settle
  - wait: 2 s
  - snapshot: squeezed
  - set_budget: {memory: 384 MiB}
  - settle
  - wait: 2 s
  - snapshot: restored
  - set_range_scale: 0.5
  - settle
  - snapshot: short-sighted
