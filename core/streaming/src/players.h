#pragma once

#include "active_grid.h"
#include "event_buffer.h"
#include "farfield/world/result.h"
#include "regions.h"

namespace farfield::detail {

/// The players, and the claims that their blueprints make.
class Players {
public:
    Result<PlayerId> add(WorldState& state, const Player& player);
    bool remove(PlayerId id);
    void removeAll();
    bool teleport(PlayerId id, const Vec3& position);
    bool turn(PlayerId id, double heading);
    Status setBlueprint(WorldState& state, PlayerId id, int grouping, std::string_view name);
    /// Fails if a pattern in use, or one of a trigger, would be too large.
    Status setRangeScale(WorldState& state, double scale);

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
    /// Also tells the regions of the triggers that players enter and leave.
    void updateClaims(WorldState& state, Regions& regions, EventBuffer& output);
    void migrate(const Redefinition& edit);

    const Vec3& position(Index player) const { return motions_[player].position; }
    /// Where a hard budget takes the player to be: where it was added or teleported, and later at the centre of its key
    /// cell. Its position would move the detail to and fro with every step.
    const Vec3& anchor(Index player) const { return details_[player].anchor; }
    /// Call it when the budget becomes hard, since only then do the anchors follow.
    void resetAnchors();
    /// Null if the player has no view in the grouping.
    const Cone* cone(Index player, int grouping) const;
    const std::string& name(Index player) const { return details_[player].name; }
    bool has(PlayerId id) const { return motions_.find(id) != nullptr && !details_[id.index].removed; }
    std::vector<PlayerPattern> patterns(const WorldState& state, PlayerId id) const;
    std::vector<EndlessCell> trackedCells(int grouping) const;
    Ground ground(const WorldState& state, PlayerId id) const;
    /// Null if the handle is stale, or a change to what the player uses awaits an update.
    const std::vector<ActiveGrid>* currentGrids(const WorldState& state, PlayerId id) const;
    std::vector<int> triggers(PlayerId id) const {
        return has(id) ? details_[id.index].triggers.inside : std::vector<int>();
    }

    // players_saving.cpp
    /// `originPlayer` is the one that the floating origin follows.
    std::vector<SavedPlayer> save(const WorldState& state, PlayerId originPlayer) const;
    /// Adds a saved player, without what the world no longer has.
    Result<PlayerId> restore(WorldState& state, const SavedPlayer& saved, std::vector<std::string>& skipped);

private:
    struct Motion {
        Vec3 position;
        Vec3 velocity;
        /// A move within these bounds changes no claim. They are empty if any move might.
        Bounds idleBounds;
    };
    struct InTriggers {
        /// Those whose regions count the player, in the file's order.
        std::vector<int> inside;
        /// Those whose margins apply.
        std::vector<int> remembered;
        /// A move within these bounds enters and leaves none.
        Bounds idle;
        /// The player's own blueprints, in the groupings where a trigger replaces them.
        std::vector<BlueprintIn> replaced;
    };
    struct Details {
        std::vector<ActiveGrid> grids;
        bool changed = false;
        bool removed = false;
        std::string name;
        Tracking tracked;
        /// True until its first update.
        bool added = false;
        /// True from when it is added or teleported until its next update.
        bool jumped = false;
        int priority = 0;
        double heading = 0;
        double coneHeading = 0;
        Vec3 anchor;
        InTriggers triggers;

        double nextConeHeading() const {
            return heading != coneHeading && angleBetween(heading, coneHeading) >= coneTurnAngle ? heading
                                                                                                 : coneHeading;
        }
    };

    bool moveAndMark(Index player, const Vec3& position, const Vec3& velocity);
    Details& markChanged(Index player);
    bool hasPendingChange(const WorldState& state, Index player) const;
    void prefetch(const WorldState& state, std::ptrdiff_t turn) const;
    void follow(WorldState& state, Index player, EventBuffer& output);
    static void centreAnchor(const WorldState& state, Details& details);
    static void useBlueprint(WorldState& state, Details& details, const BlueprintIn& choice);
    static std::optional<int> blueprintOf(const Details& details, int grouping);

    // players_triggers.cpp
    bool wouldChangeTriggers(const WorldState& state, Index player) const;
    void followTriggers(WorldState& state, Regions& regions, Index player);
    static void applyTriggerBlueprints(WorldState& state, Details& details);
    static void migrateTriggers(const Redefinition& edit, InTriggers& triggers);

    Slab<Motion, PlayerId, 256> motions_;
    std::vector<Details> details_;
    std::vector<Index> changed_;
    std::vector<int> inside_;
};

} // namespace farfield::detail
