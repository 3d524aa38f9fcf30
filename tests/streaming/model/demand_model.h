#pragma once

#include "farfield/streaming/engine.h"
#include "streaming/model/plain_content.h"
#include "streaming/model/test_manager.h"

#include <map>
#include <set>

namespace farfield::model {

using CellKey = std::pair<int, EndlessCell>;

/// -1 if there is none.
template <class Item>
int indexNamed(const std::vector<Item>& items, const std::string& name) {
    const auto found = std::find_if(items.begin(), items.end(), [&](const Item& item) { return item.name == name; });
    return found == items.end() ? -1 : static_cast<int>(found - items.begin());
}

struct WorldChange {
    World before;
    World after;
    // The new index of each old item, or -1.
    std::vector<int> groupings;
    std::vector<int> blueprints;
    std::vector<int> regions;
    /// An old grouping whose sets are all out of date, or -1.
    int reloaded = -1;
};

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
    /// The one that the player was in at the last tally.
    EndlessCell cell;
};

struct ModelPlayer {
    Vec3 position;
    Vec3 velocity;
    bool tracked = true;
    /// By grouping.
    std::map<int, Viewpoint> views;
};

/// Works out all demand afresh at each update, straight from the rules.
struct DemandModel {
    World world;
    std::map<int, ModelPlayer> players;
    std::map<int, KeepAlive> keepAlives;
    std::set<int> loadedRegions;
    /// Scripts use one priority for each LOD: the LOD less two.
    std::map<std::pair<CellKey, int>, std::int64_t> scriptUsers;
    /// Since the last tally. A negative count removes users.
    std::vector<ScriptUsers> scriptChanges;
    /// By grouping and LOD.
    std::map<std::pair<int, int>, std::shared_ptr<TestManager>> managers;

    /// Set by `tally`.
    std::map<CellKey, Demand> demand;
    bool unbalanced = false;

    void tally();
    void migrate(const WorldChange& change);
    bool hasLod(int grouping, int lod) const {
        return grouping >= 0 && lod <= std::ssize(world.groupings[grouping].lods);
    }
    bool fits(int blueprint, int grouping) const;
    /// The LOD of each cell with content that the player used at the last tally.
    std::map<CellKey, int> cellsUsedBy(int player) const;
    PlainGrid grid(int grouping) const { return {world, world.groupings[grouping].grid}; }
    PlainContent content(int grouping) const { return {world, world.groupings[grouping]}; }
    /// Whether a distance pool would keep the grid cell.
    bool withinRange(int grouping, const PoolDefinition& pool, const GridCell& cell) const;

private:
    void tallyScriptChanges();
    void migratePlayer(const WorldChange& change, ModelPlayer& player) const;
    void migrateScripts(const WorldChange& change);
};

} // namespace farfield::model
