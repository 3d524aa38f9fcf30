#pragma once

#include "farfield/world/grid.h"

// The cell that a `rings` or `cells` pattern is centred on. It lags behind the player by the cushion.
namespace farfield::detail {

/// The key cell for a player who is now at `position`, in `cell`.
EndlessCell followKey(const Grid& grid, EndlessCell key, const EndlessCell& cell, const Vec3& position, double cushion);

/// The key cells that a player would have on the straight line from `from` to `to`, starting with `key`.
void traceKeys(const Grid& grid, EndlessCell key, const Vec3& from, const Vec3& to, double cushion, std::size_t maxKeys,
               std::vector<EndlessCell>& keys);

} // namespace farfield::detail
