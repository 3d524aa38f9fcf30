# Twice round the world to the east, then once to the north. After the first lap the far LOD hardly loads at all.
format: farfield-scenario/1
storage: sata-ssd
limits: {void_time: 0 s, peak_bytes: 256 MiB}
steps:
  - settle
  - travel: {name: rover, speed: 200, through: [[10200, 0, 2200], [10200, 0, 6200]]}
  - settle
  - snapshot: home-again
