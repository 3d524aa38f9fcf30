# Ten minutes on a hard disk: the hiker walks out and back while the glider circles.
format: farfield-scenario/1
storage: hdd
limits: {void_time: 0 s, peak_bytes: 256 MiB}
steps:
  - settle
  - snapshot: start
  - travel: {name: hiker, speed: 8, through: [[14400, 0, 12500], [12032, 0, 12032]]}
  - travel: {name: glider, speed: 40, through: [[20000, 0, 16000], [14000, 0, 20000], [10000, 0, 15000], [16128, 0, 13568]]}
  - settle
  - snapshot: home
