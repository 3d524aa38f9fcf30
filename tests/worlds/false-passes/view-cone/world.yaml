format: farfield-world/1
budget: {memory: 766.25 MB, hard: true, loads: 8}

profiles:
  - {name: target, tick: 92 ms, storage: sata-ssd}

groupings:
  - name: land
    grid: {rows: {count: 22, size: 32}, columns: {count: 18, size: 32}}
    lods:
      - {bytes: 15325 kB}

blueprints:
  - {name: land-view, rings: [2], look_ahead: 514 ms, view: {angle: 90, behind: 0.3}}

players:
  - {name: hero, position: [16, 0, 16], top_speed: 163.2, blueprints: {land: land-view}}
