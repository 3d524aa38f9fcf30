# A 1.6 km view on 64 m cells, for scripts/compare-analysis.
format: farfield-world/1
budget: {loads: 16}
groupings:
  - name: land
    grid: {rows: {count: 1024, size: 64}, columns: {count: 1024, size: 64}}
    lods: [{bytes: 2 MiB}, {bytes: 512 KiB}, {bytes: 128 KiB}, {bytes: 32 KiB}]
blueprints: [{name: b, ranges: [200, 400, 800, 1600], shape: circle}]
players: [{name: p, position: [32768, 0, 32768], blueprints: {land: b}}]
