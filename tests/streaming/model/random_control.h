#pragma once

#include "streaming/model/control_model.h"
#include "streaming/model/random_content.h"
#include "streaming/model/world_edits.h"

// Generators of what a shipping game controls, for the worlds of random_world.h.
namespace farfield::model {

inline constexpr int playerCount = 3;

inline std::string playerName(int id) {
    return "player " + std::to_string(id);
}

inline int randomPriority() {
    return oneIn(2) ? pick(-2, 2) : 0;
}

inline Time randomCost() {
    return std::chrono::microseconds(oneIn(4) ? 0 : 100 * pick(1, 9));
}

template <class Item>
std::vector<std::string> someNames(const std::vector<Item>& items, int rarity) {
    std::vector<std::string> names;
    for (const Item& item : items) {
        if (oneIn(rarity)) {
            names.push_back(item.name);
        }
    }
    return names;
}

inline Budget randomBudget() {
    Budget budget{.loads = oneIn(4) ? 1 : oneIn(2) ? pick(2, 8) : 40, .hard = oneIn(2)};
    if (budget.hard || oneIn(3)) {
        budget.memory = oneIn(6) ? roomToSpare : static_cast<Bytes>(pick(1, oneIn(2) ? 100 : 600));
    }
    budget.attaches = oneIn(3) ? std::optional(pick(1, 8)) : std::nullopt;
    budget.releases = oneIn(3) ? std::optional(pick(1, 8)) : std::nullopt;
    budget.frameTime = oneIn(3) ? std::optional<Time>(std::chrono::microseconds(100 * pick(1, 30))) : std::nullopt;
    return budget;
}

inline Trigger randomTrigger(const World& world, const std::string& name) {
    const Vec3 centre = randomPosition();
    const Vec3 half = Vec3{60, 60, 60} + randomOffset(12);
    Trigger trigger{name, {centre - half, centre + half}, oneIn(3) ? 0 : 5.0 * pick(1, 12)};
    for (int id = oneIn(3) ? pick(0, playerCount - 1) : playerCount; id < playerCount; id += 2) {
        trigger.players.push_back(playerName(id));
    }
    trigger.load = someNames(world.regions, 3);
    trigger.preload = someNames(world.regions, 3);
    for (const std::string& grouping : someNames(world.groupings, 3)) {
        trigger.blueprints.push_back({grouping, oneIn(3) ? "" : world.blueprints[pickIndex(world.blueprints)].name});
    }
    return trigger;
}

/// Sets all but `after`.
inline void setRandomControl(World& world, int index) {
    Grouping& grouping = world.groupings[index];
    grouping.priority = randomPriority();
    grouping.fallback = oneIn(3);
    grouping.when.clear();
    for (const Switch& each : world.switches) {
        if (oneIn(2)) {
            grouping.when.push_back({each.name, each.values});
            std::vector<std::string>& values = grouping.when.back().values;
            values.erase(values.begin() + pickIndex(values));
        }
    }
    for (LodGroup& lod : grouping.lods) {
        lod.attachTime = randomCost();
        lod.detachTime = randomCost();
        lod.objectTime = grouping.source.kind == SourceKind::objects ? randomCost() / 10 : Time{0};
        for (Override& box : lod.overrides) {
            box.attachTime = oneIn(2) ? std::optional(randomCost()) : std::nullopt;
            box.detachTime = oneIn(2) ? std::optional(randomCost()) : std::nullopt;
        }
    }
}

/// Makes `after` and the triggers follow renames, and drops what they name that has gone or no longer fits.
inline void repairControl(World& world, const Renames& renames) {
    const auto repair = [](std::vector<std::string>& names, const std::vector<Rename>& changes, const auto& items) {
        for (std::string& name : names) {
            name = nameAfter(changes, name);
        }
        std::erase_if(names, [&items](const std::string& name) { return indexNamed(items, name) < 0; });
    };
    for (Grouping& grouping : world.groupings) {
        repair(grouping.after, renames.groupings, world.groupings);
    }
    const DemandModel model{world};
    for (Trigger& trigger : world.triggers) {
        repair(trigger.load, renames.regions, world.regions);
        repair(trigger.preload, renames.regions, world.regions);
        for (BlueprintChoice& choice : trigger.blueprints) {
            choice = {nameAfter(renames.groupings, choice.grouping), nameAfter(renames.blueprints, choice.blueprint)};
        }
        std::erase_if(trigger.blueprints, [&](const BlueprintChoice& choice) {
            const int grouping = indexNamed(world.groupings, choice.grouping);
            const int blueprint = indexNamed(world.blueprints, choice.blueprint);
            return grouping < 0 || (!choice.blueprint.empty() && (blueprint < 0 || !model.fits(blueprint, grouping)));
        });
    }
}

/// A random world, with content or without, that uses most of what a game can control.
inline World randomControlledWorld() {
    World world = oneIn(2) ? randomWorldWithContent() : randomWorld();
    world.budget = randomBudget();
    if (oneIn(2)) {
        // A twin is in the same place, as ruins are, or the visuals of some collision.
        Grouping twin = world.groupings[0];
        twin.name = std::to_string(world.groupings.size());
        world.groupings.push_back(twin);
    }
    for (int left = pick(0, 2); left > 0; --left) {
        world.switches.push_back({"switch " + std::to_string(left), {"a", "b", "c"}, oneIn(2) ? "" : "b"});
        world.switches.back().values.resize(pick(2, 3));
    }
    const int groupings = static_cast<int>(world.groupings.size());
    for (int index = 0; index < groupings; ++index) {
        setRandomControl(world, index);
        for (int earlier = 0; earlier < index; ++earlier) {
            if (oneIn(3)) {
                world.groupings[index].after.push_back(world.groupings[earlier].name);
            }
        }
    }
    if (oneIn(2)) {
        std::reverse(world.groupings.begin(), world.groupings.end());
    }
    for (Blueprint& blueprint : world.blueprints) {
        if (blueprint.cells.empty() && oneIn(3)) {
            blueprint.view = {30.0 * pick(1, 11), 0.25 * pick(1, 4)};
        }
    }
    world.regions.push_back(randomRegion(regionCount, groupings));
    for (int left = pick(0, 4); left > 0; --left) {
        world.triggers.push_back(randomTrigger(world, "trigger " + std::to_string(left)));
    }
    return world;
}

} // namespace farfield::model
