# Nine kilometres to the north-east. Blocks of every span split and merge on the way, and the ground is always there.
format: farfield-scenario/1
storage: sata-ssd
limits: {void_time: 0 s, coarse_time: 0 s, peak_bytes: 16 MiB}
steps:
  - settle
  - travel: {name: glider, speed: 250, through: [[33625, 0, 35125]]}
  - settle
  - snapshot: landed
