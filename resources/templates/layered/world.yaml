format: farfield-world/1
name: Layered
budget:
  memory: 256 MiB

groupings:
  - name: blocks
    grid:
      axes: xyz
      rows: {count: 16, size: 64}
      columns: {count: 16, size: 64}
      layers: {count: 7, size: 64}
    lods:
      - name: near
        bytes: 2 MiB
        pool: {kind: lru, capacity: 16}
      - {name: far, bytes: 128 KiB}

blueprints:
  - {name: around, rings: [1, 3], shape: diamond}

players:
  - name: player
    position: [544, 224, 544]
    blueprints: {blocks: around}
