#pragma once

#include "streaming/model/require.h"
#include "streaming/model/wanted_model.h"

namespace farfield::model {

/// Follows what each cell shows by the engine's events alone, for a SetChecker, and throws where a change breaks a
/// rule.
class SwapChecker {
public:
    struct Shown {
        SetId set;
        int lod = 0;
        /// A changed definition has put it out of date.
        bool stale = false;
    };
    using ShownBlocks = std::map<CellKey, Shown>;

    explicit SwapChecker(const DemandModel& model) : model_(model), wanted_(model) {}

    /// `blocks` are those that may stay. The model must have been migrated.
    void migrate(const ShownBlocks& blocks);

    /// The model must have been tallied.
    void beginUpdate();
    void attach(const CellKey& block, const Shown& shown);
    void detach(const CellKey& block);
    /// A swap is a run of detaches and then of attaches. Call this at every other event.
    void endSwap();
    void endUpdate();

    const WantedModel& wanted() const { return wanted_; }
    const ShownBlocks& blocks() const { return blocks_; }
    /// The block that shows a cell, or null.
    const CellKey* blockAt(const CellKey& cell) const { return cells_.contains(cell) ? &cells_.at(cell) : nullptr; }
    /// 0 if the cell shows nothing.
    int lodAt(const CellKey& cell) const { return cells_.contains(cell) ? blocks_.at(cells_.at(cell)).lod : 0; }
    bool hasAttached() const { return attaches_ > 0; }
    /// Whether the last update may have left a set for the next one that it could have attached.
    bool mayHavePostponed() const { return splitsChanged_ || (attaches_ > 0 && model_.world.budget.attaches); }

private:
    void show(const CellKey& block, const Shown& shown);
    void checkDetached(const CellKey& block, const Shown& shown) const;

    const DemandModel& model_;
    WantedModel wanted_;
    ShownBlocks blocks_;
    /// The block that shows each cell.
    std::map<CellKey, CellKey> cells_;
    // Of the swap under way.
    ShownBlocks detached_;
    WantedModel::Lods attached_;
    // Of the update under way.
    std::int64_t attaches_ = 0;
    std::int64_t largestSplit_ = 0;
    bool splitsChanged_ = false;
    WantedModel::Need lastNeed_;
};

} // namespace farfield::model
