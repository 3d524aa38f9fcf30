#pragma once

#include "cell_table.h"
#include "farfield/world/name_index.h"
#include "farfield/world/profiles.h"
#include "farfield/world/set_catalog.h"
#include "farfield/world/tables.h"
#include "farfield/world/validation.h"
#include "limit_warning.h"
#include "pool.h"
#include "range_pattern.h"
#include "stencil.h"
#include "trigger_index.h"

#include <map>

namespace farfield::detail {

/// Turns a player's position into a pattern for each tier, for one blueprint on one grid.
struct PatternGenerator {
    PatternGenerator(const Blueprint& blueprint, const Grid& grid, const std::vector<Tier>& tiers) {
        for (const Tier& tier : tiers) {
            if (blueprint.ranges.empty()) {
                longestSweep = std::min(longestSweep, stencils.emplace_back(blueprint, grid, tier).longestSweep());
            } else {
                ranges.emplace_back(blueprint, grid, tier);
            }
        }
    }

    // One of the two is empty.
    std::vector<Stencil> stencils;
    std::vector<RangePattern> ranges;
    std::size_t longestSweep = SIZE_MAX;
};

/// One grouping at run time. Its members refer to its grid, so it cannot be copied or moved.
struct GroupingState {
    GroupingState(const World& world, const Grouping& grouping, Time now)
        : definition(grouping),
          origin(grouping.grid.origin.value_or(world.origin)),
          grid(world, grouping),
          catalog(world, grouping, grid),
          cells(grid, tiersOf(grouping)) {
        if (grid.objects() != nullptr) {
            grid.objects()->prepareBlocks(); // or the first coarse load would cost a frame
        }
        pools.reserve(grouping.lods.size());
        for (const LodGroup& lod : grouping.lods) {
            pools.push_back(makePool(lod.pool, {grid, catalog.span(static_cast<int>(pools.size()) + 1)}, now));
        }
    }
    GroupingState(const GroupingState&) = delete;
    GroupingState& operator=(const GroupingState&) = delete;

    bool hasLod(int lod) const { return lod >= 1 && lod <= std::ssize(pools); }
    /// Null if the LOD pools nothing.
    Pool* pool(int lod) const { return pools[lod - 1].get(); }

    /// `behind` is 1, or else the factor outside the blueprint's view cone.
    PatternGenerator& generator(const Blueprint& blueprint, double rangeScale, double behind = 1) {
        const auto found = generators.find({&blueprint, behind});
        return found != generators.end()
                   ? found->second
                   : generators
                         .try_emplace({&blueprint, behind}, scaled(scaled(blueprint, rangeScale), behind), grid,
                                      cells.tiers())
                         .first->second;
    }

    template <class Visit>
    void forEachPool(Visit&& visit) const {
        for (const std::unique_ptr<Pool>& each : pools) {
            if (each != nullptr) {
                visit(*each);
            }
        }
    }

    const Grouping& definition;
    Vec3 origin;
    Grid grid;
    SetCatalog catalog;
    CellTable cells;
    /// One for each LOD.
    std::vector<std::unique_ptr<Pool>> pools;
    std::map<std::pair<const Blueprint*, double>, PatternGenerator> generators;
    /// The groupings in its `after`.
    std::vector<int> after;
    LimitWarning tooManyCells;
    /// True from a player's teleport until the update's splits have been chosen afresh.
    bool teleported = false;
};

/// A cell or block whose tile has been looked up already.
struct CellRef {
    int grouping;
    GroupingState& state;
    Index tileIndex;
    Tile& tile;
    int slot;

    Mask mask() const { return bit(slot); }
    Tile::Sets& sets() const { return tile.sets[slot]; }
    EndlessCell index() const { return tile.lowestCell(slot); }
    TileSlot address() const { return {tileIndex, slot}; }
    bool isGrouped() const { return (tile.grouped & mask()) != 0; }
};

/// A definition, and all the state whose layout depends on it. A changed definition gets a new WorldState.
struct WorldState {
    WorldState(World definition, Time now)
        : world(std::move(definition)),
          assets(assetsOf(world)),
          groupingNames(world.groupings),
          blueprintNames(world.blueprints),
          regionNames(world.regions),
          triggers(world) {
        for (const Grouping& grouping : world.groupings) {
            groupings.push_back(std::make_unique<GroupingState>(world, grouping, now));
            hasSpans = hasSpans || groupings.back()->cells.hasSpans();
            for (const std::string& name : grouping.after) {
                groupings.back()->after.push_back(groupingNames.find(name).value_or(0));
                hasAfter = true;
            }
            hasFallbacksOrViews = hasFallbacksOrViews || grouping.fallback;
            hasFrameCosts = hasFrameCosts || std::ranges::any_of(grouping.lods, costsFrameTime);
        }
        for (const Blueprint& blueprint : world.blueprints) {
            hasFallbacksOrViews = hasFallbacksOrViews || blueprint.view;
        }
    }

    static bool costsFrameTime(const LodGroup& lod) {
        const auto costs = [](const Override& box) { return box.attachTime || box.detachTime; };
        return lod.attachTime + lod.detachTime + lod.objectTime > Time{0} || std::ranges::any_of(lod.overrides, costs);
    }

    bool hasHardBudget() const { return world.budget.hard && world.budget.memory; }
    bool limitsReleases() const { return world.budget.releases || world.budget.frameTime; }
    /// True if both releases and attaches are limited. The engine then spreads its own work over updates too.
    bool limitsFrames() const { return world.budget.frameTime || (world.budget.releases && world.budget.attaches); }
    Bytes memoryBudget() const { return world.budget.memory.value_or(UINT64_MAX); }
    /// Why a blueprint, at a range scale, cannot be used with a grouping.
    std::optional<std::string> incompatibility(int blueprint, int grouping, double scale) const {
        return farfield::incompatibility(scaled(world.blueprints[blueprint], scale), groupings[grouping]->definition,
                                         groupings[grouping]->grid);
    }

    bool hasGrouping(int grouping) const { return grouping >= 0 && grouping < std::ssize(groupings); }
    bool hasLod(int grouping, int lod) const { return hasGrouping(grouping) && groupings[grouping]->hasLod(lod); }
    GroupingState& operator[](int grouping) const { return *groupings[grouping]; }

    CellRef cellRef(int grouping, Index tile, int slot) const {
        GroupingState& state = *groupings[grouping];
        return {grouping, state, tile, state.cells[tile], slot};
    }

    template <class Visit>
    void forEachPool(Visit&& visit) const {
        for (const auto& grouping : groupings) {
            grouping->forEachPool(visit);
        }
    }

    /// It never changes, except that `addRegions` appends regions, and `setBudget` replaces the budget.
    World world;
    std::shared_ptr<const AssetCatalog> assets;
    NameIndex groupingNames;
    NameIndex blueprintNames;
    NameIndex regionNames;
    TriggerIndex triggers;
    std::vector<std::unique_ptr<GroupingState>> groupings;
    double rangeScale = 1;
    /// True if a hard budget must be shared out again at once, or soon, although no claim may have changed.
    bool grantsStale = true;
    bool anchorMoved = false;

    // What the world uses, so that other worlds skip that work.
    bool hasSpans = false;
    bool hasAfter = false;
    bool hasFallbacksOrViews = false;
    bool hasFrameCosts = false;
    // True from the first on.
    bool hasPreloads = false;
    bool hasKeepAlives = false;
};

} // namespace farfield::detail
