#pragma once

#include "farfield/world/definition.h"
#include "farfield/world/result.h"

namespace farfield {

/// Multiplies a blueprint's ranges, and its rings, which are rounded up. Its `cells` stay.
Blueprint scaled(Blueprint blueprint, double scale);

/// The world as it is on one platform: with the profile's budget and range scale applied, and without profiles. Fails
/// if there is no such profile.
Result<World> withProfile(World world, std::string_view name);

} // namespace farfield
