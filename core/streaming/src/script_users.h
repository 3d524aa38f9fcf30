#pragma once

#include "event_buffer.h"
#include "farfield/streaming/engine.h"
#include "redefinition.h"
#include "saved_game.h"

namespace farfield::detail {

/// Counts the users that scripts have added. They have no owner object, so the counts are kept here.
class ScriptUserCounts {
public:
    /// `sign` is 1 to add and -1 to remove.
    bool change(const WorldState& state, ScriptUsers users, int sign);
    void removeAll();
    bool hasPendingChanges() const { return !changes_.empty() || !touched_.empty() || (clearing_ && !tiles_.empty()); }
    void updateClaims(WorldState& state, EventBuffer& output);
    void migrate(const Redefinition& edit);

    std::vector<SavedScripts> save(const WorldState& state) const;
    /// Replaces all the users.
    void restore(const WorldState& state, const std::vector<SavedScripts>& saved, std::vector<std::string>& skipped);

    /// The tile must be of the LOD's tier, and have a claim of this priority.
    std::int64_t count(int grouping, int lod, int priority, const Tile& tile, int slot) const;

private:
    struct Key {
        int grouping = 0;
        int lod = 0;
        TileKey tile;

        auto operator<=>(const Key&) const = default;
    };
    struct Counts {
        std::array<std::int64_t, tileCells> users{};
        Index claim = none;
    };
    /// By priority, the lowest first.
    using TileCounts = std::map<int, Counts>;

    void clearCounts();
    /// Takes each negative count off the cell's other priorities, the lowest first. Returns the cells that had too few.
    static Mask spreadRemovals(TileCounts& byPriority);
    static void claim(CellTable& cells, Index tile, int lod, TileCounts& byPriority);

    std::map<Key, TileCounts> tiles_;
    std::vector<ScriptUsers> changes_; // a negative count removes
    std::vector<Key> touched_;
    bool clearing_ = false;
};

} // namespace farfield::detail
