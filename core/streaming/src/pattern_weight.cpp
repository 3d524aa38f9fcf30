#include "farfield/streaming/pattern_weight.h"

#include "farfield/streaming/engine.h"
#include "farfield/world/limits.h"
#include "farfield/world/text.h"

namespace farfield {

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
        lods_.push_back({largest, !grid.hasDisabledCells() && lod.overrides.empty()});
    }
}

void CellWeights::forEachCell(const CellBlock& block, const std::function<void(const EndlessCell&)>& visit) const {
    grid_.clip(block).forEachCell([&](const EndlessCell& cell) {
        if (grid_.hasContent(cell)) {
            visit(cell);
        }
    });
}

void CellWeights::addTo(Weight& total, const std::vector<LodBlock>& blocks) const {
    const double cellsBefore = total.cells;
    for (const LodBlock& block : blocks) {
        const CellBlock cells = grid_.clip(block.cells);
        if (block.lod < 1 || block.lod > std::ssize(lods_) || cells.empty()) {
            continue;
        }
        // A pattern past the limit is an error anyway, so estimate it rather than visit each cell.
        if (lods_[block.lod - 1].uniform || total.cells - cellsBefore + cells.cellCount() > limits::cellsPerPattern) {
            total.cells += cells.cellCount();
            total.bytes += cells.cellCount() * static_cast<double>(bytesOf(block.lod, {}));
            continue;
        }
        forEachCell(cells, [&](const EndlessCell& cell) {
            total.cells += 1;
            total.bytes += static_cast<double>(bytesOf(block.lod, cell));
        });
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
