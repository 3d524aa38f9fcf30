// An upper bound on memory for any route. Memory is the shown and ready sets, plus running loads, plus pools. Each is
// bounded separately for each grouping, which also covers key cells that a cushion keeps out of step. Shared assets
// come on top. With spans, sets of all the spans can be in memory in one place, so each span counts on its own.
//
// No storage is fast enough to rule out old LODs. A player that crosses a boundary to and fro in each update fills the
// load slots with near cells, and the sets behind it are then never replaced.
#include "memory_bound.h"

#include "asset_bound.h"
#include "bound_windows.h"
#include "bound_world.h"
#include "farfield/world/limits.h"

#include <set>

namespace farfield {
namespace {

void keepTwoHeaviest(std::array<Bytes, 2>& top, Bytes bytes) {
    top = {std::max(top[0], bytes), std::max(top[1], std::min(top[0], bytes))};
}

/// The most blocks that a window of cells can touch, as a window of blocks. Both have the offset 0 in them.
CellBlock windowOfBlocks(const CellBlock& cells, int span) {
    CellBlock blocks = cells;
    for (int dimension = 0; span > 1 && dimension < 3; ++dimension) {
        blocks.min[dimension] = 0;
        blocks.max[dimension] = (cells.max[dimension] - cells.min[dimension] + span - 1) / span;
    }
    return blocks;
}

/// Each set counts up to this many bytes.
constexpr Bytes noCap = UINT64_MAX;

class GroupingBound {
public:
    GroupingBound(const AnalysisInput& input, const GroupingInput& grouping, const BoundRequest& request, Work& work)
        : world_(input.world),
          grouping_(grouping),
          grid_(grouping.grid),
          speed_(request.topSpeed),
          work_(work),
          windows_(grouping, request),
          reach_(windows_.ofClaims()),
          fixedBlocks_(grouping.painted.once) {
        for (const KeepAlive& keepAlive : world_.keepAlives) {
            if (const CellBlock block = grid_.touchedBy(keepAlive.keepBox());
                keepAlive.grouping == grouping.definition.name && !block.empty()) {
                fixedBlocks_.push_back(block);
            }
        }
        readySetsCanWait_ = canReadySetsWait();
    }

    /// The shown and ready sets. `besidePools` leaves out the LODs that `inPools` counts whole.
    double inCells(Bytes cap, bool besidePools) {
        if (grouping_.blocks != nullptr) {
            return inBlocks(cap);
        }
        std::vector<int> lods = grouping_.lods;
        std::erase_if(lods, [&](int lod) { return besidePools && canJoinPool(lod); });
        double total = inClaims(lods, cap);
        const auto anyAsked = [this](const EndlessCell& cell) { return heaviestOf(grouping_.lods, cell, noCap); };
        for (const auto& [cell, lod] : grouping_.permanent) {
            total += static_cast<double>(grouping_.weights.bytesOf(lod, cell) +
                                         (grouping_.canImprove(lod) ? anyAsked(cell) : 0));
        }
        grouping_.forEachKeptCell(world_, [&](const EndlessCell& cell, double count, int heldLod) {
            total += heldLod == 0 ? count * static_cast<double>(anyAsked(cell)) : 0;
        });
        return total;
    }

    /// What the sets that can be shown or loading weigh above the cap, each once.
    double aboveCap(Bytes cap) {
        std::optional<CellBlock> near = windows_.ofLoads();
        if (!near) {
            SetList all;
            addLoads(all);
            return all.sumAbove(static_cast<double>(cap));
        }
        for (int dimension = 0; dimension < grid_.dimensions(); ++dimension) {
            near->max[dimension] += std::int64_t{2} * (grouping_.askedSpan() - 1); // the rest of a block that is split
        }
        double total = 0;
        for (const int lod : grouping_.lods) {
            const auto above = [&](const EndlessCell& cell) { return std::max(bytesOfBlock(lod, cell), cap) - cap; };
            total += grouping_.weights.largestSet(lod) > cap ? maxWindowSum(*near, grouping_.span(lod), above) : 0;
        }
        return total;
    }

