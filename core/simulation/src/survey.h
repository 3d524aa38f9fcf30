#pragma once

#include "farfield/analysis/analysis.h"
#include "farfield/streaming/views.h"
#include "farfield/world/set_catalog.h"
#include "window_sums.h"

namespace farfield {

/// One grouping, as one player meets it.
struct Stratum {
    Stratum(const World& world, const Player& player, int grouping);

    Bytes bytesOf(int lod, const EndlessCell& cell) const { return catalog.spec(lod, grid.gridCell(cell)).bytes; }
    /// What the starting regions and the keep-alives ask of the cell, or 0.
    int standingLod(const EndlessCell& cell) const;
    /// The offsets from any of those keys that can reach content.
    CellBlock usefulOffsets(const CellBlock& keys) const;

    int place;
    const Grouping& definition;
    Grid grid;
    SetCatalog catalog;
    /// Null if the player is not in it.
    const Blueprint* blueprint = nullptr;
    /// The LODs that the blueprint asks for.
    std::vector<int> lods;
    /// For `rings` and `cells`: the pattern as offsets, in few blocks that do not overlap.
    std::vector<LodBlock> stencil;
    /// The offsets from the key cell that the pattern can take in, cushion included, and the key cell itself.
    CellBlock reach{{0, 0, 0}, {0, 0, 0}};
    /// Each cell with content that is asked for from the start, at its best LOD, in order.
    std::vector<std::pair<EndlessCell, int>> standing;
    WindowSums::Features features;
};

/// A world as one player meets it.
struct Survey {
    Survey(const World& surveyed, const Player& subject);

    /// Whether the player's grids all repeat along x, y or z.
    bool repeatsAlong(int axis) const;

    const World& world;
    const Player& player;
    std::vector<Stratum> strata;
    /// Those that the player is in.
    std::vector<const Stratum*> streamed;
    /// All of their first repeats, or as many as it takes for them to repeat together. It is flat, at the player's
    /// position, along an axis that none uses.
    Bounds domain;
    /// They take too many repeats for that.
    bool drifts = false;
    /// In metres along x, y and z: the farthest that a pattern reaches, and the smallest and largest mean cell.
    Vec3 reach;
    Vec3 finestCell;
    Vec3 coarsestCell;

private:
    void coverCommonPeriod(int axis);
};

Result<MemoryAnalysis> mapMemory(const Survey& survey, Work& work);
Result<Bytes> boundMemory(const Survey& survey, double walkingSpeed, Work& work);
Result<SpeedAnalysis> findSafeSpeeds(const Survey& survey, const MemoryAnalysis& memory, const Sources& sources,
                                     const Storage& storage, Work& work);

} // namespace farfield
