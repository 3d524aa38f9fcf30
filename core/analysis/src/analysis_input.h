#pragma once

#include "block_sets.h"
#include "farfield/analysis/analysis.h"
#include "farfield/streaming/pattern_weight.h"
#include "farfield/world/tables.h"
#include "shared_assets.h"
#include "window_sums.h"

namespace farfield {

/// The box of offsets around each ring, range or box of a blueprint, cushion of ranges included.
std::vector<LodBlock> askedOffsets(const Blueprint& blueprint, const Grid& grid);

/// What the analysis needs to know of one grouping, for one player.
struct GroupingInput {
    GroupingInput(const World& world, const Player& player, int groupingIndex, bool asBlocks);

    /// The LOD at which the starting regions and the keep-alives hold a cell, or 0 if they do not.
    int permanentLod(const EndlessCell& cell) const;
    /// The key cells of the positions in a space, without its upper sides.
    CellBlock keysIn(const Bounds& space) const;
    /// The offsets that can reach a cell of the grid from at least one of these key cells.
    CellBlock reachableOffsets(const CellBlock& keys) const;
    /// The most cell edges that a move of this length can cross along a dimension.
    std::int64_t edgesIn(int dimension, double metres) const;
    /// Whether the player asks for a better LOD than this one anywhere.
    bool canImprove(int heldLod) const { return !lods.empty() && lods.front() < heldLod; }
    /// Whether the LOD has a pool that keeps sets for this player.
    bool canPool(int lod) const;

    /// For each LOD, whether the player or a permanent cell uses it.
    std::vector<bool> usedLods() const;

    int span(int lod) const { return weights.catalog().span(lod); }
    /// The largest span that the player asks for.
    int askedSpan() const;
    /// About the number of sets that the pattern can take in.
    double setsInReach() const;
    /// With spans: the cells in which any of `lods` may stay in memory while the player is far away. A box's LOD is
    /// the worst that can.
    std::vector<LodBlock> keptBoxes(const World& world) const;
    /// Without spans: covers the cells with content in each keep box. `visit` gets a cell, the number of cells that it
    /// stands for, and the LOD at which they are all permanent, or 0.
    void forEachKeptCell(const World& world, const std::function<void(const EndlessCell&, double, int)>& visit) const;

    bool hasAssets() const { return weights.catalog().assets() != nullptr; }
    bool sharesAssets() const { return weights.catalog().sharesAssets(); }
    /// Calls `visit(asset, number of objects)` for each asset that a set names itself. One that its LOD or an override
    /// lists has 0 objects. An asset may come more than once.
    template <class Visit>
    void forEachNamedAsset(int lod, const GridCell& cell, Visit&& visit) const {
        if (listed) {
            for (const int asset : listed->directAssets(lod, cell)) {
                visit(asset, 0);
            }
        }
        if (grid.objects() != nullptr) {
            grid.objects()->forEachAsset(lod, cell, visit);
        }
    }

    /// The grouping's index in the world.
    int index;
    const Grouping& definition;
    Grid grid;
    CellWeights weights;
    /// The sets without their objects, if a LOD or an override lists assets.
    std::optional<SetCatalog> listed;
    /// Whether its distance pools follow the player.
    bool tracked;
    bool hasKeepAlives = false;
    /// The player's blueprint in this grouping, or null if it has none.
    const Blueprint* blueprint = nullptr;
    /// The LODs that the blueprint asks for, and with spans those that show the rest of a block that is split.
    std::vector<int> lods;
    /// For `rings` and `cells` without spans: the pattern as offsets, in few blocks that do not overlap.
    std::vector<LodBlock> pattern;
    /// The offsets from the key cell that the pattern can take in, cushion included, and the key cell itself.
    CellBlock reach{{0, 0, 0}, {0, 0, 0}};
    /// The cells with content that starting regions and keep-alives hold, sorted, each with its best LOD. With spans
    /// they are the sets that those show without the player, by their lowest cells.
    std::vector<std::pair<EndlessCell, int>> permanent;
    /// The disabled cells, the overrides and each row, column and layer that has objects, which all repeat; and the
    /// blocks of permanent cells, which do not.
    WindowSums::PaintedBoxes painted;

    /// Null unless the player, a starting region or a keep-alive asks for a LOD with a span, or `asBlocks` was set.
    std::unique_ptr<const BlockSets> blocks;
    /// From `askedOffsets`.
    std::vector<LodBlock> asked;
    /// The same for the blueprints that triggers can give the player.
    std::vector<LodBlock> askedInTriggers;

private:
    void addCells(const std::vector<LodBlock>& claims);
    void addBlocks(const std::vector<LodBlock>& claims);
    void reachTo(const CellBlock& offsets);

    /// With spans: the boxes of `permanent`.
    std::vector<LodBlock> permanentBoxes_;
};

/// What the analysis needs to know of a world, for one player.
struct AnalysisInput {
    /// Sums over cells are quickest for the exact map and the bound. Only `BlockWalk` follows ranges and sweeps.
    enum class Sets : std::uint8_t { blocksWithSpans, allAsBlocks };

    AnalysisInput(const World& analysedWorld, const Player& analysedPlayer, Sets sets = Sets::blocksWithSpans);

    bool isInsideAGrid(const Vec3& position) const;
    /// Whether the player's grids all repeat along x, y or z.
    bool repeatsAlong(int axis) const;

    const World& world;
    const Player& player;
    std::vector<GroupingInput> groupings;
    /// The groupings in which the player has a blueprint.
    std::vector<const GroupingInput*> streamed;
    /// Those, and the ones in which a trigger can give it one. The space and the sizes below cover them all.
    std::vector<const GroupingInput*> visited;
    SharedAssets assets;
    /// The memory of the permanent cells, without shared assets.
    Bytes permanentBytes = 0;
    /// The space to analyse: the streamed grids, repeated until they line up again. Along an axis that no grid uses it
    /// is flat, at the player's position.
    Bounds domain;
    /// The grids need too many repeats to line up, so `domain` covers only the first.
    bool noCommonPeriod = false;
    /// In metres along x, y and z: the farthest that a pattern reaches, and the smallest and largest mean cell.
    Vec3 reach;
    Vec3 finestCell;
    Vec3 coarsestCell;
    /// The part of `reach` that LODs without a span have.
    Vec3 reachOfCells;

private:
    void cover(const GroupingInput& grouping);
    void coverCommonPeriod(int axis);
};

/// Whether the trigger loads or changes anything for this player.
bool actsOn(const Trigger& trigger, const Player& player);

/// Adds the steps that leave one player alone in the world.
void removeOtherPlayers(const World& world, const std::string& player, Scenario& scenario);

/// Sorts the edges of a map along one axis, and makes them run from `lowest` to `highest`.
void normaliseEdges(std::vector<double>& edges, double lowest, double highest);
bool hasTooManyBoxes(const HeatMap& map);

struct MapRequest {
    double topSpeed = usualTopSpeed;
    /// From 0 to 1: how fine a sampled map is along each axis. The search for its worst places does not depend on it.
    double detail = 1;
    bool listsPlaces = true;
};

/// The map, its worst places and the share over budget.
Result<MemoryAnalysis> analyseMemory(const AnalysisInput& input, const MapRequest& request, Work& work);

} // namespace farfield
