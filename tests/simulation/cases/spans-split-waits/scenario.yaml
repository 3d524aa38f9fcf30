# A coarse set stays until the last of the four that replace it has loaded, and the ground is coarse for all that time.
format: farfield-scenario/1
tick: 10 ms
storage: {seek: 1 s}
steps:
  - settle
  - set_blueprint: {name: p, grouping: land, blueprint: near}
  - wait: 3500 ms
  - snapshot: waiting
  - settle
  - snapshot: split
