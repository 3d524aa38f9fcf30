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
    # `bytes` is what a cell will cost in the game, with its textures and props.
    lods:
      - name: near
        bytes: 4 MiB
        resolution: 32
        pool: {kind: distance, distance: 3}
      - name: middle
        bytes: 1 MiB
        resolution: 16
      - name: far
        bytes: 128 KiB
        resolution: 8

blueprints:
  - {name: on-foot, rings: [1, 3, 6], cushion: 16}

players:
  - name: player
    position: [4224, 0, 4224]
    blueprints: {terrain: on-foot}
