#pragma once

#include "farfield/world/result.h"
#include "redefinition.h"

namespace farfield::detail {

class Regions {
public:
    /// Loads the `load_at_start` regions.
    explicit Regions(const WorldState& state);

    /// What the game has the region be.
    void set(int region, RegionState state);
    RegionState setByGame(int region) const { return records_[region].game; }
    /// Call it with 1 when a player enters a trigger, and with -1 when it leaves.
    void count(const TriggerIndex::Effects& trigger, int players);
    /// As of the last update.
    RegionState state(int region) const { return records_[region].applied; }
    /// True once all its claims or preloads are made.
    bool isCurrent(int region) const { return !hasChanged(region) && !records_[region].claiming; }
    /// True while a large region's claims are still being made or withdrawn.
    bool hasBacklog() const { return !backlog_.empty(); }
    /// What a loaded region claims or a preloaded one preloads, by grouping and tier.
    const std::map<std::pair<int, int>, Pattern>& patterns(int region) const { return records_[region].claimed; }
    void unloadAll();
    /// Makes each region as it is at the start.
    void reset(const WorldState& state);
    /// Adds another world's regions. That world must have no errors.
    Status addFrom(WorldState& state, const World& other);
    bool hasPendingChanges() const;
    /// `atOnce` leaves no backlog, as a shutdown needs.
    void updateClaims(WorldState& state, bool atOnce);
    /// A region stays as the game has it, unless the edit changes its `load_at_start`. Triggers must count again.
    void migrate(const Redefinition& edit);

private:
    struct Record {
        RegionState game = RegionState::unloaded;
        RegionState applied = RegionState::unloaded;
        /// The pairs of a trigger and a player inside it that ask for the region.
        std::int64_t loads = 0;
        std::int64_t preloads = 0;
        std::map<std::pair<int, int>, Pattern> claimed;
        bool claiming = false;

        RegionState wanted() const {
            return loads > 0 ? RegionState::loaded : preloads > 0 ? std::max(game, RegionState::preloaded) : game;
        }
    };

    /// Claims that are left for later updates, since making or withdrawing them all would cost a frame.
    struct Backlog {
        int region = 0;
        int grouping = 0;
        bool withdraws = false;
        Pattern masks;
        std::size_t done = 0;
    };

    bool hasChanged(int region) const { return records_[region].applied != records_[region].wanted(); }
    void claimLater(WorldState& state, int index, int grouping, Pattern pattern);
    void workOffBacklog(WorldState& state);
    void apply(WorldState& state, int index);
    void withdraw(WorldState& state, int index);

    std::vector<Record> records_;
    std::vector<int> changed_;
    std::vector<Backlog> backlog_;
};

} // namespace farfield::detail