    /// `withClaims` widens each distance pool to the claimed cells, and so counts the shown sets of its LOD too.
    double inPools(bool withClaims) {
        double total = 0;
        for (const int lod : releasedLods()) {
            const PoolDefinition& pool = grouping_.definition.lods[lod - 1].pool;
            if (!grouping_.canPool(lod)) {
                continue;
            }
            SetList sets;
            sets.add(grouping_, lod, maxCopiesOfASet());
            const double byCapacity = sets.heaviest(pool.capacity ? static_cast<double>(*pool.capacity) : INFINITY);
            const auto weigh = [&](const EndlessCell& cell) { return bytesOfBlock(lod, cell); };
            total +=
                withClaims && canJoinPool(lod) ? maxWindowSum(keptOrClaimed(pool), 1, weigh)
                : pool.kind == PoolKind::lru
                    ? byCapacity
                    : std::min(byCapacity, maxCopiesOfASet() * maxWindowSum(keptBy(pool), grouping_.span(lod), weigh));
        }
        return total;
    }

    bool hasPoolToJoin() const {
        return std::ranges::any_of(grouping_.lods, [this](int lod) { return canJoinPool(lod); });
    }

    /// The sets that can be loading.
    void addLoads(SetList& sets) const {
        for (const int lod : releasedLods()) {
            sets.add(grouping_, lod, grid_.repeats() ? INFINITY : 1);
        }
    }

    /// The heaviest set that is not painted or placed.
    Bytes largestUsualSet() const {
        Bytes largest = 0;
        for (const int lod : grouping_.lods) {
            largest = std::max(largest, usualBytes(grouping_.definition, grouping_.definition.lods[lod - 1]));
        }
        return largest;
    }

    std::optional<Error> error;

private:
    /// A LOD that is no longer wanted stays until its replacement arrives. So any claimed cell may hold the heaviest
    /// LOD, as far as the better LODs' own windows allow: each adds what it weighs more than the worse ones.
    double inClaims(std::span<const int> lods, Bytes cap) {
        const auto inWindow = [&](const CellBlock& window, std::span<const int> with, std::span<const int> without) {
            const auto added = [&](const EndlessCell& cell) {
                return heaviestOf(with, cell, cap) - heaviestOf(without, cell, cap);
            };
            const double asSquare = maxWindowSum(window, 1, added);
            const double cells = windows_.mostClaims();
            if (cells >= window.cellCount() || grid_.objects() != nullptr) {
                return asSquare;
            }
            const Bytes usual = heaviestOf(with, std::nullopt, cap) - heaviestOf(without, std::nullopt, cap);
            const auto extra = [&](const EndlessCell& cell) { return std::max(added(cell), usual) - usual; };
            return std::min(asSquare, cells * static_cast<double>(usual) + maxWindowSum(window, 1, extra));
        };
        if (lods.empty()) {
            return 0;
        }
        const double inOne = inWindow(reach_, lods, {});
        if (windows_.ofLod(lods.front()) == reach_) {
            return inOne;
        }
        double inEach = 0;
        for (std::size_t first = 0, end = 1; end <= lods.size(); ++end) {
            if (const CellBlock window = windows_.ofLod(lods[first]);
                end == lods.size() || windows_.ofLod(lods[end]) != window) {
                inEach += inWindow(window, lods.subspan(first), lods.subspan(end));
                first = end;
            }
        }
        return std::min(inOne, inEach);
    }

    /// A marked set stays until the next sweep, and the player walks on meanwhile.
    CellBlock keptBy(const PoolDefinition& pool) const {
        CellBlock kept{{0, 0, 0}, {0, 0, 0}};
        for (int dimension = 0; dimension < grid_.dimensions(); ++dimension) {
            const std::int64_t across = 2 * std::int64_t{pool.distance.value_or(0)} +
                                        grouping_.edgesIn(dimension, speed_ * toSeconds(pool.interval));
            kept.max[dimension] = std::min(across, grid_.axis(dimension).count() - 1);
        }
        return kept;
    }

    bool canJoinPool(int lod) const {
        const PoolDefinition& pool = grouping_.definition.lods[lod - 1].pool;
        // A grouping that is going off keeps its sets where they were.
        return pool.kind == PoolKind::distance && grouping_.canPool(lod) && !pool.capacity && maxCopiesOfASet() == 1 &&
               grouping_.blocks == nullptr && grouping_.definition.when.empty() &&
               std::ranges::count(grouping_.lods, lod) > 0;
    }

