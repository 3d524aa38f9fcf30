# A block that is needed in part at a better LOD is all shown by finer ones. Any of its cells names it.
format: farfield-scenario/1
steps:
  - add_users: {grouping: land, lod: 3, rows: 3, columns: 4}
  - settle
  - snapshot: whole
  - add_users: {grouping: land, lod: 1, rows: 1, columns: 1}
  - settle
  - snapshot: split
  - remove_users: {grouping: land, lod: 3, rows: 2, columns: 2}
  - settle
  - snapshot: alone
