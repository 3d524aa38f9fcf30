// The shared assets at each box of a map. A union does not add up as bytes do, so no summed-area table can give it.
// Instead the boxes go in tiles of 64: each cell near a tile gets the mask of the boxes that ask for it, and its assets
// get the same mask. That visits a cell or an asset once for a tile, and not once for each box.
#include "asset_map.h"

#include "block_walk.h"

namespace farfield {
namespace {

using Places = AssetTally::Places;

/// Up to 64 neighbouring boxes of a map. Their bits count along x, then z, then y.
struct BoxTile {
    /// Along x, y and z.
    std::array<std::size_t, 3> first{};
    std::array<std::size_t, 3> count{};
    /// For each axis, the boxes in each of the tile's intervals.
    std::array<std::array<Places, 8>, 3> slices{};

    BoxTile(const HeatMap& map, const std::array<std::size_t, 3>& start, const std::array<std::size_t, 3>& size)
        : first(start) {
        for (int axis = 0; axis < 3; ++axis) {
            count[axis] = std::min(size[axis], map.count(axis) - first[axis]);
        }
        const auto lowBits = [](std::size_t bits) { return bits < 64 ? (Places{1} << bits) - 1 : ~Places{0}; };
        const std::size_t boxes = count[0] * count[1] * count[2];
        std::size_t run = 1; // the neighbouring bits that share an interval
        for (const int axis : {0, 2, 1}) {
            for (std::size_t bit = 0; bit < boxes; bit += run * count[axis]) {
                slices[axis][0] |= lowBits(run) << bit;
            }
            for (std::size_t at = 1; at < count[axis]; ++at) {
                slices[axis][at] = slices[axis][0] << at * run;
            }
            run *= count[axis];
        }
    }

    template <class Visit>
    void forEachBox(Visit&& visit) const {
        int bit = 0;
        for (std::size_t y = 0; y < count[1]; ++y) {
            for (std::size_t z = 0; z < count[2]; ++z) {
                for (std::size_t x = 0; x < count[0]; ++x) {
                    visit(bit++, x, y, z);
                }
            }
        }
    }
};

/// A pattern on its grid. Each axis is cut into stretches, within which all cells have the same assets.
struct StretchedPattern {
    const AssetPattern* pattern = nullptr;
    /// Holds all of the pattern's offsets that can matter.
    CellBlock reach{{0, 0, 0}, {0, 0, 0}};
    /// For each dimension: the key cell for each interval of the map, and the first cell of each stretch.
    std::array<std::vector<std::int64_t>, 3> keys{};
    std::array<std::vector<std::int64_t>, 3> starts{};
};

std::optional<StretchedPattern> cutIntoStretches(const AssetPattern& pattern) {
    const GroupingInput& grouping = *pattern.grouping;
    const Grid& grid = grouping.grid;
    StretchedPattern result{&pattern};
    for (int dimension = 0; dimension < 3; ++dimension) {
        const Axis& axis = grid.axis(dimension);
        std::vector<std::int64_t>& keys = result.keys[dimension];
        std::vector<std::int64_t>& starts = result.starts[dimension];
        if (dimension >= grid.dimensions()) {
            keys = starts = {1};
            continue;
        }
        for (const double coordinate : pattern.coordinates[grid.component(dimension)]) {
            keys.push_back(pattern.isExact ? axis.indexAt(coordinate) : axis.clamp(axis.indexAt(coordinate)));
        }
        std::int64_t& back = result.reach.min[dimension];
        std::int64_t& ahead = result.reach.max[dimension];
        for (const LodBlock& block : pattern.offsets) {
            back = std::min(back, block.cells.min[dimension] - (pattern.spanFor(block.lod) - 1));
            ahead = std::max(ahead, block.cells.max[dimension] + (pattern.spanFor(block.lod) - 1));
        }
        const std::int64_t first = keys.front() + back;
        const std::int64_t last = keys.back() + ahead;
        std::optional<std::vector<std::int64_t>> changes = changesAlong(axis, dimension, first, last, grouping.painted);
        if (!changes) {
            return std::nullopt;
        }
        starts = std::move(*changes);
        // The assets of a held LOD go only when the last cell that needs them improves, so such cells count one by one.
        for (const auto& [cell, lod] : grouping.permanent) {
            if (pattern.isExact && grouping.canImprove(lod)) {
                starts.insert(starts.end(), {cell[dimension], cell[dimension] + 1});
            }
        }
        std::erase_if(starts, [=](std::int64_t start) { return start <= first || start > last; });
        starts.push_back(first);
        std::ranges::sort(starts);
        starts.erase(std::unique(starts.begin(), starts.end()), starts.end());
    }
    return result;
}

/// For the stretches of one grid near a tile: the boxes that ask for each, at each LOD.
class TileDemand {
public:
    explicit TileDemand(const StretchedPattern& stretched)
        : stretched_(stretched), pattern_(*stretched.pattern), grouping_(*pattern_.grouping), grid_(grouping_.grid) {}

