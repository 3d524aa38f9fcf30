format: farfield-world/1
endless: [columns]
budget: {memory: 41498032 B, loads: 8, frame_time: 3128 us}

profiles:
  - {name: target, tick: 36 ms, storage: network}

groupings:
  - name: land
    grid: {rows: {count: 17, size: 32}, columns: {count: 12, size: 32}}
    lods:
      - bytes: 673560 B
        attach_time: 875 us
        detach_time: 369 us
        overrides:
          - {rows: 11..14, columns: 8, bytes: 1347120 B}
          - {rows: 5..6, columns: 5, bytes: 1347120 B}
          - {rows: 5, columns: 9..12, bytes: 4714920 B, attach_time: 1.75 ms}

blueprints:
  - {name: land-view, ranges: [70]}

regions:
  - name: inn
    cells:
      - {grouping: land, lod: 1, rows: 11..14, columns: 3..5}

triggers:
  - {name: door, box: {min: [293, -1, 432], max: [309, 1, 448]}, load: [inn]}

players:
  - {name: hero, position: [16, 0, 16], top_speed: 38.5, blueprints: {land: land-view}}
