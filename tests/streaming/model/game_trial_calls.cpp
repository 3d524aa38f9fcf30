// The calls that a game trial makes between updates.
#include "streaming/model/game_trial.h"
#include "streaming/model/random_control.h"

namespace farfield::model {

void GameTrial::change() {
    for (int left = players_.empty() ? 1 : oneIn(3) ? 0 : pick(1, 4); left > 0; --left) {
        constexpr std::array calls{&GameTrial::changePlayer,  &GameTrial::changePlayer,      &GameTrial::changePlayer,
                                   &GameTrial::changePlayer,  &GameTrial::changeKeepAlive,   &GameTrial::changeRegion,
                                   &GameTrial::changeSwitch,  &GameTrial::changeScriptUsers, &GameTrial::actAsHost,
                                   &GameTrial::changeSettings};
        (this->*calls[pickIndex(calls)])();
        changed_ = true;
    }
    endSomeLoads();
}

/// Often inside a trigger, or on the edge of its box or its margin.
Vec3 GameTrial::interestingPosition() const {
    if (world().triggers.empty() || oneIn(2)) {
        return randomPosition();
    }
    const Trigger& trigger = world().triggers[pickIndex(world().triggers)];
    Vec3 position = trigger.box.centre();
    const int axis = pick(0, 2);
    const double beyond = (oneIn(2) ? trigger.margin : 0) + 5.0 * pick(-1, 1);
    position[axis] = oneIn(2) ? trigger.box.min[axis] - beyond : trigger.box.max[axis] + beyond;
    return position;
}

void GameTrial::spawnPlayer(int id) {
    ModelPlayer& player = model_.demand.players[id] = {.position = interestingPosition(),
                                                       .tracked = !oneIn(5),
                                                       .heading = 5.0 * pick(0, 71),
                                                       .priority = randomPriority()};
    player.cone = player.heading;
    GamePlayer& own = model_.players[id] = {playerName(id)};
    Player definition{.name = own.name,
                      .position = player.position,
                      .tracked = {player.tracked},
                      .heading = player.heading,
                      .priority = player.priority};
    for (int grouping = 0; grouping < std::ssize(world().groupings); ++grouping) {
        if (const int blueprint = pickIndex(world().blueprints); !oneIn(6) && model_.demand.fits(blueprint, grouping)) {
            own.blueprints[grouping] = blueprint;
            definition.blueprints.push_back({world().groupings[grouping].name, world().blueprints[blueprint].name});
        }
    }
    players_[id] = accepted(engine().addPlayer(definition));
}

void GameTrial::changePlayer() {
    const int id = pick(0, playerCount - 1);
    if (!players_.contains(id)) {
        spawnPlayer(id);
        return;
    }
    ModelPlayer& player = model_.demand.players.at(id);
    const int action = pick(0, 13);
    if (action < 8) {
        player.position = action == 0 ? interestingPosition() : player.position + randomOffset(action < 5 ? 2 : 16);
        player.velocity = randomVelocity();
        require(engine().movePlayer(players_[id], player.position, player.velocity), "a player moves");
    } else if (action < 11) {
        player.heading += 5.0 * (oneIn(2) ? pick(-3, 3) : pick(-36, 36));
        require(engine().turnPlayer(players_[id], player.heading), "a player turns");
    } else if (action == 11) {
        player.teleport(oneIn(3) ? player.position + randomOffset(2) : interestingPosition());
        model_.players.at(id).teleported = true;
        require(engine().teleportPlayer(players_[id], player.position), "a player teleports");
    } else if (action == 12) {
        swapBlueprint(id);
    } else {
        require(engine().removePlayer(players_[id]) && !engine().turnPlayer(players_[id], 0), "a player goes once");
        players_.erase(id);
        model_.players.erase(id);
        model_.demand.players.erase(id);
    }
}

void GameTrial::swapBlueprint(int id) {
    const int grouping = pickIndex(world().groupings);
    const int blueprint = pickIndex(world().blueprints);
    const bool leaves = oneIn(4) || !model_.demand.fits(blueprint, grouping);
    model_.setBlueprint(id, grouping, leaves ? -1 : blueprint);
    accepted(engine().setBlueprint(players_[id], grouping, leaves ? "" : world().blueprints[blueprint].name));
}

void GameTrial::changeKeepAlive() {
    const int id = pick(0, 1);
    std::map<int, KeepAlive>& keepAlives = model_.demand.keepAlives;
    if (!keepAlives_.contains(id)) {
        const Grouping& grouping = world().groupings[pickIndex(world().groupings)];
        KeepAlive& keepAlive = keepAlives[id] = randomKeepAlive(1);
        keepAlive.name += std::to_string(id);
        keepAlive.grouping = grouping.name;
        keepAlive.lod = pickIndex(grouping.lods) + 1;
        keepAlive.priority = randomPriority();
        keepAlives_[id] = accepted(engine().addKeepAlive(keepAlive));
    } else if (oneIn(4)) {
        require(engine().removeKeepAlive(keepAlives_[id]), "a keep-alive goes");
        keepAlives_.erase(id);
        keepAlives.erase(id);
    } else {
        keepAlives[id].position = keepAlives[id].position + randomOffset(16);
        require(engine().moveKeepAlive(keepAlives_[id], keepAlives[id].position), "a keep-alive moves");
    }
}

void GameTrial::changeRegion() {
    const int region = pickIndex(world().regions);
    const int state = pick(0, 2);
    constexpr std::array calls{&Engine::unloadRegion, &Engine::preloadRegion, &Engine::loadRegion};
    model_.gameRegions[region] = static_cast<RegionState>(state);
    require((engine().*calls.at(state))(world().regions[region].name), "a region is found");
}

void GameTrial::changeScriptUsers() {
    const int grouping = pickIndex(world().groupings);
    const int lod = pickIndex(world().groupings[grouping].lods) + 1;
    ScriptUsers users{grouping, lod, BlueprintCells{randomBox(-1, 3)}.offsets(), pick(1, 2), lod - 2};
    const bool adding = oneIn(2);
    require(adding ? engine().addUsers(users) : engine().removeUsers(users), "a script's users are taken");
    users.count *= adding ? 1 : -1;
    model_.demand.scriptChanges.push_back(users);
}

void GameTrial::changeSwitch() {
    if (!world().switches.empty()) {
        const Switch& chosen = world().switches[pickIndex(world().switches)];
        const std::string& value = model_.switches[chosen.name] = chosen.values[pickIndex(chosen.values)];
        accepted(engine().setSwitch(chosen.name, value));
    }
}

void GameTrial::setBudget(const Budget& budget) {
    model_.demand.world.budget = budget;
    accepted(engine().setBudget(budget));
}

void GameTrial::changeSettings() {
    Budget budget = world().budget;
    switch (pick(0, 3)) {
    case 0:
        setBudget(randomBudget());
        break;
    case 1:
        budget.memory = std::max<Bytes>(1, run_->ledger.bytes() * pick(1, 6) / 4);
        setBudget(budget);
        break;
    case 2:
        model_.setRangeScale(0.5 + 0.25 * pick(0, 3));
        accepted(engine().setRangeScale(model_.demand.rangeScale));
        break;
    default:
        engine().retryFailed();
    }
}

void GameTrial::changeManager() {
    const int grouping = pickIndex(world().groupings);
    const int lod = pickIndex(world().groupings[grouping].lods) + 1;
    const std::shared_ptr<TestManager> manager =
        oneIn(4) ? nullptr : managers_.emplace_back(std::make_shared<TestManager>(pick(0, 12)));
    require(engine().setChunkManager(grouping, lod, manager), "a LOD takes a manager");
}

void GameTrial::actAsHost() {
    if (oneIn(2)) {
        run_->ledger.confirmFrees();
        return;
    }
    for (const auto& [block, set] : run_->ledger.shown()) {
        if (rng_() % 8 == 0) {
            run_->ledger.bar(set);
        }
        if (rng_() % 8 == 0) {
            run_->ledger.requireConfirmation(set);
        }
    }
}

} // namespace farfield::model
