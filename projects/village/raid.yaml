# The quest ends while the hero looks about the square. The houses stay until all the ruins have loaded, and then they
# swap in one update. Meanwhile both are in memory, which nearly fills the budget of the profile `console`.
format: farfield-scenario/1
storage: hdd
limits: {void_time: 0 s}
steps:
  - teleport: {name: hero, to: [384, 0, 384]}
  - settle
  - turn: {name: hero, heading: 180}
  - settle
  - snapshot: whole
  - set_switch: {name: village, to: ruined}
  - wait: 100 ms
  - snapshot: loading-the-ruins
  - settle
  - snapshot: ruined
  - wait: 2 s
