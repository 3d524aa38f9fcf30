#include "paint_bound.h"

#include "farfield/world/limits.h"
#include "farfield/world/name_index.h"

namespace farfield {
namespace {

/// The offsets within which a LOD can be shown: where it or a better one is asked for, and the rest of what that
/// splits.
CellBlock reachOf(const GroupingInput& grouping, int lod, double topSpeed) {
    const Blueprint& blueprint = *grouping.blueprint;
    const int coarser = std::min(lod + 1, static_cast<int>(grouping.definition.lods.size()));
    const int split = std::min(grouping.span(coarser), grouping.blocks->largestSpan());
    CellBlock reach{{0, 0, 0}, {0, 0, 0}};
    for (int dimension = 0; dimension < grouping.grid.dimensions(); ++dimension) {
        const double lag = blueprint.ranges.empty() ? blueprint.cushion : 0;
        const std::int64_t more = std::min(grouping.edgesIn(dimension, topSpeed * toSeconds(blueprint.lookAhead) + lag),
                                           limits::cellsPerAxis) +
                                  split - 1;
        for (const LodBlock& box : grouping.asked) {
            // A coarser block may also be split by a permanent cell, but there the bound is infinite.
            if (box.lod <= lod) {
                reach.min[dimension] = std::min(reach.min[dimension], box.cells.min[dimension] - more);
                reach.max[dimension] = std::max(reach.max[dimension], box.cells.max[dimension] + more);
            }
        }
    }
    return reach;
}

CellBlock cellsNear(const Grid& grid, const Bounds& area, const CellBlock& reach) {
    return grid.clip({reach.movedBy(grid.cellAt(area.min)).min, reach.movedBy(grid.cellAt(area.max)).max});
}

/// Calls `visit` with the grid cells of each piece that the repeats cut a box into. One of a whole repeat or more is
/// all of the axis, and comes with the number of repeats that it touches.
template <class Visit>
void forEachPiece(const Grid& grid, const CellBlock& box, Visit&& visit) {
    std::array<std::vector<IndexRange>, 3> pieces;
    double repeats = 1;
    for (int dimension = 0; dimension < 3; ++dimension) {
        const Axis& axis = grid.axis(dimension);
        const std::int64_t first = axis.gridIndex(box.min[dimension]);
        const std::int64_t last = axis.gridIndex(box.max[dimension]);
        if (box.extent(dimension) >= static_cast<double>(axis.count())) {
            repeats *= std::ceil(box.extent(dimension) / static_cast<double>(axis.count()));
            pieces[dimension] = {{1, axis.count()}};
        } else {
            pieces[dimension] = first <= last ? std::vector<IndexRange>{{first, last}}
                                              : std::vector<IndexRange>{{first, axis.count()}, {1, last}};
        }
    }
    for (const IndexRange& rows : pieces[0]) {
        for (const IndexRange& columns : pieces[1]) {
            for (const IndexRange& layers : pieces[2]) {
                visit(CellBlock{{rows.min, columns.min, layers.min}, {rows.max, columns.max, layers.max}}, repeats);
            }
        }
    }
}

} // namespace

World plainWorldOf(const AnalysisInput& input) {
    const World& world = input.world;
    World plain{.origin = world.origin,
                .blueprints = world.blueprints,
                .players = {input.player},
                .assets = world.assets,
                .assetTable = world.assetTable,
                .tables = world.tables};
    for (const GroupingInput* grouping : input.streamed) {
        if (grouping->grid.objects() != nullptr || grouping->blocks == nullptr) {
            continue;
        }
        Grouping& own = plain.groupings.emplace_back(grouping->definition);
        own.grid.disabled.clear();
        for (LodGroup& lod : own.lods) {
            lod.overrides.clear();
        }
        std::array<AxisSizes, 3> sizes;
        std::array<bool, 3> endless{};
        for (int dimension = 0; dimension < 3; ++dimension) {
            // An axis that the pattern overhangs keeps its ends.
            const Axis& axis = grouping->grid.axis(dimension);
            const int span = own.largestSpan();
            endless[dimension] =
                axis.endless() || static_cast<double>(axis.count()) > grouping->reach.extent(dimension) + 3.0 * span;
            sizes[dimension] = {endless[dimension] ? span : axis.count(), axis.smallestCell()};
        }
        own.grid.rows = sizes[0];
        own.grid.columns = sizes[1];
        own.grid.layers = sizes[2];
        own.grid.endless = {endless[0], endless[1], endless[2]};
    }
    std::erase_if(plain.players.front().blueprints,
                  [&plain](const BlueprintChoice& choice) { return !indexOf(plain.groupings, choice.grouping); });
    return plain;
}

PaintBound::PaintBound(const AnalysisInput& input, Bytes onPlainGround, double topSpeed)
    : base_(static_cast<double>(onPlainGround) + static_cast<double>(input.permanentBytes) +
            static_cast<double>(AssetTally(input.assets, input.assets.permanent()).finish()[0])) {
    for (const GroupingInput* grouping : input.streamed) {
        if (grouping->blocks == nullptr || grouping->lods.empty()) {
            continue;
        }
        if (grouping->grid.objects() != nullptr || grouping->blocks->levels().size() > 1) {
            unbounded_.emplace_back(grouping, reachOf(*grouping, grouping->lods.back(), topSpeed));
        }
        for (const int lod : grouping->grid.objects() == nullptr ? grouping->lods : std::vector<int>()) {
            addOverrides(*grouping, lod, reachOf(*grouping, lod, topSpeed));
        }
    }
}

void PaintBound::addOverrides(const GroupingInput& grouping, int lod, const CellBlock& reach) {
    const LodGroup& definition = grouping.definition.lods[lod - 1];
    const AssetCatalog* catalog = grouping.weights.catalog().assets();
    const auto usual = static_cast<double>(usualBytes(grouping.definition, definition));
    HeavyBoxes boxes{&grouping, grouping.span(lod), reach, 1};
    for (int dimension = 0; dimension < 3; ++dimension) {
        boxes.mostSets *= std::ceil((reach.extent(dimension) - 1) / boxes.span) + 1;
    }
    for (const Override& box : definition.overrides) {
        std::vector<int> named;
        for (const std::string& name : box.assets.value_or(std::vector<std::string>())) {
            named.push_back(catalog->find(name).value_or(0));
        }
        double assets = 0;
        for (const int asset : named.empty() ? named : catalog->withNeeds(named)) {
            assets += static_cast<double>(catalog->bytes(asset));
        }
        const double own = std::max(static_cast<double>(box.bytes.value_or(0)) - usual, 0.0);
        const CellBlock cells = grouping.grid.resolve(box).within(grouping.grid.all());
        if (own + assets > 0 && !cells.empty()) {
            boxes.cells.push_back(wholeBlocks(grouping.grid, cells, boxes.span));
            boxes.bytes.push_back(grouping.sharesAssets() ? std::pair(own, assets) : std::pair(own + assets, 0.0));
        }
    }
    boxes.index = detail::BlockIndex(boxes.cells);
    heavy_.push_back(std::move(boxes));
}

double PaintBound::extraIn(const HeavyBoxes& boxes, const CellBlock& near) {
    const BlockGrid blocks(boxes.grouping->grid, boxes.span);
    double ofSets = 0;
    double heaviest = 0;
    double ofAssets = 0;
    forEachPiece(blocks.grid(), near, [&](const CellBlock& piece, double repeats) {
        boxes.index.forEachOverlapping(piece, [&](std::size_t box) {
            const auto& [each, assets] = boxes.bytes[box];
            ofSets += each * repeats * blocks.blocksOf(boxes.cells[box].within(piece)).cellCount();
            heaviest = std::max(heaviest, each);
            ofAssets += assets;
        });
    });
    return std::min(ofSets, heaviest * boxes.mostSets) + ofAssets;
}

double PaintBound::operator()(const Bounds& area) const {
    for (const auto& [grouping, reach] : unbounded_) {
        const CellBlock near = cellsNear(grouping->grid, area, reach);
        const auto isNear = [&near](const CellBlock& permanent) { return permanent.overlaps(near); };
        if (!near.empty() &&
            (grouping->grid.objects() != nullptr ? grouping->grid.hasContentIn(near)
                                                 : std::ranges::any_of(grouping->painted.once, isNear))) {
            return INFINITY;
        }
    }
    double bytes = base_;
    for (const HeavyBoxes& boxes : heavy_) {
        if (const CellBlock near = cellsNear(boxes.grouping->grid, area, boxes.reach); !near.empty()) {
            bytes += extraIn(boxes, near);
        }
    }
    return bytes;
}

} // namespace farfield
