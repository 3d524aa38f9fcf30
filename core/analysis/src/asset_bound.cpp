// An upper bound on the shared assets. One is resident only for a set that is permanent, near the player, in a pool, or
// loading. Those near the player count once each, through a window. The others may be from anywhere, so they count as
// the heaviest sets of the world.
#include "asset_bound.h"

#include "asset_map.h"
#include "bound_windows.h"

#include <map>

namespace farfield {
namespace {

class AssetBounder {
public:
    AssetBounder(const AnalysisInput& input, const BoundRequest& request, Work& work)
        : input_(input), request_(request), speed_(request.topSpeed), work_(work) {
        for (const GroupingInput* grouping : input.streamed) {
            if (grouping->sharesAssets() && !grouping->lods.empty()) {
                sharing_.push_back(grouping);
            }
        }
        findHeld();
    }

    Result<AssetBound> run() {
        double inReach = sumOfEach(Window::narrow);
        if (canJoin()) {
            inReach = std::min(inReach, mostIn(sharing_, Window::centred));
        }
        std::vector<double> loadable;
        double inLruPools = 0;
        double inDistancePools = 0;
        for (const GroupingInput* grouping : sharing_) {
            // A permanent cell's own LOD is loaded and pooled too, but its assets are among the held.
            for (const int lod : grouping->lods) {
                std::vector<double> sets = assetsOfEachSet(*grouping, lod);
                if (const PoolDefinition& pool = grouping->definition.lods[lod - 1].pool; grouping->canPool(lod)) {
                    (pool.kind == PoolKind::lru ? inLruPools : inDistancePools) +=
                        sumOfHeaviest(sets, pool.capacity.value_or(INT64_MAX));
                }
                loadable.insert(loadable.end(), sets.begin(), sets.end());
            }
        }
        // A cancelled load keeps its slot, and its assets, however far the player has gone.
        const double fixed = heldBytes_ + sumOfHeaviest(loadable, input_.world.budget.loads);
        double withDistancePools = inReach + inDistancePools;
        const auto canLeave = [](const GroupingInput* grouping) { return !grouping->definition.when.empty(); };
        if (inDistancePools > 0 && std::ranges::none_of(sharing_, canLeave)) {
            withDistancePools = std::min(withDistancePools, canJoin() ? mostIn(sharing_, Window::withPools)
                                                                      : sumOfEach(Window::withPools));
        }
        double all = 0;
        for (int bundle = 0; bundle < input_.assets.graph().size(); ++bundle) {
            all += static_cast<double>(input_.assets.graph().bytes(bundle));
        }
        const double nearLoads = std::isinf(request_.longestLoad) ? all : heldBytes_ + sumOfEach(Window::withLoads);
        if (error_) {
            return *error_;
        }
        return AssetBound{std::min({all, fixed + inReach, nearLoads}),
                          std::min({all, fixed + std::max(inReach, withDistancePools) + inLruPools,
                                    nearLoads + inDistancePools + inLruPools})};
    }

private:
    enum class Window : std::uint8_t {
        /// Just large enough for all the cells in reach at one time, wherever that puts the player.
        narrow,
        /// The same for those cells and the loads that are running.
        withLoads,
        /// Those cells as offsets from the player's own, so that it lines up with the windows of other groupings.
        centred,
        /// The same, and the cells that distance pools can keep.
        withPools
    };

    /// The assets of the permanent cells, and of any LOD that they or the keep-alives' margins may keep showing.
    void findHeld() {
        const SharedAssets& assets = input_.assets;
        std::map<int, std::int64_t> held(assets.permanent().begin(), assets.permanent().end());
        std::vector<int> scratch;
        for (const GroupingInput* grouping : sharing_) {
            if (grouping->blocks != nullptr) {
                holdKeptBlocks(*grouping, held);
                continue;
            }
            const auto holdAskedLods = [&](const EndlessCell& cell, double /*count*/, int heldLod) {
                for (const int lod : grouping->lods) {
                    for (const int bundle : CellWeights::shownLod(lod, heldLod) == lod
                                                ? assets.namedBy(*grouping, lod, cell, scratch)
                                                : std::span<const int>()) {
                        held[bundle] = 1;
                    }
                }
            };
            for (const auto& [cell, lod] : grouping->permanent) {
                holdAskedLods(cell, 1, lod);
            }
            grouping->forEachKeptCell(input_.world, holdAskedLods);
        }
        held_.assign(held.begin(), held.end());
        heldBytes_ = static_cast<double>(AssetTally(assets, held_).finish()[0]);
    }

