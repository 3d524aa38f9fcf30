# Two sets fit. The least needed one gives way, and counts as degraded, so that the land stays until the ruins are there.
format: farfield-scenario/1
tick: 10 ms
storage: {latency: 1 s}
steps:
  - add_users: {grouping: extra, rows: 1, columns: 1, priority: -5}
  - settle
  - set_switch: {name: v, to: ruined}
  - wait: 500 ms
  - snapshot: loading
  - settle
  - snapshot: done
