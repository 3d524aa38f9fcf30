#pragma once

#include "farfield/editing/properties.h"

namespace farfield {

/// The part of `applyRules` for budgets, profiles, switches, triggers, order and facing.
void applyControlRules(Design& design, const Item& item, std::vector<Property>& properties);

} // namespace farfield
