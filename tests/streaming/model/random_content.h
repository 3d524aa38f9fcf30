#pragma once

#include "farfield/world/tables.h"
#include "streaming/model/random_world.h"

#include <random>

// Generators of assets and objects, for the worlds of random_world.h.
namespace farfield::model {

inline std::string randomAssetName(const World& world) {
    return world.assets[pickIndex(world.assets)].name;
}

inline std::vector<std::string> randomAssetNames(const World& world, int most) {
    std::vector<std::string> names;
    for (int left = pick(0, most); left > 0; --left) {
        names.push_back(randomAssetName(world));
    }
    return names;
}

/// There are too many objects to draw each through RapidCheck, so one drawn seed decides them.
inline std::vector<InlineObject> randomObjects(const World& world, int count) {
    std::mt19937 random(pick(0, 9999));
    const auto coordinate = [&random] { return 5.0 * static_cast<double>(random() % 100) - 100; };
    std::vector<InlineObject> objects(count);
    for (InlineObject& object : objects) {
        object.asset = world.assets[random() % world.assets.size()].name;
        object.position = {coordinate(), coordinate(), coordinate()};
        object.scale = static_cast<double>(1 + random() % 3);
        object.size = random() % 4 == 0 ? std::optional(static_cast<double>(random() % 12)) : std::nullopt;
        object.tag = random() % 2 == 0 ? "ruins" : "";
    }
    return objects;
}

inline void setRandomTable(World& world) {
    auto tables = std::make_shared<Tables>();
    tables->objects["objects.csv"] = std::make_shared<ObjectTable>(ObjectTable::of(randomObjects(world, 60)));
    world.tables = {tables};
}

inline void setRandomContent(const World& world, Grouping& grouping) {
    grouping.shareAssets = !oneIn(4);
    grouping.source = {};
    if (!oneIn(3)) {
        grouping.source = {.kind = SourceKind::objects,
                           .file = oneIn(3) ? "" : "objects.csv",
                           .objects = randomObjects(world, pick(0, 40)),
                           .minSize = oneIn(3) ? 2.0 : 0.0,
                           .maxSize = oneIn(3) ? std::optional(8.0) : std::nullopt,
                           .tags = std::vector<std::string>(oneIn(4) ? 1 : 0, "ruins")};
    }
    for (LodGroup& lod : grouping.lods) {
        lod.assets = randomAssetNames(world, 1);
        lod.objectBytes = pick(0, 3);
        lod.minSize = 2.0 * pick(0, 2);
        lod.simplify = pick(0, 2);
        for (Override& box : lod.overrides) {
            box.assets = oneIn(2) ? std::optional(randomAssetNames(world, 3)) : std::nullopt;
        }
    }
}

/// A random world in which most groupings have objects, and assets need each other, in cycles too.
inline World randomWorldWithContent() {
    World world = randomWorld();
    world.budget.loads = oneIn(3) ? 1 : world.budget.loads;
    for (int left = pick(1, 14); left > 0; --left) {
        world.assets.push_back({.name = "asset " + std::to_string(left),
                                .bytes = static_cast<Bytes>(pick(0, 40)),
                                .size = oneIn(3) ? std::nullopt : std::optional(1.0 * pick(1, 4)),
                                .simpler = world.assets.empty() || oneIn(2) ? "" : randomAssetName(world)});
    }
    for (Asset& asset : world.assets) {
        asset.needs = randomAssetNames(world, oneIn(2) ? 2 : 0);
    }
    setRandomTable(world);
    for (Grouping& grouping : world.groupings) {
        setRandomContent(world, grouping);
    }
    return world;
}

} // namespace farfield::model
