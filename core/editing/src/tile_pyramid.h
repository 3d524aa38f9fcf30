#pragma once

#include <cstdint>
#include <map>
#include <vector>

namespace farfield {

/// For each number that a LOD has in the files' names, how many tiles it has along each axis.
using TileCounts = std::map<int, std::vector<std::int64_t>>;

struct TilePyramid {
    /// The span of each LOD, the finest first. Empty if the tiles are no pyramid.
    std::vector<int> spans;
    /// The highest number is the finest LOD, as with the zoom levels of a map.
    bool finestLast = false;
};

/// Recognises LODs whose rows and columns are a half, a quarter and so on of the finest one's.
TilePyramid findPyramid(const TileCounts& counts);

} // namespace farfield
