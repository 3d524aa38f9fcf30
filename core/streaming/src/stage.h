#pragma once

#include "cell_table.h"
#include "farfield/world/name_index.h"
#include "farfield/world/set_catalog.h"
#include "limit_alarm.h"
#include "pool.h"
#include "range_pattern.h"
#include "stencil.h"

#include <variant>

namespace farfield::detail {

/// A blueprint as it applies to one grid.
using Shaper = std::variant<Stencil, RangePattern>;

/// One grouping at run time. Its parts refer to its grid, so it never moves.
struct GroupingState {
    GroupingState(const World& world, const Grouping& grouping, Time now)
        : definition(grouping), grid(world, grouping.grid), catalog(grouping, grid), cells(grid) {
        pools.reserve(grouping.lods.size());
        for (const LodGroup& lod : grouping.lods) {
            pools.emplace_back(lod.pool, grid, now);
        }
    }
    GroupingState(const GroupingState&) = delete;
    GroupingState& operator=(const GroupingState&) = delete;

    bool hasLod(int lod) const { return lod >= 1 && lod <= std::ssize(pools); }
    Pool& pool(int lod) { return pools[lod - 1]; }

    Shaper& shaper(const Blueprint& blueprint) {
        if (blueprint.ranges.empty()) {
            return shapers.try_emplace(&blueprint, std::in_place_type<Stencil>, blueprint, grid).first->second;
        }
        return shapers.try_emplace(&blueprint, std::in_place_type<RangePattern>, blueprint, grid).first->second;
    }

    const Grouping& definition;
    Grid grid;
    SetCatalog catalog;
    CellTable cells;
    std::vector<Pool> pools;
    std::map<const Blueprint*, Shaper> shapers;
    LimitAlarm tooManyCells;
};

/// A definition, and all the state whose layout follows from it. A new definition gets a new stage.
struct Stage {
    Stage(World definition, Time now)
        : world(std::move(definition)),
          groupingNames(world.groupings),
          blueprintNames(world.blueprints),
          regionNames(world.regions) {
        for (const Grouping& grouping : world.groupings) {
            groupings.push_back(std::make_unique<GroupingState>(world, grouping, now));
        }
    }

    bool hasGrouping(int grouping) const { return grouping >= 0 && grouping < std::ssize(groupings); }
    GroupingState& operator[](int grouping) const { return *groupings[grouping]; }

    /// Only its regions ever change, by being added to.
    World world;
    NameIndex groupingNames;
    NameIndex blueprintNames;
    NameIndex regionNames;
    std::vector<std::unique_ptr<GroupingState>> groupings;
};

} // namespace farfield::detail
