#pragma once

#include "farfield/analysis/heat_map.h"
#include "farfield/loading/chunk_source.h"
#include "farfield/scenario/scenario.h"
#include "farfield/simulation/work.h"

#include <iosfwd>

// Worst-case memory and safe speeds for one player anywhere in a world. The regions that load at the start and the
// keep-alives count, and other players do not.
namespace farfield {

/// In metres a second, for a player without a `top_speed`.
inline constexpr double usualTopSpeed = 30;

struct HeavyCell {
    int grouping = 0;
    EndlessCell cell;
    int lod = 1;
    Bytes bytes = 0;
    /// The shared assets that no other set at the place needs. `bytes` does not include them.
    Bytes assetBytes = 0;
    /// Above 1, this is a block, and `cell` is its lowest.
    int span = 1;
};

/// An asset at a place, together with the assets that are there only because it needs them.
struct HeavyAsset {
    /// An asset that objects or LODs name, with the number of those objects.
    struct Placed {
        std::string name;
        std::int64_t objects = 0;
    };
    struct Needed {
        std::string name;
        Bytes bytes = 0;
    };

    std::string name;
    /// All copies of it, and of what only it brings in. Without it the place would save at least this much.
    Bytes bytes = 0;
    /// One copy of the asset itself.
    Bytes ownBytes = 0;
    /// More than 1 only with `share_assets: false`.
    std::int64_t copies = 1;
    /// The objects at the place that need it, directly or through `needs`.
    std::int64_t objects = 0;
    /// The `assets` of a LOD or of an override need it, so it would stay without those objects.
    bool listedByLod = false;
    /// One of the cells that need it.
    int grouping = 0;
    EndlessCell cell;
    /// The number of other placed assets that need it, and the few of them that have the most objects.
    std::int64_t neededByCount = 0;
    std::vector<Placed> neededBy{};
    /// The number of assets that only it brings in, and the heaviest few of them.
    std::int64_t bringsCount = 0;
    std::vector<Needed> brings{};
    /// Above 1, `cell` is the lowest of a block that needs it.
    int span = 1;
};

struct HeavyPlace {
    /// An asset that at most this many objects need is rare.
    static constexpr std::int64_t fewObjects = 3;

    Vec3 position;
    /// The memory in use once everything that is asked for has loaded, not counting pools.
    Bytes bytes = 0;
    /// The heaviest few cells of the player's patterns.
    std::vector<HeavyCell> cells;
    /// The part of `bytes` that is assets, shared or not.
    Bytes assetBytes = 0;
    /// Up to ten each, the heaviest first. Within a list, no byte counts twice.
    std::vector<HeavyAsset> heaviestAssets{};
    std::vector<HeavyAsset> rareAssets{};
    /// Zero if the player needs this much at rest. Otherwise it takes a look-ahead or a cushion, at this velocity.
    Vec3 velocity{};
};

/// The most memory that a run through the worst places held, with loads in flight, old LODs and pools.
struct MemoryPeak {
    Bytes bytes = 0;
    Vec3 position;
    /// Its limit is the memory budget.
    Scenario scenario;
};

/// The upper bound where there is none.
inline constexpr double noMemoryBound = 9e18;

struct MemoryAnalysis {
    HeatMap map;
    /// Not every position was tried, so a worse one may exist: the player has `ranges`, a look-ahead or triggers, a
    /// grid is very large and varied, or the grids have no short common period.
    bool sampled = false;
    /// Up to ten places whose patterns share no cell, the worst first.
    std::vector<HeavyPlace> worst;
    /// The fraction of the grids' area or volume that is over the memory budget, from 0 to 1.
    double shareOverBudget = 0;
    /// No route at up to `walkingSpeed` uses more memory than this, on any storage.
    Bytes upperBound = 0;
    double walkingSpeed = 0;
    /// The same on the storage that was given, or a faster one.
    std::optional<Bytes> upperBoundOnStorage{};
    /// Only under a soft memory budget, and if it was asked for.
    std::optional<MemoryPeak> peak{};
};

/// A run, and the highest speed at which it is safe.
struct Crossing {
    Vec3 from;
    Vec3 to;
    /// The safe speed in metres a second, or 0 if even the slowest try fails.
    double speed = 0;
    /// Nothing failed, and `speed` is the highest that was tried.
    bool unbounded = false;
    /// This is the world's slowest crossing, and it was seen to fail 10 % faster and to pass 10 % slower.
    bool confirmed = false;
    /// The points between `from` and `to` at which it bends or reverses.
    std::vector<Vec3> turns{};
};

/// What makes a crossing fail: missing ground (`voidTime`), or missing or coarse ground (`coarseTime`).
enum class GroundDefect : std::uint8_t { voidTime, coarseTime };

struct SafeSpeeds {
    HeatMap map;
    /// The slowest crossing through each box of the map.
    std::vector<Crossing> crossings;
    std::size_t slowest = 0;
};

struct Arrival {
    Vec3 position;
    Time wait{0};
};

struct SpeedAnalysis {
    Storage storage;
    /// The safe speeds for each kind of ground defect; see `of`.
    std::array<SafeSpeeds, 2> without;
    /// The longest waits after a teleport from far away.
    Arrival longestGroundWait;
    Arrival longestFullWait;
    Time tick = Scenario().tick;

