format: farfield-world/1
x-b: &b {rows: [1], columns: {count: 2, size: 3}}
groupings: [{name: a, grid: {<<: *b}, lods: [{bytes: 1 MiB}]}]
