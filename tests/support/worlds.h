#pragma once

#include "farfield/scenario/scenario.h"

namespace farfield::testing {

// From YAML without its format line. They throw the diagnostics of a text with errors.
World worldFrom(const std::string& yaml);
Scenario scenarioFrom(const std::string& yaml);

/// One grouping, `land`, of 200 by 200 cells of 100 m. `lods` is its list of LOD groups, and `rest` more YAML.
World landWith(const std::string& lods, const std::string& rest = "");

/// The middle of a cell of that grid.
inline Vec3 middleOf(int row, int column) {
    return {column * 100.0 - 50, 0, row * 100.0 - 50};
}

} // namespace farfield::testing