    /// The pool's window, with room on each side for the claims that reach beyond its distance.
    CellBlock keptOrClaimed(const PoolDefinition& pool) const {
        const Blueprint& blueprint = *grouping_.blueprint;
        const double offKey =
            speed_ * toSeconds(blueprint.lookAhead) + (blueprint.ranges.empty() ? blueprint.cushion : 0);
        CellBlock window = keptBy(pool);
        for (int dimension = 0; dimension < grid_.dimensions(); ++dimension) {
            const std::int64_t reach = std::max(grouping_.reach.max[dimension], -grouping_.reach.min[dimension]) +
                                       grouping_.edgesIn(dimension, offKey);
            window.max[dimension] += 2 * std::max<std::int64_t>(reach - pool.distance.value_or(0), 0);
        }
        return window;
    }

    Bytes bytesOfBlock(int lod, const EndlessCell& cell) const {
        const int span = grouping_.span(lod);
        return span == 1 || grid_.hasContentIn(grid_.blockAt(cell, span)) ? grouping_.weights.bytesOf(lod, cell) : 0;
    }

    /// Fine sets stay until the coarse set that replaces them has loaded, and a coarse one until all of its replacing
    /// sets have. So each block of each span may hold a set, all over the largest blocks that the pattern touches.
    double inBlocks(Bytes cap) {
        const int span = grouping_.askedSpan();
        const int worstLod = grouping_.asked.empty() ? 0 : std::ranges::max(grouping_.asked, {}, &LodBlock::lod).lod;
        double total = maxWindowSum(reach_, span, [&](const EndlessCell& cell) {
            return static_cast<Bytes>(std::min(mostIn({grid_.blockAt(cell, span), worstLod}, cap), 9e18));
        });
        // The sums of a window wrap around, far beyond any real memory.
        const CellBlock window = windowOfBlocks(reach_.within(grouping_.reachableOffsets(grid_.all())), span);
        if (window.cellCount() * std::pow(span, grid_.dimensions()) * 4 * largestLoad() > 1.8e19) {
            total = 9e18;
        }
        for (const LodBlock& box : grouping_.keptBoxes(world_)) {
            total += mostIn(box);
        }
        if (!grid_.repeats() && !grouping_.permanent.empty()) {
            total = std::min(total, mostIn({grid_.all(), limits::lods}));
        }
        for (const auto& [cell, lod] : grouping_.permanent) {
            total += static_cast<double>(grouping_.blocks->bytesOf(lod, cell));
        }
        return total;
    }

    /// What the blocks of all spans can hold in a box, at its LOD and better ones. A block that waits for a swap can
    /// have two LODs.
    double mostIn(const LodBlock& box, Bytes cap = noCap) const {
        double total = 0;
        for (const BlockSets::Level& level : grouping_.blocks->levels()) {
            const auto add = [&](const EndlessCell& cell, double count) {
                std::array<Bytes, 2> top{};
                for (const int lod : grouping_.lods) {
                    if (lod >= level.firstLod && lod <= std::min(level.lastLod, box.lod)) {
                        keepTwoHeaviest(top, std::min(grouping_.blocks->bytesOf(lod, cell), cap));
                    }
                }
                total += count * static_cast<double>(top[0] + top[1]);
            };
            if (level.firstLod <= box.lod) {
                grouping_.blocks->forEachAlike(level, box.cells, add);
            }
        }
        return total;
    }

    /// The LODs whose sets can be released: the blueprint's, and those of permanent cells that it can replace.
    std::vector<int> releasedLods() const {
        std::vector<int> lods = grouping_.lods;
        for (const auto& [cell, lod] : grouping_.permanent) {
            if (grouping_.canImprove(lod) && std::ranges::count(lods, lod) == 0) {
                lods.push_back(lod);
            }
        }
        return lods;
    }

    double largestLoad() const {
        Bytes largest = 0;
        for (const int lod : releasedLods()) {
            largest = std::max(largest, grouping_.weights.largestSet(lod));
        }
        return static_cast<double>(largest);
    }

    /// Of a cell, or of one that is not painted. A second LOD may wait ready beside the one that is shown.
    Bytes heaviestOf(std::span<const int> lods, const std::optional<EndlessCell>& cell, Bytes cap) const {
        std::array<Bytes, 2> top{};
        for (const int lod : lods) {
            keepTwoHeaviest(top, std::min(cell ? grouping_.weights.bytesOf(lod, *cell)
                                               : usualBytes(grouping_.definition, grouping_.definition.lods[lod - 1]),
                                          cap));
        }
        return top[0] + (readySetsCanWait_ ? top[1] : 0);
    }

