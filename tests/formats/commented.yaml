# The head of the file.
format: farfield-world/1   # never change this
name: "Commented"
x-owner: {team: world, since: 2019}
endless: [columns]
budget:
  # What the console leaves us.
  memory: 512MiB    # agreed with the engine team
  loads: 04

x-pools:
  near: &near {kind: distance, distance: 3, x-why: measured}

# All the content.
groupings:
  # The ground.
  - name: &land terrain
    grid: &grid
      rows: {count: 12, size: 100}   # north
      columns: [100, 100, 200, 100, 100, 100]
      disabled:
        - {rows: 1..2, columns: 1}  # the lake
    source: {kind: noise, seed: 7}
    lods:
      - name: near     # the best
        bytes: 4 MiB
        pool: *near
        overrides:
          # The town.
          - {rows: 5..6, columns: 2..3, bytes: 24 MiB, x-ticket: 41}
      - &far {name: far, bytes: 64 KiB, resolution: 8}

  # Things on the ground.
  - name: props
    grid:
      <<: *grid
      origin: [0, 0, 0]
    lods:
    - pool:
        <<: *near
        distance: 4   # a little more
    - *far

blueprints:
  - {name: on-foot, rings: [1, 3], cushion: 16}  # walking
  - name: camera
    ranges: [
      200,   # sharp
      900,   # blurred
    ]
    x-note: >
      Folded text,
      over two lines.

regions:
  # Loaded for the opening scene.
  - name: 'harbour'
    load_at_start: yes
    cells:
      - {grouping: *land, lod: 1, rows: 3..5, columns: 2..3}   # the quay
      - grouping: props
        rows: 4
        columns: 2..9

  # A comment on its own.

  - {name: keep, priority: 5}

players:
  - name: hero  # the one
    position:
      - 250   # east
      - 0
      - 450
    blueprints: {terrain: on-foot, props: camera}
keep_alives:
# The end of the file.
