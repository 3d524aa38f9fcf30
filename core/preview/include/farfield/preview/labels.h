#pragma once

#include "farfield/world/grid.h"

#include <string>

namespace farfield {

/// Formats a time, as in "12.40 s".
std::string secondsLabel(Time time);
/// Formats a cell, with its grid cell if it is in a repeat, as in "row 3, column 6 (grid 3, 2)".
std::string cellLabel(const Grid& grid, const EndlessCell& cell);

} // namespace farfield
