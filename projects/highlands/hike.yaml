# On a hard disk, the hiker rides through the town and up to the tower, and is then sent home, while the glider circles.
# The timeline shows the town's assets going as it is left behind, and the way home as a burst of loads.
format: farfield-scenario/1
storage: hdd
limits: {void_time: 0 s, peak_bytes: 384 MiB}
steps:
  - settle
  - snapshot: start
  - travel: {name: hiker, speed: 12, through: [[768, 0, 640], [925, 0, 602], [880, 0, 800], [630, 0, 850]]}
  - travel: {name: glider, speed: 30, through: [[1250, 0, 800], [1100, 0, 1100], [1000, 0, 600], [850, 0, 250]]}
  - settle
  - snapshot: at-the-tower
  - teleport: {name: hiker, to: [320, 0, 310]}
  - settle
  - snapshot: at-the-camp
