// The corner of one cell can bring in a large asset, so with ranges the worst place may be a sliver that no sample
// hits. This halves the world again and again, and drops the boxes in which no position can beat the worst so far.
#include "range_search.h"

#include "block_map.h"
#include "block_search.h"
#include "block_walk.h"

namespace farfield {
namespace {

/// A box's last position along an axis, since it excludes its upper side.
double lastIn(const Bounds& box, int axis) {
    return std::nextafter(box.max[axis], box.min[axis]);
}

/// Adds up the most that any position in a box can need.
class BoxCeiling {
public:
    explicit BoxCeiling(const AnalysisInput& input) : input_(input), assets_(input.assets, input.assets.permanent()) {}

    /// Without the permanent cells' own bytes.
    double of(const Bounds& box) {
        double bytes = 0;
        for (const GroupingInput* grouping : input_.streamed) {
            if (grouping->blocks != nullptr) {
                BlockWalk walk(*grouping);
                walk.setsIn(box.min, {lastIn(box, 0), lastIn(box, 1), lastIn(box, 2)});
                walk.addTo(assets_);
            } else {
                bytes += grouping->blueprint->ranges.empty() ? addOffsets(*grouping, box) : addRanges(*grouping, box);
            }
        }
        return bytes + static_cast<double>(static_cast<std::int64_t>(assets_.finish()[0]));
    }

private:
    /// Notes the assets of a set that may be asked for, and returns what it adds to the cell's own bytes.
    double addSet(const GroupingInput& grouping, int lod, const EndlessCell& cell, bool isCertain) {
        const int heldLod = grouping.permanentLod(cell);
        if (CellWeights::shownLod(lod, heldLod) == heldLod) {
            return 0;
        }
        assets_.addSet(grouping, lod, cell, 1);
        if (isCertain && heldLod != 0) {
            assets_.replaceSet(grouping, heldLod, cell, AssetTally::everywhere);
        }
        const auto added =
            static_cast<double>(static_cast<std::int64_t>(grouping.weights.addedBytes(lod, cell, heldLod)));
        return isCertain ? added : std::max(added, 0.0);
    }

    double addOffsets(const GroupingInput& grouping, const Bounds& box) {
        const EndlessCell first = grouping.grid.cellAt(box.min);
        const EndlessCell last = grouping.grid.cellAt({lastIn(box, 0), lastIn(box, 1), lastIn(box, 2)});
        double bytes = 0;
        for (const LodBlock& block : grouping.pattern) {
            grouping.weights.forEachCell(
                {block.cells.movedBy(first).min, block.cells.movedBy(last).max},
                [&](const EndlessCell& cell) { bytes += addSet(grouping, block.lod, cell, first == last); });
        }
        return bytes;
    }

    /// The least and the greatest distance from a position in the box to a cell.
    static std::pair<double, double> distances(const GroupingInput& grouping, const Bounds& box, const Bounds& cell) {
        Vec3 least;
        Vec3 most;
        for (int dimension = 0; dimension < grouping.grid.dimensions(); ++dimension) {
            const int axis = grouping.grid.component(dimension);
            least[axis] = std::max({cell.min[axis] - box.max[axis], box.min[axis] - cell.max[axis], 0.0});
            most[axis] = std::max({cell.min[axis] - box.min[axis], box.max[axis] - cell.max[axis], 0.0});
        }
        const auto measure = [shape = grouping.blueprint->shape](const Vec3& gaps) {
            return shape == Shape::circle    ? length(gaps)
                   : shape == Shape::diamond ? gaps.x + gaps.y + gaps.z
                                             : std::max({gaps.x, gaps.y, gaps.z});
        };
        return {measure(least), measure(most)};
    }

    double addRanges(const GroupingInput& grouping, const Bounds& box) {
        const std::vector<std::optional<double>>& ranges = grouping.blueprint->ranges;
        const double widest = std::ranges::max(ranges).value_or(0);
        const Vec3 margin{widest, widest, widest};
        double bytes = 0;
        grouping.weights.forEachCell(
            grouping.grid.touchedBy({box.min - margin, box.max + margin}), [&](const EndlessCell& cell) {
                const auto [least, most] = distances(grouping, box, grouping.grid.bounds(cell));
                double heaviest = 0;
                double covered = 0; // by better LODs
                for (const int lod : grouping.lods) {
                    const double range = ranges[lod - 1].value_or(0);
                    if (range > covered && least < range && most >= covered) {
                        const bool isCertain = least >= covered && most < range;
                        const double added = addSet(grouping, lod, cell, isCertain);
                        heaviest = isCertain ? added : std::max(heaviest, added);
                    }
                    covered = std::max(covered, range);
                }
                bytes += heaviest;
            });
        return bytes;
    }

