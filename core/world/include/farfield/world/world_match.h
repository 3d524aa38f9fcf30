#pragma once

#include "farfield/world/grid.h"
#include "farfield/world/renames.h"
#include "farfield/world/result.h"

// How two versions of a world relate. The engine, the streamer and the editor all use these rules.
namespace farfield {

/// For each index in a list of the old world, the item's index in the new one, or nullopt if it was removed.
using IndexMatch = std::vector<std::optional<int>>;

struct WorldMatch {
    IndexMatch groupings;
    IndexMatch blueprints;
    IndexMatch regions;
};

/// Applies the renames, and matches the rest by name. Fails if a rename's names are unknown or are used twice.
Result<WorldMatch> matchWorlds(const World& before, const World& after, const Renames& renames);

/// Where a list keeps its length, pairs the names that went with the names that came, in order.
Renames guessRenames(const World& before, const World& after);

/// Whether two groupings read the same data. Paths are compared as written, so they must start from the same folder.
/// For objects it is true in any case: compare each cell's `GroupingObjects::hash`.
bool sameSource(const Grouping& a, const Grid& gridA, const Grouping& b, const Grid& gridB);
/// For groupings with the same source: whether it gives the same chunks for this LOD, which both must have.
bool sameLodContent(const Grouping& a, const Grouping& b, int lod);
/// Whether a built-in source that was opened for `a` loads exactly what one opened for `b` would, for every cell.
bool canReuseSource(const World& worldA, const Grouping& a, const World& worldB, const Grouping& b);

} // namespace farfield