    void addTo(AssetTally& tally, const BoxTile& tile) {
        surround(tile);
        for (const LodBlock& block : pattern_.offsets) {
            askForOffsets(tile, block);
        }
        if (grouping_.blocks != nullptr) {
            askOnceForEachBlock();
        }
        const Places* asking = asking_.data();
        for (const std::int64_t layer : near_[2]) {
            for (const std::int64_t row : near_[0]) {
                for (const std::int64_t column : near_[1]) {
                    addCell(tally, {row, column, layer}, asking);
                    asking += grouping_.lods.size();
                }
            }
        }
    }

private:
    /// The first of some stretches in `near_`, and one past the last.
    using Span = std::pair<std::size_t, std::size_t>;

    std::span<const std::int64_t> keysOf(const BoxTile& tile, int dimension) const {
        const std::span keys(stretched_.keys[dimension]);
        const int axis = grid_.component(dimension);
        return dimension < grid_.dimensions() ? keys.subspan(tile.first[axis], tile.count[axis]) : keys;
    }

    static Span overlap(std::span<const std::int64_t> starts, std::int64_t first, std::int64_t last) {
        const auto after = [starts](std::int64_t cell) {
            return std::ranges::upper_bound(starts, cell) - starts.begin();
        };
        return {std::max<std::ptrdiff_t>(after(first) - 1, 0), after(last)};
    }

    void surround(const BoxTile& tile) {
        for (int dimension = 0; dimension < 3; ++dimension) {
            const std::span<const std::int64_t> keys = keysOf(tile, dimension);
            const std::span starts(stretched_.starts[dimension]);
            const auto [first, end] = overlap(starts, keys.front() + stretched_.reach.min[dimension],
                                              keys.back() + stretched_.reach.max[dimension]);
            near_[dimension] = starts.subspan(first, end - first);
        }
        asking_.assign(near_[0].size() * near_[1].size() * near_[2].size() * grouping_.lods.size(), 0);
    }

    /// Calls `placesOf(row, column, layer)` for the boxes that ask for each of these stretches.
    template <class PlacesOf>
    void ask(const std::array<Span, 3>& spans, int lod, PlacesOf&& placesOf) {
        const std::size_t lods = grouping_.lods.size();
        const std::size_t slot = std::ranges::find(grouping_.lods, lod) - grouping_.lods.begin();
        for (std::size_t layer = spans[2].first; layer < spans[2].second; ++layer) {
            for (std::size_t row = spans[0].first; row < spans[0].second; ++row) {
                const std::size_t line = (layer * near_[0].size() + row) * near_[1].size();
                for (std::size_t column = spans[1].first; column < spans[1].second; ++column) {
                    asking_[(line + column) * lods + slot] |= placesOf(row, column, layer);
                }
            }
        }
    }

    /// A box asks for a cell of the block if it does so along each dimension.
    void askForOffsets(const BoxTile& tile, const LodBlock& block) {
        std::array<Span, 3> spans;
        const int span = pattern_.spanFor(block.lod);
        for (int dimension = 0; dimension < 3; ++dimension) {
            const std::span<const std::int64_t> keys = keysOf(tile, dimension);
            along_[dimension].assign(near_[dimension].size(), 0);
            const std::span<const std::int64_t> starts = near_[dimension];
            // As `overlap`, but the keys rise, so it need not search.
            for (std::size_t at = 0, first = 0, end = 0; at < keys.size(); ++at) {
                const Places slice = dimension < grid_.dimensions() ? tile.slices[grid_.component(dimension)][at]
                                                                    : AssetTally::everywhere;
                const std::int64_t lowest = firstCellOf(blockNumber(keys[at] + block.cells.min[dimension], span), span);
                const std::int64_t highest = blockNumber(keys[at] + block.cells.max[dimension], span) * span;
                while (first + 1 < starts.size() && starts[first + 1] <= lowest) {
                    ++first;
                }
                while (end < starts.size() && starts[end] <= highest) {
                    ++end;
                }
                for (std::size_t stretch = first; stretch < end; ++stretch) {
                    along_[dimension][stretch] |= slice;
                }
                spans[dimension] = {at == 0 ? first : spans[dimension].first, end};
            }
        }
        ask(spans, block.lod, [this](std::size_t row, std::size_t column, std::size_t layer) {
            return along_[0][row] & along_[1][column] & along_[2][layer];
        });
    }

