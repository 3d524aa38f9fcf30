format: farfield-world/1
budget: {memory: 25512237 B, releases: 1}

profiles:
  - {name: target, tick: 72 ms, storage: network}

assets:
  - {name: asset4, bytes: 1903.2 kB}
  - {name: asset3, bytes: 1417.2 kB, needs: [asset4]}
  - {name: asset2, bytes: 1140720 B, needs: [asset4]}
  - {name: asset1, bytes: 2073840 B, needs: [asset4]}

groupings:
  - name: land
    grid: {rows: {count: 22, size: 100}, columns: {count: 24, size: 100}}
    lods:
      - {bytes: 405.6 kB, assets: [asset4]}
      - {span: 2, bytes: 118620 B}

blueprints:
  - {name: land-view, rings: [1, 2], cushion: 40, look_ahead: 517 ms}

players:
  - {name: hero, position: [50, 0, 50], top_speed: 510, blueprints: {land: land-view}}
