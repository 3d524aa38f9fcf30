// What a trial does to a running world. Its changes to the definition are in trial_edits.cpp.
#include "streaming/model/trial.h"

#include "streaming/model/random_world.h"

namespace farfield::model {

Trial::Trial(World definition)
    : model_{std::move(definition)},
      engine_(std::move(*Engine::create(model_.world))),
      checker_(engine_, model_),
      rng_(pick(0, 9999)) {
    for (int region = 0; region < regionCount; ++region) {
        if (world().regions[region].loadAtStart) {
            model_.loadedRegions.insert(region);
        }
    }
}

int Trial::anyGrouping() const {
    return pickIndex(world().groupings);
}

int Trial::anyLod(int grouping) const {
    return pickIndex(world().groupings[grouping].lods) + 1;
}

void Trial::act() {
    for (int left = pick(players_.empty() ? 1 : 0, 4); left > 0; --left) {
        constexpr std::array actions{&Trial::changePlayer,      &Trial::changePlayer,    &Trial::changePlayer,
                                     &Trial::changePlayer,      &Trial::changeKeepAlive, &Trial::changeRegion,
                                     &Trial::changeScriptUsers, &Trial::actAsHost};
        (this->*actions[pickIndex(actions)])();
    }
    endSomeLoads();
    update(std::chrono::milliseconds(10 * pick(1, 12)));
}

void Trial::update(Time tick) {
    const bool settledBefore = engine_.statistics().settled();
    std::map<int, std::map<CellKey, int>> usesOfReadyPlayers;
    for (const auto& [id, player] : players_) {
        if (engine_.surroundingsReady(player)) {
            usesOfReadyPlayers[id] = model_.cellsUsedBy(id);
        }
    }

    now_ += tick;
    model_.tally();
    const Update update = engine_.update(now_);
    const QueryChecker queries = checker_.check(update, now_);
    for (const auto& [id, player] : players_) {
        queries.checkPlayer(player, model_.players.at(id));
    }
    queries.checkRegions();

    // Neither answer may be true just before an update that proves it wrong.
    RC_ASSERT(!settledBefore || std::none_of(update.events.begin(), update.events.end(), [](const Event& event) {
        return event.set && event.kind != EventKind::free && event.kind != EventKind::freeAsset;
    }));
    for (const auto& [id, cells] : usesOfReadyPlayers) {
        RC_ASSERT(static_cast<bool>(cells == model_.cellsUsedBy(id)));
    }
    // A manager that was replaced holds nothing. The checker compares those in use with their pools.
    for (const std::shared_ptr<TestManager>& manager : allManagers_) {
        const auto inUse = [&manager](const auto& entry) { return entry.second == manager; };
        RC_ASSERT(manager->kept.empty() || std::any_of(model_.managers.begin(), model_.managers.end(), inUse));
    }
}

void Trial::settle() {
    for (int left = 4000; left == 4000 || !engine_.statistics().settled(); --left) {
        RC_ASSERT(left > 0);
        checker_.confirmFrees();
        engine_.retryFailed();
        for (const SetId ticket : checker_.runningLoads()) {
            checker_.end(ticket, Ending::succeeds, {});
        }
        update(std::chrono::milliseconds(100));
    }
    checker_.checkSettled();
    for (const auto& [id, player] : players_) {
        RC_ASSERT(engine_.surroundingsReady(player) && !engine_.ground(player).blank && !engine_.ground(player).coarse);
    }
}

void Trial::beginShutDown() {
    engine_.shutDown();
    checker_.shutDown();
    model_ = {.world = model_.world, .managers = model_.managers};
    players_.clear();
    keepAlives_.clear();
}

void Trial::finish() {
    beginShutDown();
    settle();
    RC_ASSERT(checker_.empty() && engine_.statistics().bytes == 0U);
}

void Trial::changeManager() {
    const int grouping = anyGrouping();
    const int lod = anyLod(grouping);
    std::shared_ptr<TestManager> manager;
    if (oneIn(3)) {
        model_.managers.erase({grouping, lod});
    } else {
        manager = model_.managers[{grouping, lod}] =
            allManagers_.emplace_back(std::make_shared<TestManager>(pick(0, 12)));
    }
    RC_ASSERT(engine_.setChunkManager(grouping, lod, manager));
    checker_.poolReplaced(grouping, lod);
}

void Trial::spawnPlayer(int id) {
    ModelPlayer& player = model_.players[id] = {randomPosition(), {}, !oneIn(5)};
    Player definition{"player", player.position, {}, {player.tracked}};
    for (int grouping = 0; grouping < std::ssize(world().groupings); ++grouping) {
        if (const int blueprint = pickIndex(world().blueprints); model_.fits(blueprint, grouping)) {
            player.views[grouping] = {blueprint};
            definition.blueprints.push_back({world().groupings[grouping].name, world().blueprints[blueprint].name});
        }
    }
    players_[id] = *engine_.addPlayer(definition);
}

void Trial::changePlayer() {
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
        player.teleport(oneIn(3) ? player.position + randomOffset(16) : randomPosition());
        RC_ASSERT(engine_.teleportPlayer(players_[id], player.position));
    } else if (action == 10) {
        swapBlueprint(id);
    } else {
        RC_ASSERT(engine_.removePlayer(players_[id]) && !engine_.movePlayer(players_[id], {}));
        players_.erase(id);
        model_.players.erase(id);
    }
}

