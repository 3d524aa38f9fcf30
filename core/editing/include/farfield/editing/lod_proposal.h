#pragma once

#include "farfield/world/grid.h"
#include "farfield/world/result.h"

// Proposes the LODs that let a player see a given distance. The importers and new worlds all get theirs from here.
namespace farfield {

/// The quads along the side of a proposed terrain set.
inline constexpr int proposedResolution = 32;

/// The longest sides of a grouping's objects, in metres.
struct ObjectSizes {
    double smallest = 0;
    double median = 0;
    double largest = 0;
    /// Objects of at least this size are kept out to the view distance, however small they look there.
    double alwaysSeen = 0;
    /// Whether any of their assets has a `simpler` one.
    bool hasSimpler = false;
};

struct LodRequest {
    /// In metres. Without it, the distance suits the grid, or the objects.
    std::optional<double> viewDistance{};
    /// Those of a terrain's LODs, in place of the proposed ones. They also fix the number of LODs.
    std::vector<int> resolutions{};
    /// For a grouping of objects.
    std::optional<ObjectSizes> objects{};
};

struct LodProposal {
    std::vector<LodGroup> lods;
    /// It has a range for each LOD, and no name.
    Blueprint blueprint;
    /// A bound on what one player's sets take anywhere, while each is being swapped for another. It leaves out objects
    /// and assets, and pools, which give way to a budget.
    Bytes memory = 0;
};

/// Each LOD reaches twice as far as the one before, with blocks twice as wide, so that all look about as fine from the
/// player. If the grouping has LODs, the first gives LOD 1 its `bytes`, and the last gives the others theirs. The
/// grouping's grid must be valid.
Result<LodProposal> proposeLods(const World& world, const Grouping& grouping, const LodRequest& request);

/// The span that suits a LOD which reaches `range` metres, and follows one whose span is `before`.
int spanForRange(double range, int before, const Grouping& grouping, const Grid& grid);

/// A quarter more than is needed, rounded up to 64, 96, 128, 192... MiB.
Bytes budgetFor(Bytes needed);

/// `40km`, `2500 m`, `800`: metres, or any unit of length that a table may have.
Result<double> parseViewDistance(std::string_view text);
/// "640 m", "2.54 km".
std::string distanceText(double metres);
/// How far a blueprint asks for a LOD, in metres. `nullopt` if it skips the LOD.
std::optional<double> reachOf(const Blueprint& blueprint, const Grid& grid, int lod);
/// The furthest of those.
double viewDistanceOf(const Blueprint& blueprint, const Grid& grid);

} // namespace farfield
