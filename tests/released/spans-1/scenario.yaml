format: farfield-scenario/1
storage: hdd
steps:
  - load_region: harbour
  - settle
  - snapshot: start
  - teleport: {name: hero, to: [450, 0, 250]}
  - settle
  - snapshot: moved
