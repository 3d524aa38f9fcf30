#include "starter_world.h"

#include <fmt/core.h>

namespace farfield {
namespace {

/// With the rings below, this keeps a player's view near 60,000 triangles.
constexpr int nearResolution = 48;

std::string quoted(const std::string& text) {
    std::string result = "\"";
    for (const char letter : text) {
        if (letter == '"' || letter == '\\' || static_cast<unsigned char>(letter) < ' ') {
            result += fmt::format("\\x{:02x}", letter);
        } else {
            result += letter;
        }
    }
    return result + '"';
}

double cellCount(double extent, double wantedSize) {
    return std::clamp(std::round(extent / wantedSize), 1.0, 65'536.0);
}

double middleOfACell(double extent, double wantedSize) {
    const double count = cellCount(extent, wantedSize);
    return (std::floor(count / 2) + 0.5) * extent / count;
}

/// Cells that cover the terrain exactly, to the millimetre.
std::string axis(double extent, double wantedSize) {
    const double count = cellCount(extent, wantedSize);
    return fmt::format("{{count: {}, size: {}}}", static_cast<int>(count),
                       std::max(1.0, std::floor(extent / count * 1000)) / 1000);
}

} // namespace

std::string starterWorld(const Raster& raster, const std::string& name, const std::string& pack) {
    const double width = (raster.width - 1) * raster.spacingX;
    const double depth = (raster.height - 1) * raster.spacingZ;
    // LOD 1 has about a quad for each sample, but even a small terrain gets enough cells to show streaming.
    const double cellSize =
        std::min(nearResolution * std::sqrt(raster.spacingX * raster.spacingZ), std::max(width, depth) / 16);
    return fmt::format(R"(format: farfield-world/1
name: {name}
budget:
  memory: 256 MiB
  loads: 16

groupings:
  - name: terrain
    # The pack has {columns} by {rows} samples, {spacingX:.1f} m apart eastwards and {spacingZ:.1f} m northwards, from the grid's origin.
    # It does not depend on this grid: change the cells or the LODs without importing again.
    source: {{kind: terrain, pack: {pack}}}
    grid:
      rows: {rowAxis}
      columns: {columnAxis}
    lods:
      - name: near
        resolution: {near}
        pool: {{kind: distance, distance: 3, interval: 2 s}}
      - name: middle
        resolution: 16
        pool: {{kind: distance, distance: 4, interval: 2 s}}
      - name: far
        resolution: 6

blueprints:
  # The radius in cells of each LOD. The cushion stops loading to and fro on a boundary.
  - {{name: explorer, rings: [1, 3, 6], cushion: {cushion:.3g}}}

players:
  - name: player
    position: [{x:.0f}, {y:.0f}, {z:.0f}]
    blueprints: {{terrain: explorer}}
)",
                       fmt::arg("name", quoted(name)), fmt::arg("pack", pack), fmt::arg("columns", raster.width),
                       fmt::arg("rows", raster.height), fmt::arg("spacingX", raster.spacingX),
                       fmt::arg("spacingZ", raster.spacingZ), fmt::arg("rowAxis", axis(depth, cellSize)),
                       fmt::arg("columnAxis", axis(width, cellSize)), fmt::arg("near", nearResolution),
                       fmt::arg("cushion", cellSize / 16), fmt::arg("x", middleOfACell(width, cellSize)),
                       fmt::arg("y", raster.at(raster.width / 2, raster.height / 2)),
                       fmt::arg("z", middleOfACell(depth, cellSize)));
}

} // namespace farfield
