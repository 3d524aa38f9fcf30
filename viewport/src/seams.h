#pragma once

#include "flat_batch.h"
#include "shown_ground.h"

namespace farfield {

/// Closes the gaps between terrain cells whose edges differ, and walls in the edges that have no neighbour.
void addSeams(const ShownGround& ground, FlatBatch& triangles);

} // namespace farfield
