// An upper bound on memory for any route. Memory is the shown and ready sets, plus running loads, plus pools. Each is
// bounded separately for each grouping, which also covers key cells that a cushion keeps out of step. Shared assets
// come on top. With spans, sets of all the spans can be in memory in one place, so each span counts on its own.

#include "asset_bound.h"
#include "farfield/world/limits.h"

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
        if (grouping_.blocks != nullptr) {
            return inBlocks();
        }
        double total = maxWindowSum(reach_, 1, [this](const EndlessCell& cell) { return heaviestAsked(cell); });
        for (const auto& [cell, lod] : grouping_.permanent) {
            total += static_cast<double>(grouping_.weights.bytesOf(lod, cell) +
                                         (grouping_.canImprove(lod) ? heaviestAsked(cell) : 0));
        }
        grouping_.forEachKeptCell(world_, [&](const EndlessCell& cell, double count, int heldLod) {
            total += heldLod == 0 ? count * static_cast<double>(heaviestAsked(cell)) : 0;
        });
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
                kept.max[dimension] = std::min(across, grid_.axis(dimension).count() - 1);
            }
            const double byCapacity = pool.capacity ? static_cast<double>(*pool.capacity) * largestSet(lod) : INFINITY;
            const int span = grouping_.span(lod);
            const auto weigh = [&](const EndlessCell& cell) {
                return span == 1 || grid_.hasContentIn(grid_.blockAt(cell, span)) ? grouping_.weights.bytesOf(lod, cell)
                                                                                  : 0;
            };
            const double byReach = pool.kind == PoolKind::lru
                                       ? BlockGrid(grid_, span).blocksOf(grid_.all()).cellCount() * largestSet(lod)
                                       : maxWindowSum(kept, span, weigh);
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
    /// Fine sets stay until the coarse set that replaces them has loaded, and a coarse one until all of its replacing
    /// sets have. So each block of each span may hold a set, all over the largest blocks that the pattern touches.
    double inBlocks() {
        const int span = grouping_.askedSpan();
        const int worstLod = grouping_.asked.empty() ? 0 : std::ranges::max(grouping_.asked, {}, &LodBlock::lod).lod;
        double total = maxWindowSum(reach_, span, [&](const EndlessCell& cell) {
            return static_cast<Bytes>(std::min(mostIn({grid_.blockAt(cell, span), worstLod}), 9e18));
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
    double mostIn(const LodBlock& box) const {
        double total = 0;
        for (const BlockSets::Level& level : grouping_.blocks->levels()) {
            const auto add = [&](const EndlessCell& cell, double count) {
                std::array<Bytes, 2> top{};
                for (const int lod : grouping_.lods) {
                    if (lod >= level.firstLod && lod <= std::min(level.lastLod, box.lod)) {
                        keepTwoHeaviest(top, grouping_.blocks->bytesOf(lod, cell));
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

    double largestSet(int lod) const { return static_cast<double>(grouping_.weights.largestSet(lod)); }

    /// Under a limit for each update, or an order among groupings, a second LOD can wait ready beside the one that is
    /// shown.
    Bytes heaviestAsked(const EndlessCell& cell) const {
        std::array<Bytes, 2> top{};
        for (const int lod : grouping_.lods) {
            keepTwoHeaviest(top, grouping_.weights.bytesOf(lod, cell));
        }
        const bool mayWait = world_.budget.attaches || world_.budget.frameTime || !grouping_.definition.after.empty() ||
                             !grouping_.definition.when.empty();
        return top[0] + (mayWait ? top[1] : 0);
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
        double sets = repeatsIn(reach_) + world_.budget.loads;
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
    /// The pattern's reach, extended by the look-ahead.
    CellBlock reach_;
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
    // Pools are trimmed to fit the memory budget, and all else to fit a hard one.
    const auto memory = static_cast<double>(budget.memory.value_or(UINT64_MAX));
    const double bound = std::min(unpooled + inPools, budget.hard ? memory : std::max(unpooled, memory));
    return static_cast<Bytes>(std::min(bound, 9e18));
}

} // namespace farfield
