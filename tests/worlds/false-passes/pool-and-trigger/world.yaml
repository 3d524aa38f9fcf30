format: farfield-world/1
budget: {memory: 8548570 B, loads: 8}

profiles:
  - {name: target, tick: 98 ms, storage: network}

groupings:
  - name: land
    grid: {rows: {count: 23, size: 100}, columns: {count: 20, size: 100}}
    lods:
      - bytes: 293880 B
        pool: {kind: lru, capacity: 4}
        overrides:
          - {rows: 4..5, columns: 4..5, bytes: 881640 B}
      - span: 2
        bytes: 164610 B
        overrides:
          - {rows: 9..12, columns: 3..4, bytes: 1316880 B}

blueprints:
  - {name: land-view, rings: [1, 2], shape: circle, cushion: 42}

regions:
  - name: inn
    cells:
      - {grouping: land, lod: 1, rows: 18, columns: 7}

triggers:
  - {name: door, box: {min: [1091, -1, 1541], max: [1223, 1, 1673]}, margin: 25, load: [inn]}

players:
  - {name: hero, position: [50, 0, 50], top_speed: 183.3, blueprints: {land: land-view}}
