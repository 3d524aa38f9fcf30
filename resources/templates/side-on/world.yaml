format: farfield-world/1
name: Side-on
budget:
  memory: 128 MiB

groupings:
  - name: level
    grid:
      axes: xy
      rows: {count: 8, size: 32}
      columns: {count: 40, size: 32}
    lods:
      - name: playable
        bytes: 2 MiB
        pool: {kind: lru, capacity: 12}
      - {name: backdrop, bytes: 256 KiB}

blueprints:
  - {name: on-screen, rings: [1, 3], cushion: 4}

players:
  - name: player
    position: [656, 144, 0]
    blueprints: {level: on-screen}
