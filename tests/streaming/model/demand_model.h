#pragma once

#include "streaming/model/plain_grid.h"

#include <map>
#include <set>

namespace farfield::model {

using CellKey = std::pair<int, EndlessCell>;

struct Demand {
    /// By LOD.
    std::map<int, std::int64_t> users;
    int priority = INT32_MIN;
    bool held = false;
    bool urgent = false;

    int wantedLod() const { return users.empty() ? 0 : users.begin()->first; }
};

struct Viewpoint {
    int blueprint = 0;
    std::optional<EndlessCell> key;
    std::map<EndlessCell, int> lods;
};

struct ModelPlayer {
    Vec3 position;
    Vec3 velocity;
    bool tracked = true;
    /// By grouping.
    std::map<int, Viewpoint> views;
};

/// Works out all demand afresh at each update, straight from the rules. Groupings are named "0", "1" and so on.
struct DemandModel {
    World world;
    std::map<int, ModelPlayer> players;
    std::map<int, KeepAlive> keepAlives;
    std::set<int> loadedRegions;
    /// Scripts use one priority for each LOD: the LOD less two.
    std::map<std::pair<CellKey, int>, std::int64_t> scriptUsers;

    /// Set by `tally`.
    std::map<CellKey, Demand> demand;
    bool unbalanced = false;

    void tally();
    PlainGrid grid(int grouping) const { return {world, world.groupings[grouping].grid}; }
    /// Whether a distance pool would keep the grid cell.
    bool withinReach(int grouping, const PoolDefinition& pool, const GridCell& cell) const;
};

} // namespace farfield::model
