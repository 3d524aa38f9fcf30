format: farfield-world/1
name: Open terrain
budget:
  memory: 512 MiB
  loads: 8

groupings:
  - name: terrain
    grid:
      rows: {count: 32, size: 256}
      columns: {count: 32, size: 256}
    source: {kind: noise, seed: 5, height: 500, feature_size: 2200}
    # `bytes` is what a set will cost in the game, with its textures and props. A set covers `span` by `span` cells.
    lods:
      - name: near
        bytes: 4 MiB
        resolution: 32
        pool: {kind: distance, distance: 5}
      - name: middle
        span: 2
        bytes: 1 MiB
        resolution: 32
      - name: far
        span: 4
        bytes: 1 MiB
        resolution: 32
      - name: horizon
        span: 8
        bytes: 1 MiB
        resolution: 32

blueprints:
  - {name: on-foot, ranges: [384, 1024, 2048, 4096], shape: circle, cushion: 16}

players:
  - name: player
    position: [4224, 0, 4224]
    blueprints: {terrain: on-foot}