    const AnalysisInput& input_;
    AssetTally assets_;
};

/// Cuts across the longest side, and if it can where a key cell changes, so that rings soon become certain.
std::array<Bounds, 2> halvesOf(const AnalysisInput& input, const Bounds& box) {
    const int axis = std::max({0, 1, 2}, [size = box.size()](int a, int b) { return size[a] < size[b]; });
    double cut = box.centre()[axis];
    for (const GroupingInput* grouping : input.streamed) {
        const Bounds cell = grouping->grid.bounds(grouping->grid.cellAt(box.centre()));
        for (const double side : {cell.min[axis], cell.max[axis]}) {
            if (grouping->blueprint->ranges.empty() && cell.size()[axis] > 0 && side > box.min[axis] &&
                side < box.max[axis]) {
                cut = side;
            }
        }
    }
    std::array halves{box, box};
    halves[0].max[axis] = halves[1].min[axis] = cut;
    return halves;
}

/// The domain, or in a very large one the part around a position.
Bounds searchedSpace(const AnalysisInput& input, const Vec3& around, bool isWide) {
    const bool solid = input.domain.size().y > 0 && input.domain.size().z > 0;
    Bounds space = input.domain;
    for (int axis = 0; axis < 3; ++axis) {
        const double reach = input.finestCell[axis] * (solid ? 32 : 256) / (isWide ? 1 : 4);
        const double middle = std::clamp(around[axis], space.min[axis], space.max[axis]);
        space.min[axis] = std::max(space.min[axis], middle - reach);
        space.max[axis] = std::min(space.max[axis], middle + reach);
    }
    return space;
}

} // namespace

std::optional<Vec3> findWorseThan(const HeavyPlace& worst, const AnalysisInput& input, const HeatMap& map,
                                  Bytes permanent, const std::function<Bytes(const Vec3&)>& bytesAt, Work& work) {
    double cellsInReach = 0;
    bool forAssets = false;
    std::vector<const GroupingInput*> sampled;
    for (const GroupingInput* grouping : input.streamed) {
        cellsInReach += grouping->setsInReach();
        forAssets = forAssets || (grouping->hasAssets() && !grouping->blueprint->ranges.empty());
        if (samplesBlocks(input, *grouping)) {
            sampled.push_back(grouping);
        }
    }
    // Each round keeps only the most promising boxes, so that the time is bounded.
    const auto maxBoxes = static_cast<std::size_t>(std::clamp(100'000 / cellsInReach, 2.0, 256.0));
    const double smallest = length(input.finestCell) / 200;
    std::optional<Vec3> found;
    auto most = static_cast<double>(worst.bytes);
    const auto bytesInGrids = [&](const Vec3& position) {
        return std::isnan(map.values[map.boxAt(position)]) ? 0 : bytesAt(position);
    };
    const auto consider = [&](const Vec3& position) {
        if (const auto bytes = static_cast<double>(bytesInGrids(position)); bytes > most) {
            most = bytes;
            found = position;
        }
    };
    if (!sampled.empty()) {
        for (const Vec3& start : {worst.position, input.domain.centre()}) {
            consider(climbAcrossBlocks(input, sampled, start, bytesInGrids, work));
        }
    }
    std::vector<std::pair<double, Bounds>> boxes(forAssets || !sampled.empty() ? 1 : 0,
                                                 {0, searchedSpace(input, found.value_or(worst.position), forAssets)});
    BoxCeiling ceiling(input);
    for (int round = 0; round < 64 && !boxes.empty() && work.keepGoing(); ++round) {
        std::vector<std::pair<double, Bounds>> halves;
        for (const auto& [unused, box] : boxes) {
            for (const Bounds& half : halvesOf(input, box)) {
                halves.emplace_back(static_cast<double>(permanent) + ceiling.of(half), half);
            }
        }
        std::ranges::stable_sort(halves, std::greater(), &std::pair<double, Bounds>::first);
        boxes.clear();
        for (const auto& [atMost, box] : halves) {
            if (atMost <= most || boxes.size() == maxBoxes) {
                break;
            }
            consider(box.centre());
            if (length(box.size()) > smallest) {
                boxes.emplace_back(atMost, box);
            }
        }
    }
    return found;
}

} // namespace farfield
