# A 16 km view without spans, for scripts/compare-analysis.
format: farfield-world/1
budget: {loads: 16}
groupings:
  - name: land
    grid: {rows: {count: 1024, size: 64}, columns: {count: 1024, size: 64}}
    lods: [{bytes: 2 MiB}, {bytes: 512 KiB}, {bytes: 128 KiB}, {bytes: 32 KiB}, {bytes: 8 KiB}, {bytes: 2 KiB}, {bytes: 1 KiB}, {bytes: 512}]
blueprints: [{name: b, ranges: [128, 256, 512, 1024, 2048, 4096, 8192, 16384], shape: circle}]
players: [{name: p, position: [32768, 0, 32768], blueprints: {land: b}}]
