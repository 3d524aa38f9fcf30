format: farfield-world/1 # one
x-b: &b {rows: [1], columns: {count: 2, size: 3}}
groupings:
- name: a
  grid: *b
  lods:
  # two
  - bytes: 1 MiB
name: |
  text
