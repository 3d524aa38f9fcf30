#pragma once

#include "analysis_input.h"

namespace farfield {

/// The sets that are in memory in one grouping, for each box of a map.
struct AssetPattern {
    const GroupingInput* grouping = nullptr;
    /// For each interval of the map along x, y and z: the coordinate at which the player stands. They never fall.
    std::array<std::vector<double>, 3> coordinates{};
    /// The sets, as offsets from the player's cell, at LODs of its blueprint. They may overlap, unless `isExact`.
    std::vector<LodBlock> offsets{};
    /// This is the player's own pattern, which replaces the worse LODs of permanent cells. Otherwise it is a window
    /// for a bound, whose key cell stays inside the grid.
    bool isExact = false;
    /// For a grouping of objects: also count what the sets themselves add to the permanent cells.
    bool withOwnBytes = false;
    /// A window takes in all of each block of this span that it touches.
    int span = 1;

    int spanFor(int lod) const { return std::max(span, grouping->span(lod)); }
};

/// Adds to each box of a map the bytes of the shared assets that are `held` or that the patterns need, once each. An
/// exact pattern with spans always adds its sets' own bytes too.
Status addAssetBytes(HeatMap& map, const std::vector<AssetPattern>& patterns, const SharedAssets& assets,
                     const SharedAssets::Counts& held, Work& work);

} // namespace farfield
