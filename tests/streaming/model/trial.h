#pragma once

#include "streaming/model/set_checker.h"

#include <random>

namespace farfield::model {

/// Does the same random things to an engine and to the model, and has a SetChecker check every update. Use it inside
/// a RapidCheck property.
class Trial {
public:
    /// The world comes from `randomWorld` or `randomWorldWithContent`.
    explicit Trial(World definition);

    Engine& engine() { return engine_; }
    const World& world() const { return model_.world; }

    /// Changes some users, ends some loads, and updates.
    void act();
    // Each makes a change of world_edits.h.
    void editValues();
    void restructure();
    void editContent();
    void reload();
    /// Gives a LOD a TestManager, or its own pool again.
    void changeManager();
    /// Calls `shutDown` and does not update. The trial can go on afterwards.
    void beginShutDown();

    /// Updates until everything has loaded, and checks that the result is complete and current.
    void settle();
    /// Shuts down, and checks that nothing is left.
    void finish();

private:
    int anyGrouping() const;
    int anyLod(int grouping) const;
    void update(Time tick);
    void spawnPlayer(int id);
    void changePlayer();
    void swapBlueprint(int id);
    void changeKeepAlive();
    void changeRegion();
    void changeScriptUsers();
    void actAsHost();
    void endSomeLoads();

    /// `renames` are the real ones. The engine is told them if `stated`, and otherwise has to guess.
    void redefine(World world, const Renames& renames, bool stated);
    void migrate(const WorldChange& change);

    DemandModel model_;
    Engine engine_;
    SetChecker checker_;
    std::mt19937 rng_;
    std::map<int, PlayerId> players_;
    std::map<int, KeepAliveId> keepAlives_;
    std::vector<std::shared_ptr<TestManager>> allManagers_;
    int lastName_ = 100;
    Time now_{0};
};

} // namespace farfield::model