    /// Drops the boxes that ask for the same block through the stretch before, since a block may name many assets.
    void askOnceForEachBlock() {
        const std::size_t lods = grouping_.lods.size();
        const std::array strides{near_[1].size() * lods, lods, near_[0].size() * near_[1].size() * lods};
        for (std::size_t at = asking_.size(); at-- > 0;) {
            const int span = grouping_.span(grouping_.lods[at % lods]);
            for (int dimension = 0; span > 1 && asking_[at] != 0 && dimension < 3; ++dimension) {
                const std::span<const std::int64_t> starts = near_[dimension];
                const std::size_t stretch = at / strides[dimension] % starts.size();
                if (stretch > 0 && blockNumber(starts[stretch - 1], span) == blockNumber(starts[stretch], span)) {
                    asking_[at] &= ~asking_[at - strides[dimension]];
                }
            }
        }
    }

    void addCell(AssetTally& tally, const EndlessCell& cell, const Places* asking) const {
        const int heldLod = pattern_.isExact && !grouping_.permanent.empty() ? grouping_.permanentLod(cell) : 0;
        Places improved = 0;
        for (const int lod : grouping_.lods) {
            if (const Places places = *asking++; places != 0 && CellWeights::shownLod(lod, heldLod) != heldLod) {
                const Bytes own = tally.addSet(grouping_, lod, cell, places);
                if (pattern_.withOwnBytes && (own != 0 || heldLod != 0)) {
                    tally.addBytes(heldLod == 0 ? own : grouping_.weights.addedBytes(lod, cell, heldLod), places);
                }
                improved |= places;
            }
        }
        if (heldLod != 0 && improved != 0) {
            tally.replaceSet(grouping_, heldLod, cell, improved);
        }
    }

    const StretchedPattern& stretched_;
    const AssetPattern& pattern_;
    const GroupingInput& grouping_;
    const Grid& grid_;
    /// For each dimension, the first cells of the stretches that the tile can reach.
    std::array<std::span<const std::int64_t>, 3> near_;
    /// By layer, row, column and LOD.
    std::vector<Places> asking_;
    std::array<std::vector<Places>, 3> along_;
};

BlockWalk::Slices slicesOf(const BoxTile& tile, const AssetPattern& pattern) {
    BlockWalk::Slices slices;
    for (int axis = 0; axis < 3; ++axis) {
        for (std::size_t at = 0; at < tile.count[axis]; ++at) {
            const double coordinate = pattern.coordinates[axis][tile.first[axis] + at];
            slices[axis].push_back({coordinate, coordinate, tile.slices[axis][at]});
        }
    }
    return slices;
}

} // namespace

Status addAssetBytes(HeatMap& map, const std::vector<AssetPattern>& patterns, const SharedAssets& assets,
                     const SharedAssets::Counts& held, Work& work) {
    std::vector<StretchedPattern> stretched;
    std::vector<std::pair<const AssetPattern*, BlockWalk>> blockWalks;
    for (const AssetPattern& pattern : patterns) {
        if (pattern.isExact && pattern.grouping->blocks != nullptr) {
            blockWalks.emplace_back(&pattern, *pattern.grouping);
            continue;
        }
        std::optional<StretchedPattern> cut = cutIntoStretches(pattern);
        if (!cut) {
            return tooDetailedToAnalyse();
        }
        stretched.push_back(std::move(*cut));
    }
    using Size = std::array<std::size_t, 3>;
    const Size size = map.count(1) == 1 ? Size{8, 1, 8} : map.count(2) == 1 ? Size{8, 8, 1} : Size{4, 4, 4};
    const auto tilesAlong = [&](int axis) { return (map.count(axis) + size[axis] - 1) / size[axis]; };
    const bool whole = work.forEach(tilesAlong(1) * tilesAlong(2), [&](std::size_t line) {
        AssetTally tally(assets, held);
        std::vector<TileDemand> demands(stretched.begin(), stretched.end());
        auto walks = blockWalks;
        for (Size start{0, line / tilesAlong(2) * size[1], line % tilesAlong(2) * size[2]}; start[0] < map.count(0);
             start[0] += size[0]) {
            const BoxTile tile(map, start, size);
            for (TileDemand& demand : demands) {
                demand.addTo(tally, tile);
            }
            for (auto& [pattern, walk] : walks) {
                walk.setsAt(slicesOf(tile, *pattern));
                walk.addTo(tally);
            }
            const std::array<Bytes, 64> bytes = tally.finish();
            tile.forEachBox([&](int bit, std::size_t x, std::size_t y, std::size_t z) {
                map.values[map.index(start[0] + x, start[1] + y, start[2] + z)] +=
                    static_cast<double>(static_cast<std::int64_t>(bytes[bit]));
            });
        }
    });
    return whole ? Status(Done{}) : cancelled();
}

} // namespace farfield
