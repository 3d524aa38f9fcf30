#pragma once

#include "farfield/editing/design.h"
#include "farfield/world/result.h"

// Edits to a switch's values. Its `start`, the groupings' `when` and the scenarios' steps follow.
namespace farfield {

/// Whether a grouping's `when` holds while every switch has its start value. The world must have no errors.
bool isOnAtStart(const World& world, const Grouping& grouping);

/// The first value that the switch does not start with, or else the one that it does. Empty if it has none.
std::string otherValue(const Switch& item);

/// Adds a value with a name that the switch does not have yet.
void addValue(Switch& edited);
Status renameValue(Design& design, int switchIndex, int valueIndex, const std::string& name);
/// Refuses to remove the last value, or the only one for which a grouping is on.
Status removeValue(Design& design, int switchIndex, int valueIndex);

} // namespace farfield
