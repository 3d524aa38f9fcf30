#include "farfield/streaming/pattern_weight.h"

#include "farfield/streaming/engine.h"
#include "farfield/world/block_grid.h"
#include "farfield/world/limits.h"
#include "farfield/world/tables.h"
#include "farfield/world/text.h"

namespace farfield {
namespace {

/// The bytes of the named assets and of all that they need.
Bytes bytesWithNeeds(const AssetCatalog& assets, const std::vector<std::string>& names) {
    std::vector<int> named;
    for (const std::string& name : names) {
        if (const std::optional<int> asset = assets.find(name)) {
            named.push_back(*asset);
        }
    }
    Bytes bytes = 0;
    for (const int asset : assets.withNeeds(named)) {
        bytes += assets.bytes(asset);
    }
    return bytes;
}

/// The most that a set's own copies of its LOD's assets, or of an override's, can take.
Bytes largestCopies(const AssetCatalog& assets, const LodGroup& lod) {
    Bytes largest = bytesWithNeeds(assets, lod.assets);
    for (const Override& box : lod.overrides) {
        if (box.assets) {
            largest = std::max(largest, bytesWithNeeds(assets, *box.assets));
        }
    }
    return largest;
}

/// Adds the flagged assets and all that they need, but for those that the weight has already.
void addAssets(Weight& total, const AssetCatalog& assets, const std::vector<bool>& flags) {
    std::vector<int> flagged;
    for (int asset = 0; asset < std::ssize(flags); ++asset) {
        if (flags[asset]) {
            flagged.push_back(asset);
        }
    }
    const auto counted = std::ssize(total.assets);
    for (const int asset : assets.withNeeds(flagged)) {
        if (!std::binary_search(total.assets.begin(), total.assets.begin() + counted, asset)) {
            total.assets.push_back(asset);
            total.bytes += static_cast<double>(assets.bytes(asset));
        }
    }
    std::sort(total.assets.begin(), total.assets.end());
}

} // namespace

std::string Weight::text() const {
    return text::join(cells, cells == 1 ? " cell, " : " cells, ",
                      text::bytes(static_cast<Bytes>(std::min(bytes, 1e19))));
}

CellWeights::CellWeights(const World& world, const Grouping& grouping, const Grid& grid)
    : grid_(grid), catalog_(world, grouping, grid) {
    for (const LodGroup& lod : grouping.lods) {
        Bytes largest = usualBytes(grouping, lod);
        for (const Override& box : lod.overrides) {
            largest = std::max(largest, box.bytes.value_or(0));
        }
        if (catalog_.assets() != nullptr && !catalog_.sharesAssets()) {
            largest += largestCopies(*catalog_.assets(), lod);
        }
        lods_.push_back({largest, !grid.hasDisabledCells() && lod.overrides.empty()});
    }
}

Bytes CellWeights::largestSet(int lod) const {
    if (grid_.objects() == nullptr) {
        return lods_[lod - 1].largest;
    }
    Bytes largest = 0;
    for (const GridCell& cell : grid_.objects()->blocks(lod)) {
        largest =
            std::max(largest, catalog_.span(lod) == 1 && grid_.isDisabled(cell) ? 0 : catalog_.spec(lod, cell).bytes);
    }
    return largest;
}

bool CellWeights::isSparse(const CellBlock& block) const {
    const GroupingObjects* objects = grid_.objects().get();
    return objects != nullptr && block.within(grid_.all()) == block &&
           block.cellCount() > static_cast<double>(objects->fromTable().cells.size() + objects->inlined().cells.size());
}

void CellWeights::forEachCell(const CellBlock& block, const std::function<void(const EndlessCell&)>& visit) const {
    const CellBlock cells = grid_.clip(block);
    if (isSparse(cells)) {
        for (const GridCell& cell : grid_.objects()->cells()) {
            if (cells.contains(firstPlaceOf(cell)) && !grid_.isDisabled(cell)) {
                visit(firstPlaceOf(cell));
            }
        }
        return;
    }
    cells.forEachCell([&](const EndlessCell& cell) {
        if (grid_.hasContent(cell)) {
            visit(cell);
        }
    });
}

void CellWeights::forEachSet(const LodBlock& box, const std::function<void(const EndlessCell&)>& visit) const {
    const BlockGrid blocks(grid_, catalog_.span(box.lod));
    if (blocks.span() == 1) {
        forEachCell(box.cells, visit);
        return;
    }
    blocks.blocksOf(box.cells).forEachCell([&](const EndlessCell& block) {
        if (const CellBlock cells = blocks.cellsOf(block); grid_.hasContentIn(cells)) {
            visit(cells.min);
        }
    });
}

void CellWeights::addTo(Weight& total, const std::vector<LodBlock>& blocks) const {
    const double cellsBefore = total.cells;
    const bool shares = catalog_.sharesAssets();
    std::vector<bool> needed(shares ? catalog_.assets()->size() : 0);
    const auto add = [&](int lod, const EndlessCell& cell, double count) {
        total.cells += count;
        total.bytes += count * static_cast<double>(bytesOf(lod, cell));
        for (const int asset : shares ? catalog_.directAssets(lod, grid_.gridCell(cell)) : std::vector<int>()) {
            needed[asset] = true;
        }
    };
    for (const LodBlock& block : blocks) {
        const CellBlock cells = grid_.clip(block.cells);
        if (block.lod < 1 || block.lod > std::ssize(lods_) || cells.empty()) {
            continue;
        }
        // A pattern past the limit is an error anyway, so estimate it rather than visit each cell.
        const double count = BlockGrid(grid_, catalog_.span(block.lod)).blocksOf(cells).cellCount();
        const bool tooLarge = total.cells - cellsBefore + count > limits::cellsPerPattern;
        if (lods_[block.lod - 1].uniform || (tooLarge && !isSparse(cells))) {
            add(block.lod, {}, count);
        } else {
            forEachSet(block, [&](const EndlessCell& cell) { add(block.lod, cell, 1); });
        }
    }
    if (shares) {
        addAssets(total, *catalog_.assets(), needed);
    }
}

std::vector<LodBlock> patternOffsets(const Blueprint& blueprint, const Grid& grid, const Vec3& position) {
    const EndlessCell key = grid.cellAt(position);
    std::vector<LodBlock> offsets;
    for (const LodBlock& block : patternAt(blueprint, grid, position)) {
        if (const CellBlock cells = grid.clip(block.cells); !cells.empty()) {
            offsets.push_back({cells.movedBy({-key.row, -key.column, -key.layer}), block.lod});
        }
    }
    return offsets;
}

} // namespace farfield
