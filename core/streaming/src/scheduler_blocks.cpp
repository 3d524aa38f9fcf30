// The part of the scheduler that changes between blocks of different spans.
//
// A split is a SwapGroup of the shown block, as its first member, and the wanted blocks inside it. A merge needs no
// group: the one wanted block detaches all that is shown inside it.
#include "scheduler.h"

namespace farfield::detail {
namespace {

Mask splitting(const Tile& tile) {
    return tile.shown & tile.node.splits.split;
}

Mask replacing(const Tile& tile) {
    return tile.wanted.cells & tile.node.fixed;
}

} // namespace

void Scheduler::restartSplits(int grouping) {
    CellTable& cells = (*state_)[grouping].cells;
    groups_.forEachIndex([&](Index group) {
        const std::vector<SwapGroup::Member>& members = groups_[group].members;
        if (!members.empty() && members.front().grouping == grouping) {
            cells.forEachBelow(members.front().tile, bit(members.front().slot), [&](Index tile, Mask inside) {
                cells[tile].node.fixed &= ~inside;
                cells.touch(tile);
            });
        }
    });
}

void Scheduler::groupSplits() {
    for (int grouping = 0; state_->hasGrouping(grouping); ++grouping) {
        if ((*state_)[grouping].cells.hasSpans()) {
            groupSplits(grouping);
        }
    }
}

/// Makes the grouping's groups agree with what the resolver found. One that has lost a member is formed again.
void Scheduler::groupSplits(int grouping) {
    const CellTable& cells = (*state_)[grouping].cells;
    const auto forEachBlock = [&](auto&& blocksIn, auto&& visit) {
        // Not a range loop, since cancelling a swap touches more tiles.
        for (std::size_t at = 0; at != cells.touched().size();) {
            const Index tile = cells.touched()[at++];
            while (const Mask blocks = blocksIn(cells[tile])) {
                visit(state_->cellRef(grouping, tile, std::countr_zero(blocks)));
            }
        }
    };
    forEachBlock([](const Tile& tile) { return tile.grouped & ~(splitting(tile) | replacing(tile)); },
                 [this](const CellRef& block) { cancelSwap(groups_.id(groupOf(block))); });
    forEachBlock([](const Tile& tile) { return splitting(tile) & ~tile.grouped; },
                 [this](const CellRef& block) { addToGroup(createGroup(OnFailure::keepShown), block); });
    forEachBlock([](const Tile& tile) { return replacing(tile) & ~tile.grouped; },
                 [&](const CellRef& block) {
                     const TileSlot shown = cells.shownAbove(block.address());
                     addToGroup(groupOf(state_->cellRef(grouping, shown.tile, shown.slot)), block);
                 });
}

/// After a split its blocks are no longer fixed, and after a fallback the real LOD is wanted. They start loading in the
/// same update.
void Scheduler::resolveAgain() {
    mustResolve_ = false;
    for (const auto& grouping : state_->groupings) {
        if (grouping->cells.hasSpans() || grouping->definition.fallback || !grouping->definition.when.empty()) {
            resolver_.resolve(*grouping);
        }
    }
    groupSplits();
    visitTouchedTiles();
    refreshGroups();
    serveFromPools();
    queueCompleteGroups();
}

bool Scheduler::overlapsShown(const CellRef& block) {
    const CellTable& cells = block.state.cells;
    Mask shown = 0;
    cells.forEachBelow(block.tileIndex, block.mask(),
                       [&](Index tile, Mask inside) { shown |= cells[tile].shown & inside; });
    return shown != 0 || cells.shownAbove(block.address()).tile != none;
}

bool Scheduler::attachBlock(const CellRef& block, Index index) {
    CellTable& cells = block.state.cells;
    if (block.tile.missingLod(block.slot) != sets_[index].lod && !takesStandIn(block)) {
        unlink(block, index);
        release(index);
        cells.touch(block.tileIndex);
        return false;
    }
    if (mustResolve_ && cells.shownAbove(block.address()).tile != none) {
        // A stand-in has just been attached above it, and `resolveAgain` will group the two.
        sets_.setState(sets_[index], SetState::awaitingGroup);
        return false;
    }
    changes_.clear();
    changes_.push_back({block, index, block.sets().shown});
    cells.forEachBelow(block.tileIndex, block.mask() & ~block.tile.shown, [&](Index tile, Mask inside) {
        forEachSlot(cells[tile].shown & inside, [&](int slot) {
            const CellRef part = state_->cellRef(block.grouping, tile, slot);
            changes_.push_back({part, none, part.sets().shown});
            cells.touch(tile);
        });
    });
    if ((block.tile.wanted.overlapped & block.mask()) != 0) { // a stand-in, which becomes a world cell
        cells.touch(block.tileIndex);
        mustResolve_ = mustResolve_ || (block.tile.node.splits.split & block.mask()) != 0;
    }
    swapCells(changes_);
    return true;
}

} // namespace farfield::detail
