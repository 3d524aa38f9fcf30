#include "block_map.h"

#include "block_walk.h"

namespace farfield {
namespace {

/// Sorted runs of key cells that do not touch.
using KeyRuns = std::vector<IndexRange>;

void extend(KeyRuns& runs, std::int64_t first, std::int64_t last) {
    if (!runs.empty() && first <= runs.back().max + 1) {
        runs.back().max = std::max(runs.back().max, last);
    } else if (first <= last) {
        runs.push_back({first, last});
    }
}

double countOf(const KeyRuns& runs) {
    double count = 0;
    for (const IndexRange& run : runs) {
        count += static_cast<double>(run.max - run.min + 1);
    }
    return count;
}

KeyRuns joined(KeyRuns runs) {
    std::ranges::sort(runs, {}, &IndexRange::min);
    KeyRuns result;
    for (const IndexRange& run : runs) {
        extend(result, run.min, run.max);
    }
    return result;
}

/// Along one dimension of a grouping of objects: the key cells that may have another pattern than the one before. Only
/// a block with objects matters, and only while the distance to it changes within the reach of a LOD.
struct ObjectKeys {
    KeyRuns all;
    /// Those for the LODs without a span.
    KeyRuns ofCells;
    /// The first and the last for each side of each block.
    KeyRuns ends;

    /// Nullopt if there are too many.
    static std::optional<ObjectKeys> along(const GroupingInput& grouping, int dimension, const CellBlock& keys) {
        ObjectKeys result;
        for (const BlockSets::Level& level : grouping.blocks->levels()) {
            result.addLevel(grouping, dimension, level);
        }
        for (KeyRuns* runs : {&result.all, &result.ofCells, &result.ends}) {
            if (!repeatOver(*runs, grouping.grid.axis(dimension), keys.min[dimension], keys.max[dimension])) {
                return std::nullopt;
            }
        }
        return result;
    }

private:
    void addLevel(const GroupingInput& grouping, int dimension, const BlockSets::Level& level) {
        const BlockAxis axis(grouping.grid.axis(dimension), level.span);
        std::vector<bool> hasObjects(axis.count() + 1);
        for (const GridCell& cell : level.withObjects) {
            hasObjects[blockNumber(cell[dimension], level.span)] = true;
        }
        std::vector<std::pair<std::int64_t, std::int64_t>> offsets;
        for (const LodBlock& asked : grouping.asked) {
            if (grouping.span(asked.lod) == level.span) {
                offsets.emplace_back(asked.cells.min[dimension], asked.cells.max[dimension]);
            }
        }
        sortDistinct(offsets);
        // A box takes in a block or does not, whatever the distance along the other dimensions.
        const Blueprint& blueprint = *grouping.blueprint;
        const bool isBox = blueprint.ranges.empty() && (!blueprint.cells.empty() || blueprint.shape == Shape::square);
        for (const auto& [back, ahead] : offsets) {
            for (std::int64_t block = 1; block <= axis.count(); ++block) {
                if (hasObjects[block]) {
                    const std::int64_t enters = axis.firstCell(block) - ahead;
                    const std::int64_t leaves = axis.lastCell(block) + 1 - back;
                    add({enters, isBox ? enters : axis.firstCell(block)});
                    add({isBox ? leaves : axis.lastCell(block) + 1, leaves});
                }
            }
            all = joined(std::move(all));
            ends = joined(std::move(ends));
        }
        if (level.span == 1) {
            ofCells = all;
        }
    }

    void add(const IndexRange& run) {
        all.push_back(run);
        ends.insert(ends.end(), {{run.min, run.min}, {run.max, run.max}});
    }

