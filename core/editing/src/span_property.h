#pragma once

#include "farfield/editing/properties.h"

namespace farfield {

/// Turns a LOD's `span` into a choice of the allowed values, each with the size of its block, as in "4 (256 m)".
void offerSpans(Property& property, const World& world, Grouping& grouping, int lod);

} // namespace farfield
