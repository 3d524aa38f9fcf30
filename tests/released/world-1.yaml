# Every key of farfield-world/1. Files in this folder stand for what users have stored: add to them, never change them.
format: farfield-world/1
name: "Archipelago: <b>100%</b>"
x-studio: {level: 7, tags: [coast, "010"], shipped: false}
origin: [-512, 0, 0]
endless: [columns]
budget: {memory: 64 MiB, loads: 3, attaches: 2}
groupings:
  - name: terrain
    grid:
      rows: {count: 6, size: 256}
      columns: [256, 256, 512, 256]
      disabled: [{rows: 1, columns: all}]
    source: {kind: noise, seed: 7, height: 300, feature_size: 900}
    warn_above_cells: 400
    lods:
      - name: near
        bytes: 4 MiB
        chunks: 2
        resolution: 8
        pool: &pool {kind: distance, distance: 2, metric: manhattan, interval: 250 ms, capacity: 6}
        overrides:
          - {rows: 3..4, columns: 2, disk_bytes: 1 MB, x-note: cliffs}
          - {rows: 4..5, columns: 1..2, bytes: 9 MiB, chunks: 4}
      - {name: far, disk_bytes: 10 kB, resolution: 2, pool: *pool}
  - name: caves
    grid: {axes: xyz, rows: {count: 3, size: 512}, columns: {count: 2, size: 640}, layers: [50, 80], origin: [-512, -130, 0], endless: []}
    source: {kind: files, folder: chunks, pattern: "{grouping}_{row:02}_{column}_{layer}.bin", first_index: 0, missing: empty}
    lods: [{bytes: 1 MiB, pattern: "{lod}/{row}_{column}_{layer}_{chunk}.bin", pool: {kind: lru, capacity: 2}}]
blueprints:
  - {name: on-foot, rings: [1, 2], shape: diamond, cushion: 16}
  - {name: camera, ranges: [~, 600], shape: circle, cushion: 50, look_ahead: 1.5 s}
  - {name: shaft, cells: [{lod: 1, rows: 0, columns: 0, layers: -1..1}]}
regions:
  - name: harbour
    load_at_start: true
    priority: 2
    cells:
      - {grouping: terrain, lod: 1, rows: 1..2, columns: 4..5}
      - {grouping: terrain, lod: 1, rows: 2, columns: 5}
  - {name: grotto, x-quest: 12, cells: [{grouping: caves, rows: 2, columns: 1, layers: all}]}
players:
  - {name: hero, position: [0, 0, 700], blueprints: {terrain: on-foot, caves: shaft}, tracked: [terrain]}
keep_alives:
  - {name: campfire, grouping: terrain, lod: 2, position: [700, 0, 1200], box: {min: [-50, 0, -50], max: [50, 0, 50]}, margin: 256}
