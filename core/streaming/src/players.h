#pragma once

#include "active_grid.h"
#include "event_buffer.h"
#include "farfield/world/result.h"
#include "redefinition.h"

namespace farfield::detail {

/// The players, and the claims that their blueprints make.
class Players {
public:
    Result<PlayerId> add(WorldState& state, const Player& player);
    bool remove(PlayerId id);
    void removeAll();
    bool teleport(PlayerId id, const Vec3& position);
    Status setBlueprint(WorldState& state, PlayerId id, int grouping, std::string_view name);

    /// Games call this for every player in every frame, so it only checks whether any claim can have changed.
    [[gnu::always_inline]] bool move(PlayerId id, const Vec3& position, const Vec3& velocity) {
        Motion* motion = motions_.find(id);
        if (motion == nullptr) {
            return false;
        }
        if (contains(motion->idleBounds, position)) [[likely]] {
            motion->position = {position.x, position.y, position.z};
            motion->velocity = {velocity.x, velocity.y, velocity.z};
            return true;
        }
        return moveAndMark(id.index, {position.x, position.y, position.z}, {velocity.x, velocity.y, velocity.z});
    }

    bool hasPendingChanges(const WorldState& state) const;
    void updateClaims(WorldState& state, EventBuffer& output);
    void migrate(const Redefinition& edit);

    const Vec3& position(Index player) const { return motions_[player].position; }
    const std::string& name(Index player) const { return details_[player].name; }
    bool has(PlayerId id) const { return motions_.find(id) != nullptr && !details_[id.index].removed; }
    std::vector<PlayerPattern> patterns(const WorldState& state, PlayerId id) const;
    std::vector<EndlessCell> trackedCells(int grouping) const;
    Ground ground(const WorldState& state, PlayerId id) const;
    bool surroundingsReady(const WorldState& state, PlayerId id) const;

private:
    struct Motion {
        Vec3 position;
        Vec3 velocity;
        /// A move within these bounds changes no claim. They are empty if any move might.
        Bounds idleBounds;
    };
    struct Details {
        std::vector<ActiveGrid> grids;
        bool changed = false;
        bool removed = false;
        std::string name;
        Tracking tracked;
        /// True until its first update.
        bool added = false;
    };

    bool moveAndMark(Index player, const Vec3& position, const Vec3& velocity);
    Details& markChanged(Index player);
    bool hasPendingChange(const WorldState& state, Index player) const;
    void prefetch(const WorldState& state, std::ptrdiff_t turn) const;
    void follow(WorldState& state, Index player, EventBuffer& output);

    Slab<Motion, PlayerId, 256> motions_;
    std::vector<Details> details_;
    std::vector<Index> changed_;
};

} // namespace farfield::detail
