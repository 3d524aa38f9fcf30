# Through the forest, along a road that weaves over a row's edge, and twice round the town.
format: farfield-scenario/1
storage: network
limits: {void_time: 0 s, coarse_time: 0 s, peak_bytes: 256 MiB}
steps:
  - settle
  - travel:
      name: car
      speed: 55
      through: [[1100, 0, 760], [1200, 0, 776], [1300, 0, 760], [1400, 0, 776], [1500, 0, 760], [1730, 0, 1470],
                [1990, 0, 1470], [1990, 0, 1730], [1730, 0, 1730], [1730, 0, 1470], [1990, 0, 1470], [1990, 0, 1730],
                [1730, 0, 1730], [2700, 0, 2600]]
  - settle
