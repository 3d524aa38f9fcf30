format: farfield-export/1
name: "Archipelago: <b>100%</b>"
origin: [-512, 0, 0]
endless: [columns]
budget: {memory: 67108864, loads: 3, attaches: 2}
groupings:
  - name: terrain
    grid:
      axes: xz
      rows: {count: 6, size: 256}
      columns: [256, 256, 512, 256]
      layers: ~
      origin: [-512, 0, 0]
      endless: [columns]
      disabled:
        - {rows: {min: 1, max: 1}, columns: {min: 1, max: 4}, layers: {min: 1, max: 1}}
    source:
      kind: noise
      seed: 7
      height: 300
      feature_size: 900
      pack: ""
      folder: ""
      pattern: ""
      first_index: 1
      missing: error
    warn_above_cells: 400
    lods:
      - name: near
        bytes: 4194304
        disk_bytes: 4194304
        chunks: 2
        resolution: 8
        pattern: ""
        pool: {kind: distance, distance: 2, metric: manhattan, interval: 0.25, capacity: 6}
        overrides:
          - {rows: {min: 4, max: 5}, columns: {min: 1, max: 2}, layers: {min: 1, max: 1}, bytes: ~, disk_bytes: 9437184, chunks: ~}
          - {rows: {min: 3, max: 4}, columns: {min: 2, max: 2}, layers: {min: 1, max: 1}, bytes: ~, disk_bytes: 1000000, chunks: ~, x-note: cliffs}
          - {rows: {min: 4, max: 5}, columns: {min: 1, max: 2}, layers: {min: 1, max: 1}, bytes: 9437184, disk_bytes: ~, chunks: 4}
      - name: far
        bytes: 348
        disk_bytes: 10000
        chunks: 1
        resolution: 2
        pattern: ""
        pool: {kind: distance, distance: 2, metric: manhattan, interval: 0.25, capacity: 6}
        overrides: []
  - name: caves
    grid:
      axes: xyz
      rows: {count: 3, size: 512}
      columns: {count: 2, size: 640}
      layers: [50, 80]
      origin: [-512, -130, 0]
      endless: []
      disabled: []
    source:
      kind: files
      seed: 1
      height: 400
      feature_size: 1600
      pack: ""
      folder: chunks
      pattern: "{grouping}_{row:02}_{column}_{layer}.bin"
      first_index: 0
      missing: empty
    warn_above_cells: ~
    lods:
      - name: ""
        bytes: 1048576
        disk_bytes: ~
        chunks: 1
        resolution: 32
        pattern: "{lod}/{row}_{column}_{layer}_{chunk}.bin"
        pool: {kind: lru, distance: ~, metric: chebyshev, interval: 1, capacity: 2}
        overrides: []
blueprints:
  - {name: on-foot, rings: [1, 2], ranges: [], cells: [], shape: diamond, cushion: 16, look_ahead: 0}
  - {name: camera, rings: [], ranges: [~, 600], cells: [], shape: circle, cushion: 50, look_ahead: 1.5}
  - name: shaft
    rings: []
    ranges: []
    cells:
      - {lod: 1, rows: {min: 0, max: 0}, columns: {min: 0, max: 0}, layers: {min: -1, max: 1}}
    shape: square
    cushion: 0
    look_ahead: 0
regions:
  - name: harbour
    load_at_start: true
    priority: 2
    cells:
      - {grouping: terrain, lod: 1, rows: {min: 1, max: 2}, columns: {min: 4, max: 5}, layers: {min: 1, max: 1}}
      - {grouping: terrain, lod: 1, rows: {min: 2, max: 2}, columns: {min: 5, max: 5}, layers: {min: 1, max: 1}}
    resolved:
      - {grouping: terrain, lod: 1, cell: {row: 2, column: 4, layer: 1}, grid_cell: {row: 2, column: 4, layer: 1}, bounds: {min: [512, 0, 256], max: [768, 0, 512]}, bytes: 4194304, files: []}
      - {grouping: terrain, lod: 1, cell: {row: 2, column: 5, layer: 1}, grid_cell: {row: 2, column: 1, layer: 1}, bounds: {min: [768, 0, 256], max: [1024, 0, 512]}, bytes: 4194304, files: []}
  - name: grotto
    load_at_start: false
    priority: 0
    cells:
      - {grouping: caves, lod: 1, rows: {min: 2, max: 2}, columns: {min: 1, max: 1}, layers: {min: 1, max: 2}}
    x-quest: 12
    resolved:
      - {grouping: caves, lod: 1, cell: {row: 2, column: 1, layer: 1}, grid_cell: {row: 2, column: 1, layer: 1}, bounds: {min: [-512, -130, 512], max: [128, -80, 1024]}, bytes: 1048576, files: [chunks/1/1_0_0_1.bin]}
      - {grouping: caves, lod: 1, cell: {row: 2, column: 1, layer: 2}, grid_cell: {row: 2, column: 1, layer: 2}, bounds: {min: [-512, -80, 512], max: [128, 0, 1024]}, bytes: 1048576, files: [chunks/1/1_0_1_1.bin]}
players:
  - {name: hero, position: [0, 0, 700], blueprints: {caves: shaft, terrain: on-foot}, tracked: [terrain]}
keep_alives:
  - name: campfire
    grouping: terrain
    lod: 2
    position: [700, 0, 1200]
    box: {min: [-50, 0, -50], max: [50, 0, 50]}
    margin: 256
x-studio: {level: 7, tags: [coast, "010"], shipped: false}
