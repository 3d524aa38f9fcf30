#pragma once

#include "farfield/world/user_check.h"

namespace farfield {

/// Checks each switch's values, and each grouping's `when`.
void checkSwitches(const World& world, ProblemList& problems);
/// Checks each grouping's `after`.
void checkOrder(const World& world, UserCheck& users, ProblemList& problems);
void checkTriggers(const World& world, UserCheck& users, ProblemList& problems);
/// Checks the budget, and what each profile makes of it and of the patterns. `grids` is as for `UserCheck`.
void checkPlatforms(const World& world, const std::vector<std::optional<Grid>>& grids, ProblemList& problems);

} // namespace farfield
