# On a hard disk, the hiker walks to the town and is then sent home, while the glider circles.
# The timeline shows the town as a hump in memory, and the way home as a burst of loads.
format: farfield-scenario/1
storage: hdd
limits: {void_time: 0 s, peak_bytes: 512 MiB}
steps:
  - settle
  - snapshot: start
  - travel: {name: hiker, speed: 40, through: [[8000, 0, 7400], [8960, 0, 8448]]}
  - travel: {name: glider, speed: 150, through: [[12500, 0, 11000], [9000, 0, 12500], [7000, 0, 10500]]}
  - settle
  - snapshot: in-town
  - teleport: {name: hiker, to: [4864, 0, 4864]}
  - settle
  - snapshot: at-the-camp
