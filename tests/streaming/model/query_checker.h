#pragma once

#include "streaming/model/swap_checker.h"

namespace farfield::model {

/// Compares an engine's answers with the model just after an update, and throws where they differ.
class QueryChecker {
public:
    QueryChecker(const Engine& engine, const DemandModel& model, const SwapChecker& shown);

    /// The engine's world cells.
    const std::map<CellKey, WorldCell>& cells() const { return cells_; }
    /// Whether a wanted block has failed for good, or waits in a split for one that has.
    bool isStalled(const CellKey& block) const { return stalled_.contains(block); }

    /// The costlier questions are asked of some cells only, which `turn` chooses.
    void checkCells(std::int64_t turn) const;
    void checkPlayer(PlayerId id, const ModelPlayer& player) const;
    void checkRegions() const;

private:
    void checkCell(const CellKey& block, const WorldCell& cell) const;
    void checkSides(const CellKey& block, const WorldCell& cell) const;
    void checkLookUps(const CellKey& block) const;
    void checkPattern(const PlayerPattern& pattern, const Viewpoint& view) const;
    /// The number at each LOD, on the block and on the larger ones that contain it.
    std::vector<std::int64_t> usersOf(const CellKey& block) const;
    std::set<CellKey> shownAlong(const CellKey& block, Side side) const;
    Neighbors neighborsOf(const CellKey& block) const;
    bool hasFailed(const CellKey& cell) const;
    bool isReady(const CellKey& block, int lod) const;

    const Engine& engine_;
    const DemandModel& model_;
    const SwapChecker& shown_;
    const WantedModel& wanted_;
    std::map<CellKey, WorldCell> cells_;
    std::set<CellKey> stalled_;
};

} // namespace farfield::model