    /// They do under a limit for each update, and an order among groupings. One that a repeat takes from the pool just
    /// after a swap waits for the next update.
    bool canReadySetsWait() const {
        const auto canPool = [this](int lod) { return grouping_.canPool(lod); };
        return world_.budget.attaches || world_.budget.frameTime || !grouping_.definition.after.empty() ||
               !grouping_.definition.when.empty() ||
               (maxCopiesOfASet() > 1 && std::ranges::any_of(releasedLods(), canPool));
    }

    /// The most copies of one grid cell's set. One is loaded only if the pool has none, so this is the most that are
    /// ever in use at once.
    double maxCopiesOfASet() const {
        const double rounding = grouping_.blocks != nullptr ? 2.0 * (grouping_.blocks->largestSpan() - 1) : 0;
        const auto repeatsIn = [&](const CellBlock& block) {
            double repeats = 1;
            for (int dimension = 0; dimension < 3; ++dimension) {
                const Axis& axis = grid_.axis(dimension);
                repeats *= axis.endless()
                               ? std::ceil((block.extent(dimension) + rounding) / static_cast<double>(axis.count()))
                               : 1;
            }
            return repeats;
        };
        const std::optional<CellBlock> withLoads = windows_.ofLoads();
        double sets = std::min(repeatsIn(reach_) + world_.budget.loads, withLoads ? repeatsIn(*withLoads) : INFINITY);
        for (const CellBlock& block : fixedBlocks_) {
            sets += repeatsIn(block);
        }
        return grid_.repeats() ? sets : 1;
    }

    /// The largest sum in a window. One that overhangs the grid holds no more than one inside it, so only keys in the
    /// grid are tried. With a span, `weigh` gets the lowest cell of each block that it touches, with content or not.
    double maxWindowSum(CellBlock window, int span, const std::function<Bytes(const EndlessCell&)>& weigh) {
        window = windowOfBlocks(window.within(grouping_.reachableOffsets(grid_.all())), span);
        WindowSums::PaintedBoxes painted{grouping_.painted.inEveryRepeat};
        for (CellBlock& box : painted.inEveryRepeat) {
            box = {blockOf(box.min, span), blockOf(box.max, span)};
        }
        const Grid grid = span == 1 ? grid_ : gridOfBlocks(span);
        // A vast window over many repeats counts as whole ones, which all weigh the same.
        const bool isVast = window.cellCount() > limits::cellsPerPattern;
        double repeats = 1;
        for (int dimension = 0; isVast && dimension < 3; ++dimension) {
            const Axis& axis = grid.axis(dimension);
            if (const double periods = window.extent(dimension) / static_cast<double>(axis.count());
                axis.endless() && periods > 8) {
                repeats *= std::ceil(periods);
                window.min[dimension] = 0;
                window.max[dimension] = axis.count() - 1;
            }
        }
        const Result<WindowSums> sums = WindowSums::of(
            grid, grid.all(), window, painted, 1,
            [&](int, const EndlessCell& block) { return weigh(firstCellOf(block, span)); }, work_);
        if (!sums) {
            error = sums.error();
            return 0;
        }
        Bytes most = 0;
        for (WindowSums::Key key{}; key[2] < sums->distinctKeys(2).size(); ++key[2]) {
            for (key[0] = 0; key[0] < sums->distinctKeys(0).size(); ++key[0]) {
                for (key[1] = 0; key[1] < sums->distinctKeys(1).size(); ++key[1]) {
                    most = std::max(most, sums->sum(0, key, window));
                }
            }
        }
        return repeats * static_cast<double>(most);
    }

    /// A grid with a cell for each block. Only its counts and its endless axes mean anything.
    Grid gridOfBlocks(int span) const {
        const BlockGrid blocks(grid_, span);
        return {world_, GridDefinition{.axes = grid_.axes(),
                                       .rows = {blocks.axis(0).count()},
                                       .columns = {blocks.axis(1).count()},
                                       .layers = AxisSizes{blocks.axis(2).count()},
                                       .endless = grouping_.definition.grid.endless}};
    }

