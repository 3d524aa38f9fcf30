#pragma once

namespace farfield::testing {

/// Hills with a few objects on them. The hero sees all but the last.
inline constexpr const char* groveWorld = R"(format: farfield-world/1
assets:
  - {name: oak, bytes: 2 MiB, size: 24, needs: [old bark]}
  - {name: old bark, bytes: 4 MiB}
  - {name: well, bytes: 1 MiB, size: 20}
  - {name: hut, bytes: 3 MiB, size: 20}
groupings:
  - name: land
    grid: {rows: {count: 8, size: 100}, columns: {count: 8, size: 100}}
    source: {kind: noise, height: 40}
    lods: [{resolution: 8}]
  - name: props
    grid: {rows: {count: 8, size: 100}, columns: {count: 8, size: 100}}
    source:
      kind: objects
      max_size: 32
      objects:
        - {asset: oak, position: [150, 0, 150], id: elder}
        - {asset: oak, position: [330, 0, 130]}
        - {asset: well, position: [370, 0, 170]}
        - {asset: hut, position: [750, 0, 750]}
    lods: [{}]
blueprints: [{name: walk, rings: [2]}]
players: [{name: hero, position: [250, 0, 350], blueprints: {land: walk, props: walk}}]
)";

} // namespace farfield::testing