    /// Repeats the runs along an endless axis, and keeps what lies from `first` to `last`.
    static bool repeatOver(KeyRuns& runs, const Axis& axis, std::int64_t first, std::int64_t last) {
        constexpr std::size_t maxRuns = 4'000'000;
        KeyRuns result;
        for (const IndexRange& run : runs) {
            // The earliest copy that ends at `first` or later.
            std::int64_t shift = axis.endless() ? first + axis.gridIndex(run.max - first + 1) - 1 - run.max : 0;
            do {
                result.push_back({std::max(run.min + shift, first), std::min(run.max + shift, last)});
                shift += axis.count();
            } while (axis.endless() && run.min + shift <= last && result.size() <= maxRuns);
        }
        std::erase_if(result, [](const IndexRange& run) { return run.min > run.max; });
        const bool fits = result.size() <= maxRuns;
        runs = joined(std::move(result));
        return fits;
    }
};

/// Chooses the key cells to try: all that may differ if that is quick, or else those near what is painted, or else some
/// of those.
class KeyChoice {
public:
    KeyChoice(const AnalysisInput& input, const GroupingInput& grouping)
        : grouping_(grouping), grid_(grouping.grid), keys_(grouping.keysIn(input.domain)) {
        for (int dimension = 0; dimension < grid_.dimensions(); ++dimension) {
            if (hasObjects()) {
                findObjectRuns(dimension);
            } else {
                findRuns(dimension);
            }
        }
        // The walk's time follows the blocks that it visits, which neighbouring places share.
        const double blocks = grouping.setsInReach() + 100;
        const double most = std::min(hasRanges() ? maxRangeSamples : 1.1e6, 1e9 / blocks);
        sparseKeys_ = std::pow(std::clamp(4e6 / blocks, 64.0, maxRangeSamples), 1.0 / grid_.dimensions());
        denseKeys_ = std::pow(most, 1.0 / grid_.dimensions());
        // The cells near objects are tried in any case, so spans may as well take a few times that.
        triesAll_ = product(all_) <= (hasObjects() ? std::clamp(4 * product(near_), 16e6, 100e6) : most);
        triesAllNear_ = triesAll_ || hasObjects() || product(near_) <= most;
        if (hasRanges() && triesAll_) {
            perCell_ = static_cast<int>(std::clamp(std::pow(most / product(all_), 1.0 / grid_.dimensions()), 1.0, 7.0));
        }
    }

    bool isTooDetailed() const { return isTooDetailed_; }
    bool isSampled() const { return hasRanges() || !triesAll_; }
    /// Whether a small heavy thing may lie between the key cells, or a LOD's ring of ranges between two points.
    bool mayMissContent() const { return !triesAllNear_ || hasRanges() || (hasObjects() && !triesAll_); }

    std::vector<double> edgesAlong(int dimension) const {
        const Axis& axis = grid_.axis(dimension);
        std::vector<double> edges{axis.lowerEdge(1), axis.lowerEdge(axis.count() + 1)};
        const auto addEvery = [&](std::int64_t stride, const KeyRuns& runs) {
            std::int64_t skipped = 0; // short runs would otherwise get a key each
            for (const IndexRange& run : runs) {
                std::int64_t key = run.min + skipped;
                for (; key <= run.max; key += stride) {
                    for (int part = 0; part < perCell_; ++part) {
                        edges.push_back(std::lerp(axis.lowerEdge(key), axis.lowerEdge(key + 1), 1.0 * part / perCell_));
                    }
                }
                skipped = key - run.max - 1;
                if (!hasObjects()) { // their runs end with the first key of an even stretch
                    edges.push_back(axis.lowerEdge(run.max + 1));
                }
            }
        };
        // An odd stride comes to every place in a block in turn.
        const auto strideFor = [](double keys, double wanted) {
            return static_cast<std::int64_t>(std::ceil(keys / wanted)) | 1;
        };
        addEvery(triesAll_ ? 1 : strideFor(countOf(all_[dimension]), sparseKeys_), all_[dimension]);
        if (!triesAll_ && triesAllNear_) {
            addEvery(1, near_[dimension]);
        }
        if (!triesAll_ && (hasObjects() || !triesAllNear_)) {
            const std::vector<std::int64_t>& changes = changes_[dimension];
            const std::int64_t stride =
                strideFor(static_cast<double>(changes.size()), hasObjects() ? denseKeys_ : sparseKeys_);
            for (std::size_t at = 0; at < changes.size(); at += stride) {
                edges.push_back(axis.lowerEdge(changes[at]));
            }
        }
        return edges;
    }

private:
    static constexpr double maxRangeSamples = 100'000;

