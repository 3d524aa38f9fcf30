#pragma once

#include "farfield/world/text.h"

namespace farfield {

/// "row 3, column 6" for a cell, and "row 5, column 1, span 4" for a block, by its lowest cell.
inline std::string blockText(const EndlessCell& cell, int span) {
    return span == 1 ? text::cell(cell) : text::join(text::cell(cell), ", span ", span);
}

} // namespace farfield
