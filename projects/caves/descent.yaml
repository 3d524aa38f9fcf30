# Along the upper level, down the shaft, and away along the lowest.
format: farfield-scenario/1
storage: sata-ssd
limits: {void_time: 0 s}
steps:
  - settle
  - travel: {name: caver, speed: 30, through: [[416, -96, 416], [416, -352, 416], [672, -352, 608]]}
  - settle
  - snapshot: at-the-bottom
