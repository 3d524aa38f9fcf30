#pragma once

#include "farfield/world/grid.h"
#include "farfield/world/result.h"

// Keeps a grouping's spans within their rules while it is designed and edited.
namespace farfield {

/// The largest span that divides the count of each endless axis.
int largestAllowedSpan(const Grid& grid);
/// The power of two nearest to `wanted` that may follow a LOD whose span is `before`.
int nearestSpan(double wanted, int before, const Grid& grid);
/// The spans that a LOD could have while all others keep theirs. LODs count from 1.
std::vector<int> allowedSpans(const World& world, const Grouping& grouping, int lod);

/// The span of each LOD.
std::vector<int> spansOf(const Grouping& grouping);
/// "1, 2, 8".
std::string spansText(const Grouping& grouping);
/// Gives each LOD its span from the list, or the nearest that may follow the one before.
void assignSpans(std::vector<LodGroup>& lods, const std::vector<int>& spans);

/// Fails, and says what would do, if an endless axis of the grouping cannot have this many cells.
Status checkEndlessCount(const Grouping& grouping, int dimension, std::int64_t count);
/// The same for all endless axes as they are.
Status checkEndlessCounts(const World& world);

/// The width of a grid's cells in metres: the mean along its rows or its columns, whichever is larger.
double usualCellWidth(const Grid& grid);

} // namespace farfield
