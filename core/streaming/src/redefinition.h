#pragma once

#include "farfield/world/world_match.h"
#include "world_state.h"

namespace farfield::detail {

/// Compares the states before and after a changed definition: what became of each named thing, and which sets are
/// still valid.
class Redefinition {
public:
    /// `reloaded` lists the old groupings whose content has changed, whatever their definitions say.
    Redefinition(WorldState& from, WorldState& to, WorldMatch match, const std::vector<int>& reloaded);

    WorldState& before;
    WorldState& after;

    // From an index in the old world to the one in the new, or nullopt if the item is gone.
    std::optional<int> grouping(int old) const { return match_.groupings[old]; }
    std::optional<int> blueprint(int old) const { return match_.blueprints[old]; }
    std::optional<int> region(int old) const { return match_.regions[old]; }
    /// Each old asset's new index, or `removedAsset` if it is gone or must be loaded again.
    const std::vector<int>& assets() const { return assets_; }

    /// Whether a set loaded for a grid cell and LOD of the old grouping is what the new one would load.
    bool sameContent(int oldGrouping, int lod, const GridCell& cell) const;
    /// The new grouping's tier of a span, if it has one.
    std::optional<int> tier(int oldGrouping, int span) const;
    /// Whether the cell's block of a span still exists, has content, and has the same bounds.
    bool sameBounds(int oldGrouping, const EndlessCell& cell, int span) const;

private:
    bool sameAssets(const SetCatalog& from, const SetCatalog& to, int lod, const GridCell& cell) const;

    WorldMatch match_;
    std::vector<bool> sameSource_;
    std::vector<int> assets_;
};

} // namespace farfield::detail
