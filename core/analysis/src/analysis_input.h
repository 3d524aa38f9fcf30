#pragma once

#include "farfield/analysis/analysis.h"
#include "farfield/streaming/pattern_weight.h"
#include "window_sums.h"

namespace farfield {

/// What the analysis needs to know of one grouping, for one player.
struct GroupingInput {
    GroupingInput(const World& world, const Player& player, int groupingIndex);

    /// The LOD at which the starting regions and the keep-alives hold a cell, or 0 if they do not.
    int permanentLod(const EndlessCell& cell) const;
    /// The offsets that can reach a cell of the grid from at least one of these key cells.
    CellBlock reachableOffsets(const CellBlock& keys) const;

    /// The grouping's index in the world.
    int index;
    const Grouping& definition;
    Grid grid;
    CellWeights weights;
    /// The player's blueprint in this grouping, or null if it has none.
    const Blueprint* blueprint = nullptr;
    /// The LODs that the blueprint asks for.
    std::vector<int> lods;
    /// For `rings` and `cells`: the pattern as offsets, in few blocks that do not overlap.
    std::vector<LodBlock> pattern;
    /// The offsets from the key cell that the pattern can take in, cushion included, and the key cell itself.
    CellBlock reach{{0, 0, 0}, {0, 0, 0}};
    /// The cells with content that starting regions and keep-alives hold, sorted, each with its best LOD.
    std::vector<std::pair<EndlessCell, int>> permanent;
    /// The disabled cells and overrides, which repeat, and the blocks of permanent cells, which do not.
    WindowSums::PaintedBoxes painted;
};

/// What the analysis needs to know of a world, for one player.
struct AnalysisInput {
    AnalysisInput(const World& analysedWorld, const Player& analysedPlayer);

    /// Whether the player's grids all repeat along x, y or z.
    bool repeatsAlong(int axis) const;

    const World& world;
    const Player& player;
    std::vector<GroupingInput> groupings;
    /// The groupings in which the player has a blueprint.
    std::vector<const GroupingInput*> streamed;
    /// The space to analyse: the streamed grids, repeated until they line up again. Along an axis that no grid uses it
    /// is flat, at the player's position.
    Bounds domain;
    /// The grids need too many repeats to line up, so `domain` covers only the first.
    bool noCommonPeriod = false;
    /// In metres along x, y and z: the farthest that a pattern reaches, and the smallest and largest mean cell.
    Vec3 reach;
    Vec3 finestCell;
    Vec3 coarsestCell;

private:
    void coverCommonPeriod(int axis);
};

Result<MemoryAnalysis> mapMemory(const AnalysisInput& input, Work& work);
Result<Bytes> boundMemory(const AnalysisInput& input, double walkingSpeed, Work& work);
Result<SpeedAnalysis> findSafeSpeeds(const AnalysisInput& input, const MemoryAnalysis& memory, const Sources& sources,
                                     const Storage& storage, Work& work);

} // namespace farfield
