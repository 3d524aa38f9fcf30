# A valley with a town, a forest and a tower: some thousands of objects, which share a few dozen models and textures.
# Drag the hiker about. Small things come and go close by, houses and trees get simpler far off, and the tower stays.
# Then change the cell size of `scenery`, and watch the memory gauge and the Assets panel.
format: farfield-world/1
name: Highlands
budget:
  memory: 384 MiB
  loads: 16

# Each asset counts once, however many cells use it. Models need textures, and most name a `simpler` model.
# The tables' bytes stand for a shipped game's, and not for the tiny models that are drawn here.
# scripts/make_sample.py makes all that is in level/.
asset_table: {file: level/assets.csv, needs: level/needs.csv}

groupings:
  - name: terrain
    source: {kind: terrain, pack: level/heights.terrain}
    grid:
      rows: {count: 12, size: 128}
      columns: {count: 12, size: 128}
    # `bytes` is what a cell will cost in the game.
    lods:
      - name: near
        resolution: 32
        bytes: 2 MiB
        # A cell that was just left comes back without a load.
        pool: {kind: distance, distance: 2, interval: 2 s}
      - {name: middle, resolution: 16, bytes: 512 KiB}
      - {name: far, resolution: 8, bytes: 128 KiB}

  # Three groupings share one table of objects, by size. The larger the objects, the larger the cells and the ranges.
  # Bushes, stones, sheep and market stalls.
  - name: props
    source: {kind: objects, file: level/objects.csv, max_size: 8}
    grid:
      rows: {count: 48, size: 32}
      columns: {count: 48, size: 32}
    lods:
      - {name: near}

  # Houses, walls and trees.
  - name: scenery
    source: {kind: objects, file: level/objects.csv, min_size: 8, max_size: 32}
    grid:
      rows: {count: 24, size: 64}
      columns: {count: 24, size: 64}
    lods:
      # Each object also has bytes of its own, such as its collision and its baked light.
      - name: near
        object_bytes: 32 KiB
        pool: {kind: distance, distance: 4, interval: 2 s}
      # `simplify` swaps each model for its simpler one, and `min_size` leaves small objects out.
      - {name: middle, simplify: 1}
      - {name: far, simplify: 1, min_size: 16}

  # The church, the windmill, the bridge, the fields and the tower.
  - name: landmarks
    source:
      kind: objects
      file: level/objects.csv
      min_size: 32
      # An object can be written here too, and then the editor can move it.
      objects:
        - {asset: tower, position: [604, 65, 836], yaw: 160, scale: 1.1, id: watchtower}
    grid:
      rows: {count: 6, size: 256}
      columns: {count: 6, size: 256}
    lods:
      - {name: near}
      - {name: middle, simplify: 1}
      # Only the tower is this large.
      - {name: far, simplify: 1, min_size: 64}

blueprints:
  # The radius in cells of each LOD. The cushion stops loading to and fro on a boundary.
  - {name: on-foot, rings: [1, 2, 6], cushion: 16}
  # Ranges are in metres, so they stay as they are when a cell size changes.
  - {name: close-by, ranges: [96], shape: circle, cushion: 8}
  - {name: in-sight, ranges: [140, 280, 380], shape: circle, cushion: 16}
  - {name: skyline, ranges: [150, 300, 640], shape: circle, cushion: 16}
  # ~ skips a LOD: a glider never needs the best one.
  - {name: airborne, ranges: [~, 120, 200], shape: circle, cushion: 16}

regions:
  # Loaded wherever the players are.
  - name: camp
    load_at_start: true
    cells:
      - {grouping: terrain, lod: 1, rows: 3, columns: 3}
      - {grouping: scenery, lod: 1, rows: 5..6, columns: 5..6}
  # The game loads this before a fast travel, so that nobody arrives on nothing.
  - name: town
    cells:
      - {grouping: terrain, lod: 1, rows: 5..6, columns: 6..7}
      - {grouping: scenery, lod: 1, rows: 9..12, columns: 11..14}
      - {grouping: landmarks, lod: 1, rows: 3, columns: 3..4}

players:
  - name: hiker
    position: [682, 0, 662]
    blueprints: {terrain: on-foot, props: close-by, scenery: in-sight, landmarks: skyline}
  - name: glider
    position: [1310, 0, 420]
    blueprints: {terrain: airborne, scenery: airborne, landmarks: airborne}
