#pragma once

#include "farfield/level/table_cache.h"

#include <stdexcept>

namespace farfield::testing {

/// One grouping of all the objects in a folder of tables, with one LOD, on a square grid from the origin. The player
/// "p" has one ring. The tables may be gzipped.
inline World levelOf(const std::filesystem::path& folder, std::int64_t cells, double cellSize, int ring) {
    const std::string ending = std::filesystem::exists(folder / "objects.csv") ? ".csv" : ".csv.gz";
    World world{.groupings = {{.name = "objects",
                               .grid = {.rows = {cells, cellSize}, .columns = {cells, cellSize}},
                               .source = {.kind = SourceKind::objects, .file = "objects" + ending},
                               .lods = {LodGroup{}}}},
                .blueprints = {{.name = "near", .rings = {ring}}},
                .players = {{"p", {}, {{"objects", "near"}}}},
                .assetTable = AssetTableFiles{"assets" + ending, "dependencies" + ending}};
    if (const std::vector<Problem> problems = TableCache().attach(world, folder); !problems.empty()) {
        throw std::runtime_error(problems.front().message);
    }
    return world;
}

} // namespace farfield::testing
