// An upper bound on memory for any route. Memory is the shown and ready sets, plus running loads, plus pools. Each is
// bounded separately for each grouping, which also covers key cells that a cushion keeps out of step. Shared assets
// come on top.

#include "asset_bound.h"

namespace farfield {
namespace {

class GroupingBound {
public:
    GroupingBound(const AnalysisInput& input, const GroupingInput& grouping, double speed, Work& work)
        : world_(input.world),
          grouping_(grouping),
          grid_(grouping.grid),
          speed_(speed),
          work_(work),
          reach_(grouping.reach),
          fixedBlocks_(grouping.painted.once) {
        for (const KeepAlive& keepAlive : world_.keepAlives) {
            if (const CellBlock block = grid_.touchedBy(keepAlive.keepBox());
                keepAlive.grouping == grouping.definition.name && !block.empty()) {
                keepAliveBlocks_.push_back(block);
                fixedBlocks_.push_back(block);
            }
        }
        const Blueprint* blueprint = grouping.blueprint;
        for (int dimension = 0;
             blueprint != nullptr && blueprint->lookAhead > Time{0} && dimension < grid_.dimensions(); ++dimension) {
            const std::int64_t swept =
                grouping_.edgesIn(dimension, speed * toSeconds(blueprint->lookAhead) + blueprint->cushion);
            reach_.max[dimension] += swept;
        }
    }

    /// A LOD that is no longer wanted stays until its replacement arrives, however long that takes. So any cell in
    /// reach may hold the heaviest of the blueprint's LODs.
    double inCells() {
        double total = maxWindowSum(reach_, [this](const EndlessCell& cell) { return heaviestAsked(cell); });
        for (const auto& [cell, lod] : grouping_.permanent) {
            total += static_cast<double>(grouping_.weights.bytesOf(lod, cell) +
                                         (grouping_.canImprove(lod) ? heaviestAsked(cell) : 0));
        }
        for (const CellBlock& block : keepAliveBlocks_) {
            grouping_.weights.forEachCell(block, [&](const EndlessCell& cell) {
                total += grouping_.permanentLod(cell) == 0 ? static_cast<double>(heaviestAsked(cell)) : 0;
            });
        }
        return total;
    }

    double inPools() {
        double total = 0;
        for (const int lod : releasedLods()) {
            const PoolDefinition& pool = grouping_.definition.lods[lod - 1].pool;
            if (!grouping_.canPool(lod)) {
                continue;
            }
            // A marked set stays until the next sweep, and the player walks on meanwhile.
            CellBlock kept{{0, 0, 0}, {0, 0, 0}};
            for (int dimension = 0; dimension < grid_.dimensions(); ++dimension) {
                const std::int64_t across = 2 * std::int64_t{pool.distance.value_or(0)} +
                                            grouping_.edgesIn(dimension, speed_ * toSeconds(pool.interval));
                const std::int64_t all = grid_.axis(dimension).count() - 1;
                kept.max[dimension] = pool.kind == PoolKind::lru ? all : std::min(across, all);
            }
            const double byCapacity = pool.capacity ? static_cast<double>(*pool.capacity) * largestSet(lod) : INFINITY;
            const double byReach =
                pool.kind == PoolKind::lru
                    ? kept.cellCount() * largestSet(lod)
                    : maxWindowSum(kept, [&](const EndlessCell& cell) { return grouping_.weights.bytesOf(lod, cell); });
            total += std::min(byCapacity, byReach * maxCopiesOfASet());
        }
        return total;
    }

    double largestLoad() const {
        double largest = 0;
        for (const int lod : releasedLods()) {
            largest = std::max(largest, largestSet(lod));
        }
        return largest;
    }

    std::optional<Error> error;

private:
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

    double largestSet(int lod) const { return static_cast<double>(grouping_.weights.largestSet(lod)); }

    /// Under an attach budget, a second LOD can wait ready beside the one that is shown.
    Bytes heaviestAsked(const EndlessCell& cell) const {
        std::array<Bytes, 2> top{};
        for (const int lod : grouping_.lods) {
            const Bytes bytes = grouping_.weights.bytesOf(lod, cell);
            top = {std::max(top[0], bytes), std::max(top[1], std::min(top[0], bytes))};
        }
        return top[0] + (world_.budget.attaches ? top[1] : 0);
    }

    /// The most copies of one grid cell's set. One is loaded only if the pool has none, so this is the most that are
    /// ever in use at once.
    double maxCopiesOfASet() const {
        const auto repeatsIn = [this](const CellBlock& block) {
            double repeats = 1;
            for (int dimension = 0; dimension < 3; ++dimension) {
                const Axis& axis = grid_.axis(dimension);
                repeats *= axis.endless() ? std::ceil(block.extent(dimension) / static_cast<double>(axis.count())) : 1;
            }
            return repeats;
        };
        double sets = repeatsIn(reach_) + world_.budget.loads;
        for (const CellBlock& block : fixedBlocks_) {
            sets += repeatsIn(block);
        }
        return grid_.repeats() ? sets : 1;
    }

    /// The largest sum in a window. One that overhangs the grid holds no more than one inside it, so only keys in the
    /// grid are tried.
    double maxWindowSum(CellBlock window, const std::function<Bytes(const EndlessCell&)>& weigh) {
        window = window.within(grouping_.reachableOffsets(grid_.all()));
        const Result<WindowSums> sums = WindowSums::of(
            grid_, grid_.all(), window, {grouping_.painted.inEveryRepeat}, 1,
            [&weigh](int, const EndlessCell& cell) { return weigh(cell); }, work_);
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
        return static_cast<double>(most);
    }

    const World& world_;
    const GroupingInput& grouping_;
    const Grid& grid_;
    double speed_;
    Work& work_;
    /// The pattern's reach, extended by the look-ahead.
    CellBlock reach_;
    std::vector<CellBlock> keepAliveBlocks_;
    /// The keep-alives' blocks, and the blocks of the permanent cells.
    std::vector<CellBlock> fixedBlocks_;
};

} // namespace

Result<Bytes> boundMemory(const AnalysisInput& input, double walkingSpeed, Work& work) {
    double inCells = 0;
    double inPools = 0;
    double largestLoad = 0;
    for (const GroupingInput& grouping : input.groupings) {
        GroupingBound bound(input, grouping, walkingSpeed, work);
        inCells += bound.inCells();
        inPools += bound.inPools();
        largestLoad = std::max(largestLoad, bound.largestLoad());
        if (bound.error) {
            return *bound.error;
        }
    }
    const Result<AssetBound> assets = boundAssets(input, walkingSpeed, work);
    if (!assets) {
        return assets.error();
    }
    const Budget& budget = input.world.budget;
    const double unpooled = inCells + budget.loads * largestLoad + assets->withEmptyPools;
    inPools += assets->withFullPools - assets->withEmptyPools;
    // Pools are trimmed to fit the memory budget.
    const double bound =
        std::min(unpooled + inPools, std::max(unpooled, static_cast<double>(budget.memory.value_or(UINT64_MAX))));
    return static_cast<Bytes>(std::min(bound, 9e18));
}

} // namespace farfield
