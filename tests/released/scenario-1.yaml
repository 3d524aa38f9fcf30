format: farfield-scenario/1
tick: 20 ms
storage: {preset: hdd, latency: 2 ms, seek: 8 ms, throughput: 80 MB/s, fail: {rate: 0.05, seed: 1}}
limits: {peak_bytes: 512 MiB, loads: 1000}
steps:
  - settle
  - move: {name: hero, to: [10, 0, 900]}
  - travel: {name: hero, speed: 200, through: [[2000, 0, 900], [2000, 0, 1400]]}
  - load_region: grotto
  - wait: 3 s
  - snapshot: under-way
  - unload_region: harbour
  - add_users: {grouping: terrain, lod: 2, rows: 6, columns: 1..2, count: 5, priority: 1}
  - spawn_player: {name: guest, position: [0, 0, 400], blueprints: {terrain: on-foot}}
  - spawn_keep_alive: {name: boat, grouping: terrain, position: [0, 0, 1500]}
  - settle
  - remove_users: {grouping: terrain, lod: 2, rows: 6, columns: 1, count: 5}
  - set_blueprint: {name: hero, grouping: terrain, blueprint: camera}
  - teleport: {name: hero, to: [-300, 0, 900]}
  - remove: campfire
  - replay: {name: guest, file: trace.csv, columns: {time: t, x: east, y: 4, z: north}, scale: [2, 1, -2], offset: [0, 0, 1400],
             time_unit: 500 ms, decimal: comma, teleport_above: 300}
  - spawn_crowd: {name: gull, count: 2, seed: 3, speed: 90, position: [0, 0, 900], radius: 400, duration: 4 s,
                  blueprints: {terrain: camera}, tracked: false}
  - settle
  - snapshot: end
