#pragma once

#include "farfield/analysis/heat_map.h"
#include "farfield/loading/chunk_source.h"
#include "farfield/scenario/scenario.h"
#include "farfield/simulation/work.h"

#include <iosfwd>

// What one player meets anywhere in a world, with the starting regions and the keep-alives but no other player.
namespace farfield {

struct HeavyCell {
    int grouping = 0;
    EndlessCell cell;
    int lod = 1;
    Bytes bytes = 0;
};

struct HeavyPlace {
    Vec3 position;
    /// Once all has loaded, with empty pools.
    Bytes bytes = 0;
    /// The few of the player's own that weigh most.
    std::vector<HeavyCell> cells;
};

struct MemoryAnalysis {
    HeatMap map;
    /// A worse place may lie elsewhere than those that were tried: a blueprint has `ranges`, or grids drift apart.
    bool sampled = false;
    /// The worst first, and up to nine more whose patterns share no cell.
    std::vector<HeavyPlace> worst;
    /// Of the area or volume inside the grids, from 0 to 1.
    double shareOverBudget = 0;
    /// No walk at up to `walkingSpeed` takes more, on any storage.
    Bytes upperBound = 0;
    double walkingSpeed = 0;
};

/// A straight run, and the highest speed at which it is safe.
struct Crossing {
    Vec3 from;
    Vec3 to;
    /// 0 if it fails even at a crawl.
    double speed = 0;
    /// Nothing failed, and `speed` is the highest that was tried.
    bool unbounded = false;
    /// It is the world's slowest, and was seen to fail 10 % faster and to pass 10 % slower.
    bool confirmed = false;
};

/// What a crossing must be free of. Coarse ground includes none at all.
enum class Flaw : std::uint8_t { voidTime, coarseTime };

struct SafeSpeeds {
    HeatMap map;
    /// The slowest through each place of the map.
    std::vector<Crossing> crossings;
    std::size_t slowest = 0;
};

struct Arrival {
    Vec3 position;
    Time wait{0};
};

struct SpeedAnalysis {
    Storage storage;
    /// By Flaw.
    std::array<SafeSpeeds, 2> without;
    /// After a teleport from far away.
    Arrival longestGroundWait;
    Arrival longestFullWait;

    const SafeSpeeds& of(Flaw flaw) const { return without[static_cast<std::size_t>(flaw)]; }
};

struct Analysis {
    std::string player;
    MemoryAnalysis memory;
    std::optional<SpeedAnalysis> speed;
};

struct AnalysisRequest {
    std::string player;
    /// Without it, only memory is analysed.
    std::optional<Storage> storage;
    /// For the upper bound, in metres a second.
    double walkingSpeed = 30;
};

/// The world must have no errors. The sources, if there are any, give the stored sizes.
Result<Analysis> analyse(const World& world, const Sources& sources, const AnalysisRequest& request, Work& work);

/// The player alone makes the crossing, with a limit that the flaw breaks.
Scenario scenarioOf(const World& world, const std::string& player, const Storage& storage, const Crossing& crossing,
                    Flaw flaw);
/// The player alone arrives at a position, with the memory budget as the limit.
Scenario scenarioOf(const World& world, const std::string& player, const Storage& storage, const Vec3& position);

/// "[640, 0, 900]"
std::string spell(const Vec3& position);
/// "340 m/s", or "over 9000 m/s".
std::string spell(const Crossing& crossing);
/// "12.5 %"
std::string spellShare(double share);
/// Who needs how much where, if that is over the world's budget.
std::optional<std::string> budgetBreach(const World& world, const Analysis& analysis);

/// `farfield-analysis/1`.
void writeJson(const World& world, const Analysis& analysis, std::ostream& out);
void writeText(const World& world, const Analysis& analysis, std::ostream& out);

} // namespace farfield
