#pragma once

#include "farfield/editing/properties.h"

namespace farfield {

/// Fits an item's plain properties to its state: drops those that mean nothing now, offers names as choices, and makes
/// a change of kind bring what the new kind needs.
void applyRules(Design& design, const Item& item, std::vector<Property>& properties);

} // namespace farfield