void Trial::swapBlueprint(int id) {
    ModelPlayer& player = model_.players[id];
    const int grouping = anyGrouping();
    const int blueprint = oneIn(4) ? -1 : pickIndex(world().blueprints);
    const bool allowed = blueprint < 0 || model_.fits(blueprint, grouping);
    if (blueprint < 0) {
        player.views.erase(grouping);
        player.left.insert(grouping);
    } else if (allowed && (!player.views.contains(grouping) || player.views[grouping].blueprint != blueprint)) {
        player.views[grouping] = {blueprint};
    }
    const std::string name = blueprint < 0 ? "" : world().blueprints[blueprint].name;
    RC_ASSERT(static_cast<bool>(engine_.setBlueprint(players_[id], grouping, name)) == allowed);
}

void Trial::changeKeepAlive() {
    const int id = pick(0, 1);
    if (!keepAlives_.contains(id)) {
        const int grouping = anyGrouping();
        KeepAlive& keepAlive = model_.keepAlives[id] = randomKeepAlive(1);
        keepAlive.grouping = world().groupings[grouping].name;
        keepAlive.lod = anyLod(grouping);
        keepAlives_[id] = *engine_.addKeepAlive(keepAlive);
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

void Trial::changeRegion() {
    const int region = pickIndex(world().regions);
    if (oneIn(2)) {
        model_.loadedRegions.insert(region);
        RC_ASSERT(engine_.loadRegion(world().regions[region].name));
    } else {
        model_.loadedRegions.erase(region);
        RC_ASSERT(engine_.unloadRegion(world().regions[region].name));
    }
}

void Trial::changeScriptUsers() {
    const int grouping = anyGrouping();
    const int lod = anyLod(grouping);
    ScriptUsers users{grouping, lod, BlueprintCells{randomBox(-1, 3)}.offsets(), pick(1, 2), lod - 2};
    const bool adding = oneIn(2);
    RC_ASSERT((adding ? engine_.addUsers(users) : engine_.removeUsers(users)));
    users.count *= adding ? 1 : -1;
    model_.scriptChanges.push_back(users);
}

void Trial::actAsHost() {
    if (oneIn(3)) {
        checker_.confirmFrees();
        engine_.retryFailed();
        return;
    }
    for (const SetId set : checker_.shownSets()) {
        if (rng_() % 8 == 0) {
            checker_.bar(set);
        }
        if (rng_() % 8 == 0) {
            checker_.requireConfirmation(set);
        }
    }
}

/// There are too many loads to draw each through RapidCheck, so one drawn seed decides them.
void Trial::endSomeLoads() {
    std::vector<SetId> loads = checker_.runningLoads();
    const unsigned failures = oneIn(4) ? 12 : 1;
    for (std::size_t left = loads.size() * pick(0, 4) / 4; left > 0; --left) {
        std::swap(loads[rng_() % loads.size()], loads.back());
        const auto roll = rng_() % 16;
        using enum Ending;
        checker_.end(loads.back(),
                     roll < failures ? fails
                     : roll == 15    ? abandoned
                                     : succeeds,
                     roll % 4 == 0 ? std::optional<Bytes>(rng_() % 20) : std::nullopt);
        loads.pop_back();
    }
}

} // namespace farfield::model
