#include "farfield/preview/labels.h"

#include "farfield/world/text.h"

#include <fmt/format.h>

#include <cmath>

namespace farfield {

std::string secondsLabel(Time time) {
    return fmt::format("{:.{}f} s", toSeconds(time), time < std::chrono::seconds(100) ? 2 : 1);
}

std::string millisecondsLabel(Time time) {
    return text::join(std::round(toSeconds(time) * 1e5) / 100, " ms");
}

std::string cellLabel(const Grid& grid, const EndlessCell& cell) {
    if (!grid.isRepeat(cell) || grid.clip({cell, cell}).empty()) {
        return text::cell(cell);
    }
    const GridCell content = grid.gridCell(cell);
    return text::join(text::cell(cell), " (grid ", content.row, ", ", content.column,
                      grid.dimensions() == 3 ? text::join(", ", content.layer) : "", ")");
}

std::string cellsLabel(const CellBlock& cells) {
    const auto along = [&cells](const char* noun, int dimension) {
        return cells.min[dimension] == cells.max[dimension]
                   ? text::join(noun, " ", cells.min[dimension])
                   : text::join(noun, "s ", cells.min[dimension], "..", cells.max[dimension]);
    };
    const bool layered = cells.min.layer != 1 || cells.max.layer != 1;
    return along("row", 0) + ", " + along("column", 1) + (layered ? ", " + along("layer", 2) : "");
}

std::string blockLabel(const Grid& grid, const EndlessCell& cell, int span) {
    const CellBlock cells = grid.blockAt(cell, span);
    if (span == 1 || cells.empty()) {
        return cellLabel(grid, cell);
    }
    if (!grid.isRepeat(cells.min)) {
        return cellsLabel(cells);
    }
    std::vector<std::string> ranges;
    for (int dimension = 0; dimension < grid.dimensions(); ++dimension) {
        const Axis& axis = grid.axis(dimension);
        ranges.push_back(text::join(axis.gridIndex(cells.min[dimension]), "..", axis.gridIndex(cells.max[dimension])));
    }
    return fmt::format("{} (grid {})", cellsLabel(cells), fmt::join(ranges, ", "));
}

std::string spanLabel(const Grid& grid, int span) {
    return text::join(span, " × ", span, grid.dimensions() == 3 ? text::join(" × ", span) : "", " cells");
}

} // namespace farfield
