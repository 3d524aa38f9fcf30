#include "worst_places.h"

#include "block_walk.h"
#include "farfield/streaming/engine.h"
#include "place_assets.h"

namespace farfield {
namespace {

constexpr std::size_t maxWorstPlaces = 10;
constexpr std::ptrdiff_t maxHeavyCells = 5;

/// Lists the sets of a grouping with spans, and leaves it to the tally to weigh them.
void addBlocksAt(const GroupingInput& grouping, HeavyPlace& place, AssetTally& tally) {
    BlockWalk walk(grouping);
    for (const BlockWalk::Set& set : walk.setsAt(place.position, place.velocity)) {
        if (set.shownAt != 0) {
            place.cells.push_back({grouping.index, set.cell, set.lod, set.bytes, 0, grouping.span(set.lod)});
        }
    }
    walk.addTo(tally);
}

/// Weighs the patterns at a position cell by cell, and lists all those cells.
HeavyPlace weighAt(const AnalysisInput& input, const Vec3& position, const Vec3& velocity) {
    HeavyPlace place{.position = position, .bytes = input.permanentBytes, .velocity = velocity};
    AssetTally assets(input.assets, input.assets.permanent());
    bool isTallied = !input.assets.empty();
    for (const GroupingInput* grouping : input.streamed) {
        if (grouping->blocks != nullptr) {
            addBlocksAt(*grouping, place, assets);
            isTallied = true;
            continue;
        }
        for (const LodBlock& block : patternAt(*grouping->blueprint, grouping->grid, position)) {
            grouping->weights.forEachCell(block.cells, [&](const EndlessCell& cell) {
                const int heldLod = grouping->permanentLod(cell);
                const int lod = CellWeights::shownLod(block.lod, heldLod);
                place.bytes += grouping->weights.addedBytes(block.lod, cell, heldLod);
                place.cells.push_back({grouping->index, cell, lod, grouping->weights.bytesOf(lod, cell)});
                if (grouping->sharesAssets() && lod != heldLod) {
                    assets.addSet(*grouping, lod, cell, AssetTally::everywhere);
                    if (heldLod != 0) {
                        assets.replaceSet(*grouping, heldLod, cell, AssetTally::everywhere);
                    }
                }
            });
        }
    }
    place.bytes += isTallied ? assets.finish()[0] : 0;
    return place;
}

void keepHeaviestCells(HeavyPlace& place) {
    const auto last = place.cells.begin() + std::min(std::ssize(place.cells), maxHeavyCells);
    std::ranges::partial_sort(place.cells, last, {}, [](const HeavyCell& heavy) {
        return std::tuple(~(heavy.bytes + heavy.assetBytes), heavy.grouping, heavy.cell);
    });
    place.cells = std::vector(place.cells.begin(), last);
}

} // namespace

HeavyPlace describePlace(const AnalysisInput& input, const Vec3& position, const Vec3& velocity) {
    HeavyPlace place = weighAt(input, position, velocity);
    describeAssets(input, place);
    keepHeaviestCells(place);
    return place;
}

std::vector<HeavyPlace> worstSeparatePlaces(const AnalysisInput& input, const HeatMap& map,
                                            const std::function<HeavyPlace(std::size_t box)>& describe, Work& work) {
    std::vector<HeavyPlace> worst;
    // Bit n is set if the interval is too near to the nth place along this axis.
    std::array<std::vector<unsigned>, 3> tooNear{
        std::vector<unsigned>(map.count(0)), std::vector<unsigned>(map.count(1)), std::vector<unsigned>(map.count(2))};
    while (worst.size() < maxWorstPlaces && work.keepGoing()) {
        double most = -1;
        std::size_t chosen = 0;
        for (std::size_t line = 0, index = 0; line < map.count(1) * map.count(2); ++line) {
            const unsigned nearLine = tooNear[1][line / map.count(2)] & tooNear[2][line % map.count(2)];
            for (std::size_t x = 0; x < map.count(0); ++x, ++index) {
                if (map.values[index] > most && (nearLine & tooNear[0][x]) == 0) {
                    most = map.values[chosen = index];
                }
            }
        }
        if (most < 0) {
            break;
        }
        const Vec3 position = map.boundsOf(chosen).centre();
        for (int axis = 0; axis < 3; ++axis) {
            for (std::size_t interval = 0; interval < map.count(axis); ++interval) {
                const double direct = std::abs(map.midpoint(axis, interval) - position[axis]);
                const double gap =
                    input.repeatsAlong(axis) ? std::min(direct, input.domain.size()[axis] - direct) : direct;
                tooNear[axis][interval] |=
                    gap <= 2 * input.reach[axis] + input.finestCell[axis] / 2 ? 1U << worst.size() : 0;
            }
        }
        worst.push_back(describe(chosen));
    }
    std::ranges::stable_sort(worst, std::greater(), &HeavyPlace::bytes);
    return worst;
}

} // namespace farfield
