#include "streaming/model/random_world.h"
#include "streaming/model/set_ledger.h"

#include <gtest/gtest.h>

#include <cstdlib>
#include <random>

namespace farfield::model {
namespace {

/// Does the same random things to an engine and to the model, and has the ledger check every update.
class Trial {
public:
    Trial()
        : model_{randomWorld()},
          engine_(std::move(*Engine::create(model_.world))),
          ledger_(engine_, model_),
          dice_(pick(0, 9999)) {
        for (int region = 0; region < regionCount; ++region) {
            if (model_.world.regions[region].loadAtStart) {
                model_.loadedRegions.insert(region);
            }
        }
        changePlayer();
    }

    void act() {
        for (int left = pick(0, 4); left > 0; --left) {
            constexpr std::array actions{&Trial::changePlayer,      &Trial::changePlayer,    &Trial::changePlayer,
                                         &Trial::changePlayer,      &Trial::changeKeepAlive, &Trial::changeRegion,
                                         &Trial::changeScriptUsers, &Trial::actAsHost};
            (this->*actions[pick(0, actions.size() - 1)])();
        }
        endSomeLoads();
        update(std::chrono::milliseconds(10 * pick(1, 12)));
    }

    /// Changes some part of the definition, but no name, count or axis that the model's own state rests on.
    void redefine() {
        World& world = model_.world;
        const int place = anyGrouping();
        Grouping& grouping = world.groupings[place];
        const int blueprint = pick(0, blueprintCount - 1);
        const Blueprint oldBlueprint = world.blueprints[blueprint];
        const Vec3 oldOrigin = grouping.grid.origin.value_or(world.origin);
        switch (pick(0, 4)) {
        case 0:
            grouping.lods[pick(0, lodCount - 1)] = randomLod();
            break;
        case 1:
            grouping.grid.disabled = {randomBox(1, 6)};
            break;
        case 2:
            grouping.grid.origin = oldOrigin + Vec3{5.0 * pick(1, 20), 0, 0};
            break;
        case 3:
            world.blueprints[blueprint] = randomBlueprint(blueprint);
            break;
        default:
            world.regions[0].cells = randomRegion(0, groupings()).cells;
        }
        for (auto& [id, player] : model_.players) {
            for (auto& [index, view] : player.views) {
                const bool moved = index == place && grouping.grid.origin.value_or(world.origin) != oldOrigin;
                if (moved || (view.blueprint == blueprint && world.blueprints[blueprint] != oldBlueprint)) {
                    view = {view.blueprint};
                }
            }
        }
        RC_ASSERT(static_cast<bool>(engine_.redefine(world)));
        ledger_.redefined();
    }

    void settle() {
        for (int left = 2000; left == 2000 || !engine_.statistics().settled(); --left) {
            RC_ASSERT(left > 0);
            ledger_.confirmFrees();
            engine_.retryFailed();
            for (const SetId ticket : ledger_.runningLoads()) {
                ledger_.end(ticket, SetLedger::Ending::succeeds, {});
            }
            update(std::chrono::milliseconds(100));
        }
        for (const WorldCell& cell : engine_.cells()) {
            RC_ASSERT(cell.wantedLod == 0 || cell.shownLod == cell.wantedLod);
        }
        for (const auto& [id, player] : players_) {
            RC_ASSERT(engine_.surroundingsReady(player) && !engine_.ground(player).blank &&
                      !engine_.ground(player).coarse);
        }
    }

    void shutDown() {
        engine_.shutDown();
        ledger_.close();
        model_ = {model_.world};
        players_.clear();
        settle();
        ledger_.confirmFrees();
        RC_ASSERT(ledger_.empty() && engine_.statistics().bytes == 0U);
    }

private:
    int groupings() const { return static_cast<int>(model_.world.groupings.size()); }
    int anyGrouping() const { return pick(0, groupings() - 1); }

    void update(Time tick) {
        now_ += tick;
        model_.tally();
        ledger_.check(engine_.update(now_), now_);
    }

    void spawnPlayer(int id) {
        ModelPlayer& player = model_.players[id] = {randomPosition(), {}, !oneIn(5)};
        Player definition{"player", player.position, {}, {player.tracked}};
        for (int grouping = 0; grouping < groupings(); ++grouping) {
            player.views[grouping] = {pick(0, blueprintCount - 1)};
            definition.blueprints.push_back(
                {std::to_string(grouping), std::to_string(player.views[grouping].blueprint)});
        }
        players_[id] = *engine_.addPlayer(definition);
    }