    bool hasRanges() const { return !grouping_.blueprint->ranges.empty(); }
    bool hasObjects() const { return grid_.objects() != nullptr; }

    double product(const std::array<KeyRuns, 3>& runs) const {
        const auto along = [&runs](int dimension) { return std::max(countOf(runs[dimension]), 1.0); };
        return along(0) * along(1) * along(2);
    }

    void findObjectRuns(int dimension) {
        std::optional<ObjectKeys> keys = ObjectKeys::along(grouping_, dimension, keys_);
        isTooDetailed_ = isTooDetailed_ || !keys;
        if (!keys) {
            return;
        }
        all_[dimension] = std::move(keys->all);
        near_[dimension] = std::move(keys->ofCells);
        for (const IndexRange& run : keys->ends) {
            changes_[dimension].push_back(run.min);
            if (run.max > run.min) {
                changes_[dimension].push_back(run.max);
            }
        }
    }

    /// The margin takes in the blocks that a change splits, and after them one whole period of an even stretch.
    void findRuns(int dimension) {
        const Axis& axis = grid_.axis(dimension);
        const CellBlock reach = grouping_.reach.within(grouping_.reachableOffsets(keys_));
        const int span = grouping_.blocks->largestSpan();
        const std::int64_t before = reach.max[dimension] + span;
        const std::int64_t after = 2 * std::int64_t{span} - reach.min[dimension];
        const std::int64_t first = keys_.min[dimension];
        const std::int64_t last = keys_.max[dimension];
        const auto changes = changesAlong(axis, dimension, first - after, last + before, grouping_.painted);
        isTooDetailed_ = isTooDetailed_ || !changes;
        std::vector<std::int64_t>& sorted = changes_[dimension] = changes.value_or(std::vector<std::int64_t>());
        sorted.push_back(first);
        std::ranges::sort(sorted);
        for (const std::int64_t change : sorted) {
            extend(near_[dimension], std::max(change - before, first), std::min(change + after, last));
        }
        extend(all_[dimension], axis.endless() ? first : std::max(1 - before, first),
               axis.endless() ? last : std::min(axis.count() + after, last));
    }

    const GroupingInput& grouping_;
    const Grid& grid_;
    CellBlock keys_;
    std::array<std::vector<std::int64_t>, 3> changes_;
    std::array<KeyRuns, 3> all_;
    std::array<KeyRuns, 3> near_;
    double sparseKeys_ = 1;
    double denseKeys_ = 1;
    int perCell_ = 1;
    bool triesAll_ = false;
    bool triesAllNear_ = false;
    bool isTooDetailed_ = false;
};

/// Finds heavy places that samples would miss: at the corners of blocks, and where an override that may be heavy is
/// shown. A coarse set is shown only from afar.
class HeavyPlaceSearch {
public:
    HeavyPlaceSearch(const AnalysisInput& input, const GroupingInput& grouping)
        : input_(input), grouping_(grouping), grid_(grouping.grid) {}

