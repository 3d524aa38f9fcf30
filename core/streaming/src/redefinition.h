#pragma once

#include "farfield/world/world_match.h"
#include "stage.h"

namespace farfield::detail {

/// Compares two stages: what became of each named thing, and which sets are still right.
class Redefinition {
public:
    /// `reloaded` is a grouping whose content has changed though its definition has not.
    Redefinition(Stage& from, Stage& to, WorldMatch match, const std::vector<int>& reloaded);

    Stage& before;
    Stage& after;

    // From a place in the old world to one in the new. Things match by name, and what is left matches in order, where
    // both have the same number left: that is a rename.
    std::optional<int> grouping(int old) const { return match_.groupings[old]; }
    std::optional<int> blueprint(int old) const { return match_.blueprints[old]; }
    std::optional<int> region(int old) const { return match_.regions[old]; }

    /// Whether a set loaded for a grid cell and LOD of the old grouping is what the new one would load.
    bool sameContent(int oldGrouping, int lod, const GridCell& cell) const;
    /// Whether the cell has content, and the bounds that it had.
    bool samePlace(int oldGrouping, const EndlessCell& cell) const;

private:
    WorldMatch match_;
    std::vector<bool> sameSource_;
};

} // namespace farfield::detail