    const World& world_;
    const GroupingInput& grouping_;
    const Grid& grid_;
    double speed_;
    Work& work_;
    BoundWindows windows_;
    CellBlock reach_;
    /// The keep-alives' blocks, and the blocks of the permanent cells.
    std::vector<CellBlock> fixedBlocks_;
    bool readySetsCanWait_ = false;
};

/// The shown, ready and loading sets. A heavy set is either shown or loading, so it is often tighter to count what any
/// set weighs above a cap once, and each load as the cap.
double inCellsAndLoads(std::vector<GroupingBound>& groupings, const World& world, bool besidePools) {
    SetList loads;
    Bytes usual = 0;
    double total = 0;
    for (GroupingBound& grouping : groupings) {
        grouping.addLoads(loads);
        usual = std::max(usual, grouping.largestUsualSet());
        total += grouping.inCells(noCap, besidePools);
    }
    total += loads.heaviest(world.budget.loads);
    for (const Bytes cap : std::set<Bytes>{0, usual}) {
        double capped = world.budget.loads * static_cast<double>(cap);
        for (GroupingBound& grouping : groupings) {
            capped += grouping.aboveCap(cap);
        }
        for (GroupingBound& grouping : groupings) {
            capped += capped < total ? grouping.inCells(cap, besidePools) : 0;
        }
        total = std::min(total, capped);
    }
    return total;
}

/// Every set and asset that the world has.
double everything(const AnalysisInput& input) {
    SetList sets;
    for (const GroupingInput& grouping : input.groupings) {
        for (int lod = 1; lod <= std::ssize(grouping.definition.lods); ++lod) {
            sets.add(grouping, lod, grouping.grid.repeats() ? INFINITY : 1);
        }
    }
    double bytes = sets.heaviest(INFINITY);
    const std::shared_ptr<const AssetCatalog> assets = assetsOf(input.world);
    for (int asset = 0; asset < assets->size(); ++asset) {
        bytes += static_cast<double>(assets->bytes(asset));
    }
    return bytes;
}

Result<double> boundWithoutTriggers(const AnalysisInput& input, double extra, const BoundRequest& request, Work& work) {
    std::vector<GroupingBound> groupings;
    groupings.reserve(input.groupings.size());
    for (const GroupingInput& grouping : input.groupings) {
        groupings.emplace_back(input, grouping, request, work);
    }
    const double unpooled = inCellsAndLoads(groupings, input.world, false);
    const bool joins = std::ranges::any_of(groupings, &GroupingBound::hasPoolToJoin);
    double apart = unpooled;
    double joined = joins ? inCellsAndLoads(groupings, input.world, true) : INFINITY;
    for (GroupingBound& grouping : groupings) {
        apart += grouping.inPools(false);
        joined += joins ? grouping.inPools(true) : 0;
        if (grouping.error) {
            return *grouping.error;
        }
    }
    const Result<AssetBound> assets = boundAssets(input, request, work);
    if (!assets) {
        return assets.error();
    }
    // Pools are trimmed to fit the memory budget.
    const auto memory = static_cast<double>(input.world.budget.memory.value_or(UINT64_MAX));
    return std::min(extra + std::min(apart, joined) + assets->withFullPools,
                    std::max(extra + unpooled + assets->withEmptyPools, memory));
}

} // namespace

Result<Bytes> boundMemory(const AnalysisInput& input, const BoundRequest& request, Work& work) {
    const auto acts = [&input](const Trigger& trigger) { return actsOn(trigger, input.player); };
    const bool canLag = releasesCanLag(input);
    Result<double> bound = noMemoryBound;
    if (!canLag && std::ranges::none_of(input.world.triggers, acts) &&
        std::ranges::none_of(input.groupings,
                             [&input](const GroupingInput& each) { return hasStandIns(input.world, each); })) {
        bound = boundWithoutTriggers(input, 0, request, work);
    } else if (const std::optional<WidenedWorld> widened = canLag ? std::nullopt : widenForBound(input)) {
        bound = boundWithoutTriggers({widened->world, widened->world.players.front()}, widened->extra, request, work);
    }
    return bound ? Result(static_cast<Bytes>(std::min({*bound, everything(input), noMemoryBound}))) : bound.error();
}

} // namespace farfield
