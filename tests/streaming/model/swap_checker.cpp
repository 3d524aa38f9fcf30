#include "streaming/model/swap_checker.h"

namespace farfield::model {

void SwapChecker::migrate(const ShownBlocks& blocks) {
    wanted_.forgetSplits();
    blocks_.clear();
    cells_.clear();
    for (const auto& [block, shown] : blocks) {
        show(block, shown);
    }
}

void SwapChecker::beginUpdate() {
    attaches_ = largestSplit_ = 0;
    splitsChanged_ = false;
    lastNeed_ = {true, INT32_MAX};
    wanted_.resolve();
    for (const auto& [block, shown] : blocks_) {
        wanted_.noteShown(block);
    }
}

void SwapChecker::show(const CellKey& block, const Shown& shown) {
    forEachCell(model_.cellsOf(block), [&](const EndlessCell& cell) {
        require(cells_.emplace(CellKey{block.grouping, cell}, block).second, "no cell is shown by two sets", block);
    });
    blocks_[block] = shown;
}

void SwapChecker::attach(const CellKey& block, const Shown& shown) {
    if (wanted_.lodOf(block) != shown.lod) {
        require(!wanted_.overlapping(block).empty(), "a stand-in overlaps a wanted set", block);
        require(model_.overlapping(detached_, block).empty(), "a stand-in replaces nothing", block);
    }
    // Distances may be stale, so this holds the engine to urgency and priority alone. A stand-in for blocks of another
    // span has no need of its own.
    if (wanted_.lodOf(block) != 0) {
        const WantedModel::Need need = wanted_.needOf(block);
        require(need <= std::exchange(lastNeed_, need), "attaches go in order of need", block);
    }
    show(block, shown);
    attached_[block] = shown.lod;
    ++attaches_;
}

void SwapChecker::detach(const CellKey& block) {
    if (!attached_.empty()) {
        endSwap();
    }
    detached_.insert(blocks_.extract(block));
    forEachCell(model_.cellsOf(block), [&](const EndlessCell& cell) { cells_.erase({block.grouping, cell}); });
}

void SwapChecker::checkDetached(const CellKey& block, const Shown& shown) const {
    model_.forEachWithContent(block, [this](const CellKey& cell) {
        require(!wanted_.isCovered(cell) || cells_.contains(cell), "a covered cell that was shown never goes empty",
                cell);
    });
    const std::vector<CellKey> successors = wanted_.overlapping(block);
    for (const CellKey& next : successors) {
        require(attached_.contains(next) && attached_.at(next) == wanted_.lodOf(next),
                "a set goes only as all the sets that replace it come", block);
    }
    require(!successors.empty() || shown.stale || !model_.held.contains(block), "a held set stays as it is", block);
}

void SwapChecker::endSwap() {
    for (const auto& [block, shown] : detached_) {
        checkDetached(block, shown);
    }
    for (const auto& [block, shown] : std::exchange(detached_, {})) {
        const auto parts = std::ssize(wanted_.overlapping(block));
        if (wanted_.noteDetached(block)) {
            largestSplit_ = std::max(largestSplit_, parts);
            splitsChanged_ = true;
        }
    }
    for (const auto& [block, lod] : std::exchange(attached_, {})) {
        splitsChanged_ = wanted_.noteShown(block) || splitsChanged_;
    }
}

void SwapChecker::endUpdate() {
    endSwap();
    require(attaches_ <= model_.world.budget.attaches.value_or(INT32_MAX) || attaches_ == largestSplit_,
            "only a split exceeds the attach budget, as the one attach of its update");
    for (const auto& [block, shown] : blocks_) {
        require(model_.held.contains(block) || !wanted_.overlapping(block).empty(),
                "a set that is not held goes if nothing is wanted in its place", block);
    }
}

} // namespace farfield::model
