#pragma once

#include "streaming/model/demand_model.h"

namespace farfield::model {

/// A budget that no random world comes near.
inline constexpr Bytes roomToSpare = 100'000'000;

/// What the game has said of a player, beyond its ModelPlayer.
struct GamePlayer {
    std::string name;
    /// Its own blueprints, by grouping.
    std::map<int, int> blueprints;
    /// The names of the triggers that it was inside at the last tally.
    std::set<std::string> inside;
    /// The groupings for which they chose its blueprint.
    std::set<int> replaced;
    bool teleported = false;
};

/// Works out afresh at each update what triggers and switches make of the game's calls, and gives that to a
/// DemandModel.
struct ControlModel {
    explicit ControlModel(World world);

    DemandModel demand;
    /// They have the keys of `demand.players`.
    std::map<int, GamePlayer> players;
    /// By the game's last call.
    std::vector<RegionState> gameRegions;
    std::map<std::string, std::string> switches;

    // Set by `tally`.
    std::vector<RegionState> regions;
    /// The blocks and LODs of the regions that are preloaded and not loaded.
    std::set<std::pair<CellKey, int>> preloads;

    const World& world() const { return demand.world; }
    /// Whether a hard budget may have to refuse something.
    bool tight() const { return world().budget.hard && world().budget.memory.value_or(roomToSpare) < roomToSpare; }
    bool isOn(int grouping) const;

    /// Pass -1 to take the player out of the grouping.
    void setBlueprint(int id, int grouping, int blueprint);
    /// A new scale forgets the cushions, as a new blueprint does.
    void setRangeScale(double scale);
    void tally();
    void migrate(const WorldChange& change);

private:
    void followTriggers(int id);
    /// Gives a player the blueprints of its triggers, and else its own. One that stays keeps its cushion.
    void chooseBlueprints(int id);
};

} // namespace farfield::model