    /// Gives the heaviest of those places small boxes of their own.
    bool addEdges(std::array<std::vector<double>, 3>& edges, bool forOverrides, Work& work) const {
        constexpr std::size_t maxPlaces = 32;
        const std::vector<LodBlock> boxes = forOverrides ? heavyBoxes() : std::vector<LodBlock>();
        std::vector<Place> places(boxes.size());
        const auto keepHeaviest = [&places](std::size_t count) {
            std::ranges::stable_sort(places, std::greater(), &Place::bytes);
            places.resize(std::min(places.size(), count));
        };
        work.forEach(boxes.size(), [&](std::size_t at) { places[at] = worstAround(boxes[at]); });
        keepHeaviest(8 * maxPlaces);
        work.forEach(places.size(), [&](std::size_t at) { places[at] = worstAtCorners(places[at]); });
        keepHeaviest(maxPlaces);
        // Blocks have corners where nothing is painted too. In the middle, the ends of the grid cut off the least.
        for (const double aside : {0.0, 1.0 / 3}) {
            places.push_back(worstAtCorners(worstOf([&](int dimension) {
                const Axis& axis = grid_.axis(dimension);
                const auto cellAt = [&](double share) {
                    return axis.lowerEdge(axis.indexAt(axis.lowerEdge(1) + share * axis.length())) + margin(dimension);
                };
                return std::array{cellAt(0.5), cellAt(0.5 - aside), cellAt(0.5 + aside)};
            })));
        }
        for (const Place& place : places) {
            for (int dimension = 0; dimension < grid_.dimensions(); ++dimension) {
                const int axis = grid_.component(dimension);
                edges[axis].insert(edges[axis].end(), {place.position[axis] - margin(dimension) / 2,
                                                       place.position[axis] + margin(dimension) / 2});
            }
        }
        return work.keepGoing();
    }

private:
    struct Place {
        std::int64_t bytes = INT64_MIN;
        Vec3 position{};
    };

    double margin(int dimension) const {
        return grid_.axis(dimension).smallestCell() / (grouping_.blueprint->ranges.empty() ? 2 : 64);
    }

    std::vector<LodBlock> heavyBoxes() const {
        std::vector<LodBlock> boxes;
        for (const int lod : grouping_.lods) {
            const LodGroup& definition = grouping_.definition.lods[lod - 1];
            for (const Override& box : definition.overrides) {
                const CellBlock cells = grid_.resolve(box).within(grid_.all());
                if (!cells.empty() && (box.assets || box.bytes > usualBytes(grouping_.definition, definition))) {
                    boxes.push_back({cells, lod});
                }
            }
        }
        return boxes;
    }

    /// Where an ask just reaches the cells from below and from above, and where it is centred on them.
    std::array<double, 3> approaches(int dimension, const LodBlock& asked, const CellBlock& cells) const {
        const Axis& axis = grid_.axis(dimension);
        const Blueprint& blueprint = *grouping_.blueprint;
        const bool hasRanges = !blueprint.ranges.empty();
        const double inwards = margin(dimension) - (hasRanges ? blueprint.ranges[asked.lod - 1].value_or(0) : 0);
        const double low = axis.lowerEdge(cells.min[dimension] - (hasRanges ? 0 : asked.cells.max[dimension]));
        const double high = axis.lowerEdge(cells.max[dimension] + 1 - (hasRanges ? 0 : asked.cells.min[dimension]));
        const std::int64_t middle = axis.indexAt(std::midpoint(low, high));
        return {low + inwards, std::midpoint(axis.lowerEdge(middle), axis.lowerEdge(middle + 1)), high - inwards};
    }