    void holdKeptBlocks(const GroupingInput& grouping, std::map<int, std::int64_t>& held) const {
        std::vector<int> scratch;
        for (const LodBlock& box : grouping.keptBoxes(input_.world)) {
            for (const int lod : grouping.lods) {
                const auto hold = [&](const EndlessCell& cell, double /*count*/) {
                    for (const int bundle : input_.assets.namedBy(grouping, lod, cell, scratch)) {
                        held[bundle] = 1;
                    }
                };
                if (lod <= box.lod) {
                    grouping.blocks->forEachAlike(grouping.blocks->levelOf(lod), box.cells, hold);
                }
            }
        }
    }

    /// Whether there are several groupings, and the domain has every way in which their cells can meet.
    bool canJoin() const {
        bool joinable = sharing_.size() > 1 && !input_.noCommonPeriod;
        for (const GroupingInput* grouping : sharing_) {
            joinable = joinable && grouping->definition.when.empty(); // one that is going off stays where it was
            for (int dimension = 0; dimension < grouping->grid.dimensions(); ++dimension) {
                joinable = joinable && grouping->grid.axis(dimension).endless() ==
                                           input_.repeatsAlong(grouping->grid.component(dimension));
            }
        }
        return joinable;
    }

    CellBlock windowOf(const GroupingInput& grouping, int lod, Window window) const {
        const Blueprint& blueprint = *grouping.blueprint;
        const PoolDefinition& pool = grouping.definition.lods[lod - 1].pool;
        const BoundWindows windows(grouping, request_);
        const bool isCentred = window == Window::centred || window == Window::withPools;
        CellBlock offsets = isCentred                  ? grouping.reach
                            : window == Window::narrow ? windows.ofClaims()
                                                       : windows.ofLoads().value_or(CellBlock{});
        for (int dimension = 0; dimension < grouping.grid.dimensions(); ++dimension) {
            std::int64_t& back = offsets.min[dimension];
            std::int64_t& ahead = offsets.max[dimension];
            const bool looksAhead = blueprint.lookAhead > Time{0};
            const std::int64_t swept =
                grouping.edgesIn(dimension, speed_ * toSeconds(blueprint.lookAhead) + blueprint.cushion);
            // The reach of ranges has their cushion in it already.
            const std::int64_t aside = isCentred && (looksAhead || blueprint.ranges.empty()) ? swept : 0;
            ahead += aside;
            back -= aside;
            if (window == Window::withPools && pool.kind == PoolKind::distance && grouping.canPool(lod)) {
                const std::int64_t kept =
                    pool.distance.value_or(0) +
                    grouping.edgesIn(dimension, speed_ * toSeconds(pool.interval) + blueprint.cushion);
                back = std::min(back, -kept);
                ahead = std::max(ahead, kept);
            }
            // Farther cells are outside the grid, or repeat nearer ones.
            back = std::max(back, -grouping.grid.axis(dimension).count());
            ahead = std::min(ahead, grouping.grid.axis(dimension).count());
        }
        return offsets;
    }

