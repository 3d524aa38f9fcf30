#pragma once

#include "farfield/streaming/engine.h"
#include "streaming/model/plain_content.h"
#include "streaming/model/test_manager.h"

#include <map>
#include <set>

namespace farfield::model {

/// A cell, or a block by its lowest cell.
struct CellKey {
    int grouping = 0;
    EndlessCell cell{};
    int span = 1;

    /// The block of another span that contains its lowest cell.
    CellKey inSpan(int other) const { return {grouping, nameOfBlock(cell, other), other}; }
    auto operator<=>(const CellKey&) const = default;
};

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

/// The users of one block.
struct Demand {
    /// By LOD. It is never empty.
    std::map<int, std::int64_t> users;
    int priority = INT32_MIN;
};

struct Viewpoint {
    int blueprint = 0;
    std::optional<EndlessCell> key;
    /// By block. The grouping in the keys is always 0.
    std::map<CellKey, int> lods;
    /// The one that the player was in at the last tally.
    EndlessCell cell;
    // With a `view`: the two patterns that `lods` is made of.
    std::map<CellKey, int> inFront;
    std::map<CellKey, int> behind;
};

struct ModelPlayer {
    Vec3 position;
    Vec3 velocity;
    bool tracked = true;
    /// By grouping.
    std::map<int, Viewpoint> views;
    // Since the last tally: the groupings that it was taken out of, and those that it teleported in.
    std::set<int> left;
    std::set<int> teleportedIn;
    double heading = 0;
    /// Where its view cones point.
    double cone = 0;
    int priority = 0;

    void teleport(const Vec3& to);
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
    double rangeScale = 1;
    /// The groupings whose users do not count.
    std::set<int> off;

    // Set by `tally`, for the blocks of every span.
    std::map<CellKey, Demand> demand;
    std::set<CellKey> held;
    std::set<CellKey> urgent;
    std::set<int> teleportedIn;
    bool unbalanced = false;

    /// Filled by `content`, and emptied when the world changes.
    mutable std::map<int, PlainContent> contents;

    void tally();
    void migrate(const WorldChange& change);
    bool hasLod(int grouping, int lod) const {
        return grouping >= 0 && lod <= std::ssize(world.groupings[grouping].lods);
    }
    bool fits(int blueprint, int grouping) const;
    /// The LOD of each block with content that the player used at the last tally.
    std::map<CellKey, int> cellsUsedBy(int player) const;
    /// Each cell inside the grid that a region lists, with its LOD.
    std::set<std::pair<CellKey, int>> cellsOfRegion(int region) const;
    /// Whether a distance pool would keep the block of this grid cell.
    bool withinRange(int grouping, const PoolDefinition& pool, const GridCell& cell, int span) const;

    const PlainContent& content(int grouping) const {
        return contents.try_emplace(grouping, world, world.groupings.at(grouping)).first->second;
    }
    const PlainGrid& grid(int grouping) const { return content(grouping).grid(); }
    const std::set<int>& spans(int grouping) const { return content(grouping).spans(); }
    CellBlock cellsOf(const CellKey& block) const { return grid(block.grouping).cellsOf(block.cell, block.span); }

    template <class Visit>
    void forEachWithContent(const CellKey& block, Visit&& visit) const {
        const PlainContent& cells = content(block.grouping);
        forEachCell(cellsOf(block), [&](const EndlessCell& cell) {
            if (cells.hasContent(cell)) {
                visit(CellKey{block.grouping, cell});
            }
        });
    }

    /// The keys of a set or a map that share a cell with a block.
    template <class Blocks>
    std::vector<CellKey> overlapping(const Blocks& blocks, const CellKey& block) const {
        std::vector<CellKey> found;
        for (const int span : spans(block.grouping)) {
            forEachCell(span < block.span ? cellsOf(block) : CellBlock{block.cell, block.cell},
                        [&](const EndlessCell& cell) {
                            const CellKey other = CellKey{block.grouping, cell}.inSpan(span);
                            if ((span >= block.span || other.cell == cell) && blocks.contains(other)) {
                                found.push_back(other);
                            }
                        });
        }
        return found;
    }

private:
    /// Gives a user to the LOD's block, if it has content.
    void addUsers(const CellKey& block, int lod, int priority, std::int64_t count);
    /// Adds each block that contains the cell.
    void addBlocksOf(const CellKey& cell, std::set<CellKey>& blocks) const;
    void tallyKeepAlive(const KeepAlive& keepAlive);
    void tallyScripts();
    void migratePlayer(const WorldChange& change, ModelPlayer& player) const;
    void migrateScripts(const WorldChange& change);
};

} // namespace farfield::model
