#pragma once

#include "farfield/world/grid.h"

#include <string>

namespace farfield {

/// Formats a time, as in "12.40 s".
std::string secondsLabel(Time time);
/// Formats a short time, as in "1.5 ms".
std::string millisecondsLabel(Time time);
/// Formats a cell, with its grid cell if it is in a repeat, as in "row 3, column 6 (grid 3, 2)".
std::string cellLabel(const Grid& grid, const EndlessCell& cell);
/// Formats a box of cells, as in "rows 1..4, columns 5..8". A single cell is "row 3, column 6".
std::string cellsLabel(const CellBlock& cells);
/// Like `cellLabel`, for the block of a span that contains the cell.
std::string blockLabel(const Grid& grid, const EndlessCell& cell, int span);
/// Formats the size of a whole block, as in "4 × 4 cells".
std::string spanLabel(const Grid& grid, int span);

} // namespace farfield