    /// Adds the edges at which a change along the grid enters or leaves a window.
    void addEdges(HeatMap& map, const AssetPattern& pattern, const Bounds& space) {
        const Grid& grid = pattern.grouping->grid;
        for (int dimension = 0; dimension < grid.dimensions(); ++dimension) {
            const Axis& axis = grid.axis(dimension);
            const int along = grid.component(dimension);
            const auto changes =
                changesAlong(axis, dimension, axis.indexAt(space.min[along]) - axis.count(),
                             axis.indexAt(space.max[along]) + axis.count(), {pattern.grouping->painted.inEveryRepeat});
            if (!changes) {
                error_ = tooDetailedToAnalyse();
                return;
            }
            for (const std::int64_t change : *changes) {
                for (const LodBlock& block : pattern.offsets) {
                    const int span = pattern.spanFor(block.lod);
                    const std::int64_t leaves = blockNumber(change - 1, span) * span + 1;
                    const std::int64_t enters = firstCellOf(blockNumber(change, span), span);
                    map.edges[along].push_back(axis.lowerEdge(leaves - block.cells.min[dimension]));
                    map.edges[along].push_back(axis.lowerEdge(enters - block.cells.max[dimension]));
                }
            }
        }
    }

    /// What the windows add to the held assets, once for each place where they hold something different.
    std::vector<double> weighWindows(std::vector<AssetPattern> patterns) {
        const Grid& only = patterns.front().grouping->grid;
        const Bounds space = patterns.size() > 1 ? input_.domain : only.bounds(only.all());
        HeatMap map;
        for (const AssetPattern& pattern : patterns) {
            addEdges(map, pattern, space);
        }
        for (int axis = 0; axis < 3; ++axis) {
            normaliseEdges(map.edges[axis], space.min[axis], space.max[axis]);
            for (AssetPattern& pattern : patterns) {
                pattern.coordinates[axis].assign(map.edges[axis].begin(), map.edges[axis].end() - 1);
            }
        }
        if (hasTooManyBoxes(map)) {
            error_ = tooDetailedToAnalyse();
        }
        if (error_) {
            return {0};
        }
        map.values.assign(map.count(0) * map.count(1) * map.count(2), -heldBytes_);
        if (const Status added = addAssetBytes(map, patterns, input_.assets, held_, work_); !added) {
            error_ = added.error();
        }
        return std::move(map.values);
    }

    /// Any cell in reach may keep any LOD that the player asks for, as in the bound on the sets.
    double mostIn(const std::vector<const GroupingInput*>& groupings, Window window) {
        std::vector<AssetPattern> patterns;
        for (const GroupingInput* grouping : groupings) {
            AssetPattern& pattern =
                patterns.emplace_back(AssetPattern{.grouping = grouping, .span = grouping->askedSpan()});
            for (const int lod : grouping->lods) {
                pattern.offsets.push_back({windowOf(*grouping, lod, window), lod});
            }
        }
        return std::ranges::max(weighWindows(std::move(patterns)));
    }

    double sumOfEach(Window window) {
        double sum = 0;
        for (const GroupingInput* grouping : sharing_) {
            sum += mostIn({grouping}, window);
        }
        return sum;
    }

    /// Neighbouring sets with the same assets may come as one.
    std::vector<double> assetsOfEachSet(const GroupingInput& grouping, int lod) {
        return weighWindows({{.grouping = &grouping, .offsets = {{{{0, 0, 0}, {0, 0, 0}}, lod}}}});
    }

    static double sumOfHeaviest(std::vector<double>& sets, std::int64_t count) {
        const auto last = sets.begin() + std::min<std::int64_t>(count, std::ssize(sets));
        std::ranges::nth_element(sets, last, std::greater());
        return std::accumulate(sets.begin(), last, 0.0);
    }

    const AnalysisInput& input_;
    BoundRequest request_;
    double speed_;
    Work& work_;
    /// The player's groupings that have shared assets.
    std::vector<const GroupingInput*> sharing_;
    SharedAssets::Counts held_;
    double heldBytes_ = 0;
    std::optional<Error> error_;
};

} // namespace

Result<AssetBound> boundAssets(const AnalysisInput& input, const BoundRequest& request, Work& work) {
    return input.assets.empty() ? AssetBound{} : AssetBounder(input, request, work).run();
}

} // namespace farfield
