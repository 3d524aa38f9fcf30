#include "starter_world.h"

#include "farfield/editing/lod_proposal.h"
#include "farfield/formats/values.h"
#include "farfield/world/limits.h"

#include <fmt/core.h>

namespace farfield {
namespace {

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

/// Cells that cover the terrain exactly, to the millimetre.
AxisSizes axisOver(double extent, double wantedSize) {
    const double count = std::clamp(std::round(extent / wantedSize), 1.0, 1.0 * limits::cellsPerAxis);
    return {static_cast<std::int64_t>(count), std::max(1.0, std::floor(extent / count * 1000)) / 1000};
}

double middleOfACell(const AxisSizes& axis) {
    return std::round((std::floor(static_cast<double>(axis.count) / 2) + 0.5) * axis.size);
}

std::string axisText(const AxisSizes& axis) {
    return fmt::format("{{count: {}, size: {}}}", axis.count, axis.size);
}

std::string lodText(const LodGroup& lod) {
    return fmt::format("      - name: {}\n{}        resolution: {}\n"
                       "        pool: {{kind: distance, distance: {}, interval: {}}}\n",
                       lod.name, lod.span ? fmt::format("        span: {}\n", *lod.span) : "", lod.resolution,
                       lod.pool.distance.value_or(0), formatTime(lod.pool.interval));
}

} // namespace

Status proposeDesign(ImportResult& result, const ImportRequest& request) {
    const double width = (result.width - 1) * result.spacingX;
    const double depth = (result.height - 1) * result.spacingZ;
    // LOD 1 has about a quad for each sample, but even a small terrain gets enough cells to show streaming.
    result.cellSize = request.cellSize.value_or(
        std::min(proposedResolution * std::sqrt(result.spacingX * result.spacingZ), std::max(width, depth) / 16));
    Grouping terrain{"terrain",
                     {.rows = axisOver(depth, result.cellSize), .columns = axisOver(width, result.cellSize)},
                     {.kind = SourceKind::terrain}};
    Result<LodProposal> proposal = proposeLods({}, terrain, {request.viewDistance, request.resolutions});
    if (!proposal) {
        return proposal.error();
    }
    terrain.lods = proposal->lods;
    proposal->blueprint.name = "explorer";
    const Vec3 middle{middleOfACell(terrain.grid.columns), 0, middleOfACell(terrain.grid.rows)};
    result.proposed = {.budget = {budgetFor(proposal->memory), 16},
                       .groupings = {terrain},
                       .blueprints = {proposal->blueprint},
                       .players = {{"player", middle, {{terrain.name, proposal->blueprint.name}}}}};
    return Done{};
}

std::string starterWorld(const ImportResult& result, double middleHeight, const std::string& name,
                         const std::string& packName) {
    const Grouping& terrain = result.proposed.groupings.front();
    const Blueprint& blueprint = result.proposed.blueprints.front();
    const Vec3& start = result.proposed.players.front().position;
    std::string lods;
    for (const LodGroup& lod : terrain.lods) {
        lods += lodText(lod);
    }
    std::string ranges;
    for (const std::optional<double>& range : blueprint.ranges) {
        ranges += (ranges.empty() ? "" : ", ") + formatNumber(range.value_or(0));
    }
    return fmt::format(
        R"(format: farfield-world/1
name: {name}
budget:
  memory: {memory}
  loads: 16

groupings:
  - name: terrain
    # The pack has {columns} by {rows} samples, {spacingX:.1f} m apart eastwards and {spacingZ:.1f} m northwards, from the grid's origin.
    # It does not depend on this grid: change the cells or the LODs without importing again.
    source: {{kind: terrain, pack: {pack}}}
    grid:
      rows: {rowAxis}
      columns: {columnAxis}
    # A set covers a block of `span` by `span` cells, with `resolution` quads along its side.
    lods:
{lods}
blueprints:
  # How far each LOD reaches, in metres. The cushion stops loading to and fro on a boundary.
  - {{name: explorer, ranges: [{ranges}], shape: circle, cushion: {cushion}}}

players:
  - name: player
    position: [{x:.0f}, {y:.0f}, {z:.0f}]
    blueprints: {{terrain: explorer}}
)",
        fmt::arg("name", yamlQuoted(name)), fmt::arg("pack", packName), fmt::arg("columns", result.width),
        fmt::arg("rows", result.height), fmt::arg("spacingX", result.spacingX), fmt::arg("spacingZ", result.spacingZ),
        fmt::arg("rowAxis", axisText(terrain.grid.rows)), fmt::arg("columnAxis", axisText(terrain.grid.columns)),
        fmt::arg("lods", lods), fmt::arg("ranges", ranges), fmt::arg("cushion", formatNumber(blueprint.cushion)),
        fmt::arg("memory", formatSize(result.proposed.budget.memory.value_or(0))), fmt::arg("x", start.x),
        fmt::arg("y", middleHeight), fmt::arg("z", start.z));
}

} // namespace farfield
