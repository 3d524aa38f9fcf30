// The part of GroupingObjects that adds up cells into the blocks of LODs with a span.
#include "farfield/world/block_grid.h"
#include "farfield/world/tables.h"

namespace farfield {
namespace {

/// A cell or a smaller block, as a part of a block.
struct BlockPart {
    GridCell block;
    const ObjectIndex* index = nullptr;
    std::size_t at = 0;
};

/// Adds up the uses from `first` on that have the same asset and LODs.
void mergeUses(std::vector<AssetUse>& uses, std::size_t first) {
    const auto key = [](const AssetUse& use) { return std::pair(use.asset, use.lods); };
    std::ranges::sort(std::span(uses).subspan(first), {}, key);
    std::size_t count = first;
    for (std::size_t at = first; at < uses.size(); ++at) {
        if (count > first && key(uses[count - 1]) == key(uses[at])) {
            uses[count - 1].count += uses[at].count;
        } else {
            uses[count++] = uses[at];
        }
    }
    uses.resize(count);
}

/// `lods` has a bit for each LOD that still matters. Uses that none of them keeps are left out.
ObjectIndex indexOfBlocks(std::vector<BlockPart> parts, unsigned lods) {
    std::ranges::stable_sort(parts, {}, &BlockPart::block);
    ObjectIndex blocks;
    for (auto part = parts.begin(); part != parts.end();) {
        const GridCell block = part->block;
        std::uint64_t hash = 0; // a sum, so that it is the same whichever smaller spans there are
        for (; part != parts.end() && part->block == block; ++part) {
            hash += part->index->hashes[part->at];
            for (AssetUse use : part->index->usesAt(part->at)) {
                use.lods = static_cast<std::uint16_t>(use.lods & lods);
                if (use.lods != 0) {
                    blocks.uses.push_back(use);
                }
            }
        }
        mergeUses(blocks.uses, blocks.firstUse.back());
        blocks.cells.push_back(block);
        blocks.hashes.push_back(hash);
        blocks.firstUse.push_back(static_cast<std::uint32_t>(blocks.uses.size()));
    }
    return blocks;
}

} // namespace

// Each span is made from the one before, so that all of them together cost little more than the first.
void GroupingObjects::prepareBlocks() const {
    std::call_once(blocksPrepared_, [this] {
        for (std::size_t lod = 0; grid_ && lod < spans_.size(); ++lod) {
            const int span = spans_[lod];
            if (span == 1 || blocks_.contains(span)) {
                continue;
            }
            std::vector<BlockPart> parts;
            const auto addParts = [&](const ObjectIndex& index, bool areCells) {
                for (std::size_t at = 0; at < index.cells.size(); ++at) {
                    if (!areCells || !grid_->isDisabled(index.cells[at])) {
                        parts.push_back({lowestCell(index.cells[at], span), &index, at});
                    }
                }
            };
            if (blocks_.empty()) {
                addParts(*fromTable_, true);
                addParts(inlined_, true);
            } else {
                addParts(blocks_.rbegin()->second, false);
            }
            blocks_.emplace(span, indexOfBlocks(std::move(parts), lod < limits::lods ? ~0U << lod : 0));
        }
    });
}

const ObjectIndex& GroupingObjects::blockIndex(int lod) const {
    prepareBlocks();
    return blocks_.at(spans_[lod - 1]);
}

std::array<std::span<const AssetUse>, 2> GroupingObjects::usesOfSet(int lod, const GridCell& cell) const {
    const int span = spans_[lod - 1];
    return span == 1 ? std::array{fromTable_->usesIn(cell), inlined_.usesIn(cell)}
                     : std::array{blockIndex(lod).usesIn(lowestCell(cell, span)), std::span<const AssetUse>()};
}

std::vector<GridCell> GroupingObjects::blocks(int lod) const {
    return spans_[lod - 1] == 1 ? cells() : blockIndex(lod).cells;
}

std::vector<GridCell> GroupingObjects::cellsOfSet(int lod, const GridCell& cell) const {
    if (!grid_ || spans_[lod - 1] == 1) {
        return {cell};
    }
    std::vector<GridCell> found;
    for (const ObjectIndex* index : {fromTable_.get(), &inlined_}) {
        index->anyCellIn(grid_->blockAt(firstPlaceOf(cell), spans_[lod - 1]), [&](std::size_t at) {
            if (!grid_->isDisabled(index->cells[at])) {
                found.push_back(index->cells[at]);
            }
            return false;
        });
    }
    std::ranges::sort(found);
    found.erase(std::unique(found.begin(), found.end()), found.end());
    return found;
}

std::uint64_t GroupingObjects::hash(int lod, const GridCell& cell) const {
    if (spans_[lod - 1] == 1) {
        return hash(cell);
    }
    const ObjectIndex& index = blockIndex(lod);
    const std::optional<std::size_t> at = index.find(lowestCell(cell, spans_[lod - 1]));
    return at ? index.hashes[*at] : 0;
}

} // namespace farfield
