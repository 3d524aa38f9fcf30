#include "starter_world.h"

#include "farfield/world/limits.h"

#include <fmt/core.h>

namespace farfield {
namespace {

/// With the rings below, this keeps a player's view near 60,000 triangles.
constexpr int nearResolution = 48;

std::string yamlQuoted(const std::string& text) {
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
    return std::clamp(std::round(extent / wantedSize), 1.0, 1.0 * limits::cellsPerAxis);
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

void proposeGrid(ImportResult& result, const ImportRequest& request) {
    const double longest = std::max((result.width - 1) * result.spacingX, (result.height - 1) * result.spacingZ);
    // LOD 1 has about a quad for each sample, but even a small terrain gets enough cells to show streaming.
    result.cellSize = request.cellSize.value_or(
        std::min(nearResolution * std::sqrt(result.spacingX * result.spacingZ), longest / 16));
    result.resolutions = request.resolutions.empty() ? std::vector{nearResolution, 16, 6} : request.resolutions;
}

std::string starterWorld(const ImportResult& result, double middleHeight, const std::string& name,
                         const std::string& packName) {
    const double width = (result.width - 1) * result.spacingX;
    const double depth = (result.height - 1) * result.spacingZ;
    const double cellSize = result.cellSize;
    std::string lods;
    std::string rings;
    for (int lod = 1, ring = 1; lod <= std::ssize(result.resolutions); ring += ++lod) {
        const bool isLast = lod == std::ssize(result.resolutions) && lod > 1;
        lods += fmt::format("      - name: {}\n        resolution: {}\n",
                            lod == 1 ? "near"
                            : isLast ? "far"
                                     : "middle",
                            result.resolutions[lod - 1]);
        lods += isLast ? ""
                       : fmt::format("        pool: {{kind: distance, distance: {}, interval: 2 s}}\n",
                                     std::max(ring + 1, 3));
        rings += fmt::format("{}{}", lod == 1 ? "" : ", ", ring);
    }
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
{lods}
blueprints:
  # The radius in cells of each LOD. The cushion stops loading to and fro on a boundary.
  - {{name: explorer, rings: [{rings}], cushion: {cushion:.3g}}}

players:
  - name: player
    position: [{x:.0f}, {y:.0f}, {z:.0f}]
    blueprints: {{terrain: explorer}}
)",
                       fmt::arg("name", yamlQuoted(name)), fmt::arg("pack", packName),
                       fmt::arg("columns", result.width), fmt::arg("rows", result.height),
                       fmt::arg("spacingX", result.spacingX), fmt::arg("spacingZ", result.spacingZ),
                       fmt::arg("rowAxis", axis(depth, cellSize)), fmt::arg("columnAxis", axis(width, cellSize)),
                       fmt::arg("lods", lods), fmt::arg("rings", rings), fmt::arg("cushion", cellSize / 16),
                       fmt::arg("x", middleOfACell(width, cellSize)), fmt::arg("y", middleHeight),
                       fmt::arg("z", middleOfACell(depth, cellSize)));
}

} // namespace farfield