    void changePlayer() {
        const int id = pick(0, 2);
        if (!players_.contains(id)) {
            spawnPlayer(id);
            return;
        }
        ModelPlayer& player = model_.players[id];
        const int action = pick(0, 11);
        if (action < 9) {
            player.position = player.position + randomOffset(action < 4 ? 1 : 16);
            player.velocity = randomVelocity();
            RC_ASSERT(engine_.movePlayer(players_[id], player.position, player.velocity));
        } else if (action == 9) {
            player.position = randomPosition();
            player.velocity = {};
            for (auto& [grouping, view] : player.views) {
                view = {view.blueprint};
            }
            RC_ASSERT(engine_.teleportPlayer(players_[id], player.position));
        } else if (action == 10) {
            swapBlueprint(id);
        } else {
            RC_ASSERT(engine_.removePlayer(players_[id]) && !engine_.movePlayer(players_[id], {}));
            players_.erase(id);
            model_.players.erase(id);
        }
    }

    void swapBlueprint(int id) {
        ModelPlayer& player = model_.players[id];
        const int grouping = anyGrouping();
        const int blueprint = pick(-1, blueprintCount - 1);
        if (blueprint < 0) {
            player.views.erase(grouping);
        } else if (!player.views.contains(grouping) || player.views[grouping].blueprint != blueprint) {
            player.views[grouping] = {blueprint};
        }
        RC_ASSERT(static_cast<bool>(
            engine_.setBlueprint(players_[id], grouping, blueprint < 0 ? "" : std::to_string(blueprint))));
    }

    void changeKeepAlive() {
        const int id = pick(0, 1);
        if (!keepAlives_.contains(id)) {
            keepAlives_[id] = *engine_.addKeepAlive(model_.keepAlives[id] = randomKeepAlive(groupings()));
        } else if (oneIn(4)) {
            RC_ASSERT(engine_.removeKeepAlive(keepAlives_[id]));
            keepAlives_.erase(id);
            model_.keepAlives.erase(id);
        } else {
            Vec3& position = model_.keepAlives[id].position;
            position = position + randomOffset(16);
            RC_ASSERT(engine_.moveKeepAlive(keepAlives_[id], position));
        }
    }

    void changeRegion() {
        const int region = pick(0, regionCount - 1);
        if (oneIn(2)) {
            model_.loadedRegions.insert(region);
            RC_ASSERT(engine_.loadRegion(std::to_string(region)));
        } else {
            model_.loadedRegions.erase(region);
            RC_ASSERT(engine_.unloadRegion(std::to_string(region)));
        }
    }

    void changeScriptUsers() {
        const int lod = pick(1, lodCount);
        const ScriptUsers users{anyGrouping(), lod, BlueprintCells{randomBox(-1, 3)}.offsets(), pick(1, 2), lod - 2};
        const bool adding = oneIn(2);
        forEachCell(users.cells, [&](const EndlessCell& cell) {
            model_.scriptUsers[{{users.grouping, cell}, lod}] += adding ? users.count : -users.count;
        });
        RC_ASSERT((adding ? engine_.addUsers(users) : engine_.removeUsers(users)));
    }

    void actAsHost() {
        if (oneIn(3)) {
            ledger_.confirmFrees();
            engine_.retryFailed();
            return;
        }
        for (const SetId set : ledger_.shownSets()) {
            if (dice_() % 8 == 0) {
                ledger_.bar(set);
            }
            if (dice_() % 8 == 0) {
                ledger_.makeFreeSlow(set);
            }
        }
    }

    /// There are too many loads to draw each through RapidCheck, so one drawn seed decides them.
    void endSomeLoads() {
        std::vector<SetId> loads = ledger_.runningLoads();
        const unsigned failures = oneIn(4) ? 12 : 1;
        for (std::size_t left = loads.size() * pick(0, 4) / 4; left > 0; --left) {
            std::swap(loads[dice_() % loads.size()], loads.back());
            const auto roll = dice_() % 16;
            using enum SetLedger::Ending;
            ledger_.end(loads.back(),
                        roll < failures ? fails
                        : roll == 15    ? abandoned
                                        : succeeds,
                        roll % 4 == 0 ? std::optional<Bytes>(dice_() % 20) : std::nullopt);
            loads.pop_back();
        }
    }

    DemandModel model_;
    Engine engine_;
    SetLedger ledger_;
    std::mt19937 dice_;
    std::map<int, PlayerId> players_;
    std::map<int, KeepAliveId> keepAlives_;
    Time now_{0};
};

void checkProperty(void (*property)()) {
    // Set RC_PARAMS to try other seeds, or more of them.
    setenv("RC_PARAMS", "seed=1 max_success=150 noshrink=1", 0);
    EXPECT_TRUE(rc::check(property));
}

TEST(Properties, EveryUpdateKeepsTheRules) {
    checkProperty([] {
        Trial trial;
        for (int left = pick(5, 50); left > 0; --left) {
            trial.act();
        }
        if (oneIn(2)) {
            trial.settle();
        }
        trial.shutDown();
    });
}

TEST(Properties, TheRulesHoldThroughChangedDefinitions) {
    checkProperty([] {
        Trial trial;
        for (int left = pick(5, 40); left > 0; --left) {
            trial.act();
            if (oneIn(4)) {
                trial.redefine();
            }
        }
        trial.settle();
        trial.shutDown();
    });
}

} // namespace
} // namespace farfield::model
