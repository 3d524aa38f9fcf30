# Generated mountains that repeat in both directions, so a player can be dragged for ever.
format: farfield-world/1
name: Highlands
endless: [rows, columns]
budget:
  memory: 256 MiB
  loads: 16

groupings:
  - name: terrain
    source: {kind: noise, seed: 11, height: 900, feature_size: 2600}
    grid:
      rows: {count: 48, size: 512}
      columns: {count: 48, size: 512}
    # `bytes` is what a cell will cost in the game, with its textures and props.
    lods:
      - name: near
        resolution: 32
        bytes: 4 MiB
        pool: {kind: distance, distance: 3, interval: 2 s}
      - name: middle
        resolution: 16
        bytes: 1 MiB
        pool: {kind: distance, distance: 4, interval: 2 s}
      - name: far
        resolution: 8
        bytes: 128 KiB

blueprints:
  # The radius in cells of each LOD. The cushion stops loading to and fro on a boundary.
  - {name: on-foot, rings: [1, 3, 6], cushion: 32}
  # ~ skips a LOD: a glider never needs the best one.
  - {name: airborne, rings: [~, 1, 3], cushion: 32}

regions:
  # Loaded wherever the players are.
  - name: camp
    load_at_start: true
    cells:
      - {grouping: terrain, lod: 1, rows: 20, columns: 19..20}

players:
  - name: hiker
    position: [12032, 0, 12032]
    blueprints: {terrain: on-foot}
  - name: glider
    position: [16128, 0, 13568]
    blueprints: {terrain: airborne}
