#pragma once

#include "flat_batch.h"
#include "shown_ground.h"

namespace farfield {

/// The grid's lines around a cell, fading with distance: the world that is not loaded. The ends of an axis, and the
/// seams where an endless one repeats, are brighter.
void addGridLines(const ShownGround& ground, const EndlessCell& focus, FlatBatch& lines);

/// The corners of a cell's outline in the backdrop, in order around it.
std::array<Vec3, 4> footprint(const ShownGround& ground, const EndlessCell& cell);

} // namespace farfield