    const SafeSpeeds& of(GroundDefect defect) const { return without[static_cast<std::size_t>(defect)]; }
};

struct Analysis {
    std::string player;
    MemoryAnalysis memory;
    std::optional<SpeedAnalysis> speed;
    /// A sentence for each thing that the figures assume or leave out, such as switches and triggers.
    std::vector<std::string> notes{};
};

struct AnalysisRequest {
    std::string player;
    /// The storage to find safe speeds on. Pass nullopt to analyse only memory.
    std::optional<Storage> storage;
    /// The highest speed that the memory figures allow for, in metres a second. Pass nullopt for the
    /// player's `top_speed`, or 30 if it has none.
    std::optional<double> walkingSpeed{};
    /// The time between updates in the runs that find safe speeds.
    Time tick = Scenario().tick;
    /// Whether to run the engine for `MemoryAnalysis::peak`, on `storage` or else on a SATA SSD.
    bool findsPeak = true;
};

/// Whether the player has a blueprint, or a trigger can give it one.
bool streamsAnything(const World& world, const Player& player);

/// Analyses a world that has no errors. `sources` may be empty; they give the sizes on disk.
Result<Analysis> analyse(const World& world, const Sources& sources, const AnalysisRequest& request, Work& work);

/// Only `MemoryAnalysis::map`. The player must be one of the world's, and have a blueprint.
Result<HeatMap> memoryMap(const World& world, const Player& player, Work& work);
/// Only `MemoryAnalysis::upperBound`, which is much quicker than the map. The player must be one of the world's.
Result<Bytes> memoryUpperBound(const World& world, const Player& player, double walkingSpeed, Work& work,
                               const std::optional<Storage>& storage = {}, Time tick = Scenario().tick);

/// A scenario in which only this player makes the crossing, with a limit of zero on the given defect.
Scenario scenarioOf(const World& world, const std::string& player, const Storage& storage, const Crossing& crossing,
                    GroundDefect defect, Time tick = Scenario().tick);
/// A scenario in which only this player arrives at a position, or with a velocity passes through it. The memory budget
/// is the limit. Under a hard budget, nothing may be degraded.
Scenario scenarioOf(const World& world, const std::string& player, const Storage& storage, const Vec3& position,
                    const Vec3& velocity = {});

/// Formats a position, as in "[640, 0, 900]".
std::string formatValue(const Vec3& position);
/// Formats a crossing's safe speed, as in "340 m/s" or "over 9000 m/s".
std::string formatValue(const Crossing& crossing);
/// Formats an upper bound, which can be "none".
std::string formatBound(Bytes bound);
/// Formats a fraction from 0 to 1, as in "12.5 %".
std::string formatPercent(double share);
/// Names a cell or a block, as in "row 4, column 7" or "the block of span 8 at row 1, column 9".
std::string formatBlock(const EndlessCell& cell, int span);
/// Says for whom an asset is there, as in "for 1 object in row 4, column 7 of 'props'".
std::string formatUsers(const World& world, const HeavyAsset& asset);
/// A message that names the player, the place and the bytes, if the worst place or the peak is over the memory budget.
std::optional<std::string> budgetBreach(const World& world, const Analysis& analysis);
/// A message that names the player and the crossing, if its `top_speed` is above the safe speed without void time.
std::optional<std::string> speedBreach(const World& world, const Analysis& analysis);

/// Writes the `farfield-analysis/1` format.
void writeJson(const World& world, const Analysis& analysis, std::ostream& out);
void writeText(const World& world, const Analysis& analysis, std::ostream& out);

} // namespace farfield