    /// The heaviest of the places that have one of three coordinates along each dimension.
    Place worstOf(const std::function<std::array<double, 3>(int dimension)>& coordinatesAlong) const {
        // Place n has the digits of n in base 4 as its slices.
        constexpr std::array<AssetTally::Places, 3> firstSlices{0x1111'1111'1111'1111, 0x000f'000f'000f'000f, 0xffff};
        BlockWalk::Slices slices;
        for (int dimension = 0; dimension < grid_.dimensions(); ++dimension) {
            const int axis = grid_.component(dimension);
            int shift = 0;
            for (const double wanted : coordinatesAlong(dimension)) {
                const double at = std::max(std::min(wanted, input_.domain.max[axis] - margin(dimension)),
                                           input_.domain.min[axis] + margin(dimension));
                slices[axis].push_back({at, at, firstSlices[dimension] << shift});
                shift += 1 << 2 * dimension;
            }
        }
        BlockWalk walk(grouping_);
        AssetTally tally(input_.assets, input_.assets.permanent());
        walk.setsAt(slices);
        walk.addTo(tally);
        const std::array<Bytes, 64> bytes = tally.finish();
        Place worst;
        CellBlock{{0, 0, 0}, {2, 2, grid_.dimensions() == 3 ? 2 : 0}}.forEachCell([&](const EndlessCell& at) {
            Place place{static_cast<std::int64_t>(bytes[at.row + 4 * at.column + 16 * at.layer])};
            for (int dimension = 0; dimension < grid_.dimensions(); ++dimension) {
                const int axis = grid_.component(dimension);
                place.position[axis] = slices[axis][at[dimension]].low;
            }
            worst = std::ranges::max(worst, place, {}, &Place::bytes);
        });
        return worst;
    }

    Place worstAround(const LodBlock& box) const {
        const BlockSets::Level& level = grouping_.blocks->levelOf(box.lod);
        const bool isAsked = std::ranges::count(grouping_.asked, box.lod, &LodBlock::lod) > 0;
        Place worst;
        const auto approach = [&](const LodBlock& asked, int span) {
            const CellBlock cells = wholeBlocks(grid_, box.cells, span);
            const Place place = worstOf([&](int dimension) { return approaches(dimension, asked, cells); });
            worst = std::ranges::max(worst, place, {}, &Place::bytes);
        };
        for (const LodBlock& asked : grouping_.asked) {
            if (asked.lod == box.lod || (!isAsked && asked.lod > level.lastLod)) {
                approach(asked, grouping_.span(asked.lod));
            }
            // The worst LOD of a span is also shown wherever the larger block is split.
            if (asked.lod <= box.lod && box.lod == level.lastLod && level.span < grouping_.blocks->largestSpan()) {
                approach(asked, grouping_.span(box.lod + 1));
            }
        }
        return worst;
    }

    /// A player near the corner of a block splits its neighbours too, which can outweigh the override itself.
    Place worstAtCorners(Place place) const {
        for (int span = grouping_.blocks->largestSpan(); span > 1 && place.bytes != INT64_MIN; span /= 2) {
            place = worstOf([&](int dimension) {
                const BlockAxis axis(grid_.axis(dimension), span);
                const double at = place.position[grid_.component(dimension)];
                const std::int64_t block = axis.clamp(axis.indexAt(at));
                return std::array{at, axis.lowerEdge(block) + margin(dimension),
                                  axis.upperEdge(block) - margin(dimension)};
            });
        }
        return place;
    }

    const AnalysisInput& input_;
    const GroupingInput& grouping_;
    const Grid& grid_;
};

} // namespace

Result<std::array<std::vector<double>, 3>> edgesForBlocks(const AnalysisInput& input, const GroupingInput& grouping,
                                                          Work& work) {
    const KeyChoice keys(input, grouping);
    if (keys.isTooDetailed()) {
        return tooDetailedToAnalyse();
    }
    std::array<std::vector<double>, 3> edges;
    for (int dimension = 0; dimension < grouping.grid.dimensions(); ++dimension) {
        edges[grouping.grid.component(dimension)] = keys.edgesAlong(dimension);
    }
    if (keys.isSampled() && !HeavyPlaceSearch(input, grouping).addEdges(edges, keys.mayMissContent(), work)) {
        return cancelled();
    }
    return edges;
}

bool samplesBlocks(const AnalysisInput& input, const GroupingInput& grouping) {
    return grouping.blocks != nullptr && KeyChoice(input, grouping).isSampled();
}

} // namespace farfield
