#pragma once

#include "streaming/model/demand_model.h"

namespace farfield::model {

/// Works out from a DemandModel's users which sets are wanted, cell by cell.
class WantedModel {
public:
    /// The LOD of each block.
    using Lods = std::map<CellKey, int>;
    /// Whether a block is urgent, and its priority. The greater goes first.
    using Need = std::pair<bool, int>;

    explicit WantedModel(const DemandModel& model) : model_(model) {}

    /// Starts an update. The model must have been tallied.
    void resolve();
    /// Begins a split if the block, which is shown, has a user at a finer span. Returns whether one began.
    bool noteShown(const CellKey& block);
    /// Ends the block's split. Returns whether it had one.
    bool noteDetached(const CellKey& block);
    void forgetSplits() { splits_.clear(); }

    const Lods& blocks() const { return wanted_; }
    /// What is wanted where no split has fixed its sets.
    const Lods& ordinaryBlocks() const { return ordinary_; }
    /// 0 if the block is not wanted.
    int lodOf(const CellKey& block) const { return wanted_.contains(block) ? wanted_.at(block) : 0; }
    std::vector<CellKey> overlapping(const CellKey& block) const { return model_.overlapping(wanted_, block); }
    /// Whether a cell has content, and a user of its own or of a block that contains it.
    bool isCovered(const CellKey& cell) const { return bestIn_.contains(cell); }
    /// All the sets of the split that a wanted block belongs to, or null.
    const Lods* splitWith(const CellKey& block) const;
    Need needOf(const CellKey& block) const;

private:
    /// The block that is to show a covered cell, and its LOD, if no block in `split` may.
    std::pair<CellKey, int> blockFor(const CellKey& cell, const std::set<CellKey>& split) const;
    bool hasFinerUser(const CellKey& block) const;
    void addCoveredCells(const CellKey& shown, Lods& fixed) const;
    /// Makes the blocks of `lods` the wanted ones under a block that is being split, or has been.
    void wantUnder(const CellKey& block, const Lods& lods);
    Need ownNeedOf(const CellKey& block) const;

    const DemandModel& model_;
    /// For each covered cell and each block that contains one: the best LOD at which any of its cells is covered.
    Lods bestIn_;
    Lods ordinary_;
    Lods wanted_;
    /// The fixed sets, by the shown block that they replace.
    std::map<CellKey, Lods> splits_;
    /// The need of each split's neediest set, by its first. It is emptied when users or splits change.
    mutable std::map<CellKey, Need> splitNeeds_;
};

} // namespace farfield::model
