// A figure that no walk can exceed. Memory is what cells show or have ready, plus running loads, plus pools. Each part
// is bounded for each grouping on its own, which covers key cells that a cushion keeps out of step.

#include "survey.h"

namespace farfield {
namespace {

class StratumBound {
public:
    StratumBound(const Survey& survey, const Stratum& stratum, double speed, Work& work)
        : world_(survey.world),
          tracked_(survey.player.tracked.includes(stratum.definition.name)),
          stratum_(stratum),
          grid_(stratum.grid),
          speed_(speed),
          work_(work),
          reach_(stratum.reach),
          anchored_(stratum.features.once) {
        for (const KeepAlive& keepAlive : world_.keepAlives) {
            if (const CellBlock block = grid_.touchedBy(keepAlive.keepBox());
                keepAlive.grouping == stratum.definition.name && !block.empty()) {
                held_.push_back(block);
                anchored_.push_back(block);
            }
        }
        const Blueprint* blueprint = stratum.blueprint;
        for (int dimension = 0;
             blueprint != nullptr && blueprint->lookAhead > Time{0} && dimension < grid_.dimensions(); ++dimension) {
            const std::int64_t swept = cellsIn(dimension, speed * toSeconds(blueprint->lookAhead) + blueprint->cushion);
            reach_.max[dimension] += swept;
        }
    }

    /// A LOD that is no longer wanted stays until its successor arrives, however long that takes. So any cell in reach
    /// may hold the heaviest LOD that the player asks of any.
    double inCells() {
        double total = mostInWindow(reach_, [this](const EndlessCell& cell) { return heaviestAsked(cell); });
        for (const auto& [cell, lod] : stratum_.standing) {
            const bool canImprove = !stratum_.lods.empty() && stratum_.lods.front() < lod;
            total += static_cast<double>(stratum_.bytesOf(lod, cell) + (canImprove ? heaviestAsked(cell) : 0));
        }
        for (const CellBlock& block : held_) {
            block.forEachCell([&](const EndlessCell& cell) {
                total += grid_.hasContent(cell) && stratum_.standingLod(cell) == 0
                             ? static_cast<double>(heaviestAsked(cell))
                             : 0;
            });
        }
        return total;
    }

    double inPools() {
        double total = 0;
        for (const int lod : releasedLods()) {
            const PoolDefinition& pool = stratum_.definition.lods[lod - 1].pool;
            if (pool.kind == PoolKind::none || (pool.kind == PoolKind::distance && !tracked_)) {
                continue;
            }
            // A marked set stays until the next sweep, and the player walks on meanwhile.
            CellBlock kept{{0, 0, 0}, {0, 0, 0}};
            for (int dimension = 0; dimension < grid_.dimensions(); ++dimension) {
                const std::int64_t across =
                    2 * std::int64_t{pool.distance.value_or(0)} + cellsIn(dimension, speed_ * toSeconds(pool.interval));
                const std::int64_t all = grid_.axis(dimension).count() - 1;
                kept.max[dimension] = pool.kind == PoolKind::lru ? all : std::min(across, all);
            }
            const double byCapacity = pool.capacity ? static_cast<double>(*pool.capacity) * largestSet(lod) : INFINITY;
            const double byReach =
                pool.kind == PoolKind::lru
                    ? kept.cellCount() * largestSet(lod)
                    : mostInWindow(kept, [&](const EndlessCell& cell) { return stratum_.bytesOf(lod, cell); });
            total += std::min(byCapacity, byReach * mostSetsOfAGridCell());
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
    /// The most edges that a move of this length crosses.
    std::int64_t cellsIn(int dimension, double metres) const {
        return static_cast<std::int64_t>(std::min(std::ceil(metres / grid_.axis(dimension).smallestCell()), 1e15));
    }

    /// The player's, and those of standing cells that the player can improve on.
    std::vector<int> releasedLods() const {
        std::vector<int> lods = stratum_.lods;
        for (const auto& [cell, lod] : stratum_.standing) {
            if (!lods.empty() && lods.front() < lod && std::ranges::count(lods, lod) == 0) {
                lods.push_back(lod);
            }
        }
        return lods;
    }

    double largestSet(int lod) const {
        const LodGroup& group = stratum_.definition.lods[lod - 1];
        Bytes largest = usualBytes(stratum_.definition, group);
        for (const Override& box : group.overrides) {
            largest = std::max(largest, box.bytes.value_or(0));
        }
        return static_cast<double>(largest);
    }

    /// Under an attach budget, a second LOD can wait ready beside the one that is shown.
    Bytes heaviestAsked(const EndlessCell& cell) const {
        std::array<Bytes, 2> top{};
        for (const int lod : stratum_.lods) {
            const Bytes bytes = stratum_.bytesOf(lod, cell);
            top = {std::max(top[0], bytes), std::max(top[1], std::min(top[0], bytes))};
        }
        return top[0] + (world_.budget.attaches ? top[1] : 0);
    }

    /// A set is loaded only while the pool has none for its grid cell, so there are as many as were ever out at once.
    double mostSetsOfAGridCell() const {
        const auto repeatsIn = [this](const CellBlock& block) {
            double repeats = 1;
            for (int dimension = 0; dimension < 3; ++dimension) {
                const Axis& axis = grid_.axis(dimension);
                repeats *= axis.endless() ? std::ceil(block.extent(dimension) / static_cast<double>(axis.count())) : 1;
            }
            return repeats;
        };
        double sets = repeatsIn(reach_) + world_.budget.loads;
        for (const CellBlock& block : anchored_) {
            sets += repeatsIn(block);
        }
        return grid_.repeats() ? sets : 1;
    }

    /// A window that sticks out of the grid holds no more than one that is pushed back in, so the grid's keys suffice.
    double mostInWindow(CellBlock window, const std::function<Bytes(const EndlessCell&)>& weigh) {
        window = window.within(stratum_.usefulOffsets(grid_.all()));
        const Result<WindowSums> sums = WindowSums::of(
            grid_, grid_.all(), window, {stratum_.features.inEveryRepeat}, 1,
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
    bool tracked_;
    const Stratum& stratum_;
    const Grid& grid_;
    double speed_;
    Work& work_;
    /// With the sweep of the look-ahead.
    CellBlock reach_;
    std::vector<CellBlock> held_;
    /// Those, and the boxes of the standing cells.
    std::vector<CellBlock> anchored_;
};

} // namespace

Result<Bytes> boundMemory(const Survey& survey, double walkingSpeed, Work& work) {
    double inCells = 0;
    double inPools = 0;
    double largestLoad = 0;
    for (const Stratum& stratum : survey.strata) {
        StratumBound bound(survey, stratum, walkingSpeed, work);
        inCells += bound.inCells();
        inPools += bound.inPools();
        largestLoad = std::max(largestLoad, bound.largestLoad());
        if (bound.error) {
            return *bound.error;
        }
    }
    const Budget& budget = survey.world.budget;
    const double unpooled = inCells + budget.loads * largestLoad;
    // Pools give way to the memory budget.
    const double bound =
        std::min(unpooled + inPools, std::max(unpooled, static_cast<double>(budget.memory.value_or(UINT64_MAX))));
    return static_cast<Bytes>(std::min(bound, 9e18));
}

} // namespace farfield
