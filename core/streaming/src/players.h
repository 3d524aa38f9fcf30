#pragma once

#include "active_grid.h"
#include "farfield/world/result.h"
#include "outbox.h"
#include "redefinition.h"

namespace farfield::detail {

class Players {
public:
    Result<PlayerId> add(Stage& stage, const Player& player);
    bool remove(PlayerId id);
    void removeAll();
    bool teleport(PlayerId id, const Vec3& position);
    Status setBlueprint(Stage& stage, PlayerId id, int grouping, std::string_view name);

    /// Games call this for every player in every frame, so it only looks at whether anything can have changed.
    bool move(PlayerId id, const Vec3& position, const Vec3& velocity) {
        Motion* motion = motions_.find(id);
        if (motion == nullptr) {
            return false;
        }
        const Bounds& quiet = motion->quiet;
        if (position.x >= quiet.min.x && position.x < quiet.max.x && position.z >= quiet.min.z &&
            position.z < quiet.max.z && position.y >= quiet.min.y && position.y < quiet.max.y) {
            // By component, as the caller has just written them: a wider read would wait for those writes.
            motion->position = {position.x, position.y, position.z};
            motion->velocity = velocity;
            return true;
        }
        return moveFar(id, position, velocity);
    }

    void tally(Stage& stage, Outbox& outbox);
    void migrate(const Redefinition& edit);

    const Vec3& position(Index player) const { return motions_[player].position; }
    const std::string& name(Index player) const { return details_[player].name; }
    bool has(PlayerId id) const { return motions_.find(id) != nullptr && !details_[id.index].removed; }
    std::vector<PlayerPattern> patterns(PlayerId id) const;
    std::vector<EndlessCell> trackedCells(int grouping) const;
    Ground ground(const Stage& stage, PlayerId id) const;
    bool surroundingsReady(const Stage& stage, PlayerId id) const;

private:
    struct Motion {
        Vec3 position;
        Vec3 velocity;
        /// Within it, a move changes nothing. It is empty while any move might.
        Bounds quiet;
    };
    struct Details {
        std::vector<ActiveGrid> grids;
        bool changed = false;
        bool removed = false;
        std::string name;
        Tracking tracked;
    };

    bool moveFar(PlayerId id, const Vec3& position, const Vec3& velocity);
    Details& change(Index player);
    void prefetch(const Stage& stage) const;
    void follow(Stage& stage, Index player, Outbox& outbox);

    Slab<Motion, PlayerId, 256> motions_;
    std::vector<Details> details_;
    std::vector<Index> changed_;
};

} // namespace farfield::detail
