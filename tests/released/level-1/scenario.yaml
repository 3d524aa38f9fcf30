format: farfield-scenario/1
storage: hdd
steps:
  - settle
  - snapshot: start
  - travel: {name: walker, speed: 100, through: [[250, 0, 50], [250, 0, 150]]}
  - load_region: woods
  - settle
  - snapshot: end
