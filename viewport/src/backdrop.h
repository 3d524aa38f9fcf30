#pragma once

#include "farfield/world/grid.h"
#include "flat_batch.h"

namespace farfield {

/// The grid's lines around a cell, fading with distance: the world that is not loaded. The ends of an axis, and the
/// seams where an endless one repeats, are brighter. Unless the grid stands upright, they lie at `height`.
void addGridLines(const Grid& grid, const EndlessCell& focus, double height, FlatBatch& lines);

} // namespace farfield
