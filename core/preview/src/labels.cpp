#include "farfield/preview/labels.h"

#include "farfield/world/text.h"

#include <fmt/format.h>

namespace farfield {

std::string secondsLabel(Time time) {
    return fmt::format("{:.{}f} s", toSeconds(time), time < std::chrono::seconds(100) ? 2 : 1);
}

std::string cellLabel(const Grid& grid, const EndlessCell& cell) {
    if (!grid.isRepeat(cell) || grid.clip({cell, cell}).empty()) {
        return text::cell(cell);
    }
    const GridCell content = grid.gridCell(cell);
    return text::join(text::cell(cell), " (grid ", content.row, ", ", content.column,
                      grid.dimensions() == 3 ? text::join(", ", content.layer) : "", ")");
}

} // namespace farfield
